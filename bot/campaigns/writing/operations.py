"""What the writer is to do with a finished update. A command that wants anything but Append says so."""

from msgspec import Struct

from bot.store.queries import Revision
from engine.reports import Report


class Append(Struct, frozen=True):
    """Add the new revisions."""


class Relocate(Struct, frozen=True):
    """Add them, and move the campaign to the desk's channel, from which a finished one may have to make way."""

    replaces: int | None


class Rewrite(Struct, frozen=True):
    """Add them, store new contents for some earlier ones, and list the campaign afresh."""

    earlier: list[Revision] = []


class Remove(Struct, frozen=True):
    """Delete the campaign, and leave a last post in its channel."""

    farewell: Report


Operation = Append | Relocate | Rewrite | Remove
