import pytest

from engine.refusal import Refusal
from engine.rulesets.frontline import RULES, reserves, scenario
from engine.rulesets.frontline.commands import AddArmy, ChooseSide, DropArmy, HoldTheRest, Move, Muster, ShowOrders
from engine.sheets import Row
from tests.frontline.positions import NAMES, Front, quiet, started
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import ambiguous, not_found, out_of_range, unreadable, wrong_step


def teams(game):
    return {side.name: game.names(game.commanders(number)) for number, side in game.sides.items()}


def test_with_no_choices_made_a_club_starts_on_the_ready_scenario():
    game = started(EngineHarness(RULES, NAMES[:4]))
    assert teams(game) == {"Red": "Ann and Cat", "Blue": "Bob and Dee"}
    assert [(army.place, army.points) for army in game.armies.values()] == [
        *[("Fort Aquila", 1500)] * 2,
        *[("Wolf Keep", 1500)] * 2,
    ]
    assert reserves.held(game, 1) == reserves.held(game, 2) == {"HQ": 100, "Troops": 500, "Heavy Support": 500}


def test_those_who_do_not_choose_fill_the_smallest_side_and_an_empty_side_is_dropped():
    cogs = EngineHarness(RULES, NAMES[:3], sides=4)
    cogs.play("Ann", ChooseSide("Yellow"))
    cogs.play("Bob", ChooseSide("yel"))
    assert teams(started(cogs)) == {"Red": "Cat", "Yellow": "Ann and Bob"}


def test_a_war_needs_two_sides():
    cogs = EngineHarness(RULES, NAMES[:2])
    for name in NAMES[:2]:
        cogs.play(name, ChooseSide("Red"))
    with pytest.raises(Refusal, match="Somebody has to take another side"):
        cogs.start()


@pytest.mark.parametrize(
    ("units", "kind"),
    [
        ("A, 50, Troops, foot; B, 50, Troops, vehicle", "mechanized"),
        ("A, 51, Troops, foot; B, 49, Troops, vehicle", "infantry"),
        ("A, 51, Troops, foot; B, 49, Troops, jump", "infantry"),
        ("A, 50, Troops; B, 50, Troops, cavalry", "mechanized"),
        ("A, 50, Troops; B, 25, Troops, skimmer; C, 25, Troops, vehicle", "mechanized"),
        ("A, 50, Troops, vehicle; B, 25, Troops, flier; C, 25, Troops, skimmer", "airborne"),
        ("A, 50, Troops; B, 25, Troops, jump; C, 25, Troops, deep strike", "airborne"),
        ("A, 50, Troops; B, 25, Troops, jump; C, 25, Troops, vehicle", "infantry"),
        ("A, 100, Troops, drop pod", "infantry"),
    ],
)
def test_an_armys_class_is_the_fastest_for_which_half_its_points_qualify(units, kind):
    assert f": {kind}, 100 points" in EngineHarness(RULES, NAMES[:2]).play("Ann", Muster(units=units))


@pytest.mark.parametrize("kind", scenario.ROSTERS)
@pytest.mark.parametrize("points", [1000, 1500])
def test_a_ready_roster_is_of_its_class_and_fits_the_campaign(kind, points):
    front = Front({"Ann": ("R", kind), "Bob": ("Z", kind)}, army_points=points)
    assert points - 7 <= front.army("Ann").points <= points
    assert f"#1 Ann · {kind}" in front.ask("Ann", ShowOrders())


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Muster(), "either the army's units, or its points"),
        (Muster(units="Tank, 1501, Heavy"), out_of_range(1501, 1500)),
        (Muster(kind="infantry", hq=1, troops=1500), out_of_range(1501)),
        (Muster(units="Tank, 5, Heavy, vehicle, 1, 1, 1"), "is not a unit"),
        (Muster(units="Tank 150 Heavy"), "is not a unit"),
        (Muster(units="Tank, lots, Heavy"), unreadable("Tank", "lots")),
        (Muster(units="Tank, -5, Heavy"), out_of_range("Tank", 1, 100000, -5)),
        (Muster(units="Tank, 5, Lords of War"), not_found("Lords of War")),
        (Muster(units="Tank, 5, Heavy, teleport"), not_found("teleport")),
        (Muster(units="Tank, 5, Heavy, vehicle, 51"), out_of_range("Tank", 0, 50)),
        (Muster(units="Grot, 1, Troops;" * 101), out_of_range(0, 100)),
        (Muster(units="x" * 4001), out_of_range(4000)),
        (Muster(troops=500), "Say which kind of army"),
        (Muster(kind="infantry", troops=-1), out_of_range("Troops", 0)),
        (Muster(name="bob army"), "already an army called Bob Army"),
        (DropArmy(), "your only army"),
        (Move("Vigil"), wrong_step("Planning")),
    ],
)
def test_a_bad_muster_is_refused(command, why):
    assert why in EngineHarness(RULES, NAMES[:2]).refusal("Ann", command)


def test_a_commander_with_several_armies_orders_each():
    cogs = EngineHarness(RULES, NAMES[:2])
    cogs.play("Ann", AddArmy("airborne", "Hawks"))
    cogs.play("Ann", AddArmy("infantry"))
    cogs.play("Ann", DropArmy("Ann Army 2"))
    started(cogs)
    assert ambiguous("Ann Army", "Hawks") in cogs.refusal("Ann", Move("Vigil"))
    assert not_found("Bob Army") in cogs.refusal("Ann", Move("Vigil", army="Bob Army"))
    cogs.play("Ann", Move("Salt Marsh", army="Hawks"))
    assert cogs.awaited() == {"Ann", "Bob"}
    assert cogs.play("Ann", HoldTheRest()) == "Ann Army will hold at Fort Aquila."
    assert cogs.awaited() == {"Bob"}


def test_a_roster_over_a_lowered_limit_is_trimmed_and_only_its_owner_is_told():
    cogs = EngineHarness(RULES, NAMES[:2])
    cogs.play("Ann", Muster(units="Core, 900, Troops; Guard, 100, HQ; Titan, 500, Heavy"))
    cogs.play("Bob", Muster(kind="infantry", troops=1500))
    cogs.set("army_points", 1000)
    assert [army.points for army in started(cogs).armies.values()] == [1000, 1000]
    assert "has only Core (900) and Guard (100)" in cogs.told("Ann")
    assert "Core" not in cogs.told("Bob")


def test_the_settings_are_the_texts_and_the_manuals():
    settings = EngineHarness(RULES, NAMES[:2]).game.settings
    assert (settings.army_points, settings.weeks, settings.supply) == (1500, 10, "neighbour")
    assert (settings.city_yield, settings.factory_yield, settings.sides, settings.map_size) == (500, 500, 2, None)


def test_commanders_are_dealt_matching_ready_armies_and_wear_the_colour_of_their_side():
    cogs = EngineHarness(RULES, NAMES)
    classes = [drafts[0].ready for drafts in cogs.game.drafts.values()]
    assert classes == ["mechanized", "mechanized", "airborne", "airborne", "infantry", "infantry"]
    assert [sheet.colour for sheet in cogs.game.factions.values()] == ["red", "blue"] * 3
    cogs.play("Ann", ChooseSide("Blue"))
    assert cogs.game.factions[1].colour == "blue"
    assert "Blue · Ann, Dee and Fay · 3 armies" in cogs.status()


def test_a_commander_has_one_to_twelve_armies():
    cogs = EngineHarness(RULES, NAMES[:2])
    assert "Drop an army" not in cogs.labels("Ann")
    for _ in range(11):
        assert "Add an army" in cogs.labels("Ann")
        cogs.play("Ann", AddArmy("infantry"))
        assert "Drop an army" in cogs.labels("Ann")
    assert "Add an army" not in cogs.labels("Ann")
    assert out_of_range(12) in cogs.refusal("Ann", AddArmy("infantry"))


def test_a_roster_and_a_name_can_be_given_together_typed_or_as_a_sheet():
    cogs, rows = (
        EngineHarness(RULES, NAMES[:2]),
        (Row(2, {"name": "Wing", "points": 90, "slot": "Troops", "moves": "jump"}),),
    )
    assert "Hawks: airborne, 90 points" in cogs.play("Ann", Muster(name="Hawks", rows=rows))
    assert "Moles: infantry, 80 points" in cogs.play("Ann", Muster(name="Moles", units="Squad, 80, Troops"))


def test_rosters_and_the_shape_of_the_map_are_fixed_at_the_start():
    assert "have taken the field" in quiet().refusal("Ann", Muster(kind="airborne"))
    assert "map_size" not in [setting.field.name for setting in RULES.settings(started(EngineHarness(RULES, NAMES)))]


def test_the_ready_army_form_opens_on_the_army_as_it_is():
    cogs = EngineHarness(RULES, NAMES[:2])
    [prompt] = [prompt for prompt in RULES.prompts(cogs.game, 1) if prompt.label == "Take a ready army"]
    assert [field.prefill for field in prompt.fields({})] == ["mechanized", "Ann Army"]
