"""The ready map, generated maps and imported ones."""

from collections import Counter

import pytest

from engine.refusal import Refusal
from engine.rulesets.frontline import RULES, scenario, theatre
from engine.rulesets.frontline.commands import AddArmy
from engine.rulesets.frontline.sheets import MAP
from engine.rulesets.frontline.supply import income
from tests.frontline.positions import NAMES, ROAD, Front, map_rows, quiet, started
from tests.support.engine_harness import EngineHarness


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
    game = started(EngineHarness(RULES, NAMES, sides=sides, map_size=size), 123)
    assert len(game.sides) == sides
    assert len(game.theatre.graph.places) >= size
    assert all(outlook(game.theatre, side) == outlook(game.theatre, 1) for side in game.sides)
    assert all(points == income(game)[1] and points.total() for points in income(game).values())


def test_the_ready_map_is_of_hexes_with_the_bases_five_apart():
    graph = scenario.theatre().graph
    assert set(graph.neighbours["Fort Aquila"]) == {"Vigil", "Cinder Road", "Anvil"}
    assert graph.distances("Fort Aquila")["Wolf Keep"] == 5


@pytest.mark.parametrize(("size", "home"), [(7, ["base", "city"]), (40, ["base", "city", "factory"])])
def test_a_side_starts_with_its_base_a_city_and_if_there_is_room_a_factory(size, home):
    land = theatre.generate(size, 2, seed=1)
    assert sorted(land.kind(place) for place, side in land.owners.items() if side == 1) == home


@pytest.mark.parametrize(("armies_each", "size"), [(1, 36), (6, 54)])
def test_an_automatic_map_for_three_sides_has_twelve_territories_a_side_or_three_an_army(armies_each, size):
    war = EngineHarness(RULES, NAMES[:3], sides=3)
    for name in NAMES[:3] * (armies_each - 1):
        war.play(name, AddArmy("infantry"))
    assert started(war, 123).theatre.graph.places == theatre.generate(size, 3, 123).graph.places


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


@pytest.mark.parametrize("owned", [True, False])
@pytest.mark.parametrize(("sides", "playable"), [(2, True), (6, True), (7, False)])
def test_a_map_has_two_to_six_sides(owned, sides, playable):
    bases = "RZABCDE"[:sides]
    rows = map_rows(
        ROAD, {base: f"Side {base}" if owned else None for base in bases}, kind=dict.fromkeys(bases, "base")
    )
    assert (not list(MAP.check(rows))) == playable


def test_a_side_that_is_not_named_for_a_colour_wears_the_first_that_is_free():
    armies = {"Ann": ("R", "infantry"), "Bob": ("Z", "infantry")}
    game = Front(armies, owners={"R": "Orks", "Z": "Red"}, sides={"Ann": "Orks", "Bob": "Red"}).game
    assert [side.colour for side in game.sides.values()] == ["blue", "red"]


def test_a_sides_armies_start_at_its_bases_in_turn():
    war = EngineHarness(RULES, NAMES[:5])
    war.do(lambda effects: MAP.load(effects.game, map_rows(ROAD, {"A": "Red"}, kind={"A": "base"}), effects))
    assert "sides" not in [setting.field.name for setting in RULES.settings(war.game)]
    assert [army.place for army in started(war).armies.values()] == ["R", "A", "R", "Z", "Z"]


def test_the_map_is_fixed_at_the_start():
    with pytest.raises(Refusal, match="fixed once the campaign starts"):
        quiet().do(lambda effects: MAP.load(effects.game, map_rows(ROAD), effects))
