"""How large a campaign is, asked before any of it is read."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from bot.store.queries import Store
from bot.store.tables import entries, files, notices, revisions

ENTRY_SIZE = 300
"""At most, the memory that an entry or a notice's row takes once it is read, apart from its text."""

_LENGTHS = (func.length(revisions.c[name]) for name in ("record", "snapshot"))
REVISIONS = select(*map(func.sum, _LENGTHS)).where(revisions.c.campaign_id == bindparam("campaign"))
_TEXT = func.length(entries.c.reason + entries.c.figure + entries.c.audience)
ENTRIES = select(func.sum(_TEXT + ENTRY_SIZE)).where(entries.c.campaign_id == bindparam("campaign"))
NOTICES = select(func.count()).where(notices.c.campaign_id == bindparam("campaign"))
FILES = select(files.c.name, func.length(files.c.content)).where(files.c.campaign_id == bindparam("campaign"))


class Sizes(NamedTuple):
    """In bytes, as they are held once read."""

    records: int
    entries: int
    snapshots: int
    files: dict[str, int]


async def sizes_of(store: Store, campaign: int) -> Sizes:
    [(records, snapshots)] = await store.database.run(REVISIONS, campaign=campaign)
    [(booked,)] = await store.database.run(ENTRIES, campaign=campaign)
    [(noticed,)] = await store.database.run(NOTICES, campaign=campaign)
    kept = {row[0]: row[1] for row in await store.database.run(FILES, campaign=campaign)}
    return Sizes((records or 0) + noticed * ENTRY_SIZE, booked or 0, snapshots or 0, kept)
