"""Who may have heavy work done: one job at a time for each person, and only so many megabytes in the bot at once.

The worker takes jobs in the order of asking, so one job each, and few slow ones, is what makes its queue fair.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import Any

from bot.campaigns.replies import Caller
from bot.workers import BUSY, LONGEST_WAIT, bill
from engine.refusal import Refusal
from engine.wording import count

ROOM = 32 * 2**20
"""For the uploads, histories and finished files that the bot itself holds."""
MOST_PEOPLE = 250
FREE_SECONDS = 2
"""Of each job. Nobody minds waiting behind that."""
ALLOWANCE, REST = 45, 10
"""The seconds beyond those that one person may use, and how many it takes to earn one back."""
ONE_AT_A_TIME = "I am still working on your last file or picture. Ask again when it has come."


class Admission:
    """`in_hand` is the bot's interactions, with the tasks that answer them."""

    def __init__(self) -> None:
        self.in_hand: Mapping[int, tuple[Caller, asyncio.Task[Any]]] = {}
        self._people: set[int] = set()
        self._rested_at: dict[int, float] = {}
        self._courier = asyncio.Lock()
        self._taken: dict[Caller, int] = {}
        self._line = asyncio.Lock()
        self._freed = asyncio.Event()

    @asynccontextmanager
    async def admit(self, caller: Caller | None) -> AsyncIterator[None]:
        """Let somebody do a job. With no caller it is the courier, who waits to be one person."""
        if caller is None:
            async with self._courier:
                yield
            return
        if caller.user in self._people:
            raise Refusal(ONE_AT_A_TIME)
        if len(self._people) >= MOST_PEOPLE:
            raise Refusal(BUSY)
        if (rest := self._rested_at.get(caller.user, 0) - time.monotonic() - ALLOWANCE * REST) > 0:
            minutes = count(math.ceil(rest / 60), "minute")
            raise Refusal(f"Your last files took so long that others need a turn. Please try again in {minutes}.")
        self._people.add(caller.user)
        billing = bill.set([])
        try:
            yield
        finally:
            self._charge(caller.user, sum(max(seconds - FREE_SECONDS, 0) for seconds in bill.get()))
            bill.reset(billing)
            self._people.remove(caller.user)
            # A finished file is held until Discord has taken it.
            self.once_answered(caller, lambda: self._free(caller))

    def once_answered(self, caller: Caller, release: Callable[[], None]) -> None:
        if answering := self.in_hand.get(caller.interaction or 0):
            answering[1].add_done_callback(lambda _: release())
        else:
            release()

    async def reserve(self, caller: Caller, size: int) -> None:
        """Wait until an admitted job can hold some bytes. They are its own until its interaction is answered."""
        # Only an interaction's first request counts, or two could each wait for what the other holds.
        if caller in self._taken:
            return
        size, asked_at = min(size, ROOM), time.perf_counter()
        async with self._line:
            while sum(self._taken.values()) + size > ROOM:
                self._freed.clear()
                await self._freed.wait()
            if time.perf_counter() - asked_at > LONGEST_WAIT:
                raise Refusal(BUSY)
            self._taken[caller] = size

    def _charge(self, user: int, seconds: float) -> None:
        if seconds:
            now = time.monotonic()
            self._rested_at = {other: moment for other, moment in self._rested_at.items() if moment > now}
            self._rested_at[user] = self._rested_at.get(user, now) + seconds * REST

    def _free(self, caller: Caller) -> None:
        self._taken.pop(caller, None)
        self._freed.set()


def admission() -> Admission:
    """Return the one that everything on this event loop shares."""
    return _on(asyncio.get_running_loop())


@lru_cache(maxsize=1)
def _on(loop: asyncio.AbstractEventLoop) -> Admission:
    return Admission()
