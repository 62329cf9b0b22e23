"""Backups, and moving from SQLite to PostgreSQL."""

import asyncio
from itertools import count
from random import Random

import pytest
from sqlalchemy import select, text

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create, Delete, FullExport, Restore
from bot.campaigns.commands.progress import Adjust, End
from bot.cli import main
from bot.store.forgetting import Forgetting
from bot.store.tables import metadata, side_channels
from engine.rulesets import rule_sets
from engine.rulesets.nb.state import TREASURY
from tests.support.service_harness import GM, ServiceHarness, open_service

URL = "sqlite:///warroom.db"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", URL)


async def warroom(*arguments):
    return await asyncio.to_thread(main, arguments)


async def contents(service):
    return {table.name: sorted(await service.store.database.run(select(table))) for table in metadata.sorted_tables}


async def test_a_backup_taken_in_mid_play_is_whole_and_private_and_plays_on(tmp_path):
    async with open_service(URL) as service:
        await service.start("nb")
        start = await service.campaign()

        async def give():
            for _ in count():
                await service.do(GM, Adjust("Amber", "treasury", 1, "A gift"))

        await service.do(GM, Adjust("Amber", "treasury", 1, "Before the backup"))
        giving = asyncio.create_task(give())
        assert await warroom("backup", "copy.db") == 0
        giving.cancel()
    assert {path.name for path in tmp_path.iterdir()} == {"warroom.db", "copy.db"}
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600

    (tmp_path / "copy.db").replace("warroom.db")
    async with open_service(URL) as service:
        service.next_interaction += 10**6
        assert await service.store.database.run(text("PRAGMA integrity_check")) == [("ok",)]
        restored = await service.campaign()
        assert restored.game.has(1, TREASURY) - start.game.has(1, TREASURY) == restored.number - start.number > 0
        await service.play_on(Random(1), 30)
        assert (await service.campaign()).number > restored.number + 10


async def test_a_backup_that_cannot_be_made_is_refused_and_leaves_nothing(tmp_path, monkeypatch, capsys):
    async def refusal(file):
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        assert await warroom("backup", file) == 1
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
        return capsys.readouterr().err

    assert "unable to open" in await refusal("copy.db")
    async with open_service(URL):
        pass
    assert "already exists" in await refusal("warroom.db")
    assert "No such file or directory" in await refusal("missing/copy.db")
    (tmp_path / "warroom.db").write_text("name,price\n" * 100)
    assert "not a database" in await refusal("copy.db")
    monkeypatch.setenv("DATABASE_URL", "postgresql:///warroom")
    assert "pg_dump" in await refusal("copy.db")


async def test_a_whole_database_moves_to_postgresql(postgres_url, monkeypatch, capsys):
    async with open_service(URL) as service:
        await service.start("nb")
        await service.play_on(Random(3), 80)
        deleted = ServiceHarness(service.store, channel=2)
        await deleted.do(GM, Create("nb", "Gone"))
        await deleted.do(GM, Delete())
        listing = (await service.campaign()).listing
        await service.store.append(1, [], listing, listing, {"photo.jpg": bytes(range(256))})
        await service.store.add_post(1, 1, 2**62, 2**62)
        await service.store.database.run(side_channels.insert().values(campaign_id=1, channel_id=7))
        await service.store.save_pulses([0], 1)
        await Forgetting(service.store.database).note_absences([5], 1, [])
        rows, views = await contents(service), await service.views(1)
    assert all(rows.values())

    assert await warroom("transfer", "warroom.db") == 1
    assert "Set DATABASE_URL" in capsys.readouterr().err
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    assert await warroom("transfer", "missing.db") == 1
    assert await warroom("transfer", "warroom.db") == 0
    assert await warroom("transfer", "warroom.db") == 1
    assert "has campaigns already" in capsys.readouterr().err

    async with open_service(postgres_url) as service:
        service.next_interaction += 10**6
        assert await contents(service) == rows
        assert await service.views(1) == views
        await service.play_on(Random(1), 20)
        another = ServiceHarness(service.store, channel=3)
        await another.do(GM, Create("nb", "New"))
        assert (await another.campaign()).id == 3


async def test_a_transfer_takes_only_a_warroom_database_from_a_folder_of_any_name(
    postgres_url, tmp_path, monkeypatch, capsys
):
    async with open_service(URL) as service:
        await service.do(GM, Create("nb", "Test"))
    (tmp_path / "old?").mkdir()
    (tmp_path / "warroom.db").rename("old?/warroom.db")
    (tmp_path / "old?/empty.db").touch()
    before = set(tmp_path.rglob("*"))
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    assert await warroom("transfer", "old?/empty.db") == 1
    assert "not a Warroom database" in capsys.readouterr().err
    assert await warroom("transfer", "old?/warroom.db") == 0
    assert "Copied 1 campaign" in capsys.readouterr().out
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("key", rule_sets())
async def test_a_campaign_is_restored_from_before_its_start_and_after_its_end(key):
    async with open_service() as early, open_service() as late, open_service() as restored:
        await early.do(GM, Create(key, "Test"))
        await early.do(1, Join("Amber"))
        await late.start(key)
        await late.do(GM, End())
        for channel, service in enumerate((early, late), start=1):
            copy = ServiceHarness(restored.store, channel)
            await copy.do(GM, Restore((await service.do(GM, FullExport())).files["campaign-full.json"]))
            assert (await copy.campaign()).game == (await service.campaign()).game


async def test_one_campaign_moves_to_postgresql_by_its_export(postgres_url):
    async with open_service(URL) as old, open_service(postgres_url) as new:
        await old.start("nb")
        await old.play_on(Random(3), 80)
        before = await old.export(1)
        await new.do(GM, Restore((await old.do(GM, FullExport())).files["campaign-full.json"]))
        after = await new.export(1)
        assert after["history"][:-1] == before["history"]
        assert all(after[part] == before[part] for part in ("standings", "ledger", "board", "rolls"))
        await new.play_on(Random(1), 20)
