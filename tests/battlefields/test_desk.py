import pytest

from engine import referee
from engine.audiences import PUBLIC
from engine.refusal import Refusal
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War, design, produce
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import wrong_step


@pytest.fixture
def war():
    return War().grant("Bob", "Mill", "Sawmill", "Stable")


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


@pytest.mark.parametrize(("every", "levels"), [("off", [3, 3, 3]), (5, [3, 3, 4])])
def test_changing_how_often_alert_rises_keeps_the_rises_so_far(every, levels):
    war = War(alert=1, alert_every=1)
    assert [war.to_development().game.alert for _ in range(3)] == [1, 2, 3]
    war.set("alert_every", every)
    assert [war.to_development().game.alert for _ in range(3)] == levels


@pytest.mark.parametrize(("first_round", "alert"), [(2, 1), (3, 2), (4, 2), (5, 3)])
def test_a_campaign_taken_up_in_a_later_round_has_that_rounds_alert(first_round, alert):
    war = EngineHarness(RULES, ["Ann", "Bob"])
    war.do(lambda effects: referee.start(RULES, effects, first_round))
    assert war.game.alert == alert


def test_the_settings_start_as_the_manual_says():
    war = EngineHarness(RULES, ["Ann", "Bob"]).start()
    assert [war.figure(name)["Ann"] for name in ("battlefields", "budget", "glory", "sacrifice")] == [1, 30, 2, 2]
    assert (war.game.realms[1].headquarters.fortification, war.game.settings.cap("Wood")) == (2, 3)
    alerts = []
    while not war.game.ending:
        alerts.append(war.game.alert)
        while war.game.step != "Announcement":
            war.resolve()
        war.announce()
    assert alerts == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_a_bystanders_retirement_leaves_the_offensive_the_battle_and_the_captives(war):
    war.correct(c.AlterLeader, "Ann", "captive", "Bob")
    war.attack("Ann", c.Assault("Mill")).retire("Cat")
    assert (war.game.step, war.game.offensive, war.realm("Ann").court.captor) == ("Battle", 1, 2)


def test_the_others_go_on_developing_when_one_retires(war):
    war.retire("Cat")
    assert (war.awaited(), war.game.developing, war.game.newcomers) == ({"Ann", "Bob"}, [1, 2], [1, 2])
    war.resolve()
    assert war.awaited() == {"Ann"}


def test_a_take_back_does_not_return_a_leader_to_a_retired_captor(war):
    war.correct(c.AlterLeader, "Ann", "captive", "Cat")
    for command in (c.Fortify("Castle"), produce("Castle", "Quarry")):
        war.play("Ann", command)
    war.retire("Cat")
    war.play("Ann", c.TakeBack())
    assert war.realm("Ann").court.free


def test_a_forfeit_in_deployment_needs_no_battle(war):
    war.to_offensive("Ann").correct(c.GrantUnits, "Ann", "Imp")
    war.play("Ann", c.Assault("Mill"))
    with war.paused():
        war.forfeit("Bob")
        assert not RULES.fixtures(war.game, PUBLIC)
        assert c.Deploy not in war.offers("Ann")
        assert "no battle to deploy for" in war.refusal("Ann", c.Deploy(("Imp",)))
    war.correct(c.GrantUnits, "Ann", "Imp")
    assert (war.game.step, war.game.owners()["Mill"]) == ("Development", 1)
    assert "Bob forfeited" in war.status()
    assert "Set-up" not in war.told()


def test_a_battle_needs_a_date_from_its_declaration_until_it_is_reported(war):
    def fixtures():
        return [(fixture.ready, fixture.reported) for fixture in RULES.fixtures(war.game, PUBLIC)]

    war.to_offensive("Ann").correct(c.GrantUnits, "Ann", "Imp")
    seen = [fixtures()]
    for command in (c.Assault("Mill"), c.Deploy(("Imp",)), c.Result("Ann")):
        war.play("Ann", command)
        seen.append(fixtures())
    assert seen == [[], [(False, False)], [(True, False)], [(True, True)]]


def test_nothing_is_done_twice_while_a_pause_holds_a_step_open(war):
    war.to_offensive("Ann")
    with war.paused():
        war.play("Ann", c.Escapade("Mill", "Robin"))
        assert "already used" in war.refusal("Ann", c.Quest("Tomb", "Bob"))
        assert "already used" in war.refusal("Ann", c.Pass())
    war.do(lambda effects: None)
    war.play("Bob", c.Deploy())
    war.play("Ann", c.Deploy())
    assert wrong_step("Offensive") in war.refusal("Ann", c.Pass())
    war.play("Ann", c.Result("Ann"))
    with war.paused():
        war.play("Bob", c.Agree())
        assert c.Result not in war.offers("Ann")
        assert "is settled" in war.refusal("Ann", c.Result("Bob"))


def test_the_starting_alert_cannot_be_set_later(war):
    with pytest.raises(Refusal, match="was used when the campaign started"):
        war.set("alert", 2)


def test_a_new_starting_budget_is_for_the_next_faction_to_join(war):
    war.to_development().resolve()
    war.set("budget", 50)
    war.admit("Dee")
    assert "for factions that join later" in war.told()
    assert war.figure("budget") == {"Ann": 30, "Bob": 30, "Cat": 30, "Dee": 50}
