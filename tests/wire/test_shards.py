"""Two processes on one PostgreSQL, with a shard each."""

import asyncio
import time

import pytest

from tests.support.process_harness import open_wire
from tests.support.standin.world import text_of, until


@pytest.fixture
async def pair(tmp_path, postgres_url):
    async with open_wire(tmp_path, postgres_url) as wire:
        await asyncio.gather(wire.process(0).start(), wire.process(1).start())
        yield wire


async def test_both_write_one_campaign_and_neither_is_ever_stale_nor_delivers_twice(pair):
    war, discord = await pair.war(shard=1), pair.discord
    places, gift = (war.channel, discord.dm(war.ann)), {"faction": "Bob", "figure": "bennies", "amount": 1}
    for bennies, place in enumerate(places * 2, 1):
        assert (await discord.ask(discord.command(war.ann, place, "gm adjust", **gift, reason="In turn"))).saved
        elsewhere = discord.dm(war.bob) if place is war.channel else war.channel
        assert f" {bennies} Benn" in (await discord.ask(discord.command(war.bob, elsewhere, "todo"))).text

    discord.rest.lag = 0.02
    gifts = [discord.command(war.ann, places[n % 2], "gm adjust", **gift, reason=f"Gift {n}.") for n in range(12)]
    await discord.ask(*gifts)
    await war.delivered()
    assert all(gift.saved for gift in gifts)
    assert f" {4 + 12} Benn" in (await war.ask(war.bob, "todo")).text
    stored = [entry.reason for entry in await war.entries()][-12:]
    posts = war.channel.posts()[-12:]
    assert all(reason.split()[-1] in text_of(post) for reason, post in zip(stored, posts, strict=True))
    assert (discord.rest.repeats_dropped, len(war.channel.statuses())) == (0, 1)


async def test_each_deadline_fires_once(pair):
    wars = [await pair.war(shard) for shard in (0, 1, 0, 1)]
    for war in wars:
        await war.do(war.ann, "gm pace", schedule="48h")
    deadline = int(time.time()) + 6
    for war in wars:
        await war.set_deadline(deadline)
    for war in wars:
        await war.reaches("Offence")
        await war.delivered()
        assert sum(record.closed for record in await war.records()) == 1
        assert war.titles().count("⏰ Round 1 · Declaration: time is up") == 1
    assert pair.discord.rest.repeats_dropped == 0


async def test_when_one_dies_the_other_delivers_its_notices_and_knows_whose_servers_are_cut_off(pair):
    cut_off, served = await pair.war(shard=1), await pair.war(shard=0)
    before, fault = len(cut_off.titles()), pair.discord.rest.fault(cut_off.posting, "hang", times=1)
    await cut_off.do(cut_off.ann, "gm pace", schedule="48h")
    await until(lambda: fault.hits)
    await pair.processes[1].kill()

    await served.do(served.ann, "gm pace", schedule="48h")
    await pair.store.save_pulses([1], int(time.time()) - 600)
    for war in (cut_off, served):
        await war.set_deadline(int(time.time()))
    await served.reaches("Offence")
    await until(lambda: len(cut_off.titles()) == before + 4)
    assert cut_off.titles()[before:] == [
        "⏱️ A new pace",
        *["⏱️ The deadline has moved"] * 2,
        "⏱️ The deadline is extended",
    ]
