import pytest

from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Done,
    Enlist,
    GiveOrder,
    Queue,
)
from engine.selfplay import SelfPlay
from engine.waiting import prompts_of
from tests.numbers.positions import (
    alter,
    at,
    attack,
    controlling,
    form,
    generated,
    in_battle,
    move,
    next_orders,
    order,
    ordering,
    set_up,
    tap,
)


def test_a_form_offers_only_what_a_location_can_take_with_the_odds():
    game = ordering()
    alter(game, "Fen", owner="Ann")
    alter(game, "Keep", riot="yes")
    offered = {
        place: form(game, "Ann", "One order", location=place)["order"].options for place in ("Keep", "Mill", "Fen")
    }
    assert list(offered["Keep"]) == ["Move Points", "Chill Out", "Suppress Riot", "No order"]
    assert list(offered["Fen"]) == ["Chill Out", "Mobilise", "Build", "Investigate", "No order"]
    assert offered["Keep"]["Chill Out"].startswith("83% to end the riot (CMD 9)")
    assert offered["Mill"]["Extort"].startswith("72% to pass (CMD 8)")
    assert list(form(game, "Ann", "Other orders")["extort"].options) == ["Mill"]
    assert "Keep is rioting" in game.refusal("Ann", GiveOrder("Keep", "Build"))
    assert "Fen is wild" in game.refusal("Ann", Queue(extort=("Fen",)))
    assert "both Extort and Build" in game.refusal("Ann", Queue(extort=("Mill",), build=("Mill",)))


def test_the_queue_marks_an_order_whose_points_will_no_longer_have_arrived():
    game = ordering()
    game.play("Ann", move("Keep", "Mill", 10))
    game.play("Ann", move("Mill", "Fen", 30))
    assert "⚠️" not in game.status("Ann")
    game.play("Ann", move("Keep", "Mill", 9))
    assert "Mill: move 30 points to Fen ⚠️ Mill has 29 points to move, so it cannot move 30." in game.status("Ann")


def test_a_receipt_says_when_a_move_is_an_attack_or_may_become_one():
    game = ordering()
    assert "an attack on Bob." in game.play("Ann", move("Mill", "Ford", 10))
    assert "an attack on Bob, with fewer than the 10" in game.play("Ann", move("Mill", "Ford", 9))
    assert "attack" not in game.play("Ann", move("Mill", "Keep", 9))
    game.play("Ann", move("Mill", "Fen", 5))
    assert "If a rival seizes it first, this is an attack" in game.play("Cat", move("Citadel", "Fen", 5))
    game.resolve()
    assert (game.game.step, game.awaited()) == ("Reaction", {"Ann"})


def test_done_says_what_is_left_without_an_order():
    game = ordering()
    game.play("Ann", Queue(build=("Keep, Mill",)))
    game.play("Bob", Queue(build=("Ford",)))
    assert [game.play(name, Done()) for name in ("Ann", "Bob", "Cat")] == [
        "You have finished, with 2 orders queued.",
        "You have finished, with 1 order queued. Your other locations take none.",
        "You give no more orders this round.",
    ]


def test_a_newcomer_is_told_what_holds_a_location_and_that_the_warcaster_is_a_stand_in():
    game = set_up()
    game.play("Bob", Enlist("Marrow", replaces="Supreme Commander"))
    assert ["stand-in" in game.status(name) for name in ("Ann", "Bob")] == [True, False]
    assert "15 to hold, 35 safely, 75 at most" in game.start().status("Ann")


def test_a_move_offers_the_neighbours_and_opens_with_the_points_that_can_be_spared():
    game = ordering()
    fields = form(game, "Ann", "Move Points", location="Mill")
    deeds = {place: note.split(" · ")[0] for place, note in fields["to"].options.items()}
    assert deeds == {"Keep": "Reinforce", "Ford": "Attack Bob", "Fen": "Seize it with 5"}
    assert (fields["points"].low, fields["points"].high, fields["points"].prefill) == (1, 20, 10)
    assert "characters" not in fields
    game.play("Ann", move("Keep", "Mill", 10, "Vex"))
    fields = form(game, "Ann", "Move Points", location="Mill")
    assert (fields["points"].high, list(fields["characters"].options)) == (30, ["Vex"])
    assert form(game, "Bob", "Move Points", location="Port")["points"].prefill is None


def test_a_move_out_of_a_dead_end_says_where_its_one_road_leads():
    game = ordering()
    alter(game, "Farm", owner="Ann", points=5)
    assert form(game, "Ann", "Move Points", location="Farm")["to"].hint.startswith("Attack Cat · 20 points")
    assert not form(game, "Ann", "Move Points", location="Mill")["to"].hint


def test_only_a_location_with_points_is_offered_a_move():
    game = ordering()
    alter(game, "Mill", points=0)
    assert list(form(game, "Ann", "Move Points")["location"].options) == ["Keep"]
    assert "no points to move" in game.refusal("Ann", move("Mill", "Keep", 1))


@pytest.mark.parametrize(
    ("place", "kind", "asked"),
    [
        ("Mill", "Move Points", ["to", "points"]),
        ("Mill", "Build", ["feature"]),
        ("Keep", "Build", []),
        ("Mill", "Extort", ["dice"]),
        ("Mill", "Chill Out", []),
    ],
)
def test_one_order_asks_only_for_what_its_kind_needs(place, kind, asked):
    game = ordering(table_dice="on")
    alter(game, "Keep", spc="A, B, C")
    assert list(form(game, "Ann", "One order", location=place, order=kind))[2:] == asked


def test_the_odds_of_an_order_leave_out_the_last_ones_change_to_cmd():
    game = next_orders(order(ordering(), "Mill", "Extort", 2))
    assert "72% to pass (CMD 8)" in game.play("Ann", GiveOrder("Mill", "Extort"))


def test_like_orders_share_a_line_and_the_queue_is_shown_to_its_nation_alone():
    game = ordering()
    game.play("Bob", Queue(extort=("Port, Ford",), build=("Bastion",)))
    assert "🔒 Port and Ford: Extort\n🔒 Bastion: Build DEF +1" in game.status("Bob")
    assert "🔒" not in game.status() + game.status("Ann")


def test_a_control_panel_points_out_what_is_short_or_in_trouble():
    game = controlling()
    alter(game, "Ford", points=9, riot="yes")
    assert game.status("Bob").splitlines()[1:-1] == [
        "Ford · 9 points · INC 10 · needs 10 to hold · 🔥 riot",
        "👑 Bastion · 25 points · INC 20",
        "Port · 5 points · INC none",
    ]


def test_a_large_nations_panel_stays_within_a_screen():
    game = generated(2, map_share=30, starting_locations=30)
    for _ in ("Allocation", "Control", "Orders"):
        assert len(game.status("Amber").splitlines()) <= 12
        assert "22 more" in game.status("Amber")
        game.resolve()


def test_the_buttons_clear_the_queue_and_switch_playing_by_turns():
    game = ordering()
    game.play("Ann", Queue(build=("Keep",)))
    tap(game, "Ann", "Clear my queue")
    assert "each turn" in tap(game, "Ann", "Ask me each turn")
    assert "Ask me each turn" not in game.labels("Ann")
    tap(game, "Ann", "Stop asking me each turn")
    assert "each turn" not in game.status("Ann")
    game.resolve()
    assert (game.game.step, at(game, "Keep").built) == ("Announcement", 0)


def test_a_location_that_has_acted_is_offered_no_order():
    assert list(form(in_battle(), "Ann", "One order")["location"].options) == ["Keep"]


def test_a_move_that_fills_a_location_exactly_loses_nothing():
    game = ordering()
    assert ["lost" in game.play("Bob", move("Bastion", "Port", sent)) for sent in (15, 16)] == [False, True]


def test_a_panel_has_six_of_the_games_buttons_at_most():
    for seed in range(3):
        play = SelfPlay(RULES, seed, factions=2)
        for _ in play.moves():
            for faction in play.game.factions:
                assert sum(not prompt.rare for prompt in prompts_of(RULES, play.game, faction)) <= 6


def test_what_a_step_is_about_leads_its_panel_and_the_rest_is_behind_more():
    def panel(game, name):
        prompts = [prompt for prompt in prompts_of(RULES, game.game, game.ids[name]) if not prompt.rare]
        return [[prompt.label for prompt in prompts if prompt.aside == aside] for aside in (False, True)]

    assert panel(set_up(), "Ann") == [["Name my Warcaster"], []]
    adding = ["Add points and finish", "Spread evenly and finish"]
    assert panel(set_up().start(), "Ann") == [adding, ["Done", "Name my Warcaster"]]
    assert panel(controlling(), "Ann") == [adding, ["Done", "Add a Warcaster", "Look at a location"]]
    game = ordering()
    game.play("Ann", Queue(build=("Keep",)))
    asides = ["One order", "Done", "Look at a location"]
    assert panel(game, "Ann") == [["Move Points", "Other orders and finish"], asides]
    assert panel(attack(ordering()), "Bob") == [["Confront", "Withdraw"], ["Briefing"]]
    game = in_battle()
    game.void()
    assert panel(game, "Ann") == [["Move Points", "One order"], ["Done", "Look at a location"]]


def test_the_details_that_an_order_can_do_without_are_optional():
    game = ordering()
    fields = [
        *form(game, "Ann", "Other orders").values(),
        form(game, "Ann", "One order", location="Keep", order="Build")["feature"],
        form(game, "Ann", "Move Points", location="Keep")["characters"],
    ]
    assert not any(field.required for field in fields)
