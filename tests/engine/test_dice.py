import hashlib
import hmac
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.audiences import EVERYONE
from engine.dice import Dice, draw, hash_of
from engine.notation import roll_expression, split_label
from engine.refusal import Refusal


def test_a_roll_follows_the_published_method():
    digest = hmac.new(b"seed", b"1/invader/2/0/d6#0", hashlib.sha256).hexdigest()
    assert draw("seed", "1/invader/2/0/d6", 6) == int(digest[:16], 16) % 6 + 1
    assert hash_of("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_faces_come_up_evenly():
    counts = Counter(draw("seed", str(name), 6) for name in range(12_000))
    # 20.5 is the 0.1% point of chi-squared with five degrees of freedom.
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7)) < 20.5


def test_a_name_keeps_its_result_under_a_new_seed():
    rolled = {}
    first = [Dice("one", 1, rolled).roll(str(name), 1, 100, EVERYONE) for name in range(10)]
    assert [Dice("two", 2, rolled).roll(str(name), 1, 100, EVERYONE) for name in range(10)] == first


def test_a_table_die_is_labelled_and_never_replaces_a_roll():
    dice = Dice("seed", 1, {})
    assert dice.roll("a", 1, 6, EVERYONE, thrown=4).seed is None
    dice.roll("b", 1, 6, EVERYONE)
    for name, thrown in (("a", 6), ("b", 6), ("c", 7)):
        with pytest.raises(Refusal):
            dice.roll(name, 1, 6, EVERYONE, thrown)


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("4d6kh3", [1, 6, 3, 5], 14),
        ("2d20kl1", [17, 4], 4),
        ("d3", [2], 2),
        ("d6*2", [5], 10),
        ("1 + D6 x 2 - d4", [3, 4], 3),
    ],
)
def test_dice_notation(text, dice, total):
    assert roll_expression(text, lambda sides: dice.pop(0))[0] == total
    assert not dice


@pytest.mark.parametrize(("text", "total"), [("d66", 35), ("D66+10", 45), ("2d66", 35 + 16), ("d666", 351)])
def test_a_d66_is_a_d6_for_the_tens_and_another_for_the_units(text, total):
    dice = [3, 5, 1, 6]
    assert roll_expression(text, lambda sides: dice.pop(0) if sides == 6 else 0)[0] == total


@pytest.mark.parametrize(
    ("text", "dice", "label"),
    [
        ("2d6+1 morale", "2d6+1", "morale"),
        ("2d6 + 1 for the 2nd wave", "2d6 + 1", "for the 2nd wave"),
        ("d6x2 damage", "d6x2", "damage"),
        ("D66 (injury)", "D66", "(injury)"),
        ("10d6 4+ to hit", "10d6", "4+ to hit"),
        ("2d6 3rd platoon", "2d6", "3rd platoon"),
        ("2d6 drop pod", "2d6", "drop pod"),
        *((text, text, "") for text in ("2d6 plus 1", "d6 and d3", "4d6 drop lowest", "4d6 keep 3", "2d6 3+1")),
        ("Break test: 2d6-1", "2d6-1", "Break test"),
        *((text, text, "") for text in ("d6", "2d6 3", "2d6 d3", "d6 x 2", "4d6 kh3", "2d6+ morale")),
    ],
)
def test_a_roll_can_say_what_it_is_for(text, dice, label):
    assert split_label(text) == (dice, label)


@pytest.mark.parametrize(
    "text", ["", "d", "2d6+", "d1", "0d6", "201d6", "d1001", "2d6kh3", "7", "2d6 3", "d6+" * 40 + "1"]
)
def test_bad_dice_notation_is_refused(text):
    with pytest.raises(Refusal):
        roll_expression(text, lambda sides: 1)


@given(st.text("0123456789dkhl+-*% ", max_size=20))
def test_any_notation_gives_a_total_or_a_refusal(text):
    with suppress(Refusal):
        assert isinstance(roll_expression(text, lambda sides: sides)[0], int)
