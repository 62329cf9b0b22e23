"""Simultaneous movement. Pieces are always taken in the order given, so it never matters who gave an order first."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.audiences import EVERYONE, Audience
from engine.effects import Effects

K = TypeVar("K", bound=Hashable)


class Piece(NamedTuple):
    """Where something stands, and whose side it is on. Those of different sides are enemies."""

    place: str
    side: Hashable


class March(NamedTuple, Generic[K]):
    """The places that each mover stepped to, and in order of time each place that one entered unopposed."""

    steps: dict[K, list[str]]
    unopposed: list[tuple[K, str]]


def march(
    pieces: Mapping[K, Piece],
    paths: Mapping[K, Sequence[str]],
    effects: Effects,
    *,
    flying: Collection[K] = (),
    dice_for: Audience = EVERYONE,
) -> March[K]:
    """Move pieces along their paths together, a step at a time, until each arrives or meets an enemy.

    A path leaves out its start. A flying piece meets nobody until it lands.
    """
    now, ahead = dict(pieces), dict(paths)
    steps: dict[K, list[str]] = {mover: [] for mover in paths}
    entered: list[tuple[K, str]] = []
    while ahead:
        movers = list(ahead)
        met = _met_head_on(now, {m: path[0] for m, path in ahead.items() if m not in flying}, effects, dice_for)
        for mover in movers:
            if mover not in met:
                now[mover] = Piece(ahead[mover][0], now[mover].side)
                steps[mover].append(ahead[mover][0])
        ahead = {mover: path[1:] for mover, path in ahead.items() if len(path) > 1}
        aloft = {mover for mover in ahead if mover in flying}
        fronts = contested([piece for which, piece in now.items() if which not in aloft])
        for mover in (mover for mover in movers if mover not in aloft):
            if now[mover].place in fronts:
                ahead.pop(mover, None)
            else:
                entered.append((mover, now[mover].place))
    fronts = contested(now.values())
    # To reach a battlefield a step before the enemy is not to have taken it.
    return March(steps, [(m, place) for m, place in entered if place != now[m].place or place not in fronts])


def contested(pieces: Collection[Piece]) -> set[str]:
    """Return the places where enemies stand together."""
    first: dict[str, Hashable] = {}
    return {place for place, side in pieces if first.setdefault(place, side) != side}


def _met_head_on(now: Mapping[K, Piece], next_places: Mapping[K, str], effects: Effects, dice_for: Audience) -> set[K]:
    """Roll for where enemies who would swap places meet, and return the pieces that are there already."""
    crossings: dict[tuple[str, str], list[K]] = {}
    for mover, place in next_places.items():
        crossings.setdefault((now[mover].place, place), []).append(mover)
    met: set[K] = set()
    for (here, there), going in crossings.items():
        coming = crossings.get((there, here))
        if here < there and coming and len({now[mover].side for mover in (*going, *coming)}) > 1:
            met.update(going if effects.roll("meeting", f"{here} or {there}", dice_for, sides=2) == 1 else coming)
    return met
