"""Damage is noticed, stays in its campaign, and can be gone back from."""

import asyncio
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from sqlalchemy import text

from bot.campaigns.commands.clock import SetPace
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create, Delete, FullExport, Restore
from bot.campaigns.commands.progress import Adjust
from bot.campaigns.commands.undo import Undo
from bot.campaigns.exports import export
from bot.campaigns.privacy import Privacy
from bot.campaigns.replies import Show
from bot.campaigns.state.campaign import Damaged
from bot.store import commits, revisions
from bot.store.database import Call, Conflict, StorageError
from bot.store.opening import open_database
from bot.times.moments import HOUR
from engine.rulesets import rule_sets
from engine.rulesets.nb.state import TREASURY
from tests.storage.cluster import running_cluster
from tests.storage.sql import assert_sql_agrees
from tests.storage.test_erasure import traces
from tests.storage.test_released import database, released
from tests.support.cog_harness import CogHarness
from tests.support.service_harness import GM, VIEWS, ServiceHarness, is_refusal, open_service, text_of

pytestmark = pytest.mark.usefixtures("undrawn")
GIFT = Adjust("Amber", "treasury", 1, "A gift")
CUT = "UPDATE revisions SET {0} = substr({0}, 1, 40) WHERE campaign_id = 1 AND number {1}"
NEWEST = "= (SELECT max(number) FROM revisions WHERE campaign_id = 1)"
ZERO = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.execute("UPDATE pulse SET at = at + 1")
connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
[(snapshot,)] = connection.execute("SELECT snapshot FROM revisions WHERE campaign_id = 1 ORDER BY number DESC LIMIT 1")
with open(sys.argv[1], "r+b") as file:
    file.seek(file.read().rindex(snapshot) // 4096 * 4096)
    file.write(bytes(4096))
"""


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def cut_short(store, part="snapshot", numbers=NEWEST):
    cut = f"UPDATE entries SET amount = amount + 7 WHERE campaign_id = 1 AND revision {numbers}"
    await store.database.run(text(cut if part == "entries" else CUT.format(part, numbers)))


async def in_a_dm(service, user, command):
    return await service.campaigns.send(replace(service.caller(user), guild=None, channel=999), command)


async def assert_books_agree(service):
    campaign, books = await service.campaign(), Counter()
    entries = await service.store.entries(campaign.id, campaign.number)
    for line in export.document_of(campaign, [], entries, export.Viewer(hindsight=True))["ledger"]:
        books[line["faction"], line["figure"]] += line["amount"]
    assert books == await assert_sql_agrees(service)


def zero_page(path, number, size=4096):
    with path.open("r+b") as file:
        file.seek((number - 1) * size)
        file.write(bytes(size))


def page_holding(path, campaign):
    """Return the page on which a campaign's newest snapshot begins."""
    with closing(sqlite3.connect(path)) as connection:
        newest = "SELECT snapshot FROM revisions WHERE campaign_id = ? ORDER BY number DESC"
        (snapshot,) = connection.execute(newest, [campaign]).fetchone()
    return path.read_bytes().rindex(snapshot[:200]) // 4096 + 1


@pytest.mark.parametrize("source", ["new", "released"])
async def test_no_flipped_bit_of_a_snapshot_is_read_as_a_game(source, tmp_path):
    is_new = source == "new"
    url, channel = ("sqlite://", 1) if is_new else (database("nb", tmp_path), released("nb", "battle")["channel"])
    async with open_service(url, channel) as service:
        if is_new:
            await service.start("nb")
        campaign, run = await service.campaign(), service.store.database.run
        await run(text("PRAGMA synchronous=OFF"))
        where = f"WHERE campaign_id = {campaign.id} AND number = {campaign.number}"
        [(stored,)] = await run(text(f"SELECT snapshot FROM revisions {where}"))
        flip = text(f"UPDATE revisions SET snapshot = :flipped {where}")
        for place in range(len(stored)):
            await run(flip, flipped=stored[:place] + bytes([stored[place] ^ 1 << place % 8]) + stored[place + 1 :])
            with pytest.raises(Damaged):
                await service.campaign()


async def test_the_rest_play_on_and_the_coordinator_goes_back(war, caplog):
    store, other = war.env.bot.campaigns.store, CogHarness(war.env, "Other")
    await other.set_up(first_offensive="Ann")
    await other.ann.do("gm start")
    await war.ann.do("gm pace", schedule="3h")
    await war.env.advance_time(20)
    await other.ann.do("gm pace", schedule="4h")
    before = await war.figures("treasury")
    await war.ann.do("gm adjust", faction="Bob", figure="treasury", amount=5, reason="Lost")
    await cut_short(store)

    assert "/gm undo" in await war.bob.refusal("todo")
    assert "damaged" in await war.ann.refusal("gm create", ruleset="nb", name="Over it")
    assert "coordinator" in await war.bob.refusal("gm undo", reason="Mine")
    await war.env.advance_time(4 * HOUR + 1)
    assert "Offence" in other.status()
    assert caplog.text.count("Campaign 1 is damaged") == 1

    preview = await war.ann.ask("gm undo", reason="A bad disk")
    assert "last 1 change" in preview
    assert "Nothing was changed" in await (await war.ann.ask("gm undo", reason="No")).tap("Cancel")
    assert "back at Round 1" in await preview.tap("Confirm")
    assert "was damaged" in war.posts()[-1]
    assert any("was damaged" in letter for letter in war.bob.inbox())
    assert await war.figures("treasury") == before
    await war.env.advance_time(3 * HOUR + 1)
    assert "Offence" in war.status()


async def test_its_members_keep_their_dm_commands_and_can_be_erased(either_url):
    async with open_service(either_url) as service:
        other = ServiceHarness(service.store, channel=2)
        await service.start("nb")
        await other.do(GM, Create("nb", "Sound"))
        await other.do(1, Join("Amber"))
        await service.do(GM, GIFT)
        await cut_short(service.store)

        damaged, sound = (await in_a_dm(service, 1, Show("status"))).buttons
        assert (damaged.label, sound.label) == ("Test (damaged)", "Sound")
        assert not is_refusal(await service.campaigns.follow(service.caller(1), sound.link))
        assert "damaged" in text_of(await service.campaigns.follow(service.caller(1), damaged.link))
        assert "damaged" in text_of(await in_a_dm(service, 2, Show("status")))

        assert await Privacy(service.campaigns.writer).erase(1) == 2
        await service.do(GM, Undo("Damage"))
        assert list((await service.campaign()).desk.seats) == [2, 3, 4]
        assert await traces(service.store, '"User 1"') == set()


@pytest.mark.parametrize("key", rule_sets())
async def test_going_back_keeps_the_books_and_the_dice_and_can_be_exported(key, service, seed_with):
    seeds = Random(1)
    seed_with(lambda size: seeds.randbytes(size).hex())
    await service.start(key)
    await service.play_on(Random(1), 10)
    sound = await service.campaign()
    await service.play_on(Random(2), 50)
    newest = await service.campaign()
    await cut_short(service.store, numbers=f"> {sound.number}")
    await cut_short(service.store, "entries", f"> {sound.number + 20}")

    await service.do(GM, Undo("Damage"))
    back = await service.campaign()
    assert back.game == sound.game
    assert back.desk.seed not in (sound.desk.seed, newest.desk.seed)
    assert back.desk.seed_number > newest.desk.seed_number
    assert back.desk.undone_at > newest.desk.opening
    assert newest.desk.rolled.items() <= back.desk.rolled.items()
    await service.play_on(Random(3), 20)
    await assert_books_agree(service)
    content = (await service.do(GM, FullExport())).files["campaign-full.json"]
    assert export.verify(content)[0].faults == []
    await ServiceHarness(service.store, channel=2).do(GM, Restore(content))


async def test_an_admin_deletes_it_only_if_no_coordinator_can_be_read(either_url):
    async with open_service(either_url) as service:

        async def as_admin(command):
            reply = await service.campaigns.send(replace(service.caller(9), admin=True), command)
            for button in reply.buttons[:1] if not is_refusal(reply) else []:
                reply = await service.campaigns.follow(replace(service.caller(9), admin=True), button.link)
            return text_of(reply)

        await service.start("nb")
        await cut_short(service.store)
        assert "coordinator" in await as_admin(Delete())
        await cut_short(service.store, numbers="> 0")
        assert is_refusal(await service.send(1, Delete()))
        assert "Nothing of this campaign can be read" in await as_admin(Undo("Damage"))
        assert "is deleted" in await as_admin(Delete())
        await service.start("nb")


async def test_damaged_history_costs_only_itself(service, caplog):
    await service.start("nb")
    for _ in range(3):
        await service.do(GM, GIFT)
    middle = f"= {(await service.campaign()).number - 1}"
    for part in ("record", "entries", "snapshot"):
        await cut_short(service.store, part, middle)
    await service.store.save_delivery(1, 0, b"{}")
    await service.store.database.run(text("UPDATE campaigns SET delivery = substr(delivery, 2)"))

    for view in (*VIEWS, "chronicle"):
        assert "fault" not in text_of(await service.ask(GM, Show(view))).replace("default", "")
    assert "lost to damage" in text_of(await service.ask(1, Show("history")))
    assert "Campaign 1 is damaged: the record of revision" in caplog.text
    assert "That point of the history is damaged" in text_of(await service.send(GM, Undo("A slip")))
    assert (await service.mail()).posts
    await service.play_on(Random(1), 20)
    copy = ServiceHarness(service.store, channel=2)
    await copy.do(GM, Restore((await service.do(GM, FullExport())).files["campaign-full.json"]))
    await assert_books_agree(copy)
    assert await Privacy(service.campaigns.writer).erase(1) == 2


async def test_a_damaged_file_is_left_out_and_one_that_the_game_needs_stops_it(service, caplog):
    await service.start("frontline")
    campaign = await service.campaign()
    await service.store.append(1, [], campaign.listing, campaign.listing, {"photo.jpg": b"A photo"})
    await service.store.database.run(text("UPDATE files SET content = substr(content, 2)"))
    restarted = ServiceHarness(type(service.store)(service.store.database))
    restarted.next_interaction += 10**6
    assert await restarted.store.file(1, "photo.jpg") is None
    assert "Campaign 1 is damaged: the file photo.jpg" in caplog.text
    assert "damaged" in text_of(await restarted.ask(1, Show("status")))
    await restarted.do(GM, Undo("Damage"))
    assert not (await restarted.campaign()).game.shelf


@pytest.mark.parametrize("way_out", [Undo("Damage"), Delete()])
async def test_a_zeroed_page_is_mended_and_its_campaign_goes_back_or_is_deleted(way_out, tmp_path, caplog):
    path = tmp_path / "warroom.db"
    async with open_service(f"sqlite:///{path}") as service:
        await ServiceHarness(service.store, channel=2).start("nb")
        await service.start("nb")
        for _ in range(8):
            await service.do(GM, GIFT)
    zero_page(path, page_holding(path, 2))
    async with open_service(f"sqlite:///{path}") as service:
        other = ServiceHarness(service.store, channel=2)
        service.next_interaction, other.next_interaction = 10**12, 10**13
        await other.do(GM, GIFT)
        assert "damaged" in text_of(await service.ask(1, Show("status")))
        assert "Campaign 2 is damaged" in caplog.text
        assert "Campaign 1" not in caplog.text
        await service.do(GM, way_out)
        assert await service.store.database.run(text("PRAGMA integrity_check")) == [("ok",)]
        if way_out == Delete():
            await service.start("nb")
        await assert_books_agree(service)
    [kept] = tmp_path.glob("warroom-backups/*-damaged-*/warroom.db")
    assert bytes(4096) in kept.read_bytes()


async def test_any_zeroed_page_but_the_schemas_leaves_a_database_that_plays_on(tmp_path):
    path = tmp_path / "sound.db"
    async with open_service(f"sqlite:///{path}") as service:
        for each in (service, ServiceHarness(service.store, channel=2)):
            await each.start("nb")
            await each.do(GM, SetPace("48h"))
    with closing(sqlite3.connect(path)) as connection:
        schema = {
            1,
            *connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'alembic_version'").fetchone(),
        }
    content = path.read_bytes()
    for page in range(1, len(content) // 4096 + 1):
        if page in schema or b"CREATE " in content[(page - 1) * 4096 : page * 4096]:
            continue
        (copy := tmp_path / f"{page}.db").write_bytes(content)
        zero_page(copy, page)
        async with open_service(f"sqlite:///{copy}") as service:
            await service.store.database.mend()
            for each in (service, ServiceHarness(service.store, channel=2)):
                each.next_interaction += 10**6
                if is_refusal(await each.send(GM, GIFT)):
                    reply = await each.send(GM, Undo("Damage"))
                    assert not is_refusal(reply) or "damaged" in text_of(reply) or "coordinator" in text_of(reply), page
                else:
                    assert not is_refusal(await in_a_dm(each, 1, Show("status"))), page
            await ServiceHarness(service.store, channel=3).start("nb")
            assert await service.store.database.run(text("PRAGMA integrity_check")) == [("ok",)]


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("tree", ["revisions", "sqlite_autoindex_files_1", "alembic_version"])
async def test_a_zeroed_page_that_only_leads_to_rows_costs_none_of_them(tree, upgraded, tmp_path, caplog):
    (tmp_path / "sound").mkdir()
    async with open_service(database("nb", tmp_path / "sound")) as service:
        sound = [await service.store.revisions(each) for each in (1, 2)]
    url, path = database("nb", tmp_path), tmp_path / "nb.sqlite"
    if upgraded:
        await (await open_database(url)).close()
    with closing(sqlite3.connect(path)) as connection:
        [(root,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [tree])
    zero_page(path, root)
    async with open_service(url) as service:
        assert [await service.store.revisions(each) for each in (1, 2)] == sound
    assert "is damaged" not in caplog.text


@pytest.mark.parametrize("fault", ["first page", "cut short", "no number"])
async def test_a_file_that_cannot_be_rebuilt_is_left_alone_and_the_host_is_told_to_restore(fault, tmp_path):
    url, path = database("nb", tmp_path), tmp_path / "nb.sqlite"
    if fault == "no number":
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("DELETE FROM alembic_version")
    else:
        content = path.read_bytes()
        path.write_bytes(content[:50_000] if fault == "cut short" else bytes(4096) + content[4096:])
    before = path.read_bytes()
    with pytest.raises(StorageError, match="restor"):
        await open_database(url)
    assert path.read_bytes() == before


async def test_a_released_file_with_a_zeroed_page_is_still_upgraded(tmp_path):
    url, path = database("nb", tmp_path), tmp_path / "nb.sqlite"
    zero_page(path, page_holding(path, 1))
    async with open_service(url) as service:
        assert [len(await service.store.revisions(each)) for each in (1, 2)] == [23, 18]
        assert [bool((await service.campaigns.writer.remains(each)).lost) for each in (1, 2)] == [True, False]


async def test_only_a_taken_key_is_a_conflict(either_url):
    async with open_service(either_url) as service:
        await service.do(GM, Create("nb", "Test"))
        await service.store.add_post(1, 1, 1, 1)
        with pytest.raises(Conflict):
            await service.store.add_post(1, 1, 1, 1)
        with pytest.raises(StorageError):
            await service.store.add_post(1, None, 1, 2)


async def test_a_key_that_is_always_taken_is_not_tried_for_ever(service, caplog):
    await service.start("nb")
    before = (await service.campaign()).game.has(1, TREASURY)
    await service.store.database.run(text("CREATE UNIQUE INDEX never ON revisions ((number > 0)) WHERE number > 6"))
    replies = [text_of(await service.send(GM, GIFT)) for _ in range(2)]
    assert "Not saved" in replies[1]
    assert "campaign 1 met a taken key" in caplog.text
    assert (await service.campaign()).game.has(1, TREASURY) == before + 1


@pytest.mark.parametrize("values", [{}, {"campaign": 1}, {"campaign_id": 1, "number": 1}])
async def test_a_missing_misspelt_or_surplus_parameter_is_an_error(values, either_url):
    async with open_service(either_url) as service:
        database = service.store.database
        for run in (database.run, database.look_up):
            with pytest.raises(TypeError, match="parameters"):
                await run(revisions.NEWEST, **values)
        with pytest.raises(TypeError, match="parameters"):
            await database.commit(call for call in [Call(commits.DELETE, [{"campaign_id": 1}, values])])


async def test_postgresql_losing_part_of_a_large_snapshot_is_damage_like_any_other(caplog):
    apart = (
        "SELECT current_setting('data_directory'), pg_relation_filepath(reltoastrelid) FROM pg_class"
        " WHERE relname = 'revisions'"
    )
    with running_cluster() as cluster, cluster.database() as url:
        async with open_service(url) as service:
            await service.start("nb")
            await service.do(GM, GIFT)
            run, large = service.store.database.run, Random(1).randbytes(20_000)
            await run(text(f"UPDATE revisions SET snapshot = :large WHERE number {NEWEST}"), large=large)
            [place] = await run(text(apart))
        await asyncio.to_thread(cluster.stop, "fast")
        zero_page(Path(*place), 2, size=8192)
        await asyncio.to_thread(cluster.start)
        async with open_service(url) as service:
            service.next_interaction += 10**6
            assert "/gm undo" in text_of(await service.ask(1, Show("status")))
            assert "Campaign 1 is damaged" in caplog.text
            await service.do(GM, Undo("Damage"))
            await service.do(GM, GIFT)
            assert await Privacy(service.campaigns.writer).erase(1) == 1


async def test_a_page_zeroed_under_a_running_bot_stops_no_other_deadline(war, tmp_path, chosen_url, caplog):
    if chosen_url:
        pytest.skip("Only a SQLite file is rebuilt.")
    other, path = CogHarness(war.env, "Other"), tmp_path / "warroom.db"
    await other.set_up(first_offensive="Ann")
    await other.ann.do("gm start")
    await other.ann.do("gm pace", schedule="3h")
    for hours in (9, 8, 7, 6, 5, 4, 2):
        await war.ann.do("gm pace", schedule=f"{hours}h")
    # From another process: for this one to open the file would cancel its locks.
    await asyncio.to_thread(subprocess.run, [sys.executable, "-c", ZERO, path], check=True)
    await war.env.advance_time(3 * HOUR + 1)
    assert "Offence" in other.status()
    assert "has been rebuilt" in caplog.text
    assert "Campaign 1 is damaged" in caplog.text
    assert "damaged" in await war.bob.refusal("todo")
    assert not (await war.bob.ask("help")).refused
    assert "erased from 1 campaign" in await war.bob.dm("privacy erase", confirm="ERASE")
    await war.ann.do("gm delete")
    await war.ann.do("gm create", ruleset="nb", name="Anew")
