"""The shape of each place's land. Neighbours share a border where they can, and water parts those who are not."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.pictures.map.layout import Layout
from engine.maps.graph import Graph

# Lengths are in the layout's usual gaps.
REACH = 0.8
STRAIT = 0.13
SHORTEST_BORDER = 0.25
ROUND = [cmath.rect(1, math.tau * step / 32) for step in range(32)]


class Corner(NamedTuple):
    """A corner of a region, and the place that lies across the edge from it to the next, if that is not water."""

    point: complex
    across: str | None = None


Region = list[Corner]


def edges(region: Region) -> Iterator[tuple[Corner, complex]]:
    """Yield each corner with the point that follows it."""
    return ((corner, following.point) for corner, following in pairwise([*region, *region[:1]]))


def borders(region: Region) -> Iterator[tuple[str | None, list[complex]]]:
    """Yield each stretch of a region's outline, with the place across it."""
    for across, run in groupby(edges(region), lambda edge: edge[0].across):
        starts, ends = zip(*run, strict=True)
        yield across, [starts[0].point, *ends]


def hexagon(place: str, layout: Layout) -> Region:
    """Return a hex, whose corners lie midway between its centre and each two that are or would be next to it."""
    centre = layout.points[place]
    spokes = sorted(((layout.points[near] - centre, near) for near in layout.near[place]), key=_bearing)
    ring: list[tuple[complex, str | None]] = []
    for (spoke, near), (following, _) in pairwise([*spokes, spokes[0]]):
        turn = cmath.phase(following / spoke) % math.tau if len(spokes) > 1 else math.tau
        steps = 1 if turn < 1.5 else max(round(turn * 6 / math.tau), 2)
        ring.append((spoke, near))
        ring += [(spoke * cmath.rect(1, turn * step / steps), None) for step in range(1, steps)]
    return [Corner(centre + (before + spoke) / 3, near) for (before, _), (spoke, near) in pairwise([ring[-1], *ring])]


def territory(place: str, layout: Layout, graph: Graph, has_links: bool) -> Region:
    """Return the land that is nearer to a place than to any other, with borders that wander a little."""
    centre, unit = layout.points[place], layout.unit
    region = disc(centre, REACH * unit)
    for near in layout.near[place]:
        away = layout.points[near] - centre
        if 0 < abs(away) < (2 * REACH + STRAIT) * unit:
            touching = near in graph.neighbours[place] or not has_links
            distance = (abs(away) - (0 if touching else STRAIT * unit)) / 2
            region = _cut(region, centre, away / abs(away), distance, near if touching else None)
    wandering = []
    for (start, across), end in edges(region):
        steps = math.ceil(abs(end - start) / unit * 12)
        wandering += [Corner(_wander(start + (end - start) * step / steps, unit), across) for step in range(steps)]
    return wandering


def disc(centre: complex, radius: float) -> Region:
    return [Corner(centre + radius * spoke) for spoke in ROUND]


def unbordered(graph: Graph, regions: dict[str, Region], unit: float) -> list[tuple[str, str]]:
    """Return the links that no border shows plainly, which need a road."""
    roads = []
    for place, region in regions.items():
        shared = dict.fromkeys(graph.neighbours[place], 0.0)
        for (start, across), end in edges(region):
            if across in shared:
                shared[across] += abs(end - start)
        roads += [
            (place, near)
            for near, length in shared.items()
            if length < SHORTEST_BORDER * unit and (place < near or near not in regions)
        ]
    return roads


def _bearing(spoke: tuple[complex, str]) -> float:
    return cmath.phase(spoke[0])


def _cut(region: Sequence[Corner], centre: complex, toward: complex, distance: float, across: str | None) -> Region:
    """Return a region without what lies more than some distance from its centre, in one direction."""
    beyond = [((corner.point - centre) / toward).real - distance for corner in region]
    kept = []
    for index, corner in enumerate(region):
        following = (index + 1) % len(region)
        inside = beyond[index] <= 0
        if inside:
            kept.append(corner)
        if inside != (beyond[following] <= 0):
            part = beyond[index] / (beyond[index] - beyond[following])
            crossing = corner.point + (region[following].point - corner.point) * part
            kept.append(Corner(crossing, across if inside else corner.across))
    return kept


def _wander(point: complex, unit: float) -> complex:
    """Displace a point smoothly, so that both sides of a border move alike."""
    x, y = point.real / unit, point.imag / unit
    broad = complex(math.sin(5.1 * y + 1.7 * x), math.sin(4.7 * x - 2.1 * y + 1))
    fine = complex(math.sin(13 * y - 5 * x + 2), math.sin(12 * x + 6 * y))
    return point + unit * (0.028 * broad + 0.011 * fine)
