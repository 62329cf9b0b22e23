"""CMD checks: 2d6, passed at or under the CMD."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Text, dice_field, read_dice
from engine.refusal import Refusal
from engine.rulesets.numbers.state import NumbersGame, Throw
from engine.settings import require_table_dice


class Check(NamedTuple):
    """Whether a check was passed, and its dice in words."""

    passed: bool
    dice: str


def check(effects: Effects, purpose: str, subject: str, cmd: int | None, thrown: Throw = None) -> Check:
    """Make a CMD check. A location without CMD fails it unrolled."""
    if cmd is None:
        return Check(False, "the wild has no CMD")
    if thrown:
        # These dice may have been entered long before. A roll that an undo took back keeps its result.
        with suppress(Refusal):
            total = roll(effects, purpose, subject, thrown)
            return Check(total <= cmd, f"{total} at the table against CMD {cmd}")
    total = roll(effects, purpose, subject)
    return Check(total <= cmd, f"{total} against CMD {cmd}")


def roll(effects: Effects, purpose: str, subject: str, thrown: Throw = None) -> int:
    """Roll 2d6 in public."""
    dice = thrown or (None, None)
    return sum(effects.roll(purpose, subject, EVERYONE, index=index, thrown=die) for index, die in enumerate(dice))


def odds(cmd: int | None) -> str:
    """Return the chance of passing a check."""
    passing = sum(first + second <= (cmd or 0) for first in range(1, 7) for second in range(1, 7))
    return f"{passing / 36:.0%}"


def read_throw(game: NumbersGame, text: str) -> Throw:
    """Return the two dice that text gives, if it gives any. No opponent need have seen them."""
    if text.strip():
        require_table_dice(game.settings.table_dice)
    dice = read_dice(text, 2, "two dice from 1 to 6, such as 4 2")
    return (dice[0], dice[1]) if dice else None


def throw_field(label: str) -> Text:
    return dice_field("both dice, such as 4 2", ("4 5", "1 2", "6 5"), label)


def offer_throw(game: NumbersGame, label: str, earlier: Throw = None) -> Iterator[Text]:
    """Yield the field for a player's own dice, if the coordinator allows them."""
    if game.settings.table_dice:
        yield replace(throw_field(label), prefill=" ".join(map(str, earlier)) if earlier else None)
