"""How far each campaign's notices have been delivered, by whom, and in which messages."""

from sqlalchemy import bindparam, exists, select, update

from bot.store.base import CAMPAIGN, Queries, insert_into
from bot.store.checksums import checked, with_checksum
from bot.store.tables import campaigns, posts, revisions

_THIS = campaigns.c.id == CAMPAIGN
_HELD = campaigns.c.leased_to == bindparam("holder")
UNDELIVERED = select(campaigns.c.id).where(
    exists().where(revisions.c.campaign_id == campaigns.c.id, revisions.c.number > campaigns.c.delivered)
)
DELIVERY = select(campaigns.c.delivered, campaigns.c.delivery).where(_THIS)
SAVE_DELIVERY = update(campaigns).where(_THIS).values(delivered=bindparam("through"), delivery=bindparam("progress"))
TAKE_LEASE = (
    update(campaigns)
    .where(_THIS, campaigns.c.leased_to.is_(None) | _HELD | (campaigns.c.leased_until <= bindparam("now")))
    .values(leased_to=bindparam("holder"), leased_until=bindparam("until"))
    .returning(campaigns.c.id)
)
DROP_LEASE = update(campaigns).where(_THIS, _HELD).values(leased_to=None, leased_until=None)
POSTS = select(posts.c.revision, posts.c.channel_id, posts.c.message_id).where(posts.c.campaign_id == CAMPAIGN)
ADD_POST = insert_into(posts)


class DeliveryQueries(Queries):
    async def undelivered(self) -> list[int]:
        return [row[0] for row in await self._run(UNDELIVERED)]

    async def delivery(self, campaign: int) -> tuple[int, bytes | None]:
        """Return the revision through which all is delivered, and the courier's notes on the rest."""
        rows = await self._look_up(DELIVERY, campaign_id=campaign)
        return next(((through, checked(notes, campaign)) for through, notes in rows), (0, None))

    async def save_delivery(self, campaign: int, through: int, progress: bytes) -> None:
        await self._run(
            SAVE_DELIVERY, campaign_id=campaign, through=through, progress=with_checksum(progress, campaign)
        )

    async def take_lease(self, campaign: int, holder: str, now: int, until: int) -> bool:
        """Take or renew the sole right to deliver a campaign's notices, unless another holds it or it is deleted."""
        return bool(await self._run(TAKE_LEASE, campaign_id=campaign, holder=holder, now=now, until=until))

    async def drop_lease(self, campaign: int, holder: str) -> None:
        await self._run(DROP_LEASE, campaign_id=campaign, holder=holder)

    async def posts(self, campaign: int) -> list[tuple[int, int, int]]:
        """Return the revision, channel and id of each message posted."""
        return [(row[0], row[1], row[2]) for row in await self._run(POSTS, campaign_id=campaign)]

    async def add_post(self, campaign: int, revision: int, channel: int, message: int) -> None:
        await self._run(ADD_POST, campaign_id=campaign, revision=revision, channel_id=channel, message_id=message)
