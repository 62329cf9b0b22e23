"""What can be looked up, and by whom."""

import pytest

from engine.audiences import PUBLIC
from engine.refusal import Refusal
from engine.reports import plain
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline import commands as do
from tests.frontline.positions import SQUAD, Front, quiet
from tests.support.engine_harness import EngineHarness


def two_battles():
    places = {"Ann": "B", "Bob": "C", "Cat": "E", "Dee": "D", "Eve": "R"}
    return Front({name: (place, "infantry") for name, place in places.items()}).orders(Ann="C", Cat="D")


def test_an_armys_roster_class_and_points_are_its_sides_and_its_place_and_supply_are_public():
    front = quiet("mechanized")
    front.correct(do.SetCutOff, "Ann", 2)
    for text in ("at R · cut off 2 weeks · mechanized, 1500 points", "Rocket Battery"):
        assert text in front.ask("Cat", do.ShowArmy("Ann"))
    for outsider in ("Bob", None):
        seen = front.ask(outsider, do.ShowArmy("Ann"))
        assert ("at R · cut off 2 weeks" in seen, "mechanized" in seen, "Rocket" in seen) == (True, False, False)


def test_the_board_lists_each_sides_armies_and_the_works():
    front = quiet()
    front.correct(do.RemoveArmy, "Bob")
    front.correct(do.SetZone, "R", "Cleared")
    red, blue, works = ([*map(plain, section.lines)] for section in RULES.board(front.game, PUBLIC))
    assert (red, blue) == (["#1 Ann · at R", "#2 Cat · at R"], ["No armies."])
    assert works == ["R · an LZ for 500 points a week"]


@pytest.mark.parametrize(
    ("query", "why"),
    [
        (do.ShowArmy(), "no army on the map"),
        (do.ShowBriefing(), "No battle is waiting"),
        (do.ShowReserve(), "not on one"),
        (do.ShowOrders(), "not on one"),
    ],
)
def test_an_onlooker_is_told_why_there_is_nothing_to_see(query, why):
    with pytest.raises(Refusal, match=why):
        quiet().ask(None, query)


def test_before_the_start_a_commander_sees_their_draft_and_no_weather():
    cogs = EngineHarness(RULES, ["Ann", "Bob"])
    cogs.play("Ann", SQUAD)
    assert "Squad · 100 points" in Front.ask(cogs, "Ann", do.ShowArmy())
    assert "Command Tank" in Front.ask(cogs, "Bob", do.ShowArmy())
    with pytest.raises(Refusal, match="has not started"):
        Front.ask(cogs, "Ann", do.ShowWeather())


def test_a_briefing_is_of_ones_own_battle_unless_another_is_named():
    front = two_battles()
    assert "battle of C" in front.ask("Ann", do.ShowBriefing())
    assert "battle of D" in front.ask("Ann", do.ShowBriefing("D"))
    assert not front.fields("Ann", "Briefing")
    assert list(front.fields("Eve", "Briefing")["battle"].options) == ["C", "D"]


def test_rosters_asks_which_army_unless_the_side_has_only_ones_own():
    front = quiet()
    assert (list(front.fields("Ann", "Rosters")["army"].options), front.fields("Bob", "Rosters")) == (
        ["Ann", "Cat"],
        {},
    )
    front.correct(do.RemoveArmy, "Ann")
    assert list(front.fields("Ann", "Rosters")["army"].options) == ["Cat"]


def test_the_status_counts_down_the_weeks():
    front = Front({"Ann": ("R", "infantry"), "Bob": ("Z", "infantry")}, weeks=2)
    assert "1 more week after this" in front.status()
    front.orders().next_week()
    assert "the last week" in front.status()
