"""Keeps under Discord's global rate limit, of which discord.py learns only by breaking it."""

import asyncio

import aiohttp

REQUESTS_A_SECOND = 45
"""Discord allows a bot 50, and bans an address that is refused 10,000 times in ten minutes."""


class Throttle:
    """Holds back requests that carry the bot's token. Answers to interactions do not, and are not limited."""

    def __init__(self, share: float) -> None:
        self._queue = asyncio.Lock()
        self._turns = asyncio.Semaphore(max(1, int(REQUESTS_A_SECOND * share)))
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._take_turn)

    async def drain(self) -> None:
        """Wait until the requests now held back have gone."""
        async with self._queue:
            pass

    async def _take_turn(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:
            async with self._queue:
                await self._turns.acquire()
                asyncio.get_running_loop().call_later(1, self._turns.release)
