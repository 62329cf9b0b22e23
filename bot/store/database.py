"""What the store needs of a database, whichever DATABASE_URL names."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from sqlalchemy import URL, ClauseElement, Dialect, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.sql.compiler import SQLCompiler

Rows = Sequence[Sequence[Any]]
Batch = Sequence[dict[str, Any]] | None
T = TypeVar("T")


class StorageError(Exception):
    """The database cannot be used. The message holds no parameters, so it is safe to log."""


class Unanswered(StorageError):
    """The connection broke after a statement was sent, so it may have been carried out."""


class Malformed(StorageError):
    """The database has found one of its own pages damaged."""


class Conflict(Exception):
    """Somebody else got there first: a key is taken, or the campaign that a row belongs to is deleted."""


class Compiled(NamedTuple):
    """A statement in one database's words, the values that it holds, and the names of those that it must be given."""

    sql: str
    constants: dict[str, Any]
    wanted: frozenset[str]
    in_order: Sequence[str]

    @classmethod
    def of(cls, statement: ClauseElement, dialect: Dialect) -> "Compiled":
        compiled = statement.compile(dialect=dialect)
        assert isinstance(compiled, SQLCompiler)
        wanted = frozenset(name for parameter, name in compiled.bind_names.items() if parameter.required)
        constants = {name: value for name, value in compiled.params.items() if name not in wanted}
        return cls(str(compiled), constants, wanted, compiled.positiontup or [])

    def bind(self, values: dict[str, Any]) -> list[Any]:
        """Return all of the statement's values in order, if it is given just those that it wants."""
        if values.keys() != self.wanted:
            missing, surplus = sorted(self.wanted - values.keys()), sorted(values.keys() - self.wanted)
            raise TypeError(f"A statement lacks the parameters {missing}, and has no use for {surplus}")
        known = self.constants | values if self.constants else values
        return [known[name] for name in self.in_order]


class Call:
    """A statement, which must be a constant, and its values. With a batch, it runs once for each of it."""

    def __init__(self, statement: ClauseElement, batch: Batch = None, /, **values: Any) -> None:
        self.statement, self.batch, self.values = statement, batch, values


Transaction = Generator[Call, Rows, T]
"""Yields each call, and is sent its rows. It awaits nothing, so the whole of it can run in the database's thread."""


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
    than a whole command may. Here a whole transaction makes one.
    """

    shared: ClassVar[bool]
    """Whether it is made for several processes to use at once."""
    erasures: Path | None
    """The file that lists erased accounts. It is outside the database, which a restore replaces."""

    @abstractmethod
    async def run(self, statement: ClauseElement, /, **values: Any) -> Rows:
        """Run one statement as a transaction of its own."""

    async def look_up(self, statement: ClauseElement, /, **values: Any) -> Rows:
        """Read one row, or a page of them, by an index."""
        return await self.run(statement, **values)

    @abstractmethod
    async def commit(self, transaction: Transaction[T]) -> T:
        """Run several statements, all or none."""

    @abstractmethod
    async def scrub(self) -> None:
        """Clear what has been deleted out of the database's files, as far as that is up to Warroom."""

    @abstractmethod
    async def close(self) -> None:
        """Finish what is in hand, and disconnect."""
