"""The clock: one timer for all campaigns, which costs nothing while none is due."""

import math
from collections.abc import Callable

from bot.campaigns.commands.clock import LONGEST_OUTAGE, RECOVERY, Tick
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.drafts import Request
from bot.campaigns.writer import SYSTEM, Writer
from bot.incidents import log, log_incident
from bot.jobs import FIRST_RETRY, SWEEP, Jobs
from bot.store.database import StorageError
from engine.refusal import Refusal

PULSE = 60
LONGEST_WAIT = 120
"""The seconds for which a deadline waits for what was sent in time. It is too short to pass for an outage."""
AHEAD = 2 * PULSE
"""Only one process knows that a server is unavailable. It extends a deadline this early, before another enforces it."""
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
        self._resting: dict[int, float] = {}
        """The shards that were up when the clock stopped watching, and until when that stands in for their pulse."""
        self._away: dict[int, int] = {}
        """Since when each server has been unavailable."""
        self._returned: set[int] = set()
        """The servers whose outage has ended since the clock last looked."""
        self._excused: set[int] = set()
        """The campaigns that an outage has touched, and for which that could not be saved yet."""
        self.jobs = Jobs(self._look)

    def note_away(self, guild: int) -> None:
        self._away.setdefault(guild, self._writer.now())

    def note_back(self, guild: int) -> None:
        now = self._writer.now()
        if now - self._away.pop(guild, now) > LONGEST_OUTAGE:
            self._returned.add(guild)
            self.jobs.wake()

    async def _look(self, _: int) -> float | None:
        now = self._writer.now()
        self._resting = {shard: min(until, now) for shard, until in self._resting.items()}
        try:
            return await self._look_at(now)
        except StorageError as error:
            # No backing off, or the clock would sleep through the end of the outage.
            log.warning("The clock will try again: %s", error)
            return FIRST_RETRY

    async def _look_at(self, now: int) -> float | None:
        connected, returned = set(self.connected), set(self._returned)
        pulses = [
            *(await self._store.pulses()).items(),
            *(rest for rest in self._resting.items() if rest[0] in connected),
        ]
        lately_up = {shard for shard, pulse in pulses if now - pulse <= LONGEST_OUTAGE}
        is_recovering = connected - lately_up or returned or self._excused
        due = await self._store.due(now + (RECOVERY if is_recovering else AHEAD if self._away else 0))
        self._excused.intersection_update(due)
        if any([await self._tick(campaign, lately_up, returned) for campaign in due]):
            return 1
        self._returned -= returned
        wake = await self._store.next_wake(after=now)
        wait = math.inf if wake is None else wake - self._writer.now()
        # Another process may set a deadline at any time, and a campaign that could not be read or saved is still due.
        if not self._has_peers and wait > WATCH and not (due and await self._store.due(now)):
            self._resting = dict.fromkeys(connected, math.inf)
            return None if wake is None else wait - WATCH
        await self._store.save_pulses(connected, now)
        self._resting = {}
        return min(SWEEP if self._has_peers else PULSE, max(wait, 0))

    async def _tick(self, campaign_id: int, lately_up: set[int], returned: set[int]) -> bool:
        """Do what is due. Return True if a deadline must wait, because an answer counts from when it was sent."""
        try:
            campaign = await self._writer.load(campaign_id)
            deadline = campaign.desk.deadline or 0
            if 0 <= self._writer.now() - deadline < LONGEST_WAIT and self._is_answering(campaign, deadline):
                return True
            guild, now = campaign.desk.guild, self._writer.now()
            is_cut_off = now - self._away.get(guild, now) > LONGEST_OUTAGE and deadline - now <= AHEAD
            if self._shard_of(guild) not in lately_up or guild in returned or is_cut_off:
                self._excused.add(campaign_id)
            await self._writer.write(campaign, SYSTEM, Request(Tick(campaign_id in self._excused)))
        except Refusal:
            pass  # Nothing is due yet, somebody else got there first, or the campaign is damaged or has crashed.
        except StorageError as error:
            # The fault may be this campaign's alone. If it is not, the clock's next statement meets it too.
            log.warning("The clock will try campaign %s again: %s", campaign_id, error)
            return False
        except Exception as error:
            log_incident(error)
        self._excused.discard(campaign_id)
        return False
