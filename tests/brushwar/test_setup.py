from contextlib import nullcontext

import pytest
from msgspec.structs import asdict

from engine import referee
from engine.game import ANNOUNCEMENT
from engine.refusal import Refusal
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.objectives import GENERATED
from engine.rulesets.brushwar.sheets import OBJECTIVES
from engine.rulesets.brushwar.state import BATTLE
from tests.brushwar.positions import HOMES, War, rows_of
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import refuses, wrong_step


def test_six_factions_each_roll_a_generated_region_worth_50():
    war = EngineHarness(RULES, "ABCDEF")
    war.dice.script = [6, 1, 4, 2, 2]
    war.start()
    assert list(war.game.regions.values()) == ["North-west", "North", "South-west", "South-east", "South", "North-east"]
    assert set(war.figure("objective_value").values()) == {50}
    assert set(war.figure("points").values()) == {750}
    assert sum(GENERATED.values.values()) > 750
    assert "nobody can reach" not in war.told()


def test_a_map_worth_less_than_the_mark_gets_a_warning():
    assert "worth 1371, so nobody can reach 1372" in War(victory_points=1372).told()
    assert "nobody can reach" not in War(victory_points=1371).told()


def test_too_few_regions_stop_the_start():
    war = EngineHarness(RULES, "ABCD")
    war.do(lambda effects: OBJECTIVES.load(effects.game, rows_of(OBJECTIVES, HOMES), effects))
    with pytest.raises(Refusal, match="3 starting regions, for 4 factions"):
        war.start()


def test_objectives_imported_again_keep_their_owners():
    war = War()
    with pytest.raises(Refusal, match="lacks Greenhome"):
        war.load(OBJECTIVES, HOMES[:2])
    war.load(OBJECTIVES, [("REDHOME", 65), *HOMES[1:]])
    assert war.figure("objective_value")["Red"] == 65
    with refuses(wrong_step("Objectives")):
        war.to(BATTLE).load(OBJECTIVES, HOMES)


def test_a_late_joiner_gets_the_starting_points_and_a_vacant_region():
    war = War().to(ANNOUNCEMENT)
    war.retire("Green")
    war.admit("Gold")
    war.admit("Grey")
    assert (war.land("Gold"), war.land("Grey"), war.points("Gold")) == ({"Greenhome"}, set(), 750)
    assert not war.next_round().next_round().next_round().warlord("Grey").fallen


def test_the_defaults_are_those_of_the_rules():
    assert asdict(RULES.state().settings) == {
        "victory_points": 750,
        "starting_points": 750,
        "basic_income": 100,
        "corruption": 25,
        "vehicle_limit": 5,
        "last_battle": None,
        "skills_before_income": True,
        "gift_tax": False,
        "house_rules": None,
    }


def test_our_own_map_and_prices_are_kept_with_the_campaign_that_starts_on_them():
    war = EngineHarness(RULES, "AB")
    war.dice.script = [1, 1]
    assert set(war.start().game.shelf) == {"objectives", "prices"}
    assert (len(war.game.theatre.values), sum(war.game.theatre.values.values())) == (25, 1320)


@pytest.mark.parametrize(("rows", "starts"), [([("Farm", 30)], True), (HOMES[:1], False)])
def test_a_map_has_a_region_for_everybody_or_for_nobody(rows, starts):
    war = EngineHarness(RULES, "AB")
    war.do(lambda effects: OBJECTIVES.load(effects.game, rows_of(OBJECTIVES, rows), effects))
    with nullcontext() if starts else pytest.raises(Refusal, match="1 starting region"):
        assert war.start().game.owners == {}


def test_objectives_can_be_imported_at_the_announcement_unless_it_is_of_a_victory():
    war = War().to(ANNOUNCEMENT)
    war.load(OBJECTIVES, [("Redhome", 65), *HOMES[1:]])
    assert war.figure("objective_value")["Red"] == 65
    with refuses(wrong_step("Objectives")):
        War().fight({"Red": "City"}).load(OBJECTIVES, [*HOMES, ("City", 1)])


def test_before_the_start_there_is_only_the_price_list():
    war = EngineHarness(RULES, "AB")
    assert (war.labels("A"), list(RULES.corrections(war.game))) == (["Price list"], [])
    assert wrong_step("Agreements") in war.refusal("A", c.Propose("B", "Peace"))
    with refuses(wrong_step("Forces")):
        referee.ask(RULES, war.game, war.game.viewer(1), c.Forces())
    with pytest.raises(Refusal, match="no warlords yet"):
        referee.ask(RULES, RULES.state(), war.game.viewer(None), c.Card())
