"""Each level of each skill, against the level below it."""

import pytest

from engine.game import ANNOUNCEMENT
from engine.reports import as_text
from engine.rulesets.brushwar.commands import Forces, PlaceHq, RemoveObstacles, TakeBriefing
from engine.rulesets.brushwar.state import BATTLE
from tests.brushwar.positions import War

LEVELS = range(4)


def skilled(skill, level, **options):
    war = War(**options)
    war.knows("Red", **{skill: level})
    return war


@pytest.mark.parametrize(
    ("skill", "level", "category"),
    [
        ("artillery", 1, "mortar"),
        ("artillery", 2, "howitzer"),
        ("artillery", 3, "rocket"),
        ("communications", 1, "uav"),
        ("defense", 1, "wire"),
        ("defense", 2, "mine"),
        ("defense", 3, "buried mine"),
        ("demolition", 1, "vbied 250"),
        ("demolition", 2, "vbied 500"),
        ("demolition", 3, "vbied 1000"),
        ("engineer", 1, "bunker"),
        ("engineer", 2, "trench"),
        ("engineer", 3, "ditch"),
        ("engineer", 3, "plow"),
        ("medical", 2, "medic"),
        ("recruiting", 2, "truck"),
    ],
)
def test_a_level_unlocks_its_category_and_higher_levels_keep_it(skill, level, category):
    bought = [skilled(skill, n, prices=[("Thing", 10, category)]).buys("Red", "Thing") for n in LEVELS]
    assert bought == [[0]] * level + [[1]] * (4 - level)


@pytest.mark.parametrize(("level", "affordable"), [(0, 1), (1, 3), (2, 5), (3, 7)])
def test_black_market_raises_the_cap_and_a_price_at_the_cap_is_legal(level, affordable):
    prices = [(f"At {price}", price, "tank") for price in (100, 101, 200, 201, 400, 401, 9000)]
    war = skilled("black market", level, prices=prices, starting_points=20_000)
    assert war.buys("Red", ",".join(name for name, *_ in prices)) == [1] * affordable + [0] * (7 - affordable)


@pytest.mark.parametrize(("level", "uavs", "strikes"), [(0, 0, False), (1, 1, False), (2, 2, False), (3, 2, True)])
def test_communications_limits_uavs_over_all_types_and_brings_airstrikes(level, uavs, strikes):
    war = skilled("communications", level)
    assert sum(war.buys("Red", "Quadcopter, 3 Fixed-wing UAV")) == uavs
    assert ("2x airstrike" if strikes else "No units yet") in war.ask("Red", Forces())


@pytest.mark.parametrize(("level", "bought"), [(1, [1, 0, 0]), (2, [2, 1, 0]), (3, [2, 2, 1])])
def test_demolition_limits_vbieds_over_all_sizes(level, bought):
    assert skilled("demolition", level).buys("Red", "2 VBIED 250, 2 VBIED 500, 2 VBIED 1000") == bought


def test_engineer_3_brings_one_brem_in_a_campaign_and_a_lost_skill_takes_no_unit():
    war = skilled("engineer", 2)
    assert war.warlord("Red").inventory == {}
    for level in (3, 0, 3):
        war.knows("Red", engineer=level)
        assert war.warlord("Red").inventory == {"BREM-1": 1}


def test_obstacles_stay_until_engineer_3_removes_them():
    war = skilled("engineer", 2)
    war.owns("Red", "4 Wire, T-55")
    assert "needs ENGINEER 3" in war.next_round().refusal("Red", RemoveObstacles(("Wire",)))
    war.knows("Red", engineer=3)
    assert "among your obstacles" in war.refusal("Red", RemoveObstacles(("T-55",)))
    war.play("Red", RemoveObstacles(("3 Wire",), "Blue's mines at the ford"))
    assert war.to(BATTLE).warlord("Red").inventory["Wire"] == 1
    assert "3x Wire; Blue's mines at the ford" in as_text(war.shown("GM", TakeBriefing())[0])


@pytest.mark.parametrize(("level", "basic"), [(0, 100), (1, 125), (2, 150), (3, 175)])
def test_foraging_replaces_the_basic_income(level, basic):
    assert skilled("foraging", level, starting_points=0).to(ANNOUNCEMENT).points("Red") == basic + 50


@pytest.mark.parametrize(("level", "income"), [(0, 150), (1, 172), (2, 187), (3, 202)])
def test_looting_raises_the_total_of_held_and_looted_objectives_rounded_down_once(level, income):
    war = skilled("looting", level, starting_points=0).fight(takes={"Red": "Mill"}, loots={"Red": "Farm"})
    assert war.to(ANNOUNCEMENT).points("Red") == 100 + income
    assert war.figure("objective_value")["Red"] == 120


@pytest.mark.parametrize(("level", "kept"), [(0, 752), (2, 752), (3, 852)])
def test_supply_3_cuts_corruption_and_the_loss_is_rounded_down(level, kept):
    assert skilled("supply", level, starting_points=1002).to(ANNOUNCEMENT).points("Red") == kept + 150


@pytest.mark.parametrize(
    ("skill", "level", "effect"),
    [
        ("medical", 1, "non-militia infantry have a platoon sergeant's team (PSG)"),
        ("medical", 2, "medic vehicles carry Regular medics"),
        ("medical", 3, "medic vehicles carry Elite medics"),
        ("supply", 1, "grenade launchers (GLs) for IFV infantry"),
        ("supply", 2, "grenade launchers (GLs) for IFV infantry and APC infantry"),
        ("supply", 3, "grenade launchers (GLs) for IFV infantry, APC infantry and non-militia truck infantry"),
        ("trainer", 1, "militia are Conscript"),
        ("trainer", 2, "militia are Conscript; non-militia infantry are Regular"),
        ("trainer", 3, "militia are Conscript; non-militia infantry are Elite"),
        ("reconnaissance", 1, "within 750 m of Redhome"),
        ("reconnaissance", 2, "within 1000 m of Redhome"),
        ("recruiting", 1, "1x untrained infantry squad"),
    ],
)
def test_a_level_shows_in_the_briefing(skill, level, effect):
    below, at = (as_text(skilled(skill, n).to(BATTLE).shown("GM", TakeBriefing())[0]) for n in (level - 1, level))
    assert effect in at
    assert effect not in below


def test_reconnaissance_overrides_the_zones_of_those_who_lack_its_first_or_second_level():
    war = skilled("reconnaissance", 3)
    war.knows("Blue", reconnaissance=2)
    war.knows("Green", reconnaissance=1)
    [sheet] = war.to(BATTLE).shown("GM", TakeBriefing())[0].sheets
    overrides = {faction: text.split(",")[0] for faction, part, text, _ in sheet.rows if part == "Zone overrides"}
    assert overrides == {"Red": "Green", "Blue": "Green"}


def test_reconnaissance_3_learns_every_hq_once_they_are_locked():
    war = skilled("reconnaissance", 3)
    war.knows("Green", reconnaissance=2)
    war.holds("Blue", "Farm")
    war.play("Blue", PlaceHq("Farm"))
    assert "Blue · Farm" not in war.told("Red") + war.status("Red") + war.ask("Red", Forces())
    war.to(BATTLE)
    assert "Blue · Farm\n  Green · Greenhome" in war.told("Red")
    assert "Blue · Farm" in war.status("Red")
    assert "Blue · Farm" not in war.told("Green") + war.status("Green")


def test_recruiting_gives_a_squad_per_objective_that_never_piles_up():
    war = skilled("recruiting", 1)
    war.holds("Red", "Farm", "Mill")
    assert "3x untrained infantry squad" in war.next_round().next_round().ask("Red", Forces())
    assert war.warlord("Red").inventory == {}


@pytest.mark.parametrize(("level", "bought"), [(2, [5, 5, 5]), (3, [8, 8, 5])])
def test_recruiting_3_allows_three_more_of_each_truck(level, bought):
    assert skilled("recruiting", level).buys("Red", "9 Ural, 9 Unimog, 9 Technical") == bought


def test_starred_levels_do_nothing_for_a_vassal_and_the_rest_still_work():
    war = skilled("reconnaissance", 3)
    war.knows("Red", recruiting=2)
    war.serves("Red", "Blue")
    assert war.buys("Red", "Ural") == [1]
    forces = war.to(BATTLE).ask("Red", Forces())
    assert "in the zone of its overlord, Blue" in forces
    assert "squad" not in forces
    assert "Their HQs" not in forces + war.told("Red")


@pytest.mark.parametrize("obstacle", ["Wire", "Surface mines", "Buried mines", "Bunker", "Trench", "AT ditch"])
def test_every_obstacle_and_work_can_be_removed_for_one_battles_briefing(obstacle):
    war = skilled("engineer", 3)
    war.owns("Red", obstacle)
    assert (bool(war.fields("Red", RemoveObstacles)), bool(war.fields("Blue", RemoveObstacles))) == (True, False)
    war.play("Red", RemoveObstacles((obstacle,)))
    assert obstacle not in war.to(BATTLE).warlord("Red").inventory
    assert obstacle not in war.next_round().ask("Red", Forces())


def test_a_removal_lapses_with_the_skill():
    war = skilled("engineer", 3)
    war.owns("Red", "Wire")
    war.play("Red", RemoveObstacles(("Wire",)))
    war.knows("Red", engineer=2)
    assert "Wire" in war.to(BATTLE).warlord("Red").inventory


def test_without_skills_a_faction_deploys_in_its_region_and_then_within_500_m():
    war = War(battle=1)
    assert "HQ · mobile\n    Deploys · in R and the common centre" in war.ask("Red", Forces())
    assert "HQ · Redhome\n    Deploys · within 500 m of Redhome" in war.next_round().ask("Red", Forces())


@pytest.mark.parametrize(
    ("skill", "level", "unit", "more"),
    [
        ("communications", 1, "Quadcopter", "COMMUNICATIONS 2"),
        ("communications", 2, "Quadcopter", None),
        ("demolition", 2, "VBIED 250", "DEMOLITION 3"),
        ("demolition", 3, "VBIED 250", None),
        ("recruiting", 2, "Ural", "RECRUITING 3"),
        ("recruiting", 3, "Ural", None),
    ],
)
def test_a_limit_names_the_level_that_would_raise_it(skill, level, unit, more):
    [verdict] = skilled(skill, level).verdicts("Red", f"9 {unit}")
    assert f"{more} allows more" in verdict.reason if more else "allows more" not in verdict.reason
