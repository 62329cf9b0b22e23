"""Simultaneous movement. Armies are always taken by number, so it never matters who gave an order first."""

from collections.abc import Mapping, Sequence

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.rulesets.frontline.ground import hand_over, sides_at
from engine.rulesets.frontline.state import Army, ArmyId, FrontlineGame

Paths = Mapping[ArmyId, Sequence[str]]


def march(game: FrontlineGame, paths: Paths, flying: set[ArmyId], effects: Effects) -> None:
    """Move all armies along their paths together, a step at a time, until each arrives or meets an enemy."""
    ahead = dict(paths)
    entered: list[tuple[Army, str]] = []
    while ahead:
        movers = [game.armies[number] for number in ahead]
        met = _met_head_on(game, [army for army in movers if army.number not in flying], ahead, effects)
        for army in movers:
            if army.number not in met:
                step_to(army, ahead[army.number][0])
        ahead = {number: path[1:] for number, path in ahead.items() if len(path) > 1}
        aloft = flying.intersection(ahead)
        present = sides_at(army for army in game.armies.values() if army.number not in aloft)
        for army in movers:
            if army.number in aloft:
                continue
            if len(present[army.place]) > 1:
                ahead.pop(army.number, None)
            else:
                entered.append((army, army.place))
    present = sides_at(game.armies.values())
    for army, place in entered:
        # To reach a battlefield a step before the enemy is not to have taken it.
        if place != army.place or len(present[place]) == 1:
            hand_over(game, place, army.side)


def step_to(army: Army, place: str) -> None:
    army.route = [*(army.route or [army.place]), place]
    army.came_from, army.place = army.place, place


def _met_head_on(game: FrontlineGame, armies: list[Army], ahead: Paths, effects: Effects) -> set[ArmyId]:
    """Roll for where enemies who would swap territories meet, and return the armies that are there already."""
    crossings: dict[tuple[str, str], list[Army]] = {}
    for army in armies:
        crossings.setdefault((army.place, ahead[army.number][0]), []).append(army)
    met: set[ArmyId] = set()
    for (here, there), going in crossings.items():
        coming = crossings.get((there, here))
        # Armies that set out from one territory are all of one side, or they would be fighting there.
        if here < there and coming and coming[0].side != going[0].side:
            die = effects.roll("meeting", f"{here} or {there}", EVERYONE, sides=2)
            met.update(army.number for army in (going if die == 1 else coming))
    return met
