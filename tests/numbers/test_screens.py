"""One form for a step's points, suggestions that are legal, and word of the orders that failed."""

import pytest

from engine.refusal import Refusal
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import Done, Enlist, GiveOrder, March, React
from engine.rulesets.numbers.state import MOVE
from tests.numbers.positions import (
    alter,
    at,
    attack,
    controlling,
    form,
    generated,
    move,
    next_control,
    offer,
    ordering,
    put,
    set_up,
    tap,
)

ADD, THE_REST = "Add points and finish", "Other orders and finish"


def test_one_form_adds_points_everywhere_and_finishes_the_step():
    game = controlling()
    fields = form(game, "Bob", ADD)
    assert [(field.label, field.high, field.prefill) for field in fields.values()] == [
        ("Ford", 10, None),
        ("Bastion", 18, None),
    ]
    assert tap(game, "Bob", ADD, **{"at Ford": 3, "at Bastion": 5}).endswith("You are done.")
    assert (at(game, "Ford").points, at(game, "Bastion").points, game.awaited()) == (23, 30, {"Ann", "Cat"})
    tap(game, "Bob", "Add or take back", location="Ford", points=-3)
    assert at(game, "Ford").points == 20


@pytest.mark.parametrize(
    ("ford", "bastion", "why"), [(10, 9, "19 points in all, and your pool has 18"), (11, 1, "its INC is 10")]
)
def test_too_many_points_add_none_and_leave_the_step_open(ford, bastion, why):
    game = controlling()
    with pytest.raises(Refusal, match=why):
        tap(game, "Bob", ADD, **{"at Bastion": bastion, "at Ford": ford})
    assert (at(game, "Bastion").points, "Bob" in game.awaited()) == (25, True)


def test_an_empty_form_at_the_start_asks_for_a_second_look():
    game = set_up().start()
    assert "nothing defends your land" in game.warning("Ann", offer(game, "Ann", ADD).build({}))


def test_the_status_offers_deploy_and_confront_only_when_they_are_possible():
    game = controlling()
    assert "Deploy" not in RULES.open_acts(game.game)
    assert offer(game, "Bob", "Done").owed == "add points"
    game.play("Bob", Enlist("Scout"))
    assert "Deploy" in RULES.open_acts(game.game)
    assert offer(game, "Bob", "Done").owed == "add points and deploy"
    assert list(RULES.open_acts(attack(ordering()).game)) == ["Confront", "Withdraw"]
    game = ordering()
    game.play("Ann", GiveOrder("Keep", "Build"))
    game.play("Bob", GiveOrder("Ford", "Chill Out"))
    assert list(RULES.open_acts(attack(game).game)) == ["Withdraw"]


def test_a_large_nation_first_says_where():
    game = generated(2, map_share=6, starting_locations=6)
    [where] = form(game, "Amber", ADD).values()
    place = list(where.options)[-1]
    assert list(form(game, "Amber", ADD, where=[place])) == ["where", f"at {place}"]
    tap(game, "Amber", ADD, where=[place], **{f"at {place}": 7})
    assert at(game, place).points == 7


@pytest.mark.parametrize(("points", "suggested"), [(24, None), (25, 15)])
def test_a_move_suggests_only_points_that_would_do_for_every_destination(points, suggested):
    game = ordering()
    alter(game, "Keep", owner="nobody")
    alter(game, "Mill", points=points)
    assert form(game, "Ann", "Move Points", location="Mill")["points"].prefill == suggested


def test_one_form_gives_the_other_orders_and_finishes_and_they_can_still_be_changed():
    game = ordering()
    receipt = tap(game, "Cat", THE_REST, mobilise=["Citadel"], chill_out=["Farm"])
    assert (receipt, game.awaited()) == ("You have finished, with 2 orders queued.", {"Ann", "Bob"})
    assert THE_REST not in game.labels("Cat")
    assert "Taken back: Farm (Chill Out)" in tap(game, "Cat", "Other orders", mobilise=["Citadel"])
    tap(game, "Cat", "Move Points", route="Farm → Citadel", points=2)
    assert [order.kind for order in game.game.nations[game.ids["Cat"]].queue] == ["Mobilise", "Move Points"]


@pytest.mark.parametrize(("lists", "idle"), [({"build": ["Bastion"]}, "Ford and Port"), ({}, "Ford, Bastion and Port")])
def test_the_form_that_finishes_warns_of_idle_locations_as_done_does(lists, idle):
    game = ordering()
    assert game.warning("Bob", offer(game, "Bob", THE_REST).build(lists)) == f"{idle} will take no order this round."


def test_lists_that_are_refused_do_not_finish():
    game = ordering()
    with pytest.raises(Refusal, match="both Mobilise and Build"):
        tap(game, "Bob", THE_REST, build=["Ford"], mobilise=["Ford"])
    assert "Bob" in game.awaited()


def test_a_first_move_among_few_routes_is_one_form():
    game = ordering()
    put(game, "Ann", "Vex", "Mill")
    fields = form(game, "Ann", "Move Points")
    assert list(fields) == ["route", "points", "characters"]
    routes = fields["route"].options
    assert sorted(routes) == ["Keep → Citadel", "Keep → Mill", "Mill → Fen", "Mill → Ford", "Mill → Keep"]
    assert routes["Mill → Fen"].startswith("Seize it with 5")
    assert "Mill can send 20, and needs 10 to hold against an attack." in offer(game, "Ann", "Move Points").notes({})
    assert "leaves out Vex" in game.refusal(
        "Ann", March(route="Keep → Mill", order=MOVE, points=5, characters=("Vex",))
    )
    assert "no route of yours" in game.refusal("Ann", March(route="Ford → Mill", order=MOVE, points=5))
    receipt = tap(game, "Ann", "Move Points", route="Mill → Fen", points=5, characters=["Vex"])
    assert "Mill: move 5 points and Vex to Fen" in receipt
    assert list(form(game, "Ann", "Move Points")) == ["location"]


def test_among_many_routes_the_source_is_asked_first():
    game = generated(2, map_share=8, starting_locations=8, starting_pool=200)
    game.resolve()
    game.resolve()
    assert list(form(game, "Amber", "Move Points")) == ["location"]


@pytest.mark.parametrize(("keep", "mill", "suggested"), [(40, 24, None), (29, 40, None), (40, 27, 17), (30, 40, 15)])
def test_the_form_of_routes_suggests_only_points_that_would_do_on_every_route(keep, mill, suggested):
    game = ordering()
    alter(game, "Keep", points=keep)
    alter(game, "Mill", points=mill)
    assert form(game, "Ann", "Move Points")["points"].prefill == suggested


def test_a_location_that_cannot_be_seized_says_how_many_points_are_missing():
    game = ordering()
    alter(game, "Mill", points=3)
    assert "you are 2 short" in form(game, "Ann", "Move Points", location="Mill")["to"].options["Fen"]


def test_an_order_for_a_location_that_fell_is_reported_though_its_nation_has_no_turn_left():
    game = ordering()
    game.play("Bob", move("Ford", "Mill", 15))
    game.play("Ann", GiveOrder("Keep", "Build"))
    game.play("Ann", GiveOrder("Mill", "Investigate"))
    game.resolve()
    game.play("Ann", React("Withdraw"))
    failure = "Mill: Investigate. Mill is no longer yours."
    assert game.game.step == "Announcement"
    assert [failure in game.told(name) for name in ("Ann", "Bob")] == [True, False]
    assert [failure in game.status(name) for name in ("Ann", "Bob", None)] == [True, False, False]
    next_control(game, 2, 2)
    assert failure not in game.status("Ann")


def test_the_panel_says_why_play_has_stopped():
    game = ordering()
    game.play("Ann", move("Keep", "Mill", 10))
    game.play("Ann", move("Mill", "Fen", 30))
    game.play("Ann", move("Keep", "Mill", 9))
    for name in ("Ann", "Bob", "Cat"):
        game.play(name, Done())
    assert "❌ Not played. Mill: move 30 points to Fen. Mill has 29 points" in game.status("Ann")
