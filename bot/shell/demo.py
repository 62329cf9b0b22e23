"""`warroom demo`: the real bot in a browser, on SimCord's stand-in for Discord."""

import asyncio
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from bot.app import create_bot
from bot.settings import Settings
from engine.names import find
from engine.refusal import Refusal

if TYPE_CHECKING:
    from simcord.preview import Preview

PLAYERS = {"Ann": "Iron Legion", "Bob": "Pirate Fleet", "Cat": "Dino Riders", "Dee": "Space Wizards"}
FIRST_ROUND: list[tuple[str, str, dict[str, Any]]] = [
    ("Ann", "gm create", {"ruleset": "nb", "name": "The Brik Wars"}),
    *((player, "campaign join", {"faction": faction}) for player, faction in PLAYERS.items()),
    ("Ann", "gm set", {"setting": "first_offensive", "value": "Iron Legion"}),
    ("Ann", "gm start", {}),
    *((player, "nb pass", {}) for player in PLAYERS),
    ("Ann", "nb attack", {"target": "Pirate Fleet"}),
    ("Bob", "nb battlefield", {"budget": 15, "fortification": "3x1, 1x2"}),
    ("Ann", "nb army", {"cost": 15}),
    ("Bob", "nb army", {"cost": 11}),
    ("Cat", "nb army", {"cost": 12}),
    ("Dee", "nb pass", {}),
    ("Ann", "nb result", {"winner": "Iron Legion"}),
    ("Ann", "nb tally", {"survivors": 6, "loot": 2}),
    ("Bob", "nb tally", {"survivors": 2, "bennies": 3, "loot": 1}),
    ("Cat", "nb tally", {"survivors": 0}),
    ("Ann", "nb upgrade specialist", {"specialty": "Medic", "number": 2}),
    ("Ann", "nb pass", {}),
    ("Bob", "nb pass", {}),
    ("Ann", "gm announce", {"story": "The Legion stormed the log cabin at dawn. The dinosaurs did not enjoy it."}),
]


def run(dm: str | None, port: int | None, no_browser: bool) -> int:
    try:
        import simcord
    except ImportError as error:
        raise Refusal("The demo is an optional extra. In a checkout, run: uv run --extra demo warroom demo") from error
    logging.getLogger("discord").setLevel(logging.ERROR)
    player = find(dm, {name: name for name in PLAYERS}, "player") if dm else None
    try:
        asyncio.run(_show(player, port, no_browser))
    except simcord.SetupError as error:
        raise Refusal(f"The demo could not start: {error}") from error
    return 0


@asynccontextmanager
async def demo(dm: str | None = None, port: int | None = None) -> AsyncIterator["Preview"]:
    """Serve a campaign whose first round has been played, so that there are Bennies to bid."""
    import simcord

    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(database_url=f"sqlite:///{folder}/demo.db", shard_count=1))
        async with simcord.run(bot) as env:
            try:
                env.backend.bot_user.name = "Warroom"
                guild = env.create_guild("Brik Club")
                channel = guild.create_text_channel("campaign")
                players = {name: guild.add_member(env.create_user(name)) for name in PLAYERS}
                for name, command, options in FIRST_ROUND:
                    await _play(players[name], channel, command, options)
                viewers = [players[dm].user] if dm else list(players.values())
                shown = players[dm].user.dm_channel if dm else channel
                async with env.preview(shown, viewers=viewers, layout="channel", port=port) as preview:
                    yield preview
            finally:
                await bot.release()


async def _play(player: Any, channel: Any, command: str, options: dict[str, Any]) -> None:
    """Give one command, confirm it if asked, and dismiss its private receipt."""
    receipt = (await player.slash(channel, command, **options)).response
    if any(button.get("label") == "Confirm" for row in receipt.components for button in row["components"]):
        await player.click(receipt, label="Confirm")
    player._env.backend.delete_message(channel.id, receipt.id)


async def _show(dm: str | None, port: int | None, no_browser: bool) -> None:
    async with demo(dm, port) as preview:
        print(f"The demo is at {preview.url}")
        print(
            "Ann coordinates; Bob and Cat have Bennies to bid. Switch between them in the page. Ctrl+C stops.",
            flush=True,
        )
        if not no_browser:
            webbrowser.open(preview.url)
        await preview.wait_closed()
