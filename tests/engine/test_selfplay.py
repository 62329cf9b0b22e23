from collections import Counter
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from bot.campaigns.replies import Tap, encode_link
from engine.game import COORDINATOR, OVER
from engine.prompts import Prompt
from engine.rulesets import rule_sets
from engine.rulesets.nb import RULES
from engine.rulesets.nb.commands import Bid
from engine.selfplay import Fault, SelfPlay
from engine.waiting import prompts_of


def play_out(campaigns):
    for play in campaigns:
        for _ in play.moves():
            pass


def audit_of(key):
    """Return what plays the campaigns out: the rule set's own audit, if its tests have one."""
    has_one = (Path(__file__).parents[1] / key / "audit.py").exists()
    return import_module(f"tests.{key}.audit").audit if has_one else play_out


@pytest.mark.parametrize("key", rule_sets())
def test_a_thousand_campaigns_end_with_balanced_books_and_play_every_command(key):
    """SelfPlay audits the books after every move, and raises if they are wrong or if the game sticks."""
    rules, played, sizes = rule_sets()[key], Counter(), []

    def campaigns():
        for seed in range(1000):
            yield (play := SelfPlay(rules, seed))
            assert play.game.step == OVER
            played.update(play.played)
            sizes.append(play.size)

    audit_of(key)(campaigns())
    assert len(sizes) == 1000
    # No one rulebook has a use for every command. tests/club plays them all, over random ones.
    assert rules.rulebook or set(played) >= {command.__name__ for command in rules.plays}
    assert set(sizes) == set(range(2, min(8, rules.most_factions(rules.state())) + 1))


@pytest.mark.parametrize("key", rule_sets())
def test_prompts_have_distinct_ids_that_fit_in_a_button(key):
    for seed in range(10):
        play = SelfPlay(rule_sets()[key], seed)
        for _ in play.moves():
            for actor in (*play.game.factions, COORDINATOR):
                prompts = list(prompts_of(play.rules, play.game, actor))
                ids = [prompt.id for prompt in prompts]
                assert len(set(ids)) == len(ids)
                assert all(len(encode_link(Tap(10**7, 9999, 999, name, 2**63, 99, 0))) <= 96 for name in ids)


def test_a_seed_replays_the_same_campaign():
    first, second = SelfPlay(RULES, 7), SelfPlay(RULES, 7)
    assert [effects.notes for effects in first.moves()] == [effects.notes for effects in second.moves()]


def test_self_play_notices_a_figure_changed_off_the_books():
    def embezzle(game, effects):
        game.factions[1].figures["treasury"] += 1
        RULES.close(game, effects)

    with pytest.raises(Fault, match="ledger sums to"):
        list(SelfPlay(replace(RULES, close=embezzle), 1).moves())


def test_self_play_notices_a_game_that_sticks():
    def no_way_out(game, actor):
        return [Prompt("Bid", Bid, subject={"bennies": 0}, owed="bid")]

    with pytest.raises(Fault, match=r"Stuck|No end"):
        list(SelfPlay(replace(RULES, prompts=no_way_out, debts=None), 1).moves())
