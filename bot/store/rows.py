"""What the store is given and gives back."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.ledger import Entry


class Revision(NamedTuple):
    """One change to a campaign: what happened, and the state that resulted."""

    number: int
    interaction_id: int | None
    entries: Sequence[Entry]
    record: bytes
    snapshot: bytes
    readers: Collection[str] = ()
    """Those for whom its record holds a private notice."""


class Stored(NamedTuple):
    """A campaign as one revision left it."""

    campaign: int
    number: int
    snapshot: bytes


class Listing(NamedTuple):
    """What a campaign is found by, and what a host's queries see of its newest revision."""

    guild: int
    channel: int
    wake_at: int | None
    name: str
    ruleset: str
    round: int
    step: str
    holders: list[tuple[bool, int, str, bool]]
    """For each faction or side: whether it is a side, its number, its name, and whether it has retired."""
    users: frozenset[int]
    known: frozenset[int]
    """All whom its revisions name, past members and applicants too."""
    side_channels: frozenset[int]
