"""Nobody gains by their own word alone."""

import pytest

from engine.refusal import Refusal
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Agree,
    AlterCharacter,
    Casualty,
    Deploy,
    Done,
    Enlist,
    GiveOrder,
    React,
    Result,
    ThrowCheck,
)
from tests.numbers.positions import (
    alter,
    at,
    attack,
    character,
    controlling,
    fell,
    fight,
    form,
    in_battle,
    move,
    next_control,
    ordering,
    owner,
    points,
    put,
    script,
    set_up,
)
from tests.support.refusals import not_allowed


def duel():
    """Vex and 15 points attack Marrow and 20, at Ford."""
    game = ordering()
    put(game, "Ann", "Vex", "Mill")
    put(game, "Bob", "Marrow", "Ford")
    return in_battle(game, characters=("Vex",))


@pytest.mark.parametrize("loser", ["Ann", "Bob"])
def test_a_reported_battle_cannot_be_forfeited(loser):
    game = duel()
    game.play("Bob" if loser == "Ann" else "Ann", Result(12, 11))
    with pytest.raises(Refusal, match="too late to forfeit"):
        game.offer_forfeit(loser)


def test_a_forfeit_is_answered_with_the_result_and_the_casualties_stand():
    game = duel()
    game.offer_forfeit("Bob")
    game.play("Ann", Result(15, 11, fallen=("Marrow",)))
    game.resolve()
    script(game, 4)
    game.resolve()
    assert (points(game), character(game, "Marrow").at) == ([5, 11, 30], None)


def test_a_forfeit_that_nobody_answers_stands_at_the_deadline():
    game = duel()
    game.offer_forfeit("Bob")
    assert owner(game, "Ford") == "Bob"
    game.resolve()
    assert (owner(game, "Ford"), points(game)) == ("Ann", [5, 15, 45])


def test_an_attack_that_has_not_been_confronted_is_forfeited_at_once():
    game = attack(ordering())
    game.offer_forfeit("Ann")
    assert (game.game.step, points(game)) == ("Announcement", [20, 20, 25])


@pytest.mark.parametrize(
    ("reporter", "result", "victim", "shown"),
    [
        ("Ann", Result(16, 0), "Bob", "16 destroyed, in a battle of only 15 points"),
        ("Ann", Result(15, 15), "Bob", "wipes out the defenders"),
        ("Bob", Result(0, 0), "Ann", "wipes out the attackers"),
        ("Ann", Result(5, 5, removed=("Marrow",)), "Bob", "Marrow is lost without a roll"),
        ("Bob", Result(5, 5, ("Vex",), (), "", ("Vex",), ("Vex",), ("Vex",)), "Ann", "Vex rolls with every penalty"),
    ],
)
def test_an_outlandish_report_needs_its_victims_word(reporter, result, victim, shown):
    game = duel()
    game.play(reporter, result)
    assert (game.resolve(), game.awaited()) == ([], {victim})
    assert f"{victim} or the coordinator has to accept it" in game.status()
    assert "/numbers result settle:True" in game.status()
    assert shown in game.warning(victim, Agree(1))


def test_an_ordinary_report_is_made_and_agreed_unasked():
    game, result = duel(), Result(15, 14, fallen=("Marrow",), stationary=("Marrow",))
    assert not game.warning("Ann", result)
    game.play("Ann", result)
    assert not game.warning("Bob", Agree(1))


def test_the_penalties_in_a_result_hold_whatever_the_owner_leaves_out():
    game = duel()
    game.play("Ann", Result(0, 15, fallen=("Marrow",), stationary=("Marrow",), overpowered=("Marrow",)))
    game.play("Bob", Agree())
    assert list(form(game, "Bob", "Roll for Marrow")) == ["grievous"]
    script(game, 6)
    game.resolve()
    assert "Rolled: 6, less 2 (stationary and P&S 19 or more)" in game.told()
    assert character(game, "Marrow").at is None


def test_a_fall_without_penalties_is_shown_as_such_and_can_be_disputed():
    game = duel()
    game.play("Bob", Result(5, 5, fallen=("Marrow",)))
    assert "Against Marrow: none of stationary, Grievous Wounds or P&S 4 or more over ARM." in game.status("Ann")
    game.play("Ann", Result(5, 5, fallen=("Marrow",), grievous=("Marrow",)))
    assert game.awaited() == {"The coordinator"}


def test_only_a_destroyed_warcaster_has_penalties():
    game = duel()
    assert "leaves out Vex" in game.refusal("Bob", Result(5, 5, stationary=("Vex",)))
    assert "stationary" not in form(game, "Bob", "Report result", fallen=["Vex"], removed=["Vex"])
    assert list(form(game, "Bob", "Report result", fallen="vex")["stationary"].options) == ["Vex"]


def test_a_wound_from_earlier_in_the_round_counts_on_a_second_fall():
    game = ordering()
    put(game, "Bob", "Marrow", "Ford")
    alter(game, "Fen", owner="Cat", points=10)
    game.play("Cat", move("Fen", "Ford", 10))
    attack(game)
    for survivors, total in ((15, 6), (10, 5)):
        fight(game, 0, survivors, fallen=("Marrow",))
        script(game, total)
        receipt = game.play("Bob", Casualty())
    assert "Death" in receipt
    assert "Rolled: 5, less 1 (already wounded)" in game.told()


@pytest.mark.parametrize("stats", [{"warjack_points": 0}, {"warjack_points": 2}, {"cmd": 11}, {"arm": 21}])
def test_an_unheard_of_card_is_the_coordinators_to_enter(stats):
    for command in (Enlist("Supreme Commander", **stats), Enlist("Vex", **stats)):
        assert "the coordinator can enter that" in set_up().refusal("Ann", command)


def test_a_card_is_fixed_once_its_warcaster_has_taken_the_field():
    game = controlling()
    next_control(game)
    for command in (Enlist("Vex", warjack_points=3), Enlist("Rex", replaces="Vex")):
        assert not_allowed("Vex", "coordinator", "/gm correct") in game.refusal("Ann", command)
    assert "Edit a character" not in game.labels("Ann")


def test_the_coordinator_changes_a_card_or_a_name():
    game = controlling()
    game.play("GM", AlterCharacter("Ann", "Vex", "Warjack points", value="2", reason="Test"))
    game.play("GM", AlterCharacter("Ann", "Vex", "name", value="Rex", reason="Test"))
    assert "18 HP, CMD 8, 2 Warjack points" in game.play("Ann", Enlist("Rex", hp=18, warjack_points=2))
    game.resolve()
    assert "once the round is played out" in game.refusal(
        "GM", AlterCharacter("Ann", "Rex", "name", None, "V", reason="Test")
    )


@pytest.mark.parametrize("total", [2, 6], ids=["lost", "wounded"])
def test_a_fallen_warcaster_cannot_be_renamed_and_added_again(total):
    game = fell(ordering())
    script(game, total)
    game.play("Ann", Casualty())
    next_control(game)
    assert not_allowed("coordinator") in game.refusal("Ann", Enlist("Ghost", replaces="Vex"))
    assert "already has a character called Vex" in game.refusal("Ann", Enlist("Vex", True, new=True))
    assert "Vex" in game.refusal("Ann", Deploy(("Vex",), "Keep"))


def bereaved():
    """Round 2's Control, in which Vex is barred. Rex has never been deployed."""
    game = controlling(warcasters=3)
    game.play("Ann", Enlist("Rex", True))
    game.resolve()
    fell(game)
    script(game, 2)
    game.play("Ann", Casualty())
    next_control(game)
    return game


@pytest.mark.parametrize("disguise", [Enlist("Vex II", True), Enlist("Vex II", replaces="Rex", mat=7, hp=17)])
def test_a_lost_warcaster_cannot_deploy_in_the_barred_round_under_another_name(disguise):
    game = bereaved()
    assert "cannot be deployed until round 3" in game.warning("Ann", disguise)
    game.play("Ann", disguise)
    assert "from round 3" in game.refusal("Ann", Deploy(("Vex II",), "Keep"))
    assert "Sitting this round out: Vex and Vex II" in game.status("Ann")
    next_control(game)
    assert "You deploy" in game.play("Ann", Deploy(("Vex II",), "Keep"))


def test_a_warcaster_from_before_the_loss_deploys_but_cannot_then_become_the_lost_one():
    game = bereaved()
    game.play("Ann", Deploy(("Rex",), "Keep"))
    assert not_allowed("coordinator") in game.refusal("Ann", Enlist("Vex II", replaces="Rex"))


def test_the_coordinator_frees_a_new_warcaster_who_is_a_different_model():
    game = bereaved()
    game.play("Ann", Enlist("Nyx", True))
    game.play("GM", AlterCharacter("Ann", "Nyx", "free", reason="Test"))
    assert "You deploy" in game.play("Ann", Deploy(("Nyx",), "Keep"))


def test_a_stand_in_can_be_named_late_but_only_once():
    game = set_up().start()
    next_control(game)
    game.play("Ann", Enlist("Vex", replaces="Supreme Commander", warjack_points=5))
    assert not_allowed("coordinator") in game.refusal("Ann", Enlist("Vex", warjack_points=3))


def test_dice_that_no_opponent_saw_are_neither_offered_nor_taken():
    def refuses(name, command):
        return "table_dice on" in game.refusal(name, command)

    game = ordering()
    assert refuses("Ann", GiveOrder("Mill", "Extort", dice="1 1"))
    assert "dice" not in form(game, "Ann", "One order", location="Mill", order="Extort")
    alter(game, "Ford", riot="yes")
    alter(game, "Keep", points=36)
    put(game, "Bob", "Marrow", "Ford")
    attack(game)
    assert refuses("Bob", React("Confront", dice="1 1"))
    assert "dice" not in form(game, "Bob", "Confront")
    script(game, 12)
    game.play("Bob", React("Confront"))
    assert refuses("Bob", Result(11, 9, dice="1 1"))
    assert "dice" not in form(game, "Bob", "Report result")
    game.play("GM", Result(0, 15, fallen=("Marrow",)))
    assert refuses("Bob", Casualty(dice="6 6"))
    assert "dice" not in form(game, "Bob", "Roll for Marrow")
    script(game, 12)
    game.resolve()
    assert refuses("Ann", ThrowCheck("Keep", "1 1"))
    assert "Throw a Maintenance check" not in game.labels("Ann")


def test_a_queue_is_withdrawn_with_its_last_player():
    game = ordering()
    game.play("Ann", move("Mill", "Ford", 15))
    game.play("Ann", Done(by_turns=True))
    game.do(lambda effects: RULES.withdraw(effects.game, game.ids["Ann"], effects))
    game.resolve()
    assert (game.game.step, game.game.attacks) == ("Announcement", 0)


def test_playing_on_after_a_fight_counts_as_a_reveal():
    game = ordering()
    game.play("Cat", GiveOrder("Farm", "Build"))
    in_battle(game)
    assert not game.effects("Ann", Result(5, 5)).revealed
    assert game.effects("Bob", Agree()).revealed
    assert at(game, "Farm").built == 1
