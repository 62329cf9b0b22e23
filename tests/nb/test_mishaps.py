import pytest

from engine.refusal import Refusal
from engine.rulesets.nb.commands import (
    AlterUnit,
    Battlefield,
    Bid,
    FieldArmy,
    GrantUnit,
    Invade,
    Result,
    SetEscapadeBan,
    SetOffensive,
)
from tests.nb.positions import attacking, declare, declaring, fight, finish_round, muster, offensive, units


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
    assert "Report result" in game.labels("Bob")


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


def test_a_setting_changed_in_mid_campaign_applies_from_the_next_round():
    game = attacking()
    game.set("max_budget", 5)
    assert "From round 2, max_budget is 5" in game.told()
    finish_round(fight(muster(game, Ann=20, Bob=20), "Ann"))
    assert "from 1 to 5" in attacking(game).refusal("Bob", Battlefield(6))


def test_the_coordinator_alone_corrects_units_owners_the_offence_and_the_ban():
    game = declaring()
    game.give("Bob", bennies=1)
    assert "Only a coordinator" in game.refusal("Bob", SetOffensive("Bob", reason="Mine"))
    game.play("GM", SetOffensive("Cat", reason="Wrong report"))
    game.play("GM", GrantUnit("Bob", "MOC", "Ship", size=5, reason="Left off"))
    for change, value in (("damage", "2"), ("cost", "7"), ("name", "Galleon")):
        game.play("GM", AlterUnit("Bob", "Ship", change, value, reason="Left off"))
    game.play("GM", AlterUnit("Bob", "Galleon", "owner", "Dee", reason="Sold"))
    game.play("GM", AlterUnit("Bob", "Hero", "dead", reason="Fell"))
    game.play("GM", SetEscapadeBan(True, reason="Held last week"))
    galleon = units(game, "Dee")["Galleon"]
    assert (galleon.size, galleon.damage, galleon.price, offensive(game)) == (5, 2, 7, "Cat")
    assert units(game, "Bob")["Hero of Bob"].dead
    assert "no Escapade" in game.refusal("Bob", Bid(1))
    assert "Reason: Wrong report" in game.told()


def test_a_figure_cannot_be_adjusted_below_zero_nor_loot_outside_the_spoils():
    with pytest.raises(Refusal, match="80 is the most"):
        declaring().adjust("Bob", "treasury", -81)
    with pytest.raises(Refusal, match="only during the Spoils"):
        declaring().adjust("Bob", "loot", 1)
