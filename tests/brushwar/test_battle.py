"""The briefing, the report and the losses, and battles that are called off."""

import pytest

from engine.audiences import PUBLIC
from engine.game import ANNOUNCEMENT
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.state import BATTLE, FATES, PURCHASES, SKILLS, TITLES
from engine.waiting import prompts_of
from tests.brushwar.positions import War
from tests.support.refusals import cannot_afford, not_allowed, out_of_range


def test_the_battle_waits_for_the_coordinator_and_only_then_for_losses():
    war = War().to(BATTLE)
    assert (war.awaited(), war.resolve(), war.game.step) == ({"The coordinator"}, [], BATTLE)
    war.play("GM", c.FileReport(absent=("Green",)))
    assert war.awaited() == {"Red", "Blue"}


@pytest.mark.parametrize(
    ("who", "command", "why"),
    [
        ("Red", c.FileReport(), not_allowed("coordinator")),
        ("Red", c.TakeBriefing(), not_allowed("coordinator")),
        ("GM", c.ReportObjectives("Red"), "at least one"),
        ("GM", c.ReportObjectives("Red", ("Redhome",)), "Red already holds Redhome"),
        ("GM", c.ReportObjectives("Red", ("Fort",), ("Fort",)), "cannot be both"),
        ("GM", c.ReportObjectives("Red", ("Frot",)), "Did you mean Fort"),
        ("GM", c.ReportHq("Red", "Red"), "same side"),
        ("GM", c.FileReport(absent=("Blue",)), "has Blue fighting"),
        ("Red", c.Losses(("2 T-55",)), cannot_afford("T-55", 1)),
        ("Red", c.Losses(("M113",)), "no “M113” in your inventory"),
        ("Red", c.Losses(kills=-1), out_of_range("Kills", 0)),
        ("Red", c.Losses(personnel=10_000), out_of_range("Personnel", 0, 9999)),
        ("Red", c.ReportObjectives("Red", ("Fort",)), not_allowed("coordinator")),
        ("Red", c.ReportHq("Blue", "Red"), not_allowed("coordinator")),
        ("Red", c.ClearReport(), not_allowed("coordinator")),
    ],
)
def test_a_bad_report_is_refused(who, command, why):
    war = War().to(BATTLE)
    war.owns("Red", "T-55")
    war.play("GM", c.ReportObjectives("Blue", ("Mill",)))
    assert why in war.refusal(who, command)


def test_an_objective_has_one_outcome_and_the_report_can_be_started_again():
    war = War(starting_points=0).to(BATTLE)
    war.play("GM", c.ReportObjectives("Green", ("City",)))
    war.play("GM", c.ClearReport())
    war.play("GM", c.ReportObjectives("Red", looted=("Fort",)))
    war.fight({"Blue": "Fort"}).to(ANNOUNCEMENT)
    assert war.figure("points") == {"Red": 150, "Blue": 230, "Green": 150}


def test_losses_leave_the_inventory_and_only_their_totals_are_public():
    war = War()
    war.owns("Red", "3 T-55, 2 Wire")
    war.fight(losses={"Red": c.Losses(("2x T-55", "1x Wire"), kills=7, personnel=8)}).to(ANNOUNCEMENT)
    assert war.warlord("Red").inventory == {"T-55": 1, "Wire": 1}
    assert "Red lost 2 vehicles and 8 personnel, with 7 kills" in war.announce()
    assert "T-55" not in war.told("Blue")


@pytest.mark.parametrize("step", [PURCHASES, BATTLE])
def test_a_voided_battle_is_refunded_pays_nothing_and_is_fought_again(step):
    war = War(battle=1)
    war.buys("Red", "2 T-55")
    war.play("Red", c.Give("Blue", 70))
    war.to(step).void()
    assert war.game.step == ANNOUNCEMENT
    assert (set(war.figure("points").values()), war.warlord("Red").inventory) == ({750}, {})
    assert war.next_round().game.battle.number == 1


def test_a_forfeit_is_an_absence():
    war = War().to(BATTLE)
    war.play("GM", c.ReportObjectives("Red", ("Fort",)))
    war.forfeit("Red")
    war.play("GM", c.FileReport())
    assert war.awaited() == {"Blue", "Green"}
    assert war.to(ANNOUNCEMENT).land("Red") == {"Redhome"}


@pytest.mark.parametrize(
    ("command", "step"),
    [
        (c.TakeBriefing(), BATTLE),
        (c.FileReport(), BATTLE),
        (c.Losses(), BATTLE),
        (c.Fate("refuse"), FATES),
        (c.Judge("Red", "spare"), FATES),
        (c.Claim(), TITLES),
        (c.Learn(), SKILLS),
    ],
)
def test_a_command_belongs_to_its_step(command, step):
    assert f"belongs to the {step} step" in War().refusal("Red", command)


def test_the_briefing_needs_a_confirm_is_announced_and_holds_every_inventory():
    war = War()
    war.buys("Blue", "2 T-55")
    effects = war.to(BATTLE).effects("GM", c.TakeBriefing())
    assert effects.warning
    assert effects.unsealed
    assert "The briefing is taken" in war.told()
    assert ["Blue", "Tanks", "T-55", 2] in effects.shown[0].sheets[0].rows


def test_the_report_is_owed_until_it_is_filed():
    war = War().to(BATTLE)

    def owed():
        return [prompt.label for prompt in prompts_of(RULES, war.game, war.ids["GM"]) if prompt.owed]

    assert owed() == ["Report result"]
    war.play("GM", c.ReportObjectives("Red", ("Fort",)))
    assert owed() == ["Report result"]
    effects = war.effects("GM", c.FileReport())
    assert (owed(), effects.called) == ([], [1, 2, 3])
    assert (effects.warning, "Red takes Fort (80)" in effects.notes[0]) == ("", True)
    war.play("GM", c.ClearReport())
    assert war.awaited() == {"The coordinator"}


def test_the_announcement_tells_what_happened():
    war = War()
    war.serves("Green", "Blue")
    war.fight({"Red": "Fort"}, {"Green": "Mill"}, {"Blue": "Red"}, full_hour=False)
    war.play("Red", c.Claim("Executioner"))
    news = war.to(ANNOUNCEMENT).announce()
    for fact in ("Red takes Fort (80)", "Green, for Blue, loots Mill (70)", "Blue's HQ is destroyed by Red"):
        assert fact in news
    for fact in ("It ended early", "Red is now The Executioner", "Red leads, with 620 to go"):
        assert fact in news
    assert "No objective" not in news
    assert "No objective changed hands.\n  Losses" in war.to(ANNOUNCEMENT).announce()


def test_the_absent_have_no_losses_and_the_eliminated_no_part():
    war = War().to(BATTLE)
    war.serves("Green", "Eliminated")
    war.play("GM", c.FileReport(absent="Blue"))
    assert "reported absent" in war.refusal("Blue", c.Losses())
    assert "out of the war" in war.refusal("GM", c.ReportHq("Green"))
    assert "did not fight" in war.refusal("GM", c.ReportObjectives("Green", ("Fort",)))
    captor, destroyer = war.fields("GM", c.ReportObjectives)["faction"], war.fields("GM", c.ReportHq)["by"]
    assert (list(captor.options), captor.hint) == (["Red"], "")
    assert (list(destroyer.options), destroyer.prefill) == (["Red"], None)


def test_a_forfeit_by_the_coordinators_order_takes_a_factions_deeds_out_of_the_report_at_once():
    war = War().to(BATTLE)
    war.play("GM", c.ReportObjectives("Red", ("Fort",)))
    war.play("GM", c.ReportHq("Blue", "Red"))
    war.forfeit("Red")
    assert (war.game.battle.captures, war.game.battle.overrun) == ({}, {war.ids["Blue"]: None})


def test_a_withdrawn_vassals_absence_and_land_that_is_corrected_leave_the_report():
    war = War()
    war.serves("Green", "Blue")
    war.to(BATTLE).play("GM", c.ReportObjectives("Red", ("Fort",)))
    war.play("GM", c.FileReport(absent="Green"))
    war.play("Green", c.Withdraw())
    assert war.game.battle.absent == []
    war.holds("Red", "Fort")
    assert war.game.battle.captures == {}


def test_a_battle_can_be_called_off_only_until_it_is_reported():
    war = War()
    assert [fixture.ready for fixture in RULES.fixtures(war.game, PUBLIC)] == [False]
    assert [fixture.ready for fixture in RULES.fixtures(war.to(BATTLE).game, PUBLIC)] == [True]
    war.play("GM", c.FileReport())
    assert RULES.fixtures(war.game, PUBLIC) == []
    (war := War()).void()
    assert RULES.fixtures(war.game, PUBLIC) == []
    assert "voided" in war.announce()


def test_a_voided_list_holds_no_points_back():
    war = War(starting_points=90)
    war.serves("Red", "Blue")
    war.buys("Blue", "T-55")
    war.void()
    war.play("Blue", c.Transfer("Red", 90))
    assert war.points("Red") == 180


def test_a_destroyed_hq_is_among_a_factions_losses_though_it_is_reported_after_them():
    war = War()
    war.owns("Blue", "T-55")
    war.to(BATTLE)
    assert war.effects("Red", c.Losses()).notes == ["Red ticks off no vehicle."]
    for name in ("Red", "Blue"):
        war.play("GM", c.ReportHq(name))
    assert war.play("Blue", c.Losses(("T-55",), personnel=3)) == "You lost your HQ, 1x T-55 and 3 personnel."
    assert "You lost your HQ." in war.status("Red")
    for account in (war.status(), war.to(ANNOUNCEMENT).announce()):
        assert "Red lost the HQ." in account
        assert "Blue lost the HQ, 1 vehicle and 3 personnel." in account
