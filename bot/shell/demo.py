"""`warroom demo`: the real bot in a browser, on SimCord's stand-in for Discord."""

import asyncio
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bot.app import create_bot
from bot.settings import Settings
from bot.shell.demo_club import Club
from bot.shell.demo_controls import Controls, Request, Skip
from bot.shell.openings import PLAYERS
from bot.ui import mentions
from engine.fields import read_choice
from engine.refusal import Refusal
from engine.rulesets import rule_sets

if TYPE_CHECKING:
    from simcord.preview import Preview

CHOICE = "?"
"""In place of a rule set's key: let the viewer choose."""
SETTLE_TIMEOUT = 25
"""Time enough to draw a map on a slow machine. A timer of the bot's that is shorter would really elapse."""


def run(ruleset: str | None, empty: bool, dm: str | None, port: int | None, no_browser: bool) -> int:
    try:
        import simcord
    except ImportError as error:
        raise Refusal("The demo is an optional extra. In a checkout, run: uv run --extra demo warroom demo") from error
    logging.getLogger("discord").setLevel(logging.ERROR)
    key = read_choice(ruleset, rule_sets(), "rule set") if ruleset else None
    player = read_choice(dm, PLAYERS, "player") if dm else None
    # The choice is posted in the channel, which --dm does not show.
    opening = None if empty else key or ("nb" if player else CHOICE)
    try:
        asyncio.run(_show(opening, player, port, no_browser))
    except simcord.SetupError as error:
        raise Refusal(f"The demo could not start: {error}") from error
    return 0


@asynccontextmanager
async def demo(key: str | None = "nb", dm: str | None = None, port: int | None = None) -> AsyncIterator["Preview"]:
    """Serve a campaign that has started, the CHOICE of one, or with no key an empty channel."""
    import simcord

    _mend_the_style_sheet()
    with tempfile.TemporaryDirectory() as folder:
        bot, controls = create_bot(Settings(database_url=f"sqlite:///{folder}/demo.db", shard_count=1)), Controls()
        await bot.add_cog(controls)
        async with AsyncExitStack() as stack:
            env = await stack.enter_async_context(simcord.run(bot, settle_timeout=SETTLE_TIMEOUT))
            stack.push_async_callback(bot.release)
            controls.take_own_taps(bot)
            mentions.learn([], {})  # In an embed, the Preview would show a clickable command as its raw markup.
            club = Club(env)
            if key == CHOICE:
                await club.offer_choice()
            else:
                await club.begin(key)
            viewers = [club.players[dm].user] if dm else list(club.players.values())
            shown = club.players[dm].user.dm_channel if dm else club.channel
            preview = await stack.enter_async_context(env.preview(shown, viewers=viewers, layout="channel", port=port))
            stack.callback(asyncio.create_task(_carry_out(controls.requests, club, preview)).cancel)
            yield preview


def _mend_the_style_sheet() -> None:
    """Serve demo.css in place of the Preview's own. There is no public way, so SimCord's version is pinned."""
    from simcord.preview._server import PreviewServer

    ours = str(Path(__file__).with_name("demo.css"))
    PreviewServer._STATIC_FILES |= {"/simcord.css": "preview.css", "/preview.css": ours}
    PreviewServer._STATIC_CONTENT_TYPES[ours] = "text/css"


async def _carry_out(requests: asyncio.Queue[Request], club: Club, preview: "Preview") -> None:
    """Do what the viewer asks of the demo itself, and show what the bot then posts."""
    while True:
        request = await requests.get()
        try:
            async with club.undisturbed():
                if isinstance(request, Skip):
                    await club.env.advance_time(request.seconds)
                else:
                    await club.begin(request.key)
                await preview.refresh()
        except Exception:
            logging.getLogger(__name__).exception("The demo could not carry out %s", request)


async def _show(key: str | None, dm: str | None, port: int | None, no_browser: bool) -> None:
    async with demo(key, dm, port) as preview:
        print(f"The demo is at {preview.url}")
        print("Switch between the players in the page; Ann coordinates. Their DMs appear in the channel.")
        print("/demo skip moves time on, and /demo choose starts another campaign. Ctrl+C stops.", flush=True)
        if not no_browser:
            webbrowser.open(preview.url)
        await preview.wait_closed()
