"""Purges a server's campaigns some time after the bot is removed from it."""

from typing import cast

import aiohttp
import discord
from discord.ext import commands

from bot.campaigns.privacy import Privacy
from bot.incidents import log
from bot.jobs import Jobs, TryAgain
from bot.times.moments import DAY
from bot.ui.interactions import Host

UNKNOWN_GUILD, MISSING_ACCESS = 10004, 50001


class Purging(commands.Cog):
    """In an outage Discord still lists a server, as unavailable. One that it does not list has removed the bot."""

    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._privacy = Privacy(cast(Host, bot).campaigns.writer)
        self.jobs = Jobs(self._sweep)

    async def cog_unload(self) -> None:
        await self.jobs.stop()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_remove")
    async def look_again(self, guild: discord.Guild | None = None) -> None:
        if self._bot.is_ready():
            self.jobs.wake()

    async def _sweep(self, _: int) -> float:
        present = {guild.id for guild in self._bot.guilds}
        for guild in await self._privacy.take_attendance(present, self._is_ours):
            if await self._is_gone(guild):
                await self._privacy.purge(guild)
                log.info("Purged the campaigns of server %s, which has removed the bot.", guild)
            else:
                await self._privacy.note_return(guild)
        return DAY

    def _is_ours(self, guild: int) -> bool:
        shards = self._bot.shard_ids
        return shards is None or (guild >> 22) % (self._bot.shard_count or 1) in shards

    async def _is_gone(self, guild: int) -> bool:
        """Ask Discord outright, since a gateway that is down would not have told of an invitation back."""
        try:
            await self._bot.http.get_guild(guild, with_counts=False)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            if getattr(error, "code", None) not in (UNKNOWN_GUILD, MISSING_ACCESS):
                raise TryAgain(f"asking after server {guild} met {type(error).__name__}") from error
            return self._bot.get_guild(guild) is None
        return False


async def setup(bot: commands.AutoShardedBot) -> None:
    await bot.add_cog(Purging(bot))
