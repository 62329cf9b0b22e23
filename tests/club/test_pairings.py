"""Pairings, held against brute force."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.rulesets.club.commands import FinishPairing, Pair, Result
from engine.rulesets.club.matching import match
from tests.club.campaigns import FOUR, Club
from tests.support.refusals import not_allowed, unreadable

FIVE = (*FOUR, "Eve")


def pairs(text):
    return {frozenset(pair.split("-")) for pair in text.split()}


def every_pairing(field):
    if len(field) % 2:
        for alone in field:
            yield from ([frozenset([alone]), *rest] for rest in every_pairing([f for f in field if f != alone]))
    elif not field:
        yield []
    else:
        for other in field[1:]:
            yield from (
                [frozenset((field[0], other)), *rest] for rest in every_pairing([f for f in field[1:] if f != other])
            )


@pytest.mark.parametrize("size", range(1, 10))
def test_no_other_pairing_has_fewer_repeats_or_a_lower_bye(size):
    random = Random(size)
    for _ in range(40):
        order, density = random.sample(range(1, size + 1), size), random.random()
        met = Counter(frozenset(g) for n in (1, 2) for g in combinations(order, n) if random.random() < density)

        def faults(pairing, met=met, order=order):
            return sum(met[game] for game in pairing), [-order.index(*game) for game in pairing if len(game) == 1]

        chosen = [frozenset(game) for game in match(order, met, {})]
        assert sorted(faction for game in chosen for faction in game) == sorted(order)
        assert faults(chosen) == min(map(faults, every_pairing(order)))


@pytest.mark.parametrize("pairing", ["swiss", "random"])
@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_a_season_repeats_no_game_or_bye_that_it_could_avoid(pairing, size):
    names, random, met = list("ABCDEFG"[:size]), Random(size), Counter()
    club = Club(names=names, pairing=pairing, extra_games=0).start()
    for _ in range(size + 1):
        games = [*club.pairs, *(frozenset([name]) for name in names if not any(name in p for p in club.pairs))]
        assert sum(met[game] for game in games) == min(sum(met[g] for g in other) for other in every_pairing(names))
        met.update(games)
        for pair in sorted(map(sorted, club.pairs)):
            club.fight(*pair, random.choice(("win", "draw", "loss")))
        club.lot += 1
        club.next_round()


def test_swiss_pairs_by_the_standings_and_gives_the_lowest_the_bye():
    club = Club(names=FIVE).start()
    club.set("pairing", "swiss")
    for name, points in zip(FIVE, (10, 50, 1, 40, 20), strict=True):
        club.give(name, points=points)
    club.next_round()
    assert (club.pairs, club.points["Cat"]) == (pairs("Bob-Dee Eve-Ann"), 4)


@pytest.mark.parametrize("pairing", ["swiss", "random"])
def test_dice_decide_between_equals(pairing):
    seen = set()
    for lot in range(1, 20):
        club = Club(pairing=pairing)
        club.lot = lot
        seen |= club.start().pairs
    assert len(seen) == 6


def test_those_who_are_away_are_left_out_and_get_no_bye():
    club = Club(names=FIVE, pairing="swiss")
    club.away = ["Bob"]
    assert set().union(*club.start().pairs) == {"Ann", "Cat", "Dee", "Eve"}
    assert not any(club.points.values())


def test_team_mates_are_kept_apart():
    assert match([1, 2, 3, 4], Counter(), {1: "A", 2: "A", 3: "B", 4: "B"}) == [[1, 3], [2, 4]]


def test_pairing_by_hand_is_the_coordinators_move():
    club = Club(names=FIVE, pairing="by hand", extra_games=0).start()
    assert (club.awaited(), club.resolve()) == ({"The coordinator"}, [])
    assert not_allowed() in club.refusal("Ann", Pair("Ann", "Bob"))
    assert unreadable("Ann Bob") in club.refusal("GM", Pair(pairs="Ann Bob"))
    assert "only one pairing" in club.refusal("GM", Pair(pairs="Ann v Bob, Ann v Cat"))
    club.play("GM", Pair("Ann", "Bob"))
    club.play("GM", FinishPairing("Pair them at random"))
    assert (len(club.pairs), sum(club.points.values())) == (2, 3)
    assert "The coordinator" not in club.awaited()


def test_a_swap_pairs_those_left_over_and_moves_the_bye():
    club = Club(names=FIVE, pairing="by hand").start()
    club.pair("Ann v Bob, Cat v Dee")
    club.pair("Ann v Cat")
    assert club.pairs == pairs("Ann-Cat Bob-Dee")
    club.pair("Eve v Bob")
    assert club.pairs == pairs("Ann-Cat Eve-Bob")
    assert (club.points["Eve"], club.points["Dee"]) == (0, 3)
    club.play("Ann", Result("Cat", "win"))
    assert "Void that game first" in club.refusal("GM", Pair("Cat", "Bob"))
