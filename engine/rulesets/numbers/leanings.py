"""How the computer picks a fight in practice."""

from collections.abc import Iterator, Sequence

from engine.game import FactionId
from engine.prompts import Leaning
from engine.rulesets.numbers.commands import Done, March, React, Spread
from engine.rulesets.numbers.state import MOVE, ORDERS, NumbersGame


def leanings(game: NumbersGame, faction: FactionId, foes: Sequence[FactionId]) -> Iterator[Leaning]:
    """Garrison every location and Confront. Attack only with the round's first turn, which keeps a round short."""
    yield Leaning(Spread)
    yield Leaning(React, {"reaction": "Confront"})
    if game.step != ORDERS or faction != game.turns[0]:
        return
    if game.nations[faction].queue:
        yield Leaning(Done)
    locations = game.locations
    for place in sorted(game.holdings(faction), key=lambda place: -locations[place].points):
        for target in game.graph.neighbours[place]:
            if locations[target].owner in foes and locations[target].points:
                move = {"order": MOVE, "location": place, "to": target, "points": locations[place].points}
                yield Leaning(March, move)
