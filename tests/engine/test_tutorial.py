"""The game of docs/adding-a-rule-set.md, run as it is printed there."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from engine import rulesets
from engine.game import OVER
from engine.selfplay import SelfPlay
from tests.support.engine_harness import EngineHarness

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-rule-set.md"
*GAME, COG = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


def load(name, source, monkeypatch):
    module = ModuleType(name)
    monkeypatch.setitem(sys.modules, name, module)
    exec(compile(source, name, "exec"), vars(module))
    return module


@pytest.fixture
def joust(monkeypatch, in_process):
    module = load("engine.rulesets.joust", "\n".join(GAME), monkeypatch)
    monkeypatch.setitem(rulesets.rule_sets(), "joust", module.RULES)
    monkeypatch.setattr(rulesets, "joust", module, raising=False)
    return module


def test_every_bid_is_spent_and_dice_break_a_tie_for_the_second_place(joust):
    game = EngineHarness(joust.RULES, ["Ann", "Bob", "Cat"]).start()
    game.dice.script = [50, 10, 90]
    for name, gold in {"Ann": 5, "Bob": 2, "Cat": 2}.items():
        game.play(name, joust.Bid(gold))
    assert game.figure("gold") == {"Ann": 5, "Bob": 8, "Cat": 8}
    assert game.awaited() == {"Ann", "Cat"}


def test_self_played_campaigns_end_and_use_every_command(joust):
    played = set()
    for seed in range(100):
        play = SelfPlay(joust.RULES, seed)
        list(play.moves())
        assert play.game.step == OVER
        played.update(play.played)
    assert played == {"Bid", "Result", "Agree", "Dispute"}


async def test_a_campaign_is_played_by_command_and_by_button(joust, cogs, monkeypatch):
    cogs.env.bot.tree.remove_command("joust")  # It is there already for somebody who has followed the page.
    await load("bot.cogs.joust", COG, monkeypatch).setup(cogs.env.bot)
    await cogs.env.bot.tree.sync()
    ann, bob, cat = players = cogs.players[:3]
    await cogs.set_up("joust", players=players, rounds=1)
    await ann.do("gm start")
    await ann.do("joust bid", gold=1)
    await bob.tap("Bid", gold=4)
    await cat.do("joust bid", gold=3)
    await cat.do("joust result", winner="Cat")
    await bob.tap("Agree")
    await ann.do("gm announce")
    assert await cogs.figures("gold") == {"Ann": 9, "Bob": 6, "Cat": 7}
    assert await cogs.figures("glory") == {"Ann": 0, "Bob": 0, "Cat": 1}
    assert "Cat wins the campaign" in "\n".join(cogs.posts())
