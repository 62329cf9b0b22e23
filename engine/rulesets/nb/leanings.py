"""How the computer picks a fight in practice."""

from collections.abc import Iterator, Sequence

from engine.game import FactionId
from engine.prompts import Leaning
from engine.rulesets.nb.commands import Attack, Bid, Invade, Pass
from engine.rulesets.nb.declaration import can_bid
from engine.rulesets.nb.state import BENNIES, DECLARATION, NbGame


def leanings(game: NbGame, faction: FactionId, foes: Sequence[FactionId]) -> Iterator[Leaning]:
    """Bid against a foe, or attack one. An Invasion waits for the last round, since it could put the learner out."""
    if game.step == DECLARATION and game.round != game.settings.end_rounds:
        if any(can_bid(game, foe) for foe in foes):
            yield Leaning(Bid, {"bennies": game.has(faction, BENNIES)})
        yield Leaning(Pass)
    for foe in foes:
        yield Leaning(Invade if game.step == DECLARATION else Attack, {"target": game.name(foe)})
