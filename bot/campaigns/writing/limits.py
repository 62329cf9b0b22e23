"""How much one person may ask, and one server keep. All are far above real play."""

from collections import OrderedDict

from bot.store.queries import Store
from engine.refusal import OutOfRange, Refusal
from engine.wording import count

BURST = 2000
SECONDS_EACH = 1
MOST_CAMPAIGNS = 500
MOST_FILE_BYTES = 2**30
NO_LARGER_THAN_A_REVISION = 8 * 2**10
"""A file this small is not worth adding up a whole server for."""


class RateLimit:
    """Lets each person make a burst of requests, and earn one back every second."""

    def __init__(self) -> None:
        # When each will have their whole burst again. Whoever has is forgotten, so memory follows recent use alone.
        self._rested_at: OrderedDict[int, float] = OrderedDict()

    def spend(self, user: int, now: float) -> None:
        """Count a request, or refuse it."""
        while self._rested_at and next(iter(self._rested_at.values())) <= now:
            self._rested_at.popitem(last=False)
        rested_at = max(now, self._rested_at.get(user, now)) + SECONDS_EACH
        if rested_at - now > BURST * SECONDS_EACH:
            raise Refusal("You are going faster than Warroom allows. Nothing was done: try again in a few seconds.")
        self._rested_at[user] = rested_at
        self._rested_at.move_to_end(user)


async def require_room_for_campaign(store: Store, guild: int) -> None:
    if await store.count_campaigns(guild) >= MOST_CAMPAIGNS:
        raise OutOfRange(
            f"A server can keep {count(MOST_CAMPAIGNS, 'campaign')} at most. Make room with /gm delete in an old one."
        )


async def require_room_for_files(store: Store, guild: int, files: dict[str, bytes]) -> None:
    size = sum(map(len, files.values()))
    if size > NO_LARGER_THAN_A_REVISION and await store.size_of_files(guild) + size > MOST_FILE_BYTES:
        raise OutOfRange(
            f"A server can keep {MOST_FILE_BYTES // 2**20:,} MB of photos and sheets at most. "
            "Carry on without the file, or make room with /gm delete in an old campaign."
        )
