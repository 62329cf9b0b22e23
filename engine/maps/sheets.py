"""The columns and checks that all map sheets share.

    SheetKind(columns=[NAME, NEIGHBOURS, *your_own, X, Y], most_rows=MOST_PLACES, check=check_map, ...)

A sheet of places without links leaves NEIGHBOURS out.
"""

from collections.abc import Iterator, Sequence

from engine.maps.graph import Graph, Point, linked
from engine.names import LONGEST_NAME, key, suggest
from engine.sheets import Column, Problem, Row
from engine.wording import listed, quoted

MOST_NEIGHBOURS = 40
MOST_SUGGESTIONS = 20

NAME = Column("name", aliases=("place", "territory", "location", "objective", "from", "source"), longest=LONGEST_NAME)
LINK_HEADINGS = ("neighbors", "neighbour", "neighbor", "adjacent", "links", "link", "borders", "to", "target")
NEIGHBOURS = Column("neighbours", "list", required=False, aliases=LINK_HEADINGS, links=True)
"""A cell may be empty, since a link need be given from one end only."""
X = Column("x", "number", required=False, low=-10_000_000, high=10_000_000)
Y = Column("y", "number", required=False, low=-10_000_000, high=10_000_000)


def check_map(rows: Sequence[Row]) -> Iterator[Problem]:
    """Find names given twice, unknown neighbours, parts that no link joins, and missing or shared coordinates."""
    problems = list(_check_names(rows))
    if rows and NEIGHBOURS.name in rows[0].cells:
        problems += _check_neighbours(rows)
        if not problems:
            problems += _check_joined(rows)
    yield from problems
    yield from _check_points(rows)


def read_graph(rows: Sequence[Row]) -> Graph:
    """Return the graph of rows that passed `check_map`. Each place is spelt as in its row's `name` cell."""
    spelt = {key(row.cells["name"]): row.cells["name"] for row in rows}
    links = {row.cells["name"]: [spelt[key(text)] for text in row.cells.get("neighbours", ())] for row in rows}
    return linked(links, {row.cells["name"]: point for row in rows if (point := _point(row))})


def _point(row: Row) -> Point | None:
    x, y = row.cells.get("x"), row.cells.get("y")
    return None if x is None or y is None else (float(x), float(y))


def _check_names(rows: Sequence[Row]) -> Iterator[Problem]:
    first: dict[str, int] = {}
    for row in rows:
        name = row.cells["name"]
        if first.setdefault(key(name), row.number) != row.number:
            yield Problem(row.number, "name", f"{quoted(name)} is also the name in row {first[key(name)]}.")


def _check_neighbours(rows: Sequence[Row]) -> Iterator[Problem]:
    spelt = {key(row.cells["name"]): row.cells["name"] for row in rows}
    unknown = 0
    for row in rows:
        neighbours = row.cells["neighbours"]
        if len(neighbours) > MOST_NEIGHBOURS:
            text = f"A row can list {MOST_NEIGHBOURS} neighbours at most, and this one has {len(neighbours)}."
            yield Problem(row.number, "neighbours", text)
            continue
        for text in neighbours:
            if key(text) == key(row.cells["name"]):
                yield Problem(row.number, "neighbours", f"{quoted(text)} cannot be its own neighbour.")
            elif key(text) not in spelt:
                unknown += 1
                near = suggest(text, list(spelt.values()), 1) if unknown <= MOST_SUGGESTIONS else []
                hint = f" Did you mean {near[0]}?" if near else ""
                yield Problem(row.number, "neighbours", f"No row is named {quoted(text)}.{hint}")


def _check_joined(rows: Sequence[Row]) -> Iterator[Problem]:
    numbers = {row.cells["name"]: row.number for row in rows}
    mainland, *islands = read_graph(rows).parts()
    for island in islands:
        some = listed(island if len(island) <= 4 else [*island[:3], f"{len(island) - 3} others"])
        text = f"No way leads from {mainland[0]} to {some}. Add a neighbour that joins them."
        yield Problem(numbers[island[0]], "neighbours", text)


def _check_points(rows: Sequence[Row]) -> Iterator[Problem]:
    if all(row.cells.get(axis) is None for row in rows for axis in "xy"):
        return
    first: dict[Point, int] = {}
    for row in rows:
        if (point := _point(row)) is None:
            axis = "x" if row.cells.get("x") is None else "y"
            yield Problem(row.number, axis, "Give x and y for every place, or for none.")
        elif first.setdefault(point, row.number) != row.number:
            yield Problem(row.number, "x", f"Row {first[point]} has the same x and y. Move one of the two.")
