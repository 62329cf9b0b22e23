"""The kinds of spreadsheet that a rule set reads. Files are the bot's affair: the engine gets rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import Struct

from engine.effects import Effects
from engine.game import Command
from engine.prompts import Prompt
from engine.reports import Line, Section


class Column(Struct, frozen=True):
    """A column, and what its cells hold: a name, a whole number, any number, yes or no, or a list of names.

    Three more kinds arrive as text: `prose` keeps its line breaks, an `amount` is a whole number or dice, and a
    `range` is such as `2-4`. The kind of sheet checks dice and ranges for itself.

    With `choices`, a name (or each in a list) must be one of them, and arrives spelt as it is there. `spellings` has
    other words for them. A list that `links` names other rows, and may come as one link to a row.
    """

    name: str
    kind: Literal["text", "whole", "number", "flag", "list", "prose", "amount", "range"] = "text"
    required: bool = True
    choices: Sequence[str] = ()
    spellings: Mapping[str, str] = {}
    aliases: Sequence[str] = ()
    links: bool = False
    low: float = 0
    high: float = 1_000_000
    longest: int = 60
    about: str = ""
    """What its cells mean, for the template."""


class Row(Struct, frozen=True):
    """A row's number in its file, and a value for every column. An empty cell is None, or an empty list."""

    number: int
    cells: dict[str, Any]


Tabs = Mapping[str, Sequence[Row]]
"""The rows of some of a workbook's tabs, by their names."""


class Problem(Struct, frozen=True):
    """Something wrong with a cell or, without a row, with the whole sheet."""

    row: int | None
    column: str
    text: str
    tab: str = ""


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


@dataclass(frozen=True, kw_only=True)
class Workbook:
    """A kind of sheet with several tabs. Each that is present replaces that part of the game, even with no rows."""

    name: str
    about: str
    tabs: Sequence[SheetKind]
    check: Callable[[Tabs], Iterable[Problem]]
    """Find all that is wrong within tabs and between them. It gets the game's own for those that a file lacks."""
    load: Callable[[Any, Tabs, Effects], Sequence[Line]]
    """Take checked tabs into a game, announce that if it has started, and say what was understood."""
    export: Callable[[Any], Tabs]
    """Return every tab, as a game has it."""
    outline: Callable[[Any], Sequence[Section]]
    """What a game has, short enough to stand above some buttons."""
    amendments: Callable[[Any], Iterable[Prompt]]
    """Those buttons: the coordinator's ways to change it without a file."""
    amend: Callable[[Any, Command, Effects], str]
    """Carry out one of their commands, and return its receipt."""
    example: Tabs | None = None
    """What its template holds, in place of each tab's own example."""
    examples: Mapping[str, tuple[str, Tabs]] = field(default_factory=dict)
    """More templates, by name, each with what it is about."""

    def parts(self) -> list["Workbook"]:
        """Return each tab as a kind of its own."""
        return [replace(self, name=tab.name, about=tab.about, tabs=[tab], example=None) for tab in self.tabs]

    def templates(self) -> list["Workbook"]:
        """Return each of the examples as a kind of its own."""
        return [replace(self, name=name, about=about, example=tabs) for name, (about, tabs) in self.examples.items()]


Kind = SheetKind | Workbook
