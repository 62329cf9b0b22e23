"""Nobody gains by their own word: forfeits, a Quest's loot and the bricks of a report."""

import pytest

from engine.refusal import Refusal
from engine.rulesets.battlefields import commands as c


def test_a_reported_battle_cannot_be_forfeited(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman").play("Ann", c.Result("Ann", defenders=("6 Spearman",)))
    with pytest.raises(Refusal, match="too late"):
        war.offer_forfeit("Bob")
    war.resolve()
    assert "Spearman" not in war.army("Bob")


def test_a_forfeit_of_a_fought_battle_is_answered_with_its_result(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman").offer_forfeit("Bob")
    war.play("Ann", c.Result("Ann", defenders=("6 Spearman",)))
    war.resolve()
    assert ("Spearman" in war.army("Bob"), war.figure("glory")["Ann"]) == (False, 20 - 1 + 6)


def test_a_forfeit_stands_if_nobody_reports_and_at_once_before_the_table_is_set(war):
    war.attack("Ann", c.Assault("Mill")).offer_forfeit("Bob")
    assert war.game.step == "Battle"
    war.resolve()
    war.to_offensive("Bob").play("Bob", c.Assault("Mill"))
    war.offer_forfeit("Ann")
    assert (war.game.step, war.game.owners()["Mill"]) == ("Development", 2)


def test_a_forfeited_raid_gives_the_raider_the_captive_the_treasures_and_the_loot(war):
    war.correct(c.AlterLeader, "Ann", "captive", "Bob")
    war.attack("Ann", c.Escapade("Keep", "Robin"))
    assert "Lord Ann rescued; 1 loot from Command Center; 3 treasures stolen" in war.forfeit_losses("Bob")
    war.forfeit("Bob")
    assert (war.realm("Ann").court.free, war.loot("Ann")) == (True, {"Minifigs": 1})
    assert war.figure("budget") == {"Ann": 20 - 2 + 3, "Bob": 20 - 3, "Cat": 40}


def test_a_raider_who_forfeits_carries_nothing_off(war):
    war.correct(c.AlterLeader, "Ann", "captive", "Bob")
    war.attack("Ann", c.Escapade("Keep", "Robin")).forfeit("Ann")
    assert (war.realm("Ann").court.free, war.loot("Ann"), war.figure("budget")["Bob"]) == (False, {}, 20)


@pytest.mark.parametrize(("quitter", "budgets"), [("Bob", (18 + 3, 20)), ("Ann", (18, 20 + 3))])
def test_a_forfeited_quest_pays_only_the_usual_loot(war, quitter, budgets):
    war.attack("Ann", c.Quest("Tomb", "Bob", "Robin", 30)).forfeit(quitter)
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == budgets


def test_forfeiting_or_reporting_away_a_last_card_is_warned_of(war):
    war.attack("Ann", c.Assault("Tower"))
    assert "That takes Cat's last card." in war.forfeit_losses("Cat")
    assert war.warning("Cat", c.Result("Ann")) == "That takes Cat's last card."
    assert not war.warning("Ann", c.Result("Ann"))


def test_a_rich_quest_needs_the_defenders_word(war):
    assert "takes Bob's word" in war.play("Ann", c.Quest("Tomb", "Bob", "Robin", 30))
    war.play("Ann", c.Deploy())
    war.resolve()
    assert 'gives Ann 30 U"' in war.warning("Bob", c.Result("Ann"))
    war.play("Ann", c.Result("Ann"))
    war.resolve()
    assert (war.awaited(), war.figure("budget")["Ann"]) == ({"Bob"}, 18)
    assert 'gives Ann 30 U"' in war.warning("Bob", c.Agree(1))
    war.play("Bob", c.Agree(1))
    assert war.figure("budget")["Ann"] == 18 + 30


def test_a_rich_quest_reported_with_the_usual_loot_stands_in_silence(war):
    war.attack("Ann", c.Quest("Tomb", "Bob", "Robin", 30))
    war.play("Ann", c.Result("Ann", plunder=("Only the usual loot",)))
    war.resolve()
    assert war.figure("budget")["Ann"] == 18 + 3


@pytest.mark.parametrize(
    "bricks", [{"attacker_glory": 9999}, {"attacker_sacrifice": 3}, {"defender_glory": 1}, {"defender_sacrifice": 0}]
)
def test_bricks_in_the_reporters_favour_never_stand_in_silence(war, bricks):
    war.attack("Ann", c.Assault("Mill"), "Spearman")
    war.play("Ann", c.Result("Ann", ("2 Spearman",), ("1 Spearman",), **bricks))
    war.resolve()
    assert (war.game.step, war.awaited()) == ("Battle", {"Bob"})
    assert "It needs Bob's word" in war.status()
    assert "where the casualties earn" in war.warning("Bob", c.Agree(1))


def test_bricks_in_the_other_sides_favour_stand_unasked(war):
    generous = c.Result("Ann", ("2 Spearman",), attacker_sacrifice=0, defender_glory=5)
    assert not war.attack("Ann", c.Assault("Mill"), "Spearman").warning("Ann", generous)
    war.play("Ann", generous)
    war.resolve()
    assert war.figure("glory")["Bob"] == 20 + 5


def test_a_rivals_bricks_kept_in_ones_own_report_are_confirmed_first(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann", attacker_glory=9999))
    assert "gives Ann 9999 Glory" in war.warning("Bob", c.Result("Bob", attacker_glory=9999)).replace(",", "")
