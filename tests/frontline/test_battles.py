import pytest

from engine.rulesets.frontline.commands import (
    Bombard,
    Bonus,
    Deploy,
    SetCutOff,
)
from tests.frontline.positions import Front, assault, melee
from tests.support.refusals import not_found, out_of_range


def test_bonuses_are_sealed_and_then_shown_together():
    front = assault()
    assert not_found("Extra 500 points") in front.refusal("Ann", Bonus("Extra 500 points"))
    front.play("Ann", Bonus("Recon"))
    front.play("Ann", Bonus("Airstrike"))
    assert "sealed bonus: Airstrike" in front.status("Ann")
    assert "Red: Airstrike" not in front.briefing() + front.told("Bob")
    front.play("Bob", Bonus("Extra"))
    assert "Blue: Extra 500 points" in front.status("Ann")
    assert "Red: Airstrike · Three Heavy Bombs (S6 AP4 Heavy 1 Blast)" in front.briefing()
    assert "too late" in front.refusal("Ann", Bonus("Recon"))
    assert "for a defender who chose" in front.refusal("Bob", Bombard(3))
    assert front.decide("Blue").finish().army("Bob").points == 1500


def test_a_bombardment_can_be_entered_from_the_table_and_fires_once():
    front = assault(table_dice=True)
    front.play("Ann", Bonus("Recon"))
    front.play("Bob", Bonus("Prelim"))
    assert out_of_range(1, 200) in front.refusal("Bob", Bombard(10**9))
    assert front.play("Bob", Bombard(3, "5,6,1")).startswith("Dice from the table, 5, 6, 1: 1 hit, on unit 2")
    assert "fired already" in front.refusal("Bob", Bombard(4))
    assert "Roll the bombardment" not in front.labels("Bob")
    assert "5, 6, 1: 1 hit" in front.told("Ann")


def test_typed_cut_off_dice_are_labelled_to_the_enemy():
    front = assault(table_dice=True)
    front.correct(SetCutOff, "Ann", 6)
    front.play("Ann", Deploy(dice="1"))
    assert "Ann took its Cut Off rolls, with dice from the table" in front.told("Bob")


def test_dice_for_a_battle_are_neither_offered_nor_taken_without_the_coordinators_leave():
    front = assault()
    front.correct(SetCutOff, "Ann", 6)
    front.play("Ann", Bonus("Recon"))
    front.play("Bob", Bonus("Prelim"))
    assert "table_dice on" in front.refusal("Bob", Bombard(3, "6 6 6"))
    assert "table_dice on" in front.refusal("Ann", Deploy(dice="1"))
    assert (list(front.fields("Bob", "Roll the bombardment")), front.fields("Ann", "Roll Cut Off dice: Ann")) == (
        ["units"],
        {},
    )


def test_no_dice_are_rolled_for_the_start_of_a_battle_that_has_been_reported():
    front = assault()
    front.correct(SetCutOff, "Ann", 1)
    front.play("Ann", Bonus("Recon"))
    assert front.effects("Bob", Bonus("Prelim")).revealed
    front.decide("Red", "Ann")
    assert "before the first turn" in front.refusal("Ann", Deploy())
    assert "before the first turn" in front.refusal("Bob", Bombard(3))


def test_a_meeting_engagement_has_no_bonuses():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("D", "infantry")}).orders(Ann="C", Bob="C")
    assert "no bonuses" in front.refusal("Ann", Bonus("Airstrike"))
    assert front.moves("Ann") == ["Report and enter losses", "Report result!", "Not this week"]


def test_the_winner_holds_the_territory_and_the_loser_falls_back_whence_it_came():
    front = assault().decide("Blue")
    assert "Blue holds C" in front.next_week()
    assert (front.places(), front.figure("victories")) == ({"Ann": "B", "Bob": "C"}, {"Ann": 0, "Bob": 1})


def test_a_bonus_is_owed_before_the_result_and_the_last_one_alerts_the_enemy():
    front = assault()
    assert front.moves("Ann") == ["Choose a bonus!", "Report and enter losses", "Report result", "Not this week"]
    assert front.calls("Ann", Bonus("Recon")) == set()
    assert (front.moves("Ann")[0], front.awaited()) == ("Change my bonus", {"Bob"})
    assert front.calls("Bob", Bonus("Prelim")) == {"Ann"}
    assert front.moves("Ann") == ["Report and enter losses", "Report result!", "Not this week"]
    assert front.moves("Bob") == ["Roll the bombardment", "Report and enter losses", "Report result!", "Not this week"]


@pytest.mark.parametrize("reports", [{"Ann": "Red"}, {"Ann": "Red", "Bob": "Blue"}])
def test_no_bonus_is_chosen_once_a_result_is_reported(reports):
    front = assault()
    for name, winner in reports.items():
        front.decide(winner, name)
    assert "too late" in front.refusal("Bob", Bonus("Extra"))


def test_the_briefing_puts_each_army_on_its_side():
    briefing = melee().briefing()
    assert "Red · Ann and Cat\n" in briefing
    assert "Blue · Bob\n" in briefing


def test_each_commander_on_the_winning_side_counts_a_victory():
    front = melee().decide("Red").finish()
    assert front.figure("victories") == {"Ann": 1, "Bob": 0, "Cat": 1}
