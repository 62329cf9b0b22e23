"""What an umpire has to read, and to answer."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.game import Command, FactionId
from engine.prompts import Prompt
from engine.reports import Line


class ReplyTo(Command, frozen=True):
    """The umpire's answer to a faction. Its prompt is offered under that faction's orders, and on no menu."""

    faction: FactionId


class Item(NamedTuple):
    """One faction's orders of this round. `facts` are what the umpire needs in order to rule on them."""

    faction: FactionId
    text: str
    file: str
    facts: Sequence[Line]
    answered: bool
    reply: Prompt

    @property
    def is_waiting(self) -> bool:
        """Whether it wants a reply. Moves alone do not."""
        return bool(self.text) and not self.answered
