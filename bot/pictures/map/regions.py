"""The shape of each place's land. Neighbours share a border where they can, and water parts those who are not."""

import cmath
import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.pictures.map.layout import Layout
from engine.maps.graph import Graph

# Lengths are in the layout's usual gaps.
REACH = 0.8
STRAIT = 0.13
SHORTEST_BORDER = 0.25
STEP = 0.12
ROUND = [cmath.rect(1, math.tau * step / 32) for step in range(32)]


class Border(NamedTuple):
    """A stretch of a region's outline, and the place that lies across it, if that is not water."""

    across: str | None
    line: Sequence[complex]


class Corner(NamedTuple):
    """A corner of a region, and what lies across the edge from it to the next."""

    point: complex
    across: str | None = None


class Cut(NamedTuple):
    """A straight line that ends a territory: its direction and distance from the centre, and what lies across it."""

    toward: complex
    distance: float
    across: str | None


Region = Sequence[Border]


def hexagon(place: str, layout: Layout) -> Region:
    """Return a hex, whose corners lie midway between its centre and each two that are or would be next to it."""
    centre = layout.points[place]
    spokes = [(layout.points[near] - centre, near) for near in layout.near[place]]
    spokes.sort(key=lambda spoke: cmath.phase(spoke[0]))
    ring: list[tuple[complex, str | None]] = []
    for (spoke, near), (following, _) in pairwise([*spokes, spokes[0]]):
        turn = cmath.phase(following / spoke) % math.tau if len(spokes) > 1 else math.tau
        steps = 1 if turn < 1.5 else max(round(turn * 6 / math.tau), 2)
        ring.append((spoke, near))
        ring += [(spoke * cmath.rect(1, turn * step / steps), None) for step in range(1, steps)]
    return _joined([Corner(centre + (a + b) / 3, near) for (a, _), (b, near) in pairwise([ring[-1], *ring])])


def territory(place: str, layout: Layout, graph: Graph, has_links: bool) -> Region:
    """Return the land that is nearer to a place than to any other, with borders that wander a little."""
    centre, unit, cuts = layout.points[place], layout.unit, []
    for near in layout.near[place]:
        away = layout.points[near] - centre
        if 0 < abs(away) < (2 * REACH + STRAIT) * unit:
            touching = near in graph.neighbours[place] or not has_links
            distance = (abs(away) - (0 if touching else STRAIT * unit)) / 2
            cuts.append(Cut(away / abs(away), distance, near if touching else None))
    return _carved(centre, unit, tuple(cuts))


def disc(centre: complex, radius: float) -> Region:
    return [Border(None, [centre + radius * spoke for spoke in (*ROUND, ROUND[0])])]


def unbordered(graph: Graph, regions: Mapping[str, Region], unit: float) -> list[tuple[str, str]]:
    """Return the links that no border shows plainly, which need a road."""
    roads = []
    for place, region in regions.items():
        plain = {across for across, line in region if abs(line[-1] - line[0]) >= SHORTEST_BORDER * unit}
        unshown = (near for near in graph.neighbours[place] if near not in plain)
        roads += [(place, near) for near in unshown if place < near or near not in regions]
    return roads


@lru_cache(maxsize=1024)
def _carved(centre: complex, unit: float, cuts: tuple[Cut, ...]) -> Region:
    """Return what some cuts leave of a disc. A map's land is the same in every picture of it, whoever holds it."""
    corners = [Corner(centre + REACH * unit * spoke) for spoke in ROUND]
    for cut in cuts:
        corners = _trimmed(corners, centre, cut)
    return [Border(across, _wandering(line, unit)) for across, line in _joined(corners)]


def _joined(corners: Sequence[Corner]) -> Region:
    borders = []
    for across, run in groupby(pairwise([*corners, *corners[:1]]), lambda edge: edge[0].across):
        edges = list(run)
        borders.append(Border(across, [edges[0][0].point, *(end.point for _, end in edges)]))
    return borders


def _trimmed(corners: list[Corner], centre: complex, cut: Cut) -> list[Corner]:
    toward, distance, across = cut
    beyond = [((point - centre) / toward).real - distance for point, _ in corners]
    if max(beyond, default=0) <= 0:
        return corners
    kept = []
    for index, corner in enumerate(corners):
        following = (index + 1) % len(corners)
        inside = beyond[index] <= 0
        if inside:
            kept.append(corner)
        if inside != (beyond[following] <= 0):
            part = beyond[index] / (beyond[index] - beyond[following])
            crossing = corner.point + (corners[following].point - corner.point) * part
            kept.append(Corner(crossing, across if inside else corner.across))
    return kept


def _wandering(line: Sequence[complex], unit: float) -> list[complex]:
    points = [line[0]]
    for start, end in pairwise(line):
        steps = max(round(abs(end - start) / unit / STEP), 1)
        points += [start + (end - start) * step / steps for step in range(1, steps + 1)]
    return [point + unit * _drift(point / unit) for point in points]


def _drift(point: complex) -> complex:
    """Return a displacement that varies smoothly, so that both sides of a border move alike."""
    x, y = point.real, point.imag
    broad = complex(math.sin(5.1 * y + 1.7 * x), math.sin(4.7 * x - 2.1 * y + 1))
    fine = complex(math.sin(13 * y - 5 * x + 2), math.sin(12 * x + 6 * y))
    return 0.028 * broad + 0.011 * fine
