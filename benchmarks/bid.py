"""an NB bid, from the command to its synced commit."""

from itertools import cycle
from random import Random, randrange
from time import perf_counter

from benchmarks.timing import Floor, medians, show
from bot.campaigns.commands.clock import SetPace
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Adjust, ChangeSetting, Start
from bot.campaigns.replies import Caller, Tap
from engine.rulesets.nb.commands import Bid, Pass
from tests.support.service_harness import GM, open_service


async def ready_to_bid(service, factions, rounds):
    """Self-play into a Declaration, on a fresh seed, in which user 1 can bid."""
    random = Random(randrange(10**9))
    await service.do(GM, Create("nb", "Benchmark"))
    for user in range(1, factions + 1):
        await service.do(user, Join(f"Faction {user}"))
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


def bidder(service, until_commit=True, by_dm=False):
    amounts, commits = cycle((1, 2, 3)), []

    async def bid():
        service.campaigns.writer.on_commit = lambda *_: commits.append(perf_counter())
        caller = service.caller(1)
        reply = await service.campaigns.send(
            Caller(1, interaction=caller.interaction) if by_dm else caller, Bid(next(amounts))
        )
        assert commits, reply
        committed = commits.pop()
        return committed if until_commit else None

    return bid


async def crowd(service, campaigns):
    """Store copies of a campaign's last five revisions, as so many other campaigns."""
    campaign = await service.campaign()
    revisions = (await service.store.revisions(campaign.id))[-5:]
    for channel in range(2, campaigns + 1):
        await service.store.create(campaign.listing._replace(channel=channel), revisions, {}, None)


async def run(folder):
    async with (
        open_service(f"sqlite:///{folder}/one.db") as one,
        open_service(f"sqlite:///{folder}/many.db") as many,
        open_service(f"sqlite:///{folder}/large.db") as large,
        open_service(f"sqlite:///{folder}/paced.db") as paced,
    ):
        await ready_to_bid(one, factions=6, rounds=4)
        await ready_to_bid(large, factions=24, rounds=40)
        campaign = await one.campaign()
        for twin in (many, paced):
            await twin.store.create(campaign.listing, await one.store.revisions(campaign.id), {}, None)
            twin.next_interaction = one.next_interaction
        await paced.do(GM, SetPace("Fri 20:00 Europe/London"))
        await crowd(many, 10_000)
        form = Tap(campaign.id, campaign.desk.opening, 1, "Bid")
        took = await medians(
            {
                "floor": Floor(folder),
                "one": bidder(one),
                "receipt": bidder(one, until_commit=False),
                "dm": bidder(one, by_dm=True),
                "paced": bidder(paced),
                "many": bidder(many),
                "large": bidder(large),
                "form": lambda: one.campaigns.follow(one.caller(1), form, {"bennies": "2"}),
            }
        )
    floor = took["floor"]
    return [
        show("the floor", floor, floor),
        show("bid: 6 factions, round 4", took["one"], floor, target=5),
        show("bid: the same, by DM", took["dm"], floor, target=5),
        show("bid: the same, with a weekly deadline", took["paced"], floor, target=5),
        show("bid: the same, on to the finished receipt", took["receipt"], floor),
        show("bid: the same, by its form, with the receipt", took["form"], floor),
        show("bid: the same, among 10,000 campaigns", took["many"], took["one"], "one campaign", target=1.2),
        show("bid: 24 factions, round 40", took["large"], floor),
    ]
