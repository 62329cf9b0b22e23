"""PostgreSQL: a small pool, which connects again by itself."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

import asyncpg
from asyncpg.pool import PoolConnectionProxy
from sqlalchemy import URL, ClauseElement, NullPool, func, select
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store.database import (
    Call,
    Compiled,
    Conflict,
    Database,
    Malformed,
    Rows,
    StorageError,
    T,
    Transaction,
    Unanswered,
)
from bot.store.schema import SchemaWork, migrate

CONNECTIONS = 5
PATIENCE = 8
"""The seconds to wait for a connection, or for an answer."""
LARGEST_BATCH = 200
MIGRATION_LOCK = int.from_bytes(b"warroom")
BROKEN = (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError, asyncpg.PostgresConnectionError)
FAILURES = (*BROKEN, asyncpg.PostgresError)
RACES = (asyncpg.UniqueViolationError, asyncpg.ForeignKeyViolationError, asyncpg.TransactionRollbackError)


class Postgres(Database):
    shared = True
    erasures = Path("warroom-erased.txt")

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), PATIENCE)
        except FAILURES:
            self._pool.terminate()

    async def run(self, statement: ClauseElement, /, **values: Any) -> Rows:
        async with self._connection() as connection:
            return await _run(connection, Call(statement, **values))

    async def commit(self, transaction: Transaction[T]) -> T:
        async with self._connection() as connection, connection.transaction():
            try:
                call = next(transaction)
                while True:
                    call = transaction.send(await _run(connection, call))
            except StopIteration as end:
                return cast(T, end.value)

    async def scrub(self) -> None:
        """Leave it to autovacuum."""

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator["PoolConnectionProxy[asyncpg.Record]"]:
        # PostgreSQL's own messages may quote a row, so only an error's kind is passed on.
        connected = False
        try:
            async with self._pool.acquire(timeout=PATIENCE) as connection:
                connected = True
                yield connection
        except RACES:
            raise Conflict from None
        except asyncpg.DataCorruptedError:
            raise Malformed("PostgreSQL met damaged data") from None
        except FAILURES as error:
            kind = Unanswered if connected and isinstance(error, BROKEN) else StorageError
            raise kind(f"PostgreSQL met {type(error).__name__}") from None


async def connect(url: URL, migrations: Path) -> Postgres:
    """Connect to a database that exists. Of processes that start at once, one migrates it while the rest wait."""
    await work_on_schema(url, lambda connection: migrate(connection, migrations))
    with _opening(url):
        pool = await asyncpg.create_pool(
            url.render_as_string(hide_password=False),
            min_size=1,
            max_size=CONNECTIONS,
            max_inactive_connection_lifetime=0,
            timeout=PATIENCE,
            command_timeout=PATIENCE,
            reset=_leave_as_it_is,
        )
    return Postgres(pool)


async def work_on_schema(url: URL, work: SchemaWork) -> None:
    engine = create_async_engine(
        "postgresql+asyncpg://", async_creator=partial(connect_once, url), poolclass=NullPool, hide_parameters=True
    )
    with _opening(url):
        async with engine.begin() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            await connection.run_sync(work)


@contextmanager
def _opening(url: URL) -> Iterator[None]:
    try:
        yield
    except (*FAILURES, DBAPIError, StorageError, OverflowError, ValueError) as error:
        why = str(getattr(error, "orig", error)) or "it did not answer"
        raise StorageError(f"Cannot open the PostgreSQL database {url.database}: {why}.") from None


async def connect_once(url: URL) -> "asyncpg.Connection[asyncpg.Record]":
    """Return a connection for long work, on which no statement times out."""
    return await asyncpg.connect(url.render_as_string(hide_password=False), timeout=PATIENCE)


async def _leave_as_it_is(connection: object) -> None:
    """Spare the round trip by which the pool would reset a session. Nothing here changes one."""


async def _run(connection: "PoolConnectionProxy[asyncpg.Record]", call: Call) -> Rows:
    compiled, batch = _compile(call.statement), call.batch
    rows = [compiled.bind(call.values | each) for each in ([{}] if batch is None else batch)]
    try:
        if batch is None:
            return [tuple(row) for row in await connection.fetch(compiled.sql, *rows[0])]
        # In parts, since each call has only so long.
        for first in range(0, len(rows), LARGEST_BATCH):
            await connection.executemany(compiled.sql, rows[first : first + LARGEST_BATCH])
        return []
    except TimeoutError:
        # A rollback would wait without end for a server that has gone silent.
        connection.terminate()
        raise


@cache
def _compile(statement: ClauseElement) -> Compiled:
    return Compiled.of(statement, dialect(paramstyle="numeric_dollar"))  # type: ignore[no-untyped-call]
