"""Where places lie. A point is a complex number, with y downward."""

import math
import statistics
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.maps.graph import Graph

Points = NDArray[np.complex128]
Indices = NDArray[np.intp]

NEAREST = 14
PIVOTS = 24
BUSIEST = 10
"""The neighbours of a place with more than this are not kept apart pair by pair."""
LONGEST_STRIP = 3.0
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Layout(NamedTuple):
    """Each place's point, and the places closest to it, closest first. `unit` is the usual gap between two."""

    points: dict[str, complex]
    near: dict[str, list[str]]
    unit: float

    def room(self, place: str) -> float:
        """Return how far it is to the closest other place."""
        near = self.near[place]
        return abs(self.points[near[0]] - self.points[place]) if near else self.unit


def lay_out(graph: Graph, pinned: bool = False) -> Layout:
    """Return a map's layout. Crowded coordinates are eased apart, unless they are pinned to a picture."""
    if graph.hexes:
        points = {place: complex(*point) for place, point in graph.points.items()}
        gaps = {p: {other: abs(points[other] - points[p]) for other in graph.neighbours[p]} for p in points}
        near = {place: sorted(gap, key=gap.__getitem__) for place, gap in gaps.items()}
        return Layout(points, near, statistics.median(min(gap.values()) for gap in gaps.values()))
    return _lay_out(msgspec.json.encode(graph), pinned)


@lru_cache(maxsize=16)
def _lay_out(encoded: bytes, pinned: bool) -> Layout:
    graph = msgspec.json.decode(encoded, type=Graph)
    places = graph.places
    if graph.points:
        points = np.array([complex(*graph.points[place]) for place in places])
    elif any(graph.neighbours.values()):
        points = _curl(_level(_from_links(graph)))
    else:
        # By angle, so that places listed together, such as those of a region, lie together.
        points = _sunflower(len(places))
        points = points[np.argsort(np.angle(points))]
    if len(places) == 1:
        return Layout({places[0]: complex(points[0])}, {places[0]: []}, 1.0)
    if not pinned:
        points = _ease(points)
    nearest = _nearest(points)
    near = {place: [places[index] for index in row] for place, row in zip(places, nearest.tolist(), strict=True)}
    return Layout(dict(zip(places, points.tolist(), strict=True)), near, _usual_gap(points, nearest) or 1.0)


def _from_links(graph: Graph) -> Points:
    """Make distances on the page follow steps on the map: pivot scaling for a start, then sparse stress."""
    index = {place: number for number, place in enumerate(graph.places)}
    size = len(index)
    pivots, steps = _pivots(graph)
    squares = steps.T**2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    axes = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -2:]
    start = axes[:, 1] + 1j * axes[:, 0]
    points: Points = start * steps.max() / 2 / (np.abs(start).max() or 1) + 0.2 * _nudges(size)

    local: dict[tuple[int, int], float] = {}
    for neighbours in graph.neighbours.values():
        if len(neighbours) <= BUSIEST:
            local |= {(index[a], index[b]): 1.8 for a in neighbours for b in neighbours if a != b}
    local |= {(index[a], index[b]): 1.0 for a, neighbours in graph.neighbours.items() for b in neighbours}
    pairs, lengths = np.array(list(local)), np.array(list(local.values()))
    mover = np.concatenate([pairs[:, 0], np.tile(np.arange(size), len(pivots))])
    anchor = np.concatenate([pairs[:, 1], np.repeat(pivots, size)])
    far = steps.ravel()
    # A pivot stands in for the places around it, which counts for more the farther off they are.
    weight = np.concatenate([lengths**-2, (far > 2) * np.minimum(size / len(pivots), far) / np.maximum(far, 1) ** 2])
    length = np.concatenate([lengths, far * 0.9])
    total = np.bincount(mover, weight, size) + 1e-9
    for _ in range(120):
        apart = points[mover] - points[anchor]
        points = points + 0.9 * _summed(mover, weight * apart * (length / (np.abs(apart) + 1e-9) - 1), size) / total
    return points


def _pivots(graph: Graph) -> tuple[list[int], NDArray[np.float64]]:
    """Return some places far from each other, and the steps from each to every place."""
    pivots, rows = [0], []
    for _ in range(min(PIVOTS, len(graph.places))):
        found = graph.distances(graph.places[pivots[-1]])
        beyond = max(found.values()) + 2
        rows.append([found.get(place, beyond) for place in graph.places])
        pivots.append(int(np.min(rows, axis=0).argmax()))
    return pivots[:-1], np.array(rows, dtype=float)


def _level(points: Points) -> Points:
    """Turn a map so that its length runs across the page, with its first place in the top left quarter."""
    points = points - points.mean()
    points = points * np.exp(-0.5j * np.angle((points**2).sum()))
    across, down = (math.copysign(1, -part) for part in (points[0].real, points[0].imag))
    return np.asarray(across * points.real + 1j * down * points.imag)


def _curl(points: Points) -> Points:
    """Wind a long, thin map into a spiral, where it has more room than in a strip."""
    length, pitch = np.ptp(points.real), np.ptp(points.imag) + 1.7
    if length < LONGEST_STRIP * pitch:
        return points
    radius = np.sqrt((points.real - points.real.min()) * pitch / math.pi + pitch**2)
    return _level((radius + points.imag) * np.exp(1j * math.tau * radius / pitch))


def _ease(points: Points) -> Points:
    """Push apart the places that are too close to be labelled, and leave the rest where they are."""
    size, nearest = len(points), _nearest(points)
    even = math.sqrt(np.ptp(points.real) * np.ptp(points.imag) / size)
    unit = max(_usual_gap(points, nearest), 0.95 * even) or 1
    points = np.asarray((points - points.mean()) / unit + 1e-4 * _nudges(size))
    mover = np.repeat(np.arange(size), nearest.shape[1])
    for _ in range(8):
        if np.abs(points - points[nearest[:, 0]]).min() > 0.9:
            return points
        for _ in range(15):
            apart = points[mover] - points[nearest.ravel()]
            gap = np.abs(apart) + 1e-9
            points = points + 0.4 * _summed(mover, apart / gap * np.maximum(1 - gap, 0), size)
        nearest = _nearest(points)
    return points if np.abs(points - points[nearest[:, 0]]).min() > 0.6 else _in_rows(points)


def _in_rows(points: Points) -> Points:
    """Deal a hopeless tangle out in rows, keeping what is above and to the left of what."""
    width = math.ceil(math.sqrt(len(points)))
    row = np.argsort(np.argsort(points.imag)) // width
    column = np.argsort(np.lexsort((points.real, row))) % width
    return np.asarray(column + row % 2 / 2 + 1j * row * math.sqrt(0.75))


def _nearest(points: Points) -> Indices:
    """Return, for each point, the closest others in order."""
    most, rows = min(NEAREST + 1, len(points)), []
    for start in range(0, len(points), 128):
        chunk = points[start : start + 128, None]
        squares = (chunk.real - points.real) ** 2 + (chunk.imag - points.imag) ** 2
        np.fill_diagonal(squares[:, start:], -1)
        some = np.argpartition(squares, most - 1)[:, :most]
        rows.append(np.take_along_axis(some, np.take_along_axis(squares, some, 1).argsort(), 1)[:, 1:])
    return np.concatenate(rows)


def _usual_gap(points: Points, nearest: Indices) -> float:
    return float(np.median(np.abs(points - points[nearest[:, 0]])))


def _summed(mover: Indices, pulls: Points, size: int) -> Points:
    return np.asarray(np.bincount(mover, pulls.real, size) + 1j * np.bincount(mover, pulls.imag, size))


def _nudges(size: int) -> Points:
    """Return a different direction for each place, to part those that would otherwise coincide."""
    return np.asarray(np.exp(1j * GOLDEN_ANGLE * np.arange(size)))


def _sunflower(size: int) -> Points:
    return np.asarray(np.sqrt(np.arange(size) + 0.5) * _nudges(size))
