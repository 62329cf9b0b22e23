"""Finding campaigns by their people, their server and their clock, and when each shard last watched that clock."""

from collections.abc import Iterable

from sqlalchemy import bindparam, func, select, text

from bot.store.base import CAMPAIGN, Queries
from bot.store.database import Call, Transaction
from bot.store.tables import campaigns, people, pulse, side_channels

PLACE = select(campaigns.c.guild_id, campaigns.c.channel_id).where(campaigns.c.id == CAMPAIGN)
CAMPAIGNS = select(campaigns.c.id).order_by(campaigns.c.id)
CAMPAIGNS_OF = (
    select(people.c.campaign_id)
    .where(people.c.user_id == bindparam("user"), people.c.member)
    .order_by(people.c.campaign_id)
)
WITH_SIDE_IN = (
    select(campaigns.c.id)
    .join(side_channels)
    .where(side_channels.c.channel_id == bindparam("channel"), campaigns.c.guild_id == bindparam("guild"))
    .order_by(campaigns.c.id)
)
COUNT_CAMPAIGNS = select(func.count()).where(campaigns.c.guild_id == bindparam("guild"))
DUE = select(campaigns.c.id).where(campaigns.c.wake_at <= bindparam("now")).order_by(campaigns.c.wake_at)
NEXT_WAKE = select(func.min(campaigns.c.wake_at)).where(campaigns.c.wake_at > bindparam("after"))
PULSES = select(pulse)
SAVE_PULSE = text("INSERT INTO pulse (shard, at) VALUES (:shard, :now) ON CONFLICT (shard) DO UPDATE SET at = :now")


class FindingQueries(Queries):
    async def place(self, campaign: int) -> tuple[int, int | None]:
        """Return a campaign's server and channel, without reading any revision."""
        return next(((row[0], row[1]) for row in await self._run(PLACE, campaign_id=campaign)), (0, None))

    async def campaigns(self) -> list[int]:
        return [row[0] for row in await self._run(CAMPAIGNS)]

    async def campaigns_of(self, user: int) -> list[int]:
        return [row[0] for row in await self._look_up(CAMPAIGNS_OF, user=user)]

    async def campaigns_with_side_in(self, guild: int, channel: int) -> list[int]:
        return [row[0] for row in await self._look_up(WITH_SIDE_IN, guild=guild, channel=channel)]

    async def count_campaigns(self, guild: int) -> int:
        return int((await self._run(COUNT_CAMPAIGNS, guild=guild))[0][0])

    async def due(self, now: int) -> list[int]:
        return [row[0] for row in await self._run(DUE, now=now)]

    async def next_wake(self, after: int) -> int | None:
        wake: int | None = (await self._run(NEXT_WAKE, after=after))[0][0]
        return wake

    async def pulses(self) -> dict[int, int]:
        """Return when each shard was last known to be up."""
        return {row[0]: row[1] for row in await self._run(PULSES)}

    async def save_pulses(self, shards: Iterable[int], now: int) -> None:
        def transaction() -> Transaction[None]:
            yield Call(SAVE_PULSE, [{"shard": shard} for shard in sorted(shards)], now=now)

        await self.database.commit(transaction())
