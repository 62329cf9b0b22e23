"""Background work that sleeps until it is woken, and outlives its own failures."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.campaigns.state.campaign import Damaged
from bot.incidents import log, log_incident
from bot.store.database import StorageError

FIRST_RETRY = 10
LONGEST_RETRY = 900
SWEEP = 5
"""How often one of several processes looks for work that another has made or left."""


class TryAgain(Exception):
    """The work met a passing fault."""


class Jobs:
    """Runs `work(key)` once at a time for each key. Work may return the seconds after which to run it again.

    `admit` is awaited before each start. Until then a key is only a number in a queue, so a backlog costs little.
    """

    def __init__(
        self, work: Callable[[int], Awaitable[float | None]], admit: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        self._work = work
        self._admit = admit
        self._queue: deque[int] = deque()
        self._starter: asyncio.Task[None] | None = None
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._woken: set[int] = set()
        self._failures: dict[int, int] = {}
        self._stopped = False

    def wake(self, key: int = 0) -> None:
        """Run the work in its turn, or again as soon as the present run ends."""
        if timer := self._timers.pop(key, None):
            timer.cancel()
        if key not in self._woken and key not in self._tasks and not self._stopped:
            self._queue.append(key)
            self._starter = self._starter or asyncio.create_task(self._start_queued())
        self._woken.add(key)

    def wake_if_idle(self, key: int) -> None:
        """Wake the work, unless it is waiting for its time or backing off."""
        if key not in self._timers:
            self.wake(key)

    def was_woken(self, key: int) -> bool:
        """Tell running work whether it has been woken since, which it then deals with itself."""
        woken = key in self._woken
        self._woken.discard(key)
        return woken

    async def stop(self, grace: float = 5) -> None:
        """Let running work finish, for a few seconds. What is left is still in the database."""
        self._stopped = True
        for timer in self._timers.values():
            timer.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(grace):
                while unfinished := self._unfinished():
                    await asyncio.wait(unfinished)
        for task in (unfinished := self._unfinished()):
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)

    def _unfinished(self) -> list[asyncio.Task[None]]:
        return [task for task in (self._starter, *self._tasks.values()) if task and not task.done()]

    async def _start_queued(self) -> None:
        while self._queue:
            if self._admit:
                await self._admit()
            key = self._queue.popleft()
            self._tasks[key] = asyncio.create_task(self._run(key))
            await asyncio.sleep(0)  # So that the work has begun when the next is weighed.
        self._starter = None

    async def _run(self, key: int) -> None:
        delay = None
        try:
            while key in self._woken:
                self._woken.remove(key)
                delay = await self._once(key)
        finally:
            del self._tasks[key]
        if delay is not None and not self._stopped:
            self._timers[key] = asyncio.get_running_loop().call_later(delay, self.wake, key)

    async def _once(self, key: int) -> float | None:
        try:
            delay = await self._work(key)
        except Damaged:
            return None  # It is in the log, and going back will wake the work.
        except (TryAgain, StorageError) as error:
            log.warning("Will try again: %s", error)
        except Exception as error:
            log_incident(error)
        else:
            self._failures.pop(key, None)
            return delay
        failures = self._failures[key] = self._failures.get(key, 0) + 1
        return min(LONGEST_RETRY, FIRST_RETRY << min(failures - 1, 10))
