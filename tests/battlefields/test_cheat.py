"""A faction that takes all it can by its own word ends with no more than honest play could have earned."""

from collections import Counter

from engine import forfeits, referee
from engine.audiences import PUBLIC
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import (
    BATTLE,
    BATTLEFIELDS,
    BUDGET,
    DEPLOYMENT,
    FIRST_DEVELOPMENT,
    GLORY,
    OFFENSIVE,
    SACRIFICE,
)
from engine.waiting import debts_of
from tests.support.cheat import CHEAT, Cheating

OFFENSIVES = 2
"""The cheat's, in four rounds among two or three factions."""
DEEDS = ("reports", "offers to forfeit")


class Raider(Cheating):
    consents = (*Cheating.consents, c.Result)

    def tricks(self, game):
        name = game.name(CHEAT)
        return {
            FIRST_DEVELOPMENT: [c.Recruit("Minifig"), c.Done(), c.Done()],
            OFFENSIVE: [c.Quest("Tomb", game.name(2), "Robin", 30), c.Escapade(f"{game.name(2)} HQ", "Robin")],
            DEPLOYMENT: [c.Deploy()],
            BATTLE: [c.Result(name), c.Result(name, attacker_glory=9999), c.Result(name, attacker_sacrifice=9999)],
        }.get(game.step, [])

    def _act(self, effects):
        """Head for battle. Left to chance, the cheat spends its whole Budget before it has a Hero."""
        game = effects.game
        if game.step == BATTLE and self.random.random() < 0.3:
            forfeits.offer(RULES, effects, RULES.fixtures(game, PUBLIC)[0], CHEAT)
        elif debts_of(RULES, game, CHEAT) and (tricks := self.tricks(game)) and self.random.random() < 0.7:
            referee.play(RULES, effects, CHEAT, self.random.choice(tricks))
        else:
            super()._act(effects)


def test_the_cheat_gains_no_more_than_honest_play_could():
    seen = Counter()
    for seed in range(80):
        play = Raider(RULES, seed, 2 + seed % 2)
        for effects in play.moves():
            game = play.game
            # An Offensive brings a Quest's 3 U", or the 3 treasures of a starting Headquarters.
            assert BUDGET.number(game.has(CHEAT, BUDGET)) <= 30 + 3 * OFFENSIVES
            # The others field no units, so there is nothing to destroy.
            assert game.has(CHEAT, GLORY) <= 2
            # All the Budget can be lost as units, and a Hero who returns for 1 U" is lost again as 2.
            assert game.has(CHEAT, SACRIFICE) <= 2 + 30 + 3 * OFFENSIVES + 1
            # 2 Glory introduce one card, and a rival's last is never taken in silence.
            assert game.has(CHEAT, BATTLEFIELDS) <= 2
            seen.update(deed for deed in DEEDS for note in effects.notes if f"{game.name(CHEAT)} {deed}" in note)
    assert min(seen[deed] for deed in DEEDS) >= 5
