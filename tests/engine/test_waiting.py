"""A rule set's quick list of debts says the same as its prompts."""

from dataclasses import replace

import pytest

from engine.rulesets import rule_sets
from engine.selfplay import Fault, SelfPlay, check_debts


@pytest.mark.parametrize("key", [key for key, rules in rule_sets().items() if rules.debts])
def test_the_debts_have_the_tasks_and_defaults_of_the_owed_prompts(key):
    rules = rule_sets()[key]
    for seed in range(3):
        for effects in SelfPlay(rules, seed).moves():
            check_debts(rules, effects.game)


def test_self_play_finds_a_debt_that_is_left_out():
    rules = rule_sets()["league"]
    forgetful = replace(rules, debts=lambda game, actor: () if actor == 1 else rules.debts(game, actor))
    with pytest.raises(Fault, match="the debts of Amber differ"):
        list(SelfPlay(forgetful, 1, factions=4).moves())
