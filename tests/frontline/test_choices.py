"""What a commander is offered: nothing that must be refused, and no question with one answer."""

import pytest

from engine.refusal import Refusal
from engine.rulesets.frontline import commands, scenario
from tests.frontline.positions import CLEAR, RAIN, ROAD, Front, assault


def options(front, label):
    return {field.name: list(getattr(field, "options", ())) for field in front.fields("Ann", label).values()}


def mauled(lost="Veterans, Battle Tank"):
    front = assault().decide("Red")
    front.play("Ann", commands.Losses((lost,)))
    front.next_week()
    return front


def test_only_lost_units_that_the_reserve_can_pay_for_are_offered():
    front = mauled()
    front.fund(Heavy=200, Elites=199)
    assert options(front, "Reinforce")["replace"] == ["Battle Tank"]


@pytest.mark.parametrize(("troops", "ticked"), [(599, []), (600, ["First Platoon", "Second Platoon"])])
def test_lost_units_are_ticked_if_the_reserve_can_bring_them_all_back(troops, ticked):
    front = mauled("First, Second")
    front.fund(Troops=troops)
    assert front.fields("Ann", "Reinforce")["replace"].prefill == ticked


def test_an_empty_reserve_is_named_before_any_form_is_filled():
    with pytest.raises(Refusal, match="reserve has nothing to spare"):
        options(mauled(), "Reinforce")


@pytest.mark.parametrize("points", [100, 1000, 1850])
@pytest.mark.parametrize("kind", scenario.ROSTERS)
def test_a_ready_army_is_at_full_strength_whatever_the_points(kind, points):
    front = Front({"Ann": ("R", kind), "Bob": ("Z", kind)}, army_points=points)
    assert front.army("Ann").points == points
    assert "Reinforce" not in front.labels("Ann")


def test_an_order_that_one_of_several_armies_can_obey_names_it():
    front = Front({"Ann": ("R", "infantry"), "Bob": ("Z", "infantry")})
    front.correct(commands.GrantArmy, "Ann", "airborne", "A")
    assert options(front, "Clear a landing zone: Ann Army") == {}
    order = front.prompt("Ann", "Clear a landing zone: Ann Army").build({})
    assert front.play("Ann", order) == "Ann Army will clear an LZ at A."
    assert options(front, "Move") == {"army": ["Ann", "Ann Army"]}


@pytest.mark.parametrize(
    ("kind", "weather", "asked"),
    [("infantry", CLEAR, False), ("mechanized", CLEAR, True), ("airborne", CLEAR, False), ("airborne", RAIN, True)],
)
def test_the_way_is_asked_for_only_if_it_can_matter(kind, weather, asked):
    front = Front({"Ann": ("R", kind), "Bob": ("Z", "infantry")}, weather=weather)
    assert "via" not in options(front, "Move")
    assert ("Choose a route" in front.labels("Ann")) == asked
    assert ("Choose a route" in front.fields("Ann", "Move")["to"].hint) == asked


@pytest.mark.parametrize(
    ("winner", "owners", "supply", "asked"),
    [
        ("Red", {}, "neighbour", False),
        ("Red", {"B": "Blue"}, "neighbour", True),
        ("Red", {}, "base", True),
        ("Blue", {"A": "Blue", "N": "Blue", "S": "Blue"}, "neighbour", True),
        ("Blue", {"N": "Blue", "S": "Blue"}, "neighbour", False),
        ("Blue", {"N": "Red"}, "neighbour", True),
    ],
)
def test_damage_is_not_asked_of_an_army_that_is_sure_to_be_repaired(winner, owners, supply, asked):
    front = assault("mechanized", owners=owners, supply=supply).decide(winner)
    assert list(options(front, "Losses: Ann")) == ["destroyed", *["immobilized", "stunned", "fired"] * asked]


def test_damage_is_asked_if_the_only_friendly_neighbour_is_being_fought_over_but_not_beside_a_base():
    armies = {"Ann": ("B", "mechanized"), "Bob": ("C", "infantry"), "Cat": ("D", "infantry"), "Dee": ("E", "infantry")}
    front = Front(armies, owners={"D": "Red"}).orders(Ann="C", Dee="D").decide("Red")
    assert "stunned" in options(front, "Losses: Ann")
    front = Front({"Ann": ("R", "mechanized"), "Bob": ("A", "infantry")}, supply="base").orders(Ann="A").decide("Red")
    assert "stunned" not in options(front, "Losses: Ann")


def test_a_retreat_is_asked_for_only_if_there_are_two_ways_and_the_way_back_comes_first():
    front = assault(owners={"N": "Red", "S": "Red"}).decide("Blue")
    assert options(front, "Retreat: Ann") == {"to": ["B", "N", "S"]}
    front.play("Ann", commands.Retreat("S"))
    assert not front.prompt("Ann", "Change retreat: Ann").owed
    assert "Retreat: Ann" not in assault(links=ROAD).decide("Blue").labels("Ann")


def test_a_panel_briefs_a_commander_on_their_own_battle_until_it_is_reported():
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("E", "infantry"), "Dee": ("D", "infantry")}
    front = Front(armies).orders(Ann="C", Dee="E")
    assert "Blue defends, sets up first" in front.status("Ann")
    assert "Red defends" not in front.status("Ann")
    assert ("Red defends" in front.status(), "sets up first" in front.status()) == (True, False)
    assert "sets up first" not in front.decide("Red", "Bob").status("Ann")


def test_a_large_sides_panel_shows_a_commanders_own_orders_and_its_map_shows_all():
    front = Front({name: ("Z" if name == "Bob" else "R", "infantry") for name in ("Ann", "Bob", "Cat", "Eve", "Fay")})
    front.play("Cat", commands.Move("A"))
    assert "R → A" in front.status("Ann")
    front.correct(commands.GrantArmy, "Eve", "infantry", "R")
    assert ("R → A" in front.status("Ann"), "R → A" in front.status("Cat")) == (False, True)
    assert "R → A" in front.ask("Ann", commands.ShowOrders())


def test_a_week_in_which_all_hold_has_no_march_to_post():
    front = Front({"Ann": ("R", "infantry"), "Bob": ("Z", "infantry")}).orders()
    assert "the armies march" not in front.told()
    assert "Battles\n    None." in front.next_week()


async def test_a_large_map_can_be_seen_close_up_by_tapping(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob], map_size=100)
    await cogs.ann.do("gm start")
    menu = await (await cogs.bob.choices()).tap("Close-up")
    own = menu.controls[0]["options"][0]
    assert own["description"] == "Bob Army"
    seen = await menu.choose(own["value"])
    assert seen.message.ephemeral
    assert (await seen.file()).startswith(b"\x89PNG")
