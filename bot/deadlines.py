"""The clock: one timer for all campaigns, which costs nothing while none is due."""

from collections.abc import Callable

from bot.campaigns.drafts import Request
from bot.campaigns.incidents import log_incident
from bot.campaigns.orders.clock import LONGEST_OUTAGE, Tick
from bot.campaigns.writer import SYSTEM, Writer
from bot.jobs import SWEEP, Jobs
from bot.store.database import StorageError
from engine.refusal import Refusal

PULSE = 30
WATCH = LONGEST_OUTAGE + 2 * PULSE
"""For this long before anything is due the clock records which shards are up, so that it can tell an outage."""


class Deadlines:
    """Reminds, and closes steps, on time. Any process may do so for any campaign: the revision's key lets one."""

    def __init__(self, writer: Writer, shard_of: Callable[[int], int], has_peers: bool) -> None:
        self._writer = writer
        self._store = writer.store
        self._shard_of = shard_of
        self._has_peers = has_peers
        self.connected: set[int] = set()
        """This process's shards through which players can answer."""
        self.jobs = Jobs(self._look)

    async def _look(self, _: int) -> float | None:
        now = self._writer.now()
        if due := await self._store.due(now):
            pulses = await self._store.pulses()
            for campaign in due:
                await self._tick(campaign, now, pulses)
        wake = await self._store.next_wake()
        wait = None if wake is None else wake - self._writer.now()
        # Another process may set a deadline at any time.
        if not self._has_peers and (wait is None or wait > WATCH):
            return wait and wait - WATCH
        await self._store.save_pulses(sorted(self.connected), now)
        rest = SWEEP if self._has_peers else PULSE
        # A campaign that could not even be read stays due, and must not make the clock spin.
        return rest if wake is None or wake <= now else min(rest, max(wake - self._writer.now(), 0))

    async def _tick(self, campaign_id: int, now: int, pulses: dict[int, int]) -> None:
        try:
            campaign = await self._writer.load(campaign_id)
            outage = now - pulses.get(self._shard_of(campaign.desk.guild), 0) > LONGEST_OUTAGE
            await self._writer.write(campaign, SYSTEM, Request(Tick(outage)))
        except Refusal:
            pass  # A player or another process got there first, or the campaign crashed and is paused.
        except StorageError:
            raise
        except Exception as error:
            log_incident(error)
