"""The statements that erase an account and purge a server."""

from collections.abc import Collection

from sqlalchemy import LargeBinary, bindparam, delete, insert, select, update

from bot.store.checksums import with_checksum
from bot.store.commits import DELETE
from bot.store.database import Call, Database, Transaction
from bot.store.functions import Position
from bot.store.tables import absences, campaigns, drafts, people

DRAFTS_LAST = 14 * 24 * 3600


CAMPAIGNS_KNOWING = select(people.c.campaign_id).where(people.c.user_id == bindparam("user"))
EVERYBODY = select(people.c.user_id, people.c.campaign_id)
DROP_OLD_DRAFTS = delete(drafts).where(drafts.c.made_at < bindparam("before"))
DROP_DRAFTS_ABOUT = delete(drafts).where(
    (drafts.c.user_id == bindparam("user")) | (Position(drafts.c.content, bindparam("digits", type_=LargeBinary)) > 0)
)
DROP_DRAFTS_NAMING = delete(drafts).where(
    drafts.c.user_id.in_(select(people.c.user_id).where(people.c.campaign_id == bindparam("campaign"))),
    Position(drafts.c.content, bindparam("name", type_=LargeBinary)) > 0,
)
REPLACE_DELIVERY = (
    update(campaigns)
    .where(campaigns.c.id == bindparam("campaign"), campaigns.c.delivery == bindparam("old"))
    .values(delivery=bindparam("new"))
)
GUILDS = select(campaigns.c.guild_id).distinct()
ABSENCES = select(absences)
ADD_ABSENCE = insert(absences).values(guild_id=bindparam("guild"), since=bindparam("now"))
DROP_ABSENCE = delete(absences).where(absences.c.guild_id == bindparam("guild"))
CAMPAIGNS_IN = select(campaigns.c.id).where(campaigns.c.guild_id == bindparam("guild"))


class Forgetting:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._run = database.run

    async def campaigns_knowing(self, user: int) -> list[int]:
        return [row[0] for row in await self._run(CAMPAIGNS_KNOWING, user=user)]

    async def everybody(self) -> list[tuple[int, int]]:
        """Return each person with each campaign that knows them."""
        return [(row[0], row[1]) for row in await self._run(EVERYBODY)]

    async def drop_drafts_naming(self, campaign: int, name: bytes) -> None:
        await self._run(DROP_DRAFTS_NAMING, campaign=campaign, name=name)

    async def drop_drafts_about(self, user: int) -> None:
        """Drop somebody's drafts, and other people's that name them."""
        await self._run(DROP_DRAFTS_ABOUT, user=user, digits=str(user).encode())

    async def drop_old_drafts(self, now: int) -> None:
        await self._run(DROP_OLD_DRAFTS, before=now - DRAFTS_LAST)

    async def replace_delivery(self, campaign: int, old: bytes, new: bytes) -> None:
        """Replace the courier's notes, unless it has written newer ones."""
        await self._run(
            REPLACE_DELIVERY, campaign=campaign, old=with_checksum(old, campaign), new=with_checksum(new, campaign)
        )

    async def guilds(self) -> list[int]:
        return [row[0] for row in await self._run(GUILDS)]

    async def absences(self) -> dict[int, int]:
        """Return since when each server has been missed."""
        return {row[0]: row[1] for row in await self._run(ABSENCES)}

    async def note_absences(self, begun: Collection[int], now: int, over: Collection[int]) -> None:
        def transaction() -> Transaction[None]:
            yield Call(DROP_ABSENCE, [{"guild": guild} for guild in (*begun, *over)])
            yield Call(ADD_ABSENCE, [{"guild": guild} for guild in begun], now=now)

        if begun or over:
            await self.database.commit(transaction())

    async def purge(self, guild: int) -> None:
        """Delete a server's campaigns, one at a time so that other servers' commands get their turn."""
        for (campaign,) in await self._run(CAMPAIGNS_IN, guild=guild):
            await self._run(DELETE, campaign_id=campaign)
        await self._run(DROP_ABSENCE, guild=guild)
