"""The Offensive and Deployment."""

from collections import Counter

import pytest

from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import cannot_afford, not_allowed, out_of_range, wrong_step


def test_the_offensive_rotates_alert_rises_and_a_pass_leads_to_development():
    war, seen = War(alert=1, alert_every=2), []
    war.resolve()
    for _ in range(5):
        [holder] = war.awaited()
        seen.append((holder, war.game.alert))
        war.play(holder, c.Pass())
        assert war.game.step == "Development"
        war.resolve()
        war.announce()
    assert seen == [("Ann", 1), ("Bob", 1), ("Cat", 2), ("Ann", 2), ("Bob", 3)]


def test_attackers_cost_the_size_of_the_largest_up_to_the_alert(war):
    war.play("Ann", c.Assault("Mill"))
    assert "Alert 4 moves nothing larger" in war.refusal("Ann", c.Deploy(("Titan",)))
    assert "at least one unit" in war.refusal("Ann", c.Deploy())
    assert "You have 6 Spearman" in war.refusal("Ann", c.Deploy(("7 Spearman",)))
    assert war.cost("Ann", "glory", c.Deploy(("Spearman, Ogre",))) == 3
    assert war.cost("Ann", "glory", c.Deploy(("Spearman",), "4 spear")) == -2
    assert war.game.battle.forces[1].units == {"Spearman": 4}


def test_the_garrison_is_free_and_other_defenders_are_rushed(war):
    war.play("Ann", c.Assault("Mill"))
    assert war.cost("Bob", "sacrifice", c.Deploy(("Spearman",))) == 0
    assert war.cost("Bob", "sacrifice", c.Deploy(edge=("Spearman",))) == 1
    war.play("Bob", c.Deploy(("Spearman", "Ogre")))
    assert war.figure("sacrifice")["Bob"] == 17


def test_an_assault_needs_somebody_to_send_and_a_rivals_card(war):
    assert "your own" in war.refusal("Ann", c.Assault("Castle"))
    assert not_allowed("Ann", "Offensive") in war.refusal("Bob", c.Assault("Castle"))
    war.give("Ann", glory=0)
    assert "no unit that you could send" in war.refusal("Ann", c.Assault("Mill"))


def test_a_hero_costs_two_travels_free_alone_and_returns_for_one(war):
    assert "needs a Hero" in war.refusal("Ann", c.Escapade("Mill"))
    war.attack("Ann", c.Escapade("Mill", "Robin"))
    assert (war.figure("budget")["Ann"], war.figure("glory")["Ann"]) == (18, 20)
    war.report("Bob", attackers="Robin").to_offensive("Ann")
    assert war.cost("Ann", "budget", c.Escapade("Mill")) == 1
    assert war.cost("Ann", "glory", c.Deploy(("1 Spearman",))) == 1
    war.resolve()
    war.report("Ann").to_offensive("Ann")
    assert war.game.owners()["Mill"] == 2
    assert war.cost("Ann", "budget", c.Escapade("Mill")) == 0


def test_calling_off_refunds_bricks_and_heroes(war):
    before = [war.figure(figure) for figure in ("budget", "glory", "sacrifice")]
    war.play("Ann", c.Escapade("Mill", "Robin"))
    war.play("Bob", c.Deploy(("Ogre",), hero="Sheriff"))
    war.resolve()
    assert war.game.step == "Development"
    assert [war.figure(figure) for figure in ("budget", "glory", "sacrifice")] == before
    assert "Robin" not in war.realm("Ann").army
    assert "Sheriff" not in war.realm("Bob").army


def test_a_defender_with_nobody_to_field_is_told_and_not_asked(war):
    assert "Cat has no unit that can get there" in war.play("Ann", c.Assault("Tower"))
    assert war.awaited() == {"Ann"}
    assert "You are under attack" in war.told("Cat")
    war.play("Ann", c.Deploy(("Spearman",)))
    assert war.game.step == "Battle"


def test_whoever_has_the_offensive_is_told_why_an_attack_is_not_on_offer(war):
    assert "cannot" not in war.status("Ann")
    war.give("Ann", glory=0)
    assert "You cannot Assault" in war.status("Ann")
    assert "cannot" not in war.status("Bob")
    war.give("Ann", glory=1, budget=1.5)
    assert 'a Hero costs 2 U"' in war.status("Ann")
    assert war.labels("Ann")[:2] == ["Assault", "Pass"]


def test_a_faction_with_nobody_to_send_is_not_asked_to_pass(war):
    war.give("Ann", glory=0, budget=1.5)
    assert war.game.step == "Development"
    assert "Ann had nobody to send" in war.status()


def test_an_assault_is_offered_only_with_a_unit_that_the_alert_and_the_glory_can_move():
    war = War(alert=2).to_offensive("Ann")
    war.correct(c.GrantUnits, "Ann", "Ogre", 1, 1, 3)
    assert c.Assault not in war.offers("Ann")
    war.correct(c.SetAlert, 3)
    war.give("Ann", glory=3)
    assert list(war.form("Ann", c.Assault)["target"].options) == ["Keep", "Tower"]
    war.give("Ann", glory=2)
    assert c.Assault not in war.offers("Ann")


def test_an_escapade_is_offered_to_whoever_has_a_hero_or_can_pay_for_one(war):
    war.give("Ann", budget=2)
    assert {c.Escapade, c.Quest} <= war.offers("Ann")
    war.raid("Ann", "Mill", attackers="Robin").to_offensive("Ann")
    assert not {c.Escapade, c.Quest} & war.offers("Ann")
    assert cannot_afford(1, 0) in war.refusal("Ann", c.Escapade("Mill"))
    war.give("Ann", budget=1)
    assert {c.Escapade, c.Quest} <= war.offers("Ann")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (c.Quest("Tomb", "Ann", "Robin"), "A rival defends"),
        (c.Quest("mill", "Bob", "Robin"), "already a Battlefield called Mill"),
        (c.Quest("Tomb", "Bob", "Robin", 30.5), out_of_range(0, 30)),
        (c.Escapade("Mill", "ogre"), "the name of one of your units"),
        (c.Deploy(("Ogre",)), wrong_step("Deployment")),
        (c.Done(), wrong_step("Development")),
    ],
)
def test_a_bad_use_of_the_offensive_is_refused_with_its_cause(war, command, why):
    assert why in war.refusal("Ann", command)


@pytest.mark.parametrize(
    ("name", "command", "why"),
    [
        ("Ann", c.Assault("Keep"), wrong_step("Offensive")),
        ("Ann", c.Garrison(), "Only the defender has a garrison"),
        ("Ann", c.Deploy(("Ogre",), hero="Robin"), "only to defend against an Escapade"),
        ("Ann", c.Result("Ann"), wrong_step("Battle")),
        ("Bob", c.Deploy(hero="Sheriff"), "only to defend against an Escapade"),
        ("Bob", c.Pass(), wrong_step("Offensive")),
        ("Cat", c.Deploy(), "no battle to deploy for"),
    ],
)
def test_a_bad_deployment_is_refused_with_its_cause(war, name, command, why):
    war.play("Ann", c.Assault("Mill"))
    assert why in war.refusal(name, command)


def test_an_assaults_form_opens_with_every_unit_that_can_be_sent(war):
    war.play("Ann", c.Assault("Mill"))
    assert war.form("Ann", c.Deploy)["units"].prefill == ["Spearman", "Ogre"]
    war.give("Ann", glory=3)
    war.play("Ann", c.Deploy(("Ogre",)))
    units = war.form("Ann", c.Deploy)["units"]
    assert (list(units.options), units.prefill, war.awaited()) == (["Spearman", "Ogre"], ["Ogre"], {"Bob"})


def test_a_defenders_form_opens_with_the_garrison_and_offers_what_can_be_rushed(war):
    war.play("Ann", c.Assault("Mill"))
    form = war.form("Bob", c.Deploy)
    assert (list(form["units"].options), form["units"].prefill) == (["Spearman", "Ogre"], ["Spearman"])
    assert (list(form), list(form["edge"].options)) == (["units", "some", "edge"], ["Spearman"])
    war.give("Bob", sacrifice=0)
    form = war.form("Bob", c.Deploy)
    assert (list(form), list(form["units"].options)) == (["units", "some"], ["Spearman"])
    assert not {c.Deploy, c.Garrison, c.Pass} & war.offers("Cat")


def test_a_hero_with_nobody_to_take_along_is_sent_without_a_form(war):
    war.give("Ann", glory=0)
    war.play("Ann", c.Escapade("Mill", "Robin"))
    assert (war.form("Ann", c.Deploy), war.awaited()) == ({}, {"Ann", "Bob"})
    war.play("Ann", c.Deploy())
    assert (c.Deploy in war.offers("Ann"), war.awaited()) == (False, {"Bob"})


def test_a_hero_travels_free_only_on_an_escapade(war):
    war.correct(c.GrantUnits, "Ann", "Robin", 1, 2, 1, "Hero")
    war.play("Ann", c.Assault("Mill"))
    assert war.cost("Ann", "glory", c.Deploy(("Robin",))) == 1


def test_a_defender_can_call_up_a_hero_against_an_escapade_and_change_their_mind(war):
    war.play("Ann", c.Escapade("Tower", "Robin"))
    assert list(war.form("Cat", c.Deploy)) == ["hero"]
    assert war.cost("Cat", "budget", c.Deploy(hero="Sheriff")) == 2
    assert war.cost("Cat", "budget", c.Deploy()) == -2
    assert war.realm("Cat").army == {}


def test_a_returning_hero_who_is_called_off_is_refunded_and_stays_fallen(war):
    war.raid("Ann", "Mill", attackers="Robin").to_offensive("Ann").play("Ann", c.Escapade("Mill"))
    assert war.cost("Ann", "budget", c.Pass()) == -1
    assert war.to_offensive("Ann").cost("Ann", "budget", c.Escapade("Mill")) == 1


def test_an_assault_left_with_nobody_to_send_waits_to_be_called_off(war):
    war.play("Ann", c.Assault("Tower"))
    war.give("Ann", glory=0)
    assert (c.Deploy in war.offers("Ann"), war.awaited()) == (False, {"Ann"})
    war.resolve()
    assert war.game.step == "Development"


def test_changing_a_force_starts_from_the_one_deployed(war):
    war.play("Ann", c.Escapade("Keep", "Robin"))
    war.play("Bob", c.Deploy(("4 Spearman, Ogre",), edge=("Spearman",), hero="Sheriff"))
    deployed = war.game
    war.submit("Bob", c.Deploy)
    assert war.game == deployed


def test_sending_nobody_when_the_garrison_is_free_is_confirmed_first(war):
    war.play("Ann", c.Assault("Mill"))
    assert [bool(war.warning("Bob", c.Deploy(units))) for units in ((), ("Spearman",))] == [True, False]


def test_an_escapade_offers_no_hero_to_a_defender_who_cannot_pay_and_no_second_one_to_the_raider(war):
    war.give("Bob", budget=1.5)
    war.play("Ann", c.Escapade("Mill", "Robin"))
    assert "hero" not in war.form("Bob", c.Deploy)
    units = war.form("Ann", c.Deploy)["units"]
    assert (list(units.options), units.prefill, units.required) == (["Spearman", "Ogre"], [], False)
    assert "only to defend" in war.refusal("Ann", c.Deploy(hero="Marian"))


@pytest.mark.parametrize(("attack", "offered"), [(c.Escapade("Field", "Robin"), ["Sheriff"]), (c.Assault("Field"), [])])
def test_without_sacrifice_only_a_hero_reaches_an_unfortified_card_and_only_against_an_escapade(war, attack, offered):
    war.grant("Bob", "Field")
    war.correct(c.GrantUnits, "Bob", "Sheriff", 1, 2, 1, "Hero")
    war.give("Bob", sacrifice=0)
    war.play("Ann", attack)
    assert (list(war.form("Bob", c.Deploy)["units"].options) if "Bob" in war.awaited() else []) == offered


def test_a_living_hero_is_called_before_a_fallen_one_in_any_spelling(war):
    war.raid("Ann", "Mill", attackers="Robin").correct(c.GrantUnits, "Ann", "Marian", 1, 2, 1, "Hero")
    war.give("Ann", budget=0)
    assert war.to_offensive("Ann").form("Ann", c.Escapade)["hero"].prefill == "Marian"
    war.play("Ann", c.Escapade("Mill", "MARIAN"))
    assert war.game.battle.hero == "Marian"


def test_only_whoever_has_the_offensive_goes_on_a_quest(war):
    assert not_allowed("Ann", "Offensive") in war.refusal("Bob", c.Quest("Tomb", "Ann", "Robin"))


def test_a_second_hero_does_not_travel_free(war):
    war.correct(c.GrantUnits, "Ann", "Marian", 1, 2, 1, "Hero")
    war.give("Ann", glory=0)
    war.play("Ann", c.Escapade("Mill", "Robin"))
    assert not war.form("Ann", c.Deploy)
    assert cannot_afford(1, "Glory") in war.refusal("Ann", c.Deploy(("Marian",)))


def test_a_defenders_form_sent_as_it_opens_fields_the_garrison_free(war):
    war.play("Ann", c.Escapade("Mill", "Robin"))
    assert "6 × Spearman, free" in war.submit("Bob", c.Deploy)


def test_a_unit_named_twice_is_added_up(war):
    war.play("Ann", c.Assault("Mill"))
    assert "6 × Spearman" in war.play("Ann", c.Deploy(("4 Spearman, 2 Spearman",)))
    assert "You have 6 Spearman, and that list sends 7" in war.refusal("Ann", c.Deploy(("4 Spearman, 3 Spearman",)))


def test_a_typed_number_that_also_sends_other_units_is_confirmed_first(war):
    war.play("Ann", c.Assault("Mill"))
    assert "4 × Spearman and Ogre" in war.warning("Ann", c.Deploy(("Spearman", "Ogre"), "4 Spearman"))
    for plain in (c.Deploy(("Spearman",), "4 Spearman"), c.Deploy((), "4 Spearman"), c.Deploy(("Spearman", "Ogre"))):
        assert not war.warning("Ann", plain)


def test_a_hero_sent_without_the_free_garrison_is_confirmed_first(war):
    war.play("Ann", c.Escapade("Mill", "Robin"))
    assert "Marian alone, though your garrison" in war.warning("Bob", c.Deploy(hero="Marian"))


def test_a_force_sent_again_as_it_stands_moves_no_money(war):
    war.play("Ann", c.Escapade("Mill", "Robin"))
    war.play("Bob", c.Deploy(("Spearman", "Ogre"), "4 Spearman", ("Spearman",), "Marian"))
    game, entries = war.game, list(war.entries)
    war.submit("Bob", c.Deploy)
    assert (war.game, war.entries) == (game, entries)


def test_a_hero_whom_a_correction_has_removed_is_called_up_afresh(war):
    war.play("Ann", c.Escapade("Mill", "Robin"))
    war.play("Bob", c.Deploy(hero="Marian"))
    war.correct(c.AlterUnits, "Bob", "Marian", "number", "0")
    assert "You deploy Marian" in war.play("Bob", c.Deploy(hero="Marian"))


@pytest.mark.parametrize(("factions", "rounds"), [(2, 10), (3, 12), (6, 12), (11, 11), (16, 16)])
def test_a_default_campaign_gives_every_faction_the_offensive_equally_often(factions, rounds):
    war, turns = EngineHarness(RULES, [f"Realm {n}" for n in range(factions)]), Counter()
    assert f"over {rounds} rounds" in war.status()
    war.start()
    while not war.game.ending:
        turns[war.game.offensive] += 1
        while war.game.step != "Announcement":
            war.resolve()
        war.announce()
    assert list(turns.values()) == [rounds // factions] * factions


def test_a_chosen_length_is_kept_and_its_unequal_turns_are_told():
    war = War(rounds=4)
    assert war.game.settings.rounds == 4
    assert "Bob and Cat will have one Offensive fewer than the rest. /gm set rounds 6" in war.told()
