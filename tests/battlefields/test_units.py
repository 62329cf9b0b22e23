"""Recruiting, upgrading, repairing and giving away units."""

import pytest

from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import Recipe
from tests.battlefields.positions import War, design, produce
from tests.support.refusals import cannot_afford, out_of_range


@pytest.fixture
def war():
    return War()


def test_halves_are_kept_in_the_budget(war):
    assert 'for 1½ U"' in war.play("Ann", design("Rat", number=3, value=0.5))
    assert war.figure("budget")["Ann"] == 28.5


def test_a_known_name_recruits_more_of_the_same_and_cannot_mean_another_unit(war):
    war.play("Ann", design("Knight", value=2))
    assert war.cost("Ann", "budget", design("knight", number=2)) == 4
    assert war.cost("Ann", "budget", c.Recruit("Knight")) == 2
    assert war.army("Ann") == {"Knight": 4}
    assert "a different unit called Knight" in war.refusal("Ann", design("Knight", value=3))


def test_a_unit_from_the_army_is_a_component_and_saves_its_value(war):
    war.correct(c.GrantUnits, "Ann", "Horse", 2, 1, 2, "Horses")
    assert war.cost("Ann", "budget", design("Rider", "Minifigs, Army: Horse", number=2, value=2.5)) == 3
    assert war.army("Ann") == {"Rider": 2}
    assert cannot_afford("Horses", "Stable") in war.refusal("Ann", c.Recruit("Rider"))


def test_a_retrained_specialist_loses_the_old_career(war):
    war.grant("Ann", "School", "Field Hospital", "Gunnery Range")
    war.play("Ann", design("Doc", "Medik", number=2))
    assert war.cost("Ann", "budget", c.Upgrade("Doc", name="Gunner", needs=("Gunner",))) == 0
    assert [unit.recipe.training for unit in war.realm("Ann").units.values()] == ["Medik", "Gunner"]


def test_an_upgrade_costs_the_value_gained_and_a_downgrade_or_disbanding_nothing(war):
    war.play("Ann", design("Knight", number=2, value=2))
    assert war.cost("Ann", "budget", c.Upgrade("Knight", 2, value=3.5)) == 3
    assert out_of_range("Alert", 4) in war.refusal("Ann", c.Upgrade("Knight", 2, value=5))
    assert war.cost("Ann", "budget", c.Upgrade("Knight", name="Squire", value=1)) == 0
    assert war.cost("Ann", "budget", c.Disband("Knight")) == 0
    assert war.army("Ann") == {"Squire": 1}


def test_a_repair_costs_the_value_restored_and_needs_the_material(war):
    war.correct(c.GrantUnits, "Ann", "Tank", 2, 4, 3, "Steel 1")
    war.attack("Ann", c.Assault("Keep"), "Tank").report("Bob", attackers="1 Tank damaged 3")
    assert war.army("Ann") == {"Tank": 1, "Tank (3 damage)": 1}
    assert cannot_afford("Steel", "Weight", 1) in war.refusal("Ann", c.Repair("Tank"))
    war.play("Ann", produce("Castle", "Drop Forge"))
    assert war.cost("Ann", "budget", c.Repair("Tank", inches=0.5)) == 0.5
    assert war.cost("Ann", "budget", c.Repair("Tank")) == 2.5
    assert war.army("Ann") == {"Tank": 2}


def test_a_gift_arrives_when_development_ends_under_a_name_of_its_own(war):
    war.play("Ann", design("Knight", number=3, value=2))
    war.play("Bob", design("Knight"))
    assert war.cost("Ann", "budget", c.Give("Knight", "Bob", 2)) == 0
    war.resolve()
    assert (war.army("Ann"), war.army("Bob")) == ({"Knight": 1}, {"Knight": 1, "Knight 2": 2})


def test_a_hero_who_is_given_away_cannot_return_to_the_giver(war):
    war.correct(c.GrantUnits, "Ann", "Robin", 1, 2, 1, "Hero")
    war.play("Ann", c.Give("Robin", "Bob"))
    assert war.to_offensive("Ann").cost("Ann", "budget", c.Escapade("Keep", "Robin")) == 2


def test_one_great_leader_is_taken_at_the_start_whatever_the_alert():
    war = War(alert=1)
    emperor = design("Emperor", "Great Leader", value=3)
    assert war.cost("Ann", "budget", emperor) == 3
    assert "A faction has one" in war.refusal("Ann", design("Pope", "Great Leader"))
    assert "unique" in war.refusal("Ann", c.NameHeadquarters(rank="Great Leader"))
    war.play("Bob", c.NameHeadquarters(rank="Great Leader"))
    assert "A faction has one" in war.refusal("Bob", emperor)
    assert "only taken at the start" in war.to_development().refusal("Cat", emperor)


def test_a_component_supplies_its_own_material_training_and_size(war):
    war.correct(c.GrantUnits, "Ann", "Tank", 3, 2, 3, "Steel 2, Gunner")
    war.play("Ann", design("Ace Tank", "Army: Tank"))
    tank = war.realm("Ann").army["Ace Tank"]
    assert (tank.value, tank.size, tank.recipe) == (2, 3, Recipe(("Minifigs",), "Gunner", "Steel", 2))
    for needs in ("Steel 3", "Wood 1", "Medik"):
        assert "You lack the resources" in war.refusal("Ann", c.Upgrade("Tank", name="Other", needs=(needs,)))


def test_an_upgrade_is_no_way_round_a_repairs_material(war):
    war.correct(c.GrantUnits, "Ann", "Tank", 1, 4, 3, "Steel 1")
    war.correct(c.AlterUnits, "Ann", "Tank", "damage", "2")
    assert cannot_afford("Steel", "Weight", 1) in war.refusal("Ann", c.Upgrade("Tank", name="New Tank"))


def test_a_unit_above_the_alert_can_be_renamed_or_resized_but_gains_no_value(war):
    war.correct(c.GrantUnits, "Ann", "Giant", 2, 6, 2, "Dragons")
    war.play("Ann", c.Upgrade("Giant", name="Titan", size=5))
    assert war.realm("Ann").army["Titan"].size == 5
    assert "leave Giant as it is" in war.refusal("Ann", c.Upgrade("Giant"))
    war.correct(c.AlterUnits, "Ann", "Giant", "damage", "3")
    assert out_of_range("Alert", 4) in war.refusal("Ann", c.Repair("Giant"))
    assert out_of_range("½", 3) in war.refusal("Ann", c.Repair("Giant", inches=4))
    assert war.cost("Ann", "budget", c.Repair("Giant", inches=1)) == 1


def test_a_hero_is_neither_upgraded_nor_a_component(war):
    war.correct(c.GrantUnits, "Ann", "Robin", 1, 2, 1, "Hero")
    assert c.Upgrade not in war.offers("Ann")
    assert "Army: Robin" not in war.form("Ann", c.Design)["needs"].options
    assert "trained or rebuilt" in war.refusal("Ann", design("Cairn", "Great Leader, Army: Robin"))


def test_a_unit_whose_last_is_damaged_or_gone_can_be_recruited_again_undamaged(war):
    war.correct(c.GrantUnits, "Ann", "Ogre", 2, 3, 1)
    war.correct(c.AlterUnits, "Ann", "Ogre", "damage", "1")
    war.play("Ann", c.Repair("Ogre"))
    assert war.army("Ann") == {"Ogre": 1, "Ogre (1 damage)": 1}
    assert war.cost("Ann", "budget", c.Recruit("Ogre")) == 3
    war.play("Ann", c.Disband("Ogre (1 damage)"))
    assert list(war.realm("Ann").army) == ["Ogre"]
    assert out_of_range(1, 2) in war.refusal("Ann", c.Disband("Ogre", 3))
    assert war.army("Ann") == {"Ogre": 2}


def test_a_factions_own_minifig_replaces_the_plain_one(war):
    war.play("Ann", design("minifig", value=2))
    assert war.cost("Ann", "budget", c.Recruit("Minifig")) == 2


def test_only_the_ten_newest_designs_without_units_are_remembered(war):
    war.correct(c.GrantUnits, "Ann", "Robin", 1, 2, 1, "Hero")
    war.play("Ann", c.Disband("Robin"))
    war.play("Ann", design("Guard"))
    for number in range(11):
        war.play("Ann", design(f"Imp {number}"))
        war.play("Ann", c.Disband(f"Imp {number}"))
    war.resolve()
    assert list(war.realm("Ann").army) == ["Robin", "Guard", *(f"Imp {number}" for number in range(1, 11))]


def test_a_gift_arrives_once_and_a_second_hero_of_one_name_is_numbered(war):
    for name in ("Ann", "Bob"):
        war.correct(c.GrantUnits, name, "Robin", 1, 2, 1, "Hero")
    assert "yours already" in war.refusal("Ann", c.Give("Robin", "Ann"))
    war.play("Ann", c.Give("Robin", "Bob"))
    assert war.to_development().to_development().army("Bob") == {"Robin": 1, "Robin 2": 1}


def test_a_material_without_a_weight_has_weight_1_and_needs_no_minifigs(war):
    war.grant("Ann", "Forest", "Logging Camp")
    war.play("Ann", design("Cart", "Wood"))
    assert war.realm("Ann").army["Cart"].recipe == Recipe(material="Wood", weight=1)


def test_a_captive_leader_stops_no_facility_but_the_command_center(war):
    war.grant("Ann", "Field", "Stable")
    war.correct(c.AlterLeader, "Ann", "captive", "Bob")
    assert war.cost("Ann", "budget", design("Horse", "Horses")) == 1


@pytest.mark.parametrize(("recruiting", "left"), [(True, {"Medik": 1}), (False, {})])
def test_a_faction_that_trains_medics_uses_a_stolen_trainee_only_for_want_of_minifigs(war, recruiting, left):
    war.grant("Ann", "Clinic", "Field Hospital")
    war.correct(c.SetLoot, "Ann", "Medik", 1)
    if not recruiting:
        war.correct(c.AlterLeader, "Ann", "dead")
    war.play("Ann", design("Doc", "Medik"))
    assert war.loot("Ann") == left


def test_stolen_horses_can_draw_a_chariot_of_any_weight(war):
    war.grant("Ann", "Forest", "Logging Camp", "Sawmill")
    war.correct(c.SetLoot, "Ann", "Horses", 1)
    assert "used loot: Horses × 1" in war.play("Ann", design("Chariot", "Wood 2, Horses"))
    war.play("Ann", c.TakeBack())
    assert war.loot("Ann") == {"Horses": 1}


def test_the_design_form_offers_what_is_at_hand_and_locks_the_next_step(war):
    war.grant("Ann", "Forest", "Logging Camp", "Sawmill", "Field Hospital")
    war.correct(c.SetLoot, "Ann", "Stone", 1)
    war.play("Ann", design("Guard"))
    options = war.form("Ann", c.Design)["needs"].options
    locked = {name for name, note in options.items() if note.startswith("🔒")}
    at_hand = {"Minifigs", "Medik", "Wood 1", "Wood 2", "Stone 1", "Junk", "Great Leader", "Army: Guard"}
    assert set(options) - locked == at_hand
    assert {"Wood 3", "Stone 2", "Steel 1", "Horses", "Gunner"} <= locked


def test_the_recruit_form_goes_as_far_as_the_budget_and_locks_what_cannot_be_built(war):
    war.correct(c.GrantUnits, "Ann", "Rat", 1, 0.5, 1, "Horses")
    form = war.form("Ann", c.Recruit)
    assert [note.startswith("🔒") for note in form["unit"].options.values()] == [False, True]
    assert (form["number"].low, form["number"].high) == (1, 60)


@pytest.mark.parametrize(
    ("number", "damage", "asked"), [(1, "½", ["unit"]), (2, "½", ["unit", "number"]), (1, "1", ["unit", "inches"])]
)
def test_a_repair_asks_only_what_has_more_than_one_answer(war, number, damage, asked):
    war.correct(c.GrantUnits, "Ann", "Ogre", number, 3)
    war.correct(c.AlterUnits, "Ann", "Ogre", "damage", damage)
    assert list(war.form("Ann", c.Repair)) == asked
    war.give("Ann", budget=0)
    assert not {c.Repair, c.Design, c.Recruit} & war.offers("Ann")


def test_a_gift_of_damaged_units_leaves_their_design_and_never_joins_unlike_ones(war):
    for name, value in (("Ann", 3), ("Bob", 2)):
        war.correct(c.GrantUnits, name, "Ogre", 1, value)
        war.correct(c.AlterUnits, name, "Ogre", "damage", "1")
    war.play("Ann", c.Give("Ogre", "Bob"))
    war.to_development().play("Bob", c.Disband("Ogre 2"))
    assert war.cost("Bob", "budget", c.Recruit("Ogre 2")) == 3


def test_one_loot_item_is_enough_to_be_offered_a_recruit(war):
    war.correct(c.AlterLeader, "Ann", "dead")
    war.correct(c.SetLoot, "Ann", "Minifigs", 1)
    assert "🔒" not in war.form("Ann", c.Recruit)["unit"].options["Minifig"]


def test_a_great_leader_in_the_army_does_not_bar_naming_the_headquarters(war):
    war.play("Ann", design("Emperor", "Great Leader"))
    war.play("Ann", c.NameHeadquarters("Palace"))
    assert war.realm("Ann").headquarters.name == "Palace"


@pytest.mark.parametrize(("needs", "largest"), [("", 1), ("Junk", 2), ("Minifigs, Junk", 2), ("Great Leader", 1)])
def test_a_faction_with_no_production_builds_no_tanks(war, needs, largest):
    assert f"Size {largest} at most" in war.refusal("Ann", design("Tank", needs, value=4, size=4))
    war.play("Ann", design("Imp", needs, size=largest))
    assert war.army("Ann") == {"Imp": 1}


def test_a_minifig_grows_into_a_tank_only_with_vehicles(war):
    war.play("Ann", design("Imp"))
    refit = c.Upgrade("Imp", name="Tank", value=4, size=4, needs=("Vehicles",))
    assert out_of_range("Size", 1) in war.refusal("Ann", c.Upgrade("Imp", name="Tank", size=4))
    assert "a Vehicle Factory would allow it" in war.refusal("Ann", refit)
    war.play("Ann", produce("Castle", "Vehicle Factory"))
    assert war.cost("Ann", "budget", refit) == 3


def test_a_large_unit_granted_by_the_coordinator_can_be_renamed_but_not_copied(war):
    war.correct(c.GrantUnits, "Ann", "Ogre", 1, 3, 3)
    assert "Ogre" not in war.form("Ann", c.Recruit)["unit"].options
    assert out_of_range("Size", 1) in war.refusal("Ann", c.Recruit("Ogre"))
    war.play("Ann", c.Upgrade("Ogre", name="Troll"))
    assert war.army("Ann") == {"Troll": 1}


def test_no_gift_gives_an_army_a_second_great_leader(war):
    for name in ("Ann", "Bob"):
        war.play(name, design(f"King {name}", "Great Leader"))
    assert "cannot be given away" in war.refusal("Ann", c.Give("King Ann", "Bob"))
