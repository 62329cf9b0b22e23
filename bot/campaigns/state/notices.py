"""Finding one person's private notices without reading anybody else's."""

from collections.abc import AsyncIterator

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.records import Record, decode_record
from bot.store.queries import Store
from engine.audiences import EVERYONE, Viewer, parts

PERSONAL = "personal"
"""Stands for whoever a notice for one person is for, which keeps people's ids out of the table."""


def readers_of(record: Record) -> set[str]:
    """Return each faction, side or role to which a revision writes in private."""
    readers: set[str] = {part for report in record.reports for part in parts(report.audience) if part != EVERYONE}
    return readers | {PERSONAL} if record.personal else readers


async def records_for(store: Store, campaign: Campaign, viewer: Viewer, most: int) -> AsyncIterator[Record]:
    """Yield the records that may hold a notice for a viewer, newest first. The caller expects to want `most`."""
    async for record in store.records_for([PERSONAL, *viewer.audiences], campaign.id, campaign.number, most):
        yield decode_record(record)
