"""Moves and orders, as arrows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise, starmap

from PIL import Image

from bot.pictures.map.box import Box
from bot.pictures.map.heraldry import INK, PAPER, Arms
from bot.pictures.map.labels import Piece
from bot.pictures.map.strokes import Stencil
from engine.maps.scene import Move

LANE, ALL_LANES = 0.2, 0.4
"""How far apart the arrows on one road run, and how far they may spread, in distances between places."""


def courses(
    moves: Sequence[Move], points: Mapping[str, complex], pieces: Mapping[str, Sequence[Piece]], unit: float
) -> Iterator[tuple[Move, list[complex]]]:
    """Yield each move's line. Those on one road have a lane each, in the order of their counters."""
    routes = [
        (move, centres, _counter(move, pieces))
        for move in moves
        if len(centres := [point for point, _ in groupby(points[place] for place in move.path)]) > 1
    ]
    traffic, taken = Counter(leg for _, centres, _ in routes for leg in pairwise(centres)), Counter[object]()
    for move, centres, counter in sorted(routes, key=lambda route: _rightwards(*route)):
        lanes = []
        for leg in pairwise(centres):
            gap = min(LANE, ALL_LANES / max(traffic[leg] - 1, 1))
            # With nothing coming the other way, they can use both sides of the road.
            lanes.append(gap * (taken[leg] - (0 if traffic[leg[::-1]] else (traffic[leg] - 1) / 2)))
            taken[leg] += 1
        line = _course(centres, lanes, unit)
        if counter and move.pending:
            line[0] = centres[0] + counter.middle
        elif counter:
            tip = _short_of(counter, centres[-1], line[-2], line[-1])
            others = (piece for piece in pieces[move.path[-1]] if piece.armies and piece is not counter)
            line[-1] = line[-1] if any(_hides(piece, tip - centres[-1]) for piece in others) else tip
        yield move, _smoothed(line)


def _counter(move: Move, pieces: Mapping[str, Sequence[Piece]]) -> Piece | None:
    """Return the counter of the army that moves, which stands where an order starts or where a move ended."""
    there = pieces.get(move.path[0 if move.pending else -1], ())
    own = (p for p in there for army in p.armies if army.owner == move.owner and move.army in ("", army.name))
    return next(own, None)


def _rightwards(move: Move, centres: Sequence[complex], counter: Piece | None) -> float:
    start, end = centres[:2] if move.pending else centres[-2:]
    return (counter.middle * abs(end - start) / (end - start)).imag if counter else 0


def _short_of(counter: Piece, place: complex, source: complex, otherwise: complex) -> complex:
    """Return where an arrow meets its counter's edge. One from higher up stops where it would, clear of the name."""
    back = source - place - counter.middle
    reach = max(abs(back.real) / counter.image.width, abs(back.imag) / counter.image.height) * 2
    return place + counter.middle + back / reach if reach > 2 and back.imag > 0 else otherwise


def _hides(piece: Piece, tip: complex) -> bool:
    """Tell whether an arrow's head would be under a counter, or too near it to show."""
    apart = tip - piece.middle
    return abs(apart.real) < piece.image.width and abs(apart.imag) < piece.image.height / 2


def _course(centres: Sequence[complex], lanes: Sequence[float], unit: float) -> list[complex]:
    """Return a line through some places that keeps clear of their names, and to the right of one coming back."""
    line = []
    for (start, end), lane in zip(pairwise(centres), lanes, strict=True):
        way, span = (end - start) / abs(end - start), min(unit, abs(end - start))
        aside = 1j * way * span * (0.07 + 0.15 * way.real**8 + lane)
        # Counters stand below the names, so an arrow that arrives from below, or along them, stops sooner.
        sooner = 0.14 * (way.imag < -0.3 or way.real > 0.9) * (end == centres[-1])
        line += [start + way * span * (0.27 - sooner / 2) + aside, end - way * span * (0.27 + sooner) + aside]
    return line


def _smoothed(line: list[complex]) -> list[complex]:
    for _ in range(2):
        cut = [point for a, b in pairwise(line) for point in (a + (b - a) / 4, b - (b - a) / 4)]
        line = [line[0], *cut[1:-1], line[-1]]
    return line


def draw_arrow(image: Image.Image, line: Sequence[complex], arms: Arms, unit: float, dashed: bool) -> None:
    """Draw an arrow in an owner's colour, edged so that it shows on any land."""
    tip, length, width = line[-1], 0.2 * unit, 0.075 * unit
    way = (tip - line[-2]) / abs(tip - line[-2])
    neck = tip - way * length * 0.8
    shaft = [*line[:-1], neck]
    while len(shaft) > 2 and abs(shaft[-2] - tip) < length:
        del shaft[-2]
    head = [tip, tip - way * length * (1 + 0.6j), neck, tip - way * length * (1 - 0.6j), tip]
    box = Box.of([*shaft, *head], 0.7 * width).within(image.size)
    seen = [part for part in starmap(Box.of(box, width).crossing, pairwise(shaft)) if part]
    strokes = list(_dashes(seen, 0.06 * unit, 0.05 * unit)) if dashed else seen
    for colour, edge in ((INK if arms.lettering == INK else PAPER, max(0.032 * unit, 2)), (arms.bold, 0)):
        stencil = Stencil(box)
        for stroke in strokes:
            stencil.line(stroke, width + edge, rounded=not dashed)
        if box.holds(tip, length):
            stencil.line(head, edge)
            stencil.shape(head)
        stencil.print(image, colour)


def _dashes(parts: Sequence[tuple[complex, complex]], dash: float, gap: float) -> Iterator[tuple[complex, complex]]:
    ahead = 0.0
    for start, end in parts:
        length = abs(end - start)
        while ahead < length:
            way = (end - start) / length
            yield start + way * ahead, start + way * (ahead + dash)
            ahead += dash + gap
        ahead -= length
