"""What a battle costs."""

import pytest

from engine import referee
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline.commands import Losses, Muster, Result, SetOwner
from tests.frontline.positions import assault
from tests.support.refusals import not_found, out_of_range

POOLED = Muster(kind="infantry", troops=1000)


def cut_off_winner(army="mechanized"):
    front = assault(army).decide("Red")
    for place in "BNS":
        front.correct(SetOwner, place, "Blue")
    return front


def test_destroyed_units_stay_lost_and_an_army_that_loses_all_is_gone():
    front = assault(blue=Muster(units="Last Stand, 100, Troops"))
    assert "Report the result at C first" in front.refusal("Ann", Losses())
    front.decide("Red")
    assert not_found("Veterans") in front.refusal("Ann", Losses(stunned=("Veterans",)))
    front.play("Ann", Losses(("Outriders",)))
    front.play("Ann", Losses(("Veterans, First",)))
    front.play("Bob", Losses(("Last",)))
    assert "Bob is wiped out at C" in front.next_week()
    assert [unit.name for unit in front.army("Ann").lost] == ["Veterans", "First Platoon"]
    assert front.army("Ann").points == 1000


def test_a_winner_that_is_wiped_out_still_takes_the_territory():
    front = assault(red=Muster(units="Forlorn Hope, 100, Troops")).decide("Red")
    front.play("Ann", Losses(("Forlorn Hope",)))
    assert (front.finish().places(), front.held("Red")) == ({"Bob": "D"}, "ABCR")


@pytest.mark.parametrize(
    ("army", "losses", "why"),
    [
        ("mechanized", Losses(troops=100), "has a roster, so name the units"),
        (POOLED, Losses(troops=1001), out_of_range(0, 1000)),
        ("mechanized", Losses(fired="Rocket Battery"), "Say how many"),
        ("mechanized", Losses(fired="Rocket Battery 5"), out_of_range(0, 4)),
        ("mechanized", Losses(fired="Battle Tank 1"), "no “Battle Tank” with limited ammunition"),
    ],
)
def test_impossible_losses_are_refused(army, losses, why):
    assert why in assault(army).decide("Red").refusal("Ann", losses)


@pytest.mark.parametrize(("lost", "warned"), [(999, False), (1000, True)])
def test_losing_a_whole_army_wants_a_second_look(lost, warned):
    def warning(effects):
        referee.play(RULES, effects, 1, Losses(troops=lost))
        return effects.warning

    assert bool(assault(POOLED).decide("Red").do(warning)) == warned


def test_losses_follow_the_coordinators_ruling_as_they_do_a_report():
    front = assault()
    front.play("GM", Result("Red"))
    assert "loses Veterans (200 points)" in front.play("Ann", Losses(("Veterans",)))


def test_the_form_requires_nothing_and_reopens_as_it_was_left():
    front = cut_off_winner()
    assert front.prompt("Ann", "Losses: Ann").build(dict.fromkeys(front.fields("Ann", "Losses: Ann"))) == Losses(army=1)
    front.play("Ann", Losses(("Veterans",), ("Battle Tank",), ("Scout Cars",), "Rocket 0"))
    fields = front.fields("Ann", "Change losses: Ann").values()
    assert [field.prefill for field in fields] == [["Veterans"], ["Battle Tank"], ["Scout Cars"], "0x Rocket Battery"]
    assert [(field.required, getattr(field, "many", True)) for field in fields] == [(False, True)] * 4


def test_points_lost_reopen_as_they_were_entered():
    front = assault(POOLED).decide("Red")
    front.play("Ann", Losses(troops=350))
    assert front.fields("Ann", "Change losses: Ann")["troops"].prefill == 350


def test_losses_are_not_left_to_a_default():
    front = assault().decide("Red", "Ann")
    front.resolve()
    assert (front.game.step, front.moves("Ann"), front.moves("Bob")) == ("Action", ["Losses: Ann!"], ["Losses: Bob!"])


def test_damage_is_asked_of_vehicles_and_rounds_of_units_that_have_some_left():
    assert list(cut_off_winner(Muster(units="Squad, 100, Troops")).fields("Ann", "Losses: Ann")) == ["destroyed"]
    fields = cut_off_winner("infantry").fields("Ann", "Losses: Ann")
    assert (list(fields["stunned"].options), "fired" in fields) == (["Battle Tank"], False)


def test_a_second_battle_adds_to_the_damage_and_rounds_of_the_first():
    front = cut_off_winner()
    front.play("Ann", Losses(immobilized=("Battle Tank",), fired="Rocket 3"))
    front.next_week()
    front.orders(Bob="C").decide("Red")
    assert out_of_range(0, 1) in front.refusal("Ann", Losses(fired="Rocket 2"))
    front.play("Ann", Losses(stunned=("Battle Tank",), fired="Rocket 1"))
    tank, rockets = front.finish().army("Ann").units[-2:]
    assert (tank.damage, rockets.spent) == ("immobilized", 4)


def test_an_army_in_supply_and_a_unit_that_is_lost_have_all_their_rounds():
    front = assault("mechanized", "mechanized").decide("Red")
    front.play("Ann", Losses(fired="Rocket 3"))
    front.play("Bob", Losses(("Rocket",), fired="Rocket 3"))
    front.finish()
    assert (front.army("Ann").units[-1].spent, front.army("Bob").lost[0].spent) == (0, 0)
