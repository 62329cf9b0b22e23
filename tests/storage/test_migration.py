"""From format 1 to format 2, by the bot and by Alembic's own commands. test_released.py plays the samples on."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing

import asyncpg
import pytest

from bot.campaigns.commands.lifecycle import Restore
from bot.campaigns.commands.undo import Undo
from bot.campaigns.exports.export import verify
from bot.campaigns.replies import decode_link
from bot.campaigns.state.campaign import Campaign
from bot.store.opening import open_database
from bot.store.queries import Stored
from bot.store.schema import MIGRATIONS
from engine.ledger import book
from migrations.format1 import Converter
from tests.storage.sql import assert_sql_agrees
from tests.storage.test_released import KEYS, SAMPLES, assert_shows, database, released
from tests.support.service_harness import GM, ServiceHarness, is_refusal, open_service, text_of

pytestmark = pytest.mark.usefixtures("undrawn")


async def fill_as_released(url, key, tmp_path):
    """Give a PostgreSQL database the first migration's tables, and a sample's rows."""
    first = shutil.copytree(MIGRATIONS, tmp_path / "first", ignore=shutil.ignore_patterns("000[2-9]*"))
    await (await open_database(url, first)).close()
    target = await asyncpg.connect(url)
    with closing(sqlite3.connect(f"file:{SAMPLES / key}.sqlite?immutable=1", uri=True)) as source:
        for table in ("campaigns", "revisions", "people", "files", "drafts"):
            rows = source.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in rows.description]
            records = [(*row[:2], bool(row[2])) for row in rows] if table == "people" else rows
            await target.copy_records_to_table(table, columns=columns, records=records)
    await target.execute("SELECT setval('campaigns_id_seq', 2)")
    await target.close()


@pytest.fixture(params=["sqlite", "postgres"])
def on_postgres(request):
    return request.param == "postgres" and request.getfixturevalue("postgres_url")


async def old_database(key, on_postgres, tmp_path):
    if on_postgres:
        await fill_as_released(on_postgres, key, tmp_path)
    return on_postgres or database(key, tmp_path)


@pytest.mark.parametrize("key", KEYS)
async def test_every_revision_comes_along_as_it_does_from_an_export(key, on_postgres, tmp_path, caplog):
    then = released(key, "battle")
    async with open_service(await old_database(key, on_postgres, tmp_path), then["channel"]) as service:
        service.next_interaction = 10**13
        await assert_shows(service, then)
        campaign = await service.campaign()
        revisions, books = await service.store.revisions(campaign.id), Counter()
        for revision in revisions:
            game = Campaign.decode(Stored(0, revision.number, revision.snapshot)).game
            assert book(books, revision.entries) == game.balances()

        copy = ServiceHarness(service.store, channel=999)
        content = (SAMPLES / f"{key}-battle.json").read_bytes()
        assert verify(content)[0].faults == []
        await copy.do(GM, Restore(content))
        exported = (await service.store.revisions((await copy.campaign()).id))[:-1]
        assert [each[2:4] + each[5:] for each in exported] == [each[2:4] + each[5:] for each in revisions][
            : len(exported)
        ]

        user, confirm = then["confirm"]["user"], decode_link(then["confirm"]["button"])
        reply = await service.confirm(user, await service.campaigns.follow(service.caller(user), confirm))
        assert not is_refusal(reply), text_of(reply)
        await service.do(GM, Undo("From the top", to=f"{campaign.game.round_name} 1"))
        await assert_sql_agrees(service)
    assert "damaged" not in caplog.text


def test_a_reserves_postings_become_entries_through_a_trimmed_account_and_an_undo():
    converter = Converter()

    def entries(reserve, *account):
        side = {"name": "Red", "colour": "red", "reserve": reserve, "account": account}
        snapshot = json.dumps({"desk": {}}) + "\n" + json.dumps({"round": 2, "sides": {"1": side}})
        return [
            (entry["round"], entry["figure"], entry["amount"], entry["balance"], entry["reason"])
            for entry in converter.snapshot(snapshot.encode())[1]
        ]

    first, second, spent = (1, "Income", {"HQ": 100}), (2, "Income", {"HQ": 100}), (2, "Levy", {"HQ": -100})
    assert entries({"HQ": 100}, first) == [(1, "HQ reserve", 100, 100, "Income")]
    assert entries({"HQ": 100}, first) == []
    assert entries({"HQ": 100}, first, second, spent) == [
        (2, "HQ reserve", 100, 200, "Income"),
        (2, "HQ reserve", -100, 100, "Levy"),
    ]
    assert entries({"HQ": 0}, second, spent, spent) == [(2, "HQ reserve", -100, 0, "Levy")]
    assert entries({"HQ": 100}, first, second, spent) == [(2, "HQ reserve", 100, 100, "Undo")]
    assert entries({"HQ": 100}, first) == []


async def test_the_usual_alembic_commands_work_from_a_checkout(on_postgres, tmp_path):
    url = await old_database("nb", on_postgres, tmp_path)
    checkout = tmp_path / "checkout"
    shutil.copytree(MIGRATIONS, checkout / "migrations")
    shutil.copy(MIGRATIONS.with_name("alembic.ini"), checkout)

    async def alembic(*arguments, works=True):
        command, env = [sys.executable, "-m", "alembic", *arguments], os.environ | {"DATABASE_URL": url}
        done = await asyncio.to_thread(subprocess.run, command, cwd=checkout, env=env, capture_output=True, text=True)
        assert (done.returncode == 0) == works, done.stderr
        return done.stdout

    assert await alembic("current") == "0001\n"
    await alembic("upgrade", "head")
    assert "no downgrades" in await alembic("downgrade", "-1", works=False)
    assert "No new upgrade operations" in await alembic("check")
    async with open_service(url, released("nb", "battle")["channel"]) as service:
        await assert_sql_agrees(service)
    await alembic("revision", "--autogenerate", "--rev-id", "9999", "-m", "Add nothing")
    assert "-> 9999 (head), Add nothing" in await alembic("history")
