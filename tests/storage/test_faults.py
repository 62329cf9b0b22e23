"""A full disk and a lost server: a clear refusal, nothing half done, and play goes on afterwards."""

import asyncio
import os

import asyncpg
import pytest
from sqlalchemy import text

from bot.campaigns.orders.course import Adjust
from bot.campaigns.orders.joining import Join
from bot.campaigns.orders.keeping import Create
from bot.campaigns.replies import Show
from bot.store.database import Database, StorageError
from bot.store.queries import Revision
from engine.rulesets.nb.state import TREASURY
from tests.storage.cluster import running_cluster
from tests.support.office import GM, Office, is_refusal, open_office, text_of

GIFT = Adjust("Amber", "treasury", 1, "A private remark")


async def treasury(office):
    return (await office.campaign()).game.has(1, TREASURY)


async def test_a_full_file_says_not_saved_loses_nothing_and_recovers(tmp_path, caplog):
    async with open_office(f"sqlite:///{tmp_path}/warroom.db") as office:
        await office.start("nb")
        before, run = await treasury(office), office.store.database.run
        [(pages,)] = await run(text("PRAGMA page_count"))
        await run(text(f"PRAGMA max_page_count={pages + 2}"))
        replies = [await office.send(GM, GIFT) for _ in range(40)]
        refusals = [text_of(reply) for reply in replies if is_refusal(reply)]
        assert 0 < len(refusals) < 40
        assert all("Not saved" in refusal for refusal in refusals)
        assert await treasury(office) == before + 40 - len(refusals)
        assert not is_refusal(await office.ask(1, Show("standings")))
        assert "disk is full" in caplog.text
        assert "private remark" not in caplog.text

        campaign = await office.campaign()
        with pytest.raises(StorageError):
            await office.store.create(
                campaign.listing._replace(channel=2),
                [Revision(1, None, None, b"", b"")],
                {"a.jpg": os.urandom(10**5)},
                None,
            )
        assert await office.store.count_campaigns(1) == 1

        await run(text("PRAGMA max_page_count=1000000"))
        await office.do(GM, GIFT)
        assert await treasury(office) == before + 41 - len(refusals)
        assert await run(text("PRAGMA integrity_check")) == [("ok",)]


async def test_a_server_that_stops_says_not_saved_and_is_found_again(caplog):
    with running_cluster() as cluster, cluster.database() as url:
        async with open_office(url) as office:
            await office.do(GM, Create("nb", "Test"))
            for user, mode in enumerate(("fast", "immediate"), start=1):
                await asyncio.to_thread(cluster.stop, mode)
                replies = await asyncio.gather(*(office.ask(user, Join(mode)) for _ in range(20)))
                assert all("Not saved" in text_of(reply) for reply in replies)
                with pytest.raises(StorageError, match="Cannot open the PostgreSQL database"):
                    await Database.open(url)
                await asyncio.to_thread(cluster.start)
                await office.do(user, Join(mode))
            assert list((await office.campaign()).game.by_name()) == ["fast", "immediate"]
    assert cluster.password not in caplog.text


async def test_a_write_that_gets_no_answer_is_said_to_be_in_doubt(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.store.postgres.PATIENCE", 2)
    async with open_office(postgres_url) as office:
        await office.start("nb")
        other = await asyncpg.connect(postgres_url)
        await other.execute("BEGIN; LOCK revisions IN SHARE MODE")
        assert "Perhaps not saved" in text_of(await office.send(GM, GIFT))
        assert "Perhaps not saved" in text_of(await Office(office.store, channel=2).send(GM, Create("nb", "Test")))
        await other.close()
        await office.do(GM, GIFT)


async def test_a_closed_database_is_a_storage_error(either_url):
    async with open_office(either_url) as office:
        pass
    with pytest.raises(StorageError):
        await office.store.undelivered()
    with pytest.raises(StorageError):
        await office.store.save_pulses([0], 1)
