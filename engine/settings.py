"""A rule set's settings, read from text and shown as text."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from engine.fields import Field, Flag, Number, Pick, Text
from engine.names import clean, clean_prose
from engine.refusal import Refusal, require_within
from engine.wording import count

LONGEST_HOUSE_RULES = 4000
"""The most that a form takes."""


class CommonSettings(Struct, kw_only=True):
    """A rule set's settings extend this."""

    house_rules: str | None = None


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
        if self is HOUSE_RULES:
            return clean_prose(text, self.field.name, LONGEST_HOUSE_RULES) or None
        value = self.field.read(text)
        if isinstance(self.field, Number):
            require_within(value, self.field.low, self.field.high, self.field.name)
        return clean(value, self.field.name, self.field.longest) if isinstance(self.field, Text) else value

    def show(self, value: object) -> str:
        """Return a value as it would be typed."""
        if value is None:
            return next(word for word, meaning in self.words.items() if meaning is None)
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    def brief(self, value: object) -> str:
        """Return a value in few enough words for a list."""
        return count(len(str(value)), "character") if self is HOUSE_RULES and value else self.show(value)

    def choices(self) -> list[str]:
        """Return the values worth offering."""
        match self.field:
            case Flag():
                return ["on", "off"]
            case Pick(options=offered) | Text(suggestions=offered):
                return [*self.words, *offered]
        return [*self.words, *self.field.examples]


HOUSE_RULES = Setting(Text("house_rules", "The club's own rules", LONGEST_HOUSE_RULES), {"none": None}, "at once")
TABLE_DICE = Setting(Flag("table_dice", "Players may enter dice that no opponent saw"), applies="at once")


def require_table_dice(allowed: bool) -> None:
    """Refuse dice that a player threw alone, unless the coordinator has allowed them."""
    if not allowed:
        raise Refusal(
            "No opponent sees those dice, so leave them out and the bot rolls. "
            "The coordinator can allow them, with /gm set table_dice on."
        )
