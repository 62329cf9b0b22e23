"""What happened in a revision: its record, which is stored once, outside the state."""

from collections.abc import AsyncIterator

import msgspec
from msgspec import Struct, field

from bot.campaigns.state.desk import UserId
from bot.store.queries import Store
from engine.dice import Roll
from engine.game import FactionId, Position
from engine.reports import Note, Report


class Seed(Struct, frozen=True):
    """A seed's public hash, and the seed itself once it is revealed."""

    number: int
    hash: str = field(name="seal")
    seed: str | None = None

    @property
    def title(self) -> str:
        return f"Secret seed {-self.number}" if self.number < 0 else f"Seed {self.number}"


class Record(Struct, frozen=True, omit_defaults=True):
    """`summary` is public. Each receipt is for its faction, and the rest carry their own audiences."""

    at: int
    round: int
    summary: str = ""
    receipts: list[tuple[FactionId, str]] = []
    private_notes: list[Note] = []
    reports: list[Report] = []
    personal: list[tuple[UserId, Report]] = []
    """Reports for one person each, who must also be in the report's audience when it is delivered."""
    rolls: list[Roll] = []
    seeds: list[Seed] = []
    opening: int = 0
    called: list[FactionId] = []
    """Who is to be shown their choices, if they still owe something."""
    invited: list[FactionId] = []
    """Who is to be shown their choices in any case."""
    reminder: bool = False
    parent: int | None = None
    """If this revision moved the game, the revision that made the game before it."""
    opened: Position | None = None
    """The step that this revision opened."""
    unsealed: bool = False
    """Whether it showed sealed answers, by playing them or by ending the campaign."""
    closed: bool = False
    """Whether it closed a step."""
    automatic: bool = False
    """Whether it holds only answers made for absent or computer factions, which an undo looks past."""
    frozen: list[UserId] = []
    """Whose answers were frozen in the step that it closed."""
    undone: list[int] = []
    """The revisions that it took back."""


decode_record = msgspec.json.Decoder(Record).decode


async def newest_first(store: Store, campaign: int, number: int, after: int = 0) -> AsyncIterator[tuple[int, Record]]:
    """Yield the records from one revision back to the first, or to the first after another."""
    async for earlier, record in store.records_back_from(campaign, number):
        if earlier <= after:
            break
        yield earlier, decode_record(record)
