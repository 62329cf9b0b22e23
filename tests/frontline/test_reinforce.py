import pytest

from engine.refusal import Refusal
from engine.rulesets.frontline.commands import (
    AlterRoster,
    ClearZone,
    GrantArmy,
    Hold,
    Losses,
    Muster,
    Reinforce,
    SetZone,
    ShowReserve,
)
from tests.frontline.positions import SQUAD, Front, assault, quiet
from tests.support.refusals import cannot_afford, out_of_range

GUARD = Muster(
    units="Command, 880, HQ; Basilisk, 125, Heavy, vehicle; Veterans, 100, Elites; Veterans, 100, Elites;"
    "Squad, 60, Troops; Squad, 60, Troops; Platoon, 175, Troops"
)
RUSS, PLATOON = "Leman Russ, 150, Heavy Support, vehicle", "Platoon, 120, Troops"


def mauled(army=GUARD, losses=None):
    front = assault(red=army).decide("Red")
    front.play("Ann", losses)
    front.next_week()
    return front


def names(front):
    return [unit.name for unit in front.army("Ann").units]


def test_army_a_replaces_its_basilisk_and_squads_but_not_its_veterans():
    front = mauled(losses=Losses(("Basilisk, Veterans, Squad, Squad 2",)))
    front.fund(Heavy=150, Troops=360)
    assert cannot_afford(100, "Elites", 0) in front.refusal("Ann", Reinforce(("Veterans",)))
    front.orders(Ann=Reinforce(("Squad, Squad 2",), units=RUSS))
    assert names(front) == ["Command", "Veterans 2", "Platoon", "Squad", "Squad 2", "Leman Russ"]
    assert [unit.name for unit in front.army("Ann").lost] == ["Veterans"]
    assert front.reserve("Red") == {"Troops": 240}


def test_army_b_replenishes_its_veterans_and_then_takes_a_platoon_for_its_basilisk():
    front = mauled(losses=Losses(("Basilisk, Veterans, Veterans 2",)))
    front.fund(Elites=300, Troops=360)
    assert cannot_afford(125, "Heavy Support", 0) in front.refusal("Ann", Reinforce(("Basilisk",)))
    assert "Like for like comes first" in front.refusal("Ann", Reinforce(units=PLATOON))
    assert "lost Veterans 2 (100)" in front.refusal("Ann", Reinforce(("Veterans",), units=PLATOON))
    front.orders(Ann=Reinforce(("Veterans, Veterans 2",), units=PLATOON))
    assert names(front) == ["Command", "Squad", "Squad 2", "Platoon", "Veterans", "Veterans 2", "Platoon 2"]
    assert front.reserve("Red") == {"Elites": 100, "Troops": 240}


def test_an_army_cannot_pass_army_points():
    front = mauled(losses=Losses(("Basilisk",)))
    front.fund(Heavy=500)
    assert out_of_range(1525, 1500) in front.refusal("Ann", Reinforce(units=RUSS))


def test_an_army_without_a_roster_loses_and_regains_points_by_slot():
    front = mauled(Muster(kind="airborne", hq=200, troops=1000), Losses(troops=400))
    front.fund(Troops=300, Elites=500)
    assert "Like for like" in front.refusal("Ann", Reinforce(troops=200, elites=100))
    front.orders(Ann=Reinforce(troops=300, elites=100))
    assert {unit.slot: unit.points for unit in front.army("Ann").units} == {"HQ": 200, "Elites": 100, "Troops": 900}
    assert [(unit.slot, unit.points) for unit in front.army("Ann").lost] == [("Troops", 100)]


def test_team_mates_share_the_reserve_and_a_changed_order_frees_it():
    small = Muster(units="Squad, 100, Troops")
    front = Front({"Ann": ("R", small), "Bob": ("Z", "infantry"), "Cat": ("R", small)})
    front.fund(Troops=200)
    front.play("Ann", Reinforce(units=PLATOON))
    front.play("Ann", Reinforce(units=PLATOON))
    assert "After your side's orders · 80 Troops" in front.ask("Cat", ShowReserve())
    assert "has 80 to spare" in front.refusal("Cat", Reinforce(units=PLATOON))
    front.play("Ann", Hold())
    assert front.orders(Cat=Reinforce(units=PLATOON)).army("Cat").points == 220


def test_a_line_through_neutral_land_does_not_carry_reinforcements():
    front = Front({"Ann": ("C", Muster(units="Squad, 100, Troops")), "Bob": ("Z", "infantry")})
    front.fund(Troops=200)
    assert "neither on its base nor beside a friendly" in front.refusal("Ann", Reinforce(units=PLATOON))
    assert "Reinforce" not in front.labels("Ann")


def test_a_landing_zone_brings_in_500_and_then_1000_a_week_for_all_who_stand_on_it():
    wing, squad = Muster(units="Wing, 100, Troops, skimmer"), Muster(units="Squad, 100, Troops")
    armies = {"Ann": ("C", wing), "Bob": ("Z", "infantry"), "Cat": ("C", squad)}
    front = Front(armies, owners={"B": "Blue", "C": "Red", "D": "Blue"})
    front.fund(Troops=5000)
    assert "Only airborne armies" in front.refusal("Cat", ClearZone())
    front.orders(Ann=ClearZone()).next_week()
    assert "can bring in 500 more" in front.refusal("Cat", Reinforce(units="Horde, 501, Troops"))
    front.play("Cat", Reinforce(units="Horde, 300, Troops"))
    assert "can bring in 200 more" in front.refusal("Ann", Reinforce(units="Horde, 201, Troops"))
    front.orders(Ann=ClearZone()).next_week()
    assert "already expanded" in front.refusal("Ann", ClearZone())
    assert "can bring in 1000 more" in front.refusal("Cat", Reinforce(units="Horde, 1001, Troops"))
    assert front.orders(Cat=Reinforce(units="Horde, 1000, Troops")).army("Cat").points == 1400


def test_reinforcements_are_ready_before_this_weeks_battle():
    front = Front({"Ann": ("R", Muster(units="Squad, 100, Troops")), "Bob": ("A", "infantry")})
    front.fund(Troops=120)
    front.orders(Ann=Reinforce(units=PLATOON), Bob="R")
    assert front.army("Ann").points == 220
    assert "Red defends" in front.briefing()


def test_income_follows_the_settings_and_the_maps_own_yields():
    cells = {
        "kind": {"A": "city", "B": "factory", "C": "city", "E": "city"},
        "yield": {"C": 70, "D": 30},
        "slot": {"C": "Elites"},
    }
    armies = {"Ann": ("R", "infantry"), "Bob": ("Z", "infantry")}
    front = Front(armies, owners=dict.fromkeys("ABCD", "Red"), cells=cells, city_yield=200, factory_yield=100)
    assert front.reserve("Red") == {"Troops": 230, "Heavy Support": 100, "Elites": 70}
    assert front.reserve("Blue") == {}
    front.orders().next_week()
    assert front.reserve("Red") == {"Troops": 460, "Heavy Support": 200, "Elites": 140}


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (Reinforce(), "Name at least one unit"),
        (Reinforce(troops=100), "has a roster, so name its new units"),
        (Reinforce(units="Grot, 1, Troops;" * 99), out_of_range(1, 100)),
    ],
)
def test_a_bad_reinforcement_is_refused(order, why):
    assert why in quiet(Muster(units="Boss, 1, HQ; Grot, 1, Troops")).refusal("Ann", order)


def test_an_army_can_be_filled_to_the_last_point_and_its_side_is_told():
    front = quiet(SQUAD)
    front.fund(Troops=1400)
    assert front.orders(Ann=Reinforce(units="Horde, 1400, Troops")).army("Ann").points == 1500
    assert ("reinforced with Horde" in front.told("Cat"), "Horde" in front.told("Bob")) == (True, False)


@pytest.mark.parametrize(("elites", "replaceable"), [(99, False), (100, True)])
def test_like_for_like_binds_only_if_the_reserve_can_pay_for_the_lost_unit(elites, replaceable):
    front = mauled(losses=Losses(("Veterans",)))
    front.fund(Elites=elites, Troops=60)
    answer = (front.refusal if replaceable else front.play)("Ann", Reinforce(units="Squad, 60, Troops"))
    assert ("Like for like" in answer) == replaceable


def test_like_for_like_does_not_bind_if_the_replacements_leave_no_room_for_the_lost_unit():
    front = mauled(losses=Losses(("Basilisk, Veterans",)))
    front.fund(Heavy=150, Elites=100, Troops=60)
    assert front.orders(Ann=Reinforce(units=f"{RUSS}; Squad, 60, Troops")).army("Ann").points == 1485


def test_a_new_unit_replaces_the_whole_of_the_lost_one_nearest_in_points():
    front = mauled(losses=Losses(("Squad, Platoon",)))
    front.fund(Troops=400)
    front.orders(Ann=Reinforce(units="Company, 160, Troops"))
    assert [(unit.name, unit.points) for unit in front.army("Ann").lost] == [("Squad", 60)]


def test_points_beyond_a_slots_losses_wait_for_the_other_slots_losses():
    front = mauled(Muster(kind="infantry", hq=200, troops=1000), Losses(hq=100, troops=100))
    front.fund(Troops=300, HQ=1)
    assert "Like for like" in front.refusal("Ann", Reinforce(troops=101))
    front.orders(Ann=Reinforce(units="Squad, 60, Troops; Squad, 40, Troops"))
    assert [(unit.slot, unit.points) for unit in front.army("Ann").lost] == [("HQ", 100)]


def test_the_form_offers_what_the_armys_own_order_has_taken_and_an_lz_limits_it():
    pooled = Muster(kind="airborne", troops=100)
    armies = {"Ann": ("C", pooled), "Bob": ("Z", "infantry"), "Cat": ("C", pooled), "Eve": ("R", pooled)}
    front = Front(armies, owners={"B": "Blue", "C": "Red", "D": "Blue"})
    front.correct(SetZone, "C", "Cleared")
    front.fund(Troops=2000)
    assert front.fields("Eve", "Reinforce")["troops"].high == 1400
    front.play("Eve", Reinforce(troops=1400))
    front.play("Ann", Reinforce(troops=500))
    assert front.fields("Ann", "Reinforce")["troops"].high == 500
    with pytest.raises(Refusal, match="LZ can bring in no more"):
        front.fields("Cat", "Reinforce")


def test_a_commander_of_several_depleted_armies_picks_one_first():
    front = mauled(losses=Losses(("Basilisk",)))
    front.correct(GrantArmy, "Ann", "infantry", "R")
    front.correct(AlterRoster, "Ann Army", remove="Veterans")
    front.fund(Heavy=125)
    assert list(front.fields("Ann", "Reinforce")) == ["army"]
    _, replace, units = front.fields("Ann", "Reinforce", army="Ann").values()
    assert (replace.many, replace.required, units.required) == (True, False, False)
