"""SQLite: one connection used by one task at a time, and another for looking up a few rows."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import aiosqlite
from sqlalchemy import URL, ClauseElement, Connection, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.privately import keep_private
from bot.store.copies import back_up, erasures_of, file_of, is_malformed, lenient_text
from bot.store.database import Call, Compiled, Conflict, Database, Malformed, Rows, StorageError, T, Transaction
from bot.store.mending import mend
from bot.store.schema import SchemaWork, migrate

# The last is a first read, which takes the lock by which `warroom restore` knows that the file is in use.
PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "schema_version")
RACES = (sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY, sqlite3.SQLITE_CONSTRAINT_UNIQUE, sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY)
BETWEEN_MENDINGS = 600
"""The seconds before a file is rebuilt again. On a failing or full disk, every command would otherwise try."""
CHECKPOINT = text("PRAGMA wal_checkpoint(TRUNCATE)")
W = TypeVar("W")


class Sqlite(Database):
    shared = False

    def __init__(self, connection: AsyncConnection, driver: aiosqlite.Connection, path: Path | None) -> None:
        self._connection = connection
        self._driver = driver
        self._driver.text_factory = lenient_text
        self.path = path
        self._reader = sqlite3.connect(path, isolation_level=None) if path else None
        if self._reader:
            self._reader.text_factory = lenient_text
        self.erasures = path and erasures_of(path)
        self._mend_from = 0.0
        self._turn = asyncio.Lock()
        self._closed = False

    async def close(self) -> None:
        async with self._turn:
            self._closed = True
            if self._reader:
                self._reader.close()
            await self._connection.close()
            await self._connection.engine.dispose()

    async def run(self, statement: ClauseElement, /, **values: Any) -> Rows:
        async with self._turn:
            try:
                return await self._in_thread(_run, Call(statement, **values))
            except Malformed:
                await self._mend()
                return await self._in_thread(_run, Call(statement, **values))

    async def look_up(self, statement: ClauseElement, /, **values: Any) -> Rows:
        """Read on the event loop: a few rows cost less than the trip to a thread, and in WAL wait for no writer."""
        if self._reader is None:
            return await self.run(statement, **values)
        try:
            return _run(self._reader, Call(statement, **values))
        except sqlite3.Error as error:
            if is_malformed(error):
                return await self.run(statement, **values)
            raise StorageError(str(error)) from error

    async def commit(self, transaction: Transaction[T]) -> T:
        async with self._turn:
            try:
                return await self._in_thread(_commit, transaction)
            except Malformed:
                await self._mend()
                raise

    async def mend(self) -> None:
        """Rebuild a file that has been found damaged. Writers wait meanwhile."""
        async with self._turn:
            await self._mend()

    async def scrub(self) -> None:
        async with self._turn:
            await self._in_thread(_run, Call(CHECKPOINT))

    async def _mend(self) -> None:
        if self.path and time.monotonic() >= self._mend_from:
            self._mend_from = time.monotonic() + BETWEEN_MENDINGS
            await asyncio.to_thread(mend, self.path)

    async def _in_thread(self, work: Callable[[sqlite3.Connection, W], T], argument: W) -> T:
        """Do some work in one trip to aiosqlite's thread. It has no public name for that, so its version is pinned."""
        if self._closed:
            raise StorageError("the database has been closed")
        try:
            return cast(T, await self._driver._execute(work, self._driver._conn, argument))  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) in RACES:
                raise Conflict from error
            raise (Malformed if is_malformed(error) else StorageError)(str(error)) from error


def _run(connection: sqlite3.Connection, call: Call) -> Rows:
    compiled = _compile(call.statement)
    if call.batch is None:
        return connection.execute(compiled.sql, compiled.bind(call.values)).fetchall()
    connection.executemany(compiled.sql, [compiled.bind(call.values | each) for each in call.batch])
    return []


def _commit(connection: sqlite3.Connection, transaction: Transaction[T]) -> T:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        try:
            call = next(transaction)
            while True:
                call = transaction.send(_run(connection, call))
        except StopIteration as end:
            return cast(T, end.value)


@cache
def _compile(statement: ClauseElement) -> Compiled:
    return Compiled.of(statement, sqlite.dialect())


async def connect(url: URL, migrations: Path) -> Sqlite:
    """Open the file, creating it if need be, and migrate it."""
    path = file_of(url)

    def keep_a_copy(schema: str) -> None:
        if path:
            back_up(path, path.with_stem(f"{path.stem}-schema-{schema}"))

    connection = await _open(url, lambda connection: migrate(connection, migrations, keep_a_copy))
    driver = (await connection.get_raw_connection()).driver_connection
    assert driver is not None
    return Sqlite(connection, driver, path)


async def work_on_schema(url: URL, work: SchemaWork) -> None:
    connection = await _open(url, work)
    await connection.close()
    await connection.engine.dispose()


async def _open(url: URL, work: SchemaWork) -> AsyncConnection:
    path = file_of(url)
    engine = create_async_engine(
        url.set(drivername="sqlite+aiosqlite"), isolation_level="AUTOCOMMIT", hide_parameters=True
    )
    try:
        if path:
            _prepare(path)
        try:
            await _set_up(engine, work)
        except Malformed:
            assert path
            await asyncio.to_thread(mend, path)
            await _set_up(engine, work)
        return await engine.connect()
    except BaseException as error:
        await engine.dispose()
        if not isinstance(error, OSError | DBAPIError | StorageError):
            raise
        why = str(getattr(error, "orig", error)).rstrip(".")
        advice = " If you have a backup, use warroom restore." * _is_unreadable(getattr(error, "orig", error))
        raise StorageError(f"Cannot open the database {url.database}: {why}.{advice}") from error


async def _set_up(engine: AsyncEngine, work: SchemaWork) -> None:
    async with engine.connect() as connection:
        # Before any migration, which would otherwise leave old rows in the file for an erasure to miss.
        await connection.exec_driver_sql("PRAGMA secure_delete=ON")
        await connection.run_sync(_all_or_nothing, work)
        for pragma in PRAGMAS:
            await connection.exec_driver_sql(f"PRAGMA {pragma}")


def _is_unreadable(error: BaseException) -> bool:
    return is_malformed(error) or getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB


def _prepare(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    for suffix in ("", "-wal", "-shm"):
        keep_private(Path(f"{path.resolve()}{suffix}"))


def _all_or_nothing(connection: Connection, work: SchemaWork) -> None:
    # The sqlite3 module starts no transaction for DDL, and a migration must not be left half done.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    try:
        work(connection)
    except DBAPIError as error:
        if not is_malformed(error.orig or error):
            raise
        connection.exec_driver_sql("ROLLBACK")
        raise Malformed("it is damaged. Use warroom restore") from error
    connection.exec_driver_sql("COMMIT")
