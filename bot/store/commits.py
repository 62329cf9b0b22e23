"""Writing revisions. Each commits together with its entries, its notices, its files and the campaign's listing."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, insert, update

from bot.store.base import CAMPAIGN, Queries, insert_into
from bot.store.checksums import with_checksum
from bot.store.database import Call, Conflict, Malformed, Transaction
from bot.store.files import SAVE_FILE
from bot.store.ledger import DROP_ENTRIES, add_entries
from bot.store.revisions import NEWEST_NUMBER
from bot.store.rows import Listing, Revision
from bot.store.tables import campaigns, holders, notices, people, revisions, side_channels

LISTED = ("wake_at", "name", "ruleset", "round", "step")
HOLDER = ("of_side", "holder", "name", "retired")

_THIS = campaigns.c.id == CAMPAIGN
ADD_CAMPAIGN = (
    insert(campaigns)
    .values(guild_id=bindparam("guild"), channel_id=bindparam("channel"), delivered=bindparam("through"))
    .returning(campaigns.c.id)
)
RELIST = update(campaigns).where(_THIS).values({column: bindparam(f"new_{column}") for column in LISTED})
MOVE = update(campaigns).where(_THIS).values(channel_id=bindparam("channel"))
DELETE = delete(campaigns).where(_THIS)
ADD_REVISION = insert_into(revisions)
REWRITE = (
    update(revisions)
    .where(revisions.c.campaign_id == bindparam("campaign"), revisions.c.number == bindparam("at"))
    .values(record=bindparam("new_record"), snapshot=bindparam("new_snapshot"))
)
ADD_NOTICE = insert_into(notices)
CLEAR_HOLDERS = delete(holders).where(holders.c.campaign_id == CAMPAIGN)
ADD_HOLDER = insert_into(holders)
CLEAR_PEOPLE = delete(people).where(people.c.campaign_id == CAMPAIGN)
DROP_PERSON = CLEAR_PEOPLE.where(people.c.user_id == bindparam("user"))
ADD_PERSON = insert_into(people)
CLEAR_SIDE_CHANNELS = delete(side_channels).where(side_channels.c.campaign_id == CAMPAIGN)
ADD_SIDE_CHANNEL = insert_into(side_channels)


class Commits(Queries):
    async def create(
        self,
        listing: Listing,
        added: Sequence[Revision],
        attached: Mapping[str, bytes],
        replaces: int | None,
        delivered: int = 0,
    ) -> int:
        """Store a new campaign, and return its id. A restored one brings revisions already `delivered`."""

        def transaction() -> Transaction[int]:
            yield Call(MOVE, campaign_id=replaces, channel=None)
            [(campaign,)] = yield Call(ADD_CAMPAIGN, guild=listing.guild, channel=listing.channel, through=delivered)
            yield from _append(campaign, added, listing, attached)
            return int(campaign)

        return await self.database.commit(transaction())

    async def append(
        self, campaign: int, added: Sequence[Revision], before: Listing, after: Listing, attached: Mapping[str, bytes]
    ) -> None:
        """Commit revisions, and what has changed in the listing. Raise Conflict if somebody else wrote first."""
        if len(added) == 1 and after == before and not (attached or added[0].entries or added[0].readers):
            await self._run(ADD_REVISION, campaign_id=campaign, **_row(campaign, added[0]))
            return
        try:
            await self.database.commit(_append(campaign, added, after, attached, before))
        except Malformed:
            # The damaged page may have been another campaign's, and a SQLite file has by now been mended.
            await self.database.commit(_append(campaign, added, after, attached, before))

    async def move(self, campaign: int, added: Sequence[Revision], listing: Listing, replaces: int | None) -> None:
        """Commit revisions that take a campaign to another channel."""

        def transaction() -> Transaction[None]:
            # Revisions first, as in every write, or racing writers could each wait for the other.
            yield from _append(campaign, added, listing, {})
            yield Call(MOVE, campaign_id=replaces, channel=None)
            yield Call(MOVE, campaign_id=campaign, channel=listing.channel)

        await self.database.commit(transaction())

    async def rewrite(
        self, campaign: int, old: Sequence[Revision], added: Sequence[Revision], listing: Listing
    ) -> None:
        """Commit revisions and, with them, new contents for old ones."""

        def transaction() -> Transaction[None]:
            yield from _append(campaign, added, listing, {})
            yield from _replace(campaign, old)

        await self.database.commit(transaction())

    async def overwrite(self, campaign: int, old: Sequence[Revision], forgotten: int, listing: Listing) -> None:
        """Give old revisions new contents and unlist somebody, in a campaign too damaged to take a new revision."""

        def transaction() -> Transaction[None]:
            if (yield Call(NEWEST_NUMBER, campaign_id=campaign)) != [(old[-1].number,)]:
                raise Conflict
            yield from _replace(campaign, old)
            yield from _name_holders(campaign, listing)
            yield Call(DROP_PERSON, campaign_id=campaign, user=forgotten)

        await self.database.commit(transaction())

    async def delete(self, campaign: int) -> None:
        await self._run(DELETE, campaign_id=campaign)


def _row(campaign: int, revision: Revision) -> dict[str, Any]:
    return {
        "number": revision.number,
        "interaction_id": revision.interaction_id,
        "record": with_checksum(revision.record, campaign, revision.number),
        "snapshot": with_checksum(revision.snapshot, campaign, revision.number),
    }


def _replace(campaign: int, old: Sequence[Revision]) -> Transaction[None]:
    rows = (_row(campaign, revision) for revision in old)
    changes = [{"at": row["number"], "new_record": row["record"], "new_snapshot": row["snapshot"]} for row in rows]
    yield Call(REWRITE, changes, campaign=campaign)
    yield Call(DROP_ENTRIES, [{"revision": revision.number} for revision in old], campaign_id=campaign)
    yield from add_entries(campaign, old)


def _append(
    campaign: int,
    added: Sequence[Revision],
    listing: Listing,
    attached: Mapping[str, bytes],
    before: Listing | None = None,
) -> Transaction[None]:
    yield Call(ADD_REVISION, [_row(campaign, revision) for revision in added], campaign_id=campaign)
    yield from add_entries(campaign, added)
    if readers := [{"revision": each.number, "reader": reader} for each in added for reader in each.readers]:
        yield Call(ADD_NOTICE, readers, campaign_id=campaign)
    for name, content in attached.items():
        yield Call(SAVE_FILE, campaign_id=campaign, name=name, content=with_checksum(content, campaign))
    if before != listing:
        yield Call(RELIST, campaign_id=campaign, **{f"new_{column}": getattr(listing, column) for column in LISTED})
    # Each round too, which brings back any name that damage has taken.
    if before is None or (before.holders, before.round) != (listing.holders, listing.round):
        yield from _name_holders(campaign, listing)
    if before is None or (before.users, before.known) != (listing.users, listing.known):
        yield Call(CLEAR_PEOPLE, campaign_id=campaign)
        everybody = [{"user_id": user, "member": user in listing.users} for user in listing.users | listing.known]
        yield Call(ADD_PERSON, everybody, campaign_id=campaign)
    if before is None or before.side_channels != listing.side_channels:
        yield Call(CLEAR_SIDE_CHANNELS, campaign_id=campaign)
        if channels := [{"channel_id": channel} for channel in listing.side_channels]:
            yield Call(ADD_SIDE_CHANNEL, channels, campaign_id=campaign)


def _name_holders(campaign: int, listing: Listing) -> Transaction[None]:
    yield Call(CLEAR_HOLDERS, campaign_id=campaign)
    yield Call(ADD_HOLDER, [dict(zip(HOLDER, row, strict=True)) for row in listing.holders], campaign_id=campaign)
