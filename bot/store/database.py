"""What the store needs of a database, whichever DATABASE_URL names."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, Protocol

from sqlalchemy import URL, ClauseElement, make_url
from sqlalchemy.exc import ArgumentError

MIGRATIONS = Path(__file__).with_name("migrations")

Rows = Sequence[Sequence[Any]]
Batch = Sequence[dict[str, Any]] | None


class StorageError(Exception):
    """The database cannot be used. The message holds no parameters, so it is safe to log."""


class Unanswered(StorageError):
    """The connection broke after a statement was sent, so it may have been carried out."""


class Conflict(Exception):
    """A key is taken: somebody else wrote first."""


class Runner(Protocol):
    """Runs a statement, which must be a constant, and returns its rows. With a batch, it runs once for each of it."""

    async def __call__(self, statement: ClauseElement, batch: Batch = None, /, **values: Any) -> Rows: ...


def read_url(text: str) -> URL:
    """Return DATABASE_URL, with `sqlite` or `postgresql` for its driver."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StorageError("DATABASE_URL is not a URL. For a file, write sqlite:///warroom.db") from None
    backend = url.get_backend_name()
    if backend not in ("sqlite", "postgresql", "postgres"):
        raise StorageError(f"DATABASE_URL names {backend}, and Warroom runs on SQLite or PostgreSQL.")
    return url.set(drivername="sqlite" if backend == "sqlite" else "postgresql")


class Database(ABC):
    """SQLAlchemy writes the SQL, once for each statement, and the driver runs it.

    Through SQLAlchemy's async connection a statement makes several trips to aiosqlite's thread, which alone costs more
    than a whole command may. Here it makes one.
    """

    shared: ClassVar[bool]
    """Whether it is made for several processes to use at once."""

    @staticmethod
    async def open(url_text: str, migrations: Path = MIGRATIONS) -> "Database":
        """Connect, and bring the tables up to date."""
        url = read_url(url_text)
        if url.drivername == "sqlite":
            from bot.store.sqlite import Sqlite

            return await Sqlite.connect(url, migrations)
        if find_spec("asyncpg") is None:
            raise StorageError("PostgreSQL needs the postgres extra: uv run --extra postgres warroom")
        from bot.store.postgres import Postgres

        return await Postgres.connect(url, migrations)

    @abstractmethod
    async def run(self, statement: ClauseElement, /, **values: Any) -> Rows:
        """Run one statement as a transaction of its own."""

    async def look_up(self, statement: ClauseElement, /, **values: Any) -> Rows:
        """Read one row, or a page of them, by an index."""
        return await self.run(statement, **values)

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Runner]:
        """Run several statements, all or none."""

    @abstractmethod
    async def scrub(self) -> None:
        """Clear what has been deleted out of the database's files, as far as that is up to Warroom."""

    @abstractmethod
    async def close(self) -> None:
        """Finish what is in hand, and disconnect."""
