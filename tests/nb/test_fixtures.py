import pytest

from engine.audiences import PUBLIC
from engine.refusal import Refusal
from engine.rulesets.nb.commands import (
    Agree,
    Battlefield,
    Count,
    Dispute,
    FieldArmy,
    Handover,
    Invade,
    OfferTrade,
    Result,
)
from tests.nb.positions import attacking, declare, declaring, fight, finish_round, muster, offensive


def test_a_voided_battle_returns_fees_armies_and_bennies_and_takes_back_the_underdogs():
    game = declaring(invasion_fee="on")
    game.give("Cat", bennies=2)
    muster(declare(game, Ann="Bob"), Ann=10, Bob=4, Cat=FieldArmy(5, loot=2)).void()
    assert set(game.figure("treasury").values()) == {80}
    assert game.figure("bennies") == {"Ann": 0, "Bob": 0, "Cat": 2, "Dee": 0}
    assert "voided" in game.announce()
    assert offensive(game) == "Ann"


def test_a_voided_escapade_returns_the_bids():
    game = declaring()
    game.give("Bob", bennies=2)
    game.give("Cat", bennies=3)
    declare(game, Bob=2, Cat=3).void()
    assert game.figure("bennies") == {"Ann": 0, "Bob": 2, "Cat": 3, "Dee": 0}


def test_a_forfeit_leaves_the_other_army_to_win_and_refunds_nothing():
    game = muster(attacking(), Ann=5, Bob=5)
    game.forfeit("Ann")
    assert (game.figure("territories")["Bob"], game.figure("treasury")["Ann"]) == (2, 74)


def test_a_forfeit_among_three_leaves_two_to_fight_and_drops_a_report_that_named_the_forfeiter():
    game = muster(attacking(), Ann=5, Bob=5, Cat=5)
    game.play("Ann", Result("Cat"))
    game.forfeit("Cat")
    assert "Report and tally" in game.labels("Bob")


def test_a_host_who_forfeits_leaves_a_plain_battlefield():
    game = attacking()
    game.forfeit("Bob")
    game.play("Ann", FieldArmy(20))
    game.resolve()
    assert game.figure("territories")["Ann"] == 2


def test_a_retired_faction_loses_the_offence_and_an_invasion_of_it_is_void():
    game = declaring()
    game.play("Cat", Invade("Ann"))
    game.retire("Ann")
    assert (offensive(game), list(game.figure("treasury"))) == ("Bob", ["Bob", "Cat", "Dee"])
    assert "no longer invade Ann" in game.told("Cat")


def test_a_faction_cannot_retire_out_of_a_battle():
    with pytest.raises(Refusal, match="Finish or void it first"):
        attacking().retire("Bob")


def test_a_late_joiner_enters_between_rounds_with_what_everyone_started_with():
    game = attacking()
    with pytest.raises(Refusal, match="between rounds"):
        game.admit("Eve")
    fight(muster(game, Ann=1, Bob=1), "Ann").admit("Eve")
    assert (game.figure("treasury")["Eve"], game.figure("territories")["Eve"]) == (80, 1)
    finish_round(game)
    assert "Eve" in game.awaited()


def test_a_forfeit_withdraws_the_forfeiters_dispute_and_tally_and_leaves_anothers_report():
    game = muster(attacking(), "2", Ann=5, Bob=5, Cat=5)
    game.play("Ann", Result("Ann"))
    game.play("Cat", Count(0, loot=3, result=0))
    game.play("Cat", Dispute())
    game.forfeit("Cat")
    game.resolve()
    assert game.figure("loot") == {"Ann": 3, "Bob": 0, "Cat": 0, "Dee": 0}


def test_a_forfeit_drops_the_forfeiters_own_report():
    game = muster(attacking(), Ann=5, Bob=5, Cat=5)
    game.play("Cat", Result("Ann"))
    game.forfeit("Cat")
    assert "Nobody has reported" in game.refusal("Bob", Agree())


def test_a_host_who_forfeits_leaves_the_battlefield_that_it_built():
    game = attacking()
    game.play("Bob", Battlefield(7, "3"))
    game.forfeit("Bob")
    assert 'Budget 7 U" · 3 Loot' in game.status()


def test_a_battle_that_both_sides_forfeit_is_not_fought_and_changes_nothing():
    game = attacking()
    game.forfeit("Bob")
    game.forfeit("Ann")
    game.resolve()
    announcement = game.announce()
    assert "Bob forfeited" in announcement
    assert "not fought" in announcement
    assert (offensive(game), set(game.figure("territories").values())) == ("Ann", {1})


def test_a_battle_is_ready_once_the_muster_closes_and_a_joiner_is_part_of_it():
    game = attacking()
    assert [(fixture.ready, len(fixture.factions)) for fixture in game.rules.fixtures(game.game, PUBLIC)] == [
        (False, 2)
    ]
    muster(game, Ann=1, Bob=1, Cat=1)
    assert [(fixture.ready, len(fixture.factions)) for fixture in game.rules.fixtures(game.game, PUBLIC)] == [(True, 3)]
    with pytest.raises(Refusal, match="Finish or void it first"):
        game.retire("Cat")
    game.retire("Dee")
    assert fight(game, "Ann").rules.fixtures(game.game, PUBLIC) == []


def test_a_retired_factions_invasion_goes_with_it():
    game = declaring()
    game.play("Cat", Invade("Ann"))
    game.retire("Cat")
    assert declare(game).game.step == "Offence"


def test_when_the_receiver_of_the_offence_retires_it_goes_back_to_be_used_afresh():
    game = declare(declaring())
    game.play("Ann", Handover("Cat"))
    game.retire("Cat")
    assert "Dee has the offence" in game.play("Ann", Handover("Dee"))


def test_underdog_bennies_already_given_away_are_taken_back_only_as_far_as_they_remain():
    game = muster(attacking(), Ann=9, Bob=4)
    game.give("Bob", bennies=2)
    game.void()
    assert game.figure("bennies")["Bob"] == 0


def test_an_invaders_budget_stands_when_the_host_forfeits_and_its_forfeit_builds_nothing():
    game = declaring()
    game.play("Ann", Invade("Bob", 8))
    declare(game).forfeit("Bob")
    assert 'Budget 8 U"' in game.status()
    game = attacking()
    game.forfeit("Ann")
    assert game.awaited() == {"Bob"}


def test_a_forfeit_by_one_who_had_no_part_in_the_report_leaves_it_standing():
    game = muster(attacking(), Ann=5, Bob=5, Cat=5)
    game.play("Ann", Result("Ann"))
    game.forfeit("Cat")
    assert "Ann reports" in game.status()


def test_an_attacker_who_forfeits_has_nothing_held_back_and_stays_until_the_battle_is_over():
    game = attacking()
    game.forfeit("Ann")
    assert "has gone to" in game.play("Ann", OfferTrade("Cat", "79 U"))
    with pytest.raises(Refusal, match="Finish or void it first"):
        game.retire("Ann")
    game.forfeit("Bob")
    assert game.rules.fixtures(game.game, PUBLIC) == []


def test_a_reported_battle_needs_no_date():
    game = muster(attacking(), Ann=1, Bob=1)
    assert not game.rules.fixtures(game.game, PUBLIC)[0].reported
    game.play("Ann", Result("Ann"))
    assert game.rules.fixtures(game.game, PUBLIC)[0].reported


def test_an_offer_of_underdog_bennies_lapses_when_the_battle_is_voided():
    game = muster(attacking(), Ann=9, Bob=4)
    game.play("Bob", OfferTrade("Cat", "5 Bennies"))
    game.void()
    assert "A trade has lapsed" in game.told("Cat")


def test_the_offence_stays_where_it_is_when_another_faction_retires():
    game = declaring(first_offensive="Cat")
    game.retire("Bob")
    assert offensive(game) == "Cat"


def test_a_hosts_forfeit_calls_the_others_to_the_muster():
    game = attacking()

    def forfeit(effects):
        game.rules.forfeit(effects.game, *game.rules.fixtures(effects.game, PUBLIC), game.ids["Bob"], effects)
        return effects.called

    assert game.game.names(game.do(forfeit)) == "Ann, Cat and Dee"
