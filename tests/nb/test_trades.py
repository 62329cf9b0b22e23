import pytest

from engine.rulesets.nb.commands import (
    AcceptTrade,
    Attack,
    Battlefield,
    Bid,
    CancelTrade,
    Count,
    FieldArmy,
    Handover,
    Invade,
    OfferTrade,
    Pass,
)
from engine.rulesets.nb.trades import read_goods
from tests.nb.positions import alerted, attacking, declare, declaring, fight, muster, set_up
from tests.support.refusals import ambiguous, cannot_afford, out_of_range, refuses, unreadable, wrong_step


@pytest.fixture
def game():
    game = declaring()
    game.give("Bob", bennies=3, territories=2)
    return game


@pytest.mark.parametrize(
    "text", ['5 U", 2 Bennies', "5u + 2b", "5 U 2 Bennies", "2 bennies and 5 U”", "3 UI; 2 inches; 2 Bennys"]
)
def test_goods_are_read_as_people_write_them(text):
    assert read_goods(text) == {"treasury": 5, "bennies": 2}


@pytest.mark.parametrize("text", ["6 beers", "5", "-5 U", "1.5 U", "1,000 U"])
def test_other_goods_are_refused(text):
    with refuses(unreadable()):
        read_goods(text)


def test_a_trade_needs_both_sides_consent(game):
    game.play("Ann", OfferTrade("Bob", "10 U", "2 Bennies, 1 territory"))
    assert game.figure("treasury")["Ann"] == 80
    assert "no such offer" in game.refusal("Ann", AcceptTrade())
    assert "no such offer" in game.refusal("Cat", AcceptTrade(1))
    game.play("Bob", AcceptTrade())
    assert [game.figure(name)["Ann"] for name in ("treasury", "bennies", "territories")] == [70, 2, 2]
    assert [game.figure(name)["Bob"] for name in ("treasury", "bennies", "territories")] == [90, 1, 1]


def test_a_replaced_offer_cannot_be_accepted_unseen(game):
    game.play("Ann", OfferTrade("Bob", "10 U", "1 Benny"))
    game.play("Ann", OfferTrade("Bob", "1 U", "3 Bennies"))
    assert "withdrawn or replaced" in game.refusal("Bob", AcceptTrade(1))


def test_goods_on_offer_cannot_be_bid_until_it_is_withdrawn(game):
    game.play("Bob", OfferTrade("Cat", "2 Bennies"))
    assert "2 on offer" in game.refusal("Bob", Bid(2))
    game.play("Bob", CancelTrade())
    assert "You bid" in game.play("Bob", Bid(2))


def test_only_a_bidder_meets_a_refusal_over_the_bennies_it_bid(game):
    game.play("Bob", Bid(3))
    assert "gone to Bob" in game.play("Ann", OfferTrade("Bob", "9 U", "3 Bennies"))
    assert "0 to spare" in game.refusal("Bob", AcceptTrade())


def test_an_invaders_last_inch_is_held_back_until_the_muster_closes(game):
    game.play("Bob", Invade("Cat"))
    assert "79 to spare" in game.refusal("Bob", OfferTrade("Ann", "80 U"))
    declare(game).play("Cat", Battlefield())
    assert "79 to spare" in game.refusal("Bob", OfferTrade("Ann", "80 U"))
    game.play("Bob", FieldArmy(20))
    assert "60 to spare" in game.refusal("Bob", OfferTrade("Ann", "61 U"))


def test_a_last_territory_is_never_traded(game):
    assert "last territory" in game.refusal("Bob", OfferTrade("Ann", "2 territories"))
    assert "last territory" in game.refusal("Bob", OfferTrade("Ann", want="1 territory"))


def test_territory_is_not_traded_once_declarations_close(game):
    game.play("Bob", OfferTrade("Ann", "1 territory"))
    declare(game)
    assert "A trade has lapsed" in game.told("Ann")
    assert "only while declarations are open" in game.refusal("Bob", OfferTrade("Ann", "1 territory"))


def test_loot_is_traded_during_the_spoils_only(game):
    assert "only during the Spoils" in game.refusal("Ann", OfferTrade("Bob", want="1 Loot"))
    fight(muster(attacking(game), "3", Ann=1, Bob=1), "Ann")
    game.play("Ann", OfferTrade("Dee", "2 Loot", "5 U"))
    game.play("Dee", AcceptTrade())
    game.play("Ann", Pass())
    assert game.awaited() == {"Dee"}


@pytest.mark.parametrize(
    ("offer", "why"),
    [
        (OfferTrade("Ann", "1 U"), "your own faction"),
        (OfferTrade("Bob", "nothing", "0 U"), "what you give, what you want"),
        (OfferTrade("Bob", "81 U"), cannot_afford(81, 80)),
        (OfferTrade("Bob", want="4 Bennies"), "Bob has 3 Bennies."),
        (OfferTrade("Bob", "1 U, " * 501), out_of_range(500)),
    ],
)
def test_a_bad_offer_is_refused_with_its_cause(game, offer, why):
    assert why in game.refusal("Ann", offer)


def test_there_is_no_trading_before_the_start():
    assert "Trade" not in set_up().labels("Ann")
    assert wrong_step("Trading") in set_up().refusal("Ann", OfferTrade("Bob", "1 U"))


def test_an_offer_is_shown_to_its_two_parties_and_each_hears_how_it_ends(game):
    assert alerted(game, "Ann", OfferTrade("Bob", "10 U")) == {"Bob"}
    assert [name for name in ("Ann", "Bob", "Cat", None) if "Ann offers Bob" in game.status(name)] == ["Ann", "Bob"]
    assert [[label for label in game.labels(name) if "offer" in label] for name in ("Ann", "Bob", "Cat")] == [
        ["Withdraw my offer to Bob"],
        ["Accept Ann's offer", "Decline Ann's offer"],
        [],
    ]
    game.play("Bob", CancelTrade())
    assert "Bob declined" in game.told("Ann")
    game.play("Ann", OfferTrade("Bob", "9 U"))
    game.play("Ann", CancelTrade())
    assert "Ann withdrew" in game.told("Bob")
    game.play("Ann", OfferTrade("Bob", "8 U"))
    game.play("Bob", AcceptTrade())
    assert 'Ann gave Bob 8 U"' in game.told("Ann")
    assert "no such offer" in game.refusal("Bob", AcceptTrade())


def test_of_several_offers_one_is_named_by_its_other_party(game):
    game.play("Ann", OfferTrade("Bob", "10 U"))
    game.play("Cat", OfferTrade("Bob", "5 U"))
    assert ambiguous(2) in game.refusal("Bob", AcceptTrade())
    game.play("Bob", AcceptTrade(partner="Cat"))
    assert game.figure("treasury") == {"Ann": 80, "Bob": 85, "Cat": 75, "Dee": 80}


def test_the_same_goods_cannot_be_offered_to_two_partners(game):
    game.play("Ann", OfferTrade("Bob", "50 U"))
    assert "30 to spare" in game.refusal("Ann", OfferTrade("Cat", "31 U"))
    game.play("Ann", OfferTrade("Cat", "30 U"))
    declare(game)
    assert len(game.game.offers) == 2


def test_an_offer_lapses_when_its_maker_no_longer_has_the_goods_or_its_partner_retires(game):
    game.play("Ann", OfferTrade("Bob", "50 U"))
    game.play("Cat", OfferTrade("Dee", "1 U"))
    game.give("Ann", treasury=49)
    assert "Ann no longer has that" in game.told("Bob")
    game.retire("Dee")
    assert ("has retired" in game.told("Cat"), game.game.offers) == (True, [])


def test_the_receiver_of_the_offence_keeps_back_its_fee_and_an_inch(game):
    game.play("Bob", OfferTrade("Cat", "78 U"))
    declare(game).play("Ann", Handover("Bob"))
    assert "A trade has lapsed" in game.told("Cat")
    assert "77 to spare" in game.refusal("Bob", OfferTrade("Cat", "78 U"))
    assert "has gone to" in game.play("Ann", OfferTrade("Cat", "80 U"))


def test_goods_on_offer_cannot_pay_for_an_attack(game):
    declare(game).play("Ann", OfferTrade("Cat", "79 U"))
    assert "79 on offer" in game.refusal("Ann", Attack("Bob"))


def test_a_defender_and_an_outsider_have_nothing_held_back_until_they_field_an_army(game):
    attacking(game)
    for name in ("Bob", "Cat"):
        assert "has gone to" in game.play(name, OfferTrade("Dee", "80 U"))


def test_bennies_tallied_as_spent_cannot_be_traded(game):
    muster(attacking(game), Ann=1, Bob=1).play("Bob", OfferTrade("Cat", "3 Bennies"))
    game.play("Bob", Count(1, bennies=1))
    assert "A trade has lapsed" in game.told("Cat")
    assert "1 to spare" in game.refusal("Bob", OfferTrade("Cat", "2 Bennies"))


def test_a_territory_gained_by_trade_voids_an_invasion_whose_fee_it_puts_out_of_reach():
    game = declaring(invasion_fee="on")
    game.give("Ann", treasury=2)
    game.give("Bob", territories=2)
    game.play("Ann", Invade("Cat"))
    game.play("Bob", OfferTrade("Ann", "1 territory"))
    game.play("Ann", AcceptTrade())
    assert "no longer invade Cat" in game.told("Ann")


def test_a_joiners_army_fee_and_extra_loot_are_all_held_back(game):
    declare(game, Ann="Cat").play("Cat", Battlefield())
    game.play("Bob", FieldArmy(10, loot=2))
    assert "68 to spare" in game.refusal("Bob", OfferTrade("Ann", "69 U"))
    assert "1 to spare" in game.refusal("Bob", OfferTrade("Ann", "2 Bennies"))


def test_an_offer_of_one_kind_of_goods_holds_back_no_other(game):
    game.play("Bob", OfferTrade("Cat", "1 U"))
    assert "You bid" in game.play("Bob", Bid(3))
    assert "Bob offers Cat" in game.told("Cat")


def test_an_offer_lapses_if_any_part_of_it_is_gone(game):
    game.play("Bob", OfferTrade("Cat", "1 U, 3 Bennies"))
    assert "lapsed" not in game.told("Cat")
    game.give("Bob", bennies=2)
    assert game.game.offers == []


def test_an_offer_does_not_lapse_because_of_a_sealed_bid(game):
    game.play("Bob", Bid(2))
    game.play("Bob", OfferTrade("Cat", "1 Benny"))
    game.give("Bob", bennies=2)
    assert "lapsed" not in game.told("Cat")
    assert "no longer bid" in game.told("Bob")


def test_an_offers_buttons_outlive_their_step_and_its_trade_is_announced(game):
    game.play("Ann", OfferTrade("Bob", "1 U"))
    for name in ("Ann", "Bob"):
        prompts = game.rules.prompts(game.game, game.ids[name])
        assert {prompt.lasting for prompt in prompts if "Trade" in prompt.command.__name__} == {True}
    attacking(game).play("Bob", AcceptTrade(1))
    assert 'Ann gave Bob 1 U" for nothing' in fight(muster(game, Ann=1, Bob=1), "Ann").announce()


def test_bennies_earned_in_battle_hold_nothing_back_and_are_not_yet_there_to_trade(game):
    muster(attacking(game), Ann=1, Bob=1).play("Bob", Count(1, bennies=5))
    assert cannot_afford(4, "Bennies", 3) in game.refusal("Bob", OfferTrade("Cat", "4 Bennies"))
    assert "has gone to" in game.play("Bob", OfferTrade("Cat", "3 Bennies"))
