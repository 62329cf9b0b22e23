from engine.rulesets.numbers.commands import Allocate, Deploy, Done, Enlist, Spread
from tests.numbers.positions import (
    alter,
    at,
    controlling,
    form,
    generated,
    next_control,
    order,
    ordering,
    set_up,
)
from tests.support.refusals import cannot_afford, not_allowed, wrong_step


def test_the_starting_pool_ignores_inc_but_not_the_cap():
    game = set_up().start()
    game.play("Bob", Allocate("Ford", 30))
    game.play("Bob", Allocate("Port", 10))
    assert cannot_afford(11, 10) in game.refusal("Bob", Allocate("Ford", 11))
    game.play("Bob", Allocate("Ford", -30))
    assert "10 more points, since its cap is 20" in game.refusal("Bob", Allocate("Port", 11))
    assert game.figure("pool")["Bob"] == 40


def test_spreading_fills_minimums_first_and_never_invites_a_check():
    game = set_up().start()
    game.play("Bob", Spread())
    assert [at(game, place).points for place in ("Bastion", "Ford", "Port")] == [23, 17, 10]
    game = set_up(starting_pool=200).start()
    game.resolve()
    assert [at(game, place).points for place in ("Bastion", "Ford", "Port")] == [35, 25, 10]


def test_a_pool_too_small_for_every_minimum_is_spread_alike_for_all():
    game = generated(3, starting_locations=5)
    game.resolve()
    for faction in game.game.factions:
        garrisons = [(game.game.stats(place).eco, at(game, place).points) for place in game.game.holdings(faction)]
        assert sorted(garrisons)[2:] == [(6, 10), (8, 15), (10, 15)]


def test_control_adds_up_to_inc_in_all():
    game = controlling()
    game.play("Bob", Allocate("Ford", 6))
    assert "4 more points, since its INC is 10" in game.refusal("Bob", Allocate("Ford", 5))
    assert "it has no INC" in game.refusal("Bob", Allocate("Port", 1))
    assert "only what you added to Ford in this step, which is 6" in game.refusal("Bob", Allocate("Ford", -7))
    assert not_allowed("Bob") in game.refusal("Bob", Allocate("Mill", 1))
    assert (at(game, "Ford").points, game.figure("pool")["Bob"]) == (26, 12)


def test_adding_points_is_offered_only_while_there_are_some_to_add_or_take_back():
    game = controlling()
    game.give("Ann", pool=0)
    game.play("Bob", Allocate("Bastion", 18))
    assert ["Add or take back" in game.labels(name) for name in ("Ann", "Bob")] == [False, True]


def test_adding_points_is_not_offered_when_no_location_can_take_any():
    game = controlling()
    for place, added in (("Citadel", 20), ("Farm", 5)):
        assert place in form(game, "Cat", "Add or take back")["location"].options
        game.play("Cat", Allocate(place, added))
    assert "Spread evenly and finish" not in game.labels("Cat")
    assert list(form(game, "Bob", "Add or take back")["location"].options) == ["Ford", "Bastion"]
    assert form(game, "Bob", "Add or take back")["points"].high == 18


def test_no_points_at_all_is_refused_and_what_was_added_is_forgotten_after_the_step():
    game = controlling()
    assert "Give the points" in game.refusal("Ann", Allocate("Mill", 0))
    assert "which is 0" in game.refusal("Ann", Allocate("Mill", -1))
    game.resolve()
    for command in (Allocate("Mill", 1), Spread()):
        assert wrong_step("Control") in game.refusal("Ann", command)


def test_adding_past_the_second_figure_warns_of_the_check_unless_the_location_is_wild():
    game = controlling()
    assert ["must check" in game.play("Ann", Allocate("Mill", added)) for added in (5, 1)] == [False, True]
    alter(game, "Fen", owner="Ann", points=15, inc=5)
    assert "must check" not in game.play("Ann", Allocate("Fen", 1))


def test_a_location_without_inc_takes_10_while_mobilised_but_no_characters():
    game = order(ordering(), "Port", "Mobilise")
    next_control(game)
    assert "can take 10 more" in game.refusal("Bob", Allocate("Port", 11))
    game.play("Bob", Enlist("Scout"))
    assert "Port has none" in game.refusal("Bob", Deploy(("Scout",), "Port"))


def test_spreading_in_control_keeps_to_inc_leaves_a_crowded_location_alone_and_finishes():
    game = controlling()
    alter(game, "Citadel", points=80)
    game.play("Cat", Spread())
    assert (at(game, "Citadel").points, at(game, "Farm").points, game.figure("pool")["Cat"]) == (80, 10, 30)
    assert "can take no more" in game.refusal("Cat", Allocate("Citadel", 1))
    assert game.awaited() == {"Ann", "Bob"}


def test_a_small_pool_goes_to_the_capital_first_however_poor():
    game = set_up(starting_pool=15).start()
    alter(game, "Keep", eco=1)
    game.resolve()
    assert (at(game, "Keep").points, at(game, "Mill").points) == (15, 0)


def test_finishing_the_allocation_with_a_pool_and_no_troops_asks_for_a_second_look():
    game = set_up().start()
    game.play("Bob", Allocate("Ford", 1))
    game.give("Cat", pool=0)
    assert [bool(game.warning(name, Done())) for name in ("Ann", "Bob", "Cat")] == [True, False, False]
    for name in ("Ann", "Bob", "Cat"):
        game.play(name, Done())
    assert not game.warning("Ann", Done())


def test_done_needs_something_to_finish():
    assert "nothing to finish" in set_up().refusal("Ann", Done())
    game = controlling()
    assert wrong_step("Orders") in game.refusal("Ann", Done(by_turns=True))
    for place in ("Citadel", "Farm"):
        alter(game, place, owner="nobody")
    assert "nothing to finish" in game.refusal("Cat", Done())
    assert "no land" in game.status("Cat")
    game.resolve()
    game.resolve()
    assert "nothing to finish" in game.refusal("Ann", Done())


def test_spreading_counts_the_points_that_are_already_there():
    game = controlling()
    alter(game, "Keep", points=34)
    alter(game, "Mill", points=24)
    game.play("Ann", Spread())
    assert (at(game, "Keep").points, at(game, "Mill").points, game.figure("pool")["Ann"]) == (35, 25, 13)
    alter(game, "Ford", points=0)
    game.give("Bob", pool=10)
    game.play("Bob", Spread())
    assert (at(game, "Bastion").points, at(game, "Ford").points) == (25, 10)


def test_a_nation_that_is_done_can_still_take_points_back():
    game = controlling()
    game.play("Ann", Allocate("Mill", 10))
    game.play("Ann", Done())
    assert "Spread evenly and finish" not in game.labels("Ann")
    assert "Mill" in form(game, "Ann", "Add or take back")["location"].options
    assert "take 4 back" in game.play("Ann", Allocate("Mill", -4))
