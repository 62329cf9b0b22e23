import pytest

from engine.alterations import Changes
from engine.fields import Field, Flag, Number
from engine.refusal import Refusal

CHANGES = Changes(Number("size", "Set its Size", 1, 9), Flag("riot", "yes or no"), Field("remove", "Take it away"))


def test_each_change_reads_its_own_kind_of_value():
    assert CHANGES.read("SIZE", " 9") == ("size", 9)
    assert CHANGES.read("ri", "no") == ("riot", False)
    assert CHANGES.read("remove", "") == ("remove", "")


@pytest.mark.parametrize(("change", "value", "why"), [("size", "10", "from 1 to 9"), ("colour", "red", "no change")])
def test_a_value_out_of_range_or_an_unknown_change_is_refused(change, value, why):
    with pytest.raises(Refusal, match=why):
        CHANGES.read(change, value)
