"""Moving a whole database from SQLite to PostgreSQL."""

import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import URL, Table

from bot.store.copies import copy_of_warroom, open_existing
from bot.store.database import StorageError, read_url
from bot.store.opening import open_database
from bot.store.tables import metadata


async def transfer(file: Path, url_text: str) -> int:
    """Fill an empty PostgreSQL database from a file, all or nothing, and return the number of campaigns."""
    url = read_url(url_text)
    if url.drivername != "postgresql":
        raise StorageError("Set DATABASE_URL to the PostgreSQL database that is to take the campaigns.")
    await (await open_database(url_text)).close()
    # A copy is of one moment, and can be migrated while the file stays as it is.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        copy = Path(folder, "copy.db")
        copy_of_warroom(file, copy)
        await (await open_database(str(URL.create("sqlite", database=str(copy))))).close()
        with open_existing(copy) as source:
            return await _fill(url, source)


async def _fill(url: URL, source: sqlite3.Connection) -> int:
    from bot.store.postgres import FAILURES, connect_once

    tables = metadata.sorted_tables
    try:
        target = await connect_once(url)
        try:
            await target.execute(f"BEGIN; LOCK {', '.join(table.name for table in tables)}")
            if await target.fetchval("SELECT count(*) FROM campaigns"):
                raise StorageError(f"The PostgreSQL database {url.database} has campaigns already. Use an empty one.")
            for table in tables:
                await target.execute(f"DELETE FROM {table.name}")
                await target.copy_records_to_table(table.name, columns=table.c.keys(), records=_rows(source, table))
            # Old buttons carry the ids of deleted campaigns too, so none may be given out again.
            for (last,) in source.execute("SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'"):
                await target.execute("SELECT setval(pg_get_serial_sequence('campaigns', 'id'), $1)", last)
            campaigns = int(await target.fetchval("SELECT count(*) FROM campaigns"))
            await target.execute("COMMIT")
        finally:
            await target.close()
    except FAILURES as error:
        raise StorageError(f"The transfer did not finish: PostgreSQL met {type(error).__name__}.") from None
    return campaigns


def _rows(source: sqlite3.Connection, table: Table) -> Iterator[list[object]]:
    """Yield a table's rows in their columns' types. SQLite keeps a boolean as a number."""
    types = [column.type.python_type for column in table.c]
    for row in source.execute(f"SELECT {', '.join(table.c.keys())} FROM {table.name}"):
        yield [None if cell is None else kind(cell) for kind, cell in zip(types, row, strict=True)]
