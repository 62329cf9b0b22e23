"""`warroom demo`: the real bot in a browser, on SimCord's stand-in for Discord."""

import asyncio
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import create_bot
from bot.settings import Settings
from bot.shell.openings import PLAYERS, opening_moves
from engine.fields import read_choice
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.wording import count

if TYPE_CHECKING:
    from simcord import Env
    from simcord.preview import Preview

SETTLE_TIMEOUT = 25
"""Time enough to draw a map on a slow machine. A timer of the bot's that is shorter would really elapse."""


class Skip(commands.GroupCog, name="demo", description="Only in the demo"):
    """SimCord's clock stands still, and only its driver may move it, so requests are passed out through a queue."""

    def __init__(self) -> None:
        self.seconds: asyncio.Queue[int] = asyncio.Queue()

    @app_commands.command(description="Move time on, to see reminders and deadlines")
    @app_commands.describe(hours="How far")
    async def skip(self, interaction: discord.Interaction, hours: app_commands.Range[int, 1, 1000]) -> None:
        await interaction.response.send_message(f"⏩ {count(hours, 'hour')} later…", ephemeral=True)
        self.seconds.put_nowait(hours * 3600)


def run(ruleset: str, empty: bool, dm: str | None, port: int | None, no_browser: bool) -> int:
    try:
        import simcord
    except ImportError as error:
        raise Refusal("The demo is an optional extra. In a checkout, run: uv run --extra demo warroom demo") from error
    logging.getLogger("discord").setLevel(logging.ERROR)
    key = read_choice(ruleset, rule_sets(), "rule set")
    player = read_choice(dm, PLAYERS, "player") if dm else None
    try:
        asyncio.run(_show(None if empty else key, player, port, no_browser))
    except simcord.SetupError as error:
        raise Refusal(f"The demo could not start: {error}") from error
    return 0


@asynccontextmanager
async def demo(key: str | None = "nb", dm: str | None = None, port: int | None = None) -> AsyncIterator["Preview"]:
    """Serve a campaign that has started, or with no key an empty channel."""
    import simcord

    _mend_the_style_sheet()
    with tempfile.TemporaryDirectory() as folder:
        bot, skip = create_bot(Settings(database_url=f"sqlite:///{folder}/demo.db", shard_count=1)), Skip()
        await bot.add_cog(skip)
        async with AsyncExitStack() as stack:
            env = await stack.enter_async_context(simcord.run(bot, settle_timeout=SETTLE_TIMEOUT))
            stack.push_async_callback(bot.release)
            env.backend.bot_user.name = "Warroom"
            guild = env.create_guild("Wargames Club")
            channel = guild.create_text_channel("campaign")
            players = {name: guild.add_member(env.create_user(name)) for name in PLAYERS}
            for name, command, options in opening_moves(key) if key else []:
                await _play(env, players[name], channel, command, options)
            viewers = [players[dm].user] if dm else list(players.values())
            shown = players[dm].user.dm_channel if dm else channel
            preview = await stack.enter_async_context(env.preview(shown, viewers=viewers, layout="channel", port=port))
            stack.callback(asyncio.create_task(_pass_time(preview, skip)).cancel)
            yield preview


async def _play(env: "Env", player: Any, channel: Any, command: str, options: dict[str, Any]) -> None:
    """Give one command, confirm it if asked, and dismiss its private receipt."""
    receipt = (await player.slash(channel, command, **options)).response
    if any(button.get("label") == "Confirm" for row in receipt.components for button in row["components"]):
        await player.click(receipt, label="Confirm")
    env.backend.delete_message(channel.id, receipt.id)


def _mend_the_style_sheet() -> None:
    """Serve demo.css in place of the Preview's own. There is no public way, so SimCord's version is pinned."""
    from simcord.preview._server import PreviewServer

    ours = str(Path(__file__).with_name("demo.css"))
    PreviewServer._STATIC_FILES |= {"/simcord.css": "preview.css", "/preview.css": ours}
    PreviewServer._STATIC_CONTENT_TYPES[ours] = "text/css"


async def _pass_time(preview: "Preview", skip: Skip) -> None:
    """Move the clock on when asked, and show what the bot then posts."""
    import simcord

    while True:
        seconds = await skip.seconds.get()
        while seconds:
            # SimCord does one thing at a time, and the command that asked may still be finishing.
            await asyncio.sleep(0.1)
            with suppress(simcord.SetupError):
                await preview.env.advance_time(seconds)
                seconds = 0
                await preview.refresh()


async def _show(key: str | None, dm: str | None, port: int | None, no_browser: bool) -> None:
    async with demo(key, dm, port) as preview:
        print(f"The demo is at {preview.url}")
        print("Switch between the players in the page; Ann coordinates. /demo skip moves time on. Ctrl+C stops.")
        print(f"Rule sets: {', '.join(rule_sets())}. For another, run warroom demo KEY.")
        print("To try /gm practice or /gm create, run warroom demo --empty.", flush=True)
        if not no_browser:
            webbrowser.open(preview.url)
        await preview.wait_closed()
