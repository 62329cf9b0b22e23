"""The bot, put together."""

import pkgutil
import sys
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot import cogs
from bot.campaigns.incidents import log_incident
from bot.campaigns.service import Campaigns
from bot.courier import Courier
from bot.deadlines import Deadlines
from bot.settings import Settings
from bot.store.database import Database
from bot.store.queries import Store
from bot.ui.interactions import apologise


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Tree(app_commands.CommandTree[Any]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await apologise(interaction, error.original if isinstance(error, app_commands.CommandInvokeError) else error)


class Warroom(commands.AutoShardedBot):
    """Its parts are made when it logs in."""

    campaigns: Campaigns
    courier: Courier
    deadlines: Deadlines

    def __init__(self, settings: Settings) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **shards,
        )
        self.settings = settings
        self._database: Database | None = None

    async def setup_hook(self) -> None:
        self._database = await Database.open(self.settings.database_url)
        self.campaigns = Campaigns(Store(self._database), now)
        writer = self.campaigns.writer
        self.courier, self.deadlines = Courier(self, writer), Deadlines(writer)
        writer.on_commit, writer.on_delete = self._after_commit, self.courier.take_leave
        for module in pkgutil.iter_modules(cogs.__path__, f"{cogs.__name__}."):
            if module.name not in self.extensions:
                await self.load_extension(module.name)
        if 0 in (self.settings.shard_ids or [0]):
            await self.tree.sync()

    async def on_ready(self) -> None:
        self.deadlines.jobs.wake()
        await self.courier.catch_up()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_incident(error)

    async def close(self) -> None:
        await self.release()
        await super().close()

    async def release(self) -> None:
        """Finish the work in hand, and let go of the database."""
        if database := self._database:
            self._database = None
            await self.deadlines.jobs.stop()
            await self.courier.jobs.stop()
            await database.close()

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
