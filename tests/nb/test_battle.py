import pytest

from engine.rulesets.nb.commands import Agree, Count, Dispute, Result, Wisg
from tests.nb.positions import attacking, muster


@pytest.fixture
def game():
    return muster(attacking(), "3", Ann=5, Bob=5, Cat=5)


def tally_all(game):
    for name in ("Ann", "Bob", "Cat"):
        game.play(name, Count(1))


def test_a_result_has_no_default_and_only_participants_report(game):
    assert game.resolve() == []
    assert "those who fought" in game.refusal("Dee", Result("Ann"))
    assert "must have fought" in game.refusal("Ann", Result("Dee"))


def test_a_report_needs_another_participant_to_confirm_it(game):
    tally_all(game)
    game.play("Ann", Result("Ann"))
    assert "your own report" in game.refusal("Ann", Agree())
    assert game.awaited() == {"Bob", "Cat"}
    game.play("Cat", Agree())
    assert game.game.step == "Spoils"


def test_the_same_report_from_another_confirms_it(game):
    tally_all(game)
    game.play("Ann", Result("Ann", ("Cat",)))
    game.play("Bob", Result("Cat", ("Ann",)))
    assert game.game.step == "Spoils"


def test_a_dispute_holds_the_battle_until_the_coordinator_settles_it(game):
    game.play("Ann", Result("Ann"))
    game.play("Bob", Dispute())
    tally_all(game)
    game.play("Ann", Result("Ann"))
    assert game.resolve() == []
    assert game.awaited() == {"The coordinator"}
    game.play("GM", Result("Bob"))
    assert game.figure("territories")["Bob"] == 2


def test_two_different_reports_are_a_dispute_until_the_first_reporter_agrees(game):
    game.play("Ann", Result("Ann"))
    game.play("Bob", Result("Bob"))
    tally_all(game)
    assert "Disputed by Ann" in game.status()
    game.play("Ann", Agree())
    assert game.figure("territories")["Bob"] == 2


def test_a_settled_result_cannot_be_disputed_or_replaced(game):
    game.play("GM", Result("Cat"))
    assert "settled" in game.refusal("Ann", Dispute())
    assert "settled" in game.refusal("Ann", Result("Ann"))


def test_nobody_confirms_a_report_that_changed_after_they_saw_it(game):
    game.play("Ann", Result("Bob"))
    game.play("Ann", Result("Ann"))
    assert "It is now: Ann wins" in game.refusal("Bob", Count(1, result=1))


def test_an_undisputed_report_stands_by_default(game):
    game.play("Ann", Result("Ann"))
    game.play("Ann", Count(4))
    game.resolve()
    assert (game.figure("territories")["Ann"], game.figure("loot")["Ann"]) == (2, 4)
    assert set(game.figure("bennies").values()) == {0}


def test_the_attacker_and_defender_cannot_be_allies(game):
    assert "cannot be allies" in game.refusal("Ann", Result("Ann", ("Bob",)))


def test_claims_cannot_exceed_the_loot_placed(game):
    game.play("Ann", Count(1, loot=3))
    assert "leaves 1" in game.refusal("Bob", Count(1, loot=2))
    assert "3 Loot" in game.play("Ann", Count(2, loot=3))


def test_the_highest_wisg_die_has_its_way(game):
    game.dice.script = [5, 5, 2, 3]
    assert "Cat wins the roll (Bob 5, Cat 5; then Bob 2, Cat 3)" in game.play("Bob", Wisg("The flag", ("Cat",)))


def test_wisg_dice_can_come_from_the_table_and_are_labelled_so(game):
    assert "Bob wins" in game.play("Ann", Wisg("The win", dice="2, 6 1"))
    assert "Dice from the table, entered by Ann: Ann 2, Bob 6, Cat 1" in game.told()
    assert {roll.seed for roll in game.rolls} == {None}
    assert "is not 3 dice" in game.refusal("Ann", Wisg("The win", dice="7 1 1"))


def test_no_more_can_be_captured_than_the_enemy_fielded(game):
    assert "fielded 10 U" in game.refusal("Ann", Count(1, prizes="Buggy 1," * 11))
