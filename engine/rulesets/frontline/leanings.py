"""How the computer picks a fight in practice."""

from collections.abc import Iterator, Sequence

from engine.game import FactionId
from engine.prompts import Leaning
from engine.rulesets.frontline.commands import Move
from engine.rulesets.frontline.orders import free_armies
from engine.rulesets.frontline.state import FrontlineGame


def leanings(game: FrontlineGame, faction: FactionId, foes: Sequence[FactionId]) -> Iterator[Leaning]:
    """March on the nearest army of a foe, as far as the weather allows."""
    graph = game.theatre.graph
    enemies = {army.place for army in game.armies.values() if army.commander in foes}
    for army in (army for army in free_armies(game, faction) if army.order is None):
        goal = next((place for place, _ in graph.walk([army.place]) if place in enemies), army.place)
        for place in reversed((graph.path(army.place, goal) or [])[1:]):
            yield Leaning(Move, {"army": army.name, "to": place, "via": None})
