"""The battle report, and how it comes to stand."""

from random import Random

import pytest

from engine import computer, saves
from engine.effects import Effects
from engine.rulesets.battlefields import commands as c
from tests.support.refusals import not_allowed, not_found, out_of_range


def test_bricks_follow_the_casualties_unless_the_report_says_otherwise(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman, Ogre")
    war.report("Bob", attackers="2 Spearman, Ogre damaged 1½", defenders="5 × Spearman lost", defender_sacrifice=1)
    assert (war.figure("glory")["Ann"], war.figure("sacrifice")["Ann"]) == (20 - 3 + 5, 20 + 3)
    assert (war.figure("glory")["Bob"], war.figure("sacrifice")["Bob"]) == (20 + 3, 20 + 1)
    assert war.army("Ann") == {"Spearman": 4, "Titan": 1, "Ogre (1½ damage)": 1}


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        ({"attackers": ("Spearman",)}, "Say how many"),
        ({"attackers": ("4 Spearman, 3 Spearman",)}, "7 casualties"),
        ({"attackers": ("Ogre damaged 3",)}, out_of_range("½", "2½")),
        ({"attackers": ("Ogre damaged, 1 Spearman damaged ½",)}, "Say how badly"),
        ({"attackers": ("Ogre damaged, Ogre lost",)}, "Say how badly"),
        ({"damage": ("Lord Bob captured, Lord Bob truly dead",)}, "Choose one"),
        ({"damage": ("Other commanders all lost",)}, not_found("Other commanders all lost")),
        ({"defender_sacrifice": -1}, "from 0 to"),
        ({"defenders": ("Ogre",)}, "no “Ogre” on that side"),
        ({"damage": ("Command Center lost, Command Center disrupted",)}, "Choose one"),
        ({"plunder": ("2 treasures stolen, 2 treasures destroyed",)}, "There were 3 treasures"),
        ({"plunder": ("2 loot from Command Center",)}, not_found("2 loot from Command Center")),
        ({"attacker_glory": -1}, "from 0 to"),
    ],
)
def test_an_impossible_report_is_refused(war, changed, why):
    assert why in war.attack("Ann", c.Assault("Keep"), "Spearman, Ogre").refusal("Ann", c.Result("Ann", **changed))


def test_a_dispute_waits_for_agreement_or_the_coordinator(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann"))
    assert "your own report" in war.refusal("Ann", c.Agree())
    assert not_allowed("Ann", "Bob") in war.refusal("Cat", c.Agree())
    war.play("Bob", c.Result("Bob"))
    assert war.awaited() == {"The coordinator"}
    assert "amended since" in war.refusal("Ann", c.Agree(1))
    war.play("GM", c.Result("Nobody"))
    assert (war.game.step, war.game.owners()["Mill"]) == ("Development", 2)


def test_two_like_reports_agree(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann", damage=("Stable lost, Walls breached",)))
    war.play("Bob", c.Result("Ann", damage=("Walls breached", "Stable lost")))
    assert war.game.owners()["Mill"] == 1


def test_silence_lets_a_report_stand_but_never_takes_a_last_card(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann"))
    war.resolve()
    assert war.game.owners()["Mill"] == 1
    war.attack("Ann", c.Assault("Keep")).play("Ann", c.Result("Ann"))
    war.resolve()
    assert (war.game.step, war.awaited()) == ("Battle", {"Bob"})


def test_silence_never_kills_a_leader(war):
    war.attack("Ann", c.Escapade("Keep", "Robin")).play("Ann", c.Result("Ann", damage=("Lord Bob truly dead",)))
    war.resolve()
    assert (war.game.step, war.awaited()) == ("Battle", {"Bob"})


def test_a_report_that_leaves_a_last_card_where_it_is_stands_in_silence(war):
    war.attack("Ann", c.Assault("Tower")).play("Ann", c.Result("Cat"))
    war.resolve()
    assert war.game.step == "Development"


@pytest.mark.parametrize(
    "unlike", [c.Result("Ann", attackers=("Scout",)), c.Result("Ann", damage=("Stable lost",)), c.Result("Nobody")]
)
def test_reports_that_differ_in_anything_are_a_dispute(war, unlike):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann"))
    war.play("Bob", unlike)
    assert war.awaited() == {"The coordinator"}


def test_only_those_who_fought_report(war):
    war.attack("Ann", c.Assault("Mill"))
    assert (war.awaited(), c.Result in war.offers("Cat")) == ({"Ann", "Bob"}, False)
    assert not_allowed("Ann", "Bob") in war.refusal("Cat", c.Result("Ann"))


def test_the_form_offers_only_what_could_have_happened_at_a_card(war):
    form = war.attack("Ann", c.Escapade("Mill", "Robin"), "2 Spearman").form("Ann", c.Result)
    assert list(form["attackers"].options) == [
        *("1 × Spearman lost", "2 × Spearman lost", "Spearman damaged", "1 × Robin lost")
    ]
    fates = ("lost", "disrupted", "loot destroyed", "loot evacuated")
    assert set(form["damage"].options) == {
        *(f"{facility} {fate}" for facility in ("Sawmill", "Stable") for fate in fates),
        *("Walls breached", "Battlefield destroyed"),
    }
    assert set(form["plunder"].options) == {f"{n} loot from {name}" for name in ("Sawmill", "Stable") for n in (1, 2)}


def test_a_quest_battlefield_has_nothing_to_damage_and_only_its_loot_to_take(war):
    form = war.attack("Ann", c.Quest("Tomb", "Bob", "Robin")).form("Ann", c.Result)
    assert list(form) == ["winner", "attackers", "plunder"]
    assert list(form["plunder"].options) == ["Loot taken by Ann", "Loot taken by Bob", "Loot lost to both"]


def test_the_form_asks_how_bad_damage_is_in_halves_and_only_the_coordinator_for_the_bricks(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman, Ogre")
    answers = dict.fromkeys(("defenders", "damage", "plunder")) | {"winner": "Bob", "attackers": ["Ogre damaged"]}
    [damage] = war.form("Ann", c.Result, **answers).values()
    assert list(damage.options) == [f"1 × Ogre damaged {inches}" for inches in ("½", "1", "1½", "2", "2½")]
    answers["attackers_damaged"] = ["1 × Ogre damaged 2½"]
    assert not war.form("Ann", c.Result, **answers)
    assert [field.prefill for field in war.form("GM", c.Result, **answers).values()] == [0, 2, 2, 0]


def test_changing_a_report_starts_from_the_one_that_stands(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman, Ogre")
    war.play("Ann", c.Result("Nobody", ("2 Spearman, Ogre damaged 1",), (), ("Stable lost",), attacker_glory=7))
    war.submit("Bob", c.Result)
    assert (war.game.step, war.figure("glory")["Ann"]) == ("Development", 20 - 3 + 7)


def test_an_amended_forms_bricks_stay_unless_the_casualties_that_earn_them_change(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman").play("Ann", c.Result("Bob", attacker_glory=7))
    assert war.form("Bob", c.Result)["winner"].prefill == "Bob"
    answers = dict.fromkeys(("defenders", "damage", "plunder")) | {"winner": "Bob", "attackers": ["2 × Spearman lost"]}
    assert [field.prefill for field in war.form("Bob", c.Result, **answers).values()] == [7, 2, 2, 0]
    answers["defenders"] = ["1 × Spearman lost"]
    assert [field.prefill for field in war.form("Bob", c.Result, **answers).values()] == [1, 2, 2, 1]


def test_like_casualties_are_added_up_so_that_the_form_shows_them_all(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman").play("Ann", c.Result("Bob", ("1 Spearman, 1 Spearman",)))
    assert war.form("Ann", c.Result)["attackers"].prefill == ["2 × Spearman lost"]


def test_a_report_needs_its_winner(war):
    assert "Say who won" in war.attack("Ann", c.Assault("Mill")).refusal("Ann", c.Result(attacker_glory=1))


def test_a_report_shows_the_treasures_and_the_command_center_that_a_conquest_takes(war):
    war.attack("Ann", c.Assault("Keep")).play("Ann", c.Result("Ann"))
    shown = 'Bob loses 3 treasures, and Ann gains 3 U".\nThe Command Center is lost.\nAll else is intact.'
    assert shown in war.status("Bob")


@pytest.mark.parametrize(
    ("attack", "report", "implied"),
    [
        (c.Escapade("Mill", "Robin"), {"plunder": ("2 loot from Sawmill",)}, "The Sawmill is disrupted"),
        (c.Escapade("Keep", "Robin"), {"damage": ("Lord Bob truly dead",)}, "The Command Center is lost"),
        (c.Assault("Keep"), {"damage": ("Battlefield destroyed",)}, "Bob loses 3 treasures."),
        (c.Quest("Tomb", "Bob", "Robin"), {}, 'Ann takes the loot: 3 U"'),
    ],
)
def test_a_report_shows_what_it_implies_in_the_words_that_will_announce_it(war, attack, report, implied):
    war.attack("Ann", attack).play("Ann", c.Result("Ann", **report))
    assert implied in war.status("Bob")
    war.play("Bob", c.Agree())
    war.resolve()
    assert implied in war.announce()


def test_the_computer_reports_the_bricks_that_the_casualties_earn(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman")
    tallies = []
    for seed in range(20):
        effects = Effects(saves.copy(war.rules, war.game), war.dice)
        computer.answer(war.rules, effects, 1, [2], Random(seed))
        tallies.append(effects.game.battle.outcome.tallies)
    for tally in tallies:
        lost = {side: int(sum((hit.damage or 1) * hit.number for hit in tally[side].casualties)) for side in tally}
        assert [(side.glory, side.sacrifice) for side in tally.values()] == [(lost[2], lost[1]), (lost[1], lost[2])]
    assert any(tally[1].glory for tally in tallies)


def test_only_the_winner_has_to_be_given(war):
    form = war.attack("Ann", c.Assault("Mill")).form("Ann", c.Result)
    assert [name for name, field in form.items() if field.required] == ["winner"]


def test_a_unit_of_half_an_inch_is_lost_or_well_and_a_pair_needs_its_number(war):
    war.correct(c.GrantUnits, "Ann", "Rat", 2, 0.5)
    war.attack("Ann", c.Assault("Mill"), "Rat")
    assert "either lost or well" in war.refusal("Ann", c.Result("Ann", ("1 Rat damaged ½",)))
    assert "Say how many" in war.refusal("Ann", c.Result("Ann", ("Rat",)))


def test_a_unit_whose_name_looks_like_a_number_or_a_fate_can_be_named(war):
    for name in ("7 Dwarves", "Paradise Lost"):
        war.correct(c.GrantUnits, "Ann", name)
    war.attack("Ann", c.Assault("Mill"), "7 dwarves, Paradise").report("Bob", attackers="7 dwarves, Paradise Lost")
    assert set(war.army("Ann")) == {"Spearman", "Ogre", "Titan"}


@pytest.mark.parametrize(("card", "change"), [("Keep", "Lord Bob captured"), ("Mill", "Other commanders all lost")])
def test_only_those_who_are_there_can_fall(war, card, change):
    war.correct(c.AlterLeader, "Bob", "captive", "Cat")
    war.correct(c.AlterLeader, "Bob", "commanders", "1")
    assert change not in war.attack("Ann", c.Assault(card)).form("Ann", c.Result)["damage"].options
