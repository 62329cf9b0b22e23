"""How a result comes to stand: reports, agreement, disputes, silence and battles that wait."""

import pytest

from engine.rulesets.frontline.commands import (
    Agree,
    Defer,
    Dispute,
    GrantArmy,
    Losses,
    Move,
    RemoveArmy,
    Result,
    Retreat,
    SetOwner,
)
from tests.frontline.positions import CROSSROADS, ROAD, Front, assault, melee
from tests.support.refusals import ambiguous, not_found


def test_a_report_asks_the_enemy_to_agree_or_dispute():
    front = assault(owners={"N": "Blue"})
    assert front.calls("Ann", Result("Red")) == {"Bob"}
    assert front.moves("Ann") == ["Change the result and enter losses", "Change the result", "Losses: Ann!"]
    assert front.moves("Bob") == [
        "Agree and enter losses",
        "Agree!",
        "Dispute",
        "Change the result and enter losses",
        "Change the result",
        "Losses: Bob!",
        "Retreat: Bob!",
    ]
    assert "Red reports: Red wins" in front.status()
    assert front.calls("Bob", Agree()) == set()
    assert "Decided: Red wins" in front.status()
    assert "C is decided" in front.refusal("Bob", Defer())


def test_a_team_mates_word_does_not_confirm_a_report():
    front = melee().decide("Red", "Ann", "Cat")
    assert "your own side's report" in front.refusal("Cat", Agree())
    assert "Agree!" in front.moves("Bob")


def test_a_battle_of_three_sides_needs_the_word_of_all():
    front = melee("Green").decide("Draw")
    assert "Agree!" in front.moves("Cat")
    front.play("Cat", Agree())
    assert "Decided: a draw" in front.status()


def test_a_dispute_holds_a_battle_until_any_member_of_that_side_agrees():
    front = melee().decide("Blue", "Bob")
    assert front.calls("Ann", Dispute()) == {"The coordinator"}
    assert (front.awaited(), front.game.battles["C"].verdict) == ({"The coordinator"}, None)
    front.play("Cat", Agree())
    assert "Decided: Blue wins" in front.status()
    assert "C is decided" in front.refusal("Ann", Dispute())


def test_a_team_mates_other_account_changes_the_report_and_is_no_dispute():
    front = melee().decide("Red", "Ann").decide("Draw", "Cat")
    assert (front.game.battles["C"].disputed, front.prompt("Bob", "Agree").default.command) == (False, Defer(1))


def test_a_report_is_still_its_sides_when_its_maker_has_left():
    front = melee().decide("Red", "Ann")
    front.correct(RemoveArmy, "Ann")
    assert "your own side's report" in front.refusal("Cat", Agree())
    assert front.decide("Red", "Cat").game.battles["C"].verdict is None


def test_a_third_side_cannot_end_a_dispute_between_the_others():
    front = melee("Green").decide("Red", "Ann").decide("Blue", "Bob")
    assert front.moves("Cat") == [
        "Agree",
        "Dispute",
        "Change the result and enter losses",
        "Change the result",
        "Losses: Cat",
    ]
    assert "as it now stands" in front.warning("Cat", Agree())
    front.play("Cat", front.prompt("Cat", "Agree").build({}))
    assert "Blue reports: Blue wins. Confirmed by Green. Disputed by Red." in front.status()
    assert front.calls("Ann", Agree()) == {"Bob", "Cat"}
    assert "Decided: Blue wins" in front.status()


def test_a_dispute_and_its_settlement_reach_those_who_must_act():
    front = assault().decide("Red", "Ann")
    assert front.moves("GM") == ["Settle the result: C"]
    assert front.calls("Bob", Result("Blue")) == {"The coordinator", "Ann"}
    assert "C is disputed" in front.told("Ann")
    assert front.moves("GM") == ["Settle the result: C!", "Leave C for next week"]
    assert front.calls("GM", Result("Draw")) == {"Ann", "Bob"}
    assert "a draw at C" in front.told()


def test_a_commander_in_two_battles_is_asked_about_each_by_name():
    front = Front({"Ann": ("A", "infantry"), "Bob": ("B", "infantry"), "Dee": ("E", "infantry")})
    front.correct(GrantArmy, "Ann", "infantry", "D")
    front.play("Ann", Move("E", army="Ann Army"))
    front.orders(Ann=Move("B", army="Ann"))
    assert {"Choose a bonus: B!", "Choose a bonus: E!"} <= set(front.moves("Ann"))
    assert ambiguous(2) in front.refusal("Ann", Result("Red"))
    assert not_found("E") in front.refusal("Bob", Result("Blue", "E"))
    front.play("Ann", Result("Red", "E"))
    assert ("Agree!" in front.moves("Dee"), "Agree!" in front.moves("Bob")) == (True, False)


def test_a_battle_is_put_off_once_a_whole_side_cannot_fight():
    front = melee()
    front.play("Ann", Defer())
    assert front.awaited() == {"Bob", "Cat"}
    assert "Not this week" not in front.labels("Ann")
    front.play("Cat", Defer())
    assert front.game.step == "Announcement"


def test_a_report_calls_back_a_commander_who_had_put_the_battle_off():
    front = melee()
    front.play("Cat", Defer())
    assert "Agree!" in front.decide("Blue", "Bob").moves("Cat")


def test_a_report_does_not_stand_on_one_commanders_silence_while_a_team_mate_may_answer():
    front = melee().decide("Blue", "Bob")
    assert front.prompt("Ann", "Agree").default.command == Defer(1)
    assert front.finish().places() == {"Ann": "B", "Bob": "C", "Cat": "N"}


@pytest.mark.parametrize("winner", ["Blue", "Draw"])
def test_a_report_that_costs_the_silent_side_nothing_stands_even_at_its_surrounded_base(winner):
    front = assault(links=ROAD, owners={"D": "Red"}, cells={"kind": {"C": "base"}}).decide(winner, "Ann")
    assert front.finish().places() == {"Ann": "B", "Bob": "C"}


def test_an_unplayed_battle_keeps_its_roles_pins_its_armies_and_holds_up_nobody():
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("N", "infantry")}
    front = Front(armies, CROSSROADS, {"C": "Blue"}).orders(Ann="C")
    front.play("Bob", Defer())
    assert "C is undecided" in front.next_week()
    assert "pinned at C" in front.refusal("Ann", Move("B"))
    assert front.awaited() == {"Cat"}
    front.orders(Cat="C")
    assert ("Blue defends" in front.briefing(), front.held("Blue")) == (True, "CZ")
    assert front.decide("Blue").finish().places() == {"Ann": "B", "Bob": "C", "Cat": "N"}


def test_a_dispute_goes_to_the_coordinator_or_waits_a_week():
    front = assault()
    front.play("Ann", Result("Red"))
    assert "your own report" in front.refusal("Ann", Agree())
    assert "disputed" in front.play("Bob", Result("Blue"))
    assert front.awaited() == {"The coordinator"}
    assert "undecided" in front.next_week()
    front.orders().play("GM", Result("Red"))
    assert "The coordinator can change it" in front.refusal("Bob", Result("Blue"))
    assert front.finish().places() == {"Ann": "C", "Bob": "D"}


def test_a_button_cannot_agree_to_a_report_that_has_changed():
    front = assault()
    front.play("Ann", Result("Blue"))
    front.play("Ann", Result("Red"))
    assert "report has changed" in front.refusal("Bob", Agree(1, battle=1))


def test_a_changed_report_does_not_stand_in_silence_but_can_be_agreed():
    front = assault().decide("Blue", "Ann").decide("Red", "Ann")
    assert "does not stand by default" in front.status()
    assert (front.finish().figure("victories"), list(front.game.battles)) == ({"Ann": 0, "Bob": 0}, ["C"])
    front.next_week()
    assert front.decide("Red", "Bob").finish().figure("victories") == {"Ann": 1, "Bob": 0}


def test_a_report_sent_again_unchanged_still_stands_in_silence():
    front = assault().decide("Red", "Ann")
    assert "stands as it was" in front.play("Ann", Result("Red"))
    assert front.finish().places() == {"Ann": "C", "Bob": "D"}


def test_agreeing_to_the_loss_of_an_army_or_a_base_wants_a_second_look_and_no_other_does():
    assert not assault().decide("Red", "Ann").warning("Bob", Agree())
    front = assault(links=ROAD, owners={"D": "Red"}, cells={"kind": {"C": "base"}})
    assert not front.warning("Ann", Result("Red"))
    warning = front.decide("Red", "Ann").warning("Bob", Agree())
    assert warning == "Bob has nowhere to fall back to, and will be destroyed. Blue will lose its base, C."
    assert not front.warning("Bob", Result("Blue"))


def test_a_report_stands_in_silence():
    front = assault()
    front.play("Ann", Result("Red"))
    assert front.finish().places() == {"Ann": "C", "Bob": "D"}


@pytest.mark.parametrize("stake", ["army", "base"])
def test_no_army_or_base_is_lost_on_an_enemys_word_alone(stake):
    front = assault(links=ROAD, cells={"kind": {"C": "base"}} if stake == "base" else None)
    if stake == "army":
        front.correct(SetOwner, "D", "Red")
    front.play("Ann", Result("Red"))
    assert front.finish().places() == {"Ann": "C", "Bob": "C"}
    assert "C" in front.held("Blue")


def test_losses_not_yet_entered_are_asked_for_when_a_battle_that_waited_is_decided():
    front = assault(owners={"D": "Red", "N": "Red", "S": "Red"}).decide("Red", "Ann")
    front.play("Ann", Losses(("Veterans",)))
    front.next_week()
    front.orders().decide("Red", "Bob")
    assert front.awaited() == {"Bob"}
    assert "Losses: Bob" in front.labels("Bob")
    assert [unit.name for unit in front.finish().army("Ann").lost] == ["Veterans"]


@pytest.mark.parametrize(("side", "kept"), [("Blue", True), ("Green", False)])
def test_a_report_is_cleared_by_a_new_sides_arrival_and_not_by_a_team_mates(side, kept):
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("N", "infantry")}
    front = Front(armies, CROSSROADS, {"S": side}, cells={"kind": {"S": "base"}}, sides={"Cat": side})
    front.orders(Ann="C").decide("Red", "Ann").decide("Blue", "Bob").next_week()
    assert ("Disputed by Red" in front.orders(Cat="C").status()) == kept


def test_a_report_goes_with_the_side_that_it_names_and_the_roles_with_the_defender():
    front = melee("Green").decide("Blue", "Ann")
    front.correct(RemoveArmy, "Bob")
    assert "C: Red and Green meet · Ready to fight" in front.status()


def test_a_correction_elsewhere_leaves_a_report_standing():
    front = assault().decide("Red", "Ann")
    front.correct(SetOwner, "N", "Red")
    assert "Red reports: Red wins" in front.status()


def test_retreats_and_postponements_are_asked_for_again_when_a_battle_has_waited():
    front = assault(owners={"N": "Blue"}, cells={"kind": {"C": "base"}}).decide("Red", "Ann")
    front.play("Bob", Retreat("N"))
    front.next_week()
    assert {"Agree!", "Retreat: Bob!"} <= set(front.moves("Bob"))


def test_a_meeting_engagement_that_is_put_off_is_owed_by_nobody():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("D", "infantry")}).orders(Ann="C", Bob="C")
    front.play("Ann", Defer())
    assert front.game.step == "Announcement"


def test_only_a_side_that_is_in_a_battle_can_win_it():
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("S", "infantry")}
    front = Front(armies, CROSSROADS, {"S": "Green"}, cells={"kind": {"S": "base"}}, sides={"Cat": "Green"})
    assert not_found("Green") in front.orders(Ann="C").refusal("Ann", Result("Green"))


def test_a_draw_does_not_stand_in_silence_if_one_of_a_sides_armies_may_have_no_way_back():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry")})
    front.correct(GrantArmy, "Bob", "infantry", "D")
    front.play("Bob", Move("C", army="Bob Army"))
    assert list(front.orders(Ann="C").decide("Draw", "Ann").finish().game.battles) == ["C"]


def test_a_battle_that_waited_on_one_side_is_wound_up_as_soon_as_that_side_is_gone():
    front = melee("Green")
    for place in "NS":
        front.correct(SetOwner, place, "Red")
    assert list(front.decide("Red").finish().game.battles) == ["C"]
    front.correct(RemoveArmy, "Cat")
    assert (front.game.battles, front.places()) == ({}, {"Ann": "C", "Bob": "D"})
