"""The ledger's rows. One that fails its checksum is left out."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import json
from msgspec.structs import asdict, astuple
from sqlalchemy import Integer, String, bindparam, case, delete, func, select

from bot.store.base import CAMPAIGN, FIRST_BATCH, Queries, insert_into
from bot.store.checksums import checksum
from bot.store.database import Call, Transaction
from bot.store.rows import Revision
from bot.store.tables import entries
from engine.ledger import Account, Entry

ROWS_AT_A_TIME = 1000


_ITS = entries.c.campaign_id == CAMPAIGN
_ROWS = select(
    entries.c.revision, entries.c.place, entries.c.checksum, *(entries.c[name] for name in Entry.__struct_fields__)
)
_HOLDER = case((entries.c.of_side, bindparam("side", type_=Integer)), else_=bindparam("faction", type_=Integer))
_WANTED = (
    _ITS,
    entries.c.figure == func.coalesce(bindparam("figure", type_=String), entries.c.figure),
    entries.c.holder == func.coalesce(_HOLDER, entries.c.holder),
)
_LATEST = (
    select(entries.c.revision)
    .distinct()
    .where(*_WANTED, entries.c.revision < bindparam("before"))
    .order_by(entries.c.revision.desc())
    .limit(bindparam("most"))
    .correlate(None)
)
_ACCOUNT = entries.c.of_side, entries.c.holder, entries.c.figure
ENTRIES = _ROWS.where(_ITS).order_by(entries.c.revision, entries.c.place)
ENTRIES_BEFORE = _ROWS.where(*_WANTED, entries.c.revision.in_(_LATEST)).order_by(
    entries.c.revision.desc(), entries.c.place.desc()
)
SUMS = (
    select(*_ACCOUNT, func.sum(entries.c.amount))
    .where(_ITS, entries.c.revision <= bindparam("number"))
    .group_by(*_ACCOUNT)
)
ADD_ENTRY = insert_into(entries)
DROP_ENTRIES = delete(entries).where(_ITS, entries.c.revision == bindparam("revision"))
DROP_ENTRY = DROP_ENTRIES.where(entries.c.place == bindparam("place"))


class LedgerQueries(Queries):
    async def entries(self, campaign: int, number: int) -> list[Entry]:
        """Return the whole ledger, as far as one revision."""
        booked = await self.entries_by_revision(campaign)
        return [entry for revision in booked if revision <= number for entry in booked[revision]]

    async def entries_by_revision(self, campaign: int) -> defaultdict[int, list[Entry]]:
        booked = defaultdict(list)
        for row in await self._run(ENTRIES, campaign_id=campaign):
            if entry := self._entry(campaign, row):
                booked[row[0]].append(entry)
        return booked

    async def entries_back_from(
        self, campaign: int, number: int, faction: int | None, side: int | None, figure: str | None = None
    ) -> AsyncIterator[Entry]:
        """Yield a faction's entries and a side's, newest first. None stands for all, and 0 for none."""
        wanted = {"campaign_id": campaign, "faction": faction, "side": side, "figure": figure}
        async for row in self._back_from(ENTRIES_BEFORE, number, FIRST_BATCH, **wanted):
            if entry := self._entry(campaign, row):
                yield entry

    async def sums(self, campaign: int, number: int) -> dict[Account, int]:
        """Return what the rows add up to, as a host's query would find them: unchecked."""
        rows = await self._run(SUMS, campaign_id=campaign, number=number)
        return {Account(bool(of_side), holder, figure): int(total) for of_side, holder, figure, total in rows}

    async def drop_damaged_entries(self, campaign: int) -> None:
        for row in await self._run(ENTRIES, campaign_id=campaign):
            if not self._entry(campaign, row):
                await self._run(DROP_ENTRY, campaign_id=campaign, revision=row[0], place=row[1])

    def _entry(self, campaign: int, row: Sequence[Any]) -> Entry | None:
        revision, _, stored, *values, of_side, halves = row
        values += bool(of_side), bool(halves)
        if isinstance(revision, int) and stored == checksum(json.encode(values), campaign, revision):
            return Entry(*values)
        self.report_damage(campaign, f"an entry of revision {revision!r:.12}")
        return None


def add_entries(campaign: int, revisions: Iterable[Revision]) -> Transaction[None]:
    rows = _rows(campaign, revisions)
    while batch := list(islice(rows, ROWS_AT_A_TIME)):
        yield Call(ADD_ENTRY, batch, campaign_id=campaign)


def _rows(campaign: int, revisions: Iterable[Revision]) -> Iterator[dict[str, Any]]:
    for revision in revisions:
        for place, entry in enumerate(revision.entries):
            mark = checksum(json.encode(astuple(entry)), campaign, revision.number)
            yield asdict(entry) | {"revision": revision.number, "place": place, "checksum": mark}
