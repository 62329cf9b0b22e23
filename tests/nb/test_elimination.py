"""Nobody is eliminated by a default, or on a rival's word."""

import pytest

from engine.rulesets.nb.commands import (
    AcceptTrade,
    Agree,
    Battlefield,
    Count,
    Dispute,
    FieldArmy,
    Invade,
    OfferTrade,
    Pass,
    Result,
)
from tests.nb.positions import NAMES, alerted, attacking, declare, declaring, muster
from tests.support.refusals import not_allowed


def defenceless(names=NAMES):
    """Ann has invaded Bob, who has no U", and fielded her army."""
    game = declaring(names)
    game.give("Bob", treasury=0)
    game.play("Ann", Invade("Bob", 10))
    declare(game).play("Ann", FieldArmy(5))
    return game


def abandoned():
    """Bob has built the battlefield, Cat has passed, and Dee has said nothing by the deadline."""
    game = defenceless()
    game.play("Bob", Battlefield())
    game.play("Cat", Pass())
    game.resolve()
    return game


def test_outsiders_stay_out_by_default_and_a_defender_without_an_army_has_the_last_word():
    game = abandoned()
    assert "Staying out: Cat and Dee" in game.status()
    assert "Bob has no U" in game.status()
    assert (game.resolve(), game.awaited()) == ([], {"Bob"})
    assert "takes all your land" in game.effects("Bob", Pass()).warning
    assert game.figure("territories") == {"Ann": 2, "Bob": 0, "Cat": 1, "Dee": 1}


def test_an_abandoned_defender_can_still_find_a_joiner():
    game = abandoned()
    game.play("Dee", FieldArmy(5))
    assert game.game.step == "Battle"


def test_a_defender_without_an_army_is_not_asked_again_if_every_outsider_has_answered():
    game = defenceless()
    for name, command in (("Bob", Battlefield()), ("Cat", Pass()), ("Dee", Pass())):
        game.play(name, command)
    assert game.figure("territories")["Bob"] == 0


def test_a_battlefield_built_after_the_outsiders_defaults_is_the_defenders_last_word():
    game = defenceless()
    game.resolve()
    assert game.awaited() == {"Bob"}
    assert "takes all your land" in game.effects("Bob", Battlefield()).warning
    assert game.figure("territories")["Bob"] == 0


@pytest.mark.parametrize("built_first", [False, True])
@pytest.mark.parametrize(
    "leave",
    [
        lambda game: game.play("Cat", Pass()),
        lambda game: game.forfeit("Cat"),
        lambda game: game.give("Cat", treasury=0),
    ],
    ids=["withdraws", "forfeits", "can no longer pay"],
)
def test_a_defender_whose_only_joiner_goes_has_the_last_word(leave, built_first):
    game, moves = defenceless(), [("Cat", FieldArmy(5)), ("Bob", Battlefield())]
    for name, command in reversed(moves) if built_first else moves:
        game.play(name, command)
    leave(game)
    game.play("Dee", Pass())
    assert (game.game.step, game.awaited()) == ("Muster", {"Bob"})


def test_a_defender_who_loses_its_treasury_after_building_has_the_last_word():
    game = defenceless(["Ann", "Bob"])
    game.give("Bob", treasury=5)
    game.play("Bob", Battlefield())
    game.give("Bob", treasury=0)
    assert (game.game.step, game.awaited()) == ("Muster", {"Bob"})


@pytest.mark.parametrize("by_trade", [False, True])
def test_a_defender_is_asked_afresh_after_having_had_the_means_to_fight(by_trade):
    game = defenceless()
    game.play("Bob", Battlefield())
    if by_trade:
        game.play("Cat", OfferTrade("Bob", "1 U"))
        game.play("Bob", AcceptTrade())
        game.play("Bob", OfferTrade("Cat", "1 U"))
        assert "Bob" in alerted(game, "Cat", AcceptTrade())
    else:
        game.give("Bob", treasury=1)
        game.give("Bob", treasury=0)
    for name in ("Cat", "Dee"):
        game.play(name, Pass())
    assert (game.game.step, game.awaited()) == ("Muster", {"Bob"})


@pytest.mark.parametrize("built_first", [False, True])
@pytest.mark.parametrize(
    "offer", [("Cat", OfferTrade("Bob", "20 U")), ("Bob", OfferTrade("Cat", "", "10 U"))], ids=["gift", "request"]
)
def test_the_muster_waits_for_a_trade_that_would_arm_the_defender(offer, built_first):
    game, moves = defenceless(), [offer, ("Bob", Battlefield())]
    for name, command in [*(reversed(moves) if built_first else moves), ("Cat", Pass()), ("Dee", Pass())]:
        game.play(name, command)
    assert (game.resolve(), game.game.step, game.awaited()) == ([], "Muster", {"Bob"})
    game.play(offer[1].partner, AcceptTrade())
    game.play("Bob", FieldArmy(5))
    assert game.game.step == "Battle"


def test_a_defender_who_passes_is_reminded_of_an_open_trade():
    game = abandoned()
    game.play("Cat", OfferTrade("Bob", "20 U"))
    assert "is still open" in game.effects("Bob", Pass()).warning
    assert game.figure("territories")["Bob"] == 0


def test_a_trade_that_brings_the_defender_no_inches_does_not_hold_the_muster_up():
    game = defenceless()
    game.give("Cat", bennies=1)
    game.play("Bob", Battlefield())
    for command in (OfferTrade("Bob", "1 Benny"), OfferTrade("Dee", "5 U"), Pass()):
        game.play("Cat", command)
    game.play("Dee", Pass())
    assert game.figure("territories")["Bob"] == 0


def test_a_defender_is_not_threatened_by_an_invader_who_can_field_nothing_either():
    game = defenceless()
    game.give("Ann", treasury=0)
    assert ("falls unless" in game.status(), "Field it again" in game.told("Ann")) == (False, False)
    game.resolve()
    assert (game.game.step, game.figure("territories")["Bob"]) == ("Announcement", 1)


def test_a_defender_has_the_last_word_once_its_invader_can_pay_again():
    game = defenceless()
    game.give("Ann", treasury=0)
    assert not game.effects("Bob", Battlefield()).warning
    game.give("Ann", treasury=5)
    game.play("Ann", FieldArmy(5))
    game.resolve()
    assert (game.game.step, game.awaited()) == ("Muster", {"Bob"})


def test_a_defender_is_alerted_to_its_last_word_once():
    game = defenceless()
    for name, command in (("Cat", FieldArmy(5)), ("Bob", Battlefield())):
        game.play(name, command)
    assert [alerted(game, name, Pass()) for name in ("Cat", "Dee")] == [{"Bob"}, set()]


def test_a_lone_joiner_holds_the_base_when_the_invader_can_field_nothing():
    game = defenceless()
    for name, command in (("Cat", FieldArmy(5)), ("Bob", Battlefield())):
        game.play(name, command)
    game.give("Ann", treasury=0)
    game.play("Dee", Pass())
    assert game.game.step != "Muster"
    assert game.figure("territories") == {"Ann": 1, "Bob": 1, "Cat": 1, "Dee": 1}


def test_a_defender_who_has_found_a_joiner_builds_without_a_warning():
    game = defenceless()
    game.play("Cat", FieldArmy(5))
    assert not game.effects("Bob", Battlefield()).warning


def test_a_defender_without_an_army_does_not_fall_by_its_own_default():
    game = defenceless(["Ann", "Bob"])
    assert (game.resolve(), game.awaited()) == ([], {"Bob"})
    game.play("Bob", Battlefield())
    assert game.figure("territories") == {"Ann": 2, "Bob": 0}


@pytest.mark.parametrize(("forfeiter", "land"), [("Bob", 0), ("Ann", 1)])
def test_defaults_return_once_the_defender_or_the_invader_has_forfeited(forfeiter, land):
    game = defenceless()
    game.forfeit(forfeiter)
    game.resolve()
    assert (game.game.step, game.figure("territories")["Bob"]) == ("Announcement", land)


def test_a_defender_who_is_traded_an_inch_must_field_it_and_defaults_return():
    game = defenceless()
    game.play("Cat", OfferTrade("Bob", "1 U"))
    game.play("Bob", AcceptTrade())
    game.resolve()
    assert game.awaited() == {"Bob"}


def test_an_offense_against_an_empty_treasury_keeps_its_defaults():
    game = declaring()
    game.give("Bob", treasury=0)
    attacking(game).resolve()
    game.resolve()
    assert game.awaited() == {"Ann"}


def test_a_report_against_a_defender_who_has_forfeited_stands_by_default():
    game = muster(declare(declaring(), Ann="Bob"), Ann=5, Bob=5, Cat=5)
    game.forfeit("Bob")
    game.play("Ann", Result("Ann"))
    game.resolve()
    assert game.figure("territories") == {"Ann": 2, "Bob": 0, "Cat": 1, "Dee": 1}


def test_nobody_is_eliminated_by_default_on_their_rivals_word():
    game = muster(declare(declaring(), Ann="Bob"), Ann=5, Bob=5, Cat=5)
    game.play("Ann", Result("Ann", ("Cat",)))
    game.play("Ann", Count(4))
    game.play("Cat", Count(4))
    assert game.resolve() == []
    assert game.figure("territories")["Bob"] == 1


def undefended():
    """Cat has joined Ann's Invasion of Bob, who has no army."""
    return muster(defenceless(), Cat=5, Dee=Pass())


def test_a_defender_without_an_army_can_dispute_its_elimination():
    game = undefended()
    assert "with them as an ally" in game.refusal("Cat", Result("Bob"))
    game.play("Cat", Result("Cat"))
    game.play("Bob", Dispute())
    game.play("Ann", Count(0))
    game.play("Cat", Count(3))
    assert game.awaited() == {"The coordinator"}


def test_a_lone_joiner_left_by_the_invaders_forfeit_holds_the_base_for_its_defender():
    game = undefended()
    game.forfeit("Ann")
    assert game.figure("territories") == {"Ann": 1, "Bob": 1, "Cat": 1, "Dee": 1}


@pytest.mark.parametrize("bob_tallies", ["before any report", "on an earlier report", "without agreeing"])
def test_an_invader_and_an_ally_cannot_eliminate_a_defender_who_has_not_agreed(bob_tallies):
    game = muster(declare(declaring(), Ann="Bob"), Ann=5, Bob=5, Cat=5)
    if bob_tallies == "on an earlier report":
        game.play("Ann", Result("Bob"))
    if bob_tallies != "without agreeing":
        game.play("Bob", Count(3))
    game.play("Ann", Result("Ann", ("Cat",)))
    game.play("Ann", Count(3))
    game.play("Cat", Count(3))
    game.play("Bob", Count(3, result=0))
    assert (game.resolve(), game.awaited()) == ([], {"Bob"})
    game.play("Bob", Agree())
    assert game.figure("territories")["Bob"] == 0


def test_a_defender_without_an_army_is_shown_its_elimination_and_can_agree_after_disputing():
    game = undefended()
    assert "Bob" in alerted(game, "Ann", Result("Ann"))
    assert "That eliminates Bob" in game.status("Bob")
    assert (game.labels("Bob"), game.labels("Dee")) == (["Dispute", "Trade"], ["Trade"])
    game.play("Bob", Dispute())
    assert game.labels("Bob") == ["Agree", "Trade"]
    game.play("Bob", Agree())
    game.resolve()
    assert game.figure("territories")["Bob"] == 0


@pytest.mark.parametrize(("winners", "asked"), [(["Cat"], True), (["Cat", "Ann"], False), (["Cat", "Bob"], False)])
def test_a_joiners_win_without_an_ally_is_questioned_before_it_eliminates(winners, asked):
    effects = undefended().effects("Cat", Result(winners[0], tuple(winners[1:])))
    assert ("name Bob as an ally" in effects.warning) == asked


@pytest.mark.parametrize("winner", ["Bob", "cataclysm"])
def test_a_report_of_an_invasion_that_eliminates_nobody_stands_by_default(winner):
    game = muster(declare(declaring(), Ann="Bob"), Ann=5, Bob=5)
    game.play("Ann", Result(winner))
    game.resolve()
    assert game.game.step == "Announcement"


def test_a_defender_without_an_army_cannot_dispute_a_settled_result():
    game = undefended()
    game.play("GM", Result("Ann"))
    assert game.labels("Bob") == ["Trade"]


def test_a_defender_who_has_forfeited_is_nobodys_ally():
    game = muster(declare(declaring(), Ann="Bob"), Ann=5, Bob=5, Cat=5)
    game.forfeit("Bob")
    assert "must have fought" in game.refusal("Cat", Result("Cat", ("Bob",)))


@pytest.mark.parametrize("command", [Result("Cat", ("Bob",)), Count(0)])
def test_a_defender_without_an_army_neither_reports_nor_tallies(command):
    assert not_allowed("Ann", "Cat") in undefended().refusal("Bob", command)


def test_a_defender_without_an_army_can_pass_and_is_still_awaited_for_the_battlefield():
    game = defenceless()
    assert "still yours to build" in game.play("Bob", Pass())
    assert ("Staying out" in game.status(), "Bob" in game.awaited()) == (False, True)
