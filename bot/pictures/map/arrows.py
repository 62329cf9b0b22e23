"""Moves and orders, as arrows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

from PIL import Image

from bot.pictures.map.box import Box
from bot.pictures.map.heraldry import INK, PAPER, Arms
from bot.pictures.map.strokes import Stencil


def course(centres: Sequence[complex], unit: float) -> list[complex]:
    """Return a line through some places that keeps clear of their names, and to the right of one coming back."""
    line = []
    for start, end in pairwise(centres):
        way, span = (end - start) / abs(end - start), min(unit, abs(end - start))
        aside = 1j * way * span * (0.07 + 0.15 * way.real**8)
        # Counters stand below the names, so an arrow that arrives from below, or along them, stops sooner.
        sooner = 0.14 * (way.imag < -0.3 or way.real > 0.9) * (end == centres[-1])
        line += [start + way * span * (0.27 - sooner / 2) + aside, end - way * span * (0.27 + sooner) + aside]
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
