"""Answers a tap on the status message with the new status. Unlike an edit, that is outside Discord's rate limit."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import discord

from bot.campaigns.screens import mail as mailroom
from bot.campaigns.screens.mail import Progress
from bot.campaigns.writer import Writer
from bot.ui.interactions import redraw

PATIENCE = 1
"""The seconds for which a delivery waits for taps. After that it edits the message itself."""


class Redraw(NamedTuple):
    """A status message's id, and the digests of what it showed and was sent. The last is empty if that is in doubt."""

    message: int
    before: str
    after: str


class Redraws:
    """The courier stays in charge of the status message: it hears of each redraw, and edits if that was not enough."""

    def __init__(self, writer: Writer, wake: Callable[[int], None]) -> None:
        self._writer = writer
        self._wake = wake
        self._taps: dict[asyncio.Future[None], int] = {}
        self.unnoted: dict[int, list[Redraw]] = {}

    @contextmanager
    def expected(self, campaign: int) -> Iterator[None]:
        """Hold a campaign's delivery back while a tap is answered."""
        answered = asyncio.get_running_loop().create_future()
        self._taps[answered] = campaign
        try:
            yield
        finally:
            del self._taps[answered]
            answered.set_result(None)

    async def wait(self, campaign: int) -> None:
        if taps := [answered for answered, tapped in self._taps.items() if tapped == campaign]:
            await asyncio.wait(taps, timeout=PATIENCE)

    async def answer(self, interaction: discord.Interaction, campaign: int) -> None:
        """Redraw the tapped message, if it is the status and is out of date."""
        assert interaction.message
        message = interaction.message.id
        if change := await mailroom.status_change(self._writer.store, campaign, message):
            before, status = change
            has_arrived = await redraw(interaction, status)
            self.unnoted.setdefault(campaign, []).append(Redraw(message, before, mailroom.digest(status) * has_arrived))
            self._wake(campaign)

    def note(self, campaign: int, progress: Progress) -> None:
        """Record what the status message shows. If it was changed meanwhile, either change may have come last."""
        for message, before, after in self.unnoted.pop(campaign, ()):
            if progress.status and progress.status[1] == message:
                progress.status_digest = after if progress.status_digest == before else ""
