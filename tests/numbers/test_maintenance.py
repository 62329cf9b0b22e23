import pytest

from engine.rulesets.numbers.checks import odds
from engine.rulesets.numbers.commands import Allocate, SetOpenWar, ThrowCheck
from tests.numbers.positions import (
    alter,
    at,
    attack,
    controlling,
    fight,
    income,
    look,
    next_control,
    next_orders,
    ordering,
    set_up,
)
from tests.support.refusals import not_allowed


def test_the_pool_gains_all_eco():
    assert controlling().figure("pool") == {"Ann": 15, "Bob": 18, "Cat": 25 + 10}


def test_the_odds_are_those_of_2d6():
    assert [odds(cmd) for cmd in (None, 1, 2, 7, 9, 12, 13)] == ["0%", "0%", "3%", "58%", "83%", "100%", "100%"]


@pytest.mark.parametrize(("points", "rolls", "riot"), [(25, (), False), (26, (8,), False), (26, (9,), True)])
def test_more_than_the_second_figure_calls_for_a_check(points, rolls, riot):
    game = ordering()
    alter(game, "Mill", points=points)
    next_control(game, *rolls)
    assert at(game, "Mill").riot == riot


def test_the_wild_never_riots():
    game = ordering()
    alter(game, "Fen", owner="Ann", points=35)
    next_control(game)
    assert not at(game, "Fen").riot


def test_open_war_starts_after_the_first_attack_takes_its_nine_steps_and_stays_on_the_last():
    game, changes, cmds = ordering(), [], []
    alter(game, "Keep", eco=100 - 7)
    fight(attack(next_orders(game)), 0, 15)
    assert income(game, "Ann") == 100
    for _ in range(10):
        assert ("all CMD is −1" in next_control(game)) == (len(changes) >= 6)
        changes.append(income(game, "Ann") - 100)
        cmds.append("CMD 7" in look(game, "Mill"))
    assert changes == [50, 100, 150, 150, 125, 75, 0, -50, -75, -75]
    assert cmds == [False] * 6 + [True] * 4


def test_open_war_can_be_off_or_corrected():
    game = fight(attack(ordering(open_war="off")), 0, 15)
    next_control(game)
    assert income(game, "Ann") == 15
    game = ordering()
    game.play("GM", SetOpenWar(2, reason="Test"))
    next_control(game)
    assert income(game, "Ann") == 37


def test_a_conquest_shakes_the_location_and_its_former_owners_neighbours_once():
    game = fight(attack(ordering()), 20, 15)
    assert "Checks against rioting passed: Bastion." in next_control(game, 8, 9, 7)
    assert [place for place, location in game.game.locations.items() if location.riot] == ["Ford", "Port"]
    assert [roll.name.split("/")[2] for roll in game.rolls[::2]] == ["Ford", "Bastion", "Port"]
    next_control(game)


def test_after_the_last_round_the_highest_base_eco_wins():
    game = ordering(rounds=1)
    alter(game, "Bastion", calamity="A fire")
    next_control(game)
    assert game.winners() == ["Bob"]


def test_a_location_that_already_riots_makes_no_check_and_income_is_paid_before_any():
    game = ordering()
    alter(game, "Mill", points=26)
    assert "Mill, overcrowded, riots" in next_control(game, 12)
    assert income(game, "Ann") == 15
    next_control(game)
    assert (len(game.rolls), income(game, "Ann")) == (2, 8 + 3)


def test_from_the_seventh_step_of_open_war_a_nations_own_cmd_is_lower_too():
    game = ordering()
    game.play("GM", SetOpenWar(7, reason="Test"))
    fight(attack(game, 20, "Keep", "Citadel"), 10, 20, 9)
    assert game.figure("locations")["Cat"] == 0


def test_a_tie_is_shared():
    game = ordering(rounds=1)
    alter(game, "Mill", eco=10)
    next_control(game)
    assert game.winners() == ["Ann", "Bob"]


def test_open_war_stands_still_and_changes_nothing_while_it_is_switched_off():
    game = ordering()
    game.play("GM", SetOpenWar(1, reason="Test"))
    for switch, expected in (("off", 15), ("on", 30)):
        game.set("open_war", switch)
        next_control(game)
        assert income(game, "Ann") == expected


def test_two_nations_play_on():
    game = ordering()
    game.retire("Cat")
    next_control(game)
    assert game.game.when == "Round 2 · Control"


def crowded(**settings):
    """The round is played out, and Mill, of CMD 8, is overcrowded."""
    game = ordering(table_dice="on", **settings)
    alter(game, "Mill", points=26)
    game.resolve()
    return game


@pytest.mark.parametrize(
    ("dice", "news"),
    [("4 4", "passed: Mill (8 at the table against CMD 8)"), ("4 5", "riots (9 at the table against CMD 8)")],
)
def test_a_maintenance_check_takes_dice_from_the_table_and_waits_for_nobody(dice, news):
    game = crowded()
    assert ["Throw a Maintenance check" in game.labels(name) for name in ("Ann", "Bob")] == [True, False]
    assert game.awaited() == set()
    game.play("Ann", ThrowCheck("Mill", dice))
    assert news in next_control(game)
    assert [roll.seed for roll in game.rolls] == [None, None]


def test_a_throw_cannot_be_replaced_or_left_to_the_bot():
    game = crowded()
    assert "both dice" in game.refusal("Ann", ThrowCheck("Mill", " "))
    game.play("Ann", ThrowCheck("Mill", "6 6"))
    assert "Throw a Maintenance check" not in game.labels("Ann")
    for dice in ("1 1", ""):
        assert "thrown 12 for Mill, and that stands" in game.refusal("Ann", ThrowCheck("Mill", dice))
    assert "riots (12 at the table" in next_control(game)


def test_a_throw_serves_one_maintenance():
    game = crowded()
    game.play("Ann", ThrowCheck("Mill", "1 1"))
    next_control(game)
    assert "riots (9 against CMD 8)" in next_control(game, 9)


def test_the_first_maintenance_takes_dice_thrown_in_the_allocation():
    game = set_up(table_dice="on").start()
    game.play("Ann", Allocate("Mill", 26))
    game.play("Ann", ThrowCheck("Mill", "6 6"))
    game.resolve()
    assert at(game, "Mill").riot


def test_dice_are_taken_only_from_the_owner_of_a_location_that_is_about_to_check():
    assert "no check to make" in crowded().refusal("Ann", ThrowCheck("Keep", "1 1"))
    assert not_allowed("Mill") in crowded().refusal("Bob", ThrowCheck("Mill", "6 6"))
    assert "just before it" in ordering(table_dice="on").refusal("Ann", ThrowCheck("Mill", "1 1"))
    assert "Throw a Maintenance check" not in crowded(rounds=1).labels("Ann")


def test_a_throw_cannot_be_dodged_by_taking_points_back():
    game = set_up(table_dice="on").start()
    game.play("Ann", Allocate("Mill", 26))
    game.play("Ann", ThrowCheck("Mill", "6 6"))
    assert "its points stay" in game.refusal("Ann", Allocate("Mill", -1))
