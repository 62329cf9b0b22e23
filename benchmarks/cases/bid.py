"""An NB bid, from the command to its receipt, among many stored campaigns."""

from itertools import cycle
from random import Random

from benchmarks.sizes import found
from benchmarks.tables import Row
from benchmarks.timing import medians
from bot.campaigns.commands.progress import Adjust, ChangeSetting, Start
from engine.rulesets.nb.commands import Bid, Pass
from tests.support.service_harness import GM


async def ready_to_bid(service, factions, rounds):
    """Self-play into a Declaration in which user 1 can bid."""
    random = Random(1)
    await found(service, "nb", factions)
    settings = {"end_rounds": "off", "end_last_standing": "off", "offensive_may_bid": "on", "treasury": "5000"}
    for setting in settings.items():
        await service.do(GM, ChangeSetting(*setting))
    await service.do(GM, Start())
    while True:
        game = (await service.campaign()).game
        if game.round >= rounds and game.sealed and game.no_escapade_in != game.round:
            break
        await service.play_on(random, 1)
    for name in ("Faction 1", "Faction 2"):
        await service.do(GM, Adjust(name, "bennies", 500, "Benchmark"))
    # Half the table has answered already.
    for user in range(2, factions // 2 + 1):
        await service.do(user, Pass())


async def crowd(service, campaigns):
    """Store copies of a campaign's last five revisions, as so many other campaigns."""
    campaign = await service.campaign()
    revisions = (await service.store.revisions(campaign.id))[-5:]
    for channel in range(2, campaigns + 1):
        await service.store.create(campaign.listing._replace(channel=channel), revisions, {}, None)


async def run(bench):
    amounts, campaigns = cycle((1, 2, 3)), bench.size(10_000, 3)
    async with bench.service() as service:
        await ready_to_bid(service, factions=6, rounds=4)
        await crowd(service, campaigns)
        await service.do(1, Bid(3))
        before, rounds, each = (await service.campaign()).number, bench.size(20, 1), 50
        took = await medians({"floor": bench.floor, "bid": lambda: service.ask(1, Bid(next(amounts)))}, rounds, each)
        assert (await service.campaign()).number == before + rounds * each
    note = f"{took['bid'] * 1000:.2f} ms, with 6 factions and {campaigns:,} campaigns stored"
    yield Row("An NB bid, to its receipt", took["bid"] / took["floor"], "× floor", 6, note)
