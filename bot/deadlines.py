"""The clock: one timer for all campaigns, which costs nothing while none is due."""

from contextlib import suppress

from bot.campaigns.drafts import Request
from bot.campaigns.orders.clock import LONGEST_OUTAGE, Tick
from bot.campaigns.writer import SYSTEM, Writer
from bot.jobs import Jobs
from engine.refusal import Refusal

PULSE = 30
WATCH = LONGEST_OUTAGE + 2 * PULSE
"""For this long before anything is due the clock records that the bot is up, so that it can tell an outage."""


class Deadlines:
    """Reminds, and closes steps, on time."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._store = writer.store
        self.jobs = Jobs(self._look)

    async def _look(self, _: int) -> float | None:
        now = self._writer.now()
        if due := await self._store.due(now):
            outage = now - await self._store.last_pulse() > LONGEST_OUTAGE
            for campaign in due:
                # A refusal means that a player got there first, or that the campaign crashed and is paused.
                with suppress(Refusal):
                    await self._writer.write(await self._writer.load(campaign), SYSTEM, Request(Tick(outage)))
        wake = await self._store.next_wake()
        if wake is None:
            return None
        wait = wake - self._writer.now()
        if wait > WATCH:
            return wait - WATCH
        await self._store.save_pulse(now)
        # A campaign that could not even be read stays due, and must not make the clock spin.
        return PULSE if wake <= now else min(PULSE, max(wait, 0))
