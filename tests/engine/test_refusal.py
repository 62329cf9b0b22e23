"""The tests' own way of asserting on a refusal tells one from another."""

import pytest

from engine.refusal import require_within
from tests.support.refusals import cannot_afford, out_of_range, refusal_of, refuses


def test_a_refusal_is_known_by_its_kind_and_its_whole_figures_in_order():
    said = refusal_of(require_within, -21, 1, 20, "A budget")
    assert out_of_range(1, 20, -21) in said
    for other in (cannot_afford(1, 20), out_of_range(20, 1), out_of_range(2), out_of_range(21)):
        assert other not in said


def test_a_block_that_refuses_for_another_reason_fails():
    with pytest.raises(AssertionError, match="OutOfRange"), refuses(cannot_afford()):
        require_within(0, 1, 20, "A budget")
