"""The bot, put together."""

import asyncio
import importlib
import pkgutil
import sys
from contextlib import suppress
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot import cogs
from bot.admission import admission
from bot.backups import daily_backups
from bot.campaigns.replies import Caller
from bot.campaigns.service import Campaigns
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.limits import RateLimit
from bot.courier import Courier
from bot.courier.throttle import Throttle
from bot.deadlines import Deadlines
from bot.incidents import log_incident
from bot.jobs import Jobs
from bot.settings import Settings
from bot.store.database import Database
from bot.store.opening import open_database
from bot.store.queries import Store
from bot.ui import mentions
from bot.ui.interactions import accept, apologise
from bot.ui.rejections import FAILURES
from bot.workers import worker

AT_ONCE = 50
"""The interactions worked on together. In a burst the rest queue, so that the first are finished first."""
GRACE = 10
"""The seconds that interactions in hand are given to finish, when the bot is told to stop."""


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await accept(interaction)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await apologise(interaction, error.original if isinstance(error, app_commands.CommandInvokeError) else error)


class Warroom(commands.AutoShardedBot):
    """Its parts are made when it logs in."""

    campaigns: Campaigns
    courier: Courier
    deadlines: Deadlines
    backups: Jobs

    def __init__(self, settings: Settings) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        self._share = len(settings.shard_ids) / (settings.shard_count or 1) if settings.shard_ids else 1
        self._throttle = Throttle(self._share)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=self._throttle.trace,
            **shards,
        )
        self.settings = settings
        self.in_hand: dict[int, tuple[Caller, asyncio.Task[Any]]] = {}
        self.counters = asyncio.Semaphore(AT_ONCE)
        self.rate_limit = RateLimit()
        self.stopping = False
        self.clock_error = 0.0
        self._database: Database | None = None

    async def setup_hook(self) -> None:
        self._database = await open_database(self.settings.database_url)
        self.campaigns = Campaigns(Store(self._database), now)
        admission().in_hand = self.in_hand
        writer = self.campaigns.writer
        has_peers = self._share < 1
        self.courier = Courier(self, writer, self._throttle, self._share)
        self.deadlines = Deadlines(writer, self._shard_of, self._is_answering, has_peers)
        self.backups = daily_backups(self._database, self.settings.backup_days, now)
        self.backups.wake()
        writer.on_commit, writer.on_delete = self._after_commit, self.courier.take_leave
        writer.on_receipt = self.courier.note_receipt
        for module in pkgutil.iter_modules(cogs.__path__, f"{cogs.__name__}."):
            # Not `load_extension`, which would run the module afresh for each bot that a test makes.
            await importlib.import_module(module.name).setup(self)
        await self._learn_commands()

    async def _learn_commands(self) -> None:
        """Find the commands' ids, by which messages make them clickable. The first shard's process registers them."""
        registered = []
        if 0 in (self.settings.shard_ids or [0]):
            registered = await self.tree.sync()
        else:
            with suppress(*FAILURES):
                registered = await self.tree.fetch_commands()
        names = (each.qualified_name for each in self.tree.walk_commands() if isinstance(each, app_commands.Command))
        mentions.learn(names, {command.name: command.id for command in registered})

    async def on_shard_connect(self, shard: int) -> None:
        self.deadlines.connected.add(shard)
        self.deadlines.jobs.wake()
        self.courier.sweeps.wake()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.deadlines.connected.discard(shard)

    async def on_shard_ready(self, shard: int) -> None:
        """Note the servers that were already unavailable, for which no event comes."""
        for guild in self.guilds:
            if guild.unavailable:
                self.deadlines.note_away(guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.deadlines.note_away(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.deadlines.note_back(guild.id)

    on_guild_join = on_guild_remove = on_guild_available

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_incident(error)

    async def close(self) -> None:
        await self.release()
        worker.stop()
        await super().close()

    async def release(self) -> None:
        """Finish the work in hand, and let go of the database."""
        if database := self._database:
            self._database, self.stopping = None, True
            if self.in_hand:
                await asyncio.wait([task for _, task in self.in_hand.values()], timeout=GRACE)
            await self.remove_cog("Purging")
            await self.deadlines.jobs.stop()
            await self.courier.stop()
            await self.backups.stop()
            await database.close()

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self.shard_count or 1)

    def _is_answering(self, campaign: Campaign, deadline: int) -> bool:
        """Tell whether something that one of a campaign's people sent before its deadline is still in hand."""
        return any(
            caller.user in campaign.listing.users and discord.utils.snowflake_time(sent).timestamp() <= deadline
            for sent, (caller, _) in self.in_hand.items()
        )

    def _after_commit(self, campaign: int, relisted: bool) -> None:
        self.courier.jobs.wake(campaign)
        if relisted:
            self.deadlines.jobs.wake()


def create_bot(settings: Settings | None = None) -> Warroom:
    """Return the bot, set up from the environment and not yet logged in."""
    settings = settings or Settings.load()
    if settings.api_url:
        Route.BASE = settings.api_url.rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    return Warroom(settings)
