import pytest

from engine.rulesets.nb.commands import (
    Attack,
    Battlefield,
    Bid,
    FieldArmy,
    Handover,
    Invade,
    OfferTrade,
    Pass,
    SetOffensive,
)
from tests.nb.positions import NAMES, attacking, declare, declaring, fight, finish_round, muster, ranges
from tests.support.refusals import cannot_afford, not_allowed, out_of_range, wrong_step


def with_bennies(**settings):
    game = declaring(**settings)
    for name in ("Ann", "Bob", "Cat", "Dee"):
        game.give(name, bennies=5)
    return game


def test_an_answer_can_be_replaced_and_only_its_owner_sees_it():
    game = with_bennies()
    game.play("Bob", Invade("Cat"))
    game.play("Bob", Bid(4))
    assert "bid 4 Bennies" in game.status("Bob")
    assert game.status("Cat") == game.status()
    assert game.awaited() == {"Ann", "Cat", "Dee"}


def test_the_invader_who_held_the_offence_most_recently_goes_and_the_others_targets_stay_secret():
    game = declaring()
    game.play("GM", SetOffensive("Cat", reason="Test"))
    game.play("GM", SetOffensive("Dee", reason="Test"))
    declare(game, Ann="Dee", Bob="Dee", Cat="Ann")
    report = game.told().split("INVASION")[1]
    assert "Cat marches on Ann" in report
    assert "Ann, Bob and Cat each declared an Invasion. Of them, Cat held the offence most recently." in report
    assert "Dee" not in report


def test_handing_over_the_offence_counts_as_holding_it():
    game = declare(declaring())
    game.play("Ann", Handover("Cat"))
    game.play("Cat", Attack("Bob"))
    finish_round(fight(muster(game, Cat=1, Bob=1), "Bob"))
    assert "Cat marches on Dee" in declare(game, Ann="Bob", Cat="Dee").told()


def test_invaders_who_never_held_the_offence_roll():
    game = declaring()
    game.dice.script = [2, 5]
    assert "Dee marches on Ann" in declare(game, Dee="Ann", Bob="Cat").told()
    assert "Bob 2, Dee 5" in game.told()


def test_an_invasion_lets_all_bids_lapse_unspent_and_unseen():
    quiet, bidding = declare(with_bennies(), Ann="Dee"), declare(with_bennies(), Ann="Dee", Bob=3, Cat=2)
    assert set(bidding.figure("bennies").values()) == {5}
    assert bidding.told() == quiet.told()
    assert bidding.game == quiet.game


def test_an_invasion_is_free_unless_the_setting_says_otherwise():
    for fee, left in (("off", 80), ("on", 77)):
        game = declaring(invasion_fee=fee)
        game.give("Bob", territories=3)
        assert declare(game, Bob="Cat").figure("treasury")["Bob"] == left


def test_the_highest_bidder_hosts_and_losing_bids_are_spent():
    game = declare(with_bennies(), Bob=2, Cat=3)
    assert "Cat's Escapade" in game.status()
    assert game.figure("bennies") == {"Ann": 5, "Bob": 3, "Cat": 2, "Dee": 5}


def test_a_lone_bid_is_shown_and_spent_and_stages_nothing():
    game = declare(with_bennies(), Bob=2)
    assert (game.game.step, game.figure("bennies")["Bob"]) == ("Offence", 3)
    assert "Bob · 2 Bennies" in game.told()


def test_a_bid_is_offered_only_if_a_second_faction_could_make_one():
    game = declaring()
    for name in ("Ann", "Bob"):
        game.give(name, bennies=1)
    assert "Bid" not in game.labels("Bob")
    game.give("Cat", bennies=1, treasury=1)
    assert [name for name in NAMES if "Bid" in game.labels(name)] == ["Bob", "Cat"]
    game.give("Cat", treasury=0)
    assert "Bid" not in game.labels("Bob")


def test_a_top_bid_below_its_bidders_territories_cancels_and_the_runner_up_does_not_inherit():
    game = with_bennies()
    game.give("Cat", territories=4)
    declare(game, Bob=2, Cat=3)
    assert game.game.step == "Offence"
    assert game.figure("bennies") == {"Ann": 5, "Bob": 3, "Cat": 2, "Dee": 5}


def test_a_top_bid_equal_to_its_bidders_territories_is_enough():
    game = with_bennies()
    game.give("Cat", territories=3)
    assert "Cat's Escapade" in declare(game, Bob=2, Cat=3).status()


@pytest.mark.parametrize(
    ("land", "dice", "host"), [((4, 3, 4), [], "Cat"), ((3, 2, 1), [], "Dee"), ((2, 3, 2), [6, 1], "Bob")]
)
def test_a_tie_drops_those_who_fall_short_then_takes_the_fewest_territories_then_rolls(land, dice, host):
    game = with_bennies()
    for name, territories in zip(("Bob", "Cat", "Dee"), land, strict=True):
        game.give(name, territories=territories)
    game.dice.script = dice
    assert f"{host}'s Escapade" in declare(game, Bob=3, Cat=3, Dee=3).status()


def test_only_the_bidders_fight_an_escapade_with_no_fee_underdog_or_territory():
    game = declare(with_bennies(), Bob=2, Cat=3)
    assert not_allowed("Escapade", "Bob", "Cat") in game.refusal("Dee", FieldArmy(1))
    muster(game, Bob=10, Cat=4)
    assert game.figure("bennies")["Cat"] == 2
    fight(game, "Bob")
    assert game.figure("treasury") == {"Ann": 80, "Bob": 72, "Cat": 76, "Dee": 80}
    assert set(game.figure("territories").values()) == {1}
    assert game.game.offensive == game.ids["Bob"]


def test_the_glossarys_reading_gives_a_territory_for_an_escapade():
    game = fight(muster(declare(with_bennies(escapade_territory="on"), Bob=2, Cat=3), Bob=1, Cat=1), "Bob")
    assert game.figure("territories")["Bob"] == 2


def test_the_offensive_player_bids_only_if_the_setting_allows():
    assert "Offensive Player cannot bid" in with_bennies().refusal("Ann", Bid(1))
    assert "You bid 1 Benny" in with_bennies(offensive_may_bid="on").play("Ann", Bid(1))


def test_a_successful_defence_bars_bids_but_not_invasions_for_one_declaration():
    game = fight(muster(declare(with_bennies(), Ann="Bob"), Ann=1, Bob=1), "Bob")
    finish_round(game)
    assert "successful defence" in game.refusal("Cat", Bid(1))
    assert "Bid" not in game.labels("Cat")
    finish_round(fight(muster(declare(game, Cat="Dee"), Cat=1, Dee=1), "cataclysm"))
    assert "You bid" in game.play("Cat", Bid(1))


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Bid(6), cannot_afford(6, "Bennies", 5)),
        (Bid(0), "at least 1 Benny"),
        (Bid(-2), "at least 1 Benny"),
        (Invade("Bob"), "your own faction"),
        (Invade("Cat", 21), out_of_range(1, 20, 21)),
        (Invade("Kat"), "Did you mean Cat?"),
        (Attack("Cat"), wrong_step("Offence")),
    ],
)
def test_a_bad_declaration_is_refused_with_its_cause(command, why):
    assert why in with_bennies().refusal("Bob", command)


def test_declaring_needs_any_fee_and_one_more_inch():
    game = with_bennies(invasion_fee="on")
    game.give("Bob", treasury=1)
    game.give("Cat", treasury=0)
    assert cannot_afford(2, 1) in game.refusal("Bob", Invade("Ann"))
    assert cannot_afford(1, 0) in game.refusal("Cat", Bid(1))
    assert "You bid" in game.play("Bob", Bid(1))


def test_an_eliminated_faction_can_invade_and_bid_but_cannot_be_invaded():
    game = with_bennies()
    game.give("Bob", territories=0)
    assert "Bob has no land" in game.refusal("Cat", Invade("Bob"))
    assert "You invade" in game.play("Bob", Invade("Cat"))
    assert "You bid" in game.play("Bob", Bid(1))


def test_a_correction_turns_an_illegal_bid_into_a_pass_and_tells_only_its_owner():
    bidding, passing = with_bennies(), with_bennies()
    bidding.play("Bob", Bid(5))
    passing.play("Bob", Pass())
    for game in (bidding, passing):
        game.adjust("Bob", "bennies", -1)
    assert bidding.game == passing.game
    assert bidding.told("Cat") == passing.told("Cat")
    assert "no longer bid 5 Bennies" in bidding.told("Bob")


def test_a_name_that_ends_in_s_takes_only_an_apostrophe():
    game = declare(declaring(("Ann", "Wizards")), Wizards="Ann")
    assert "Wizards' Invasion against Ann" in game.status()


@pytest.mark.parametrize(("treasury", "offered"), [(1, False), (2, True)])
def test_an_invasion_is_offered_to_a_faction_with_its_fee_and_an_inch(treasury, offered):
    game = declaring(invasion_fee="on")
    game.give("Bob", treasury=treasury)
    assert ("Invade" in game.labels("Bob")) == offered


def test_a_bid_opens_at_the_least_that_could_host():
    game = with_bennies()
    game.give("Bob", territories=3)
    game.give("Cat", territories=9)
    assert [ranges(game, name, "Bid")["bennies"] for name in ("Bob", "Cat", "Dee")] == [(1, 5, 3), (1, 5, 5), (1, 5, 1)]


@pytest.mark.parametrize("command", [Invade("Cat"), Bid(1)])
def test_nothing_is_declared_once_the_window_has_closed(command):
    assert wrong_step("Declaration") in attacking(with_bennies()).refusal("Bob", command)


def test_a_correction_leaves_alone_the_declarations_that_can_still_stand():
    game = with_bennies()
    for name, answer in (("Ann", Invade("Dee")), ("Bob", Bid(5)), ("Cat", Pass())):
        game.play(name, answer)
    before = dict(game.game.declarations)
    game.give("Bob", treasury=1)
    assert game.game.declarations == before
    assert "void" not in game.told("Cat")


@pytest.mark.parametrize(
    ("bids", "why"),
    [
        ({}, "Everyone passed"),
        ({"Bob": 2}, "An Escapade needs two bidders"),
        ({"Bob": 1, "Cat": 1}, "Bob and Cat tied for the top bid. Bob has the fewest territories"),
        ({"Bob": 1, "Cat": 3}, "Cat bid the most"),
    ],
)
def test_the_reveal_says_why_it_came_out_as_it_did(bids, why):
    game = with_bennies()
    game.give("Cat", territories=2)
    assert why in declare(game, **bids).told()


def test_only_the_declaration_is_sealed():
    game = declaring()
    assert game.game.sealed
    assert not declare(game).game.sealed


def test_an_escapade_waits_for_its_bidders_alone_and_holds_back_an_inch_of_each():
    game = declare(with_bennies(), Bob=2, Cat=3)
    game.play("Cat", Battlefield())
    assert (game.awaited(), game.labels("Dee")) == ({"Bob", "Cat"}, ["Trade"])
    for name in ("Bob", "Cat"):
        assert "79 to spare" in game.refusal(name, OfferTrade("Dee", "80 U"))


def test_an_escapades_host_who_forfeits_is_out_of_it():
    game = muster(declare(with_bennies(), Bob=2, Cat=3, Dee=1), Bob=1, Cat=1, Dee=1)
    game.forfeit("Cat")
    assert "Bob, Cat and Dee fought an Escapade, hosted by Cat" in finish_round(fight(game, "Dee"))
