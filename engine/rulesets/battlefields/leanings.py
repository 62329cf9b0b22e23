"""How the computer picks a fight in practice."""

from collections.abc import Iterator, Sequence

from engine.game import FactionId
from engine.prompts import Leaning
from engine.rulesets.battlefields.commands import Assault, Escapade, Recruit
from engine.rulesets.battlefields.state import BattlefieldsGame


def leanings(game: BattlefieldsGame, faction: FactionId, foes: Sequence[FactionId]) -> Iterator[Leaning]:
    """Never be without an Army. Assault a foe's card or, with nobody to send, raid it."""
    if faction in game.developing and not game.realms[faction].units:
        yield Leaning(Recruit)
    targets = [card for card, owner in game.owners().items() if owner in foes]
    yield from (Leaning(command, {"target": target}) for command in (Assault, Escapade) for target in targets)
