"""Erasing an account from every campaign, and purging the servers that the bot has left."""

from collections.abc import Callable, Collection

import msgspec

from bot.campaigns.drafts import Request
from bot.campaigns.mail import Progress
from bot.campaigns.orders.erasing import Erase
from bot.campaigns.replies import Caller
from bot.campaigns.times import DAY
from bot.campaigns.writer import Writer
from bot.store.database import StorageError
from bot.store.forgetting import Forgetting
from engine.refusal import Refusal
from engine.wording import count

DAYS_KEPT = 30
"""How long a server's campaigns wait for the bot to be invited back."""


class Privacy:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._store = Forgetting(writer.store.database)

    async def erase(self, user: int) -> int:
        """Erase an account, a whole campaign at a time, and return how many knew it. It is safe to repeat."""
        try:
            campaigns, refusals = await self._store.campaigns_knowing(user), []
            for campaign in campaigns:
                try:
                    await self._erase_from(campaign, user)
                except Refusal as refusal:
                    refusals.append(refusal)
            await self._store.drop_drafts_about(user)
            await self._store.database.scrub()
        except StorageError as error:
            raise Refusal("Not finished: Warroom cannot use its database just now. Please try again.") from error
        if refusals:
            raise Refusal(f"Not finished in {count(len(refusals), 'campaign')}, so please try again. {refusals[0]}")
        return len(campaigns)

    async def take_attendance(self, present: Collection[int], is_ours: Callable[[int], bool]) -> list[int]:
        """Note which of this process's servers have gone or come back, and return those gone too long."""
        now = self._writer.now()
        noted = {guild: since for guild, since in (await self._store.absences()).items() if is_ours(guild)}
        gone = {guild for guild in await self._store.guilds() if is_ours(guild) and guild not in present}
        await self._store.note_absences(gone - noted.keys(), now, over=noted.keys() - gone)
        await self._store.drop_old_drafts(now)
        return [guild for guild, since in noted.items() if guild in gone and now - since >= DAYS_KEPT * DAY]

    async def note_return(self, guild: int) -> None:
        await self._store.note_absences([], self._writer.now(), over=[guild])

    async def purge(self, guild: int) -> None:
        await self._store.purge(guild)
        await self._store.database.scrub()

    async def _erase_from(self, campaign: int, user: int) -> None:
        _, notes = await self._writer.store.delivery(campaign)
        if notes:
            progress = msgspec.json.decode(notes, type=Progress)
            progress.forget(user)
            await self._store.replace_delivery(campaign, notes, msgspec.json.encode(progress))
        await self._writer.write(await self._writer.load(campaign), Caller(user), Request(Erase()))
