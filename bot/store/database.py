"""The connection: opened, migrated, and used by one task at a time."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import aiosqlite
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, ClauseElement, Connection, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

MIGRATIONS = Path(__file__).with_name("migrations")
PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST")

Rows = Sequence[Sequence[Any]]


class StorageError(Exception):
    """The database cannot be used. The message holds no parameters, so it is safe to log."""


class Conflict(Exception):
    """A key is taken: somebody else wrote first."""


class Runner(Protocol):
    """Runs a statement, which must be a constant, and returns its rows."""

    async def __call__(self, statement: ClauseElement, /, **values: Any) -> Rows: ...


def sqlite_url(text: str) -> URL:
    """Return DATABASE_URL with its driver filled in."""
    try:
        url = make_url(text)
    except ArgumentError as error:
        raise StorageError("DATABASE_URL is not a URL. For a file, write sqlite:///warroom.db") from error
    if url.get_backend_name() != "sqlite":
        raise StorageError(f"DATABASE_URL names {url.get_backend_name()}, and Warroom runs on SQLite only.")
    return url.set(drivername="sqlite+aiosqlite")


class Database:
    """SQLAlchemy writes the SQL, once for each statement, and aiosqlite runs it.

    Through SQLAlchemy's async connection a statement makes several trips to aiosqlite's thread, which alone costs more
    than a whole command may. Here it makes one.
    """

    def __init__(self, connection: AsyncConnection, driver: aiosqlite.Connection) -> None:
        self._connection = connection
        self._driver = driver
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, url_text: str, migrations: Path = MIGRATIONS) -> "Database":
        """Connect, creating the file if need be, and bring the tables up to date."""
        url = sqlite_url(url_text)
        engine = create_async_engine(url, isolation_level="AUTOCOMMIT", hide_parameters=True)
        try:
            if url.database and url.database != ":memory:":
                _create_privately(Path(url.database))
            async with engine.connect() as connection:
                await connection.run_sync(_migrate, migrations)
            connection = await engine.connect()
            for pragma in PRAGMAS:
                await connection.exec_driver_sql(f"PRAGMA {pragma}")
        except (OSError, DBAPIError, CommandError) as error:
            await engine.dispose()
            why = "a newer Warroom made it" if isinstance(error, CommandError) else getattr(error, "orig", error)
            raise StorageError(f"Cannot open the database {url.database}: {why}.") from error
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver is not None
        return cls(connection, driver)

    async def close(self) -> None:
        """Finish what is in hand, and disconnect."""
        async with self._turn:
            await self._connection.close()
            await self._connection.engine.dispose()

    async def run(self, statement: ClauseElement, /, **values: Any) -> Rows:
        """Run one statement as a transaction of its own."""
        async with self._turn:
            return await self._run(statement, **values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Runner]:
        """Run several statements, all or none."""
        async with self._turn:
            try:
                await self._execute("BEGIN IMMEDIATE")
                yield self._run
                await self._execute("COMMIT")
            except BaseException:
                await self._driver.rollback()
                raise

    async def _run(self, statement: ClauseElement, /, **values: Any) -> Rows:
        sql, constants = _compile(statement)
        return await self._execute(sql, constants | values)

    async def _execute(self, sql: str, values: dict[str, Any] | None = None) -> Rows:
        try:
            return list(await self._driver.execute_fetchall(sql, values))
        except sqlite3.IntegrityError as error:
            raise Conflict from error
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error


@cache
def _compile(statement: ClauseElement) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params or {})


def _create_privately(path: Path) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


def _migrate(connection: Connection, migrations: Path) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    # The sqlite3 module starts no transaction for DDL, and a migration must not be left half done.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    try:
        command.upgrade(config, "head")
    except BaseException:
        connection.exec_driver_sql("ROLLBACK")
        raise
    connection.exec_driver_sql("COMMIT")
