"""Loads for the real process on the stand-in for Discord, and weighing it under them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from threading import Event

import psutil

from benchmarks import sizes
from bot.photos import LARGEST_UPLOAD
from engine.game import ANNOUNCEMENT, OVER
from tests.support.process_harness import Players
from tests.support.service_harness import ServiceHarness

MOST_MIB, IDLE_MIB = 400, 120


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


async def peak(wire, bot, exchanges, is_taken):
    """Send some commands at once, and return the most MiB meanwhile. Each must be taken, or each refused."""
    with weighing(bot) as weights:
        await wire.discord.ask(*exchanges)
    assert all(exchange.refused != is_taken for exchange in exchanges), exchanges[0].text
    return max(weights)


async def founded(wire):
    players = wire.players()
    await players.do(players.ann, "gm create", ruleset="brushwar", name="Benchmark")
    return players


def backgrounds(clubs, picture):
    """Return each club's upload of a picture, padded to the largest size that is allowed."""
    picture = picture.ljust(LARGEST_UPLOAD, b"\0")
    return [players.command(players.ann, "map background", picture=picture) for players in clubs]


async def veterans(wire, rounds):
    """Return a club that has played so many rounds of Frontline, and its service. All its mail counts as delivered."""
    players, random = Players(wire, wire.discord.add_channel(1), (1, 2, 3, 4)), Random(1)
    service = ServiceHarness(wire.store, players.channel.id)
    service.next_interaction = 0  # Or it would outgrow its column, with a real channel's id.
    await sizes.set_up(service, "frontline", 1, rounds, random)
    await sizes.start(service, 1, random)
    while (game := (campaign := await service.campaign()).game).step != OVER:
        if (game.round, game.step) == (rounds, ANNOUNCEMENT):
            break
        await service.play_on(random, 1)
    await wire.store.save_delivery(campaign.id, campaign.number, b"{}")
    return players, service
