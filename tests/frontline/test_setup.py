from collections import Counter

import pytest

from engine.refusal import Refusal
from engine.rulesets.frontline import RULES, scenario, theatre
from engine.rulesets.frontline.commands import AddArmy, ChooseSide, DropArmy, HoldTheRest, Move, Muster, ShowOrders
from engine.rulesets.frontline.sheets import MAP
from engine.rulesets.frontline.supply import income
from tests.frontline.positions import ROAD, Front, map_rows
from tests.support.tabletop import Tabletop

NAMES = ("Ann", "Bob", "Cat", "Dee", "Eve", "Fay")


def started(club, *dice):
    club.dice.script = [*dice, 1]
    return club.start().game


def teams(game):
    return {side.name: game.names(game.commanders(number)) for number, side in game.sides.items()}


def test_with_no_choices_made_a_club_starts_on_the_ready_scenario():
    game = started(Tabletop(RULES, NAMES[:4]))
    assert teams(game) == {"Red": "Ann and Cat", "Blue": "Bob and Dee"}
    assert [(army.place, army.points) for army in game.armies.values()] == [
        *[("Fort Aquila", 1500)] * 2,
        *[("Wolf Keep", 1500)] * 2,
    ]
    assert game.sides[1].reserve == game.sides[2].reserve == {"HQ": 100, "Troops": 500, "Heavy Support": 500}


def outlook(land, side):
    """Return what lies at each distance from a side's base."""
    [base] = [base for base in land.bases if land.owners[base] == side]
    steps = land.graph.distances(base)
    return Counter((steps[p], land.features.get(p), land.owners.get(p) == side) for p in land.graph.places)


def test_the_ready_map_is_fair():
    assert outlook(scenario.theatre(), 1) == outlook(scenario.theatre(), 2)


@pytest.mark.parametrize("sides", range(2, 7))
@pytest.mark.parametrize("size", [7, 40, 75])
def test_a_generated_map_is_fair(sides, size):
    game = started(Tabletop(RULES, NAMES, sides=sides, map_size=size), 123)
    assert len(game.sides) == sides
    assert len(game.theatre.graph.places) >= size
    assert all(outlook(game.theatre, side) == outlook(game.theatre, 1) for side in game.sides)
    assert all(points == income(game)[1] and points.total() for points in income(game).values())


def test_those_who_do_not_choose_fill_the_smallest_side_and_an_empty_side_is_dropped():
    club = Tabletop(RULES, NAMES[:3], sides=4)
    club.play("Ann", ChooseSide("Yellow"))
    club.play("Bob", ChooseSide("yel"))
    assert teams(started(club)) == {"Red": "Cat", "Yellow": "Ann and Bob"}


def test_a_war_needs_two_sides():
    club = Tabletop(RULES, NAMES[:2])
    for name in NAMES[:2]:
        club.play(name, ChooseSide("Red"))
    with pytest.raises(Refusal, match="Somebody has to take another side"):
        club.start()


@pytest.mark.parametrize(
    ("units", "kind"),
    [
        ("A, 50, Troops, foot; B, 50, Troops, vehicle", "mechanized"),
        ("A, 51, Troops, foot; B, 49, Troops, vehicle", "infantry"),
        ("A, 50, Troops; B, 50, Troops, cavalry", "mechanized"),
        ("A, 50, Troops; B, 25, Troops, skimmer; C, 25, Troops, vehicle", "mechanized"),
        ("A, 50, Troops, vehicle; B, 25, Troops, flier; C, 25, Troops, skimmer", "airborne"),
        ("A, 50, Troops; B, 25, Troops, jump; C, 25, Troops, deep strike", "airborne"),
        ("A, 50, Troops; B, 25, Troops, jump; C, 25, Troops, vehicle", "infantry"),
        ("A, 100, Troops, drop pod", "infantry"),
    ],
)
def test_an_armys_class_is_the_fastest_for_which_half_its_points_qualify(units, kind):
    assert f": {kind}, 100 points" in Tabletop(RULES, NAMES[:2]).play("Ann", Muster(units=units))


@pytest.mark.parametrize("kind", scenario.ROSTERS)
@pytest.mark.parametrize("points", [1000, 1500])
def test_a_ready_roster_is_of_its_class_and_fits_the_campaign(kind, points):
    front = Front({"Ann": ("R", kind), "Bob": ("Z", kind)}, army_points=points)
    assert points - 7 <= front.army("Ann").points <= points
    assert f"#1 Ann · {kind}" in front.ask("Ann", ShowOrders())


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Muster(), "either the army's units, or its points"),
        (Muster(units="Tank, 1501, Heavy"), "has 1501 points, and the limit is 1500"),
        (Muster(units="Tank 150 Heavy"), "is not a unit"),
        (Muster(units="Tank, lots, Heavy"), "The points of Tank: “lots” is not a whole number"),
        (Muster(units="Tank, -5, Heavy"), "must be from 1"),
        (Muster(units="Tank, 5, Lords of War"), "no slot called"),
        (Muster(units="Tank, 5, Heavy, teleport"), "no way of moving called"),
        (Muster(units="Tank, 5, Heavy, vehicle, 51"), "heavy weapons of Tank must be from 0 to 50"),
        (Muster(units="Grot, 1, Troops;" * 101), "number of units must be from 0 to 100"),
        (Muster(units="x" * 4001), "from 0 to 4000"),
        (Muster(troops=500), "Say which kind of army"),
        (Muster(kind="infantry", troops=-1), "points of Troops must be from 0"),
        (Muster(name="bob army"), "already an army called Bob Army"),
        (DropArmy(), "your only army"),
        (Move("Vigil"), "has not started"),
    ],
)
def test_a_bad_muster_is_refused(command, why):
    assert why in Tabletop(RULES, NAMES[:2]).refusal("Ann", command)


def test_a_commander_with_several_armies_orders_each():
    club = Tabletop(RULES, NAMES[:2])
    club.play("Ann", AddArmy("airborne", "Hawks"))
    club.play("Ann", AddArmy("infantry"))
    club.play("Ann", DropArmy("Ann Army 2"))
    started(club)
    assert "Say which army: Ann Army or Hawks" in club.refusal("Ann", Move("Vigil"))
    assert "no army called" in club.refusal("Ann", Move("Vigil", army="Bob Army"))
    club.play("Ann", Move("Salt Marsh", army="Hawks"))
    assert club.awaited() == {"Ann", "Bob"}
    assert club.play("Ann", HoldTheRest()) == "Ann Army will hold at Fort Aquila."
    assert club.awaited() == {"Bob"}


def test_a_roster_over_a_lowered_limit_is_trimmed_and_only_its_owner_is_told():
    club = Tabletop(RULES, NAMES[:2])
    club.play("Ann", Muster(units="Core, 900, Troops; Titan, 600, Heavy"))
    club.play("Bob", Muster(kind="infantry", troops=1500))
    club.set("army_points", 1000)
    assert [army.points for army in started(club).armies.values()] == [900, 1000]
    assert "has only Core (900)" in club.told("Ann")
    assert "Core" not in club.told("Bob")


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        (map_rows(ROAD, {"C": "Green"}), "Green owns no base"),
        (map_rows(ROAD, {"Z": "red"}), "The owners make 1 side"),
        (map_rows(ROAD, {"Z": "Draw"}), "cannot name a side"),
        (map_rows(ROAD, {"R": None, "Z": None}, kind={"Z": "city"}), "give 2 to 6 bases, not 1"),
        (map_rows({**ROAD, "Q": ""}), "No way leads"),
    ],
)
def test_a_map_that_cannot_be_played_is_refused(rows, why):
    assert why in " ".join(problem.text for problem in MAP.check(rows))


def test_an_imported_map_names_the_sides_or_gives_each_base_one():
    assert theatre.read(map_rows(ROAD, {"R": "Orks", "A": "orks"})).owners == {"R": 1, "A": 1, "Z": 2}
    land = theatre.read(map_rows(ROAD, {"R": None, "Z": None}, kind={"C": "base"}))
    assert (land.sides, land.owners) == (("Red", "Blue", "Green"), {"R": 1, "C": 2, "Z": 3})
