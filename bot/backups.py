"""The daily backup of a SQLite database."""

import asyncio
from collections.abc import Callable

from bot.jobs import Jobs
from bot.store.copies import back_up_daily
from bot.store.database import Database, Malformed, StorageError
from bot.store.sqlite import Sqlite
from bot.times.moments import DAY


def daily_backups(database: Database, days: int, now: Callable[[], int]) -> Jobs:
    """Return the job, which has a connection and a thread of its own, so that play goes on."""

    async def work(_: int) -> float | None:
        if not (days and isinstance(database, Sqlite) and database.path):
            return None
        try:
            await asyncio.to_thread(back_up_daily, database.path, now(), days)
        except Malformed:
            await database.mend()
            raise
        except OSError as error:
            raise StorageError(f"Cannot keep backups: {error}") from error
        return DAY - now() % DAY

    return Jobs(work)
