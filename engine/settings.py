"""A rule set's settings, read from text and shown as text."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from engine.fields import Field, Flag, Number, Pick, Text
from engine.names import clean
from engine.refusal import Refusal, require_within


class Setting(Struct, frozen=True):
    """A field of the settings. `words` stand for values that the field cannot spell, such as `off` for None.

    `applies` says when a change made after the start takes effect.
    """

    field: Field
    words: Mapping[str, int | None] = {}
    applies: Literal["next round", "at once", "never"] = "next round"

    def read(self, text: str) -> Any:
        """Return the value that text stands for."""
        if (word := text.strip().lower()) in self.words:
            return self.words[word]
        value = self.field.read(text)
        if isinstance(self.field, Number):
            require_within(value, self.field.low, self.field.high, self.field.name)
        return clean(value, self.field.name, self.field.longest) if isinstance(self.field, Text) else value

    def show(self, value: object) -> str:
        """Return a value as it would be typed."""
        if value is None:
            return next(word for word, meaning in self.words.items() if meaning is None)
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    def choices(self) -> list[str]:
        """Return the values worth offering."""
        match self.field:
            case Flag():
                return ["on", "off"]
            case Pick(options=offered) | Text(suggestions=offered):
                return [*self.words, *offered]
        return [*self.words, *self.field.examples]


TABLE_DICE = Setting(Flag("table_dice", "Players may enter dice that no opponent saw"), applies="at once")


def require_table_dice(allowed: bool) -> None:
    """Refuse dice that a player threw alone, unless the coordinator has allowed them."""
    if not allowed:
        raise Refusal(
            "No opponent sees those dice, so leave them out and the bot rolls. "
            "The coordinator can allow them, with /gm set table_dice on."
        )
