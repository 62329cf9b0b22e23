"""The clock: one timer for all campaigns, which costs nothing while none is due."""

from collections.abc import Callable

from bot.campaigns.campaign import Campaign
from bot.campaigns.drafts import Request
from bot.campaigns.incidents import log_incident
from bot.campaigns.orders.clock import LONGEST_OUTAGE, RECOVERY, Tick
from bot.campaigns.writer import SYSTEM, Writer
from bot.jobs import SWEEP, Jobs
from bot.store.database import StorageError
from engine.refusal import Refusal

PULSE = 60
LONGEST_WAIT = 120
"""The seconds for which a deadline waits for what was sent in time. It is too short to pass for an outage."""
WATCH = RECOVERY + LONGEST_OUTAGE + 2 * PULSE
"""For this long before anything is due the clock records which shards are up, so that it can tell an outage."""


class Deadlines:
    """Reminds, and closes steps, on time. Any process may do so for any campaign: the revision's key lets one."""

    def __init__(
        self,
        writer: Writer,
        shard_of: Callable[[int], int],
        is_answering: Callable[[Campaign, int], bool],
        has_peers: bool,
    ) -> None:
        self._writer = writer
        self._store = writer.store
        self._shard_of = shard_of
        self._is_answering = is_answering
        self._has_peers = has_peers
        self.connected: set[int] = set()
        """This process's shards through which players can answer."""
        self._resting: set[int] = set()
        """The shards that were up when the clock stopped watching, whose old pulse is no sign of an outage."""
        self.jobs = Jobs(self._look)

    async def _look(self, _: int) -> float | None:
        now, connected = self._writer.now(), set(self.connected)
        pulses = await self._store.pulses()
        lately_up = {shard for shard, pulse in pulses.items() if now - pulse <= LONGEST_OUTAGE}
        lately_up |= self._resting & connected
        just_back = connected - lately_up
        due = await self._store.due(now + RECOVERY if just_back else now)
        if any([await self._tick(campaign, lately_up) for campaign in due]):
            return 1
        wake = await self._store.next_wake()
        wait = None if wake is None else wake - self._writer.now()
        # Another process may set a deadline at any time.
        if not self._has_peers and (wait is None or wait > WATCH):
            self._resting = connected
            return wait and wait - WATCH
        await self._store.save_pulses(connected, now)
        self._resting = set()
        rest = SWEEP if self._has_peers else PULSE
        # A campaign that could not even be read stays due, and must not make the clock spin.
        return rest if wake is None or wake <= now else min(rest, max(wake - self._writer.now(), 0))

    async def _tick(self, campaign_id: int, lately_up: set[int]) -> bool:
        """Do what is due. Return True if a deadline must wait, because an answer counts from when it was sent."""
        try:
            campaign = await self._writer.load(campaign_id)
            deadline = campaign.desk.deadline or 0
            if 0 <= self._writer.now() - deadline < LONGEST_WAIT and self._is_answering(campaign, deadline):
                return True
            outage = self._shard_of(campaign.desk.guild) not in lately_up
            await self._writer.write(campaign, SYSTEM, Request(Tick(outage)))
        except Refusal:
            pass  # Nothing is due yet, somebody else got there first, or the campaign crashed and is paused.
        except StorageError:
            raise
        except Exception as error:
            log_incident(error)
        return False
