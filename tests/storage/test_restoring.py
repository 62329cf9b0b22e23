"""Daily backups, and putting one back."""

import asyncio
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import End
from bot.campaigns.privacy import Privacy
from bot.settings import Settings
from bot.store.copies import back_up_daily
from bot.store.database import StorageError
from bot.times.moments import DAY
from engine.refusal import Refusal
from tests.storage.test_copies import URL, home, warroom  # noqa: F401
from tests.storage.test_damage import cut_short, page_holding, zero_page
from tests.storage.test_erasure import traces
from tests.storage.test_released import SAMPLES, released
from tests.support.service_harness import GM, ServiceHarness, open_service

KILLED = """
import os, sqlite3
connection = sqlite3.connect("warroom.db", isolation_level=None)
connection.execute("UPDATE campaigns SET channel_id = channel_id + 70")
os._exit(0)
"""


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def play_before_the_backup(service):
    """User 3 is erased and joins anew before the backup. User 2 is to be erased after it."""
    service.time = int(time.time()) - DAY
    await service.do(GM, Create("nb", "Test"))
    for user, name in enumerate(("Amber", "User 2", "Cobalt"), start=1):
        await service.do(user, Join(name))
    await Privacy(service.campaigns.writer).erase(3)
    service.time += 60
    await service.do(3, Join("Cobalt"))
    over = ServiceHarness(service.store, channel=2)
    over.time = service.time
    await over.start("nb", factions=2)
    await over.do(GM, End())
    service.time += 60
    return await service.campaign(), await over.campaign()


async def assert_settled(url, running, over):
    async with open_service(url) as service:
        restored = await service.campaign()
        assert restored.desk.seed != running.desk.seed
        assert restored.desk.undone_at > running.desk.opening + 100
        assert list(restored.desk.seats) == [1, 3]
        assert list(restored.game.by_name()) == ["Amber", "Faction 2", "Cobalt"]
        [notice] = (await service.mail()).posts[-1].reply.reports
        assert "restored from a backup" in notice.title
        assert (await ServiceHarness(service.store, channel=2).campaign()).desk.seed == over.desk.seed


async def test_the_bot_keeps_a_week_of_private_backups_and_an_erased_account_leaves_them(cogs, tmp_path, chosen_url):
    if chosen_url:
        pytest.skip("Only SQLite is backed up.")
    folder, account = tmp_path / "warroom-backups", b"Bob was founded"
    await cogs.set_up()
    (folder / "mine.db").touch(mode=0o600)
    await cogs.env.advance_time(DAY)
    await cogs.bob.do("privacy erase", confirm="ERASE")
    for _ in range(7):
        assert any(account in content for content in files(folder).values())
        await cogs.env.advance_time(DAY)
    assert not any(account in content for content in files(tmp_path).values())
    assert len(list(folder.glob("2*.db"))) == 7
    assert (folder / "mine.db").exists()
    assert {path.stat().st_mode & 0o077 for path in (folder, *files(tmp_path))} == {0}


async def test_a_backup_that_fails_clears_none_away(tmp_path):
    path, now = tmp_path / "warroom.db", 1_800_000_000
    async with open_service(URL) as service:
        await service.start("nb")
    back_up_daily(path, now, 7)
    zero_page(path, page_holding(path, 1))
    with pytest.raises(StorageError, match="damaged"):
        back_up_daily(path, now + 30 * DAY, 7)
    assert [path.name for path in tmp_path.glob("warroom-backups/*")] == [f"{datetime.fromtimestamp(now, UTC):%F}.db"]


async def test_a_start_after_weeks_on_an_emptied_file_leaves_good_backups_and_the_hosts_own(tmp_path):
    path, now = tmp_path / "warroom.db", int(datetime(2027, 1, 1, tzinfo=UTC).timestamp())
    async with open_service(URL) as service:
        await service.start("nb")
    for day in range(3):
        back_up_daily(path, now + day * DAY, 3)
    (tmp_path / "warroom-backups/2027-01-01-damaged-x").mkdir()
    (tmp_path / "warroom-backups/2027-01-01-mine.db").touch()
    path.write_bytes(b"")
    back_up_daily(path, now + 30 * DAY, 3)
    kept = sorted(path.stem for path in tmp_path.glob("warroom-backups/*"))
    assert kept == ["2027-01-01-mine", "2027-01-02", "2027-01-03", "2027-01-31"]


@pytest.mark.parametrize("days", ["a week", "-1", "1.5", "1000000"])
def test_the_days_to_keep_must_be_a_number(days, monkeypatch):
    monkeypatch.setenv("BACKUP_DAYS", days)
    with pytest.raises(Refusal, match="BACKUP_DAYS"):
        Settings.load()


@pytest.mark.parametrize("live", ["sound", "killed", "unreadable", "gone"])
async def test_a_restore_changes_the_seeds_and_erases_again_whatever_became_of_the_database(live, tmp_path, capsys):
    path = tmp_path / "warroom.db"
    async with open_service(URL) as service:
        running, over = await play_before_the_backup(service)
        assert await warroom("backup", "copy.db") == 0
        await Privacy(service.campaigns.writer).erase(2)
    if live in ("killed", "gone"):
        await asyncio.to_thread(subprocess.run, [sys.executable, "-c", KILLED], check=True)
        assert (tmp_path / "warroom.db-wal").stat().st_size
    if live == "unreadable":
        zero_page(path, 1)
    if live == "gone":
        path.unlink()
    backup = (tmp_path / "copy.db").read_bytes()

    assert await warroom("restore", "copy.db") == 0
    assert "Erased 1 account again, and changed the dice seed of 1 campaign" in capsys.readouterr().out
    assert (tmp_path / "copy.db").read_bytes() == backup
    assert path.stat().st_mode & 0o777 == 0o600
    await assert_settled(URL, running, over)
    [kept] = tmp_path.glob("warroom-backups/*-replaced-*")
    assert any(kept.iterdir())
    if live == "killed":
        async with open_service(f"sqlite:///{kept}/warroom.db", channel=71) as service:
            assert (await service.campaign()).id == running.id


async def test_a_restore_that_cannot_be_made_changes_nothing(tmp_path, monkeypatch, capsys):
    async def refusal(file):
        before = files(tmp_path)
        assert await warroom("restore", file) == 1
        assert files(tmp_path) == before
        return capsys.readouterr().err

    async with open_service(URL) as service:
        assert await warroom("backup", "copy.db") == 0
        command = [Path(sys.executable).with_name("warroom"), "restore", "copy.db"]
        attempt = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        assert (attempt.returncode, "Stop the bot first" in attempt.stderr) == (1, True)
        await service.start("nb")
        (tmp_path / "copy.db").unlink()
        assert await warroom("backup", "copy.db") == 0
    assert "no file" in await refusal("missing.db")
    (tmp_path / "empty.db").touch()
    assert "not a Warroom database" in await refusal("empty.db")
    (tmp_path / "text.db").write_text("name,price\n" * 100)
    assert "not a database" in await refusal("text.db")
    (tmp_path / "short.db").write_bytes((tmp_path / "copy.db").read_bytes()[:-5000])
    assert "damaged" in await refusal("short.db")
    async with open_service(f"sqlite:///{shutil.copy('copy.db', 'newer.db')}") as service:
        await service.store.database.run(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "a newer Warroom" in await refusal("newer.db")
    zero_page(tmp_path / "copy.db", page_holding(tmp_path / "copy.db", 1))
    assert "damaged" in await refusal("copy.db")
    monkeypatch.setenv("DATABASE_URL", "postgresql:///warroom")
    assert "after-restore" in await refusal("copy.db")


async def test_a_released_backup_is_restored_and_one_damaged_campaign_does_not_stop_the_rest(capsys):
    assert await warroom("restore", shutil.copy(SAMPLES / "nb.sqlite", "old.db")) == 0
    async with open_service(URL, released("nb", "battle")["channel"]) as service:
        assert "restored from a backup" in (await service.mail()).posts[-1].reply.reports[0].title
        await cut_short(service.store)
        assert await warroom("backup", "copy.db") == 0
    capsys.readouterr()
    assert await warroom("restore", "copy.db") == 0
    assert "of 1 campaign.\nCampaign 1 is damaged" in capsys.readouterr().out


async def test_a_postgresql_host_has_the_same_steps_by_command(postgres_url, monkeypatch):
    async with open_service(postgres_url) as service:
        running, over = await play_before_the_backup(service)
        tables = ("campaigns", "revisions", "people")
        for table in tables:
            await service.store.database.run(text(f"CREATE TABLE old_{table} AS SELECT * FROM {table}"))
        await Privacy(service.campaigns.writer).erase(2)
        await service.store.database.run(text("DELETE FROM campaigns"))
        for table in tables:
            await service.store.database.run(text(f"INSERT INTO {table} SELECT * FROM old_{table}"))
        assert "revisions" in await traces(service.store, "User 2")
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    assert await warroom("after-restore") == 0
    await assert_settled(postgres_url, running, over)
