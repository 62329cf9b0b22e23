"""A nation that takes all it can by its own word gets no more than the rules give."""

from collections import Counter

from engine import forfeits, referee
from engine.audiences import PUBLIC
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import Casualty, Enlist, GiveOrder, March, React, Result, Spread
from engine.rulesets.numbers.state import ECO, POOL, TROOPS
from tests.support.cheat import CHEAT, Cheating

BEST_INCOME = 2 * 2.5
"""A point of ECO, extorted, at the height of Open War."""


class Swindle(Cheating):
    def _set_up(self, effects):
        super()._set_up(effects)
        effects.game.settings.starting_locations = 5

    def _act(self, effects):
        """Give the cheat time for its tricks, and have it walk away from battles that it has fought."""
        game, luck = effects.game, self.random.random()
        if game.step == "Battle" and luck < 0.15:
            forfeits.offer(RULES, effects, *RULES.fixtures(game, PUBLIC), CHEAT)
            assert game.attack.reaction == "Confront"
            self.played["Forfeit"] += 1
        elif luck < 0.5 and (tricks := self.tricks(game)):
            trick = self.random.choice(tricks)
            referee.play(RULES, effects, CHEAT, trick)
            self.played[type(trick).__name__] += 1
        else:
            super()._act(effects)

    def tricks(self, game):
        characters = game.nations[CHEAT].characters
        if fight := game.attack:
            garrison = game.locations[fight.target].points
            own = tuple(name for name, each in characters.items() if each.at in (fight.origin, fight.target))
            claims = [(garrison, fight.points), (0, 0), (1, fight.points), (1, 1)]
            return [
                React("Confront"),
                *(Result(*claim, own[:1], dice=dice) for claim in claims for dice in ("", "1 1")),
            ]
        if game.falls:
            return [Casualty(dice="6 6")]
        if game.step in ("Set-up", "Allocation", "Control"):
            renamings = [Enlist(f"Ghost {self.random.randrange(99)}", replaces=name) for name in characters]
            return [Spread(), *renamings, *(Enlist(name, warjack_points=0, cmd=12) for name in characters)]
        return [
            order
            for place in game.holdings(CHEAT)
            for near in game.graph.neighbours[place]
            if game.locations[near].owner not in (CHEAT, None)
            for order in (
                March(place, "Move Points", near, game.locations[place].points, tuple(game.characters_at(place))),
                GiveOrder(place, "Extort", dice="1 1"),
            )
        ]


def check_battle(before, effects):
    """A battle that its victim never confirmed costs no more than its size."""
    fight = before.attack
    if not (
        fight and fight.outcome and effects.game.attack is None and any("🏁" in each.title for each in effects.reports)
    ):
        return False
    lost = Counter()
    for entry in effects.entries:
        lost[entry.holder] -= entry.amount * entry.reason.startswith("Destroyed at")
    if fight.outcome.reporter == CHEAT == fight.attacker:
        assert lost[fight.defender] <= fight.points
    return True


def test_a_cheat_ends_with_no_more_than_honest_play_could_have_earned():
    played, battles = Counter(), 0
    for seed in range(80):
        play, ceiling = Swindle(RULES, seed, 2), 50
        before = play.game
        for effects in play.moves():
            game, characters = effects.game, effects.game.nations[CHEAT].characters
            assert all(roll.seed is not None for roll in effects.rolls)
            assert all(
                each.card.warjack_points >= 3 and each.card.cmd <= 10 for each in characters.values() if each.card
            )
            for name, each in before.nations[CHEAT].characters.items() if before.nations else ():
                assert each.barred_until < max(1, game.round) or characters[name].at is None
            for entry in (entry for entry in effects.entries if (entry.holder, entry.figure) == (CHEAT, "pool")):
                ceiling += game.has(CHEAT, ECO) * BEST_INCOME * (entry.reason == "Income")
                ceiling += entry.amount * entry.reason.startswith("Ransom")
            assert game.has(CHEAT, POOL) + game.has(CHEAT, TROOPS) <= ceiling
            battles += check_battle(before, effects)
            before = game
        played += play.played
    assert min(played["Result"], played["Enlist"], played["Forfeit"], battles) >= 10
