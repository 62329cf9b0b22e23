"""A full disk and a lost server: a clear refusal, nothing half done, and play goes on afterwards."""

import asyncio
import os

import asyncpg
import pytest
from sqlalchemy import text

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Adjust
from bot.campaigns.replies import Show
from bot.store.database import StorageError
from bot.store.opening import open_database
from bot.store.queries import Revision
from engine.rulesets.nb.state import TREASURY
from tests.storage.cluster import running_cluster
from tests.support.service_harness import GM, ServiceHarness, is_refusal, open_service, text_of

GIFT = Adjust("Amber", "treasury", 1, "A private remark")


async def treasury(service):
    return (await service.campaign()).game.has(1, TREASURY)


async def test_a_full_file_says_not_saved_loses_nothing_and_recovers(tmp_path, caplog):
    async with open_service(f"sqlite:///{tmp_path}/warroom.db") as service:
        await service.start("nb")
        before, run = await treasury(service), service.store.database.run
        [(pages,)] = await run(text("PRAGMA page_count"))
        await run(text(f"PRAGMA max_page_count={pages + 2}"))
        replies = [await service.send(GM, GIFT) for _ in range(40)]
        refusals = [text_of(reply) for reply in replies if is_refusal(reply)]
        assert 0 < len(refusals) < 40
        assert all("Not saved" in refusal for refusal in refusals)
        assert await treasury(service) == before + 40 - len(refusals)
        assert not is_refusal(await service.ask(1, Show("standings")))
        assert "disk is full" in caplog.text
        assert "private remark" not in caplog.text

        campaign = await service.campaign()
        with pytest.raises(StorageError):
            await service.store.create(
                campaign.listing._replace(channel=2),
                [Revision(1, None, [], b"", b"")],
                {"a.jpg": os.urandom(10**5)},
                None,
            )
        assert await service.store.count_campaigns(1) == 1

        await run(text("PRAGMA max_page_count=1000000"))
        await service.do(GM, GIFT)
        assert await treasury(service) == before + 41 - len(refusals)
        assert await run(text("PRAGMA integrity_check")) == [("ok",)]


async def test_a_server_that_stops_says_not_saved_and_is_found_again(caplog):
    with running_cluster() as cluster, cluster.database() as url:
        async with open_service(url) as service:
            await service.do(GM, Create("nb", "Test"))
            for user, mode in enumerate(("fast", "immediate"), start=1):
                await asyncio.to_thread(cluster.stop, mode)
                replies = await asyncio.gather(*(service.ask(user, Join(mode)) for _ in range(20)))
                assert all("Not saved" in text_of(reply) for reply in replies)
                with pytest.raises(StorageError, match="Cannot open the PostgreSQL database"):
                    await open_database(url)
                await asyncio.to_thread(cluster.start)
                await service.do(user, Join(mode))
            assert list((await service.campaign()).game.by_name()) == ["fast", "immediate"]
    assert cluster.password not in caplog.text


async def test_a_write_that_gets_no_answer_is_said_to_be_in_doubt(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.store.postgres.PATIENCE", 2)
    async with open_service(postgres_url) as service:
        await service.start("nb")
        other = await asyncpg.connect(postgres_url)
        await other.execute("BEGIN; LOCK revisions IN SHARE MODE")
        assert "Perhaps not saved" in text_of(await service.send(GM, GIFT))
        assert "Perhaps not saved" in text_of(
            await ServiceHarness(service.store, channel=2).send(GM, Create("nb", "Test"))
        )
        await other.close()
        await service.do(GM, GIFT)


async def test_a_closed_database_is_a_storage_error(either_url):
    async with open_service(either_url) as service:
        pass
    with pytest.raises(StorageError):
        await service.store.undelivered()
    with pytest.raises(StorageError):
        await service.store.save_pulses([0], 1)
