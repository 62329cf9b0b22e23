import pytest

from engine.rulesets.numbers.commands import (
    Allocate,
    Calamity,
    Done,
    GiveOrder,
    PlaceSecret,
    Queue,
    React,
)
from tests.numbers.positions import (
    alter,
    at,
    attack,
    character,
    controlling,
    fight,
    form,
    income,
    look,
    move,
    next_control,
    next_orders,
    order,
    ordering,
    owner,
    put,
)
from tests.support.refusals import not_allowed, out_of_range, unreadable, wrong_step


def test_points_move_along_one_connection_with_their_characters():
    game = ordering()
    assert "Keep connects to Mill and Citadel" in game.refusal("Ann", move("Keep", "Ford", 5))
    assert "has 30 points to move, so it cannot move 31" in game.refusal("Ann", move("Keep", "Mill", 31))
    assert "not 0" in game.refusal("Ann", move("Keep", "Mill", 0, "Vex"))
    assert "leaves out Vex" in game.refusal("Ann", move("Mill", "Keep", 5, "Vex"))
    order(game, "Keep", "Move Points", to="Mill", points=25, characters=("Vex",))
    assert (at(game, "Keep").points, at(game, "Mill").points, character(game, "Vex").at) == (5, 45, "Mill")
    assert owner(game, "Keep") == "Ann"


def test_points_that_arrive_beyond_the_cap_are_lost():
    game = ordering()
    assert "5 points would be lost" in game.play("Bob", move("Bastion", "Port", 20))
    game.resolve()
    assert (at(game, "Port").points, game.figure("troops")["Bob"]) == (20, 45)


def test_an_unowned_location_is_seized_with_its_minimum():
    game = ordering()
    assert "Seizing Fen takes 5 points, not 4" in game.refusal("Ann", move("Mill", "Fen", 4))
    order(game, "Mill", "Move Points", to="Fen", points=5)
    assert (owner(game, "Fen"), at(game, "Fen").points, game.figure("eco")["Ann"]) == ("Ann", 5, 18)
    assert "Ann seized Fen" in game.announce()


def test_extort_doubles_eco_and_lowers_cmd_until_the_next_activation():
    game = order(ordering(), "Mill", "Extort", 8)
    assert "CMD 7" in look(game, "Mill")
    next_orders(game)
    assert income(game, "Ann") == 8 + 14
    order(game, "Mill", "Extort", 8)
    assert not at(game, "Mill").riot
    next_control(next_orders(game))
    assert (income(game, "Ann"), "CMD 8" in look(game, "Mill")) == (8 + 7, True)


def test_a_failed_extort_is_a_riot_which_halves_eco_rounding_down():
    game = order(ordering(), "Mill", "Extort", 9)
    next_control(game)
    assert (at(game, "Mill").riot, income(game, "Ann")) == (True, 8 + 3)


def test_dice_from_the_table_stand_in_for_the_check():
    game = ordering(table_dice="on")
    assert unreadable("7 1", 1, 6, 4, 2) in game.refusal("Ann", GiveOrder("Mill", "Extort", dice="7 1"))
    assert "calls for no check" in game.refusal("Ann", GiveOrder("Mill", "Mobilise", dice="1 1"))
    order(game, "Mill", "Extort", dice="6 3")
    assert "riots at being extorted (9 at the table against CMD 8)" in game.told()


def test_chill_out_raises_eco_lowers_all_and_cannot_confront():
    game = ordering()
    game.play("Bob", Queue(chill_out=("Ford, Port",)))
    game.play("Ann", GiveOrder("Keep", "Mobilise"))
    attack(game)
    assert "5 to hold · 15 without a check · 30 at most" in look(game, "Ford")
    assert "ECO 9" in look(game, "Ford")
    assert "cannot Confront" in game.refusal("Bob", React("Confront"))
    game.play("Bob", React("Withdraw", "Bastion"))
    assert "1 to hold · 1 without a check · 1 at most" in look(game, "Port")


@pytest.mark.parametrize(("roll", "riot", "eco"), [(8, False, 10), (9, True, 3)])
def test_a_rioting_location_must_pass_a_check_to_chill_out(roll, riot, eco):
    game = ordering()
    alter(game, "Mill", riot="yes")
    order(game, "Mill", "Chill Out", roll)
    assert (at(game, "Mill").riot, f"ECO {eco} " in look(game, "Mill")) == (riot, True)
    assert ("riots on" if riot else "its riot ends") in game.told()


def test_mobilise_raises_cmd_and_inc():
    game = order(ordering(), "Mill", "Mobilise")
    next_control(game)
    assert "CMD 9" in look(game, "Mill")
    assert "its INC is 20" in game.refusal("Ann", Allocate("Mill", 21))
    game.play("Ann", Allocate("Mill", 20))


@pytest.mark.parametrize(("kind", "trouble"), [("Suppress Riot", "riot"), ("Fight Calamity", "calamity")])
def test_ending_a_riot_or_calamity_takes_more_than_the_minimum(kind, trouble):
    game = ordering()
    assert f"no {trouble} at Mill" in game.refusal("Ann", GiveOrder("Mill", kind))
    alter(game, "Mill", points=10, **{trouble: "yes"})
    assert "more than 10 points" in game.refusal("Ann", GiveOrder("Mill", kind))
    alter(game, "Mill", points=11)
    assert not getattr(at(order(game, "Mill", kind), "Mill"), trouble)


def test_a_calamity_stops_eco_and_is_the_coordinators_to_send():
    game = ordering()
    assert "coordinator's to place" in game.refusal("Bob", Calamity("Mill", "A flood"))
    game.play("GM", Calamity("Mill", "A flood"))
    assert "Calamity at Mill" in game.told()
    assert "Mill: A flood" in next_control(game)
    assert income(game, "Ann") == 8


def test_build_adds_def_or_one_of_three_features():
    game = order(ordering(), "Keep", "Build")
    for feature in ("Foundry", "Dock", "Tower"):
        order(next_orders(game), "Keep", "Build", feature=feature)
    assert "DEF 3" in look(game, "Keep")
    assert "Foundry, Dock, Tower" in look(game, "Keep")
    assert "its 3 special features" in next_orders(game).refusal("Ann", GiveOrder("Keep", "Build", feature="Moat"))


def test_each_investigate_shows_its_owner_the_next_secret():
    game = order(ordering(), "Mill", "Investigate")
    assert "A cellar" in game.told("Ann")
    assert "tunnel" not in game.told("Ann") + look(game, "Mill", "Ann")
    order(next_orders(game), "Mill", "Investigate")
    order(next_orders(game), "Mill", "Investigate")
    assert "nothing new" in game.told("Ann")
    game.play("GM", PlaceSecret("Mill", "A hoard"))
    order(next_orders(game), "Mill", "Investigate")
    assert look(game, "Mill", "Ann").split("\n  ")[-3:] == ["A cellar", "A tunnel below it", "A hoard"]
    assert "cellar" not in game.told("Bob") + look(game, "Mill", "Bob")


def test_a_warcaster_on_the_spot_lends_his_cmd():
    game = ordering()
    put(game, "Bob", "Marrow", "Port")
    assert not at(order(game, "Port", "Extort", 8), "Port").riot


def test_queues_are_played_in_turn_and_the_first_turn_rotates():
    game, played = ordering(), []
    for _ in range(2):
        game.play("Ann", Queue(mobilise=("Mill, Keep",)))
        game.play("Bob", Queue(mobilise=("Port, Ford, Bastion",)))
        game.play("Cat", Queue(mobilise=("Farm",)))
        game.resolve()
        played.append([line.split()[2] for line in game.reports[-1].lines])
        next_orders(game)
    assert played == [
        ["Mill", "Port", "Farm", "Keep", "Ford", "Bastion"],
        ["Port", "Farm", "Mill", "Ford", "Keep", "Bastion"],
    ]


def test_a_queue_can_send_on_what_an_earlier_order_brings():
    game = ordering()
    game.play("Ann", move("Keep", "Mill", 10, "Vex"))
    order(game, "Mill", "Move Points", to="Fen", points=30, characters=("Vex",))
    assert (at(game, "Fen").points, character(game, "Vex").at) == (30, "Fen")


def test_a_new_order_replaces_a_locations_last_and_a_queue_can_be_cleared():
    game = ordering()
    game.play("Ann", GiveOrder("Mill", "Extort"))
    game.play("Ann", GiveOrder("Mill", "Mobilise"))
    assert "🔒 Mill: Mobilise\nNo order yet: Keep." in game.status("Ann")
    game.play("Ann", Queue(clear=True))
    assert "No order yet: Keep and Mill." in game.status("Ann")


def test_a_nation_that_plays_by_turns_is_asked_when_its_queue_is_empty():
    game = ordering()
    game.play("Ann", move("Mill", "Fen", 10))
    game.play("Ann", Done(by_turns=True))
    game.resolve()
    assert (game.game.step, game.awaited()) == ("Activation", {"Ann"})
    assert "already acted" in game.refusal("Ann", GiveOrder("Mill", "Build"))
    game.play("Ann", GiveOrder("Fen", "Build"))
    assert (at(game, "Fen").built, game.awaited()) == (1, {"Ann"})
    game.resolve()
    assert game.game.step == "Announcement"


def test_play_stops_for_an_order_that_has_become_illegal():
    game = ordering()
    game.play("Ann", Queue(extort=("Mill",), build=("Keep",)))
    alter(game, "Mill", riot="yes")
    game.resolve()
    assert game.awaited() == {"Ann"}
    assert "Mill: Extort. Mill is rioting" in game.told("Ann")
    assert not [label for label in game.labels("Ann") if "each turn" in label]
    assert "Extort" not in game.told("Bob") + game.status("Bob")
    game.play("Ann", GiveOrder("Mill", "Suppress Riot"))
    assert (at(game, "Mill").riot, at(game, "Keep").built, game.game.step) == (False, 1, "Announcement")


def test_a_location_that_has_acted_does_not_act_again_for_its_conqueror():
    game = ordering()
    game.play("Bob", GiveOrder("Ford", "Build"))
    game.play("Ann", GiveOrder("Keep", "Build"))
    game.play("Ann", Done(by_turns=True))
    attack(game)
    game.play("Bob", React("Withdraw"))
    assert (owner(game, "Ford"), game.game.step) == ("Ann", "Announcement")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (GiveOrder("Mill", "Move Points", "Keep"), "Say how many points"),
        (GiveOrder("Mill", "Move Points", points=5), "Say how many points"),
        (GiveOrder("Mill", "Build", to="Keep"), "go with Move Points"),
        (GiveOrder("Mill", "Build", points=0), "go with Move Points"),
        (GiveOrder("Keep", "Build", characters=("Vex",)), "go with Move Points"),
        (GiveOrder("Mill", "Extort", feature="Dock"), "goes with Build"),
        (GiveOrder("Mill", "Chill Out", dice="1 1"), "calls for no check"),
        (GiveOrder("Ford", "Build"), not_allowed("Ann")),
        (Queue(), "Name a location"),
    ],
)
def test_an_order_takes_only_its_own_details(command, why):
    assert why in ordering(table_dice="on").refusal("Ann", command)


def test_orders_are_given_from_the_orders_step_until_the_round_is_played_out():
    game = controlling()
    for _ in ("Control", "Announcement"):
        for command in (GiveOrder("Mill", "Build"), Queue(build=("Mill",))):
            assert wrong_step("Orders") in game.refusal("Ann", command)
        game.resolve()
        game.resolve()


def test_an_order_given_on_ones_turn_goes_before_the_queue_and_cannot_count_on_it():
    game = ordering()
    game.play("Ann", Queue(extort=("Mill",)))
    game.play("Ann", move("Keep", "Mill", 10))
    alter(game, "Mill", riot="yes")
    game.resolve()
    assert form(game, "Ann", "Move Points", location="Mill")["points"].high == 20
    assert "cannot move 21" in game.refusal("Ann", move("Mill", "Fen", 21))
    assert "rival" not in game.play("Ann", move("Mill", "Fen", 20))
    assert [line.split()[-4:] for line in game.reports[-1].lines][-1] == ["10", "points", "to", "Mill."]
    assert (at(game, "Fen").points, at(game, "Mill").points) == (20, 10)


def test_a_seized_location_takes_its_turn_and_playing_by_turns_lasts_one_round():
    game = ordering()
    game.play("Ann", Queue(build=("Keep",)))
    game.play("Ann", move("Mill", "Fen", 10))
    game.play("Ann", Done(by_turns=True))
    assert "Stop asking me each turn" in game.labels("Ann")
    game.resolve()
    assert "seizes Fen" in game.status()
    assert "No order yet: Fen.\nAn order given now is played at once." in game.status("Ann")
    game.play("Ann", Queue(build=("Fen",)))
    assert (at(game, "Fen").built, game.game.step) == (1, "Announcement")
    assert "Ask me each turn" in next_orders(game).labels("Ann")


def test_the_orders_played_are_posted_once_before_the_defender_reacts():
    game = attack(ordering())
    assert "Mill attacks Ford with 15 points" in game.told()
    assert fight(game, 0, 15).told().count("Mill attacks Ford") == 1
    assert "orders played" not in order(ordering(), "Mill", "No order").told()


def test_table_dice_give_way_to_a_roll_that_an_undo_took_back():
    game = ordering(table_dice="on")
    before = game.game
    order(game, "Mill", "Extort", 12)
    game.game = before
    assert at(order(game, "Mill", "Extort", dice="1 1"), "Mill").riot


def test_a_location_hides_20_secrets_at_most():
    game = ordering()
    for number in range(18):
        game.play("GM", PlaceSecret("Mill", f"Secret {number}"))
    assert out_of_range(20) in game.refusal("GM", PlaceSecret("Mill", "One more"))
    assert out_of_range(300) in game.refusal("GM", PlaceSecret("Farm", "x" * 301))
    assert out_of_range(60) in game.refusal("GM", Calamity("Farm", "x" * 61))


def test_table_dice_pass_at_exactly_the_cmd():
    assert "Mill is extorted (8 at the table" in order(ordering(table_dice="on"), "Mill", "Extort", dice="4 4").told()


def test_extort_and_chill_out_change_an_eco_of_100_by_their_percentages():
    for effect, eco in (("none", 100), ("Extort", 200), ("Chill Out", 150)):
        game = ordering()
        alter(game, "Mill", eco=100, effect=effect)
        assert f"ECO {eco} " in look(game, "Mill")


def test_a_location_with_three_features_can_still_build_def():
    game = ordering()
    alter(game, "Keep", spc="A, B, C")
    assert "Keep builds up to DEF 3" in order(game, "Keep", "Build").told()


def test_a_queued_move_can_bring_the_points_that_suppress_a_riot():
    game = ordering()
    alter(game, "Mill", riot="yes", points=10)
    game.play("Ann", move("Keep", "Mill", 1))
    assert not at(order(game, "Mill", "Suppress Riot"), "Mill").riot


def test_a_secret_hidden_after_a_fruitless_search_is_still_found():
    game = order(ordering(), "Keep", "Investigate")
    game.play("GM", PlaceSecret("Keep", "A hoard"))
    assert "hoard" not in look(game, "Keep", "Ann")
    assert "A hoard" in order(next_orders(game), "Keep", "Investigate").told("Ann")


def test_the_orders_are_sealed_and_the_queue_stays_a_secret_answer_through_a_fight():
    game = controlling()
    assert not game.game.seals(GiveOrder)
    game.resolve()
    assert game.game.sealed
    assert [attack(game).game.seals(GiveOrder), game.game.seals(React)] == [True, False]
