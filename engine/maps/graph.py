"""Places, and the ways between them. A place goes by its name, exactly as the graph spells it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from engine import names

MOST_PLACES = 2000

Point = tuple[float, float]
Passable = Callable[[str], bool]


def anywhere(place: str) -> bool:
    """Let a way lead through every place."""
    return True


class Graph(Struct, frozen=True, omit_defaults=True, dict=True):
    """A map, made by `linked`. Keep it with `table.shelve(name, graph)` and read it with `game.shelved(name, Graph)`.

    It can also be a field of a larger struct on the shelf.
    """

    neighbours: dict[str, tuple[str, ...]]
    """Every place, in the map's own order, with the places next to it. Links work both ways."""
    points: dict[str, Point] = {}
    """Where every place lies, with y growing downward, or nothing if the drawing is to lay them out."""
    hexes: bool = False

    def __contains__(self, place: str) -> bool:
        return place in self.neighbours

    @cached_property
    def places(self) -> Sequence[str]:
        """The names of all places."""
        return tuple(self.neighbours)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {names.key(place): place for place in self.neighbours}

    def find(self, text: str, what: str = "place") -> str:
        """Return the place that somebody typed, or refuse with suggestions."""
        return self._by_key.get(names.key(text)) or names.find(text, {place: place for place in self.places}, what)

    def walk(self, starts: Iterable[str], through: Passable = anywhere) -> Iterator[tuple[str, int]]:
        """Yield places with their steps from the nearest start, nearest first. Only the starts need not be passable.

        It is lazy: `any(friendly(place) for place, _ in graph.walk(...))` looks no farther than it must.
        """
        queue = deque((start, 0) for start in dict.fromkeys(starts))
        seen = {start for start, _ in queue}
        while queue:
            place, steps = queue.popleft()
            yield place, steps
            for neighbour in self.neighbours[place]:
                if neighbour not in seen and through(neighbour):
                    seen.add(neighbour)
                    queue.append((neighbour, steps + 1))

    def distances(self, start: str, most: int = MOST_PLACES, through: Passable = anywhere) -> dict[str, int]:
        """Return the steps to each place within `most` of the start, nearest first. The start is at 0."""
        found = {}
        for place, steps in self.walk([start], through):
            if steps > most:
                break
            found[place] = steps
        return found

    def reachable(self, starts: Iterable[str], through: Passable = anywhere) -> set[str]:
        """Return the starts, and all that can be reached from any of them by passable places alone."""
        return {place for place, _ in self.walk(starts, through)}

    def path(self, start: str, goal: str, through: Passable = anywhere) -> list[str] | None:
        """Return a shortest way, both ends included, or None. Only the places between them must be passable."""
        found = {}
        for place, steps in self.walk([goal], lambda place: place == start or through(place)):
            found[place] = steps
            if place == start:
                way = [start]
                for left in reversed(range(steps)):
                    way.append(next(step for step in self.neighbours[way[-1]] if found.get(step) == left))
                return way
        return None

    def parts(self) -> list[list[str]]:
        """Return the groups of places that no link joins, largest first."""
        parts: list[list[str]] = []
        seen: set[str] = set()
        for start in self.neighbours:
            if start not in seen:
                parts.append([place for place, _ in self.walk([start])])
                seen.update(parts[-1])
        return sorted(parts, key=len, reverse=True)


def linked(links: Mapping[str, Iterable[str]], points: Mapping[str, Point] = {}, *, hexes: bool = False) -> Graph:
    """Return the graph of some places, given each link from either end or from both. A place may have no links."""
    both_ways: dict[str, dict[str, None]] = {place: {} for place in links}
    for place, neighbours in links.items():
        for neighbour in neighbours:
            both_ways[place][neighbour] = both_ways[neighbour][place] = None
    return Graph({place: tuple(neighbours) for place, neighbours in both_ways.items()}, dict(points), hexes)
