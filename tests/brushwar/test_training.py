import pytest

from engine.game import ANNOUNCEMENT, OVER
from engine.rulesets.brushwar.commands import Card, Forget, Learn
from engine.rulesets.brushwar.skills import EFFECTS
from engine.rulesets.brushwar.state import SKILLS
from tests.brushwar.positions import War
from tests.support.refusals import out_of_range


@pytest.mark.parametrize(
    ("battle", "report", "points"),
    [
        (2, {}, 1),
        (2, {"takes": {"Red": "Fort, Mill"}}, 2),
        (1, {"takes": {"Red": "Fort"}}, 1),
        (2, {"loots": {"Red": "Fort"}}, 1),
        (2, {"takes": {"Red": "Fort", "Blue": "Farm"}}, 1),
        (2, {"takes": {"Red": "Fort"}, "loots": {"Blue": "Farm"}}, 1),
    ],
)
def test_a_battle_gives_a_point_and_another_for_taking_without_losing(battle, report, points):
    war = War(battle)
    war.holds("Red", "Farm")
    assert war.fight(**report).to(SKILLS).figure("skill_points")["Red"] == points


@pytest.mark.parametrize(
    ("battle", "takes", "points"),
    [(2, {}, 0), (2, {"Blue": "Fort"}, 1), (2, {"Red": "Fort"}, 1), (1, {"Blue": "Fort"}, 0)],
)
def test_a_vassal_gains_only_when_its_overlord_does_well(battle, takes, points):
    war = War(battle)
    war.serves("Red", "Blue")
    assert war.fight(takes).to(SKILLS).figure("skill_points")["Red"] == points
    assert ("Red" in war.awaited()) == bool(points)


def test_unspent_points_wait_and_three_levels_make_a_rank():
    war = War().next_round().next_round().to(SKILLS)
    assert (war.figure("skill_points")["Red"], war.figure("rank")["Red"]) == (3, 0)
    assert "takes 4 Skill Points, and you have 3" in war.refusal("Red", Learn(("supply",), thrice=("looting",)))
    assert "cannot rise by 4" in war.refusal("Red", Learn(("looting",), thrice=("looting",)))
    assert "raise LOOTING to 2 and SUPPLY to 1" in war.play("Red", Learn(("loot, loot, supply",)))
    assert war.figure("rank")["Red"] == 0
    war.to(ANNOUNCEMENT)
    assert (war.figure("skill_points")["Red"], war.figure("rank")["Red"]) == (0, 1)


def test_there_are_thirteen_ranks():
    war = War()
    war.knows("Red", **dict.fromkeys(EFFECTS, 3))
    assert "Rank 13 of 13" in war.ask("Blue", Card("Red"))
    assert war.to(SKILLS).labels("Red")[0] == "Done"


def test_a_wound_takes_the_battles_two_points_and_then_a_level_of_the_owners_choice():
    war = War()
    war.knows("Red", foraging=2, looting=1)
    war.fight({"Red": "Fort"}, overruns={"Red": "Blue"}).to(SKILLS)
    assert "must give up 1 level" in war.refusal("Red", Learn(("supply",)))
    assert "takes 1 level, and that gives up 2" in war.refusal("Red", Forget(twice=("foraging",)))
    assert "Your SUPPLY is 0" in war.refusal("Red", Forget(("supply",)))
    assert "no levels to give up" in war.refusal("Blue", Forget(("supply",)))
    war.play("Red", Forget(("foraging",)))
    war.to(ANNOUNCEMENT)
    assert war.warlord("Red").learnt == ["FORAGING", "LOOTING"]
    assert war.figure("rank")["Red"] == 0


def test_a_wound_takes_saved_points_before_levels_and_by_default_the_newest_level():
    war = War()
    war.knows("Red", foraging=1, looting=1)
    war.knows("Red", foraging=2)
    war.give("Red", skill_points=1)
    war.fight(overruns={"Red": ""}).to(ANNOUNCEMENT)
    assert (war.warlord("Red").learnt, war.figure("skill_points")["Red"]) == (["FORAGING", "LOOTING"], 0)


def test_a_wound_in_the_first_battle_leaves_nothing_and_no_debt():
    war = War(battle=1).fight(overruns={"Red": "Blue"}).to(ANNOUNCEMENT)
    assert war.figure("skill_points")["Red"] == 0
    assert war.to(SKILLS).figure("skill_points")["Red"] == 1


@pytest.mark.parametrize(("setting", "income"), [("on", 175), ("off", 150)])
def test_a_new_skill_pays_at_once_unless_the_setting_is_off(setting, income):
    war = War(starting_points=0, skills_before_income=setting).to(SKILLS)
    war.play("Red", Learn(("foraging",)))
    assert war.to(ANNOUNCEMENT).points("Red") == income
    assert war.warlord("Red").level("FORAGING") == 1


def test_a_card_shows_skills_to_its_owner_alone():
    war = War()
    war.knows("Red", looting=2, artillery=2)
    assert "LOOTING 2 · objective income +25%" in war.ask("Red", Card())
    assert "ARTILLERY 2 · mortars; howitzers" in war.ask("Red", Card())
    for other in ("Blue", "GM"):
        assert war.ask(other, Card("Red")) == "🔴 Red\n  Rank 1 of 13 ★\n  1 objective, worth 50"


def test_a_rivals_capture_gives_no_bonus_and_a_vassals_wound_is_asked_about():
    war = War()
    war.serves("Green", "Blue")
    war.fight({"Red": "Fort"}, overruns={"Green": ""}).to(SKILLS)
    assert war.figure("skill_points") == {"Red": 2, "Blue": 1, "Green": 0}
    assert (war.game.sealed, "Green" in war.awaited()) == (True, True)


def test_a_wound_takes_the_newest_level_whatever_its_skill():
    war = War()
    war.knows("Red", foraging=1, looting=1, supply=1, trainer=1)
    war.knows("Red", foraging=2)
    war.fight(overruns={"Red": ""}).to(SKILLS)
    lowered = war.fields("Red", Forget)
    assert {name: list(field.options) for name, field in lowered.items()} == {
        "once": ["FORAGING", "LOOTING", "SUPPLY", "TRAINER"],
        "twice": ["FORAGING"],
    }
    assert lowered["once"].options["FORAGING"] == "To 1. You lose: Basic Income +50"
    assert not war.fields("Red", Learn)
    assert war.to(ANNOUNCEMENT).warlord("Red").learnt == ["FORAGING", "LOOTING", "SUPPLY"]


def test_a_choice_of_skills_says_what_is_saved_and_can_be_taken_back():
    war = War().fight({"Red": "Fort"})
    assert war.play("Red", Learn("looting")) == "You raise LOOTING to 1, and save 1 Skill Point."
    assert "You raise LOOTING" in war.status("Red")
    assert war.labels("Red")[:2] == ["Choose again", "Save them instead"]
    assert out_of_range(900) in war.refusal("Red", Learn("looting," * 200))
    war.play("Red", Learn())
    assert war.to(ANNOUNCEMENT).figure("skill_points")["Red"] == 2


def test_giving_up_an_old_level_leaves_the_newer_ones():
    war = War()
    war.knows("Red", foraging=1, looting=1, supply=1, trainer=1)
    war.fight(overruns={"Red": ""}).play("Red", Forget(("looting", "supply")))
    assert war.to(ANNOUNCEMENT).warlord("Red").learnt == ["FORAGING", "TRAINER"]


@pytest.mark.parametrize(("settings", "takes"), [({"last_battle": 2}, {}), ({}, {"Blue": "City"})])
def test_a_wound_in_the_last_battle_counts_towards_rank(settings, takes):
    war = War(**settings)
    war.knows("Red", looting=3, foraging=3)
    war.knows("Green", looting=3, foraging=3)
    # The wound takes the battle's point and two of the six levels.
    assert war.fight(takes, overruns={"Red": ""}).to(OVER).figure("rank") == {"Red": 1, "Blue": 0, "Green": 2}
    assert "Highest rank: Green, at 2" in war.game.ending.why


@pytest.mark.parametrize(("last", "levels", "asked"), [(2, 2, True), (2, 1, False), (3, 2, False)])
def test_saving_points_asks_only_if_it_wastes_a_final_rank(last, levels, asked):
    war = War(last_battle=last)
    war.knows("Red", looting=levels)
    assert bool(war.to(SKILLS).warning("Red", Learn())) == asked
    assert not war.warning("Red", Learn("supply"))


@pytest.mark.parametrize("report", [{"takes": {"Red": "Bluehome"}}, {"loots": {"Red": "Bluehome"}}])
def test_a_warlord_has_one_point_for_the_battle_in_which_it_is_conquered_and_none_for_the_next(report):
    war = War().fight(**report).to(SKILLS)
    assert (war.warlord("Blue").overlord, war.figure("skill_points")["Blue"]) == (war.ids["Red"], 1)
    assert war.next_round().to(SKILLS).figure("skill_points")["Blue"] == 1
