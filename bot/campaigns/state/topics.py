"""Finding one faction's ledger entries, or one person's notices, without reading anybody else's.

A topic is a faction's figure, or a private audience. The desk lists them as they first come up, and a revision has a
bit for each of its own. Past 63 they share bits, so whoever searches must still check what is found.
"""

from collections.abc import AsyncIterator, Collection, Iterable

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import Desk
from bot.campaigns.state.records import Record, decode_entries, decode_record
from bot.store.queries import Store
from engine.audiences import EVERYONE, Viewer, parts
from engine.game import FactionId
from engine.ledger import Entry

BITS = 63
PERSONAL = "personal"


def note_topics(desk: Desk, record: Record, entries: Iterable[Entry]) -> int:
    """Return a revision's bits, having listed any topic that is new."""
    topics = {_account(entry.faction, entry.figure) for entry in entries}
    topics.update(part for report in record.reports for part in parts(report.audience) if part != EVERYONE)
    if record.personal:
        topics.add(PERSONAL)
    if not topics:
        return 0
    desk.topics += sorted(topics.difference(desk.topics))
    return _bits(desk, topics)


async def entries_of(
    store: Store, campaign: Campaign, accounts: Collection[tuple[FactionId, str]]
) -> AsyncIterator[Entry]:
    """Yield the ledger entries of some factions' figures, newest first."""
    bits = _bits(campaign.desk, {_account(*account) for account in accounts})
    async for _, entries in store.entries_on(bits, campaign.id, campaign.number):
        for entry in reversed(decode_entries(entries)):
            if (entry.faction, entry.figure) in accounts:
                yield entry


async def records_for(store: Store, campaign: Campaign, viewer: Viewer, most: int) -> AsyncIterator[Record]:
    """Yield the records that may hold a notice for a viewer, newest first. The caller expects to want `most`."""
    bits = _bits(campaign.desk, {PERSONAL, *viewer.audiences})
    async for _, record in store.records_on(bits, campaign.id, campaign.number, most):
        yield decode_record(record)


def _account(faction: FactionId, figure: str) -> str:
    return f"{faction} {figure}"


def _bits(desk: Desk, topics: Collection[str]) -> int:
    return sum({1 << place % BITS for place, topic in enumerate(desk.topics) if topic in topics})
