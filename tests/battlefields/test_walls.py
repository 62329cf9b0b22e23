"""Fortification, walls and breaches."""

import pytest

from engine.fields import Text
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import NO_WALLS, Walls
from tests.battlefields.positions import War
from tests.support.refusals import cannot_afford


@pytest.fixture
def war():
    return War()


def test_fortification_costs_its_current_level_and_at_least_one(war):
    war.grant("Ann", "Field")
    assert [war.cost("Ann", "sacrifice", c.Fortify("Field")) for _ in range(4)] == [1, 1, 2, 3]
    assert (war.card("Field").walls, war.card("Field").hazard_dice) == (Walls("Junk", 0.5), 3)


def test_starting_walls_need_no_material_only_up_to_the_scope_and_only_at_the_start(war):
    war.play("Ann", c.Fortify("Castle"))
    assert (war.card("Castle").walls.weight, war.card("Castle").hazard_dice) == (2, 1)
    assert cannot_afford("Stone", "Weight", 3) in war.refusal("Ann", c.BuildWalls("Castle", "Stone", 3))
    war.to_development().play("Ann", c.BuildWalls("Castle", weight=1))
    assert war.card("Castle").hazard_dice == 2
    assert cannot_afford("Stone", "Weight", 1) in war.refusal("Ann", c.BuildWalls("Castle", "Stone"))


def test_unnamed_walls_are_of_the_strongest_material_produced_and_use_no_loot(war):
    war.grant("Bob", "Mill", "Sawmill")
    war.grant("Ann", "Field")
    war.raid("Ann", "Mill", plunder="1 loot from Sawmill").play("Ann", c.Fortify("Field"))
    assert (war.card("Field").walls, war.loot("Ann")) == (Walls("Junk", 0.5), {"Wood": 1})
    assert "reach Weight ½" in war.refusal("Ann", c.BuildWalls("Field", weight=1))
    assert list(war.form("Ann", c.BuildWalls)["material"].options) == ["Wood", "Junk"]
    assert "material" not in war.form("Cat", c.BuildWalls)


def test_walls_can_weigh_a_half_or_be_pulled_down_and_need_a_fortified_card(war):
    war.grant("Ann", "Forest", "Logging Camp")
    assert "not Fortified" in war.refusal("Ann", c.BuildWalls("Forest"))
    war.play("Ann", c.Fortify("Forest", weight=0.5))
    assert war.card("Forest").walls.weight == 0.5
    war.play("Ann", c.BuildWalls("Forest", weight=0))
    assert war.card("Forest").walls == NO_WALLS


def test_not_even_a_starting_headquarters_has_junk_heavier_than_a_half(war):
    assert "never weighs more than ½" in war.refusal("Ann", c.BuildWalls("Castle", "Junk", 1))
    war.play("Ann", c.BuildWalls("Castle", "Junk"))
    war.play("Ann", c.BuildWalls("Castle"))
    assert war.card("Castle").walls == Walls("Junk", 0.5)


def test_a_starting_headquarters_can_raise_again_the_walls_that_it_lowered(war):
    assert isinstance(war.form("Ann", c.BuildWalls)["material"], Text)
    war.play("Ann", c.BuildWalls("Castle", "Ice", 1))
    war.play("Ann", c.BuildWalls("Castle"))
    assert war.card("Castle").walls == Walls("Ice", 2)


def test_raising_standing_walls_takes_their_material(war):
    war.play("Ann", c.BuildWalls("Castle", "Stone", 1))
    assert cannot_afford("Stone", "Weight", 2) in war.to_development().refusal(
        "Ann", c.BuildWalls("Castle", "Stone", 2)
    )


@pytest.mark.parametrize(
    ("command", "patch"),
    [
        (c.Fortify("Keep", "Stone", 2), Walls("Wood", 1)),
        (c.BuildWalls("Keep", "Stone", 1), None),
        (c.BuildWalls("Keep", "Steel"), None),
    ],
)
def test_a_patch_stays_only_in_the_same_walls_while_they_are_heavier(war, command, patch):
    war.play("Bob", c.BuildWalls("Keep", "Stone"))
    war.grant("Bob", "Forest", "Logging Camp")
    war.assault("Ann", "Keep", "Bob", damage="Walls breached").to_development()
    war.grant("Bob", "Works", "Blast Furnace", "Drop Forge")
    war.play("Bob", command)
    assert war.card("Keep").patch == patch


def test_one_loot_item_patches_one_breach(war):
    war.to_development().grant("Ann", "Field")
    for change, value in (("fortification", "2"), ("walls", "Stone 2")):
        war.correct(c.AlterCard, "Field", change, value)
    for card in ("Castle", "Field"):
        war.correct(c.AlterCard, card, "breach")
    war.correct(c.SetLoot, "Ann", "Wood", 1)
    war.resolve()
    assert (war.card("Castle").patch, war.card("Field").patch) == (Walls("Wood", 1), Walls("Junk", 0.5))
