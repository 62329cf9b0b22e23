from copy import copy
from itertools import product

import pytest

from engine.rulesets.numbers.commands import (
    AlterCharacter,
    Casualty,
    Deploy,
    Dismiss,
    Enlist,
    Ransom,
)
from tests.numbers.positions import (
    attack,
    character,
    controlling,
    fell,
    fight,
    form,
    look,
    next_control,
    next_orders,
    ordering,
    put,
    script,
    tap,
)
from tests.support.engine_harness import ScriptedDice
from tests.support.refusals import cannot_afford, out_of_range, wrong_step

PRINTED = {
    "Death": range(-2, 5),
    "Heavily Wounded": range(5, 9),
    "Taken Hostage": range(9, 12),
    "Lucky Bastard": range(12, 13),
}


def branch(game):
    other = copy(game)
    other.dice, other.entries, other.reports = ScriptedDice(), list(game.entries), list(game.reports)
    return other


def fate(game):
    vex = character(game, "Vex")
    if game.game.step == "Aftermath":
        return "Taken Hostage"
    return "Death" if vex.at is None else "Heavily Wounded" if 2 in vex.wounded_in else "Lucky Bastard"


@pytest.mark.parametrize(("stationary", "grievous", "wounded", "overpowered"), [*product((False, True), repeat=4)])
def test_the_table_over_all_36_rolls(stationary, grievous, wounded, overpowered):
    fallen = ordering()
    if wounded:
        fallen.play("GM", AlterCharacter("Ann", "Vex", "wounded now", reason="Test"))
    fell(fallen).give("Ann", pool=18)
    for dice in product(range(1, 7), repeat=2):
        game = branch(fallen)
        game.dice.script = list(dice)
        receipt = game.play("Ann", Casualty(stationary, grievous, overpowered))
        assert sum(dice) - stationary - grievous - wounded - overpowered in PRINTED[fate(game)]
        assert fate(game) in receipt


@pytest.mark.parametrize(("power", "expected"), [(18, "Lucky Bastard"), (19, "Taken Hostage")])
def test_exactly_4_over_arm_counts(power, expected):
    game = fell(ordering(table_dice="on"))
    game.give("Ann", pool=18)
    game.play("Ann", Casualty(power=power, dice="6 6"))
    assert fate(game) == expected


def test_a_fall_is_three_questions_and_a_roll():
    game = fell(ordering(table_dice="on"))
    fields = form(game, "Ann", "Roll for Vex")
    assert list(fields) == ["stationary", "grievous", "power", "dice"]
    assert fields["power"].hint == "It counts if it was 19 or more."
    assert "No Warcaster of yours" in game.refusal("Bob", Casualty())
    assert "No Warcaster of yours" in game.refusal("Ann", Ransom(True))


def test_a_wound_lasts_for_the_next_round_and_a_second_renews_it():
    game, wounded = fell(ordering(table_dice="on")), []
    game.play("Ann", Casualty(dice="3 3"))
    for number in range(1, 5):
        if number == 2:
            fell(game).play("Ann", Casualty(dice="3 3"))
        wounded.append("12 HP" in look(game, "Mill"))
        next_orders(game)
    assert wounded == [False, True, True, False]


def test_other_characters_and_a_warcaster_removed_from_play_are_lost_without_a_roll():
    game = controlling()
    game.play("Ann", Enlist("Scout"))
    game.play("Ann", Deploy(("Scout",), "Mill"))
    game.resolve()
    put(game, "Ann", "Vex", "Mill")
    fight(attack(game, characters=("Vex, Scout",)), 0, 15, fallen=("Scout",), removed=("Vex",))
    next_control(game)
    for name in ("Vex", "Scout"):
        assert "deployed again in round 3" in game.refusal("Ann", Deploy((name,), "Keep"))
    assert "unhurt and free" in game.refusal("Ann", Dismiss("Scout"))
    next_control(game)
    game.play("Ann", Deploy(("Vex, Scout",), "Keep"))
    assert character(game, "Scout").at == "Keep"


def test_two_fallen_warcasters_roll_one_after_the_other():
    game = ordering(table_dice="on")
    put(game, "Ann", "Vex", "Mill")
    put(game, "Bob", "Marrow", "Ford")
    fight(attack(game, characters=("Vex",)), 20, 15, fallen=("Vex, Marrow",))
    game.play("Ann", Casualty(dice="1 1"))
    assert game.awaited() == {"Bob"}
    game.play("Bob", Casualty(dice="6 6"))
    assert (character(game, "Vex").at, character(game, "Marrow").at) == (None, "Bastion")


def test_the_worked_example():
    game = fell(next_orders(next_orders(ordering())))
    script(game, 9)
    assert "Heavily Wounded" in game.play("Ann", Casualty(stationary=True, power=19))
    assert "Rolled: 9, less 2" in game.told()
    assert next_orders(game).game.round == 4
    assert "SPD 5, MAT 6, DEF 14, ARM 15, 12 HP" in look(game, "Mill")

    game.give("Ann", pool=25)
    game.give("Bob", pool=10)
    script(fell(game), 12)
    assert "Taken Hostage" in game.play("Ann", Casualty(power=18))
    assert "Rolled: 12, less 1 (already wounded)." in game.told()
    assert game.labels("Ann")[:2] == ["Pay 18", "Refuse"]
    assert "Its pool falls to 7, and Bob's rises to 28" in game.status()
    assert "stay at 25 and 10. He is gone, barred in round 5 and free to deploy in round 6" in game.status()

    paying = branch(game)
    tap(paying, "Ann", "Pay 18")
    assert [paying.figure("pool")[name] for name in ("Ann", "Bob")] == [7, 28]
    assert character(paying, "Vex").at == "Mill"

    tap(game, "Ann", "Refuse")
    assert [game.figure("pool")[name] for name in ("Ann", "Bob")] == [25, 10]
    next_control(game)
    assert "again in round 6" in game.refusal("Ann", Deploy(("Vex",), "Keep"))
    next_control(game)
    game.play("Ann", Deploy(("Vex",), "Keep"))
    assert "Vex · Warcaster, SPD 6, MAT 7, DEF 15, ARM 15, 17 HP" in look(game, "Keep")


def test_the_roll_belongs_to_the_aftermath_and_by_default_has_nothing_ticked():
    assert wrong_step("Aftermath") in ordering().refusal("Ann", Casualty())
    game = fell(ordering())
    assert out_of_range(0, 99) in game.refusal("Ann", Casualty(power=100))
    script(game, 12)
    game.resolve()
    assert fate(game) == "Lucky Bastard"


def test_a_pool_of_exactly_the_ransom_pays_it_and_a_defenders_goes_to_the_attacker():
    game = ordering(table_dice="on")
    put(game, "Bob", "Marrow", "Ford")
    fight(attack(game), 0, 15, fallen=("Marrow",)).play("Bob", Casualty(dice="5 5"))
    assert "Pay 18" in game.labels("Bob")
    assert "Pay: Bob keeps him" in game.status()
    game.play("Bob", Ransom(True))
    assert game.figure("pool") == {"Ann": 15 + 18, "Bob": 0, "Cat": 35}
    assert "Bob pays Ann 18" in game.told()
    assert "Marrow of Bob: Taken Hostage.\n    Bob pays Ann 18" in game.announce()


def test_a_ransom_is_all_or_nothing_and_refused_by_default():
    game = fell(ordering(table_dice="on"))
    game.give("Ann", pool=18)
    game.play("Ann", Casualty(dice="5 5"))
    game.give("Ann", pool=17)
    assert cannot_afford(18, 17) in game.refusal("Ann", Ransom(True))
    assert "Pay 18" not in game.labels("Ann")
    game.resolve()
    assert (fate(game), game.figure("pool")["Ann"]) == ("Death", 17)


def test_a_hostage_whom_the_pool_cannot_pay_for_is_lost_unasked():
    game = fell(ordering(table_dice="on"))
    game.give("Ann", pool=17)
    game.play("Ann", Casualty(dice="5 5"))
    assert (game.game.step, character(game, "Vex").barred_until, game.figure("pool")["Ann"]) == ("Announcement", 2, 17)
    assert "A pool of 17 cannot pay his ransom of 18" in game.told()
