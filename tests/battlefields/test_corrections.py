"""What the coordinator can mend, and what a correction does to a battle."""

import pytest

from engine import referee
from engine.game import COORDINATOR
from engine.refusal import Refusal
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import NO_WALLS, Recipe, Walls
from tests.battlefields.positions import War, design, produce
from tests.support.engine_harness import EngineHarness


@pytest.fixture
def war():
    return War().grant("Bob", "Mill", "Sawmill", "Stable")


def test_a_correction_voids_a_report_or_a_battle_that_rested_on_it(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann", damage=("Stable lost",)))
    war.correct(c.AlterCard, "Mill", "close", "Sawmill")
    assert war.awaited() == {"Ann", "Bob"}
    war.correct(c.AlterCard, "Mill", "owner", "Cat")
    assert (war.game.step, war.figure("glory")["Ann"]) == ("Development", 20)
    assert war.figure("battlefields") == {"Ann": 1, "Bob": 1, "Cat": 2}


def test_a_take_back_cannot_undo_a_correction(war):
    war.play("Bob", produce("Mill", "Quarry"))
    war.correct(c.AlterCard, "Mill", "fortification", "3")
    assert "nothing to take back" in war.refusal("Bob", c.TakeBack())


def test_all_of_a_card_can_be_corrected(war):
    changes = {"fortification": "3", "walls": "Old Stone 2", "breach": "", "disrupt": "Stable", "headquarters": ""}
    for change, value in {**changes, "name": "Fort"}.items():
        war.correct(c.AlterCard, "Mill", change, value)
    fort = war.card("Fort")
    assert (fort.walls, fort.patch.weight, fort.hazard_dice) == (Walls("Old Stone", 2), 0, 1)
    assert [facility.disrupted for facility in fort.facilities] == [False, True, False]
    assert (war.realm("Bob").headquarters, war.card("Keep").production) == (fort, 0)


def test_units_leaders_loot_and_the_alert_can_be_corrected(war):
    war.correct(c.GrantUnits, "Ann", "Tank", 2, 6, 4, "Steel 3")
    for change, value in {"number": "3", "damage": "1½", "name": "Wreck"}.items():
        war.correct(c.AlterUnits, "Ann", "Tank", change, value)
    war.correct(c.AlterUnits, "Ann", "Wreck", "owner", "Cat")
    war.correct(c.AlterLeader, "Ann", "captive", "Bob")
    war.correct(c.SetLoot, "Ann", "wood", 2)
    war.correct(c.SetAlert, 2)
    assert (war.army("Ann"), war.army("Cat")) == ({}, {"Wreck (1½ damage)": 3})
    assert (war.realm("Ann").court.captor, war.loot("Ann"), war.game.alert) == (2, {"Wood": 2}, 2)


def test_an_offensive_moved_after_its_use_is_the_next_rounds(war):
    war.to_development().correct(c.SetOffensive, "Cat")
    war.resolve()
    war.announce()
    assert war.awaited() == {"Cat"}


def test_the_count_of_battlefields_follows_the_cards_alone(war):
    with pytest.raises(Refusal, match="counted from the cards"):
        war.adjust("Ann", "battlefields", 1)


@pytest.mark.parametrize(("change", "value"), [("name", "Marian"), ("owner", "Cat")])
def test_a_hero_who_is_renamed_or_moved_leaves_no_fallen_double(war, change, value):
    war.raid("Ann", "Mill").correct(c.AlterUnits, "Ann", "Robin", change, value)
    assert "Robin" not in war.see("Ann", c.ShowArmy())


@pytest.mark.parametrize(
    ("command", "values", "why"),
    [
        (c.SetAlert, (0,), "from 1 to 100"),
        (c.SetLoot, ("Ann", "Wood", -1), "from 0 to 999"),
        (c.AlterCard, ("Mill", "breach"), "no walls to breach"),
        (c.AlterCard, ("Keep", "walls", "Stone 3"), "from 0 to 2"),
        (c.AlterCard, ("Keep", "walls", "A, B 1"), "cannot contain"),
        (c.AlterCard, ("Keep", "fortification", "13"), "from 0 to 12"),
        (c.AlterLeader, ("Ann", "captive", "Ann"), "no rival"),
        (c.GrantUnits, ("Ann", "Imp", 1, 0), "from ½ to 100"),
        (c.GrantUnits, ("Ann", "Imp", 1, 1, 1, "Army: Ogre"), "no components"),
        (c.AlterUnits, ("Ann", "Ogre", "damage", "3"), "from 0 to 2½"),
        (c.AlterUnits, ("Ann", "Robin", "damage", "½"), "from 0 to 0"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(war, command, values, why):
    war.correct(c.GrantUnits, "Ann", "Ogre", 1, 3)
    war.correct(c.GrantUnits, "Ann", "Robin", 1, 2, 1, "Hero")
    assert why in war.wrong(command, *values)


def test_every_correction_is_offered_once_there_is_something_to_correct(war):
    assert not list(RULES.corrections(EngineHarness(RULES, ["Ann", "Bob"]).game))
    war.correct(c.GrantUnits, "Ann", "Imp")
    offered = {prompt.command: prompt for prompt in RULES.corrections(war.game)}
    assert set(offered) == {command for command in RULES.plays if issubclass(command, c.Correction)}
    assert list(offered[c.AlterUnits].unanswered({"faction": "Ann"})[0].options) == ["Imp"]


def test_granted_units_are_plain_minifigs_unless_more_is_said_and_can_be_removed(war):
    war.correct(c.GrantUnits, "Ann", "Imp")
    imp = war.realm("Ann").army["Imp"]
    assert (imp.number, imp.value, imp.size, imp.recipe) == (1, 1, 1, Recipe(("Minifigs",)))
    war.correct(c.AlterUnits, "Ann", "Imp", "number", "0")
    assert war.army("Ann") == {}


def test_all_of_a_leader_can_be_corrected(war):
    for change, value in {"name": "Regent", "rank": "Officer", "commanders": "2"}.items():
        war.correct(c.AlterLeader, "Ann", change, value)
    assert "Regent (Officer) is dead. Also in command: 2 others" in war.correct(c.AlterLeader, "Ann", "dead")
    assert "is Bob's captive" in war.correct(c.AlterLeader, "Ann", "captive", "Bob")
    assert "is free" in war.correct(c.AlterLeader, "Ann", "free")


def test_loot_is_set_and_not_added_and_makes_purchases_final(war):
    war.correct(c.SetLoot, "Ann", "Wood", 2)
    war.play("Ann", design("Cart", "Wood"))
    war.correct(c.SetLoot, "Ann", "Wood", 0)
    assert "nothing to take back" in war.refusal("Ann", c.TakeBack())
    assert war.loot("Ann") == {}


def test_walls_and_their_breach_follow_a_corrected_fortification(war):
    war.correct(c.AlterCard, "Keep", "breach")
    war.correct(c.AlterCard, "Keep", "fortification", "3")
    assert (war.card("Keep").walls.weight, war.card("Keep").patch) == (2, NO_WALLS)
    war.correct(c.AlterCard, "Keep", "fortification", "0")
    assert (war.card("Keep").walls.weight, war.card("Keep").patch) == (0, None)
    for _ in range(2):
        war.correct(c.AlterCard, "Tower", "breach")
    assert war.card("Tower").patch is None


def test_closing_a_facility_leaves_the_others(war):
    war.correct(c.AlterCard, "Mill", "close", "Sawmill")
    assert [facility.name for facility in war.card("Mill").facilities] == ["Stable"]


def test_a_battle_follows_its_renamed_card_and_a_bystanders_correction_leaves_its_report(war):
    war.attack("Ann", c.Assault("Mill")).correct(c.AlterCard, "Mill", "name", "Fort")
    war.play("Ann", c.Result("Ann"))
    war.correct(c.AlterCard, "Tower", "name", "Spire")
    war.play("Bob", c.Agree())
    assert war.game.owners()["Fort"] == 1


def test_a_corrected_army_is_struck_from_its_force_and_a_battle_without_attackers_is_off(war):
    war.correct(c.GrantUnits, "Ann", "Imp", 3)
    war.attack("Ann", c.Assault("Mill"), "Imp").correct(c.AlterUnits, "Ann", "Imp", "number", "2")
    assert war.game.battle.forces[1].units == {"Imp": 2}
    war.correct(c.AlterUnits, "Ann", "Imp", "number", "0")
    assert (war.game.step, war.figure("glory")["Ann"]) == ("Development", 20)
    assert "The battle is off" in war.told("Bob")


def test_a_quest_outlasts_any_correction_but_the_loss_of_its_hero(war):
    war.to_offensive("Ann").play("Ann", c.Quest("Tomb", "Bob", "Robin"))
    war.correct(c.SetAlert, 3)
    assert war.game.step == "Deployment"
    war.correct(c.AlterUnits, "Ann", "Robin", "number", "0")
    assert (war.game.step, war.figure("budget")["Ann"]) == ("Development", 30)


def test_a_lowered_budget_lowers_the_treasures_of_a_standing_report(war):
    war.attack("Ann", c.Assault("Keep"))
    war.play("Ann", c.Result("Bob", plunder=("1 treasure stolen, 2 treasures destroyed",)))
    war.give("Bob", budget=2)
    war.play("Bob", c.Agree())
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == (31, 0)


def test_an_offensive_moved_after_nobody_could_use_it_is_the_next_rounds(war):
    war.give("Ann", budget=0)
    war.resolve()
    war.correct(c.SetOffensive, "Cat")
    war.resolve()
    war.announce()
    assert war.awaited() == {"Cat"}


def test_those_whom_a_correction_leaves_owing_are_alerted(war):
    def called(correction):
        return war.do(lambda effects: referee.play(RULES, effects, COORDINATOR, correction) and effects.called)

    war.to_offensive("Ann")
    assert called(c.SetOffensive("Bob", reason="Test")) == [2]
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann"))
    assert called(c.GrantFacility("Mill", "Quarry", reason="Test")) == [1, 2]
    assert "Please report again" in war.told("Ann")
