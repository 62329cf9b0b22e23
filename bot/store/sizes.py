"""How large a campaign is, asked before any of it is read."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from bot.store.queries import Store
from bot.store.tables import files, revisions

_LENGTHS = (func.length(revisions.c[name]) for name in ("record", "entries", "snapshot"))
REVISIONS = select(*map(func.sum, _LENGTHS)).where(revisions.c.campaign_id == bindparam("campaign"))
FILES = select(files.c.name, func.length(files.c.content)).where(files.c.campaign_id == bindparam("campaign"))


class Sizes(NamedTuple):
    """In bytes, as stored."""

    records: int
    entries: int
    snapshots: int
    files: dict[str, int]


async def sizes_of(store: Store, campaign: int) -> Sizes:
    [(records, entries, snapshots)] = await store.database.run(REVISIONS, campaign=campaign)
    kept = {row[0]: row[1] for row in await store.database.run(FILES, campaign=campaign)}
    return Sizes(records or 0, entries or 0, snapshots or 0, kept)
