"""The coordinator's entering, changing and voiding of games."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.dice import Dice
from engine.rulesets.club.book import changes
from engine.rulesets.club.commands import Change, Enter, Spend
from engine.rulesets.club.rulebook import Award, FigureRule, Holding
from tests.club.campaigns import FOUR, POINTS, THREE_ONE, Club
from tests.club.random_rulebooks import random_rulebook
from tests.support.refusals import out_of_range

NOTHING = dict.fromkeys(FOUR, 0)


def change(result="", game="Ann v Bob", round="1", **more):
    return Change(game, result, round, reason="A slip", **more)


def test_an_old_game_is_paid_again_by_its_own_rounds_awards():
    club = Club().start()
    club.fight("Ann", "Bob", score="9-2")
    club.fight("Cat", "Dee")
    club.do(lambda e: changes.change(e.game, replace(e.game.rulebook, awards=(Award("win", "Points", "50"),)), e))
    club.next_round()
    club.next_round()
    assert "Ann ahead" in club.refusal("GM", change("Bob"))
    preview = club.warning("GM", change("Bob", score="2-9"))
    assert "Ann: −3 Points\nBob: +3 Points\nBob: place 4 → 1\nAnn: place 1 → 4" in preview
    club.play("GM", change("Bob", score="2-9"))
    assert club.points == NOTHING | {"Bob": 3, "Cat": 3}
    assert [(record.wins, record.difference) for record in club.game.records.values()][:2] == [(0, -7), (1, 7)]


def test_what_is_taken_back_stops_at_nought_and_the_preview_lists_the_shortfall():
    club = Club().start()
    club.fight("Ann", "Bob")
    club.play("Ann", Spend("Points", 2, "A reroll"))
    assert "shortfall of 2 Points" in club.warning("GM", change("draw"))
    club.play("GM", change("draw"))
    assert club.points == NOTHING | {"Ann": 1, "Bob": 1}


def test_only_what_was_really_paid_is_taken_back():
    club = Club([FigureRule("Points", "4", most=5)]).start()
    club.fight("Ann", "Bob")
    club.play("GM", change("void"))
    assert club.points["Ann"] == 4
    club.play("GM", change("Ann"))
    assert club.points["Ann"] == 5
    assert "nothing was changed" in club.refusal("GM", change("Ann"))
    assert "coordinator" in club.refusal("Bob", change("Bob"))


def test_a_change_rolls_no_die_again_and_its_preview_shows_no_new_one():
    club = Club(awards=[Award("win", "Points", "d6*10"), Award("draw", "Points", "d6")]).start()
    club.dice.script = [4]
    club.fight("Ann", "Bob")
    club.next_round()
    club.dice.rolled.clear()
    club.play("GM", change("Bob"))
    assert club.points == NOTHING | {"Bob": 40}
    club.dice.script = [5, 6]
    preview = club.warning("GM", change("draw"))
    assert "Ann: 🎲 Draw, yet to be rolled\nBob: −40 Points · 🎲 Draw, yet to be rolled" in preview
    for result in ("draw", "void", "Ann", "draw"):
        club.play("GM", change(result))
    assert club.points == NOTHING | {"Ann": 5, "Bob": 6}


def test_a_preview_shows_no_secret_figure_and_no_secret_shortfall():
    def seen(spent):
        club = Club([POINTS, FigureRule("Gold", "1", seen_by="owner")], [Award("win", "Gold", "9")]).start()
        club.fight("Ann", "Bob")
        club.play("Ann", Spend("Gold", spent, "Guns"))
        return club.warning("GM", change("Bob")), club.play("GM", change("Bob")), club.told()

    assert seen(1) == seen(10)


def test_a_change_leaves_holdings_and_other_games_as_they_are():
    club = Club(holdings=[Holding("Mill")], stakes="named", extra_games=1).start()
    club.fight("Ann", "Bob", stake="Mill")
    club.fight("Ann", "Cat")
    club.play("GM", change("void"))
    assert (club.points, club.owners) == (NOTHING, {"Mill": "Ann"})


def test_the_coordinator_enters_a_game_of_four_in_an_earlier_round_and_changes_it():
    club = Club(awards=[*THREE_ONE, Award("tick", "Points", "10", name="Painted")]).start()
    club.next_round()
    club.play("GM", Enter(("Ann, Cat",), ("Bob, Dee",), score="9-8-2-1", ticks=("Dee: Painted",), round="1"))
    assert club.points == {"Ann": 3, "Bob": 0, "Cat": 3, "Dee": 10}
    club.play("GM", change(("Bob won", "Cat won"), "Ann v Cat v Bob v Dee", score="none", ticks=("none",)))
    assert club.points == NOTHING | {"Bob": 3, "Cat": 3}
    assert out_of_range(1, 2, 3) in club.refusal("GM", Enter(("Ann",), ("Bob",), round="3"))
    assert "one outcome" in club.refusal("GM", Enter(("Ann",), ("Ann, Bob",)))


def test_entering_a_paired_game_settles_that_pairing():
    club = Club(pairing="by hand", extra_games=0).start()
    club.pair("Ann v Bob, Cat v Dee")
    club.play("GM", Enter(("Bob",), ("Ann",), score="9-1"))
    assert (club.points["Bob"], club.game.records[2].difference, len(club.pairs)) == (3, 8, 1)
    assert "already have a game" in club.warning("GM", Enter(("Bob",), ("Ann",)))


@pytest.mark.parametrize("seed", range(40))
def test_changing_an_old_game_gives_the_same_figures_as_entering_it_rightly(seed):
    random = Random(seed)
    book = random_rulebook(random)
    # No bound is met: figures start high, and have no most, and awards no most per round.
    figures = [replace(rule, start="1000000", most=None) for rule in book.figures if rule.name != "Holdings"]
    awards = [replace(award, most_per_round=None) for award in book.awards]
    income = random.choice(("each round", "after each game"))

    def verdict():
        low, high = sorted(random.sample(range(9), 2))
        outcome = random.choice(("win", "draw", "loss"))
        ticks = [random.sample(book.ticks, random.randint(0, len(book.ticks))) for _ in "ab"]
        return outcome, f"{low}-{high}" if outcome == "loss" else f"{high}-{low}", *ticks

    games = [
        [(pair, verdict()) for pair in (order[:2], order[2:], order[1:3])]
        for order in [random.sample(FOUR, 4) for _ in range(4)]
    ]
    round, which, wrong = random.randrange(3), random.randrange(3), verdict()

    def season(mistaken):
        club = Club(figures, awards, holdings=book.holdings, tables=book.tables, deal=1, income=income, extra_games=2)
        club.dice = Dice(str(seed), 1, {})
        club.start()
        for number, played in enumerate(games):
            for place, (pair, right) in enumerate(played):
                club.fight(*pair, *(wrong if mistaken and (number, place) == (round, which) else right))
            club.next_round()
        return club

    corrected, ((first, second), (outcome, score, *ticks)) = season(mistaken=True), games[round][which]
    boxes = tuple(f"{name}: {tick}" for name, own in zip((first, second), ticks, strict=True) for tick in own)
    result = {"win": first, "draw": "A draw", "loss": second}[outcome]
    corrected.play("GM", change(result, f"{first} v {second}", str(round + 1), score=score, ticks=boxes or ("none",)))
    rightly = season(mistaken=False)
    assert +corrected.game.balances() == +rightly.game.balances()
    assert corrected.game.records == rightly.game.records
