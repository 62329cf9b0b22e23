import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.ledger import Figure
from engine.refusal import Refusal
from engine.wording import numeral, signed

INCHES = Figure("inches", "inch", "inches", halves=True)
BRICKS = Figure("bricks", "brick", "bricks")


def test_halves_are_written_as_halves():
    assert [numeral(number) for number in (0, 0.5, 3.0, 3.5, -0.5, -12)] == ["0", "½", "3", "3½", "-½", "-12"]
    assert [signed(number) for number in (0, 0.5, -2.5, 4)] == ["+0", "+½", "−2½", "+4"]
    assert [INCHES(amount) for amount in (2, 3, 4)] == ["1 inch", "1½ inches", "2 inches"]


@given(st.integers(-(10**9), 10**9), st.sampled_from([INCHES, BRICKS]))
def test_an_amount_comes_back_from_its_number(amount, figure):
    assert figure.amount(figure.number(amount)) == amount


@pytest.mark.parametrize(("figure", "number"), [(BRICKS, 1.5), (INCHES, 1.25), (INCHES, float("nan"))])
def test_a_number_between_two_amounts_is_refused(figure, number):
    with pytest.raises(Refusal, match="is counted in"):
        figure.amount(number)
