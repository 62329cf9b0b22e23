"""Giving orders: when, to which army, by which way, and what is offered."""

import pytest

from engine.rulesets.frontline import commands as do
from tests.frontline.positions import CROSSROADS, RAIN, Front, assault, quiet
from tests.support.refusals import wrong_step

BYPASS = {"R": "A X", "A": "B", "X": "Y", "Y": "B", "B": "Z", "Z": ""}
"""The way from R to B is two steps by A, and three by X and Y."""


def with_two_armies():
    front = quiet("airborne")
    front.correct(do.GrantArmy, "Ann", "airborne", "A")
    return front


def test_planning_is_sealed_and_action_is_not():
    assert (quiet().game.sealed, assault().game.sealed) == (True, False)


@pytest.mark.parametrize("order", [do.HoldTheRest(), do.Raise(units="Squad, 100, Troops")])
def test_orders_belong_to_planning(order):
    assert wrong_step("Planning") in assault().refusal("Ann", order)


@pytest.mark.parametrize("command", [do.Result("Red"), do.Losses(), do.Retreat("B")])
def test_a_battle_that_waits_is_taken_up_again_only_in_action(command):
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("R", "infantry")}).orders(Ann="C")
    front.next_week()
    assert wrong_step("Action") in front.refusal("Ann", command)
    assert front.moves("GM") == []


def test_a_commander_without_a_battle_has_nothing_to_report():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("R", "infantry")}).orders(Ann="C")
    assert "no battle to fight" in front.refusal("Cat", do.Result("Red"))
    assert "no army that can do that" in front.refusal("Cat", do.Losses())


def test_an_order_is_owed_until_it_is_given_and_can_then_be_changed():
    front = quiet()
    assert front.moves("Ann") == ["Move", "Dig in", "Hold!"]
    front.play("Ann", do.DigIn())
    assert front.moves("Ann") == ["Move", "Dig in", "Hold"]
    assert "None of your armies is waiting" in front.refusal("Ann", do.HoldTheRest())


def test_a_commander_of_several_armies_picks_one_and_then_its_destination():
    front = with_two_armies()
    assert front.moves("Ann") == ["Move", "Dig in", "Hold the rest!", "Hold", "Clear or expand a landing zone"]
    assert list(front.fields("Ann", "Move", army="Ann Army")["to"].options) == ["R", "B", "C", "D"]


def test_the_one_army_that_is_not_pinned_need_not_be_named():
    front = with_two_armies()
    front.correct(do.PlaceArmy, "Bob", "R")
    assert "Ann is pinned at R" in front.refusal("Ann", do.Hold("Ann"))
    assert front.play("Ann", do.Hold()) == "Ann Army will hold at A."


def test_an_lz_is_offered_to_be_cleared_then_expanded_and_then_no_more():
    front = quiet("airborne")
    for label in ("Clear a landing zone", "Expand the landing zone"):
        front.orders(Ann=front.prompt("Ann", label).build({})).next_week()
    assert "Ann expands an LZ at R" in front.told()
    assert front.moves("Ann") == ["Move", "Dig in", "Hold!"]


def test_an_lz_and_a_hold_take_the_neutral_land_that_an_army_was_put_on():
    front = Front({"Ann": ("B", "airborne"), "Bob": ("D", "infantry")}).orders(Ann=do.ClearZone())
    assert (front.held("Red"), front.held("Blue"), front.game.landing_zones) == ("BR", "DZ", {"B": 500})
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("E", "infantry")}).orders(Ann="C")
    assert front.held("Red") == "ER"


def test_each_destination_says_what_is_there_and_what_it_takes():
    armies = {"Ann": ("B", "mechanized"), "Bob": ("D", "infantry")}
    front = Front(armies, owners={"D": "Blue"}, weather=RAIN, cells={"kind": {"D": "city"}})
    fields = front.fields("Ann", "Choose a route")
    assert fields["to"].options["C"] == "1 away · neutral"
    assert fields["to"].options["D"] == "2 away · Blue · city · 500 points of Troops a week · ⚔️ enemy army · needs a 4+"
    assert (list(fields["via"].options), fields["via"].required) == (["A", "C"], False)
    assert "weather" not in front.play("Ann", do.Move("C"))
    assert "moves 2 on a 4+, otherwise 1" in front.play("Ann", do.Move("D"))


def test_a_path_goes_through_an_enemy_rather_than_the_long_way_round():
    front = Front({"Ann": ("R", "airborne"), "Bob": ("A", "infantry")}, BYPASS)
    assert "R → A → B." in front.play("Ann", do.Move("B"))
    assert "R → X → Y → B." in front.play("Ann", do.Move("B", ("Y, X",)))
    assert "No army is fast enough" in front.refusal("Ann", do.Move("Z", ("X, Y, B",)))


def test_a_route_is_shown_whole_and_for_its_own_week_only():
    front = Front({"Ann": ("B", "mechanized"), "Bob": ("Z", "infantry")}, CROSSROADS).orders(Ann="N")
    assert "Ann: B → C → N" in front.told()
    front.next_week()
    assert front.orders(Bob="E").reports[-1].sections[1].lines == ["Bob: Z → E"]


@pytest.mark.parametrize("dice", ["", "6 6 3"])
def test_works_take_two_d6_and_a_d3_and_own_dice_are_labelled(dice):
    front = quiet()
    front.set("table_dice", "on")
    front.orders(*[] if dice else [6, 6, 3], Ann=do.DigIn(dice=dice))
    assert [roll.sides for roll in front.rolls[-3:]] == [6, 6, 3]
    assert ("own dice" in front.told()) == bool(dice)


def test_a_swap_is_settled_by_an_even_chance():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry")}).orders(1, Ann="C", Bob="B")
    assert front.rolls[-1].sides == 2
