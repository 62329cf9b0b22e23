import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

from bot.campaigns.orders.course import Adjust, Resolve
from bot.campaigns.orders.joining import Join
from bot.campaigns.orders.keeping import Create
from bot.campaigns.replies import Show
from bot.store.database import MIGRATIONS, Database, StorageError
from bot.store.tables import metadata
from engine.rulesets.nb.commands import Pass
from engine.rulesets.nb.state import TREASURY
from tests.support.office import GM, is_refusal, open_office, text_of

SECOND_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", "0001"
def upgrade():
    op.add_column("campaigns", sa.Column("motto", sa.String))
"""


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/data/warroom.db"


def later_release(tmp_path, script):
    migrations = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "9999_second.py").write_text(script)
    return migrations


async def test_a_new_database_matches_the_tables_is_private_and_syncs_every_commit(url, tmp_path):
    database = await Database.open(url)
    assert [(await database.run(text(f"PRAGMA {name}")))[0][0] for name in ("journal_mode", "synchronous")] == [
        "wal",
        2,
    ]
    assert {path.stat().st_mode & 0o777 for path in (tmp_path / "data").iterdir()} == {0o600}
    await database.close()
    engine = create_engine(url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


async def test_a_later_release_migrates_the_database_and_this_one_then_refuses_it(url, tmp_path):
    async with open_office(url) as office:
        await office.start("nb")
    database = await Database.open(url, later_release(tmp_path, SECOND_MIGRATION))
    assert await database.run(text("SELECT channel_id, motto FROM campaigns")) == [(1, None)]
    await database.close()
    with pytest.raises(StorageError, match="a newer Warroom made it"):
        await Database.open(url)


async def test_a_migration_that_fails_leaves_nothing_half_done(url, tmp_path):
    await (await Database.open(url)).close()
    with pytest.raises(StorageError):
        await Database.open(url, later_release(tmp_path, SECOND_MIGRATION + '    op.execute("NONSENSE")'))
    with closing(sqlite3.connect(tmp_path / "data" / "warroom.db")) as connection:
        assert "motto" not in str(connection.execute("PRAGMA table_info(campaigns)").fetchall())


async def test_racing_writers_on_two_connections_lose_nothing(url):
    async with open_office(url) as one, open_office(url) as other:
        other.next_interaction += 10**6
        await one.start("nb")
        gifts = (office.do(GM, Adjust("Amber", "treasury", 1, "Race")) for office in (one, other) * 50)
        await asyncio.gather(*gifts)
        assert (await one.campaign()).game.has(1, TREASURY) == 180


async def test_a_repeated_interaction_counts_once(office):
    await office.start("nb")
    caller, gift = office.caller(GM), Adjust("Amber", "treasury", 1, "Once")
    replies = await asyncio.gather(*(office.campaigns.send(caller, gift) for _ in range(3)))
    assert sorted(map(is_refusal, replies)) == [False, True, True]
    assert (await office.campaign()).game.has(1, TREASURY) == 81


async def test_a_double_tap_on_confirm_resolves_one_step(office):
    await office.start("nb")
    confirm = (await office.ask(GM, Resolve())).buttons[0].link
    await asyncio.gather(*(office.campaigns.follow(office.caller(GM), confirm) for _ in range(3)))
    game = (await office.campaign()).game
    assert (game.step, game.handed_over) == ("Offence", False)


async def test_of_simultaneous_last_answers_one_is_still_asked_to_confirm(office):
    await office.start("nb")
    replies = await asyncio.gather(*(office.ask(user, Pass()) for user in range(1, 5)))
    assert sum("Yours is the last answer" in text_of(reply) for reply in replies) == 1


async def test_two_campaigns_created_at_once_in_a_channel_make_one(office):
    replies = await asyncio.gather(*(office.ask(user, Create("nb", "Mine")) for user in (1, 2)))
    assert sorted(map(is_refusal, replies)) == [False, True]


async def test_a_database_that_cannot_be_written_says_not_saved_and_recovers(office):
    await office.do(GM, Create("nb", "Test"))
    await office.store.database.run(text("PRAGMA query_only=ON"))
    assert "Not saved" in text_of(await office.ask(1, Join("Amber")))
    await office.store.database.run(text("PRAGMA query_only=OFF"))
    assert "Amber" not in text_of(await office.ask(1, Show("status")))
    await office.do(1, Join("Amber"))


async def test_a_lease_has_one_holder_until_it_is_dropped_or_runs_out(office):
    await office.do(GM, Create("nb", "Test"))
    store, campaign = office.store, (await office.campaign()).id
    assert await store.take_lease(campaign, "one", 0, 30)
    assert await store.take_lease(campaign, "one", 10, 40)
    await store.drop_lease(campaign, "other")
    assert not await store.take_lease(campaign, "other", 39, 70)
    assert await store.take_lease(campaign, "other", 40, 70)
    await store.drop_lease(campaign, "other")
    assert await store.take_lease(campaign, "one", 41, 70)
    assert not await store.take_lease(campaign + 1, "one", 41, 70)
