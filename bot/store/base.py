"""What every group of queries shares."""

import logging
from collections.abc import AsyncIterator
from typing import Any

from sqlalchemy import ClauseElement, Insert, Table, bindparam, insert

from bot.store.database import Database

CAMPAIGN: Any = bindparam("campaign_id")
FIRST_BATCH, LARGEST_BATCH = 11, 256
"""How many rows are read at a time. Most readers want one page, so the batches start small and double."""

log = logging.getLogger("warroom")


def insert_into(table: Table) -> Insert:
    return insert(table).values({column: bindparam(column.name) for column in table.c})


class Queries:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._run, self._look_up = database.run, database.look_up
        self._reported: set[tuple[int, str]] = set()

    def report_damage(self, campaign: int, what: str) -> None:
        """Name what is damaged in the log, once."""
        if (campaign, what) not in self._reported:
            self._reported.add((campaign, what))
            log.error("Campaign %s is damaged: %s cannot be read.", campaign, what)

    async def _back_from(self, query: ClauseElement, number: int, most: int, **values: object) -> AsyncIterator[Any]:
        """Yield rows from one revision back, reading only as far as the caller does.

        The query returns the rows of the `most` revisions that come last `before` one, each starting with its number.
        """
        before, read = number + 1, self._look_up
        while True:
            rows = await read(query, before=before, most=most, **values)
            for row in rows:
                yield row
            if len(rows) < most:
                return
            before, most, read = rows[-1][0], min(2 * most, LARGEST_BATCH), self._run
