"""Connecting to whichever database DATABASE_URL names."""

from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from sqlalchemy import URL

from bot.store import sqlite
from bot.store.database import Database, StorageError, read_url
from bot.store.schema import MIGRATIONS, SchemaWork


async def open_database(url_text: str, migrations: Path = MIGRATIONS) -> Database:
    """Connect, and bring the tables up to date."""
    url = read_url(url_text)
    database: Database = await _driver(url).connect(url, migrations)
    return database


async def work_on_schema(url_text: str, work: SchemaWork) -> None:
    """Give Alembic a connection to the database as it is, in a transaction that keeps other migrations out."""
    url = read_url(url_text)
    await _driver(url).work_on_schema(url, work)


def _driver(url: URL) -> ModuleType:
    if url.drivername == "sqlite":
        return sqlite
    if find_spec("asyncpg") is None:
        raise StorageError("PostgreSQL needs the postgres extra: uv run --extra postgres warroom")
    from bot.store import postgres

    return postgres
