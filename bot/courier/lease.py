"""The right to deliver one campaign's notices, which one process holds at a time."""

import secrets

from bot.campaigns.writer import Writer
from bot.jobs import TryAgain

TERM = 15
"""The seconds after which a dead process's lease falls to another."""


class Lease:
    """Costs nothing to a process that has its database to itself."""

    def __init__(self, writer: Writer, campaign: int, has_peers: bool) -> None:
        self._store = writer.store
        self._now = writer.now
        self._campaign = campaign
        self._holder = secrets.token_hex(8)
        self._is_needed = has_peers or writer.store.database.shared
        self._until = 0

    async def __aenter__(self) -> "Lease":
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._until:
            await self._store.drop_lease(self._campaign, self._holder)

    async def take(self) -> bool:
        if not self._is_needed:
            return True
        now = self._now()
        if taken := await self._store.take_lease(self._campaign, self._holder, now, now + TERM):
            self._until = now + TERM
        return taken

    async def renew(self) -> None:
        """Keep the lease well ahead, or stop the delivery. Once it has lapsed, another may have moved things on."""
        left = self._until - self._now()
        if self._until and left < TERM * 2 / 3 and (left <= 0 or not await self.take()):
            raise TryAgain(f"campaign {self._campaign} has passed to another process")
