"""Opens DM channels slowly. Discord does not publish its limit, and quarantines a bot that opens many at once."""

import asyncio
import math

import discord

from bot.incidents import log
from bot.jobs import TryAgain

AT_ONCE = 5
SECONDS_EACH = 1.0
LONGEST_QUEUE = 30
"""In seconds. Beyond it, mail waits in SQL and not in memory."""
QUARANTINE_REST = 3600


class Opener:
    """One for the process, with its share of the pace."""

    def __init__(self, client: discord.Client, share: float) -> None:
        self._client = client
        self._interval = SECONDS_EACH / share
        self._booked_until = self._resting_until = -math.inf

    async def open(self, user: int) -> int | None:
        """Return the id of somebody's DM channel, or None while the bot may open none."""
        clock = asyncio.get_running_loop().time
        if clock() < self._resting_until:
            return None
        turn = max(self._booked_until, clock() - (AT_ONCE - 1) * self._interval)
        wait = turn - clock()
        if wait > LONGEST_QUEUE:
            raise TryAgain("many DMs are waiting to be opened")
        self._booked_until = turn + self._interval
        await asyncio.sleep(wait)
        if clock() < self._resting_until:
            return None
        return int((await self._client.http.start_private_message(user))["id"])

    def note_quarantine(self) -> None:
        """Stop opening for a while, since Discord also bans for many 403s."""
        now = asyncio.get_running_loop().time()
        if now >= self._resting_until:
            self._resting_until = now + QUARANTINE_REST
            log.error("Discord has quarantined this bot, so it can start no DMs. Appeal at https://dis.gd/report")
