"""Set-up, the battle report, and the coordinator's desk."""

import pytest

from engine.game import ANNOUNCEMENT
from engine.refusal import Refusal
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.objectives import GENERATED
from engine.rulesets.brushwar.sheets import OBJECTIVES
from engine.rulesets.brushwar.state import BATTLE, FATES, PURCHASES, SKILLS
from tests.brushwar.positions import HOMES, War, rows_of
from tests.support.tabletop import Tabletop


def test_six_factions_each_roll_a_generated_region_worth_50():
    war = Tabletop(RULES, "ABCDEF")
    war.dice.script = [6, 1, 4, 2, 2]
    war.start()
    assert list(war.game.regions.values()) == ["North-west", "North", "South-west", "South-east", "South", "North-east"]
    assert set(war.figure("objective_value").values()) == {50}
    assert set(war.figure("points").values()) == {750}
    assert sum(GENERATED.values.values()) > 750
    assert "nobody can reach" not in war.told()


def test_a_map_worth_less_than_the_mark_gets_a_warning():
    assert "worth 1371, so nobody can reach 1372" in War(victory_points=1372).told()


def test_too_few_regions_stop_the_start():
    war = Tabletop(RULES, "ABCD")
    war.do(lambda table: OBJECTIVES.load(table.game, rows_of(OBJECTIVES, HOMES), table))
    with pytest.raises(Refusal, match="3 starting regions, for 4 factions"):
        war.start()


def test_objectives_imported_again_keep_their_owners():
    war = War()
    with pytest.raises(Refusal, match="lacks Greenhome"):
        war.load(OBJECTIVES, HOMES[:2])
    war.load(OBJECTIVES, [("REDHOME", 65), *HOMES[1:]])
    assert war.figure("objective_value")["Red"] == 65
    with pytest.raises(Refusal, match="between battles"):
        war.to(BATTLE).load(OBJECTIVES, HOMES)


def test_a_late_joiner_gets_the_starting_points_and_a_vacant_region():
    war = War().to(ANNOUNCEMENT)
    war.retire("Green")
    war.admit("Gold")
    war.admit("Grey")
    assert (war.land("Gold"), war.land("Grey"), war.points("Gold")) == ({"Greenhome"}, set(), 750)
    assert not war.next_round().next_round().next_round().warlord("Grey").fallen


def test_the_battle_waits_for_the_coordinator_and_only_then_for_losses():
    war = War().to(BATTLE)
    assert (war.awaited(), war.resolve(), war.game.step) == ({"The coordinator"}, [], BATTLE)
    war.play("GM", c.FileReport(absent=("Green",)))
    assert war.awaited() == {"Red", "Blue"}


@pytest.mark.parametrize(
    ("who", "command", "why"),
    [
        ("Red", c.FileReport(), "The coordinator reports"),
        ("Red", c.TakeBriefing(), "for the coordinator"),
        ("GM", c.ReportObjectives("Red"), "at least one"),
        ("GM", c.ReportObjectives("Red", ("Redhome",)), "Red already holds Redhome"),
        ("GM", c.ReportObjectives("Red", ("Fort",), ("Fort",)), "cannot be both"),
        ("GM", c.ReportObjectives("Red", ("Frot",)), "Did you mean Fort"),
        ("GM", c.ReportHq("Red", "Red"), "same side"),
        ("GM", c.FileReport(absent=("Blue",)), "has Blue fighting"),
        ("Red", c.Losses(("2 T-55",)), "you have 1"),
        ("Red", c.Losses(("M113",)), "no “M113” in your inventory"),
        ("Red", c.Losses(kills=-1), "Kills must be from 0"),
        ("GM", c.SetAllegiance("Red", "Red", reason="x"), "another free warlord"),
        ("GM", c.SetSkill("Red", "Looting", 4, reason="x"), "from 0 to 3"),
        ("GM", c.SetHq("Red", "Fort", reason="x"), "an objective that Red holds"),
    ],
)
def test_a_bad_report_or_correction_is_refused(who, command, why):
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
    assert "did not fight" in war.refusal("GM", c.ReportObjectives("Red", ("Fort",)))
    war.play("GM", c.FileReport())
    assert war.awaited() == {"Blue", "Green"}
    assert war.to(ANNOUNCEMENT).land("Red") == {"Redhome"}


def test_retiring_an_overlord_frees_its_vassals_and_its_land():
    war = War()
    war.serves("Red", "Blue")
    war.play("Green", c.Give("Blue", 10))
    war.retire("Blue")
    assert (war.game.free(), set(war.game.owners)) == ([1, 3], {"Greenhome"})
    assert "gift of 10 Points to Blue can no longer be made" in war.told("Green")


@pytest.mark.parametrize("figure", ["objective_value", "rank"])
def test_figures_that_follow_from_something_else_cannot_be_adjusted(figure):
    with pytest.raises(Refusal, match="/gm correct"):
        War().adjust("Red", figure, 1)


def test_corrections_to_secrets_tell_only_their_owner_and_never_fail_because_of_one():
    war = War().to(BATTLE)
    war.owns("Red", "2 T-55")
    war.play("GM", c.AdjustUnits("Red", "5 T-55", remove=True, reason="Test"))
    war.knows("Red", looting=1)
    war.holds("Red", "Farm")
    war.play("GM", c.SetHq("Red", "Farm", reason="Test"))
    for secret in ("Removed: 2x T-55", "LOOTING is now 1", "deploys in Farm"):
        assert secret in war.told("Red")
        assert secret not in war.told("Blue")


def test_a_choice_of_skills_made_illegal_is_void_but_still_counts_as_answered():
    war = War().to(SKILLS)
    war.play("Red", c.Learn(("looting",)))
    war.give("Red", skill_points=0)
    assert "choice of skills is void" in war.told("Red")
    assert "Red" not in war.awaited()
    assert war.to(ANNOUNCEMENT).warlord("Red").learnt == []


def test_land_given_back_in_the_fates_lifts_the_defeat():
    war = War().fight({"Red": "Bluehome, Greenhome"})
    war.play("Blue", c.Fate("refuse"))
    assert war.game.step == FATES
    war.holds("Blue", "Bluehome")
    assert not war.to(ANNOUNCEMENT).warlord("Blue").fallen


def test_a_victory_that_is_corrected_away_lets_the_round_go_on():
    war = War(starting_points=0).fight({"Red": "City"})
    war.holds("Neutral", "City")
    assert war.game.step == SKILLS
    assert war.to(ANNOUNCEMENT).points("Red") == 150
