"""Raising an army from the reserve."""

import pytest

from engine.rulesets.frontline.commands import HoldTheRest, Raise, Reinforce, RemoveArmy, SetOwner
from tests.frontline.positions import SQUAD, Front

PLATOON = "Platoon, 120, Troops"


def without_an_army(**options):
    front = Front({"Ann": ("R", "infantry"), "Bob": ("Z", SQUAD), "Cat": ("R", SQUAD)}, **options)
    front.correct(RemoveArmy, "Ann")
    front.fund(Troops=200)
    return front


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


def test_a_pass_lasts_one_week():
    front = without_an_army()
    assert front.moves("Ann") == ["Raise an army", "Raise one by points", "Pass!"]
    front.play("Ann", HoldTheRest())
    assert "Ann" not in front.awaited()
    front.orders().next_week()
    assert "Ann" in front.awaited()


def test_a_levy_holds_its_own_sides_points_until_it_is_changed():
    front = without_an_army()
    front.fund("Blue", Troops=120)
    front.play("Ann", Raise(units=PLATOON))
    front.play("Ann", Raise(units=PLATOON))
    assert "has 80 to spare" in front.refusal("Cat", Reinforce(units=PLATOON))
    assert front.orders(Bob=Reinforce(units=PLATOON)).army("Bob").points == 220


def test_the_base_is_asked_for_only_if_there_are_several():
    assert list(without_an_army().fields("Ann", "Raise an army")) == ["units", "name"]
    front = without_an_army(owners={"B": "Red"}, cells={"kind": {"B": "base"}})
    assert list(front.fields("Ann", "Raise one by points")) == ["base", "kind", "troops", "name"]
    assert "Ann raises Levy at B" in front.orders(Ann=Raise("B", "Levy", units=PLATOON)).told()
