"""Small campaigns for the club's tests."""

from functools import partial

from engine.game import ANNOUNCEMENT
from engine.rulesets.club.commands import Agree, Move, Pair, Result, Unplayed
from engine.rulesets.club.rulebook import Award, FigureRule, Holding, MarkerRule, Rulebook
from engine.rulesets.club.state import ORDERS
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

    def __init__(
        self, figures=(POINTS,), awards=THREE_ONE, names=FOUR, rounds=(), holdings=(), tables=(), markers=(), **settings
    ):
        book = Rulebook(*map(tuple, (figures, awards, rounds, holdings, tables, markers)))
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


def road(owners):
    """Return the places A-B-C-D-E-F-G, with H beside D."""
    links = dict(zip("BCDEFGH", "ABCDEFD", strict=True))
    return tuple(
        Holding(name, owner=owners.get(name, ""), neighbours=tuple(links.get(name, ""))) for name in "ABCDEFGH"
    )


class War(Club):
    """A started campaign on the road. Unless given other markers, each faction has an Army at its place."""

    def __init__(self, places, owners=None, markers=None, holdings=None, **options):
        armies = [MarkerRule("Army", name, place) for name, place in places.items()]
        options = {"steps": "orders, games", "pairing": "map", "extra_games": 0} | options
        markers = armies if markers is None else markers
        super().__init__(names=places, holdings=holdings or road(owners or {}), markers=markers, **options)
        self.start()

    def march(self, **goals):
        """Order some factions' armies, and have everybody else hold."""
        for name, goal in goals.items():
            self.play(name, Move("Army", goal))
        if self.game.step == ORDERS:
            self.resolve()

    @property
    def places(self):
        return {self.game.name(marker.owner): marker.place for marker in self.game.markers}

    @property
    def titles(self):
        return [self.game.title(battle) for battle in self.game.pending]
