"""Nothing is lost unasked, and nothing harmless is asked about."""

import pytest

from engine.refusal import Refusal
from engine.rulesets.numbers.commands import Deploy, Done, Enlist, GiveOrder, Queue, React, Result, Spread
from tests.numbers.positions import (
    alter,
    attack,
    character,
    controlling,
    form,
    in_battle,
    move,
    next_control,
    ordering,
    tap,
)


def queued(game):
    return [(order.location, order.kind, order.points) for order in game.game.nations[game.ids["Ann"]].queue]


def test_withdrawing_50_points_into_room_for_25_asks_first():
    game = ordering()
    alter(game, "Ford", points=50)
    alter(game, "Bastion", points=50)
    attack(game)
    loss = "Bastion has room for 25, so 25 points will be lost."
    assert game.warning("Bob", React("Withdraw")) == game.forfeit_losses("Bob") == loss
    assert "Port has room for 15, so 35 points" in game.warning("Bob", React("Withdraw", "Port"))
    game.play("Bob", React("Withdraw"))
    assert game.figure("troops")["Bob"] == 105 - 25


def test_giving_up_a_last_location_says_that_it_is_the_end():
    game = ordering()
    alter(game, "Farm", owner="nobody")
    attack(game, 20, "Keep", "Citadel")
    for asked in (game.warning("Cat", React("Withdraw")), game.forfeit_losses("Cat")):
        assert "20 points will be lost. Citadel will fall, and you will be out of the war." in asked
    assert "Keep takes no other order" in game.forfeit_losses("Ann")


def test_a_defender_who_reports_the_fall_of_its_capital_is_asked_first():
    game = in_battle(points=20, origin="Keep", target="Citadel")
    assert game.warning("Cat", Result(10, 15)) == "That could put Cat out of the war."
    assert not game.warning("Ann", Result(10, 15))


def test_a_report_shows_the_points_that_will_find_no_room():
    game = ordering()
    alter(game, "Mill", points=60)
    alter(game, "Bastion", points=73)
    alter(game, "Port", points=20)
    in_battle(game, points=60).play("Ann", Result(15, 54))
    assert "Bastion has room for 2, so 3 points will be lost.\nIts cap costs Ann 4 points." in game.status("Bob")


@pytest.mark.parametrize("command", [Spread(), Done()])
def test_finishing_control_with_a_warcaster_undeployed_asks_first(command):
    game = controlling()
    assert not game.warning("Ann", command)
    game.play("Ann", Enlist("Rex", warcaster=True))
    assert "You have not deployed Rex" in game.warning("Ann", command)
    game.play("Ann", Deploy(("Rex",), "Mill"))
    assert not game.warning("Ann", command)


def test_finishing_the_orders_with_a_location_left_out_asks_first():
    game = ordering()
    game.play("Ann", GiveOrder("Keep", "Build"))
    assert game.warning("Ann", Done()) == "Mill will take no order this round."
    assert not game.warning("Ann", Done(by_turns=True))
    game.play("Ann", GiveOrder("Mill", "No order"))
    assert not game.warning("Ann", Done())


@pytest.mark.parametrize(
    ("ahead", "sent", "lost"),
    [(None, 30, 0), (None, 31, 1), (move("Mill", "Fen", 5), 35, 0), (GiveOrder("Mill", "Chill Out"), 30, 20)],
)
def test_a_move_beyond_a_cap_asks_first_and_counts_the_orders_ahead_of_it(ahead, sent, lost):
    game = ordering()
    alter(game, "Keep", points=35)
    if ahead:
        game.play("Ann", ahead)
    asked = game.warning("Ann", move("Keep", "Mill", sent))
    assert f"{lost} point" in asked if lost else not asked


def test_a_queued_move_reopens_as_it_stands_and_keeps_its_turn_when_mended():
    game = ordering()
    game.play("Ann", move("Keep", "Mill", 10, "Vex"))
    game.play("Ann", move("Mill", "Fen", 30))
    fields = form(game, "Ann", "Move Points", location="Keep")
    assert [fields[name].prefill for name in ("to", "points", "characters")] == ["Mill", 10, ("Vex",)]
    game.play("Ann", move("Keep", "Mill", 12))
    assert queued(game) == [("Keep", "Move Points", 12), ("Mill", "Move Points", 30)]


def test_a_mended_move_that_counts_on_a_later_one_goes_behind_it():
    game = ordering()
    for command in (move("Mill", "Fen", 20), move("Keep", "Mill", 10), move("Mill", "Fen", 30)):
        game.play("Ann", command)
    assert queued(game) == [("Keep", "Move Points", 10), ("Mill", "Move Points", 30)]


def test_the_form_of_other_orders_shows_them_and_takes_back_what_is_unticked():
    game = ordering()
    game.play("Ann", GiveOrder("Keep", "Build", feature="Foundry"))
    game.play("Ann", Queue(extort=("Mill",)))
    fields = form(game, "Ann", "Other orders")
    assert (fields["build"].prefill, fields["extort"].prefill) == (["Keep"], ["Mill"])
    receipt = tap(game, "Ann", "Other orders", build=["Keep"], extort=["Mill"], mobilise=["Mill"])
    assert receipt == "You queue 1 order. Taken back: Mill (Extort)."
    tap(game, "Ann", "Other orders", build=["Keep"])
    assert queued(game) == [("Keep", "Build", 0)]
    assert "Build Foundry" in game.status("Ann")


def test_adding_a_warcaster_does_not_overwrite_his_namesake():
    game = controlling()
    with pytest.raises(Refusal, match="already has a character called Vex"):
        tap(game, "Ann", "Add a Warcaster", name="vex", hp=16)
    assert character(game, "Vex").card.hp == 17


def test_each_setting_applies_when_its_notice_says():
    game = controlling()
    for setting in ("map_share", "starting_locations"):
        with pytest.raises(Refusal, match="would do nothing"):
            game.set(setting, 6)
    game.set("nation_cmd", 5)
    game.set("starting_pool", 20)
    assert "From round 2, nation_cmd is 5" in game.told()
    assert "starting_pool is now 20" in game.told()
    game.resolve()
    game.resolve()
    game.admit("Dee")
    assert (game.figure("pool")["Dee"], game.game.settings.nation_cmd) == (20, 9)
    next_control(game)
    assert game.game.settings.nation_cmd == 5
