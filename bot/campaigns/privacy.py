"""Erasing an account from every campaign, and purging the servers that the bot has left."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from bot.campaigns.commands.erasing import Erase, history_without
from bot.campaigns.replies import Caller
from bot.campaigns.screens.mail import Progress
from bot.campaigns.state.campaign import Campaign, Damaged
from bot.campaigns.state.drafts import Request
from bot.campaigns.state.records import newest_first
from bot.campaigns.writer import Writer
from bot.incidents import log
from bot.store.database import Conflict, StorageError
from bot.store.erasures import erasures_in, mark_of, note_erasure
from bot.store.forgetting import Forgetting
from bot.times.moments import DAY
from engine.refusal import Refusal
from engine.wording import count

NO_DATABASE = "Warroom cannot use its database just now."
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
                    refusals.append(str(refusal))
                except (StorageError, Conflict) as error:
                    log.error("An erasure failed in campaign %s: %r", campaign, error)
                    refusals.append(NO_DATABASE)
            if file := self._store.database.erasures:
                await asyncio.to_thread(note_erasure, file, user, self._writer.now())
            await self._store.drop_drafts_about(user)
            await self._store.database.scrub()
        except (StorageError, OSError) as error:
            log.error("An erasure failed: %s", error)
            raise Refusal(f"Not finished: {NO_DATABASE} Please try again.") from error
        if refusals:
            raise Refusal(f"Not finished in {count(len(refusals), 'campaign')}, so please try again. {refusals[0]}")
        return len(campaigns)

    async def erase_again(self, file: Path | None) -> int:
        """Erase those whom a backup has brought back, and return how many. Whoever has since joined anew stays."""
        erasures, found = erasures_in(file) if file else {}, set()
        for user, campaign in await self._store.everybody():
            if (at := erasures.get(mark_of(user))) and await self._knew(campaign, user, at):
                await self._erase_from(campaign, user)
                await self._store.drop_drafts_about(user)
                found.add(user)
        await self._store.database.scrub()
        return len(found)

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

    async def _knew(self, campaign: int, user: int, at: int) -> bool:
        """Tell whether a campaign's history has somebody in it at some moment. An erasure then would have left none."""
        store, remains = self._writer.store, await self._writer.remains(campaign)
        async for number, record in newest_first(store, campaign, remains.number):
            if 0 < record.at <= at:
                with suppress(Damaged):
                    return user in Campaign.decode(await store.revision(campaign, number)).desk.names
        return remains.lost == remains.number

    async def _erase_from(self, campaign: int, user: int) -> None:
        _, notes = await self._writer.store.delivery(campaign)
        if notes:
            progress = Progress.of(notes)
            progress.forget(user)
            await self._store.replace_delivery(campaign, notes, msgspec.json.encode(progress))
        remains = await self._writer.remains(campaign)
        if remains.lost:
            revisions, namesakes = await history_without(self._writer.store, remains, user)
            for faction in remains.game.factions.values():
                faction.name = namesakes.name(faction.name)
            remains.game.retired = {faction: namesakes.name(name) for faction, name in remains.game.retired.items()}
            await self._writer.store.overwrite(campaign, revisions, user, remains.listing)
        else:
            await self._writer.write(remains, Caller(user), Request(Erase()))
