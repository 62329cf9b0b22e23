import pytest

from engine.game import ANNOUNCEMENT
from engine.refusal import Refusal
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.state import BATTLE, FATES, SKILLS
from tests.brushwar.positions import War
from tests.support.refusals import out_of_range, wrong_step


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


def test_a_correction_offers_only_the_factions_that_it_can_take():
    war = War()
    war.serves("Red", "Blue")
    war.serves("Green", "Eliminated")
    offered = {
        (prompt.command, field.name): list(field.options)
        for prompt in RULES.corrections(war.game)
        for field in prompt.fields({})
        if field.name in ("faction", "owner", "allegiance")
    }
    assert offered[c.SetOwner, "owner"] == ["Neutral", "Blue"]
    assert offered[c.AdjustUnits, "faction"] == offered[c.SetSkill, "faction"] == ["Red", "Blue"]
    assert offered[c.SetAllegiance, "faction"] == ["Red", "Blue", "Green"]
    assert offered[c.SetAllegiance, "allegiance"] == ["Free", "Eliminated", "Blue"]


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


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (c.SetAllegiance("Blue", "Blue", reason="x"), "another free warlord"),
        (c.SetAllegiance("Green", "Red", reason="x"), "another free warlord"),
        (c.SetAllegiance("Blue", "Eliminated", reason="x"), "Blue is the overlord of Red"),
        (c.SetOwner(("Fort",), "Red", reason="x"), "Only a free warlord holds land"),
        (c.SetOwner((), "Blue", reason="x"), "at least one objective"),
        (c.AdjustUnits("Red", " ", reason="x"), "at least one unit"),
        (c.AdjustUnits("Green", "T-55", reason="x"), "Green is eliminated"),
        (c.SetSkill("Red", "Looting", 4, reason="x"), out_of_range(0, 3)),
        (c.SetHq("Blue", "Bluehome", reason="x"), wrong_step("Battle")),
    ],
)
def test_a_bad_correction_is_refused(command, why):
    war = War()
    war.serves("Red", "Blue")
    war.serves("Green", "Eliminated")
    assert why in war.refusal("GM", command)


def test_a_correction_removes_as_many_units_as_it_names():
    war = War()
    war.owns("Red", "5 T-55")
    war.play("GM", c.AdjustUnits("Red", "2 T-55", remove=True, reason="Test"))
    assert war.warlord("Red").inventory == {"T-55": 3}


def test_a_title_can_be_vacated_and_a_third_cannot_be_given():
    war = War()
    for title in ("Cruel", "Butcher", "Butcher"):
        war.play("GM", c.SetTitle(title, "Red", reason="Test"))
    assert "Vacate one first" in war.refusal("GM", c.SetTitle("Cautious", "Red", reason="Test"))
    war.play("GM", c.SetTitle("Cruel", "Nobody", reason="Test"))
    assert list(war.game.titles) == ["The Butcher"]


def test_a_warlord_eliminated_by_a_correction_loses_all_and_can_be_brought_back():
    war = War()
    war.serves("Red", "Eliminated")
    assert (war.warlord("Red").fallen, war.points("Red"), war.figure("objective_value")["Red"]) == (True, 0, 0)
    war.serves("Red", "Free")
    assert war.ids["Red"] in war.next_round().game.free()


def test_a_locked_hq_can_be_moved_within_its_blocs_land():
    def form(war, **answers):
        prompts = [prompt for prompt in RULES.corrections(war.game) if prompt.command is c.SetHq]
        return [list(getattr(field, "options", ())) for prompt in prompts for field in prompt.fields(answers)]

    war = War()
    war.holds("Neutral", "Greenhome")
    assert form(war) == form(War(battle=1).to(BATTLE)) == []
    assert form(war.to(BATTLE), faction="Red")[:2] == [["Red", "Blue"], ["Redhome"]]
    assert "an objective that Red holds" in war.refusal("GM", c.SetHq("Red", "Fort", reason="Test"))


def test_a_fate_stands_through_a_correction_unless_its_overlord_can_no_longer_be_one():
    war = War().to(ANNOUNCEMENT)
    war.admit("Gold")
    war.holds("Blue", "Farm")
    war.holds("Gold", "Well")
    war.fight({"Red": "Bluehome, Well", "Green": "Farm"}).play("Blue", c.Fate("confederate", "Green"))
    war.holds("Red", "Mill")
    assert war.awaited() == {"Gold"}
    effects = war.effects("GM", c.SetAllegiance("Green", "Red", reason="Test"))
    assert war.awaited() == {"Blue", "Gold"}
    assert war.ids["Blue"] in effects.called
    assert "Your fate is open again" in war.told("Blue")


def test_a_stored_victory_that_passed_over_the_skills_reopens_them_if_it_is_corrected_away():
    war = War(starting_points=0).to(BATTLE)
    war.holds("Red", "City")
    war.game.step, war.game.battle.decisive = ANNOUNCEMENT, True
    war.holds("Blue", "Well")
    assert war.game.step == ANNOUNCEMENT
    war.holds("Neutral", "City")
    war.to(ANNOUNCEMENT).holds("Blue", "Farm")
    assert (war.game.step, war.points("Red")) == (ANNOUNCEMENT, 150)


def test_a_claim_lapses_if_a_correction_gives_its_title_to_another():
    war = War().fight(losses={"Red": c.Losses(), "Blue": c.Losses(("",), kills=10)}).vouched()
    war.play("Red", c.Claim("Cautious"))
    war.play("GM", c.SetTitle("Cautious", "Green", reason="Test"))
    assert war.to(SKILLS).game.titles == {"The Cautious": war.ids["Green"]}


def test_a_looted_objective_that_is_given_a_holder_pays_only_the_holder():
    war = War(starting_points=0).fight(loots={"Red": "Fort"})
    war.holds("Blue", "Fort")
    assert war.to(ANNOUNCEMENT).figure("points") == {"Red": 150, "Blue": 230, "Green": 150}


def test_a_retired_factions_gift_still_arrives_and_its_loot_goes_to_nobody():
    war = War(corruption=0)
    war.play("Red", c.Give("Blue", 70))
    war.fight(loots={"Red": "Fort"}).retire("Red")
    assert war.to(ANNOUNCEMENT).figure("points") == {"Blue": 750 + 150 + 70, "Green": 750 + 150}


@pytest.mark.parametrize(("points", "gifts"), [(100, {2: 60, 3: 40}), (99, {2: 60})])
def test_gifts_that_the_savings_no_longer_cover_are_void(points, gifts):
    war = War()
    war.play("Red", c.Give("Blue", 60))
    war.play("Red", c.Give("Green", 40))
    war.give("Red", points=points)
    assert war.warlord("Red").orders.gifts == gifts
    war.serves("Red", "Blue")
    assert war.warlord("Red").orders.gifts == {}
