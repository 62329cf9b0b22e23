"""`warroom`: run the bot."""

import asyncio
import getpass
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot.app import create_bot
from bot.incidents import log
from bot.settings import Settings, save_token
from bot.store.database import StorageError
from bot.ui.permissions import invite_link, obstacles
from engine.refusal import Refusal

STEPS = """Warroom needs a Discord bot token. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token, and copy the token."""


class TokenHider(logging.Formatter):
    """Blots out the token, which a library's error may quote with the request that carried it."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<8} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def run() -> int:
    token = ""
    try:
        settings = Settings.load()
        token = settings.token or _ask_for_token()
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        discord.utils.setup_logging(level=logging.INFO, formatter=TokenHider(token))
        # It warns of a missing message intent, which slash commands do not use.
        logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
        logging.getLogger("alembic").setLevel(logging.WARNING)
        asyncio.run(_serve(settings, token))
    except discord.LoginFailure:
        raise Refusal(
            "Discord rejected the token: reset it on your application's Bot page, and update DISCORD_TOKEN."
        ) from None
    except StorageError as error:
        raise Refusal(str(error)) from None
    except discord.ConnectionClosed as error:
        raise Refusal(
            f"Discord closed the gateway with code {error.code}. Check DISCORD_TOKEN and SHARD_COUNT."
        ) from None
    except (aiohttp.ClientError, discord.HTTPException, OSError) as error:
        raise Refusal(f"Warroom could not start: {str(error).replace(token, '[token]') if token else error}") from None
    return 0


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        raise Refusal(f"{STEPS}\n  3. Set DISCORD_TOKEN to it, in the environment or in .env, and run warroom again.")
    print(STEPS)
    try:
        token = getpass.getpass("  3. Paste it here (it will not show): ").strip().strip("\"'")
    except EOFError:
        token = ""
    if not token:
        raise Refusal("No token was given. To try Warroom without one, run warroom demo.")
    save_token(token)
    print("Saved in .env.")
    return token


async def _serve(settings: Settings, token: str) -> None:
    async with create_bot(settings) as bot:
        try:
            await bot.login(token)
        finally:
            # Logging in registers the commands, and a wrong setting may be why that failed.
            if bot.application and (changes := obstacles(bot.application)):
                page = f"https://discord.com/developers/applications/{bot.application.id}"
                log.error("Warroom cannot work until you change its settings at %s: %s.", page, "; ".join(changes))
        assert bot.application_id is not None
        print(f"Warroom is starting. Invite it to a server with:\n{invite_link(bot.application_id)}", flush=True)
        connection = asyncio.create_task(bot.connect())
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, connection.cancel)
        with suppress(asyncio.CancelledError):
            await connection
