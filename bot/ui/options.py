"""The options of slash commands: what Discord shows of each, lets through, and offers while it is typed."""

from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any

from discord import Attachment, Interaction, User
from discord.app_commands import Choice, Range
from msgspec import Struct
from msgspec.structs import replace

from bot.incidents import log_incident
from bot.ui.embeds import fit
from bot.ui.interactions import caller_of, campaigns_of
from engine.game import Command
from engine.names import LONGEST_LIST, LONGEST_NAME, LONGEST_REASON, NOTE_MARK

LONGEST_CHOICE = 100
LONGEST_PICK = 200
"""Room for any name, and for the whole label that Discord's client sends in place of a pasted one."""
LONGEST_TEXT = 6000
"""The most that Discord takes."""
LARGEST_NUMBER = 10**15
"""The bound of a number that only the state of the game limits. A form takes no more."""

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


class Option(Struct, frozen=True):
    """An option. If `complete` is True, its completions are those of its own field in the command's form."""

    about: str
    annotation: Any
    complete: Completer | bool = False
    choices: Mapping[str, str] = {}
    is_required: bool = False
    name: str = ""

    def required(self) -> "Option":
        """Have Discord ask for it, though its field has a default."""
        return replace(self, is_required=True)

    def named(self, name: str) -> "Option":
        """Show it under another name than its field's."""
        return replace(self, name=name)


def text(about: str, longest: int = LONGEST_NAME) -> Option:
    """Free text, such as a new name."""
    return Option(about, _between(str, None, longest))


def pick(about: str, complete: Completer | bool = True) -> Option:
    """A name, which is completed as it is typed."""
    return Option(about, _between(str, None, LONGEST_PICK), complete)


def picks(about: str, complete: Completer | bool = True, longest: int = LONGEST_LIST) -> Option:
    """A list of names, which are completed as they are typed."""
    return Option(about, _between(str, None, longest), complete)


def number(about: str, low: int, high: int = LARGEST_NUMBER) -> Option:
    """A whole number. Its bounds are the widest that the rules take under any setting."""
    return Option(about, _between(int, low, high))


def quantity(about: str, low: float, high: float) -> Option:
    """A number that need not be whole."""
    return Option(about, _between(float, float(low), float(high)))


def choice(about: str, values: Iterable[str]) -> Option:
    """One of a few fixed values. A mapping gives each its label."""
    return Option(about, str, choices=values if isinstance(values, Mapping) else {value: value for value in values})


def flag(about: str) -> Option:
    return Option(about, bool)


def upload(about: str) -> Option:
    return Option(about, Attachment)


def person(about: str) -> Option:
    return Option(about, User)


def _between(kind: type, low: float | None, high: float) -> Any:
    return Range[kind, low, high]


REASON = text("Why. Everyone will see it", LONGEST_REASON)


def completes(command: type[Command], name: str) -> Completer:
    """Return the autocomplete for one field of a command's form."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        answers = {
            option: value for option, value in interaction.namespace if isinstance(value, str) and option != name
        }
        try:
            found = await campaigns_of(interaction).suggest(caller_of(interaction), command, name, typed, answers)
        except Exception as error:
            # Left to discord.py, it would be logged with its message, which may quote what was typed.
            log_incident(error)
            return []
        return [
            Choice(name=fit(f"{value}{NOTE_MARK}{note}" if note else value, LONGEST_CHOICE), value=value)
            for value, note in found.items()
            if len(value) <= LONGEST_CHOICE
        ]

    return complete
