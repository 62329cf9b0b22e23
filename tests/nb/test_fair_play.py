"""Forfeits and silence earn nothing, and nothing is lost unasked."""

import pytest

from engine.referee import start
from engine.refusal import Refusal
from engine.rulesets.nb.commands import (
    AcceptTrade,
    AddUnit,
    Agree,
    AgreeToUnits,
    Allow,
    Battlefield,
    Bid,
    CancelTrade,
    Count,
    FieldArmy,
    Invade,
    NameHero,
    OfferTrade,
    Result,
)
from tests.nb.positions import attacking, declare, declaring, fight, form, muster, set_up, units

WITH_HERO = FieldArmy(3, reserve=("Hero",))


def invaded(**armies):
    return muster(declare(declaring(), Ann="Bob"), **armies)


def start_warning(game):
    """Start, and return what the coordinator was asked to confirm."""
    return game.do(lambda effects: start(game.rules, effects) and effects.warning)


def test_a_battle_that_was_not_fought_gives_no_loot_whoever_allowed_its_fortification():
    game = attacking()
    game.play("Bob", Battlefield(None, "999"))
    game.play("Ann", Allow())
    game.play("Bob", FieldArmy(1))
    game.offer_forfeit("Ann")
    game.resolve()
    # 1 U" for the army, and 1 U" back for a win among one participant.
    assert (game.figure("treasury")["Bob"], game.game.step) == (80, "Announcement")
    assert "Bob is unopposed" in game.told()


@pytest.mark.parametrize("forfeiter", ["Ann", "Bob"])
def test_a_battle_that_was_not_fought_gives_no_underdog_bennies(forfeiter):
    game = muster(attacking(), Ann=20, Bob=1)
    game.forfeit(forfeiter)
    assert game.figure("bennies")["Bob"] == 0


def test_a_defender_who_leaves_others_to_fight_keeps_no_underdog_bennies():
    game = muster(attacking(), Ann=20, Bob=1, Cat=1)
    game.forfeit("Bob")
    assert (game.game.step, game.figure("bennies")["Bob"]) == ("Battle", 0)


def test_only_the_army_that_turned_up_has_back_what_it_spent_on_loot():
    game = attacking()
    for name in ("Ann", "Bob"):
        game.give(name, bennies=3)
    muster(game, Ann=FieldArmy(5, loot=2), Bob=FieldArmy(5, loot=2)).forfeit("Bob")
    assert game.figure("bennies") == {"Ann": 3, "Bob": 1, "Cat": 0, "Dee": 0}


@pytest.mark.parametrize(("name", "command"), [("Ann", Result("Ann")), ("Ann", Count(3)), ("Bob", Count(0))])
def test_a_battle_with_a_report_or_a_tally_cannot_be_forfeited(name, command):
    game = muster(attacking(), Ann=5, Bob=WITH_HERO)
    game.play(name, command)
    with pytest.raises(Refusal, match="too late to forfeit"):
        game.offer_forfeit("Bob")


def test_a_forfeit_is_answered_with_the_result_and_the_casualties_stand():
    game = muster(attacking(), Ann=5, Bob=WITH_HERO)
    game.offer_forfeit("Bob")
    fight(game, "Ann", Bob=0)
    assert units(game, "Bob")["Hero of Bob"].dead


@pytest.mark.parametrize("armies", [{}, {"Ann": 5, "Bob": 5}, {"Ann": 5, "Bob": 5, "Cat": 5}])
def test_a_defender_is_told_that_forfeiting_an_invasion_eliminates_it(armies):
    game = invaded(**armies)
    assert "You are eliminated" in game.forfeit_losses("Bob")
    assert not game.forfeit_losses("Ann")


def test_a_defender_loses_no_land_by_forfeiting_an_offense():
    assert not muster(attacking(), Ann=5, Bob=5).forfeit_losses("Bob")


def test_a_defender_is_asked_before_reporting_its_own_elimination():
    game = invaded(Ann=5, Bob=5)
    assert "eliminates you" in game.warning("Bob", Result("Ann"))
    assert not game.warning("Ann", Result("Ann"))


def test_an_elimination_is_not_confirmed_until_the_defender_agrees():
    game = invaded(Ann=5, Bob=5, Cat=5)
    assert "waits for Bob" in game.play("Ann", Result("Ann"))
    game.play("Cat", Agree())
    assert ("Confirmed" in game.status(), "Bob has yet to agree" in game.status()) == (False, True)
    game.play("Bob", Agree())
    assert "Confirmed" in game.status()


def test_silence_saves_no_reserve_unit():
    game = muster(attacking(), Ann=5, Bob=WITH_HERO)
    game.play("Ann", Result("Ann"))
    game.resolve()
    assert (game.game.step, game.awaited()) == ("Battle", {"Bob"})


def test_silence_earns_no_award_and_keeps_no_underdog_bennies():
    game = attacking()
    game.give("Bob", bennies=3)
    muster(game, Ann=20, Bob=1).play("Ann", Result("Ann"))
    game.play("Ann", Count(20))
    game.resolve()
    assert game.figure("bennies") == {"Ann": 0, "Bob": 3, "Cat": 0, "Dee": 0}


def test_a_winners_silence_does_not_cost_the_loser_its_bennies():
    game = muster(attacking(), Ann=5, Bob=5)
    game.play("Ann", Result("Ann"))
    game.play("Bob", Count(2))
    game.resolve()
    assert game.figure("bennies") == {"Ann": 0, "Bob": 2, "Cat": 0, "Dee": 0}


@pytest.mark.parametrize(("carried_off", "loot"), [(None, 0), (1, 1)])
def test_loot_claimed_before_a_cataclysm_was_reported_is_lost_unless_it_was_carried_off(carried_off, loot):
    game = muster(attacking(), "5", Ann=5, Bob=WITH_HERO)
    game.play("Bob", Count(2, loot=4, casualties=("Hero dead",)))
    game.play("GM", Result("cataclysm"))
    assert form(game, "Ann", "Tally")["loot"].label == "Loot carried off the battlefield"
    game.play("Ann", Count(0))
    assert game.awaited() == {"Bob"}
    if carried_off:
        game.play("Bob", Count(2, loot=carried_off, casualties=("Hero dead",)))
    else:
        game.resolve()
    assert (game.figure("loot")["Bob"], units(game, "Bob")["Hero of Bob"].dead) == (loot, True)


def test_a_host_cannot_raise_the_budget_over_an_army_made_for_a_small_one():
    game = attacking(declaring(["Ann", "Bob"]))
    game.play("Bob", Battlefield(1))
    game.play("Ann", FieldArmy(1))
    game.play("Bob", Battlefield(20))
    game.play("Bob", FieldArmy(20))
    assert game.awaited() == {"Ann"}
    assert "raised to 20" in game.told("Ann")
    assert "voids your own army" in game.warning("Bob", Battlefield(19))


@pytest.mark.parametrize(
    ("bobs_land", "cats_bennies", "cats_land", "asked"),
    [(1, 0, 1, True), (1, 1, 1, False), (3, 1, 1, True), (3, 2, 2, False), (3, 2, 3, True)],
)
def test_a_bid_from_which_no_escapade_can_come_is_questioned(bobs_land, cats_bennies, cats_land, asked):
    game = declaring()
    game.give("Ann", bennies=9)
    game.give("Bob", bennies=2, territories=bobs_land)
    game.give("Cat", bennies=cats_bennies, territories=cats_land)
    assert ("you lose 2 Bennies for nothing" in game.warning("Bob", Bid(2))) == asked


@pytest.mark.parametrize("withdrawn_first", [False, True])
def test_a_typed_acceptance_shows_an_offer_that_took_anothers_place(withdrawn_first):
    game = declaring()
    game.play("Ann", OfferTrade("Bob", "10 U"))
    assert not game.warning("Bob", AcceptTrade())
    if withdrawn_first:
        game.play("Ann", CancelTrade())
    game.play("Ann", OfferTrade("Bob", "1 U", "70 U"))
    assert '1 U" for 70 U"' in game.warning("Bob", AcceptTrade(partner="Ann"))
    assert not game.warning("Bob", AcceptTrade(2))
    game.play("Bob", AcceptTrade(2))
    game.play("Ann", OfferTrade("Bob", "1 U"))
    assert not game.warning("Bob", AcceptTrade())


def test_a_trade_that_would_void_ones_own_invasion_is_questioned():
    game = declaring(invasion_fee="on")
    game.give("Ann", territories=2)
    game.give("Bob", treasury=2)
    game.play("Bob", Invade("Cat"))
    game.play("Ann", OfferTrade("Bob", "1 territory"))
    assert "no longer invade Cat" in game.warning("Bob", AcceptTrade(1))


def test_a_faction_without_a_player_neither_invades_nor_trades():
    game = declaring()
    game.play("Bob", Invade("Ann"))
    game.play("Bob", OfferTrade("Cat", "79 U"))
    game.play("Dee", OfferTrade("Bob", "1 U"))
    game.do(lambda effects: game.rules.withdraw(effects.game, game.ids["Bob"], effects))
    assert (declare(game).game.step, game.game.offers) == ("Offence", [])
    assert "Bob has no player" in game.told("Cat")


@pytest.mark.parametrize(("agreeing", "costs"), [(["Ann", "Cat"], [2, 99]), (["Ann", "Cat", "Dee"], [1, 1])])
def test_a_starting_unit_is_cheap_only_if_everyone_agrees(agreeing, costs):
    game = set_up()
    game.play("Bob", NameHero("Redbeard", 1))
    assert 'it costs 99 U"' in game.play("Bob", AddUnit("MOC", "Doom", cost=1, size=99))
    assert "No rival's starting units" in game.refusal("Bob", AgreeToUnits())
    for name in agreeing:
        assert 'Doom (MOC, size 99", 1 U")' in game.warning(name, AgreeToUnits())
        game.play(name, AgreeToUnits())
    assert bool(start_warning(game)) == ("Dee" not in agreeing)
    assert [unit.price for unit in units(game, "Bob").values()] == costs
    assert "Bob: Doom" in game.told()


@pytest.mark.parametrize("afterthought", [AddUnit("Specialist", "Spy"), NameHero("Redbeard", 1)])
def test_an_agreement_does_not_cover_what_is_asked_for_afterwards(afterthought):
    game = set_up(["Ann", "Bob"])
    game.play("Bob", AddUnit("Specialist", "Medic"))
    game.play("Ann", AgreeToUnits())
    game.play("Bob", afterthought)
    assert "starting units of Bob" in game.status()
    assert "Medic" in start_warning(game)


def test_naming_a_hero_needs_nobodys_word():
    game = set_up()
    game.play("Bob", NameHero("Redbeard", 3))
    assert not start_warning(game)


@pytest.mark.parametrize(("setting", "value"), [("first_offensive", "Bob"), ("battles", 9), ("treasury", 9)])
def test_a_setting_that_was_used_at_the_start_is_refused_after_it(setting, value):
    with pytest.raises(Refusal, match="would do nothing"):
        declaring().set(setting, value)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("end_rounds", 1),
        ("end_on_invasion", "on"),
        ("end_territories", 2),
        ("end_empty_treasuries", 1),
        ("end_last_standing", "on"),
    ],
)
def test_an_end_trigger_holds_for_the_round_in_which_it_is_set(setting, value):
    game = declare(declaring(["Ann", "Bob"], end_last_standing="off", treasury=5), Ann="Bob")
    fight(muster(game, Ann=5, Bob=5), "Ann").set(setting, value)
    assert "This is the last round" in game.told()
    game.announce()
    assert game.winners() == ["Ann"]


def test_a_late_joiner_has_the_treasury_that_everyone_had_though_the_budget_has_changed():
    game = declaring()
    game.set("max_budget", 100)
    attacking(game).void()
    game.announce()
    attacking(game).void()
    game.admit("Eve")
    assert game.figure("treasury")["Eve"] == 80
