"""Reading revisions."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Select, bindparam, func, select

from bot.store.base import CAMPAIGN, FIRST_BATCH
from bot.store.checksums import checked
from bot.store.database import Malformed, Rows
from bot.store.ledger import LedgerQueries
from bot.store.rows import Revision, Stored
from bot.store.tables import campaigns, notices, revisions

# What is read in place of something damaged. A campaign can do without all of these but its newest snapshot.
LOST = {"record": b'{"at":0,"round":0,"summary":"What happened here has been lost to damage."}', "snapshot": b""}
READERS = ("first", "second", "third", "fourth")
"""One person can be four readers: themselves, a coordinator, a faction and a side."""


def _newest(campaign: Any) -> Select[Any]:
    stored = select(revisions.c.campaign_id, revisions.c.number, revisions.c.snapshot)
    return stored.where(revisions.c.campaign_id == campaign).order_by(revisions.c.number.desc()).limit(1)


_ITS = revisions.c.campaign_id == CAMPAIGN
_RECORDS = select(revisions.c.number, revisions.c.record).where(_ITS)
_NOTICED = (
    select(notices.c.revision)
    .distinct()
    .where(notices.c.campaign_id == CAMPAIGN, notices.c.revision < bindparam("before"))
    .where(notices.c.reader.in_([bindparam(name) for name in READERS]))
    .order_by(notices.c.revision.desc())
    .limit(bindparam("most"))
)
NEWEST = _newest(CAMPAIGN)
SNAPSHOT = NEWEST.where(revisions.c.number == bindparam("number"))
NEWEST_NUMBER = select(func.max(revisions.c.number)).where(_ITS)
IN_CHANNEL = select(campaigns.c.id).where(campaigns.c.channel_id == bindparam("at"))
NEWEST_IN_CHANNEL = _newest(IN_CHANNEL.scalar_subquery())
HAS_INTERACTION = select(revisions.c.number).where(_ITS, revisions.c.interaction_id == bindparam("interaction"))
RECORDS_AFTER = _RECORDS.where(revisions.c.number > bindparam("after")).order_by(revisions.c.number)
RECORDS_BEFORE = (
    _RECORDS.where(revisions.c.number < bindparam("before"))
    .order_by(revisions.c.number.desc())
    .limit(bindparam("most"))
)
RECORDS_FOR = _RECORDS.where(revisions.c.number.in_(_NOTICED)).order_by(revisions.c.number.desc())
WITHOUT_SNAPSHOTS = _RECORDS.add_columns(revisions.c.interaction_id).order_by(revisions.c.number)
REVISIONS = WITHOUT_SNAPSHOTS.add_columns(revisions.c.snapshot)
NOTICES = select(notices.c.revision, notices.c.reader).where(notices.c.campaign_id == CAMPAIGN)


class RevisionQueries(LedgerQueries):
    async def newest(self, campaign: int) -> Stored | None:
        try:
            return self._stored(await self._look_up(NEWEST, campaign_id=campaign))
        except Malformed:
            return await self.revision(campaign, (await self._run(NEWEST_NUMBER, campaign_id=campaign))[0][0])

    async def newest_in(self, channel: int) -> Stored | None:
        try:
            return self._stored(await self._look_up(NEWEST_IN_CHANNEL, at=channel))
        except Malformed:
            return await self.newest((await self._run(IN_CHANNEL, at=channel))[0][0])

    async def revision(self, campaign: int, number: int) -> Stored:
        try:
            stored = self._stored(await self._run(SNAPSHOT, campaign_id=campaign, number=number))
        except Malformed:
            # PostgreSQL keeps a large value apart from its row, and can lose the one alone. SQLite's file is mended.
            if not self.database.shared:
                raise
            stored = None
            self.report_damage(campaign, f"the snapshot of revision {number}")
        return stored or Stored(campaign, number, LOST["snapshot"])

    async def revisions(self, campaign: int) -> list[Revision]:
        try:
            rows = await self._run(REVISIONS, campaign_id=campaign)
            snapshots = [self._part("snapshot", row[-1], campaign, row[0]) for row in rows]
        except Malformed:
            rows = await self._run(WITHOUT_SNAPSHOTS, campaign_id=campaign)
            snapshots = [(await self.revision(campaign, row[0])).snapshot for row in rows]
        entries, readers = await self.entries_by_revision(campaign), defaultdict(set)
        for number, reader in await self._run(NOTICES, campaign_id=campaign):
            readers[number].add(reader)
        return [
            Revision(n, interaction, entries[n], self._part("record", record, campaign, n), snapshot, readers[n])
            for (n, record, interaction, *_), snapshot in zip(rows, snapshots, strict=True)
        ]

    async def has_interaction(self, campaign: int, interaction: int | None) -> bool:
        return bool(await self._look_up(HAS_INTERACTION, campaign_id=campaign, interaction=interaction))

    async def records_after(self, campaign: int, number: int) -> list[tuple[int, bytes]]:
        rows = await self._run(RECORDS_AFTER, campaign_id=campaign, after=number)
        return [(later, self._part("record", record, campaign, later)) for later, record in rows]

    async def records_back_from(self, campaign: int, number: int) -> AsyncIterator[tuple[int, bytes]]:
        """Yield a campaign's records, newest first."""
        async for earlier, record in self._back_from(RECORDS_BEFORE, number, FIRST_BATCH, campaign_id=campaign):
            yield earlier, self._part("record", record, campaign, earlier)

    async def records_for(self, readers: Sequence[str], campaign: int, number: int, most: int) -> AsyncIterator[bytes]:
        """Yield the records that hold a notice for some readers, newest first. The caller expects to want `most`."""
        named = dict.fromkeys(READERS, "") | dict(zip(READERS, readers, strict=False))
        async for earlier, record in self._back_from(RECORDS_FOR, number, most, campaign_id=campaign, **named):
            yield self._part("record", record, campaign, earlier)

    def _part(self, part: str, stored: bytes, campaign: int, number: int) -> bytes:
        if content := checked(stored, campaign, number):
            return content
        self.report_damage(campaign, f"the {part} of revision {number}")
        return LOST[part]

    def _stored(self, rows: Rows) -> Stored | None:
        for campaign, number, snapshot in rows:
            return Stored(campaign, number, self._part("snapshot", snapshot, campaign, number))
        return None
