"""Battles saved when each side's account was kept apart carry on under the hearing."""

import json
from pathlib import Path

import pytest

from engine import saves
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline.commands import Agree
from migrations.format1 import Converter
from tests.frontline.positions import melee

SAVED = Path(__file__).with_name("reported_by_side.json")
RED, BLUE, GREEN = "123"


def reopened(**battle):
    """Open a game of shape 0, in which Ann of Red has reported her win at C over Bob of Blue and Cat of Green."""
    front, saved = melee("Green"), json.loads(SAVED.read_text())
    saved["battles"]["C"] |= battle
    saved["shelf"] = front.game.shelf
    snapshot, _ = Converter().snapshot(f"{json.dumps({'desk': {}})}\n{json.dumps(saved)}".encode())
    files, front.game = front.game.files, saves.load(RULES, snapshot.partition(b"\n")[2], 0)
    front.game.files.update(files)
    return front


@pytest.mark.parametrize(
    ("battle", "standing"),
    [
        ({}, "Red reports: Red wins."),
        ({"claims": {}}, "Bonuses are being chosen."),
        ({"claims": {RED: 1, BLUE: 2, GREEN: 1}}, "Red reports: Red wins. Confirmed by Green. Disputed by Blue."),
        ({"claims": {RED: 0, BLUE: 0, GREEN: 0}}, "Decided: a draw."),
        ({"amended": True}, "does not stand by default"),
        ({"ruling": 2}, "Decided: Blue wins."),
        ({"ruling": 0, "unfought": "void"}, "Void."),
    ],
)
def test_a_battle_stands_as_it_did(battle, standing):
    assert standing in reopened(**battle).status()


def test_the_other_sides_can_still_confirm_a_report():
    front = reopened()
    for name in ("Bob", "Cat"):
        assert front.game.battles["C"].verdict is None
        front.play(name, Agree())
    assert front.game.battles["C"].verdict == 1


def test_an_old_button_confirms_the_winner_that_it_named_and_no_other():
    front = reopened()
    assert front.prompt("Bob", "Agree").id == "Agree:1:1"
    assert front.decide("Green", "Ann").prompt("Bob", "Agree").id not in {f"Agree:1:{side}" for side in range(4)}
