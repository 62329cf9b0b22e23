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
from bot.campaigns.campaign import Campaign
from bot.campaigns.mail import Progress
from bot.campaigns.orders.clock import SetPace
from bot.campaigns.orders.course import Adjust, ChangeSetting, Start
from bot.campaigns.orders.joining import Join
from bot.campaigns.orders.keeping import Create
from bot.store.queries import Stored
from tests.support.office import GM, open_office
from tests.support.standin.rig import NAMES, Club, open_rig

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
    async with open_office() as office:
        office.time = int(time.time())
        await office.do(GM, Create(ruleset, "Benchmark"))
        for user, name in enumerate(NAMES, 1):
            await office.do(user, Join(name))
        if ruleset == "nb":
            await office.do(GM, ChangeSetting("first_offensive", "Ann"))
        await office.do(GM, Start())
        await office.do(GM, SetPace("48h"))
        if ruleset == "nb":
            for name in NAMES:
                await office.do(GM, Adjust(name, "bennies", 9, "Benchmark"))
        campaign = (await office.campaign()).id
        return await office.store.revisions(campaign), await office.store.files(campaign)


async def store_copy(rig, club, revisions, files):
    """Store a campaign as the club's own, with all delivered and a status message in its channel."""
    last = revisions[-1]
    campaign = Campaign.decode(Stored(0, last.number, last.snapshot))
    desk, users = campaign.desk, list(club.users.values())
    desk.guild, desk.channel, desk.coordinators = club.channel.guild, club.channel.id, [club.ann]
    desk.seats, desk.names = dict(zip(users, desk.seats.values(), strict=True)), dict.fromkeys(users, "Somebody")
    kept = [*revisions[-5:-1], last._replace(snapshot=campaign.encode())]
    stored = await rig.store.create(campaign.listing, kept, files, None)
    status = rig.discord.new_message(club.channel, {})
    club.channel.messages[int(status["id"])] = status
    dms = {user: rig.discord.dm(user).id for user in users}
    progress = Progress(status=(club.channel.id, int(status["id"])), dms=dms)
    await rig.store.save_delivery(stored, last.number, msgspec.json.encode(progress))


async def start_up(rig):
    """Time from launch to a first answer, and weigh the idle process, on an empty database and the full in turn."""
    empty, full, stranger = rig.process(), rig.process(), rig.club()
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


async def burst(rig, clubs):
    bids = [club.command(club.bob, "nb bid", bennies=1) for club in clubs]
    began = time.perf_counter()
    for bid in bids:
        bid.sent_at = began
    await rig.discord.ask(*bids)
    took = time.perf_counter() - began
    assert all(bid.saved for bid in bids)
    return [
        report("burst of 1,000 bids: the last acknowledged", max(bid.acknowledged_after for bid in bids), "s", 3),
        report(f"  the last answered ({sum(bid.deferred for bid in bids)} were deferred)", took, "s"),
    ]


async def deadlines(rig, clubs, bystander):
    """Let deadlines fall in one second, while somebody bids ten times a second."""
    moment, waits = int(time.time()) + 20, []
    for club in clubs:
        await club.set_deadline(moment)
    await rig.wake_clock()
    assert time.time() < moment, "the machine is too busy to set the deadlines in time"
    await asyncio.sleep(moment - time.time())
    for _ in range(1200):
        waits.append((await bystander.do(bystander.bob, "nb bid", bennies=1)).acknowledged_after)
        if not await rig.store.due(moment):
            break
        await asyncio.sleep(0.1)
    took = time.time() - moment
    for club in clubs:
        assert sum(record.closed for record in await club.records()) == 1
    return [
        report("1,000 deadlines at once: the last resolved", took, "s", 60),
        report(f"  the slowest of {len(waits)} bids meanwhile", max(waits), "s", 3),
    ]


async def soak(rig, bot, clubs, mapped):
    """Send the commands, some at once: half are bids, and the rest views. Return the MiB after each tenth."""
    random, sizes = Random(1), []
    views = ("todo", "campaign standings", "campaign status", "campaign history")

    def command(number):
        club = random.choice(clubs)
        if mapped and number % PICTURE_EVERY == 0:
            club = random.choice(mapped)
            return club.command(club.bob, "campaign map")
        user = random.choice((club.bob, club.cat, club.dee))
        if number % 2:
            return club.command(user, "nb bid", bennies=random.randint(1, 9))
        return club.command(user, random.choice(views))

    for first in range(0, COMMANDS, AT_ONCE):
        batch = [command(number) for number in range(first, first + AT_ONCE)]
        await rig.discord.ask(*batch)
        assert not any(exchange.refused for exchange in batch)
        assert not mapped or first % PICTURE_EVERY or batch[0].message["attachments"]
        rig.discord.exchanges.clear()
        if (first + AT_ONCE) % (COMMANDS // 10) == 0:
            sizes.append(memory(bot))
    return sizes


async def run(folder):
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} at the start")
    async with open_rig(Path.cwd() / folder) as rig:
        channels = [rig.discord.add_channel((10**6 + number % SERVERS) << 22) for number in range(CAMPAIGNS)]
        clubs = [Club(rig, channel, range(10**9 + 4 * n, 10**9 + 4 * n + 4)) for n, channel in enumerate(channels)]
        mapped, clubs = clubs[:WITH_MAPS], clubs[WITH_MAPS:]
        for ruleset, some in (("numbers", mapped), ("nb", clubs)):
            revisions, files = await model(ruleset)
            for club in some:
                await store_copy(rig, club, revisions, files)
        met = await start_up(rig)

        bot = rig.process()
        await bot.start()
        await asyncio.sleep(SETTLE)
        met += await burst(rig, clubs[:BURST])
        met += await deadlines(rig, clubs[BURST : BURST + DEADLINES], clubs[0])
        met.append(report("  the most memory so far", memory(bot, "VmHWM"), "MiB"))
        await bot.kill()

        for name, pictures, limit in (("no pictures", [], 120), (f"1 in {PICTURE_EVERY} a map", mapped, 250)):
            await bot.start()
            began = time.perf_counter()
            sizes = await soak(rig, bot, clubs[BURST + DEADLINES :], pictures)
            met.append(report(f"{COMMANDS:,} commands, {name}: the most memory", memory(bot, "VmHWM"), "MiB", limit))
            met.append(report("  at the end", sizes[-1] / sizes[4], "× halfway", 1.05))
            pace = COMMANDS / (time.perf_counter() - began)
            print(f"  {pace:.0f} a second; MiB after each tenth: {' '.join(f'{size:.0f}' for size in sizes)}")
            await bot.kill()
        rest = rig.discord.rest
        print(f"{rest.over_limit} of {rest.requests:,} requests were over Discord's global limit")
    print(f"load average {os.getloadavg()[0]:.1f} at the end")
    return met
