"""Generated maps of hexes, which look exactly the same from every side's home."""

import cmath
import heapq
import math
from typing import NamedTuple, Protocol

from engine.maps.gazetteer import chance, place_names
from engine.maps.graph import MOST_PLACES, Graph, linked
from engine.refusal import require_within

MOST_SIDES = 8
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
SIXTH = cmath.rect(1, math.tau / 6)
RAGGEDNESS = 0.9
"""How far the coast strays from a smooth curve, in hexes."""

Hex = tuple[int, int, int]
"""A sector, and two axial coordinates within it."""


class HexMap(NamedTuple):
    """A fair map. Whatever is done alike to `shares[0][k]`, `shares[1][k]` and so on leaves it fair."""

    graph: Graph
    shares: list[list[str]]
    """Each side's equal part of the map, from its home outward. A few places between sides may be in none."""

    @property
    def homes(self) -> list[str]:
        """Each side's home."""
        return [share[0] for share in self.shares]

    def spread(self, number: int) -> list[tuple[str, ...]]:
        """Return where to put `number` features for each side, away from the homes and from each other.

        Each tuple holds one place for each side, in the sides' order: give them all the same feature. Those nearest
        home come first. A map too small for so many gives as many as it has room for.
        """
        free = dict(enumerate(zip(*self.shares, strict=True)))
        room = dict.fromkeys(self.graph.places, MOST_PLACES)
        chosen: dict[int, tuple[str, ...]] = {}
        index = 0
        for _ in range(min(number + 1, len(free))):
            chosen[index] = free.pop(index)
            edge, steps = set(chosen[index]), 0
            while edge:
                room.update(dict.fromkeys(edge, steps))
                steps += 1
                edge = {near for place in edge for near in self.graph.neighbours[place] if room[near] > steps}
            index = max(free, key=lambda k: (room[free[k][0]], len(self.graph.neighbours[free[k][0]])), default=0)
        return [chosen[index] for index in sorted(chosen) if index]


def smallest_size(sides: int) -> int:
    """Return the fewest places that a map for so many sides can have."""
    return 3 * sides + 1


def generate(size: int, sides: int, seed: object = 0) -> HexMap:
    """Return a map of `size` places, or up to `sides - 1` more if fairness needs them (fewer, at MOST_PLACES).

    The same arguments always give the same map; another seed, such as a roll, gives another coast and other names.
    """
    require_within(sides, 2, MOST_SIDES, "The number of sides on a generated map")
    require_within(size, smallest_size(sides), MOST_PLACES, f"The size of a map for {sides} sides")
    grid: Grid = Fan(sides) if sides > 4 else Flat(sides, size)
    land = sorted(_grow(grid, size, seed), key=lambda cell: (round(grid.point(cell).imag, 3), grid.point(cell).real))
    name = dict(zip(land, place_names(len(land), seed), strict=True))
    points = {name[cell]: (round(grid.point(cell).real, 3), round(grid.point(cell).imag, 3)) for cell in land}
    links = {name[cell]: [name[near] for near in grid.around(cell) if near in name] for cell in land}
    graph = linked(links, points, hexes=True)

    twins = {name[cell]: [name[twin] for twin in grid.twins(cell)] for cell in land}
    shared = [place for place in graph.places if len(set(twins[place])) < sides]
    candidates = [cell for cell in land if len(set(twins[name[cell]])) == sides]
    home = name[max(candidates, key=lambda cell: _worth_as_home(grid, cell, len(links[name[cell]])))]
    taken, rows = set(shared), []
    for place, _ in graph.walk([home]):
        if place not in taken:
            taken.update(twins[place])
            rows.append(twins[place])
    return HexMap(graph, [list(share) for share in zip(*rows, strict=True)])


class Grid(Protocol):
    """An endless field of hexes, with a symmetry that takes any side to any other."""

    def point(self, cell: Hex) -> complex:
        """Return a hex's centre, measured from the map's."""

    def around(self, cell: Hex) -> list[Hex]:
        """Return a hex's neighbours."""

    def twins(self, cell: Hex) -> list[Hex]:
        """Return the hex that is to each side what this one is to the first."""


class Flat:
    """Regular hexes, turned about the centre for two or three sides and mirrored twice for four."""

    def __init__(self, sides: int, size: int) -> None:
        self.sides = sides
        # Centring on an edge or a corner, not on a hex, leaves no odd place over.
        self.centre = 0j if size % sides == 1 else (1 + SIXTH) / 3 if sides == 3 else 0.5 + 0j

    def point(self, cell: Hex) -> complex:
        return cell[1] + cell[2] * SIXTH - self.centre

    def around(self, cell: Hex) -> list[Hex]:
        return [(0, cell[1] + a, cell[2] + b) for a, b in STEPS]

    def twins(self, cell: Hex) -> list[Hex]:
        point = self.point(cell)
        if self.sides == 4:
            images = [point, -point.conjugate(), -point, point.conjugate()]
        else:
            images = [point * cmath.rect(1, math.tau * side / self.sides) for side in range(self.sides)]
        return [self._cell(image + self.centre) for image in images]

    @staticmethod
    def _cell(point: complex) -> Hex:
        row = round(point.imag / SIXTH.imag)
        return 0, round(point.real - row / 2), row


class Fan:
    """One wedge of hexes for each side, round a middle place. Any number but six bends them a little to fit."""

    MIDDLE = (0, 0, 0)

    def __init__(self, sides: int) -> None:
        self.sides = sides

    def point(self, cell: Hex) -> complex:
        radius, angle = cmath.polar(cell[1] + cell[2] * SIXTH)
        return cmath.rect(radius, (cell[0] * math.tau + angle * 6) / self.sides)

    def around(self, cell: Hex) -> list[Hex]:
        if cell == self.MIDDLE:
            return self.twins((0, 1, 0))
        return [self._cell(cell[0], cell[1] + a, cell[2] + b) for a, b in STEPS]

    def twins(self, cell: Hex) -> list[Hex]:
        return [self._cell(cell[0] + side, cell[1], cell[2]) for side in range(self.sides)]

    def _cell(self, sector: int, a: int, b: int) -> Hex:
        if a == b == 0:
            return self.MIDDLE
        if b < 0:
            sector, a, b = sector - 1, -b, a + b
        elif a == 0:
            sector, a, b = sector + 1, b, 0
        return sector % self.sides, a, b


def _grow(grid: Grid, size: int, seed: object) -> set[Hex]:
    """Raise land outward from the centre, for every side at once."""
    land: set[Hex] = set()
    shore = [(0.0, (0, 0, 0))]
    while len(land) < size:
        _, cell = heapq.heappop(shore)
        if cell in land:
            continue
        twins = grid.twins(cell)
        if len(land) + len(set(twins)) > MOST_PLACES:
            break
        land.update(twins)
        for near in grid.around(cell):
            if near not in land:
                first = min(grid.twins(near))
                heapq.heappush(shore, (round(abs(grid.point(first)), 6) + RAGGEDNESS * chance(seed, first), first))
    return land


def _worth_as_home(grid: Grid, cell: Hex, neighbours: int) -> tuple[bool, int, float]:
    """A home should touch no other, have three ways out, and lie as far as it can from the nearest."""
    home, *others = grid.twins(cell)
    gap = min(abs(grid.point(home) - grid.point(other)) for other in others)
    return set(others).isdisjoint(grid.around(home)), min(neighbours, 3), round(gap, 6)
