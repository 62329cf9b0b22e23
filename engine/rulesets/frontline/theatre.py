"""The map as it was drawn: imported from a sheet, or generated. It never changes, so it stays on the shelf."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from engine.maps import hexes
from engine.maps.graph import Graph
from engine.maps.sheets import check_map, read_graph
from engine.names import key
from engine.rulesets.frontline import fronts
from engine.rulesets.frontline.settings import MOST_SIDES
from engine.sheets import Problem, Row
from engine.wording import count

KINDS = ("plain", "city", "factory", "base")
SIDE_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange")
PLACES_PER_STRONGPOINT = 4


class Feature(Struct, frozen=True, omit_defaults=True):
    """What stands in a territory. Without `points` or a `slot`, it yields what is usual for its kind."""

    kind: str
    points: int | None = None
    slot: str | None = None


class Theatre(Struct, frozen=True, dict=True):
    """A map, and who starts with what. Side 1 is the first of `sides`."""

    graph: Graph
    features: dict[str, Feature]
    sides: Sequence[str]
    owners: dict[str, int]
    posts: Sequence[str] = ()
    """Where the first armies stand, if not at their bases."""

    @cached_property
    def bases(self) -> Sequence[str]:
        return [place for place, feature in self.features.items() if feature.kind == "base"]

    @cached_property
    def strongpoints(self) -> Sequence[str]:
        """The cities, factories and bases."""
        return [place for place, feature in self.features.items() if feature.kind != "plain"]

    def kind(self, place: str) -> str:
        return self.features[place].kind if place in self.features else "plain"


def generate(size: int, sides: int, seed: int, armies: int = 0) -> Theatre:
    """Return a fair map, on which each side starts with its base, a city and, if there is room, a factory.

    Given a side's number of `armies`, it also holds posts for them near the enemy, and the roads to them.
    """
    land = hexes.generate(max(size, hexes.smallest_size(sides)), sides, seed)
    features = dict.fromkeys(land.homes, Feature("base"))
    owners = {home: side for side, home in enumerate(land.homes, 1)}
    sites = land.spread(max(2, len(land.shares[0]) // PLACES_PER_STRONGPOINT))
    for index, places in enumerate(sites):
        features |= dict.fromkeys(places, Feature("factory" if index % 2 else "city"))
        if index < (2 if len(sites) > 2 else 1):
            owners |= {place: side for side, place in enumerate(places, 1)}
    roads = fronts.roads_to_posts(land, armies) if armies else []
    for side, share in enumerate(land.shares, 1):
        owners |= {share[index]: side for road in roads for index in road}
    held = [share[road[-1]] for share in land.shares for road in roads]
    return Theatre(land.graph, features, SIDE_NAMES[:sides], owners, held)


def check(rows: Sequence[Row]) -> Iterator[Problem]:
    """Find all that keeps a sheet from being a map for two to six sides, each with a base."""
    yield from check_map(rows)
    sides, bases = _first_rows(rows), [row for row in rows if row.cells["kind"] == "base"]
    if not sides and not 2 <= len(bases) <= MOST_SIDES:
        text = f"With no owners, each base starts a side: give 2 to {MOST_SIDES} bases, not {len(bases)}."
        yield Problem(None, "kind", text)
    if sides and not 2 <= len(sides) <= MOST_SIDES:
        yield Problem(None, "owner", f"The owners make {count(len(sides), 'side')}. Give 2 to {MOST_SIDES}.")
    based = {key(row.cells["owner"] or "") for row in bases}
    for name, row in sides.items():
        if name in ("draw", "nobody"):
            yield Problem(row.number, "owner", "That word cannot name a side. For a neutral territory, leave it empty.")
        elif name not in based:
            yield Problem(row.number, "owner", f"{row.cells['owner']} owns no base. Each side needs one.")


def read(rows: Sequence[Row]) -> Theatre:
    """Return the map in rows that passed `check`."""
    features = {
        row.cells["name"]: Feature(row.cells["kind"] or "plain", row.cells["yield"], row.cells["slot"])
        for row in rows
        if row.cells["kind"] not in (None, "plain") or row.cells["yield"]
    }
    first = _first_rows(rows)
    if not first:
        bases = [place for place, feature in features.items() if feature.kind == "base"]
        return Theatre(read_graph(rows), features, SIDE_NAMES[: len(bases)], {b: n for n, b in enumerate(bases, 1)})
    numbers = {name: number for number, name in enumerate(first, 1)}
    owners = {row.cells["name"]: numbers[key(row.cells["owner"])] for row in rows if row.cells["owner"]}
    return Theatre(read_graph(rows), features, [row.cells["owner"] for row in first.values()], owners)


def _first_rows(rows: Sequence[Row]) -> dict[str, Row]:
    """Return the row in which each owner is first named."""
    first: dict[str, Row] = {}
    for row in rows:
        if row.cells["owner"]:
            first.setdefault(key(row.cells["owner"]), row)
    return first
