"""Who falls back after a battle, and where to."""

import pytest

from engine.rulesets.frontline.commands import GrantArmy, Losses, Muster, PlaceArmy, Retreat
from tests.frontline.positions import CROSSROADS, ROAD, Front, assault, rout
from tests.support.refusals import not_found


def infantry(**places):
    return {name: (place, "infantry") for name, place in places.items()}


def test_a_loser_with_a_way_back_cannot_fall_forwards_into_a_city():
    front = assault(cells={"kind": {"N": "city"}}).decide("Blue")
    assert "Choose from B" in front.refusal("Ann", Retreat("N"))
    assert (front.finish().places()["Ann"], front.held("Red")) == ("B", "ABR")


@pytest.mark.parametrize(("south", "refuge"), [({}, "S"), ({"S": "Red"}, "N")])
def test_a_loser_with_no_friendly_way_takes_plain_land_and_a_city_only_to_survive(south, refuge):
    front = assault(owners={"D": "Red", **south}, cells={"kind": {"N": "city"}}).decide("Red")
    assert f"Blue takes {refuge}" in front.next_week()
    assert front.places()["Bob"] == refuge


def test_a_wiped_out_army_is_not_asked_to_retreat():
    front = rout(blue=Muster(units="Last Stand, 100, Troops"))
    assert "It is wiped out" in front.play("Bob", Losses(("Last Stand",)))
    assert (front.moves("Bob"), front.awaited()) == (["Change losses: Bob"], {"Ann"})
    assert "nothing is left to fall back" in front.refusal("Bob", Retreat("N"))
    front.play("Bob", Losses())
    assert "Retreat: Bob!" in front.moves("Bob")


def test_a_loser_may_choose_among_friendly_neighbours():
    front = rout()
    assert not_found("B") in front.refusal("Bob", Retreat("B"))
    assert "None of your armies" in front.refusal("Ann", Retreat("B"))
    front.play("Bob", Retreat("N"))
    assert (front.finish().places(), front.held("Red"), front.held("Blue")) == ({"Ann": "C", "Bob": "N"}, "ABCR", "DNZ")


def test_a_loser_with_nowhere_to_go_is_destroyed():
    front = assault(links=ROAD, owners={"D": "Red"}).decide("Red")
    assert "Bob has nowhere to fall back from C" in front.next_week()
    assert front.places() == {"Ann": "C"}


def test_in_a_draw_all_who_moved_in_fall_back_and_the_owner_stays():
    front = assault().decide("Draw").finish()
    assert (front.places(), front.held("Blue")) == ({"Ann": "B", "Bob": "C"}, "CDZ")
    meeting = Front({"Ann": ("B", "infantry"), "Bob": ("D", "infantry")}).orders(Ann="C", Bob="C").decide("Draw")
    assert (meeting.finish().places(), "C" in meeting.game.owners) == ({"Ann": "B", "Bob": "D"}, False)


@pytest.mark.parametrize(("die", "places"), [(1, ("N", "B")), (2, ("B", "N"))])
def test_enemies_who_fall_back_on_one_territory_roll_for_it(die, places):
    armies = {"Ann": ("B", "infantry"), "Bob": ("D", "infantry")}
    front = Front(armies, CROSSROADS)
    for name in armies:
        front.correct(PlaceArmy, name, "C")
    front.orders().decide("Draw")
    front.play("Ann", Retreat("N"))
    front.play("Bob", Retreat("N"))
    assert tuple(front.finish(die).places().values()) == places


def test_two_battles_run_side_by_side_and_a_loser_can_fall_back_on_ground_just_won():
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("E", "infantry"), "Dee": ("D", "infantry")}
    front = Front(armies, owners={"B": "Red", "C": "Blue", "D": "Blue", "E": "Red"}).orders(Ann="C", Cat="D")
    front.decide("Red").decide("Blue", "Dee", "Cat")
    assert front.finish().places() == {"Ann": "C", "Bob": "D", "Cat": "E", "Dee": "D"}


def test_a_loser_with_two_ways_is_asked_and_one_with_none_is_told_so():
    assert "Retreat: Bob!" in rout().moves("Bob")
    assert "is surrounded" in assault(links=ROAD, owners={"D": "Red"}).decide("Red").refusal("Bob", Retreat("D"))


def test_a_loser_cannot_fall_back_among_enemies_even_on_neutral_land():
    front = Front(infantry(Ann="B", Bob="C", Cat="R"), CROSSROADS, {"B": "Red"}).orders(Ann="C").decide("Red")
    front.correct(PlaceArmy, "Cat", "D")
    assert set(front.fields("Bob", "Retreat: Bob")["to"].options) == {"N", "S"}
    assert "Bob: C → N" in front.next_week()


def test_a_loser_may_choose_a_battlefield_that_its_side_goes_on_to_win():
    front = Front(infantry(Ann="B", Bob="C", Cat="E", Dee="D"), CROSSROADS).orders(Ann="C", Cat="D").decide("Red")
    assert front.fields("Bob", "Retreat: Bob")["to"].options["D"] == "Only if your side wins there"
    front.play("Bob", Retreat("D"))
    assert front.decide("Blue", "Cat", "Dee").finish().places()["Bob"] == "D"


def test_a_way_back_that_is_being_fought_over_is_not_sure_enough_for_a_report_to_stand():
    front = Front(infantry(Ann="B", Bob="C", Cat="E", Dee="D"), owners={"C": "Blue", "D": "Blue"})
    assert front.orders(Ann="C", Cat="D").decide("Red", "Ann").finish().places()["Bob"] == "C"


def test_in_a_draw_the_defenders_team_mate_who_moved_in_falls_back_too():
    front = Front(infantry(Ann="B", Bob="C", Dee="D")).orders(Ann="C", Dee="C").decide("Draw")
    assert front.finish().places() == {"Ann": "B", "Bob": "C", "Dee": "D"}


def test_a_defender_who_arrived_in_an_earlier_week_stays_after_a_draw():
    front = Front(infantry(Ann="B", Bob="D")).orders(Bob="C")
    front.next_week()
    assert front.orders(Ann="C").decide("Draw").finish().places() == {"Ann": "B", "Bob": "C"}


def test_after_a_draw_between_armies_that_the_coordinator_put_together_the_owners_stays():
    front = Front(infantry(Ann="C", Bob="C"), owners={"C": "Blue", "D": "Blue"})
    assert front.orders().decide("Draw").finish().places() == {"Ann": "B", "Bob": "C"}


def test_a_way_back_is_sure_though_a_team_mate_stands_on_it():
    front = Front(infantry(Ann="B", Bob="C", Dee="D"), owners={"D": "Blue"})
    assert front.orders(Ann="C").decide("Red", "Ann").finish().places()["Bob"] == "D"


def test_an_army_outside_the_battle_is_not_asked_to_fall_back():
    front = rout()
    front.correct(GrantArmy, "Bob", "infantry", "N")
    assert front.moves("Bob") == ["Losses: Bob!", "Retreat: Bob!"]


def test_a_battle_between_two_other_sides_is_no_way_back():
    armies, sides = infantry(Ann="B", Bob="C", Cat="E", Eve="D"), {"Eve": "Green"}
    front = Front(armies, CROSSROADS, {"S": "Green"}, cells={"kind": {"S": "base"}}, sides=sides)
    assert not_found("D") in front.orders(Ann="C", Cat="D").decide("Red").refusal("Bob", Retreat("D"))
