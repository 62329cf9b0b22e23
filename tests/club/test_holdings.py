"""Holdings: the deal, income, stakes and the Spoils."""

import io
from itertools import combinations

import msgspec
import pytest
from PIL import Image

from bot import pictures
from engine.audiences import PUBLIC
from engine.reports import Picture
from engine.rulesets.club import RULES
from engine.rulesets.club.book.ready import TERRITORIES
from engine.rulesets.club.commands import Agree, Change, ClearTries, Give, Pass, Result, SetOwner, Take
from engine.rulesets.club.rulebook import FigureRule, Holding
from tests.club.campaigns import FOUR, POINTS, Club

CARDS = [Holding(f"Card {letter}") for letter in "ABCDEFGHIJKLMN"]
ESTATES = [Holding("Mill", owner="Ann"), Holding("Ford", owner="Bob"), Holding("Keep", owner="Cat"), Holding("Bog")]
ROAD = [
    Holding(name, owner=owner, neighbours=(onward,) if onward else ())
    for name, owner, onward in zip("ABCDEF", ("Ann", "", "Bob", "", "Cat", "Dee"), [*"BCDEF", ""], strict=True)
]


def test_each_faction_and_a_late_joiner_is_dealt_ownerless_holdings():
    club = Club(holdings=[*CARDS, Holding("Crown", owner="ann")], deal=3).start()
    club.resolve()
    club.admit("Eve")
    assert club.figure("holdings") == {"Ann": 4, "Bob": 3, "Cat": 3, "Dee": 3, "Eve": 2}


@pytest.mark.parametrize("lot", range(1, 11))
def test_on_a_map_a_deal_lies_together_and_far_from_the_others(lot):
    club = Club(holdings=[*TERRITORIES.rulebook.holdings], names=FOUR[:3], deal=3)
    club.lot = lot
    game = club.start().game
    graph, lands = game.rulebook.graph, [game.holdings_of(faction) for faction in game.factions]
    assert all(graph.reachable(land[:1], land.__contains__) == set(land) and len(land) == 3 for land in lands)
    assert all(graph.distances(one[0])[other[0]] >= 3 for one, other in combinations(lands, 2))


def test_income_comes_after_each_round_and_from_round_two():
    gold = FigureRule("Gold", "3", "-5")
    club = Club([gold], [], holdings=[Holding("Mill", owner="Ann", figure="Gold", income="4")]).start()
    club.fight("Ann", "Bob")
    assert club.figure("gold")["Ann"] == 3
    assert "The holdings have paid their income." in club.next_round()
    assert club.figure("gold")["Ann"] == 4


def test_income_can_come_after_each_game_that_earns():
    mill = Holding("Mill", owner="Ann", figure="Gold", income="d6*10")
    club = Club([FigureRule("Gold")], [], holdings=[mill], income="after each game").start()
    club.dice.script = [2, 5]
    for opponent in ("Bob", "Cat", "Dee"):
        club.fight("Ann", opponent, "loss")
    club.next_round()
    assert club.figure("gold")["Ann"] == 70


def test_the_winner_takes_a_named_holding_and_a_draw_moves_none():
    club = Club(holdings=ESTATES, stakes="named").start()
    assert "Cat's" in club.refusal("Ann", Result("Bob", "win", stake="Keep"))
    club.play("Ann", Result("Bob", "loss", stake="Bog"))
    assert "at stake" in club.refusal("Cat", Result("Dee", "win", stake="Bog"))
    club.play("Bob", Agree())
    club.fight("Dee", "Cat", "draw", stake="Keep")
    club.fight("Dee", "Ann", stake="Mill")
    assert club.owners == {"Ford": "Bob", "Keep": "Cat", "Bog": "Bob", "Mill": "Dee"}
    club.fight("Dee", "Bob", stake="Ford")
    assert club.owners["Ford"] == "Bob", "a third game is past Dee's two"


def test_nobody_loses_a_holding_by_silence_or_saves_it_by_giving_it_away():
    club = Club(holdings=ESTATES, stakes="named").start()
    club.play("Ann", Result("Bob", "win", stake="Ford"))
    assert "at stake" in club.refusal("Bob", Give("Cat", holding="Ford"))
    club.resolve()
    assert club.owners["Ford"] == "Bob"
    assert "Bob loses Ford" in club.warning("Bob", Agree())


def test_two_are_drawn_for_a_pairing_and_the_winner_picks_first():
    club = Club(holdings=CARDS, names=(*FOUR, "Eve", "Fay"), pairing="by hand", stakes="drawn").start()
    club.pair("Ann v Bob, Cat v Dee, Eve v Fay")
    (a, b), (c, d), drawn = (battle.drawn for battle in club.game.pending)
    assert len({a, b, c, d, *drawn}) == 6
    club.fight("Ann", "Bob", stake=b)
    club.fight("Cat", "Dee", "loss", stake=c)
    club.fight("Eve", "Fay", "draw")
    club.fight("Eve", "Ann")
    assert club.refusal("Cat", Take(d))
    club.play("Dee", Take(d))
    assert club.owners == {b: "Ann", a: "Bob", d: "Dee", c: "Cat"}


def test_a_pick_that_is_yet_to_be_made_follows_a_change_of_winner():
    club = Club(holdings=CARDS[:2], names=FOUR[:2], pairing="random", stakes="drawn").start()
    club.fight("Ann", "Bob")
    club.play("GM", Change(club.game.title(club.game.played[0]), "Bob", reason="A slip"))
    club.play("Bob", Take("Card B"))
    assert club.owners == {"Card B": "Bob", "Card A": "Ann"}


def test_a_win_by_forfeit_takes_no_stake():
    club = Club(holdings=CARDS, names=FOUR[:2], pairing="random", stakes="drawn").start()
    club.forfeit("Bob")
    assert (club.owners, club.game.prizes) == ({}, [])


def spoils(*wins, **settings):
    club = Club([POINTS], holdings=ROAD, stakes="claim", extra_games=5, **settings).start()
    for pair in wins:
        club.fight(*pair)
    club.resolve()
    assert club.game.sealed
    return club


def test_a_try_is_at_a_holding_of_that_games_loser_or_of_nobody():
    club = spoils(("Ann", "Bob"), ("Ann", "Dee"))
    assert "Cat's" in club.refusal("Ann", Take("E"))
    assert "no try" in club.refusal("Bob", Take("B"))
    assert "Spoils" in club.refusal("Bob", Give("Cat", holding="C"))
    club.play("Ann", Take("C"))
    assert "Bob's" in club.refusal("Ann", Take("C"))
    assert ["Your sealed tries" in club.status(name) for name in ("Ann", "Bob", None)] == [True, False, False]
    club.play("Ann", ClearTries())
    club.play("Ann", Take("F"))
    club.play("Ann", Take("C"))
    assert club.figure("holdings") == {"Ann": 3, "Bob": 0, "Cat": 1, "Dee": 0}


def test_tries_go_in_the_order_of_the_standings_and_a_holding_moves_once():
    club = spoils(("Ann", "Bob"), ("Cat", "Bob"), ("Cat", "Dee"))
    club.play("Ann", Take("B"))
    club.play("Cat", Take("B"))
    club.play("Cat", Pass())
    assert club.owners["B"] == "Cat"


@pytest.mark.parametrize(("dice", "taken"), [([2, 2, 4, 4], "BD"), ([1, 2, 4, 4], "D"), ([2, 2, 3, 4], "B")])
def test_a_try_needs_four_near_seven_far_and_one_more_for_each_later_one(dice, taken):
    club = spoils(("Ann", "Bob"), ("Ann", "Cat"), claim_roll="2d6")
    club.dice.script = dice
    assert "needs 4 on 2d6" in club.play("Ann", Take("B"))
    assert "needs 8 on 2d6" in club.play("Ann", Take("D"))
    assert {name for name, owner in club.owners.items() if owner == "Ann"} == {"A", *taken}


def test_the_spoils_are_passed_over_when_nobody_has_won():
    club = Club(holdings=ROAD, stakes="claim").start()
    club.fight("Ann", "Bob", "draw")
    club.resolve()
    assert club.game.step == "Announcement"


def test_a_correction_voids_a_sealed_try_without_showing_that():
    club = spoils(("Ann", "Bob"), ("Cat", "Dee"))
    club.play("Ann", Take("B"))
    club.play("GM", SetOwner("B", "Dee", reason="Paper"))
    assert (club.awaited(), "void" in club.told(), "void" in club.told("Ann")) == ({"Cat"}, False, True)
    club.resolve()
    assert club.owners["B"] == "Dee"


def test_a_retired_factions_holdings_are_nobodys():
    club = Club(holdings=ESTATES).start()
    club.retire("Bob")
    assert club.owners == {"Mill": "Ann", "Keep": "Cat"}


def test_the_cards_of_the_largest_campaign_are_drawn_and_those_left_out_are_counted():
    cards = [Holding(f"Card {number}", note="A long note. " * 30) for number in range(500)]
    game = Club(names=[f"Gang {number}" for number in range(64)], holdings=cards, deal=7).start().game
    drawing = pictures.draw(
        msgspec.json.decode(msgspec.json.encode(RULES.picture(game, PUBLIC, None)), type=Picture), None
    )
    assert max(Image.open(io.BytesIO(drawing.content)).size) < 4096
    assert drawing.notes[0] == "Gang 0 has 4 more cards."


@pytest.mark.parametrize(("by_coordinator", "taker"), [(False, "Cat"), (True, "Ann")])
def test_only_a_correction_lifts_a_faction_in_the_order_of_the_open_spoils(by_coordinator, taker):
    club = spoils(("Ann", "Bob"), ("Cat", "Bob"), ("Cat", "Dee"), ("Dee", "Bob"), ("Dee", "Ann"))
    club.play("Cat", Take("B"))
    club.play("Ann", Take("B"))
    if by_coordinator:
        club.adjust("Ann", "points", 6)
    else:
        club.play("Dee", Give("Ann", "Points", 6))
    club.resolve()
    assert club.owners["B"] == taker


def test_four_factions_are_dealt_no_common_border_and_any_of_them_can_be_dealt_last():
    holders = set()
    for lot in range(1, 31):
        club = Club(holdings=TERRITORIES.rulebook.holdings, deal=2)
        club.lot = lot
        game = club.start().game
        for place, owner in game.owners.items():
            assert {game.owners.get(near) for near in game.rulebook.graph.neighbours[place]} == {owner, None}
        holders.add(list(game.owners.values())[-1])
    assert len(holders) == 4
