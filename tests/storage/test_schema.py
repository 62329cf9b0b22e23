"""Opening a database: its tables, its migrations and who can read it."""

import asyncio
import shutil
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.replies import Look, Show
from bot.settings import Settings
from bot.store.database import StorageError
from bot.store.opening import open_database
from bot.store.schema import MIGRATIONS
from bot.store.tables import metadata
from tests.support.service_harness import GM, open_service, text_of

SECOND_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", "0003"
def upgrade():
    op.add_column("campaigns", sa.Column("motto", sa.String))
"""
OPEN = """
import asyncio, pathlib, sys
from bot.store.opening import open_database
async def main():
    print("ready", flush=True)
    await (await open_database(input(), pathlib.Path(sys.argv[1]))).close()
asyncio.run(main())
"""


def later_release(tmp_path, more=""):
    migrations = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "9999_second.py").write_text(SECOND_MIGRATION + more)
    return migrations


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir() if path.is_file()}


async def differences_from_the_tables(url):
    engine = create_async_engine(url.replace("sqlite:", "sqlite+aiosqlite:").replace("sql:", "sql+asyncpg:"))
    async with engine.connect() as connection:
        found = await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata))
    await engine.dispose()
    return found


async def test_a_new_database_matches_the_tables(either_url):
    await (await open_database(either_url)).close()
    assert await differences_from_the_tables(either_url) == []


async def test_a_new_file_is_private_and_syncs_every_commit(tmp_path):
    database = await open_database(f"sqlite:///{tmp_path}/data/warroom.db")
    pragmas = [await database.run(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert pragmas == [[("wal",)], [(2,)], [(1,)]]
    assert set(modes(tmp_path / "data").values()) == {0o600}
    await database.close()


async def test_files_that_others_could_read_are_made_private(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_service("sqlite:///warroom.db") as service:
        await service.start("nb")
        (tmp_path / ".env").write_text("DISCORD_TOKEN=secret")
        for name in modes(tmp_path):
            (tmp_path / name).chmod(0o664)
        Settings.load()
        await (await open_database("sqlite:///warroom.db")).close()
        assert modes(tmp_path) == dict.fromkeys([".env", "warroom.db", "warroom.db-wal", "warroom.db-shm"], 0o600)


async def test_a_later_release_migrates_the_database_and_this_one_then_refuses_it(either_url, tmp_path):
    async with open_service(either_url) as service:
        await service.start("nb")
    database = await open_database(either_url, later_release(tmp_path))
    assert await database.run(text("SELECT channel_id, motto FROM campaigns")) == [(1, None)]
    await database.close()
    before = {name: (tmp_path / name).read_bytes() for name in modes(tmp_path)}
    with pytest.raises(StorageError, match="a newer Warroom made it"):
        await open_database(either_url)
    assert {name: (tmp_path / name).read_bytes() for name in modes(tmp_path)} == before


async def test_a_file_is_backed_up_before_a_migration_and_not_otherwise(tmp_path):
    url = f"sqlite:///{tmp_path}/warroom.db"
    async with open_service(url) as service:
        await service.start("nb")
        views = await service.views(1)
    await (await open_database(url)).close()
    assert list(modes(tmp_path)) == ["warroom.db"]
    await (await open_database(url, later_release(tmp_path))).close()
    assert modes(tmp_path) == {"warroom.db": 0o600, "warroom-schema-0003.db": 0o600}
    async with open_service(f"sqlite:///{tmp_path}/warroom-schema-0003.db") as service:
        assert await service.views(1) == views


async def test_there_is_no_migration_without_its_backup(tmp_path):
    url = f"sqlite:///{tmp_path}/warroom.db"
    await (await open_database(url)).close()
    (tmp_path / "warroom-schema-0003.db").mkdir()
    with pytest.raises(StorageError, match="Cannot copy"):
        await open_database(url, later_release(tmp_path))
    assert await differences_from_the_tables(url) == []


async def test_a_migration_that_fails_leaves_nothing_half_done(either_url, tmp_path):
    await (await open_database(either_url)).close()
    with pytest.raises(StorageError):
        await open_database(either_url, later_release(tmp_path, '    op.execute("NONSENSE")'))
    assert await differences_from_the_tables(either_url) == []


async def test_of_two_processes_that_start_at_once_one_migrates(either_url, tmp_path):
    migrations = later_release(tmp_path, '    print("migrating"); __import__("time").sleep(1)')
    pipe = asyncio.subprocess.PIPE
    processes = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", OPEN, migrations, stdin=pipe, stdout=pipe)
        for _ in range(2)
    ]
    for process in processes:
        await process.stdout.readline()
    outputs = await asyncio.gather(*(process.communicate(f"{either_url}\n".encode()) for process in processes))
    assert sorted(out for out, _ in outputs) == [b"", b"migrating\n"]
    assert [process.returncode for process in processes] == [0, 0]


async def test_the_largest_id_that_a_button_can_hold_finds_no_campaign(either_url):
    async with open_service(either_url) as service:
        await service.do(GM, Create("nb", "Test"))
        reply = await service.campaigns.follow(service.caller(GM), Look(2**63 - 1, Show("status")))
        assert "has been deleted" in text_of(reply)


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("warroom.db", "not a URL"),
        ("postgresql://me:hunter2@127.0.0.1:port/warroom", "not a URL"),
        ("mysql://me:hunter2@127.0.0.1/warroom", "SQLite or PostgreSQL"),
    ],
)
async def test_a_url_that_cannot_be_used_is_refused_without_its_password(url, why):
    with pytest.raises(StorageError, match=why) as refusal:
        await open_database(url)
    assert "hunter2" not in str(refusal.value)


async def test_a_wrong_password_is_named_but_not_shown(postgres_url):
    url = make_url(postgres_url).set(drivername="postgres", password="hunter2@/")
    with pytest.raises(StorageError, match="password authentication failed") as refusal:
        await open_database(url.render_as_string(hide_password=False))
    assert "hunter2" not in str(refusal.value)
