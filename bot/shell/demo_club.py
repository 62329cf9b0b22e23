"""The demo's server: one channel, and four players whose DMs are shown in it."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from copy import deepcopy
from typing import TYPE_CHECKING, Any

import discord

from bot.shell.openings import PLAYERS, opening_moves

if TYPE_CHECKING:
    from simcord import Env
    from simcord.backend.models import Message


class Club:
    def __init__(self, env: "Env") -> None:
        self.env = env
        env.backend.bot_user.name = "Warroom"
        guild = env.create_guild("Wargames Club")
        self.channel = guild.create_text_channel("campaign")
        self.players = {name: guild.add_member(env.create_user(name)) for name in PLAYERS}
        env.backend.subscribers.append(self._show_dm)

    async def offer_choice(self) -> None:
        await self.players["Ann"].slash(self.channel, "demo choose")
        self._messages()[-1].interaction_metadata = None  # Nobody typed it.

    async def begin(self, key: str | None) -> None:
        """Play a rule set's opening, in place of whatever the channel holds."""
        if self._messages():
            for player in self.players.values():  # Any of them may have created it, or been made its coordinator.
                await self._play(player, "gm delete", {})
        earlier = {message.id for message in self._messages()}
        for name, command, options in opening_moves(key) if key else []:
            if command.startswith("gm "):  # The DMs that open the last step stay, since under fog they have the map.
                self._delete(message for message in self._messages() if message.is_ephemeral)
            await self._play(self.players[name], command, options)
        # Only now, so that the page says "One moment" for as long as this takes.
        self._delete(message for message in self._messages() if message.id in earlier)

    @asynccontextmanager
    async def undisturbed(self) -> AsyncIterator[None]:
        """Wait for the page's action to finish, and hold off its next. There is no public way."""
        while self.env._operation_task is not None:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        self.env._begin_operation("the demo")
        try:
            yield
        finally:
            self.env._end_operation()

    async def _play(self, player: Any, command: str, options: dict[str, Any]) -> None:
        """Give one command, confirm it if asked, and dismiss its private receipt."""
        receipt = (await player.slash(self.channel, command, **options)).response
        if any(button.get("label") == "Confirm" for row in receipt.components for button in row["components"]):
            await player.click(receipt, label="Confirm")
        self.env.backend.delete_message(self.channel.id, receipt.id)

    def _messages(self) -> list["Message"]:
        return list(self.env.backend.messages.get(self.channel.id, {}).values())

    def _delete(self, messages: Iterable["Message"]) -> None:
        for message in messages:
            self.env.backend.delete_message(self.channel.id, message.id)

    def _show_dm(self, event: str, payload: Mapping[str, Any]) -> None:
        """The Preview shows one channel, so copy each DM into it, as a message that only its reader sees."""
        backend = self.env.backend
        if event != "MESSAGE_CREATE" or (dm := backend.get_channel(int(payload["channel_id"]))).guild_id:
            return
        copy = deepcopy(backend.get_message(dm.id, int(payload["id"])))
        copy.id, copy.channel_id, copy.author_name = backend.snowflake(), self.channel.id, "✉️ DM from Warroom"
        copy.flags |= discord.MessageFlags.ephemeral.flag
        copy.interaction_metadata = {"user": {"id": str(dm.recipient_ids[0])}}
        backend.commit_message(copy, broadcast=False)
