import pytest

from engine.refusal import Refusal
from engine.rulesets.nb.commands import (
    AlterUnit,
    Battlefield,
    Bid,
    Count,
    GrantUnit,
    Handover,
    Result,
    SetEscapadeBan,
    SetOffensive,
)
from tests.nb.positions import (
    alerted,
    attacking,
    declare,
    declaring,
    fight,
    finish_round,
    form,
    muster,
    offensive,
    set_up,
    units,
)
from tests.support.refusals import not_allowed, out_of_range, refuses, wrong_step


def test_a_setting_changed_in_mid_campaign_applies_from_the_next_round():
    game = attacking()
    game.set("max_budget", 5)
    assert "From round 2, max_budget is 5" in game.told()
    finish_round(fight(muster(game, Ann=20, Bob=20), "Ann"))
    assert out_of_range(1, 5) in attacking(game).refusal("Bob", Battlefield(6))


def test_the_coordinator_alone_corrects_units_owners_the_offence_and_the_ban():
    game = declaring()
    game.give("Bob", bennies=1)
    assert not_allowed("coordinator") in game.refusal("Bob", SetOffensive("Bob", reason="Mine"))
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
    with refuses(wrong_step("Spoils")):
        declaring().adjust("Bob", "loot", 1)


def with_a_ship():
    game = declaring()
    game.play("GM", GrantUnit("Bob", "MOC", "Ship", size=5, reason="Test"))
    game.play("GM", AlterUnit("Bob", "Ship", "damage", "2", reason="Test"))
    return game


@pytest.mark.parametrize(
    ("unit", "change", "value", "why"),
    [
        ("Ship", "size", "2", out_of_range(3, 99, 2)),
        ("Ship", "damage", "5", out_of_range(0, 4, 5)),
        ("Ship", "cost", "0", out_of_range(1, 999, 0)),
        ("Ship", "dead", "", "for a Hero"),
        ("Hero", "size", "2", "for a MOC"),
    ],
)
def test_a_change_that_does_not_fit_its_unit_is_refused(unit, change, value, why):
    assert why in with_a_ship().refusal("GM", AlterUnit("Bob", unit, change, value, reason="Test"))


def test_a_unit_can_be_resized_revived_and_removed():
    game = with_a_ship()
    for unit, change, value in (("Ship", "size", "8"), ("Hero", "dead", ""), ("Hero", "alive", "")):
        game.play("GM", AlterUnit("Bob", unit, change, value, reason="Test"))
    assert (units(game, "Bob")["Ship"].size, units(game, "Bob")["Hero of Bob"].dead) == (8, False)
    game.play("GM", AlterUnit("Bob", "Ship", "remove", reason="Test"))
    assert list(form(game, "GM", "Change a unit", faction="Bob")["unit"].options) == ["Hero of Bob"]


def test_a_granted_captured_moc_costs_its_size_whatever_it_cost_its_builder():
    game = declaring()
    game.play("GM", GrantUnit("Bob", "Captured MOC", "Ship", cost=9, size=5, reason="Test"))
    assert units(game, "Bob")["Ship"].price == 5


def test_a_unit_moved_to_a_reserve_that_has_its_name_gets_a_number():
    game = with_a_ship()
    game.play("GM", GrantUnit("Cat", "MOC", "Ship", size=1, reason="Test"))
    game.play("GM", AlterUnit("Bob", "Ship", "owner", "Cat", reason="Test"))
    assert (list(units(game, "Bob")), list(units(game, "Cat"))) == (["Hero of Bob"], ["Hero of Cat", "Ship", "Ship 2"])


def test_a_ban_set_between_rounds_is_for_the_coming_one_and_can_be_lifted():
    game = fight(muster(attacking(), Ann=1, Bob=1), "Ann")
    game.play("GM", SetEscapadeBan(True, reason="Test"))
    finish_round(game)
    assert "no Escapade" in game.refusal("Bob", Bid(1))
    game.play("GM", SetEscapadeBan(False, reason="Test"))
    assert "You bid" in game.play("Bob", Bid(1))


def test_a_faction_given_the_offence_is_called_and_can_hand_it_over():
    game = declare(declaring())
    game.play("Ann", Handover("Bob"))
    assert alerted(game, "GM", SetOffensive("Cat", reason="Test")) == {"Cat"}
    assert "Dee has the offence" in game.play("Cat", Handover("Dee"))


def test_a_bidder_given_the_offence_loses_its_bid():
    game = declaring()
    game.give("Bob", bennies=1)
    game.play("Bob", Bid(1))
    game.play("GM", SetOffensive("Bob", reason="Test"))
    assert "no longer bid" in game.told("Bob")


def test_a_receiver_whom_a_correction_leaves_unable_to_attack_hands_the_offence_on():
    game = declare(declaring())
    game.play("Ann", Handover("Bob"))
    game.give("Bob", treasury=0)
    game.resolve()
    assert offensive(game) == "Cat"


def test_bennies_taken_away_after_a_tally_are_not_spent_a_second_time():
    game = muster(attacking(), Ann=5, Bob=1)
    game.play("Bob", Count(1, bennies=0))
    game.give("Bob", bennies=1)
    game.play("Ann", Result("Bob"))
    game.resolve()
    assert (game.game.step, game.figure("bennies")["Bob"]) == ("Announcement", 0)


def test_nothing_is_corrected_before_the_start():
    assert list(set_up().rules.corrections(set_up().game)) == []
