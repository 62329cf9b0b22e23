"""SQLite: one connection used by one task at a time, and another for looking up a few rows."""

import asyncio
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import URL, ClauseElement, Connection
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.privately import keep_private
from bot.store.database import Batch, Conflict, Database, Rows, Runner, StorageError
from bot.store.schema import migrate

PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Sqlite(Database):
    shared = False

    def __init__(self, connection: AsyncConnection, driver: aiosqlite.Connection, path: Path | None) -> None:
        self._connection = connection
        self._driver = driver
        self._reader = sqlite3.connect(path, isolation_level=None) if path else None
        self._turn = asyncio.Lock()
        self._closed = False

    @classmethod
    async def connect(cls, url: URL, migrations: Path) -> "Sqlite":
        """Open the file, creating it if need be."""
        path = file_of(url)
        engine = create_async_engine(
            url.set(drivername="sqlite+aiosqlite"), isolation_level="AUTOCOMMIT", hide_parameters=True
        )
        try:
            if path:
                _prepare(path)
            async with engine.connect() as connection:
                await connection.run_sync(_migrate, migrations, path)
                for pragma in PRAGMAS:
                    await connection.exec_driver_sql(f"PRAGMA {pragma}")
            connection = await engine.connect()
        except (OSError, DBAPIError, StorageError) as error:
            await engine.dispose()
            why = str(getattr(error, "orig", error)).rstrip(".")
            raise StorageError(f"Cannot open the database {url.database}: {why}.") from error
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver is not None
        return cls(connection, driver, path)

    async def close(self) -> None:
        async with self._turn:
            self._closed = True
            if self._reader:
                self._reader.close()
            await self._connection.close()
            await self._connection.engine.dispose()

    async def run(self, statement: ClauseElement, /, **values: Any) -> Rows:
        async with self._turn:
            return await self._run(statement, **values)

    async def look_up(self, statement: ClauseElement, /, **values: Any) -> Rows:
        """Read on the event loop: a few rows cost less than the trip to a thread, and in WAL wait for no writer."""
        if self._reader is None:
            return await self.run(statement, **values)
        sql, constants = _compile(statement)
        try:
            return self._reader.execute(sql, constants | values).fetchall()
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Runner]:
        async with self._turn:
            try:
                await self._execute("BEGIN IMMEDIATE")
                yield self._run
                await self._execute("COMMIT")
            except BaseException:
                if not self._closed:
                    await self._driver.rollback()
                raise

    async def scrub(self) -> None:
        async with self._turn:
            await self._execute("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _run(self, statement: ClauseElement, batch: Batch = None, /, **values: Any) -> Rows:
        sql, constants = _compile(statement)
        return await self._execute(sql, constants | values, batch)

    async def _execute(self, sql: str, values: dict[str, Any] | None = None, batch: Batch = None) -> Rows:
        if self._closed:
            raise StorageError("the database has been closed")
        try:
            if batch is None:
                return list(await self._driver.execute_fetchall(sql, values))
            await self._driver.executemany(sql, [(values or {}) | each for each in batch])
            return []
        except sqlite3.IntegrityError as error:
            raise Conflict from error
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error


def file_of(url: URL) -> Path | None:
    """Return a SQLite database's file, if it has one."""
    is_file = url.drivername == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(str(url.database)) if is_file else None


def open_existing(path: Path) -> closing[sqlite3.Connection]:
    """Open a file as it is: neither created nor migrated."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None))


def back_up(database: Path, copy: Path) -> None:
    """Copy a database as of one moment, without holding up its writer. The copy appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=copy.parent) as folder, open_existing(database) as source:
            unfinished = Path(folder, copy.name).resolve()
            unfinished.touch(mode=0o600)
            source.execute("VACUUM INTO ?", [str(unfinished)])
            unfinished.replace(copy)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot copy {database} to {copy}: {getattr(error, 'strerror', error)}.") from error


@cache
def _compile(statement: ClauseElement) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params or {})


def _prepare(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    for suffix in ("", "-wal", "-shm"):
        keep_private(Path(f"{path.resolve()}{suffix}"))


def _migrate(connection: Connection, migrations: Path, path: Path | None) -> None:
    def keep_a_copy(schema: str) -> None:
        if path:
            back_up(path, path.with_stem(f"{path.stem}-schema-{schema}"))

    # The sqlite3 module starts no transaction for DDL, and a migration must not be left half done.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    migrate(connection, migrations, keep_a_copy)
    connection.exec_driver_sql("COMMIT")
