import pytest

from engine.refusal import Refusal
from engine.rulesets.nb.commands import (
    AcceptTrade,
    Battlefield,
    Bid,
    CancelTrade,
    FieldArmy,
    Invade,
    OfferTrade,
    Pass,
)
from engine.rulesets.nb.trades import read_goods
from tests.nb.positions import attacking, declare, declaring, fight, muster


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
    with pytest.raises(Refusal, match="cannot read"):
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
