import pytest

from engine.rulesets.nb.commands import Agree, Count, Dispute, FieldArmy, Result, Wisg
from tests.nb.positions import attacking, declare, declaring, fight, form, leading, muster, offered, ranges
from tests.support.refusals import not_allowed, not_found, out_of_range, unreadable, wrong_step


@pytest.fixture
def game():
    return muster(attacking(), "3", Ann=5, Bob=5, Cat=5)


def tally_all(game):
    for name in ("Ann", "Bob", "Cat"):
        game.play(name, Count(1))


def test_a_result_has_no_default_and_only_participants_report(game):
    assert game.resolve() == []
    assert not_allowed("Ann", "Bob", "Cat") in game.refusal("Dee", Result("Ann"))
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
    assert unreadable(3) in game.refusal("Ann", Wisg("The win", dice="7 1 1"))


def test_no_more_can_be_captured_than_the_enemy_fielded(game):
    assert "fielded 10 U" in game.refusal("Ann", Count(1, prizes="Buggy 1," * 11))


def test_a_tally_is_asked_for_once_there_is_a_report(game):
    assert (leading(game, "Ann"), leading(game, "Dee")) == (["Report and tally"], [])
    game.play("Ann", Result("Ann"))
    assert (leading(game, "Ann"), leading(game, "Bob")) == (["Tally"], ["Agree and tally"])
    game.play("Ann", Count(1))
    assert game.awaited() == {"Bob", "Cat"}


def test_a_disputers_tally_does_not_withdraw_the_dispute(game):
    game.play("Ann", Result("Ann"))
    game.play("Bob", Dispute())
    game.play("Bob", Count(1))
    assert "Disputed by Bob" in game.status()
    assert "Tally" in game.labels("Cat")


@pytest.mark.parametrize("command", [Result("Ann"), Agree(), Dispute(), Count(1), Wisg("The win")])
def test_nothing_of_the_battle_is_taken_before_the_muster_closes(command):
    assert wrong_step("Battle") in attacking().refusal("Ann", command)


@pytest.mark.parametrize(
    ("name", "command", "why"),
    [
        ("Ann", Result("cataclysm", ("Cat",)), "no allies"),
        ("Dee", Count(1), "those who fought"),
        ("Dee", Wisg("The win"), "those who fought"),
        ("Ann", Wisg("The win", ("Dee",)), "two or more of Ann, Bob and Cat"),
        ("Ann", Wisg("The win", ("Ann",)), "two or more of Ann, Bob and Cat"),
        ("Ann", Count(-1), out_of_range(5, 0, 10, -1)),
        ("Ann", Count(11), out_of_range(0, 10)),
        ("Ann", Count(None, loot=1), "Give your survivors"),
        ("Ann", Count(1, bennies=1000), out_of_range("Bennies")),
        ("Ann", Count(1, bennies=-1), out_of_range("Bennies")),
        ("Ann", Count(1, loot=-1), out_of_range(0, 4, -1)),
        ("Ann", Count(1, loot=5), out_of_range(0, 4, 5)),
        ("Ann", Count(1, prizes="Buggy"), unreadable("MOC", "Buggy", 2)),
        ("Ann", Count(1, prizes="Buggy 0"), out_of_range(1, 1, 0)),
        ("Ann", Count(1, prizes="Buggy 1 from Dee"), not_found("Dee")),
        ("Ann", Count(1, prizes="Buggy 1, " * 50), out_of_range(400)),
    ],
)
def test_a_bad_account_of_the_battle_is_refused_with_its_cause(game, name, command, why):
    assert why in game.refusal(name, command)


def test_all_the_loot_can_be_claimed_and_all_the_enemys_ordinary_units_captured(game):
    game.play("Ann", Count(1, loot=3))
    assert "1 Loot" in game.play("Bob", Count(1, loot=1, prizes="Buggy 1," * 10))


def test_a_unit_from_a_reserve_is_not_its_captors_to_tally():
    game = muster(attacking(), Ann=5, Bob=FieldArmy(1, reserve=("Hero",)))
    assert "its owner tallies it" in game.refusal("Ann", Count(1, prizes="hero of bob 1"))


def test_each_wisg_roll_has_dice_of_its_own(game):
    game.dice.script = [6, 1, 1, 6]
    assert "Ann wins" in game.play("Ann", Wisg("The flag", ("Bob",)))
    assert "Bob wins" in game.play("Ann", Wisg("The flag", ("Bob",)))


def test_the_battles_forms_ask_only_what_can_have_happened(game):
    assert list(form(game, "Ann", "Report result only")) == ["winner", "allies"]
    assert list(form(game, "Ann", "Roll to settle an argument")["rivals"].options) == ["Bob", "Cat"]
    assert list(form(game, "Ann", "Tally")) == ["survivors", "bennies", "loot", "prizes"]
    duel = muster(attacking(), Ann=FieldArmy(1, reserve=("Hero",)), Bob=FieldArmy(0, reserve=("Hero",)))
    assert list(form(duel, "Ann", "Report result only")) == ["winner"]
    assert list(form(duel, "Ann", "Roll to settle an argument")) == ["about", "dice"]
    assert list(form(duel, "Ann", "Tally")) == ["survivors", "bennies", "casualties"]


def test_a_tally_is_changed_from_what_it_was():
    game = muster(attacking(), "3", Ann=5, Bob=FieldArmy(1, reserve=("Hero",)))
    assert {name: prefill for name, (*_, prefill) in ranges(game, "Bob", "Tally").items()} == {
        "survivors": None,
        "bennies": 2,
        "loot": 0,
    }
    game.play("Bob", Count(1, 1, 2, ("Hero dead",), "Buggy 1"))
    prefills = [field.prefill for field in form(game, "Bob", "Change my tally").values()]
    assert prefills == [1, 1, 2, ["Hero of Bob dead"], "Buggy 1 from Ann"]


@pytest.mark.parametrize(("label", "confirms"), [("Agree and tally", True), ("Tally only", False)])
def test_a_tally_can_be_made_with_or_without_agreeing(game, label, confirms):
    game.play("Ann", Result("Ann"))
    game.play("Bob", offered(game, "Bob", label).build({"survivors": 1}))
    assert ("Confirmed" in game.status()) == confirms
    assert "Dispute" in game.labels("Cat")


def test_a_faction_that_has_agreed_is_asked_only_to_tally(game):
    game.play("Ann", Result("Ann"))
    game.play("Bob", Agree())
    assert leading(game, "Bob") == ["Tally"]


def test_a_settled_result_leaves_only_the_tallies(game):
    game.play("GM", Result("Ann"))
    assert leading(game, "Bob") == ["Tally"]


def test_all_the_bidders_can_win_an_escapade_together_and_the_host_leads():
    game = declaring()
    for name in ("Bob", "Cat"):
        game.give(name, bennies=2)
    muster(declare(game, Bob=1, Cat=2), Bob=1, Cat=1)
    assert list(form(game, "Bob", "Report result only")["allies"].options) == ["Bob", "Cat"]
    assert "Cat won, allied with Bob" in fight(game, "Bob", "Cat").status()


def test_a_tally_begun_before_any_report_agrees_to_none(game):
    begun = offered(game, "Bob", "Tally")
    game.play("Ann", Result("Ann"))
    game.play("Bob", begun.build({"survivors": 1}))
    assert "Confirmed" not in game.status()
