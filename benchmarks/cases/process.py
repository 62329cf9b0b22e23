"""The real process on the stand-in for Discord: a burst of commands, a flood of heavy requests, and its memory."""

import asyncio
import statistics
import time

import msgspec

from benchmarks.loads import IDLE_MIB, MOST_MIB, backgrounds, founded, peak, veterans, weighing, weight
from benchmarks.tables import Row
from bot.campaigns.commands.clock import SetPace
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Adjust, ChangeSetting, Start
from bot.campaigns.screens.mail import Progress
from bot.campaigns.state.campaign import Campaign
from bot.store.queries import Stored
from tests.heavy.samples import A2, picture, wide_ods
from tests.support.process_harness import NAMES, open_wire
from tests.support.service_harness import GM, open_service

FLOOD = 55
SETTLE = 3
"""discord.py waits two seconds after the last server before it is ready."""


async def model():
    """Return the revisions and files of an NB campaign of four that has just begun."""
    async with open_service() as service:
        service.time = int(time.time())
        await service.do(GM, Create("nb", "Benchmark"))
        for user, name in enumerate(NAMES, 1):
            await service.do(user, Join(name))
        await service.do(GM, ChangeSetting("first_offensive", "Ann"))
        await service.do(GM, Start())
        await service.do(GM, SetPace("48h"))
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


async def burst(wire, clubs):
    bids = [players.command(players.bob, "nb bid", bennies=1) for players in clubs]
    began = time.perf_counter()
    for bid in bids:
        bid.sent_at = began
    await wire.discord.ask(*bids)
    note = f"The last is answered in {time.perf_counter() - began:.1f} s"
    assert all(bid.saved for bid in bids)
    return Row("1,000 commands at once, all acknowledged", max(bid.acknowledged_after for bid in bids), "s", 3, note)


async def flood(players, bystander, commands):
    """Time one person's commands while another keeps asking for chronicles."""
    waits, sent = [], []

    async def keep_asking():
        while True:
            sent.extend(chronicles := [players.command(1, "campaign chronicle") for _ in range(FLOOD)])
            await players.discord.send(*chronicles)
            await asyncio.sleep(1)

    flooding = asyncio.create_task(keep_asking())
    for _ in range(commands):
        await asyncio.sleep(0.01)
        began = time.perf_counter()
        assert not (await bystander.ask(bystander.bob, "todo")).refused
        waits.append(1000 * (time.perf_counter() - began))
    flooding.cancel()
    assert not all([(await exchange.finished()).refused for exchange in sent])
    slowest = statistics.quantiles(waits, n=100, method="inclusive")[98]
    note = f"The median is {statistics.median(waits):.1f} ms"
    return Row("A command during a flood of heavy requests, 99th percentile", slowest, "ms", 100, note)


async def heaviest_files(wire, bot):
    clubs = [await founded(wire) for _ in range(4)]
    sheet = clubs[0].command(clubs[0].ann, "gm import", kind="prices", file=wide_ods())
    a2, vast = picture(A2, "PNG", "RGBA"), picture((10_000, 6000), "PNG")
    return {
        "An ODS of 80 million cells": await peak(wire, bot, [sheet], is_taken=False),
        "Three A2 maps at 300 dpi": await peak(wire, bot, backgrounds(clubs[:3], a2), is_taken=True),
        "Four PNGs of 60 megapixels": await peak(wire, bot, backgrounds(clubs, vast), is_taken=False),
    }


async def run(bench):
    (folder := bench.folder / "process").mkdir()
    async with open_wire(folder) as wire:
        clubs, (revisions, files) = [wire.players() for _ in range(bench.size(1000, 3))], await model()
        for players in clubs:
            await store_copy(wire, players, revisions, files)
        flooders, _ = await veterans(wire, bench.size(12, 1))
        await (bot := wire.process()).start()
        await asyncio.sleep(bench.size(SETTLE, 0))
        idle = weight(bot)
        yield await burst(wire, clubs)
        with weighing(bot) as weights:
            assert (await flooders.ask(1, "campaign chronicle")).message["attachments"]
        yield await flood(flooders, clubs[0], bench.size(400, 5))
        peaks = {"A chronicle, after the burst": max(weights), **await heaviest_files(wire, bot)}
    worst = max(peaks, key=peaks.get)
    yield Row("Memory, the worker included", peaks[worst], "MiB", MOST_MIB, worst)
    yield Row("Memory when idle", idle, "MiB", IDLE_MIB, f"With {len(clubs):,} campaigns")
