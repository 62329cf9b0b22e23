import pytest

from engine.rulesets.frontline.commands import (
    ClearZone,
    Hold,
    HoldTheRest,
    Losses,
    Muster,
    Raise,
    Reinforce,
    RemoveArmy,
    SetOwner,
    ShowReserve,
)
from tests.frontline.positions import Front, assault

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
    assert "100 Elites, and your side's reserve has 0" in front.refusal("Ann", Reinforce(("Veterans",)))
    front.orders(Ann=Reinforce(("Squad, Squad 2",), units=RUSS))
    assert names(front) == ["Command", "Veterans 2", "Platoon", "Squad", "Squad 2", "Leman Russ"]
    assert [unit.name for unit in front.army("Ann").lost] == ["Veterans"]
    assert front.reserve("Red") == {"Troops": 240}


def test_army_b_replenishes_its_veterans_and_then_takes_a_platoon_for_its_basilisk():
    front = mauled(losses=Losses(("Basilisk, Veterans, Veterans 2",)))
    front.fund(Elites=300, Troops=360)
    assert "125 Heavy Support, and your side's reserve has 0" in front.refusal("Ann", Reinforce(("Basilisk",)))
    assert "Like for like comes first" in front.refusal("Ann", Reinforce(units=PLATOON))
    assert "lost Veterans 2 (100)" in front.refusal("Ann", Reinforce(("Veterans",), units=PLATOON))
    front.orders(Ann=Reinforce(("Veterans, Veterans 2",), units=PLATOON))
    assert names(front) == ["Command", "Squad", "Squad 2", "Platoon", "Veterans", "Veterans 2", "Platoon 2"]
    assert front.reserve("Red") == {"Elites": 100, "Troops": 240}


def test_an_army_cannot_pass_army_points():
    front = mauled(losses=Losses(("Basilisk",)))
    front.fund(Heavy=500)
    assert "to 1525 points, and the limit is 1500" in front.refusal("Ann", Reinforce(units=RUSS))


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


@pytest.mark.parametrize("levy", [Raise(name="Levy", units=PLATOON), Raise(name="Levy", kind="infantry", troops=120)])
def test_a_commander_with_no_army_may_raise_one_at_a_base(levy):
    front = Front({"Ann": ("C", "infantry"), "Bob": ("Z", "infantry")})
    assert "no army left" in front.refusal("Ann", levy)
    front.correct(RemoveArmy, "Ann")
    assert "has 0 to spare" in front.refusal("Ann", levy)
    front.fund(Troops=200)
    front.orders(Ann=levy)
    assert (front.army("Levy").place, front.army("Levy").points, front.reserve("Red")) == ("R", 120, {"Troops": 80})


def test_without_an_army_a_commander_can_wait_and_without_a_base_is_not_asked():
    front = Front({"Ann": ("C", "infantry"), "Bob": ("Z", "infantry")})
    front.correct(RemoveArmy, "Ann")
    assert front.awaited() == {"Ann", "Bob"}
    front.correct(SetOwner, "R", "Nobody")
    assert front.awaited() == {"Bob"}
    assert "holds none" in front.refusal("Ann", Raise(units=PLATOON))
    assert "raise no army" in front.play("Ann", HoldTheRest())
