"""Small campaigns for the club's tests."""

from functools import partial

from engine.game import ANNOUNCEMENT
from engine.rulesets.club.commands import Agree, Pair, Result, Unplayed
from engine.rulesets.club.rulebook import Award, FigureRule, Rulebook
from tests.club.random_rulebooks import rules_with
from tests.support.engine_harness import EngineHarness

POINTS = FigureRule("Points", rank=1)
THREE_ONE = (Award("win", "Points", "3"), Award("draw", "Points", "1"))
FOUR = ("Ann", "Bob", "Cat", "Dee")
LOT = 1_000_000
"""The sides of the die that shuffles."""


class Club(EngineHarness):
    """Every shuffle's die is `lot`, so that a test scripts only the dice that it is about."""

    lot = 1

    def __init__(self, figures=(POINTS,), awards=THREE_ONE, names=FOUR, rounds=(), holdings=(), tables=(), **settings):
        book = Rulebook(*map(tuple, (figures, awards, rounds, holdings, tables)))
        super().__init__(rules_with(book, {"rounds": "off"}), names, **settings)
        self.dice.draw = partial(self._draw, self.dice.draw)
        self.away = []

    def _draw(self, scripted, name, sides):
        return self.lot if sides == LOT else scripted(name, sides)

    def do(self, move):
        def with_absentees(effects):
            effects.away = [self.ids[name] for name in getattr(self, "away", ())]
            return move(effects)

        return super().do(with_absentees)

    def fight(self, reporter, opponent, outcome="win", score="", ticks=(), theirs=(), stake=""):
        self.play(reporter, Result(opponent, outcome, score, tuple(ticks), stake))
        return self.play(opponent, Agree(opponent=reporter, ticks=tuple(theirs)))

    def pair(self, pairs):
        return self.play("GM", Pair(pairs=pairs))

    def next_round(self):
        if any(not battle.carried and not battle.outcome for battle in self.game.pending):
            self.play("GM", Unplayed("all", "void"))
        while self.game.step != ANNOUNCEMENT:
            assert self.resolve()
        return self.announce()

    @property
    def points(self):
        return self.figure("points")

    @property
    def pairs(self):
        return {frozenset(map(self.game.name, battle.seats)) for battle in self.game.pending}

    @property
    def owners(self):
        return {name: self.game.name(owner) for name, owner in self.game.owners.items()}
