"""Every numerical example in chapter 11, in its order, and then a worked example of our own."""

import pytest

from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import Walls
from tests.battlefields.positions import War, design, introduce, produce


@pytest.mark.parametrize("scope", [1, 2, 3, 4])
def test_a_headquarters_starts_with_production_1_and_fortification_by_scope(scope):
    castle = War(scope=scope).card("Castle")
    assert (castle.production, castle.facilities[0].resource, castle.fortification) == (1, "Minifigs", scope)


def test_the_wild_west_fort_has_armor_2d10_and_garrisons_size_2():
    war = War(scope=2)
    war.play("Bob", c.BuildWalls("Keep", "Logs"))
    war.grant("Bob", "Ranch", "Stable", "Vehicle Factory")
    for name, needs, size in (
        ("Rifleman", "", 1),
        ("Rough Rider", "Minifigs, Horses", 2),
        ("Light Cannon", "Junk", 2),
        ("Locomotive", "Vehicles", 3),
    ):
        war.play("Bob", design(name, needs, size=size))
    war.attack("Ann", c.Assault("Keep"))
    assert war.game.battle.forces[2].garrison == ["Rifleman", "Rough Rider", "Light Cannon"]
    assert "Walls · Weight 2 Logs · Armor 2d10" in war.told()
    assert war.figure("sacrifice")["Bob"] == 20


def test_a_fortification_3_castle_starts_with_3d10_stone_walls_and_no_stone_production():
    war = War(scope=3)
    war.play("Ann", c.BuildWalls("Castle", "stone"))
    assert war.weight("Ann", "Stone") == 0.5
    assert "Weight 3 Stone · Armor 3d10" in war.see("Ann", c.ShowCard("Castle"))


def test_shadowhawk_castle_shows_a_treasure_for_each_of_its_four_bricks():
    assert "4 treasures" in War(scope=3).attack("Ann", c.Assault("Keep")).told()


def test_with_three_battlefields_the_next_two_cost_three_and_four():
    war = War()
    war.grant("Ann", "Stables", "Stable")
    war.grant("Ann", "Forest", "Logging Camp")
    assert war.cost("Ann", "glory", introduce("Lumber Mill", "Sawmill")) == 3
    assert war.cost("Ann", "glory", introduce("Clown-Face Bologna Brothel", "Parlour", "Clown", "training")) == 4


def test_the_steelworks_two_machines_give_steel_of_weight_1_or_2():
    war = War()
    war.grant("Ann", "Steelworks", "Blast Furnace", "Drop Forge")
    war.play("Ann", design("Shield", "Steel 1"))
    war.play("Ann", design("Bunker", "Steel 2"))
    assert "a Rolling Mill would allow it" in war.refusal("Ann", design("Vault", "Steel 3"))
    war.play("Ann", c.Fortify("Steelworks"))
    war.play("Ann", c.Fortify("Steelworks"))
    assert war.card("Steelworks").walls == Walls("Steel", 2)


def test_a_new_battlefield_has_one_facility_one_worker_and_one_loot_item():
    war = War()
    war.play("Ann", introduce("Forest", "Logging Camp"))
    assert "Logging Camp · Wood · 1 Worker · 1 loot item" in war.see("Ann", c.ShowCard("Forest"))


def test_the_orbital_factorys_third_point_costs_two_and_works_at_once():
    war = War()
    war.grant("Ann", "Orbital Factory", "Shipyard", "Mechanik's Shop")
    assert war.cost("Ann", "glory", produce("Orbital", "Alien Egg Chamber", "Xenomorphs", "unit")) == 2
    war.play("Ann", design("Drone", "xenomorphs"))
    assert war.army("Ann") == {"Drone": 1}


def test_at_production_zero_a_point_still_costs_one():
    war = War()
    war.grant("Ann", "Ruins")
    assert war.cost("Ann", "glory", produce("Ruins", "Quarry")) == 1


@pytest.mark.parametrize(
    ("level", "facilities"),
    [(2, ["Quarry", "Drop Forge"]), (4, ["Logging Camp", "Sawmill", "Shipyard", "Commando School"])],
    ids=["the miners' outpost", "the forested harbor"],
)
def test_production_sets_the_facilities_and_the_workers_and_loot_of_each(level, facilities):
    war = War()
    war.grant("Bob", "Site", *facilities)
    assert war.attack("Ann", c.Assault("Site")).told().count(f"· {level} Workers · {level} loot items") == level


def test_without_materials_the_heaviest_build_is_a_half():
    war = War()
    war.play("Ann", design("Barricade", "Junk"))
    war.play("Ann", design("Cairn", "Stone ½"))
    assert "never weighs more than ½" in war.refusal("Ann", design("Heap", "Junk 1"))
    assert "a Quarry or a Stonemason's Yard would allow it" in war.refusal("Ann", design("Tower", "Stone 1"))


def test_two_stone_facilities_give_weight_2_and_three_of_space_alloy_weight_3():
    war = War()
    war.grant("Ann", "Hills", "Quarry", "Stonemason's Yard")
    war.play("Ann", introduce("Station", "Smelter", "Space Alloy", "material"))
    war.play("Ann", produce("Station", "Centrifuge", "space  alloy"))
    war.play("Ann", produce("Castle", "Star Forge", "SPACEALLOY"))
    assert (war.weight("Ann", "Stone"), war.weight("Ann", "Space Alloy")) == (2, 3)


def test_conquering_a_second_logging_camp_leaves_wood_at_weight_1():
    war = War()
    war.grant("Ann", "Forest", "Logging Camp")
    war.grant("Bob", "Grove", "Logging Camp")
    war.assault("Ann", "Grove", "Ann")
    assert (war.game.owners()["Grove"], war.weight("Ann", "Wood")) == (1, 1)


def test_a_hatchery_goes_from_size_1_hatchlings_to_size_4_adults_as_alert_rises():
    war = War(alert=1, alert_every=1)
    war.grant("Ann", "Eyrie", "Dragon Hatchery")
    war.play("Ann", design("Hatchling", "Dragons", value=1, size=1))
    adult = design("Adult", "Dragons", value=4, size=4)
    for alert in (1, 2, 3):
        assert f"At Alert {alert}" in war.to_development().refusal("Ann", adult)
    assert war.to_development().cost("Ann", "budget", adult) == 4


def test_a_chariot_needs_horses_as_well_as_wood_and_commandos_need_minifigs():
    war = War()
    war.grant("Ann", "Forest", "Logging Camp", "Commando School")
    assert "Horses: a Stable would allow it" in war.refusal("Ann", design("Chariot", "Wood 1, Horses"))
    war.correct(c.AlterCard, "Castle", "close", "Command Center")
    assert "Minifigs: a refounded Headquarters would allow it" in war.refusal("Ann", design("Team", "Commando"))


def test_a_stolen_chassis_steel_and_gunner_cost_the_same_budget():
    war = War()
    war.grant("Bob", "Works", "Vehicle Factory", "Drop Forge", "Gunnery Range")
    war.raid("Ann", "Works", plunder="1 loot from Vehicle Factory, 1 loot from Drop Forge, 1 loot from Gunnery Range")
    tank = design("Tank", "Vehicles, Steel 1, Gunner", value=4, size=3)
    assert war.cost("Ann", "budget", tank) == war.cost("Bob", "budget", tank) == 4
    assert war.loot("Ann") == {}


def test_fortification_1_can_be_all_trenches_and_each_spare_level_is_a_hazard_die():
    war = War()
    war.grant("Ann", "Field", "Logging Camp")
    war.play("Ann", c.Fortify("Field", weight=0))
    assert war.card("Field").hazard_dice == 1
    war.play("Ann", c.Fortify("Field"))
    war.play("Ann", c.Fortify("Field"))
    card = war.see("Ann", c.ShowCard("Field"))
    assert "Weight 1 Wood · Armor 1d10 · about 3 minifigs high and thick" in card
    assert '2 Hazard Dice · up to 3" across' in card


def test_holes_in_a_stone_wall_are_patched_with_wood_until_there_is_stone():
    war = War()
    war.play("Bob", c.BuildWalls("Keep", "Stone"))
    war.grant("Bob", "Forest", "Logging Camp")
    war.assault("Ann", "Keep", "Bob", damage="Walls breached").to_development()
    assert (war.card("Keep").walls, war.card("Keep").patch) == (Walls("Stone", 2), Walls("Wood", 1))
    war.grant("Bob", "Hills", "Quarry", "Stonemason's Yard")
    war.resolve()
    assert (war.card("Keep").walls, war.card("Keep").patch) == (Walls("Stone", 2), None)


def test_the_worked_example():
    war = War()
    war.grant("Ann", "Stables", "Stable")
    war.grant("Ann", "Forest", "Logging Camp")
    war.give("Ann", glory=12)

    assert war.cost("Ann", "glory", introduce("Mill", "Sawmill")) == 3
    assert war.weight("Ann", "Wood") == 2
    assert war.cost("Ann", "glory", introduce("Grove", "Logging Camp")) == 4
    assert war.weight("Ann", "Wood") == 2

    assert war.figure("glory")["Ann"] == 5
    assert "more than the Alert level of 4" in war.refusal("Ann", introduce("Sixth", "Quarry"))
    assert war.cost("Ann", "glory", produce("Mill", "Quarry")) == 1
    assert war.cost("Ann", "glory", produce("Mill", "Shipyard")) == 2
    assert (
        war.refusal("Ann", produce("Mill", "Airfield")) == "Production 4 at Mill costs 3 Glory, and you have 2 Glory."
    )

    war.raid("Bob", "Mill", plunder="3 loot from Sawmill")
    assert "3 Facilities, 9 Workers, 9 loot items" in war.told()
    assert (war.card("Mill").production, war.weight("Ann", "Wood")) == (3, 1)
    assert "your Sawmill will work again next round" in war.refusal("Ann", design("Ram", "Wood 2"))
    for _ in range(3):
        war.play("Bob", design("Cart", "Wood 1"))
    assert "a Logging Camp or a Sawmill would allow it" in war.refusal("Bob", design("Cart", "Wood 1"))
    assert war.to_development().weight("Ann", "Wood") == 2
