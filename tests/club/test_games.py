"""Reporting games, as the hurried and the sore do it."""

import pytest

from engine.rulesets.club.commands import (
    AddTicks,
    Agree,
    Challenge,
    Dispute,
    Give,
    Result,
    Retract,
    RuleOnTicks,
    Settle,
    Spend,
    Unplayed,
)
from engine.rulesets.club.rulebook import Award
from tests.club.campaigns import THREE_ONE, Club
from tests.support.refusals import ambiguous, not_allowed, not_found, unreadable, wrong_step

PAINTED = (*THREE_ONE, Award("tick", "Points", "10", name="Painted"))
NOTHING = {"Ann": 0, "Bob": 0, "Cat": 0, "Dee": 0}


def paired(**settings):
    club = Club(awards=PAINTED, **{"pairing": "by hand", "extra_games": 0, **settings}).start()
    club.pair("Ann v Bob, Cat v Dee")
    return club


def test_a_game_is_paid_only_when_it_is_agreed_and_is_then_final():
    club = paired()
    club.play("Ann", Result("Bob", "win", "12-7", ("painted",), story="A rout."))
    assert club.points == NOTHING
    assert not_allowed() in club.refusal("Ann", Agree())
    assert "waiting" in club.refusal("Cat", Agree(opponent="Ann"))
    club.play("Bob", Agree())
    assert club.points == NOTHING | {"Ann": 13}
    assert "⚔️ Ann beat Bob 12–7\n  A rout." in club.told()
    assert "final" in club.refusal("Bob", Result("Ann", "win"))
    assert "final" in club.refusal("Bob", Dispute())


@pytest.mark.parametrize(
    ("report", "why"),
    [
        (Result("Ann", "win"), not_allowed()),
        (Result("Zed", "win"), not_found("Zed")),
        (Result("Cat", "win"), not_allowed("Cat")),
        (Result("Bob", "massacre"), not_found("massacre")),
        (Result("Bob", "win", "12"), unreadable("12")),
        (Result("Bob", "win", "-3-2"), unreadable()),
        (Result("Bob", "win", "123456-0"), unreadable(99999)),
        (Result("Bob", "win", ticks=("Hat",)), not_found("Hat")),
        (Result(outcome="win", battle=2), wrong_step()),
    ],
)
def test_a_bad_report_is_refused(report, why):
    assert why in paired().refusal("Ann", report)


def test_a_score_that_goes_against_the_outcome_is_queried():
    club = paired()
    assert "12 to you and 7 to Bob" in club.warning("Ann", Result("Bob", "loss", "12-7"))
    assert not club.warning("Ann", Result("Bob", "loss", "7 : 12"))


@pytest.mark.parametrize("score", ["7-12", ""])
def test_the_same_game_from_both_ends_is_merged(score):
    club = Club(awards=PAINTED).start()
    club.play("Ann", Result("Bob", "win", "12-7"))
    assert "already reported" in club.refusal("Ann", Result("Bob", "win", "12-7"))
    club.play("Bob", Result("Ann", "loss", score, ("Painted",)))
    club.next_round()
    assert club.points == NOTHING | {"Ann": 3, "Bob": 10}
    assert club.game.records[1].difference == 5


def test_a_second_game_of_the_same_two_is_queried_and_lapses_unless_it_is_agreed():
    club = Club().start()
    club.fight("Ann", "Bob")
    assert "already in the books" in club.warning("Bob", Result("Ann", "win"))
    club.play("Bob", Result("Ann", "win"))
    club.next_round()
    assert (club.points, club.pairs) == (NOTHING | {"Ann": 3}, set())
    club.fight("Ann", "Bob")
    club.fight("Ann", "Bob")
    assert club.points["Ann"] == 9


def test_silence_lets_a_report_stand_unless_it_is_of_an_extra_game_against_somebody_away():
    club = Club().start()
    club.away = ["Dee"]
    club.play("Ann", Result("Bob", "win"))
    club.play("Cat", Result("Dee", "win"))
    club.next_round()
    assert club.points == NOTHING | {"Ann": 3}


def test_a_tick_slipped_in_after_the_opponent_has_read_the_report_is_not_agreed():
    club = paired()
    club.play("Ann", Result("Bob", "win"))
    club.play("Ann", Result("Bob", "win", ticks=("Painted",)))
    assert "has changed" in club.refusal("Bob", Agree(1, battle=1))
    assert "Painted" in club.warning("Bob", Agree())
    club.resolve()
    assert club.points == NOTHING


def test_two_accounts_wait_for_the_coordinator_whatever_the_deadline():
    club = paired()
    club.play("Ann", Result("Bob", "win", ticks=("Painted",)))
    club.play("Bob", Result("Ann", "win"))
    club.resolve()
    assert (club.points, "The coordinator" in club.awaited()) == (NOTHING, True)
    club.play("GM", Settle(1, "A draw"))
    assert club.points == NOTHING | {"Ann": 11, "Bob": 1}


def test_with_several_reports_waiting_the_opponent_is_named():
    club = Club().start()
    club.play("Ann", Result("Dee", "win"))
    club.play("Bob", Result("Dee", "win"))
    assert ambiguous("Ann v Dee", "Bob v Dee") in club.refusal("Dee", Agree())
    club.play("Dee", Dispute(opponent="Ann"))
    club.play("Dee", Agree(opponent="Bob"))
    assert not_allowed() in club.refusal("Dee", Retract(1))
    club.play("Ann", Retract(1))
    assert (club.points, club.pairs) == (NOTHING | {"Bob": 3}, set())


def test_extra_games_are_counted_for_each_in_order_of_agreement_and_later_ones_earn_nothing():
    club = Club(awards=[*PAINTED, Award("played", "Points", "100")], extra_games=1).start()
    club.play("Ann", Result("Bob", "win", "9-0", ("Painted",)))
    club.fight("Ann", "Cat", "draw")
    club.play("Bob", Agree())
    assert club.points == {"Ann": 101, "Bob": 100, "Cat": 101, "Dee": 0}
    assert (club.game.records[1].wins, club.game.records[1].difference, len(club.game.played)) == (0, 0, 2)


def test_a_tick_can_be_added_once_until_the_round_closes():
    club = paired()
    club.fight("Ann", "Bob")
    club.fight("Cat", "Dee")
    assert club.game.step == "Announcement"
    club.play("Bob", Agree(ticks=("Painted",)))
    assert club.refusal("Bob", AddTicks(("Painted",)))
    club.announce()
    assert wrong_step() in club.refusal("Ann", AddTicks(("Painted",)))
    assert club.points == {"Ann": 3, "Bob": 10, "Cat": 3, "Dee": 0}


@pytest.mark.parametrize(("verdict", "left"), [("Allow", 10), ("Strike", 0)])
def test_only_a_tick_that_was_never_agreed_can_be_challenged(verdict, left):
    club = paired()
    club.fight("Ann", "Bob", ticks=["Painted"], theirs=["Painted"])
    assert club.refusal("Bob", Challenge(1))
    club.play("Ann", Challenge(1))
    assert not_allowed() in club.refusal("Ann", RuleOnTicks(1, 2, "Strike"))
    club.play("GM", RuleOnTicks(1, 2, verdict))
    assert club.refusal("Bob", AddTicks(("Painted",)))
    assert club.points == NOTHING | {"Ann": 13, "Bob": left}


@pytest.mark.parametrize(("extra", "step"), [(0, "Announcement"), (1, "Games")])
def test_the_step_stays_open_while_extra_games_are_allowed(extra, step):
    club = paired(extra_games=extra)
    club.fight("Ann", "Bob")
    club.fight("Cat", "Dee")
    assert club.game.step == step
    club.resolve()
    assert club.game.step == "Announcement"
    assert wrong_step() in club.refusal("Ann", Result("Cat", "win"))


@pytest.mark.parametrize(
    ("game", "fate", "points"),
    [("all", "void", {}), ("all", "forfeit", {}), ("Ann v Bob", "Ann forfeits", {"Bob": 3})],
)
def test_the_coordinator_chooses_what_becomes_of_unplayed_games(game, fate, points):
    club = paired()
    assert not club.resolve()
    club.play("GM", Unplayed(game, fate))
    assert club.points == NOTHING | points
    assert len(club.pairs) == (game != "all")


def test_a_game_carried_over_counts_in_its_own_round_and_holds_nothing_up():
    club = Club(awards=[Award("win", "Points", "3", most_per_round=1)], pairing="by hand", extra_games=0).start()
    club.pair("Ann v Bob, Cat v Dee")
    club.play("GM", Unplayed("all", "carry over"))
    club.announce()
    club.pair("Ann v Cat, Bob v Dee")
    club.play("Ann", Result("Bob", "win"))
    club.fight("Ann", "Cat")
    club.fight("Bob", "Dee", "draw")
    assert club.game.step == "Announcement"
    club.play("Bob", Agree())
    assert (club.points["Ann"], club.pairs) == (6, {frozenset(("Cat", "Dee"))})


def test_a_forfeit_waits_for_the_opponent_who_can_report_instead():
    club = paired()
    club.offer_forfeit("Bob")
    assert "Bob" not in club.awaited()
    club.fight("Ann", "Bob", ticks=["Painted"])
    club.offer_forfeit("Dee")
    club.resolve()
    assert club.points == NOTHING | {"Ann": 13, "Cat": 3}


def test_a_faction_that_retires_forfeits_its_pairing_and_its_games_stay():
    club = paired(extra_games=1)
    club.fight("Cat", "Bob")
    club.retire("Bob")
    assert club.points == {"Ann": 3, "Cat": 3, "Dee": 0}


@pytest.mark.parametrize("use", [Spend("Points", 4, "A gun"), Give("Dee", "Points", 4)])
def test_what_a_tick_paid_cannot_be_used_while_it_can_be_struck(use):
    club = paired()
    club.fight("Ann", "Bob", "loss", theirs=["Painted"])
    assert "You can use 3 Points now" in club.refusal("Bob", use)
    club.next_round()
    club.play("Bob", use)
    assert club.points["Bob"] == 9


def test_a_tick_in_a_game_that_was_carried_over_can_be_challenged():
    club = paired()
    club.play("GM", Unplayed("all", "carry over"))
    club.announce()
    club.fight("Ann", "Bob", theirs=["Painted"])
    assert club.refusal("Cat", Challenge(1))
    assert club.refusal("Bob", Spend("Points", 1, "A gun"))
    club.play("Ann", Challenge(1))
    club.play("GM", RuleOnTicks(1, 2, "Strike"))
    assert club.points == NOTHING | {"Ann": 3}


def test_a_loser_cannot_wipe_out_a_report_by_making_another_and_taking_that_back():
    club = Club().start()
    club.play("Ann", Result("Bob", "win"))
    club.play("Bob", Result("Ann", "win"))
    assert not any(label.startswith("Take back") for label in club.labels("Bob"))
    assert not_allowed() in club.refusal("Bob", Retract(1))
    club.play("GM", Settle(1, "Ann won"))
    assert club.points == NOTHING | {"Ann": 3}


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        (Result("Bob", "win", "99-0"), Result("Ann", "loss"), "99–0"),
        (Result("Bob", "win", "9-3", ("Painted",)), Result("Ann", "loss", "3-9"), "Painted"),
        (Result("Bob", "win", "", ("Painted",)), Result("Ann", "win"), "Painted"),
        (Result("Bob", "win", "9-3"), Result("Ann", "loss", "3-9"), ""),
        (Result("Bob", "win"), Result("Ann", "loss"), ""),
    ],
)
def test_a_second_report_accepts_nothing_of_the_first_unseen(first, second, shown):
    club = paired()
    club.play("Ann", first)
    warning = club.warning("Bob", second)
    assert shown in warning if shown else not warning
