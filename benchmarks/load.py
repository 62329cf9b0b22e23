"""the real process on the stand-in for Discord, with 10,000 campaigns stored. It needs Linux, and ten minutes."""

import asyncio
import os
import re
import statistics
import time
from pathlib import Path
from random import Random

import msgspec
import psutil

from benchmarks.timing import show
from bot.campaigns.commands.clock import SetPace
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Adjust, ChangeSetting, Start
from bot.campaigns.screens.mail import Progress
from bot.campaigns.state.campaign import Campaign
from bot.store.queries import Stored
from tests.support.process_harness import NAMES, Players, open_wire
from tests.support.service_harness import GM, open_service

CAMPAIGNS, SERVERS, WITH_MAPS = 10_000, 1_000, 100
BURST = DEADLINES = 1_000
COMMANDS = int(os.environ.get("WARROOM_COMMANDS", 100_000))
AT_ONCE = 50
PICTURE_EVERY = 200
STARTS = 5
SETTLE = 3
"""discord.py waits two seconds after the last server before it is ready."""


def memory(bot, line="VmRSS"):
    """Return the resident MiB of the process and its worker: now or, with VmHWM, each at its highest."""
    processes = psutil.Process(bot.pid), *psutil.Process(bot.pid).children()
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in processes)
    return sum(int(re.search(rf"{line}:\s+(\d+)", status)[1]) for status in statuses) / 1024


def report(name, value, unit, limit=None):
    verdict = "" if limit is None else f"  target {limit:g}: {'met' if value <= limit else 'MISSED'}"
    print(f"{name:<52}{value:9.2f} {unit}{verdict}", flush=True)
    return limit is None or value <= limit


async def model(ruleset):
    """Return the revisions and files of a campaign of four that has just begun."""
    async with open_service() as service:
        service.time = int(time.time())
        await service.do(GM, Create(ruleset, "Benchmark"))
        for user, name in enumerate(NAMES, 1):
            await service.do(user, Join(name))
        if ruleset == "nb":
            await service.do(GM, ChangeSetting("first_offensive", "Ann"))
        await service.do(GM, Start())
        await service.do(GM, SetPace("48h"))
        if ruleset == "nb":
            for name in NAMES:
                await service.do(GM, Adjust(name, "bennies", 9, "Benchmark"))
        campaign = (await service.campaign()).id
        return await service.store.revisions(campaign), await service.store.files(campaign)


async def store_copy(wire, players, revisions, files):
    """Store a campaign as the club's own, with all delivered and a status message in its channel."""
    last = revisions[-1]
    campaign = Campaign.decode(Stored(0, last.number, last.snapshot))
    desk, users = campaign.desk, list(players.users.values())
    desk.guild, desk.channel, desk.coordinators = players.channel.guild, players.channel.id, [players.ann]
    desk.seats, desk.names = dict(zip(users, desk.seats.values(), strict=True)), dict.fromkeys(users, "Somebody")
    kept = [*revisions[-5:-1], last._replace(snapshot=campaign.encode())]
    stored = await wire.store.create(campaign.listing, kept, files, None)
    status = wire.discord.new_message(players.channel, {})
    players.channel.messages[int(status["id"])] = status
    dms = {user: wire.discord.dm(user).id for user in users}
    progress = Progress(status=(players.channel.id, int(status["id"])), dms=dms)
    await wire.store.save_delivery(stored, last.number, msgspec.json.encode(progress))


async def start_up(wire):
    """Time from launch to a first answer, and weigh the idle process, on an empty database and the full in turn."""
    empty, full, stranger = wire.process(), wire.process(), wire.players()
    empty.environment["DATABASE_URL"] = "sqlite:///empty.db"
    seconds, sizes = {empty: [], full: []}, {empty: [], full: []}
    for bot in (empty, full) * STARTS:
        began = time.perf_counter()
        await bot.start()
        await stranger.ask(stranger.ann, "todo")
        seconds[bot].append(time.perf_counter() - began)
        await asyncio.sleep(SETTLE)
        sizes[bot].append(memory(bot))
        await bot.kill()
    took, size = ({bot: statistics.median(each[bot]) for bot in each} for each in (seconds, sizes))
    return [
        show("start-up, to the first answer", took[full], took[empty], "an empty database", 1.2),
        report(f"idle memory, {size[full]:.0f} MiB", size[full] / size[empty], "× an empty database", 1.2),
    ]


async def burst(wire, clubs):
    bids = [players.command(players.bob, "nb bid", bennies=1) for players in clubs]
    began = time.perf_counter()
    for bid in bids:
        bid.sent_at = began
    await wire.discord.ask(*bids)
    took = time.perf_counter() - began
    assert all(bid.saved for bid in bids)
    return [
        report("burst of 1,000 bids: the last acknowledged", max(bid.acknowledged_after for bid in bids), "s", 3),
        report(f"  the last answered ({sum(bid.deferred for bid in bids)} were deferred)", took, "s"),
    ]


async def deadlines(wire, clubs, bystander):
    """Let deadlines fall in one second, while somebody bids ten times a second."""
    moment, waits = int(time.time()) + 20, []
    for players in clubs:
        await players.set_deadline(moment)
    await wire.wake_clock()
    assert time.time() < moment, "the machine is too busy to set the deadlines in time"
    await asyncio.sleep(moment - time.time())
    for _ in range(1200):
        waits.append((await bystander.do(bystander.bob, "nb bid", bennies=1)).acknowledged_after)
        if not await wire.store.due(moment):
            break
        await asyncio.sleep(0.1)
    took = time.time() - moment
    for players in clubs:
        assert sum(record.closed for record in await players.records()) == 1
    return [
        report("1,000 deadlines at once: the last resolved", took, "s", 60),
        report(f"  the slowest of {len(waits)} bids meanwhile", max(waits), "s", 3),
    ]


async def soak(wire, bot, clubs, mapped):
    """Send the commands, some at once: half are bids, and the rest views. Return the MiB after each tenth."""
    random, sizes = Random(1), []
    views = ("todo", "campaign standings", "campaign status", "campaign history")

    def command(number):
        players = random.choice(clubs)
        if mapped and number % PICTURE_EVERY == 0:
            players = random.choice(mapped)
            return players.command(players.bob, "campaign map")
        user = random.choice((players.bob, players.cat, players.dee))
        if number % 2:
            return players.command(user, "nb bid", bennies=random.randint(1, 9))
        return players.command(user, random.choice(views))

    for first in range(0, COMMANDS, AT_ONCE):
        batch = [command(number) for number in range(first, first + AT_ONCE)]
        await wire.discord.ask(*batch)
        assert not any(exchange.refused for exchange in batch)
        assert not mapped or first % PICTURE_EVERY or batch[0].message["attachments"]
        wire.discord.exchanges.clear()
        if (first + AT_ONCE) % (COMMANDS // 10) == 0:
            sizes.append(memory(bot))
    return sizes


async def run(folder):
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} at the start")
    async with open_wire(Path.cwd() / folder) as wire:
        channels = [wire.discord.add_channel((10**6 + number % SERVERS) << 22) for number in range(CAMPAIGNS)]
        clubs = [Players(wire, channel, range(10**9 + 4 * n, 10**9 + 4 * n + 4)) for n, channel in enumerate(channels)]
        mapped, clubs = clubs[:WITH_MAPS], clubs[WITH_MAPS:]
        for ruleset, some in (("numbers", mapped), ("nb", clubs)):
            revisions, files = await model(ruleset)
            for players in some:
                await store_copy(wire, players, revisions, files)
        met = await start_up(wire)

        bot = wire.process()
        await bot.start()
        await asyncio.sleep(SETTLE)
        met += await burst(wire, clubs[:BURST])
        met += await deadlines(wire, clubs[BURST : BURST + DEADLINES], clubs[0])
        met.append(report("  the most memory so far", memory(bot, "VmHWM"), "MiB"))
        await bot.kill()

        for name, pictures, limit in (("no pictures", [], 120), (f"1 in {PICTURE_EVERY} a map", mapped, 250)):
            await bot.start()
            began = time.perf_counter()
            sizes = await soak(wire, bot, clubs[BURST + DEADLINES :], pictures)
            met.append(report(f"{COMMANDS:,} commands, {name}: the most memory", memory(bot, "VmHWM"), "MiB", limit))
            met.append(report("  at the end", sizes[-1] / sizes[4], "× halfway", 1.05))
            pace = COMMANDS / (time.perf_counter() - began)
            print(f"  {pace:.0f} a second; MiB after each tenth: {' '.join(f'{size:.0f}' for size in sizes)}")
            await bot.kill()
        rest = wire.discord.rest
        print(f"{rest.over_limit} of {rest.requests:,} requests were over Discord's global limit")
    print(f"load average {os.getloadavg()[0]:.1f} at the end")
    return met
