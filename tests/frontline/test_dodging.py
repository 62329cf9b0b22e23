"""A battle cannot be dodged: forfeits of one that may have been fought, and putting one off."""

import pytest

from engine import forfeits
from engine.audiences import PUBLIC
from engine.refusal import Refusal
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline.commands import Defer, GrantArmy, Losses, Move, PlaceArmy, Result, SetOwner
from engine.waiting import debts_of
from tests.frontline.positions import ROAD, Front, assault
from tests.support.refusals import wrong_step


def left_over():
    """The battle of C has waited a week, and Planning waits for Cat."""
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("R", "infantry")}
    front = Front(armies, owners={"B": "Red", "D": "Blue"}).orders(Ann="C")
    front.play("Bob", Defer())
    front.next_week()
    return front


def test_a_reported_battle_cannot_be_forfeited():
    with pytest.raises(Refusal, match="too late to forfeit"):
        assault().decide("Red", "Ann").offer_forfeit("Bob")


def test_a_forfeit_is_answered_with_the_result_even_while_bonuses_are_being_chosen():
    front = assault()
    front.offer_forfeit("Bob")
    assert {"Accept Bob's forfeit", "Report result"} <= set(front.labels("Ann"))
    front.decide("Red").play("Bob", Losses(("Veterans",)))
    assert (front.finish().army("Bob").points, front.game.forfeits) == (1300, [])


def test_a_side_that_is_offered_a_forfeit_is_not_also_asked_to_fight():
    front = assault()
    front.offer_forfeit("Bob")
    assert [prompt.owed for prompt in debts_of(RULES, front.game, front.ids["Ann"])] == [
        "accept Bob's forfeit, unless it was fought"
    ]
    assert not front.prompt("Ann", "Report result").rare
    assert "A forfeit is offered" in front.status()


def test_each_of_two_battles_is_forfeited_by_itself():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry")})
    front.correct(GrantArmy, "Ann", "infantry", "D")
    front.correct(GrantArmy, "Bob", "infantry", "R")
    front.correct(PlaceArmy, "Bob Army", "D")
    front.orders(Ann=Move("C", army="Ann"))
    fixtures = {fixture.title[-1]: fixture for fixture in RULES.fixtures(front.game, PUBLIC)}

    def offer(place):
        front.do(lambda effects: forfeits.offer(RULES, effects, fixtures[place], front.ids["Bob"]))

    offer("D")
    assert {"Report result: D", "Choose a bonus: C!"} <= set(front.moves("Bob"))
    offer("C")
    assert [label for label in front.labels("Ann") if label.startswith("Accept")] == [
        "Accept Bob's forfeit of the battle of D",
        "Accept Bob's forfeit of the battle of C",
    ]


def test_a_forfeited_battle_is_not_called_a_meeting():
    front = assault(owners={"N": "Blue"})
    front.forfeit("Bob")
    assert "C · Decided: Red wins by forfeit" in front.status()


def test_a_default_retreat_is_not_promised_while_its_battle_may_still_wait():
    front = assault()
    front.correct(SetOwner, "D", "Nobody")
    front.decide("Red", "Ann")
    assert front.prompt("Bob", "Retreat: Bob").default.text.endswith("if the report stands")
    assert front.finish().places() == {"Ann": "C", "Bob": "C"}


def test_the_coordinator_is_told_how_to_get_past_a_silent_loser():
    front = assault().decide("Red", "Ann")
    front.play("Ann", Losses())
    front.resolve()
    assert (front.awaited(), "with /gm answer" in front.status()) == ({"Bob"}, True)


def test_the_coordinator_is_told_what_to_do_with_a_report_that_cannot_stand_in_silence():
    front = assault(cells={"kind": {"C": "base"}}, weeks=1).decide("Red", "Ann")
    front.resolve()
    assert "the coordinator settles it or leaves it" in front.status()


def test_a_forfeit_that_nobody_answers_stands():
    front = assault()
    front.offer_forfeit("Bob")
    assert "Red takes C by forfeit" in front.next_week()


def test_a_forfeit_in_planning_is_answered_with_the_result_and_its_losses_follow_in_the_action_step():
    front = left_over()
    assert wrong_step("Action") in front.refusal("Ann", Result("Red"))
    front.offer_forfeit("Bob")
    assert (front.places()["Bob"], front.moves("Ann"), front.moves("Bob")) == ("C", ["Report result: C"], [])
    assert "The forfeit lapses" in front.play("Ann", Result("Red"))
    assert front.orders().moves("Bob")[1:] == [
        "Agree!",
        "Dispute",
        "Change the result and enter losses",
        "Change the result",
        "Losses: Bob!",
    ]


def test_a_forfeit_in_planning_that_is_accepted_frees_the_armies():
    front = left_over()
    front.offer_forfeit("Bob")
    front.play("Ann", forfeits.AcceptForfeit("1", front.ids["Bob"]))
    assert (front.places()["Bob"], front.awaited()) == ("D", {"Ann", "Bob", "Cat"})


def test_a_forfeit_says_what_it_would_destroy():
    assert not assault().forfeit_losses("Bob")
    losses = assault(links=ROAD, owners={"D": "Red"}, cells={"kind": {"C": "base"}}).forfeit_losses("Bob")
    assert losses == "Bob has nowhere to fall back to, and will be destroyed. Blue will lose its base, C."


def test_the_coordinator_can_say_that_a_forfeited_battle_was_fought():
    front = assault(owners={"N": "Blue"})
    front.forfeit("Bob")
    front.play("GM", Result("Blue"))
    assert front.awaited() == {"Ann", "Bob"}
    assert front.finish().places() == {"Ann": "B", "Bob": "C"}


def test_not_this_week_says_what_it_costs():
    assert "Bob can take no order next week" in assault().warning("Bob", Defer())
    assert "the coordinator decides" in left_over().orders().warning("Bob", Defer())


@pytest.mark.parametrize("stalling", [Defer(), Result("Blue"), None])
def test_a_battle_waits_a_second_week_only_on_the_coordinators_word(stalling):
    front = left_over().orders()
    if isinstance(stalling, Result):
        front.decide("Red", "Ann")
    if stalling:
        assert "The coordinator" in front.calls("Bob", stalling)
    front.resolve()
    front.resolve()
    assert (front.game.step, front.moves("GM")) == ("Action", ["Settle the result: C!", "Leave C for next week"])
    front.play("GM", Defer())
    assert (front.game.step, list(front.game.battles)) == ("Announcement", ["C"])


def test_the_coordinator_can_make_a_side_that_keeps_putting_a_battle_off_forfeit_it():
    front = left_over().orders()
    front.play("Bob", Defer())
    front.forfeit("Bob")
    assert (front.places()["Bob"], RULES.fixtures(front.game, PUBLIC)) == ("D", [])


def test_a_side_cannot_put_a_battle_off_past_the_end_of_the_war():
    front = assault(weeks=1)
    front.play("Bob", Defer())
    assert front.moves("GM") == ["Settle the result: C!", "Leave C undecided"]
    assert "ends the war without a result" in front.play("GM", Defer())


def test_a_loser_cannot_put_off_a_report_that_would_stand():
    assert "Agree with it, or dispute it" in assault().decide("Red", "Ann").refusal("Bob", Defer())
