"""The sides as they take shape during set-up."""

from collections.abc import Mapping, Sequence

from engine.colours import COLOURS
from engine.game import SETUP, FactionId
from engine.rulesets.frontline.state import FrontlineGame
from engine.rulesets.frontline.theatre import SIDE_NAMES


def side_names(game: FrontlineGame) -> Sequence[str]:
    """Return the sides that there are to choose from."""
    if game.sides:
        return [side.name for side in game.sides.values()]
    return game.theatre.sides if "map" in game.shelf else SIDE_NAMES[: game.settings.sides]


def teams(game: FrontlineGame, supposing: Mapping[FactionId, str] | None = None) -> dict[str, list[FactionId]]:
    """Return who would be on each side if the war began now. Whoever has not chosen fills the smallest."""
    wishes = {**game.wishes, **(supposing or {})}
    chosen = {name: [f for f in game.factions if wishes.get(f) == name] for name in side_names(game)}
    for faction in game.factions:
        if wishes.get(faction) not in chosen:
            min(chosen.values(), key=len).append(faction)
    return chosen


def colours(names: Sequence[str]) -> dict[str, str]:
    """Return each side's colour: the one that it is named after, or else the first that is free."""
    spare = (colour for colour in COLOURS if colour not in map(str.lower, names))
    return {name: name.lower() if name.lower() in COLOURS else next(spare) for name in names}


def show_colours(game: FrontlineGame) -> None:
    """Dress each commander in the colour of the side that they are heading for."""
    if game.step == SETUP:
        worn = colours(side_names(game))
        for name, team in teams(game).items():
            for faction in team:
                game.factions[faction].colour = worn[name]
