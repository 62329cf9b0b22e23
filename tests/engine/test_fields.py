import pytest

from engine.fields import read_choice, read_dice, read_number
from engine.refusal import Refusal


@pytest.mark.parametrize("text", ["4 2", "4,2", " 4 + 2 ", "42"])
def test_table_dice_are_read_however_they_are_parted(text):
    assert read_dice(text, 2, "two dice") == [4, 2]


def test_no_table_dice_leave_the_roll_to_the_bot():
    assert read_dice(" ", 2, "two dice") == []


@pytest.mark.parametrize("text", ["4", "4 2 1", "7 1", "0 1", "-4 2", "four two", ",", "4 2" + " " * 4000])
def test_other_dice_than_those_wanted_are_refused(text):
    with pytest.raises(Refusal, match=r"(is not|Give) two dice"):
        read_dice(text, 2, "two dice")


def test_a_typed_number_is_held_to_its_range():
    assert read_number(" 5 ", 1, 5, "Its size") == 5
    with pytest.raises(Refusal, match="Its size must be from 1 to 5, not 6"):
        read_number("6", 1, 5, "Its size")


def test_a_choice_comes_back_as_it_is_spelt_among_the_options():
    assert read_choice("chill", ["Extort", "Chill Out"], "order") == "Chill Out"
