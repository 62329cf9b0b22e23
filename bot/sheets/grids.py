"""Rows of cells, before anything is known of their meaning."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.wording import inert


class Spoilt(NamedTuple):
    """A cell that holds no usable value, and why."""

    why: str
    date: str = ""
    """The date that it holds, if any, as year, month and day."""


Cell = str | float | bool | Spoilt


class Grid(NamedTuple):
    """One way to see a file as rows: a workbook's tab, or a text split at one separator."""

    source: str
    rows: Callable[[], Iterator[Sequence[Cell] | Spoilt]]
    tab: str = ""
    separator: str = ""
    old_encoding: bool = False
    notes: Sequence[str] = ()


def broken_formula(error: str) -> Spoilt:
    """Return the cell that shows an error such as #REF!."""
    return Spoilt(f"Its formula gives the error {error}. Mend it, or type the value.")


def text_of(cell: Cell) -> str:
    """Return a cell as a spreadsheet would show it."""
    match cell:
        case str():
            return inert(cell.strip())
        case bool():
            return str(cell).upper()
        case Spoilt():
            return "#"
    return f"{cell:.15g}"
