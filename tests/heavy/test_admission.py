"""Rights before files, one job each, the bot's own room, and campaigns that are too large."""

import asyncio
import time
from random import Random

import pytest

from bot.admission import ONE_AT_A_TIME, ROOM, Admission, admission
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.lifecycle import Create, FullExport, Restore
from bot.campaigns.exports.attachments import attach
from bot.campaigns.replies import Caller, Reply, Show
from bot.campaigns.writing.playing import NOT_A_COORDINATOR, NOT_A_MEMBER
from bot.store.sizes import sizes_of
from bot.workers import in_worker, worker
from engine.audiences import EVERYONE
from engine.refusal import Refusal
from engine.reports import Report, Sheet
from tests.heavy import samples
from tests.support.service_harness import GM, ServiceHarness, is_refusal, text_of

FILE = ("file.png", samples.picture((20, 20), "PNG"))


@pytest.fixture
def fetched(cogs, monkeypatch):
    """The addresses of the files that the bot has fetched."""
    urls, fetch = [], cogs.env.bot.http.get_from_cdn
    monkeypatch.setattr(cogs.env.bot.http, "get_from_cdn", lambda url: urls.append(url) or fetch(url))
    return urls


@pytest.mark.parametrize(
    ("ruleset", "command", "options", "why"),
    [
        ("brushwar", "gm import", {"kind": "prices", "file": FILE}, NOT_A_COORDINATOR),
        ("brushwar", "gm announce", {"photo": FILE}, NOT_A_COORDINATOR),
        ("brushwar", "map background", {"picture": FILE}, NOT_A_COORDINATOR),
        ("brushwar", "gm restore", {"file": FILE}, "is being played here"),
        ("brushwar", "brushwar buy", {"file": FILE}, NOT_A_MEMBER),
        ("frontline", "frontline muster", {"file": FILE}, NOT_A_MEMBER),
    ],
)
async def test_a_strangers_file_is_never_fetched(cogs, fetched, ruleset, command, options, why):
    await cogs.set_up(ruleset)
    assert why in await cogs.eve.refusal(command, **options)
    assert fetched == []


async def test_the_file_of_a_form_is_not_fetched_once_its_sender_has_lost_the_right(cogs, fetched):
    await cogs.set_up("numbers")
    await cogs.ann.do("map background", picture=FILE)
    assert len(fetched) == 1
    form = await (await cogs.ann.choices()).tap("Map background")
    await cogs.ann.do("gm people coordinator", user=cogs.bob.actor, change="replace")
    assert (await form.fill(picture=FILE)).refused
    assert len(fetched) == 1


@pytest.mark.parametrize("view", ["chronicle", "export", "chart"])
async def test_of_one_persons_flood_one_is_done_and_so_is_anothers(service, view):
    await service.start("nb")
    *flood, other = await asyncio.gather(*(service.ask(user, Show(view)) for user in [1] * 55 + [2]))
    assert sum(ONE_AT_A_TIME in text_of(reply) for reply in flood) == 54
    assert sum(bool(reply.files) for reply in [*flood, other]) == 2
    assert (await service.ask(1, Show(view))).files


async def test_the_couriers_many_files_take_one_place_in_the_queue(service, monkeypatch):
    await service.start("nb")
    order, do = [], worker.do
    monkeypatch.setattr(worker, "do", lambda job, *rest: order.append(job.args[0][0].name) or do(job, *rest))

    def write(name, caller=None):
        return attach(service.store, 1, Reply([Report(EVERYONE, name, sheets=[Sheet(name, [["a"]])])]), caller)

    await asyncio.gather(*(write("post") for _ in range(5)), write("asked for", Caller(1)))
    assert order == ["post", "asked for", *["post"] * 4]


async def test_a_saved_change_has_its_receipt_even_if_its_picture_cannot_be_drawn(cogs, monkeypatch):
    async def fail(*_):
        raise Refusal("That took too long.")

    await cogs.set_up("numbers")
    await cogs.ann.do("gm start")
    monkeypatch.setattr("bot.campaigns.exports.attachments.draw", fail)
    receipt = await cogs.ann.do("map background", picture=FILE)
    assert ("✅" in receipt, "That took too long." in receipt, receipt.refused) == (True, True, False)
    assert "That took too long." in await cogs.ann.refusal("campaign map")


async def test_room_is_kept_until_the_answer_has_gone_and_small_jobs_need_none():
    door, answered, entered = Admission(), asyncio.Event(), []

    async def ask(user, size):
        caller = Caller(user, interaction=user)
        door.in_hand[user] = caller, asyncio.current_task()
        async with door.admit(caller):
            if size:
                await door.reserve(caller, size)
            entered.append(user)
        await answered.wait()

    asking = asyncio.gather(ask(1, ROOM - 1), ask(2, 2), ask(3, 0))
    await asyncio.sleep(0.01)
    assert entered == [1, 3]
    answered.set()
    await asking
    assert entered == [1, 3, 2]


async def test_past_a_crowd_newcomers_are_turned_away(service, monkeypatch):
    await service.start("nb")
    monkeypatch.setattr("bot.admission.MOST_PEOPLE", 1)
    async with admission().admit(Caller(2)):
        assert "too many files and pictures" in text_of(await service.ask(1, Show("chart")))


@pytest.mark.parametrize(("size", "records"), [(20 * 2**20, 1), (2 * 2**20, 6)], ids=["one record", "many"])
async def test_a_padded_export_adds_nothing_to_the_database(service, size, records):
    await service.start("nb")
    content = samples.padded((await service.do(GM, FullExport())).files["campaign-full.json"], size, records)
    reply = await ServiceHarness(service.store, channel=2).ask(GM, Restore(content))
    assert "unpacks to far more than" in text_of(reply)
    assert await service.store.newest_in(2) is None


async def test_the_longest_export_is_restored_whole_and_exported_again(service):
    """A hundred rounds of Battlefields for 16 come to 243 MB of snapshots, and 89 of NB for 24 are stored in 44."""
    await service.start("nb")
    content = samples.lengthened((await service.do(GM, FullExport())).files["campaign-full.json"], 1250)
    assert len(content) < 10 * 2**20
    home = ServiceHarness(service.store, channel=2)
    await home.do(GM, Restore(content))
    assert (await sizes_of(service.store, (await home.campaign()).id)).snapshots > 44 * 2**20
    sent = [hash(tuple(row)) for row in samples.rows_of(content)]
    again = samples.rows_of((await home.do(GM, FullExport())).files["campaign-full.json"])
    assert [hash(tuple(row)) for row in again[:-1]] == sent


async def test_somebody_whose_jobs_are_slow_must_let_others_have_a_turn(monkeypatch, in_process):
    monkeypatch.setattr("bot.admission.FREE_SECONDS", 0.2)
    monkeypatch.setattr("bot.admission.ALLOWANCE", 0.1)
    door = Admission()

    async def ask(user, seconds):
        async with door.admit(Caller(user)):
            await in_worker(time.sleep, seconds)

    await asyncio.gather(ask(1, 0.6), ask(2, 0))
    await ask(2, 0)
    with pytest.raises(Refusal, match=r"others need a turn.*in 1 minute"):
        await ask(1, 0)


@pytest.mark.parametrize("command", [Show("chronicle"), Show("export"), FullExport()])
async def test_a_history_too_large_to_hold_is_refused(service, monkeypatch, command):
    await service.start("nb")
    monkeypatch.setattr("bot.campaigns.exports.encoded.LARGEST_HISTORY", 100)
    reply = await service.send(GM, command)
    assert is_refusal(reply)
    assert "This campaign is too large for" in text_of(reply)


async def test_a_sheet_that_awaits_confirm_is_kept_as_read_and_not_as_sent(service):
    await service.do(GM, Create("brushwar", "Test"))
    content = "name,category,price\nCafé,tank,5\n".encode("cp1252") + b"\n" * 40_000
    asked = await service.ask(GM, Import("prices", content))
    assert len(await service.store.draft(asked.buttons[0].link.draft, GM)) < 4000
    assert "The prices sheet is in" in text_of(await service.confirm(GM, asked))


async def test_a_chronicle_that_cannot_hold_every_map_keeps_the_last(service, monkeypatch):
    await service.start("numbers")
    await service.play_on(Random(1), 90)
    whole = await service.chronicle()
    monkeypatch.setattr("bot.campaigns.exports.chronicle.LARGEST_FILE", len(whole) * 2 // 3)
    page = await service.chronicle()
    assert 0 < page.count("<img") < whole.count("<img") == page.count("<img") + page.count("is left out")
    assert page.rindex("<img") > page.rindex("is left out")
