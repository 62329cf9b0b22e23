"""Armies on the march."""

from collections.abc import Mapping, Sequence

from engine.effects import Effects
from engine.maps import marching
from engine.rulesets.frontline.ground import hand_over
from engine.rulesets.frontline.state import Army, ArmyId, FrontlineGame


def march(game: FrontlineGame, paths: Mapping[ArmyId, Sequence[str]], flying: set[ArmyId], effects: Effects) -> None:
    """Move all armies together, and give each side the territories that it enters unopposed."""
    pieces = {number: marching.Piece(army.place, army.side) for number, army in game.armies.items()}
    steps, unopposed = marching.march(pieces, paths, effects, flying=flying)
    for number, places in steps.items():
        for place in places:
            step_to(game.armies[number], place)
    for number, place in unopposed:
        hand_over(game, place, game.armies[number].side)


def step_to(army: Army, place: str) -> None:
    army.route = [*(army.route or [army.place]), place]
    army.came_from, army.place = army.place, place
