"""The blanks in a form or a setting, and how typed text fills them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from engine.names import LONGEST_NAME, find
from engine.refusal import Refusal
from engine.wording import quoted

YES = ("on", "yes", "true", "1")
NO = ("off", "no", "false", "0")


class _Extras(Struct, frozen=True, kw_only=True):
    """What any field may add. `prefill` is shown in a form, and self-play draws on `examples`."""

    hint: str = ""
    required: bool = True
    prefill: Any = None
    examples: Sequence[str] = ()


class Field(_Extras, frozen=True):
    """A field's name in its command, and its label for people."""

    name: str
    label: str

    def read(self, text: str) -> Any:
        """Return the value that text stands for."""
        return text.strip()


class Number(Field, frozen=True):
    """A whole number. The range is for showing: the rules refuse in their own words."""

    low: int
    high: int

    def read(self, text: str) -> int:
        digits = text.strip().replace("−", "-")
        if not re.fullmatch(r"[-+]?\d{1,15}", digits):
            raise Refusal(
                f"{self.label}: {quoted(text)} is not a whole number. Give one from {self.low} to {self.high}."
            )
        return int(digits)


class Quantity(Field, frozen=True):
    """A number that need not be whole, such as 2.5 or 2½. The rules say which fractions they take."""

    def read(self, text: str) -> float:
        digits = re.sub(" ?½$", ".5", text.strip().replace("−", "-"))
        if not re.fullmatch(r"[-+]?(\d{1,12}|\d{0,12}\.\d{1,6})", digits):
            raise Refusal(f"{self.label}: {quoted(text)} is not a number. Give one such as 2 or 2.5.")
        return float(digits)


class Text(Field, frozen=True):
    """Free text, with suggestions that need not be taken."""

    longest: int = LONGEST_NAME
    suggestions: Sequence[str] = ()


class Pick(Field, frozen=True):
    """One option, or a list of them if `many`. Each option's name maps to a short note on it."""

    options: Mapping[str, str]
    many: bool = False

    def read(self, text: str) -> str:
        return find(text, {name: name for name in self.options}, "choice")


class Flag(Field, frozen=True):
    """On or off."""

    def read(self, text: str) -> bool:
        if (word := text.strip().lower()) not in YES + NO:
            raise Refusal(f"{quoted(text)} is neither on nor off.")
        return word in YES


class Photo(Field, frozen=True):
    """An uploaded picture."""
