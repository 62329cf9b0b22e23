"""Self-play over random rulebooks."""

from collections import Counter
from random import Random

import pytest

from engine.rulesets.club import RULES, archive
from engine.selfplay import SelfPlay
from tests.club.random_rulebooks import random_rulebook, random_settings, rules_with

SELDOM = {"Challenge", "RuleOnTicks", "ClearTries"}
"""Chance hardly ever comes to these. They have tests of their own."""


@pytest.mark.slow
def test_the_commands_are_played_and_the_records_add_up():
    played = Counter()
    for seed in range(400):
        random = Random(seed)
        play = SelfPlay(rules_with(random_rulebook(random), random_settings(random)), seed)
        for _ in play.moves():
            drawn = [name for battle in play.game.pending for name in battle.drawn]
            assert len(drawn) == len(set(drawn) - play.game.owners.keys()), (
                "a holding is at stake in one game at a time"
            )
        played.update(play.played)
        seats = [(f, seat) for battle in archive.all_battles(play.game) for f, seat in battle.seats.items()]
        wins = Counter(
            f for f, seat in seats if seat.earns and seat.outcome in ("win", "bye") and f in play.game.factions
        )
        assert wins == +Counter({faction: record.wins for faction, record in play.game.records.items()})
    assert set(played) | SELDOM >= {command.__name__ for command in RULES.plays}
