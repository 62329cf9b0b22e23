from dataclasses import replace

import msgspec
import pytest

from engine import saves
from engine.refusal import Refusal
from tests.nb.positions import RULES, declaring


def test_an_older_shape_is_upgraded_as_it_is_loaded():
    game = declaring().game
    old = msgspec.json.decode(saves.save(game))
    old["offensive"] = old.pop("holders")[-1]
    newer = replace(RULES, upgrades=[*RULES.upgrades, lambda data: data.update(holders=[data.pop("offensive")])])
    assert saves.load(newer, msgspec.json.encode(old), saves.shape(RULES)) == game


def test_a_newer_shape_is_refused():
    with pytest.raises(Refusal, match="newer Warroom"):
        saves.load(RULES, saves.save(declaring().game), saves.shape(RULES) + 1)
