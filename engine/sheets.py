"""The kinds of spreadsheet that a rule set reads. Files are the bot's affair: the engine gets rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from engine.effects import Effects
from engine.reports import Line


class Column(Struct, frozen=True):
    """A column, and what its cells hold: a name, a whole number, any number, yes or no, or a list of names.

    With `choices`, a name (or each in a list) must be one of them, and arrives spelt as it is there. `spellings` has
    other words for them. A list that `links` names other rows, and may come as one link to a row.
    """

    name: str
    kind: Literal["text", "whole", "number", "flag", "list"] = "text"
    required: bool = True
    choices: Sequence[str] = ()
    spellings: Mapping[str, str] = {}
    aliases: Sequence[str] = ()
    links: bool = False
    low: float = 0
    high: float = 1_000_000
    longest: int = 60


class Row(Struct, frozen=True):
    """A row's number in its file, and a value for every column. An empty cell is None, or an empty list."""

    number: int
    cells: dict[str, Any]


class Problem(Struct, frozen=True):
    """Something wrong with a cell or, without a row, with the whole sheet."""

    row: int | None
    column: str
    text: str


@dataclass(frozen=True, kw_only=True)
class SheetKind:
    """A kind of sheet. Its name is its own among all rule sets."""

    name: str
    about: str
    columns: Sequence[Column]
    example: Sequence[Sequence[str | int | float | None]]
    """The rows of its template, in the columns' order."""
    most_rows: int
    army_lists: bool = False
    """Whether an army builder's file will do for its first three columns, which are then name, points and slot."""
    check: Callable[[Sequence[Row]], Iterable[Problem]] = lambda rows: ()
    """Find all that is wrong between rows, such as a name given twice. Each cell is already sound."""
    load: Callable[[Any, Sequence[Row], Effects], Sequence[Line]] | None = None
    """Take checked rows into a game for /gm import, and say what was understood. None for a player's own sheet."""
