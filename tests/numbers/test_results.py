import pytest

from engine.audiences import PUBLIC
from engine.effects import Effects
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Agree,
    Dispute,
    Enlist,
    React,
    Result,
)
from tests.numbers.positions import (
    alter,
    at,
    attack,
    controlling,
    fight,
    form,
    in_battle,
    ordering,
    owner,
    paused,
    points,
    put,
)
from tests.support.refusals import not_allowed, out_of_range, wrong_step


def test_a_result_is_bounded_and_confirmed_by_the_other_side():
    game = in_battle()
    assert out_of_range(0, 20, 21) in game.refusal("Ann", Result(21, 0))
    assert out_of_range(0, 15, -1) in game.refusal("Ann", Result(0, -1))
    assert not_allowed("Ann", "Bob") in game.refusal("Cat", Result(0, 0))
    game.play("Ann", Result(5, 5))
    assert "your own report" in game.refusal("Ann", Agree())
    game.play("Ann", Result(6, 5))
    assert "report has changed" in game.refusal("Bob", Agree(1))
    game.play("Bob", Result(6, 5))
    assert points(game) == [10, 14, 25]


@pytest.mark.parametrize("objection", [Dispute(), Result(1, 1)])
def test_a_dispute_waits_for_the_coordinator_and_has_no_default(objection):
    game = in_battle()
    game.play("Ann", Result(20, 15))
    game.play("Bob", objection)
    assert (game.resolve(), game.awaited()) == ([], {"The coordinator"})
    game.play("GM", Result(3, 4))
    assert points(game) == [9, 17, 25]


def test_a_report_stands_in_silence_unless_it_could_end_a_nation():
    game = in_battle()
    game.play("Ann", Result(15, 14))
    game.resolve()
    assert owner(game, "Ford") == "Ann"
    game = in_battle(points=20, origin="Keep", target="Citadel")
    game.play("Ann", Result(15, 15))
    assert (game.resolve(), game.awaited()) == ([], {"Cat"})


@pytest.mark.parametrize(("objection", "insister"), [(Dispute(), "Ann"), (Result(1, 1), "Bob")])
def test_reporting_again_does_not_wipe_out_a_dispute(objection, insister):
    game = in_battle()
    game.play("Ann", Result(15, 15))
    game.play("Bob", objection)
    game.play(insister, Result(14, 15))
    assert (game.resolve(), game.awaited()) == ([], {"The coordinator"})
    game.play("Bob" if insister == "Ann" else "Ann", Agree())
    assert owner(game, "Ford") == "Ann"


@pytest.mark.parametrize(
    ("destroyed", "survivors", "outlook"),
    [
        (10, 15, "Bob holds Ford"),
        (11, 10, "Ann takes Ford"),
        (11, 9, "both sides leave, and Bob keeps Ford by a CMD check (58%)"),
    ],
)
def test_whoever_confirms_a_report_sees_what_it_will_do(destroyed, survivors, outlook):
    game = in_battle()
    game.play("Ann", Result(destroyed, survivors))
    assert f"If Ann's report stands, {outlook}." in game.status("Bob")


def test_a_defender_who_repeats_the_report_with_their_own_dice_confirms_it():
    game = in_battle(ordering(table_dice="on"))
    game.play("Ann", Result(11, 9))
    game.play("Bob", Result(11, 9, dice="4 4"))
    assert (owner(game, "Ford"), game.game.step) == ("Ann", "Announcement")
    game = in_battle(ordering(table_dice="on"))
    game.play("Bob", Result(11, 9))
    game.play("Ann", Result(11, 9, dice="4 4"))
    assert game.awaited() == {"The coordinator"}


def test_only_the_two_sides_and_the_coordinator_report_and_only_in_the_battle():
    game = attack(ordering())
    assert wrong_step("Battle") in game.refusal("Ann", Result(0, 0))
    game.play("Bob", React("Confront"))
    assert game.awaited() == {"Ann", "Bob"}
    assert not_allowed("Ann", "Bob") in game.refusal("Cat", Result(99, 0))


def test_a_report_by_which_a_capital_holds_stands_in_silence():
    game = in_battle(points=20, origin="Keep", target="Citadel")
    game.play("Ann", Result(5, 20))
    game.resolve()
    assert (game.game.step, at(game, "Citadel").points) == ("Announcement", 15)


def test_reports_with_different_dice_are_a_dispute_but_one_without_dice_agrees():
    for dice, awaited in (("1 1", {"The coordinator"}), ("", set())):
        game = in_battle(ordering(table_dice="on"))
        game.play("Ann", Result(11, 9, dice="4 4"))
        game.play("Bob", Result(11, 9, dice=dice))
        assert game.awaited() == awaited


def test_the_form_is_bounded_by_the_forces_and_opens_with_the_standing_report():
    game = ordering()
    put(game, "Bob", "Marrow", "Ford")
    in_battle(game).play("Ann", Result(4, 6, fallen=("Marrow",)))
    fields = form(game, "Ann", "Change the result")
    assert [(fields[name].low, fields[name].high) for name in ("destroyed", "survivors")] == [(0, 20), (0, 15)]
    assert [field.prefill for field in fields.values()] == [4, 6, ["Marrow"], []]
    assert [name for name, field in fields.items() if field.required] == ["destroyed", "survivors"]
    assert "Destroyed: Marrow of Bob" in game.status()


def test_a_battle_for_the_wild_asks_for_no_dice():
    game = ordering()
    alter(game, "Fen", owner="Bob", points=6)
    in_battle(game, target="Fen").play("Ann", Result(0, 0))
    assert list(form(game, "Ann", "Change the result")) == ["destroyed", "survivors"]


def test_namesakes_are_told_apart_by_their_nations_and_removal_outweighs_destruction():
    game = controlling()
    game.play("Bob", Enlist("Vex", replaces="Marrow"))
    game.resolve()
    put(game, "Ann", "Vex", "Mill")
    put(game, "Bob", "Vex", "Ford")
    fight(attack(game, characters=("Vex",)), 0, 15, fallen=("Vex of Bob",), removed=("Vex of Bob",))
    assert [nation.characters["Vex"].at for nation in list(game.game.nations.values())[:2]] == ["Mill", None]
    assert game.game.step == "Announcement"


def test_while_a_pause_holds_the_step_open_an_answer_is_not_given_twice():
    game = attack(ordering())
    game.game = paused(game, "Bob", React("Confront")).game
    assert "Confront" not in game.labels("Bob")
    assert "No attack is waiting" in game.refusal("Bob", React("Withdraw"))
    game.resolve()
    game.play("Ann", Result(5, 5))
    game.game = paused(game, "Bob", Agree()).game
    assert "Change the result" not in game.labels("Ann")
    assert "The result is final" in game.refusal("Ann", Result(6, 5))
    game.play("GM", Result(6, 5))
    assert points(game) == [10, 14, 25]


def test_a_battle_forfeited_during_a_pause_takes_no_result():
    for quitter in ("Ann", "Bob"):
        game = in_battle()
        RULES.forfeit(game.game, *RULES.fixtures(game.game, PUBLIC), game.ids[quitter], Effects(game.game, game.dice))
        assert RULES.fixtures(game.game, PUBLIC) == []
        assert "will not be fought" in game.refusal("Ann", Result(0, 0))
