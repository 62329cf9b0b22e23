"""Reading and writing campaigns. Everything is checked for damage as it is read."""

import logging
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ClauseElement

from bot.store import statements as sql
from bot.store.checksums import checked, with_checksum
from bot.store.database import Conflict, Database, Malformed, Rows, Runner

FIRST_BATCH, LARGEST_BATCH = 11, 256
"""How many revisions are read at a time. Most readers want one page, so the batches start small and double."""
FILES_AT_HAND = 32
LARGEST_FILE_AT_HAND = 2**20
# What is read in place of something damaged. A campaign can do without all of these but its newest snapshot.
LOST_RECORD = b'{"at":0,"round":0,"summary":"What happened here has been lost to damage."}'
LOST = {"entries": b"[]", "record": LOST_RECORD, "snapshot": b""}

log = logging.getLogger("warroom")


class Revision(NamedTuple):
    """One change to a campaign: what happened, and the state that resulted."""

    number: int
    interaction_id: int | None
    entries: bytes | None
    record: bytes
    snapshot: bytes
    topics: int = 0
    """A bit for each thing that it can be searched for."""


class Stored(NamedTuple):
    """A campaign as one revision left it."""

    campaign: int
    number: int
    snapshot: bytes


class Listing(NamedTuple):
    """What a campaign is found by."""

    guild: int
    channel: int
    wake_at: int | None
    users: frozenset[int]
    known: frozenset[int] = frozenset()
    """All whom its revisions name, past members and applicants too."""


class Store:
    """Campaigns as numbered revisions, and what is kept beside them."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._run, self._look_up = database.run, database.look_up
        self._files: dict[tuple[int, str], bytes] = {}
        self._reported: set[tuple[int, str]] = set()

    def report_damage(self, campaign: int, what: str) -> None:
        """Name what is damaged in the log, once."""
        if (campaign, what) not in self._reported:
            self._reported.add((campaign, what))
            log.error("Campaign %s is damaged: %s cannot be read.", campaign, what)

    async def newest(self, campaign: int) -> Stored | None:
        try:
            return self._stored(await self._look_up(sql.NEWEST, campaign_id=campaign))
        except Malformed:
            return await self.revision(campaign, (await self._run(sql.NEWEST_NUMBER, campaign_id=campaign))[0][0])

    async def newest_in(self, channel: int) -> Stored | None:
        try:
            return self._stored(await self._look_up(sql.NEWEST_IN_CHANNEL, at=channel))
        except Malformed:
            return await self.newest((await self._run(sql.IN_CHANNEL, at=channel))[0][0])

    async def revision(self, campaign: int, number: int) -> Stored:
        try:
            stored = self._stored(await self._run(sql.SNAPSHOT, campaign_id=campaign, number=number))
        except Malformed:
            # PostgreSQL keeps a large value apart from its row, and can lose the one alone. SQLite's file is mended.
            if not self.database.shared:
                raise
            stored = None
            self.report_damage(campaign, f"the snapshot of revision {number}")
        return stored or Stored(campaign, number, LOST["snapshot"])

    async def revisions(self, campaign: int) -> list[Revision]:
        try:
            rows = await self._run(sql.REVISIONS, campaign_id=campaign)
        except Malformed:
            rows = await self._run(sql.HAPPENINGS, campaign_id=campaign)
            return [
                self._revision(campaign, *row)._replace(snapshot=(await self.revision(campaign, row[0])).snapshot)
                for row in rows
            ]
        return [self._revision(campaign, *row) for row in rows]

    async def place(self, campaign: int) -> tuple[int, int | None]:
        """Return a campaign's server and channel, without reading any revision."""
        return next(((row[0], row[1]) for row in await self._run(sql.PLACE, campaign_id=campaign)), (0, None))

    async def campaigns(self) -> list[int]:
        return [row[0] for row in await self._run(sql.CAMPAIGNS)]

    async def campaigns_of(self, user: int) -> list[int]:
        return [row[0] for row in await self._look_up(sql.CAMPAIGNS_OF, user=user)]

    async def has_interaction(self, campaign: int, interaction: int | None) -> bool:
        return bool(await self._look_up(sql.HAS_INTERACTION, campaign_id=campaign, interaction=interaction))

    def records_back_from(self, campaign: int, number: int) -> AsyncIterator[tuple[int, bytes]]:
        """Yield a campaign's records, newest first, reading only as far as the caller does."""
        return self._back_from(sql.RECORDS_BEFORE, "record", campaign, number, FIRST_BATCH)

    def records_on(self, topics: int, campaign: int, number: int, most: int) -> AsyncIterator[tuple[int, bytes]]:
        """Yield in the same way the records that have any of some topics. They can be large, so `most` come first."""
        return self._back_from(sql.RECORDS_ON_TOPIC, "record", campaign, number, most, topics=topics)

    def entries_on(self, topics: int, campaign: int, number: int) -> AsyncIterator[tuple[int, bytes]]:
        """Yield in the same way the ledger entries of each revision that has any of some topics."""
        return self._back_from(sql.ENTRIES_ON_TOPIC, "entries", campaign, number, FIRST_BATCH, topics=topics)

    async def records_after(self, campaign: int, number: int) -> list[tuple[int, bytes]]:
        rows = await self._run(sql.RECORDS_AFTER, campaign_id=campaign, after=number)
        return [(later, self._part("record", record, campaign, later)) for later, record in rows]

    async def entries(self, campaign: int, number: int) -> list[bytes]:
        """Return the whole ledger, as far as one revision."""
        rows = await self._run(sql.ENTRIES, campaign_id=campaign, number=number)
        return [self._part("entries", entries, campaign, earlier) for earlier, entries in rows]

    async def create(
        self,
        listing: Listing,
        added: Sequence[Revision],
        attached: Mapping[str, bytes],
        replaces: int | None,
        delivered: int = 0,
    ) -> int:
        """Store a new campaign, and return its id. A restored one brings revisions already `delivered`."""
        async with self.database.transaction() as run:
            await run(sql.MOVE, campaign_id=replaces, channel=None)
            [(campaign,)] = await run(
                sql.ADD_CAMPAIGN,
                guild_id=listing.guild,
                channel_id=listing.channel,
                wake_at=None,
                delivered=delivered,
                delivery=None,
            )
            await _append(run, campaign, added, listing, attached)
        return int(campaign)

    async def append(
        self, campaign: int, added: Sequence[Revision], before: Listing, after: Listing, attached: Mapping[str, bytes]
    ) -> None:
        """Commit revisions, and what has changed in the listing. Raise Conflict if somebody else wrote first."""
        if len(added) > 2 or after != before or attached:
            async with self.database.transaction() as run:
                await _append(run, campaign, added, after, attached, before)
        elif len(added) == 1:
            await self._run(sql.ADD_REVISION, campaign_id=campaign, **_row(campaign, added[0]))
        else:
            pair = zip("ab", added, strict=True)
            values = {f"{which}_{name}": value for which, row in pair for name, value in _row(campaign, row).items()}
            await self._run(sql.ADD_TWO_REVISIONS, campaign_id=campaign, **values)

    async def move(self, campaign: int, added: Sequence[Revision], listing: Listing, replaces: int | None) -> None:
        """Commit revisions that take a campaign to another channel."""
        async with self.database.transaction() as run:
            # Revisions first, as in every write, or racing writers could each wait for the other.
            await _append(run, campaign, added, listing, {})
            await run(sql.MOVE, campaign_id=replaces, channel=None)
            await run(sql.MOVE, campaign_id=campaign, channel=listing.channel)

    async def rewrite(
        self, campaign: int, old: Sequence[Revision], added: Sequence[Revision], listing: Listing
    ) -> None:
        """Commit revisions and, with them, new contents for old ones."""
        async with self.database.transaction() as run:
            await _append(run, campaign, added, listing, {})
            await _replace(run, campaign, old)

    async def overwrite(self, campaign: int, old: Sequence[Revision], forgotten: int) -> None:
        """Give old revisions new contents and unlist somebody, in a campaign too damaged to take a new revision."""
        async with self.database.transaction() as run:
            if await run(sql.NEWEST_NUMBER, campaign_id=campaign) != [(old[-1].number,)]:
                raise Conflict
            await _replace(run, campaign, old)
            await run(sql.DROP_PERSON, campaign_id=campaign, user=forgotten)

    async def delete(self, campaign: int) -> None:
        await self._run(sql.DELETE, campaign_id=campaign)

    async def file(self, campaign: int, name: str) -> bytes | None:
        """Return a stored file, if it is sound. Files never change, so the small ones last used are kept at hand."""
        content = self._files.pop((campaign, name), None)
        if content is None:
            content = self._sound_files(campaign, await self._run(sql.FILE, campaign_id=campaign, name=name)).get(name)
        if content is not None and len(content) <= LARGEST_FILE_AT_HAND:
            self._files[campaign, name] = content
            if len(self._files) > FILES_AT_HAND:
                del self._files[next(iter(self._files))]
        return content

    async def files(self, campaign: int) -> dict[str, bytes]:
        return self._sound_files(campaign, await self._run(sql.FILES, campaign_id=campaign))

    async def count_campaigns(self, guild: int) -> int:
        return int((await self._run(sql.COUNT_CAMPAIGNS, guild=guild))[0][0])

    async def size_of_files(self, guild: int) -> int:
        return int((await self._run(sql.SIZE_OF_FILES, guild=guild))[0][0] or 0)

    async def draft(self, draft: int, user: int) -> bytes | None:
        return next((checked(row[0], draft) for row in await self._look_up(sql.DRAFT, id=draft, user=user)), None)

    async def save_draft(self, draft: int, user: int, now: int, content: bytes) -> None:
        await self._run(sql.SAVE_DRAFT, id=draft, user=user, now=now, content=with_checksum(content, draft))

    async def undelivered(self) -> list[int]:
        return [row[0] for row in await self._run(sql.UNDELIVERED)]

    async def delivery(self, campaign: int) -> tuple[int, bytes | None]:
        """Return the revision through which all is delivered, and the courier's notes on the rest."""
        rows = await self._look_up(sql.DELIVERY, campaign_id=campaign)
        return next(((through, checked(notes, campaign)) for through, notes in rows), (0, None))

    async def save_delivery(self, campaign: int, through: int, progress: bytes) -> None:
        await self._run(
            sql.SAVE_DELIVERY, campaign_id=campaign, through=through, progress=with_checksum(progress, campaign)
        )

    async def take_lease(self, campaign: int, holder: str, now: int, until: int) -> bool:
        """Take or renew the sole right to deliver a campaign's notices, unless another holds it or it is deleted."""
        return bool(await self._run(sql.TAKE_LEASE, campaign_id=campaign, holder=holder, now=now, until=until))

    async def drop_lease(self, campaign: int, holder: str) -> None:
        await self._run(sql.DROP_LEASE, campaign_id=campaign, holder=holder)

    async def posts(self, campaign: int) -> list[tuple[int, int, int]]:
        """Return the revision, channel and id of each message posted."""
        return [(row[0], row[1], row[2]) for row in await self._run(sql.POSTS, campaign_id=campaign)]

    async def add_post(self, campaign: int, revision: int, channel: int, message: int) -> None:
        await self._run(sql.ADD_POST, campaign_id=campaign, revision=revision, channel_id=channel, message_id=message)

    async def due(self, now: int) -> list[int]:
        return [row[0] for row in await self._run(sql.DUE, now=now)]

    async def next_wake(self, after: int) -> int | None:
        wake: int | None = (await self._run(sql.NEXT_WAKE, after=after))[0][0]
        return wake

    async def pulses(self) -> dict[int, int]:
        """Return when each shard was last known to be up."""
        return {row[0]: row[1] for row in await self._run(sql.PULSES)}

    async def save_pulses(self, shards: Iterable[int], now: int) -> None:
        async with self.database.transaction() as run:
            await run(sql.SAVE_PULSE, [{"shard": shard} for shard in sorted(shards)], now=now)

    def _part(self, part: str, stored: bytes, campaign: int, number: int) -> bytes:
        if content := checked(stored, campaign, number):
            return content
        self.report_damage(campaign, f"the {part} of revision {number}")
        return LOST[part]

    def _revision(
        self,
        campaign: int,
        number: int,
        interaction: int | None,
        topics: int,
        entries: bytes | None,
        record: bytes,
        snapshot: bytes | None = None,
    ) -> Revision:
        return Revision(
            number,
            interaction,
            None if entries is None else self._part("entries", entries, campaign, number),
            self._part("record", record, campaign, number),
            LOST["snapshot"] if snapshot is None else self._part("snapshot", snapshot, campaign, number),
            topics,
        )

    def _stored(self, rows: Rows) -> Stored | None:
        for campaign, number, snapshot in rows:
            return Stored(campaign, number, self._part("snapshot", snapshot, campaign, number))
        return None

    def _sound_files(self, campaign: int, rows: Rows) -> dict[str, bytes]:
        sound = {}
        for name, stored in rows:
            if (content := checked(stored, campaign)) is None:
                self.report_damage(campaign, f"the file {name}")
            else:
                sound[name] = content
        return sound

    async def _back_from(
        self, query: ClauseElement, part: str, campaign: int, number: int, most: int, **values: object
    ) -> AsyncIterator[tuple[int, bytes]]:
        before, read = number + 1, self._look_up
        while True:
            rows = await read(query, campaign_id=campaign, before=before, most=most, **values)
            for before, content in rows:
                yield before, self._part(part, content, campaign, before)
            if len(rows) < most:
                return
            most, read = min(2 * most, LARGEST_BATCH), self._run


def _row(campaign: int, revision: Revision) -> dict[str, Any]:
    number, interaction, entries, record, snapshot, topics = revision
    return {
        "number": number,
        "interaction_id": interaction,
        "entries": entries and with_checksum(entries, campaign, number),
        "record": with_checksum(record, campaign, number),
        "snapshot": with_checksum(snapshot, campaign, number),
        "topics": topics,
    }


async def _replace(run: Runner, campaign: int, old: Sequence[Revision]) -> None:
    rows = (_row(campaign, revision) for revision in old)
    changes = [{"at": row["number"]} | {f"new_{part}": row[part] for part in LOST} for row in rows]
    await run(sql.REWRITE, changes, campaign=campaign)


async def _append(
    run: Runner,
    campaign: int,
    added: Sequence[Revision],
    listing: Listing,
    attached: Mapping[str, bytes],
    before: Listing | None = None,
) -> None:
    await run(sql.ADD_REVISION, [_row(campaign, revision) for revision in added], campaign_id=campaign)
    for name, content in attached.items():
        await run(sql.SAVE_FILE, campaign_id=campaign, name=name, content=with_checksum(content, campaign))
    if before is None or before.wake_at != listing.wake_at:
        await run(sql.RELIST, campaign_id=campaign, wake=listing.wake_at)
    if before is None or (before.users, before.known) != (listing.users, listing.known):
        await run(sql.CLEAR_PEOPLE, campaign_id=campaign)
        everybody = [{"user_id": user, "member": user in listing.users} for user in listing.users | listing.known]
        await run(sql.ADD_PERSON, everybody, campaign_id=campaign)
