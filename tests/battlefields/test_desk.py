import pytest

from engine import referee
from engine.refusal import Refusal
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import Walls
from tests.battlefields.positions import War, design, produce
from tests.support.tabletop import Tabletop


@pytest.fixture
def war():
    war = War()
    war.grant("Bob", "Mill", "Sawmill", "Stable")
    return war


def test_a_late_joiner_alone_has_a_first_development(war):
    war.to_development().resolve()
    war.admit("Dee")
    war.announce()
    assert (war.game.step, war.awaited(), war.figure("budget")["Dee"]) == ("First Development", {"Dee"}, 30)
    assert "is for Dee" in war.refusal("Ann", design("Imp"))
    war.play("Dee", design("Imp"))
    war.play("Dee", c.Done())
    assert (war.game.step, war.awaited()) == ("Offensive", {"Bob"})


def test_retiring_refunds_the_battle_frees_captives_and_passes_the_offensive(war):
    war.raid("Ann", "Keep", damage="Lord Bob captured").attack("Bob", c.Assault("Castle"))
    war.retire("Ann")
    assert (war.game.step, war.figure("glory")["Bob"], war.realm("Bob").court.free) == ("Development", 20, True)
    assert "Castle" not in war.game.owners()
    other = War().to_offensive("Cat")
    other.retire("Cat")
    assert other.awaited() == {"Ann"}


@pytest.mark.parametrize(("quitter", "holder"), [("Bob", 1), ("Ann", 2)])
def test_a_forfeit_gives_the_other_side_the_win(war, quitter, holder):
    war.attack("Ann", c.Assault("Mill")).forfeit(quitter)
    assert (war.game.step, war.game.owners()["Mill"], war.figure("glory")["Ann"]) == ("Development", holder, 19)


def test_voiding_refunds_the_bricks(war):
    war.attack("Ann", c.Assault("Mill")).void()
    assert (war.game.step, war.game.owners()["Mill"], war.figure("glory")["Ann"]) == ("Development", 2, 20)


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


@pytest.mark.parametrize(("every", "levels"), [("off", [3, 3, 3]), (5, [3, 3, 4])])
def test_changing_how_often_alert_rises_keeps_the_rises_so_far(every, levels):
    war = War(alert=1, alert_every=1)
    assert [war.to_development().game.alert for _ in range(3)] == [1, 2, 3]
    war.set("alert_every", every)
    assert [war.to_development().game.alert for _ in range(3)] == levels


@pytest.mark.parametrize(("first_round", "alert"), [(2, 1), (3, 2), (4, 2), (5, 3)])
def test_a_campaign_taken_up_in_a_later_round_has_that_rounds_alert(first_round, alert):
    war = Tabletop(RULES, ["Ann", "Bob"])
    war.do(lambda table: referee.start(RULES, table, first_round))
    assert war.game.alert == alert


@pytest.mark.parametrize(("change", "value"), [("name", "Marian"), ("owner", "Cat")])
def test_a_hero_who_is_renamed_or_moved_leaves_no_fallen_double(war, change, value):
    war.raid("Ann", "Mill").correct(c.AlterUnits, "Ann", "Robin", change, value)
    assert "Robin" not in war.see("Ann", c.ShowArmy())


def test_the_settings_start_as_the_manual_says():
    war = Tabletop(RULES, ["Ann", "Bob"]).start()
    assert [war.figure(name)["Ann"] for name in ("battlefields", "budget", "glory", "sacrifice")] == [1, 30, 2, 2]
    assert (war.game.realms[1].headquarters.fortification, war.game.settings.cap("Wood")) == (2, 3)
    alerts = []
    while not war.game.ending:
        alerts.append(war.game.alert)
        while war.game.step != "Announcement":
            war.resolve()
        war.announce()
    assert alerts == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
