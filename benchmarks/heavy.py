"""the real process on the stand-in for Discord, under heavy files, a flood of heavy requests, and a long chronicle."""

import asyncio
import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

import psutil

from benchmarks.everything.survey import LATE_ROUND
from benchmarks.load import report
from benchmarks.wire import club_in
from bot.campaigns.commands.lifecycle import FullExport
from bot.campaigns.exports.encoded import LARGEST_FILE, LARGEST_HISTORY
from bot.photos import LARGEST_UPLOAD
from bot.workers import IDLE_SECONDS
from tests.heavy.samples import A2, PHONE, lengthened, padded, picture, wide_ods
from tests.support.process_harness import open_wire
from tests.support.service_harness import GM, ServiceHarness

MOST_MIB, IDLE_MIB, SLOWEST_MS, CHRONICLE_SECONDS = 400, 120, 100, 1.1
CROWD = 12
FLOOD, FLOOD_EVERY = 55, 1
COMMANDS = 1000


def weight(bot):
    """Return the resident MiB of the bot and all its children. What they share is counted for each."""
    process, size = psutil.Process(bot.pid), 0
    for each in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            size += each.memory_info().rss
    return size / 2**20


@contextmanager
def weighing(bot):
    """Yield a list that fills with weights, taken from a thread as often as it can."""
    weights, done = [weight(bot)], Event()

    def weigh():
        while not done.wait(0.002):
            weights.append(weight(bot))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(weigh)
        try:
            yield weights
        finally:
            done.set()


async def case(wire, bot, name, exchanges, is_taken):
    """Send some commands at once. Each must be taken, or each refused, within the memory."""
    with weighing(bot) as weights:
        await wire.discord.ask(*exchanges)
    is_right = all(exchange.refused != is_taken for exchange in exchanges)
    outcome = ("taken" if is_taken else "refused") if is_right else f"WRONG: {exchanges[0].text}"
    return report(f"{name}: {outcome}", max(weights), "MiB", MOST_MIB) and is_right


async def founded(wire, ruleset):
    players = wire.players()
    await players.do(players.ann, "gm create", ruleset=ruleset, name="Benchmark")
    return players


async def uploads(wire, bot):
    clubs = [await founded(wire, "brushwar") for _ in range(CROWD)]

    def backgrounds(content, people=1):
        return [players.command(players.ann, "map background", picture=content) for players in clubs[:people]]

    def filled(content):
        return content.ljust(LARGEST_UPLOAD, b"\0")

    sheet = [clubs[0].command(clubs[0].ann, "gm import", kind="prices", file=wide_ods())]
    a2, vast = picture(A2, "PNG", "RGBA"), picture((10_000, 6000), "PNG")
    cases = [
        ("an ODS of 80 million cells", sheet, False),
        ("a 48-megapixel JPEG of 25 MB", backgrounds(filled(picture(PHONE, "JPEG"))), True),
        ("a 48-megapixel progressive JPEG", backgrounds(picture(PHONE, "JPEG", progressive=True)), True),
        ("an A2 map at 300 dpi, JPEG", backgrounds(picture(A2, "JPEG")), True),
        ("an A2 map at 300 dpi, PNG of 25 MB", backgrounds(filled(a2)), True),
        (f"{CROWD} of those at once", backgrounds(filled(a2), CROWD), True),
        ("four PNGs of 60 megapixels and 25 MB", backgrounds(filled(vast), 4), False),
    ]
    return [await case(wire, bot, *each) for each in cases]


async def histories(wire, bot, players, export):
    """Restore padded exports. Two are as large as a campaign can be, and are then taken out again."""
    revisions = await players.number()
    wordiest = padded(export, (LARGEST_HISTORY - 4 * 2**20) // revisions, revisions)
    home = wire.players()
    bomb = home.command(home.ann, "gm restore", file=padded(export, 250 * 10**6))
    return [
        await case(wire, bot, "an export padded by 250 MB", [bomb], False),
        *await round_trips(wire, bot, "30 MB of records", wordiest.ljust(LARGEST_FILE)),
        *await round_trips(wire, bot, "240 MB of snapshots", lengthened(export, 1150).ljust(LARGEST_FILE)),
    ]


async def round_trips(wire, bot, size, export):
    homes = [wire.players() for _ in range(3)]

    def in_each(command, **options):
        return [home.command(home.ann, command, **options) for home in homes]

    met = [await case(wire, bot, f"three restores with {size}", in_each("gm restore", file=export), True)]
    met.append(await case(wire, bot, "  their chronicles", in_each("campaign chronicle"), True))
    met.append(await case(wire, bot, "  their exports", in_each("campaign export"), True))
    asked = [await home.ask(home.ann, "gm export") for home in homes]
    confirms = [home.tap(home.ann, question, "Confirm") for home, question in zip(homes, asked, strict=True)]
    return [*met, await case(wire, bot, "  their full exports", confirms, True)]


async def chronicle(players):
    began = time.perf_counter()
    assert (await players.ask(1, "campaign chronicle")).message["attachments"]
    return time.perf_counter() - began


async def flood(players, bystander):
    """Time one person's commands while another keeps asking for chronicles."""
    waits, sent = [], []

    async def keep_asking():
        while True:
            sent.extend(burst := [players.command(1, "campaign chronicle") for _ in range(FLOOD)])
            await players.discord.send(*burst)
            await asyncio.sleep(FLOOD_EVERY)

    flooding = asyncio.create_task(keep_asking())
    for _ in range(COMMANDS):
        await asyncio.sleep(0.01)
        began = time.perf_counter()
        assert not (await bystander.ask(bystander.bob, "todo")).refused
        waits.append(1000 * (time.perf_counter() - began))
    flooding.cancel()
    made = sum([not (await exchange.finished()).refused for exchange in sent])
    print(f"One person asked for {len(sent)} chronicles, {FLOOD} at a time, and had {made}.")
    return [
        report("  another's /todo: median", statistics.median(waits), "ms"),
        report("  99th percentile", statistics.quantiles(waits, n=100)[98], "ms", SLOWEST_MS),
    ]


async def run(folder):
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f} at the start")
    async with open_wire(Path.cwd() / folder) as wire:
        players = await club_in(wire, "frontline", LATE_ROUND)
        service = ServiceHarness(wire.store, players.channel.id)
        service.next_interaction = 10**9
        export = (await service.do(GM, FullExport())).files["campaign-full.json"]
        bot = wire.process()
        await bot.start()
        bystander = await wire.war()
        met = [report("a 50-round chronicle, and the worker's start", await chronicle(players), "s")]
        took = statistics.median([await chronicle(players) for _ in range(5)])
        met.append(report("a 50-round chronicle", took, "s", CHRONICLE_SECONDS))
        met += await flood(players, bystander)
        met += await uploads(wire, bot)
        met += await histories(wire, bot, players, export)
        await asyncio.sleep(IDLE_SECONDS + 5)
        met.append(report("idle again, once the worker has gone", weight(bot), "MiB", IDLE_MIB))
    return met
