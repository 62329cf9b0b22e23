"""What comes of a battle: loot, treasures, lost Production and conquest."""

import pytest

from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import NO_WALLS, Walls
from tests.battlefields.positions import design, introduce, produce


@pytest.mark.parametrize(
    ("winner", "plunder", "budgets"),
    [("Ann", "", (21, 20)), ("Bob", "", (18, 23)), ("Nobody", "", (18, 20)), ("Bob", "Loot taken by Ann", (21, 20))],
)
def test_a_quests_loot_goes_to_its_taker_and_the_place_vanishes(war, winner, plunder, budgets):
    war.attack("Ann", c.Quest("Lost Tomb", "Bob", "Robin")).report(winner, plunder=plunder)
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == budgets
    assert "Lost Tomb" not in war.game.owners()


def test_a_conquered_card_keeps_its_improvements_and_ignores_the_alert_limit(war):
    war.correct(c.SetAlert, 1)
    war.grant("Ann", "Field")
    war.assault("Ann", "Mill", "Ann")
    mill = war.card("Mill")
    assert (mill.production, mill.fortification, mill.walls) == (2, 1, Walls("Wood", 1))
    assert (war.figure("battlefields")["Ann"], war.weight("Ann", "Wood"), war.weight("Bob", "Wood")) == (3, 1, 0.5)


def test_a_lost_point_lowers_the_level_and_its_loot_is_the_holders_for_one_development(war):
    war.raid("Ann", "Mill", damage="Sawmill lost", plunder="1 loot from Sawmill")
    assert (war.loot("Ann"), war.loot("Bob")) == ({"Wood": 1}, {"Wood": 1})
    assert "allows 1 build at Weight 1" in war.refusal("Ann", design("Ram", "Wood 2"))
    assert war.cost("Bob", "glory", produce("Mill", "Quarry")) == 1
    war.to_development()
    assert (war.loot("Ann"), war.loot("Bob")) == ({}, {})


@pytest.mark.parametrize(
    ("damage", "plunder", "disrupted", "loot"),
    [
        ("", "1 loot from Stable", False, {}),
        ("", "2 loot from Stable", True, {}),
        ("Stable disrupted", "", True, {"Horses": 2}),
        ("Stable loot destroyed", "", True, {}),
        ("Stable loot evacuated", "1 loot from Stable", True, {"Horses": 1}),
    ],
)
def test_production_goes_on_while_a_worker_and_a_loot_item_are_in_place(war, damage, plunder, disrupted, loot):
    war.raid("Ann", "Mill", damage=damage, plunder=plunder)
    assert (war.card("Mill").facilities[1].disrupted, war.loot("Bob")) == (disrupted, loot)


def test_stolen_material_builds_one_fortification(war):
    war.raid("Ann", "Mill", plunder="1 loot from Sawmill").grant("Ann", "Field")
    war.play("Ann", c.Fortify("Field", "Wood"))
    assert (war.card("Field").walls, war.loot("Ann")) == (Walls("Wood", 1), {})


def test_stolen_trainees_become_specialists_without_a_headquarters(war):
    war.correct(c.GrantFacility, "Mill", "Field Hospital")
    war.raid("Ann", "Mill", plunder="2 loot from Field Hospital").correct(c.AlterCard, "Castle", "close", "Command")
    war.play("Ann", design("Doc", "Medik", number=2))
    assert war.army("Ann")["Doc"] == 2


def test_treasures_cost_the_defender_one_each_and_give_the_captor_one(war):
    war.attack("Ann", c.Assault("Keep")).report("Bob", plunder="1 treasure stolen, 1 treasure destroyed")
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == (21, 18)


@pytest.mark.parametrize(("budget", "gained", "left"), [(20, 2, 17), (2.5, 1, 0.5)])
def test_a_conqueror_takes_the_treasures_left_and_never_the_rest(war, budget, gained, left):
    war.give("Bob", budget=budget)
    war.assault("Ann", "Keep", "Ann", plunder="1 treasure destroyed")
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == (20 + gained, left)


def test_a_destroyed_battlefield_is_gone_and_a_faction_without_cards_plays_on(war):
    war.assault("Ann", "Tower", "Ann", damage="Battlefield destroyed")
    assert war.figure("battlefields") == {"Ann": 1, "Bob": 2, "Cat": 0}
    assert (war.figure("budget")["Ann"], war.figure("budget")["Cat"]) == (20, 37)
    assert "only by conquest" in war.refusal("Cat", introduce("Camp", "Quarry"))
    war.assault("Cat", "Mill", "Cat").play("Cat", c.Refound("Mill"))
    assert war.realm("Cat").headquarters.name == "Mill"


def test_a_new_unit_cannot_take_the_place_of_a_fallen_hero(war):
    war.raid("Ann", "Mill", attackers="Robin")
    assert "your fallen Hero" in war.refusal("Ann", design("robin"))


def test_damage_adds_up_and_a_damaged_unit_counts_for_what_it_is_still_worth(war):
    for _ in range(2):
        war.attack("Ann", c.Assault("Mill"), "Ogre").report("Bob", attackers="Ogre damaged 1")
    assert war.army("Ann")["Ogre (2 damage)"] == 1
    war.attack("Ann", c.Assault("Mill"), "Ogre").report("Bob", attackers="Ogre")
    assert war.figure("glory")["Bob"] == 20 + 3


def test_a_hero_is_lost_or_well(war):
    war.attack("Ann", c.Escapade("Mill", "Robin"))
    assert "either lost or well" in war.refusal("Ann", c.Result("Ann", ("Robin damaged 1",)))


def test_a_drawn_assault_takes_nothing(war):
    assert war.assault("Ann", "Mill", "Nobody").game.owners()["Mill"] == 2


@pytest.mark.parametrize(
    ("damage", "ann", "bob"),
    [
        ("", {}, {}),
        ("Stable disrupted", {"Horses": 2}, {}),
        ("Stable loot evacuated", {}, {"Horses": 2}),
        ("Stable lost, Stable loot destroyed", {}, {}),
        ("Battlefield destroyed, Stable loot evacuated", {}, {"Horses": 2}),
    ],
)
def test_the_loot_of_a_stopped_facility_is_the_conquerors_unless_it_was_removed(war, damage, ann, bob):
    war.assault("Ann", "Mill", "Ann", damage=damage)
    assert (war.loot("Ann"), war.loot("Bob")) == (ann, bob)


def test_treasures_carried_off_a_destroyed_headquarters_are_kept_and_the_rest_destroyed(war):
    war.raid("Ann", "Keep", damage="Battlefield destroyed", plunder="1 treasure stolen")
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == (20 - 2 + 1, 20 - 3)


def test_an_attacker_who_carries_nothing_off_is_not_said_to_gain(war):
    war.raid("Ann", "Keep", damage="Battlefield destroyed")
    assert "Bob loses 3 treasures." in war.game.events["The battle"]


def test_all_the_treasures_can_be_taken(war):
    war.raid("Ann", "Keep", plunder="3 treasures stolen")
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == (20 - 2 + 3, 20 - 3)


def test_two_facilities_of_one_type_meet_their_own_fates(war):
    war.correct(c.GrantFacility, "Mill", "Sawmill")
    war.raid("Ann", "Mill", damage="Sawmill #2 lost")
    assert [facility.name for facility in war.card("Mill").facilities] == ["Sawmill", "Stable"]


def test_a_breach_is_patched_with_loot_only_where_production_has_nothing_as_strong(war):
    war.assault("Ann", "Mill", "Bob", damage="Walls breached, Sawmill lost")
    assert (war.card("Mill").patch, war.loot("Bob")) == (NO_WALLS, {"Wood": 2})
    war.resolve()
    assert war.card("Mill").patch is None
    war.assault("Ann", "Mill", "Bob", damage="Walls breached").resolve()
    assert war.card("Mill").patch == Walls("Junk", 0.5)


def test_a_conquered_command_centers_recruits_are_the_conquerors_loot(war):
    assert war.assault("Ann", "Keep", "Ann").loot("Ann") == {"Minifigs": 1}
