from dataclasses import replace

import pytest

from engine.rulesets import rule_sets
from tests.sheets.samples import BASKET, BRICKS


@pytest.fixture
def bricks(monkeypatch, in_process):
    """NB, with a coordinator's kind of sheet and a player's."""
    monkeypatch.setitem(rule_sets(), "nb", replace(rule_sets()["nb"], sheets=[BRICKS, BASKET]))
