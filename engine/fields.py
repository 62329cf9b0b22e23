"""The blanks in a form or a setting, and how typed text fills them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.names import LONGEST_LIST, LONGEST_NAME, find
from engine.refusal import OutOfRange, Unreadable, require_within
from engine.wording import count, quoted

DICE = "dice"
MOST_FIELDS = 5
"""The places on one page of a form."""
LONGEST_INPUT = 4000
"""The most that a form takes in one field."""
LONGEST_THROW = 4000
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

    @property
    def is_list(self) -> bool:
        """Tell whether the field takes several items."""
        return isinstance(self, TextList) or (isinstance(self, Pick) and self.many)

    def unchanged(self) -> Any:
        """Return what a form sends for this field if it is left as it was shown."""
        if self.prefill in (None, "", [], ()):
            return None
        return self.prefill if isinstance(self, Pick | Flag) else self.read(str(self.prefill))


class Number(Field, frozen=True):
    """A whole number. The range is for showing: the rules refuse in their own words."""

    low: int
    high: int

    def read(self, text: str) -> int:
        digits = text.strip().replace("−", "-")
        if not re.fullmatch(r"[-+]?\d{1,15}", digits):
            raise Unreadable(
                f"{self.label}: {quoted(text)} is not a whole number. Give one from {self.low} to {self.high}."
            )
        return int(digits)


class Quantity(Field, frozen=True):
    """A number that need not be whole, such as 2.5 or 2½. The rules say which fractions they take."""

    def read(self, text: str) -> float:
        digits = re.sub(" ?½$", ".5", text.strip().replace("−", "-"))
        if not re.fullmatch(r"[-+]?(\d{1,12}|\d{0,12}\.\d{1,6})", digits):
            raise Unreadable(f"{self.label}: {quoted(text)} is not a number. Give one such as 2 or 2.5.")
        return float(digits)


class Text(Field, frozen=True):
    """Free text, with suggestions that need not be taken."""

    longest: int = LONGEST_NAME
    suggestions: Sequence[str] = ()


class TextList(Text, frozen=True):
    """A typed list, which engine.lists reads. Its suggestions are the names that it may hold, with quantities."""

    longest: int = LONGEST_LIST


class Pick(Field, frozen=True):
    """One option, or a list of them if `many`. Each option's name maps to a short note on it.

    In a list with `quantities`, a typed command may say how many of each, as in a TextList.
    A list that `leads` to more questions is asked by itself, in a message, from which their form opens at once.
    """

    options: Mapping[str, str]
    many: bool = False
    quantities: bool = False
    leads: bool = False

    def read(self, text: str) -> str:
        return read_choice(text, self.options, "choice")


class Flag(Field, frozen=True):
    """On or off."""

    def read(self, text: str) -> bool:
        if (word := text.strip().lower()) not in YES + NO:
            raise Unreadable(f"{quoted(text)} is neither on nor off.")
        return word in YES


class Upload(Field, frozen=True):
    """A file, as it was sent."""


class Photo(Upload, frozen=True):
    """An uploaded picture."""


class Note(Field, frozen=True):
    """Text that is only shown, above a form's fields. A form's notes together take one of its five places."""


def note(text: str) -> Note:
    """Return a line for the top of a form, such as what there is to spend or what is being agreed to."""
    return Note("", text)


def pick_one(name: str, label: str, options: Iterable[str]) -> Pick:
    """Return a choice of options that need no notes, which is already made if there is only one."""
    notes = dict.fromkeys(options, "")
    return Pick(name, label, notes, prefill=next(iter(notes)) if len(notes) == 1 else None)


def led_by(choice: Pick, rest: Sequence[Field], answered: Collection[str]) -> list[Field]:
    """Return a choice and the fields after it. If they would need two pages, the choice comes first, in a message."""
    if len(rest) < MOST_FIELDS or choice.name in answered:
        return [choice, *rest]
    return [replace(choice, leads=True)]


def dice_field(otherwise: str, examples: Sequence[str], label: str = "Dice thrown at the table") -> Text:
    """Return the field for a player's own dice. `otherwise` says which are wanted."""
    return Text(
        DICE, label, 400, required=False, hint=f"Empty: the bot rolls. Otherwise {otherwise}.", examples=examples
    )


def read_choice(text: str, options: Iterable[str], what: str) -> str:
    """Return the option that text names, as it is spelt there."""
    return find(text, {option: option for option in options}, what)


def read_number(text: str, low: int, high: int, what: str) -> int:
    """Return the whole number that text gives, if it is within a range."""
    number = Number("", what, low, high).read(text)
    require_within(number, low, high, what)
    return number


def read_dice(text: str, number: int, wanted: str) -> list[int]:
    """Return so many d6 as thrown at the table, or none for an empty text. `wanted` describes them in a refusal."""
    if not text.strip():
        return []
    if len(text) > LONGEST_THROW or not re.fullmatch(r"[1-6,+\s]+", text):
        raise Unreadable(f"{quoted(text)} is not {wanted}. Leave it empty for the bot to roll.")
    dice = [int(die) for die in re.findall("[1-6]", text)]
    if len(dice) != number:
        raise OutOfRange(f"That takes {count(number, 'die', 'dice')}, and you gave {len(dice)}. Give {wanted}.")
    return dice
