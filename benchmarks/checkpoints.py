"""Putting a SQLite database back as it was, whatever tables it has.

Rows that have been added are deleted, and changed numbers and text are restored. Changed blobs and deleted rows are
not, so an erasure cannot be taken back. It all goes through the store's own connection: a write through another, or a
copy of the file, would empty that one's caches and slow the next command.
"""

from contextlib import asynccontextmanager
from itertools import groupby

COLUMNS = """
    SELECT t.name, '"' || c.name || '"', c.pk FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%' AND (c.pk OR c.type != 'BLOB') ORDER BY t.name, c.cid
"""


class Checkpoints:
    def __init__(self, service):
        self._driver, self._depth = service.store.database._driver, 0

    @asynccontextmanager
    async def saved(self):
        """Yield a function that puts the database back. Checkpoints can be nested."""
        self._depth += 1
        save, restore = [], []
        for table, rows in groupby(await self._driver.execute_fetchall(COLUMNS), lambda row: row[0]):
            is_key = {column: bool(pk) for _, column, pk in rows}
            keys = [column for column in is_key if is_key[column]] or list(is_key)
            copy, columns, key = f"saved_{self._depth}_{table}", ", ".join(is_key), ", ".join(keys)
            save += [
                f"CREATE TEMP TABLE IF NOT EXISTS {copy} AS SELECT {columns} FROM {table}",
                f"DELETE FROM {copy}",
                f"INSERT INTO {copy} SELECT {columns} FROM {table}",
            ]
            restore += [
                f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} EXCEPT SELECT {key} FROM {copy})",
                f"UPDATE {table} AS new SET ({columns}) = ({_of('old', is_key)})"
                f" FROM (SELECT * FROM {copy} EXCEPT SELECT {columns} FROM {table}) AS old"
                f" WHERE ({_of('new', keys)}) = ({_of('old', keys)})",
            ]
        await self._run(save)
        try:
            yield lambda: self._run(restore)
        finally:
            self._depth -= 1

    @asynccontextmanager
    async def taken_back(self):
        async with self.saved() as restore:
            yield
            await restore()

    async def _run(self, statements):
        await self._driver.executescript(f"BEGIN; {'; '.join(statements)}; COMMIT")


def _of(table, columns):
    return ", ".join(f"{table}.{column}" for column in columns)
