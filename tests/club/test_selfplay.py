"""Self-play over random rulebooks, by players who try everything that they are offered."""

from collections import Counter
from random import Random

import pytest

from engine.game import COORDINATOR
from engine.rulesets.club import RULES, archive
from engine.selfplay import SelfPlay
from engine.waiting import prompts_of
from tests.club.random_rulebooks import random_rulebook, random_settings, rules_with


class Restless(SelfPlay):
    def _act(self, effects):
        actor = self.random.choice([*effects.game.factions, COORDINATOR])
        prompts = list(prompts_of(self.rules, effects.game, actor))
        prompts += self.rules.corrections(effects.game) if actor == COORDINATOR else ()
        if prompts and self.random.random() < 0.8:
            self._answer(actor, self.random.choice(prompts), effects)
        else:
            super()._act(effects)


@pytest.mark.slow
def test_every_command_is_played_and_the_records_add_up():
    played = Counter()
    for seed in range(250):
        random = Random(seed)
        play = Restless(rules_with(random_rulebook(random), random_settings(random)), seed)
        for _ in play.moves():
            drawn = [name for battle in play.game.pending for name in battle.drawn]
            assert len(drawn) == len(set(drawn) - play.game.owners.keys()), "a holding is drawn for one game at a time"
        played.update(play.played)
        game = play.game
        seats = [(f, seat) for battle in archive.all_battles(game) for f, seat in battle.seats.items() if seat.earns]
        wins = Counter(
            faction for faction, seat in seats if seat.outcome in ("win", "bye") and faction in game.factions
        )
        assert wins == +Counter({faction: record.wins for faction, record in game.records.items()})
    assert set(played) >= {command.__name__ for command in RULES.plays}
