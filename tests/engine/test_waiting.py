"""A rule set's quick list of debts says the same as its prompts."""

import pytest

from engine.game import COORDINATOR
from engine.rulesets import rule_sets
from engine.selfplay import SelfPlay
from engine.waiting import debts_of, prompts_of, tasks


def gist(prompts):
    owed = [prompt for prompt in prompts if prompt.owed]
    return tasks(owed), [prompt.default for prompt in owed if prompt.default]


@pytest.mark.parametrize("key", [key for key, rules in rule_sets().items() if rules.debts])
def test_the_debts_have_the_tasks_and_defaults_of_the_owed_prompts(key):
    rules = rule_sets()[key]
    for seed in range(3):
        for game in (effects.game for effects in SelfPlay(rules, seed).moves()):
            for actor in (*game.factions, COORDINATOR):
                assert gist(debts_of(rules, game, actor)) == gist(prompts_of(rules, game, actor))
