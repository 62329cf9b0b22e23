"""Finding the table in a file: its tab or separator, its header row, and its columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.sheets.grids import Cell, Grid, Spoilt, text_of
from bot.sheets.limits import HEADER_WITHIN, LAST_COLUMN, LAST_ROW
from engine.names import key
from engine.refusal import Refusal
from engine.sheets import Problem, SheetKind
from engine.wording import listed, quoted

LONGEST_HEADING = 100
UNIT = re.compile(r"\(.*\)|\[.*\]|[$€£¥]")


class Header(NamedTuple):
    """A row of headings, and the places in it that name each of the kind's columns. A list can have several."""

    grid: Grid
    number: int
    headings: Sequence[str]
    places: dict[str, list[int]]


def filled_rows(grid: Grid) -> Iterator[tuple[int, Sequence[Cell] | Spoilt]]:
    """Yield the rows that hold anything, numbered as a spreadsheet shows them."""
    for number, row in enumerate(grid.rows(), 1):
        if number > LAST_ROW:
            raise Refusal(f"That file has over {LAST_ROW} rows, counting empty ones, which is the limit.")
        if isinstance(row, Spoilt) or any(cell != "" and text_of(cell) for cell in row):
            yield number, row


def find(grids: Sequence[Grid], kind: SheetKind) -> Header:
    """Return the row that names most of the columns. Between tabs that would all do, only a tab's name decides."""

    def fit(header: Header) -> tuple[bool, int]:
        return not missing(header, kind), len(header.places)

    best = [header for grid in grids if (header := max(_candidates(grid, kind), key=fit, default=None))]
    if not best:
        needed = listed(column.name for column in kind.columns if column.required)
        raise Refusal(f"I found no header. One of the first {HEADER_WITHIN} rows must name the columns: {needed}.")
    tabs = [header for header in best if header.grid.tab and not missing(header, kind)]
    if named := [header for header in best if key(header.grid.tab) == key(kind.name)]:
        return named[0]
    if len(tabs) > 1:
        names = listed(quoted(header.grid.tab) for header in tabs[:10])
        raise Refusal(f"The tabs {names} could each be the one. Rename the one you mean to {kind.name}.")
    return max(best, key=fit)


def missing(header: Header, kind: SheetKind) -> list[str]:
    """Return the required columns that a header lacks."""
    return [column.name for column in kind.columns if column.required and column.name not in header.places]


def problems(header: Header, kind: SheetKind) -> Iterator[Problem]:
    """Yield what is wrong with a header."""
    for name in missing(header, kind):
        others = ignored(header)
        hint = f" Rename one of {listed(others, 'or')}, or add it." if others else ""
        yield Problem(header.number, name, f"The header has no such column.{hint}")
    for name, places in header.places.items():
        if len(places) > 1 and name not in lists(kind):
            yield Problem(header.number, name, f"{len(places)} columns could be this one. Rename all but one.")


def lists(kind: SheetKind) -> list[str]:
    return [column.name for column in kind.columns if column.kind == "list"]


def ignored(header: Header) -> list[str]:
    """Return the headings that name none of the kind's columns, ready to be shown."""
    used = {place for places in header.places.values() for place in places}
    others = [quoted(heading) for place, heading in enumerate(header.headings) if heading and place not in used]
    return others if len(others) <= 12 else [*others[:10], f"{len(others) - 10} others"]


def _candidates(grid: Grid, kind: SheetKind) -> Iterator[Header]:
    for number, row in islice(filled_rows(grid), HEADER_WITHIN):
        if not isinstance(row, Spoilt):
            headings = [text_of(cell)[:LONGEST_HEADING] for cell in row[: LAST_COLUMN + 1]]
            if places := _places(headings, kind):
                yield Header(grid, number, headings, places)


def _places(headings: Sequence[str], kind: SheetKind) -> dict[str, list[int]]:
    """Match headings to columns: by name, then by name with a unit such as `Price ($)`, then by alias."""
    exact, bare = [key(heading) for heading in headings], [key(UNIT.sub("", heading)) for heading in headings]
    names = {key(column.name): column.name for column in kind.columns}
    aliases = {key(alias): column.name for column in kind.columns for alias in column.aliases}
    # A list may be spread over columns that are numbered, as in `Neighbour 2`.
    numbered = {word: name for word, name in (names | aliases).items() if name in lists(kind)}
    bare = [word if (word := heading.rstrip("0123456789")) in numbered else heading for heading in bare]
    places: dict[str, list[int]] = {}
    for keys, known in ((exact, names), (bare, names), (bare, aliases)):
        taken, found = {place for places in places.values() for place in places}, set(places) - set(lists(kind))
        for place, heading in enumerate(keys):
            if heading in known and known[heading] not in found and place not in taken:
                places.setdefault(known[heading], []).append(place)
    return places
