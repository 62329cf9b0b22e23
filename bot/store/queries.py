"""The statements that read and write campaigns."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ClauseElement,
    Column,
    Insert,
    Select,
    Table,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    text,
    update,
)

from bot.store.database import Database, Runner
from bot.store.tables import TOPICAL, campaigns, drafts, files, people, posts, pulse, revisions

FIRST_BATCH, LARGEST_BATCH = 11, 256
"""How many revisions are read at a time. Most readers want one page, so the batches start small and double."""
FILES_AT_HAND = 32
LARGEST_FILE_AT_HAND = 2**20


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


def _insert(table: Table, *left_out: str) -> Insert:
    return insert(table).values({column: bindparam(column.name) for column in table.c if column.name not in left_out})


def _newest(campaign: Any) -> Select[Any]:
    stored = select(revisions.c.campaign_id, revisions.c.number, revisions.c.snapshot)
    return stored.where(revisions.c.campaign_id == campaign).order_by(revisions.c.number.desc()).limit(1)


def _before(content: Column[bytes]) -> Select[Any, bytes]:
    earlier = select(revisions.c.number, content).where(_ITS, revisions.c.number < bindparam("before"))
    return earlier.order_by(revisions.c.number.desc()).limit(bindparam("most"))


_ID: Any = bindparam("campaign_id")
_THIS = campaigns.c.id == _ID
_ITS = revisions.c.campaign_id == _ID

NEWEST = _newest(_ID)
NEWEST_IN_CHANNEL = _newest(select(campaigns.c.id).where(campaigns.c.channel_id == bindparam("at")).scalar_subquery())
SNAPSHOT = NEWEST.where(revisions.c.number == bindparam("number"))
CAMPAIGNS_OF = (
    select(people.c.campaign_id)
    .where(people.c.user_id == bindparam("user"), people.c.member)
    .order_by(people.c.campaign_id)
)
HAS_INTERACTION = select(revisions.c.number).where(_ITS, revisions.c.interaction_id == bindparam("interaction"))
RECORDS_BEFORE = _before(revisions.c.record)
_ON_TOPIC = TOPICAL, revisions.c.topics.bitwise_and(bindparam("topics", type_=BigInteger)) != 0
RECORDS_ON_TOPIC = RECORDS_BEFORE.where(*_ON_TOPIC)
ENTRIES_ON_TOPIC = _before(revisions.c.entries).where(*_ON_TOPIC, revisions.c.entries.is_not(None))
RECORDS_AFTER = (
    select(revisions.c.number, revisions.c.record)
    .where(_ITS, revisions.c.number > bindparam("after"))
    .order_by(revisions.c.number)
)
ENTRIES = (
    select(revisions.c.entries)
    .where(_ITS, TOPICAL, revisions.c.entries.is_not(None), revisions.c.number <= bindparam("number"))
    .order_by(revisions.c.number)
)
REVISIONS = select(*(revisions.c[name] for name in Revision._fields)).where(_ITS).order_by(revisions.c.number)
ADD_CAMPAIGN = _insert(campaigns, "id", "leased_to", "leased_until").returning(campaigns.c.id)
ADD_REVISION = _insert(revisions)
# An answer and the close that it causes, in one trip.
ADD_TWO_REVISIONS = insert(revisions).values(
    [{"campaign_id": _ID} | {name: bindparam(f"{which}_{name}") for name in Revision._fields} for which in "ab"]
)
REWRITE = (
    update(revisions)
    .where(revisions.c.campaign_id == bindparam("campaign"), revisions.c.number == bindparam("at"))
    .values(entries=bindparam("new_entries"), record=bindparam("new_record"), snapshot=bindparam("new_snapshot"))
)
RELIST = update(campaigns).where(_THIS).values(wake_at=bindparam("wake"))
MOVE = update(campaigns).where(_THIS).values(channel_id=bindparam("channel"))
DELETE = delete(campaigns).where(_THIS)
CLEAR_PEOPLE = delete(people).where(people.c.campaign_id == _ID)
ADD_PERSON = _insert(people)
FILES = select(files.c.name, files.c.content).where(files.c.campaign_id == _ID)
FILE = FILES.where(files.c.name == bindparam("name"))
ADD_FILE = _insert(files)
_IN_GUILD = campaigns.c.guild_id == bindparam("guild")
COUNT_CAMPAIGNS = select(func.count()).where(_IN_GUILD)
SIZE_OF_FILES = select(func.sum(func.length(files.c.content))).join(campaigns).where(_IN_GUILD)
DRAFT = select(drafts.c.content).where(drafts.c.id == bindparam("id"), drafts.c.user_id == bindparam("user"))
UNDELIVERED = select(campaigns.c.id).where(
    exists().where(revisions.c.campaign_id == campaigns.c.id, revisions.c.number > campaigns.c.delivered)
)
DELIVERY = select(campaigns.c.delivered, campaigns.c.delivery).where(_THIS)
SAVE_DELIVERY = update(campaigns).where(_THIS).values(delivered=bindparam("through"), delivery=bindparam("progress"))
_HELD = campaigns.c.leased_to == bindparam("holder")
TAKE_LEASE = (
    update(campaigns)
    .where(_THIS, campaigns.c.leased_to.is_(None) | _HELD | (campaigns.c.leased_until <= bindparam("now")))
    .values(leased_to=bindparam("holder"), leased_until=bindparam("until"))
    .returning(campaigns.c.id)
)
DROP_LEASE = update(campaigns).where(_THIS, _HELD).values(leased_to=None, leased_until=None)
POSTS = select(posts.c.revision, posts.c.channel_id, posts.c.message_id).where(posts.c.campaign_id == _ID)
ADD_POST = _insert(posts)
DUE = select(campaigns.c.id).where(campaigns.c.wake_at <= bindparam("now")).order_by(campaigns.c.wake_at)
NEXT_WAKE = select(func.min(campaigns.c.wake_at))
PULSES = select(pulse)
# Both databases take these words, but SQLAlchemy has no one way to write them.
SAVE_DRAFT = text(
    "INSERT INTO drafts (id, user_id, made_at, content) VALUES (:id, :user, :now, :content)"
    " ON CONFLICT (id) DO UPDATE SET content = :content"
)
SAVE_PULSE = text("INSERT INTO pulse (shard, at) VALUES (:shard, :now) ON CONFLICT (shard) DO UPDATE SET at = :now")


class Store:
    """Campaigns as numbered revisions, and what is kept beside them."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._run, self._look_up = database.run, database.look_up
        self._files: dict[tuple[int, str], bytes] = {}

    async def newest(self, campaign: int) -> Stored | None:
        return next((Stored(*row) for row in await self._look_up(NEWEST, campaign_id=campaign)), None)

    async def newest_in(self, channel: int) -> Stored | None:
        return next((Stored(*row) for row in await self._look_up(NEWEST_IN_CHANNEL, at=channel)), None)

    async def revision(self, campaign: int, number: int) -> Stored:
        return Stored(*(await self._run(SNAPSHOT, campaign_id=campaign, number=number))[0])

    async def revisions(self, campaign: int) -> list[Revision]:
        return [Revision(*row) for row in await self._run(REVISIONS, campaign_id=campaign)]

    async def campaigns_of(self, user: int) -> list[int]:
        return [row[0] for row in await self._look_up(CAMPAIGNS_OF, user=user)]

    async def has_interaction(self, campaign: int, interaction: int | None) -> bool:
        return bool(await self._look_up(HAS_INTERACTION, campaign_id=campaign, interaction=interaction))

    def records_back_from(self, campaign: int, number: int) -> AsyncIterator[tuple[int, bytes]]:
        """Yield a campaign's records, newest first, reading only as far as the caller does."""
        return self._back_from(RECORDS_BEFORE, number, FIRST_BATCH, campaign_id=campaign)

    def records_on(self, topics: int, campaign: int, number: int, most: int) -> AsyncIterator[tuple[int, bytes]]:
        """Yield in the same way the records that have any of some topics. They can be large, so `most` come first."""
        return self._back_from(RECORDS_ON_TOPIC, number, most, campaign_id=campaign, topics=topics)

    def entries_on(self, topics: int, campaign: int, number: int) -> AsyncIterator[tuple[int, bytes]]:
        """Yield in the same way the ledger entries of each revision that has any of some topics."""
        return self._back_from(ENTRIES_ON_TOPIC, number, FIRST_BATCH, campaign_id=campaign, topics=topics)

    async def records_after(self, campaign: int, number: int) -> list[tuple[int, bytes]]:
        return [(row[0], row[1]) for row in await self._run(RECORDS_AFTER, campaign_id=campaign, after=number)]

    async def entries(self, campaign: int, number: int) -> list[bytes]:
        """Return the whole ledger, as far as one revision."""
        return [row[0] for row in await self._run(ENTRIES, campaign_id=campaign, number=number)]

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
            await run(MOVE, campaign_id=replaces, channel=None)
            [(campaign,)] = await run(
                ADD_CAMPAIGN,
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
            await self._run(ADD_REVISION, campaign_id=campaign, **added[0]._asdict())
        else:
            pair = zip("ab", added, strict=True)
            values = {f"{which}_{name}": value for which, row in pair for name, value in row._asdict().items()}
            await self._run(ADD_TWO_REVISIONS, campaign_id=campaign, **values)

    async def move(self, campaign: int, added: Sequence[Revision], listing: Listing, replaces: int | None) -> None:
        """Commit revisions that take a campaign to another channel."""
        async with self.database.transaction() as run:
            # Revisions first, as in every write, or racing writers could each wait for the other.
            await _append(run, campaign, added, listing, {})
            await run(MOVE, campaign_id=replaces, channel=None)
            await run(MOVE, campaign_id=campaign, channel=listing.channel)

    async def rewrite(
        self, campaign: int, old: Sequence[Revision], added: Sequence[Revision], listing: Listing
    ) -> None:
        """Commit revisions and, with them, new contents for old ones."""
        async with self.database.transaction() as run:
            await _append(run, campaign, added, listing, {})
            changes = [
                {"at": row.number, "new_entries": row.entries, "new_record": row.record, "new_snapshot": row.snapshot}
                for row in old
            ]
            await run(REWRITE, changes, campaign=campaign)

    async def delete(self, campaign: int) -> None:
        await self._run(DELETE, campaign_id=campaign)

    async def file(self, campaign: int, name: str) -> bytes | None:
        """Return a stored file. Files never change, so the small ones last used are kept at hand."""
        content = self._files.pop((campaign, name), None)
        if content is None:
            content = next((row[1] for row in await self._run(FILE, campaign_id=campaign, name=name)), None)
        if content is not None and len(content) <= LARGEST_FILE_AT_HAND:
            self._files[campaign, name] = content
            if len(self._files) > FILES_AT_HAND:
                del self._files[next(iter(self._files))]
        return content

    async def files(self, campaign: int) -> dict[str, bytes]:
        return {row[0]: row[1] for row in await self._run(FILES, campaign_id=campaign)}

    async def count_campaigns(self, guild: int) -> int:
        return int((await self._run(COUNT_CAMPAIGNS, guild=guild))[0][0])

    async def size_of_files(self, guild: int) -> int:
        return int((await self._run(SIZE_OF_FILES, guild=guild))[0][0] or 0)

    async def draft(self, draft: int, user: int) -> bytes | None:
        return next((row[0] for row in await self._look_up(DRAFT, id=draft, user=user)), None)

    async def save_draft(self, draft: int, user: int, now: int, content: bytes) -> None:
        await self._run(SAVE_DRAFT, id=draft, user=user, now=now, content=content)

    async def undelivered(self) -> list[int]:
        return [row[0] for row in await self._run(UNDELIVERED)]

    async def delivery(self, campaign: int) -> tuple[int, bytes | None]:
        """Return the revision through which all is delivered, and the courier's notes on the rest."""
        return next(((row[0], row[1]) for row in await self._look_up(DELIVERY, campaign_id=campaign)), (0, None))

    async def save_delivery(self, campaign: int, through: int, progress: bytes) -> None:
        await self._run(SAVE_DELIVERY, campaign_id=campaign, through=through, progress=progress)

    async def take_lease(self, campaign: int, holder: str, now: int, until: int) -> bool:
        """Take or renew the sole right to deliver a campaign's notices, unless another holds it or it is deleted."""
        return bool(await self._run(TAKE_LEASE, campaign_id=campaign, holder=holder, now=now, until=until))

    async def drop_lease(self, campaign: int, holder: str) -> None:
        await self._run(DROP_LEASE, campaign_id=campaign, holder=holder)

    async def posts(self, campaign: int) -> list[tuple[int, int, int]]:
        """Return the revision, channel and id of each message posted."""
        return [(row[0], row[1], row[2]) for row in await self._run(POSTS, campaign_id=campaign)]

    async def add_post(self, campaign: int, revision: int, channel: int, message: int) -> None:
        await self._run(ADD_POST, campaign_id=campaign, revision=revision, channel_id=channel, message_id=message)

    async def due(self, now: int) -> list[int]:
        return [row[0] for row in await self._run(DUE, now=now)]

    async def next_wake(self) -> int | None:
        wake: int | None = (await self._run(NEXT_WAKE))[0][0]
        return wake

    async def pulses(self) -> dict[int, int]:
        """Return when each shard was last known to be up."""
        return {row[0]: row[1] for row in await self._run(PULSES)}

    async def save_pulses(self, shards: Iterable[int], now: int) -> None:
        async with self.database.transaction() as run:
            await run(SAVE_PULSE, [{"shard": shard} for shard in sorted(shards)], now=now)

    async def _back_from(
        self, query: ClauseElement, number: int, most: int, **values: object
    ) -> AsyncIterator[tuple[int, bytes]]:
        before, read = number + 1, self._look_up
        while True:
            rows = await read(query, before=before, most=most, **values)
            for before, content in rows:
                yield before, content
            if len(rows) < most:
                return
            most, read = min(2 * most, LARGEST_BATCH), self._run


async def _append(
    run: Runner,
    campaign: int,
    added: Sequence[Revision],
    listing: Listing,
    attached: Mapping[str, bytes],
    before: Listing | None = None,
) -> None:
    await run(ADD_REVISION, [revision._asdict() for revision in added], campaign_id=campaign)
    for name, content in attached.items():
        if not await run(FILE, campaign_id=campaign, name=name):
            await run(ADD_FILE, campaign_id=campaign, name=name, content=content)
    if before is None or before.wake_at != listing.wake_at:
        await run(RELIST, campaign_id=campaign, wake=listing.wake_at)
    if before is None or (before.users, before.known) != (listing.users, listing.known):
        await run(CLEAR_PEOPLE, campaign_id=campaign)
        everybody = [{"user_id": user, "member": user in listing.users} for user in listing.users | listing.known]
        await run(ADD_PERSON, everybody, campaign_id=campaign)
