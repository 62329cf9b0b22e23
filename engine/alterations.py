"""Corrections that change one thing about a unit, a card or a place: a table of the changes, and the form for it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from engine.fields import Field, Number, Pick, Text, read_number
from engine.game import Correction, FactionId, Game
from engine.names import LONGEST_NAME, find
from engine.prompts import Answers, Prompt, reason_field


class Changes:
    """A table with a field for each change. Its label says what the change does, and it reads the new value.

    A plain Field leaves the value as text, for a change that takes none or whose range depends on the game.
    """

    def __init__(self, *rows: Field) -> None:
        self.rows = {row.name: row for row in rows}

    def read(self, change: str, value: str) -> tuple[str, Any]:
        """Return the change that was named, and its value."""
        row = find(change, self.rows, "change")
        what = f"The new {row.name}"
        if isinstance(row, Number):
            return row.name, read_number(value, row.low, row.high, what)
        return row.name, replace(row, label=what).read(value)

    def fields(
        self, label: str, examples: Sequence[str], *, required: bool = False, longest: int = LONGEST_NAME
    ) -> list[Field]:
        """Ask for a change, and for its value under a label."""
        change = Pick("change", "What changes?", {name: row.label for name, row in self.rows.items()})
        return [change, Text("value", label, longest, required=required, examples=examples)]


def alteration(
    game: Game, label: str, command: type[Correction], whose: Pick, form: Callable[[FactionId], Iterable[Field]]
) -> Prompt:
    """Offer a correction to something of a faction's. The faction is asked first, since the form depends on it."""

    def fields(answers: Answers) -> Iterator[Field]:
        yield whose
        if whose.name in answers:
            yield from form(game.find(answers[whose.name]))
            yield reason_field()

    return Prompt(label, command, fields, lasting=True)
