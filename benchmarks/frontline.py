"""a Frontline week, from the answer that closes each phase to its synced commit."""

from itertools import count, cycle
from random import Random
from time import perf_counter

from benchmarks.bid import bidder, ready_to_bid
from benchmarks.timing import Floor, medians, show
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import ChangeSetting, Start
from engine.game import COORDINATOR
from engine.rulesets.frontline import commands
from engine.rulesets.frontline.rosters import SPEED, army_class
from engine.waiting import debts
from tests.support.service_harness import GM, open_service

COMMANDERS = 22


async def play(service, actor, command):
    """Give a command, and return the seconds from its last tap, which may be a Confirm, to its commit."""
    commits, user = [], actor or GM
    service.campaigns.writer.on_commit = lambda *_: commits.append(perf_counter())
    tapped = perf_counter()
    reply = await service.ask(user, command, actor)
    if not commits:
        [confirm] = [button.link for button in reply.buttons if button.label == "Confirm"]
        tapped = perf_counter()
        await service.campaigns.follow(service.caller(user), confirm)
    return commits.pop() - tapped


async def give_orders(service, scale, given=-1):
    """Scatter the armies. A third dig in, and the rest attack them or advance. Return the next order, ungiven."""
    random = Random(1)
    await service.do(GM, Create("frontline", "Benchmark"))
    await service.do(GM, ChangeSetting("map_size", str(75 * scale)))
    for user in range(1, COMMANDERS + 1):
        await service.do(user, Join(f"Commander {user}"))
        for _ in range(scale - 1):
            await play(service, user, commands.AddArmy(random.choice(list(SPEED))))
    await service.do(GM, Start())
    await play(service, COORDINATOR, commands.SetWeather("Heavy Rain", reason="Benchmark"))
    game = (await service.campaign()).game
    graph, armies = game.theatre.graph, list(game.armies.values())
    for army, place in zip(armies, random.sample(graph.places, len(armies)), strict=True):
        army.place = place
        await play(service, COORDINATOR, commands.PlaceArmy(army.name, place, reason="Benchmark"))
    dug_in = [army for army in armies if army.number % 3 == 0]
    enemies = {side: {army.place for army in dug_in if army.side != side} for side in game.sides}
    moves = []
    for army in armies:
        if army in dug_in:
            moves.append((army.commander, commands.DigIn(army.name)))
            continue
        reach = graph.distances(army.place, SPEED[army_class(army)])
        farthest = [place for place, steps in reach.items() if steps == max(reach.values())]
        goals = [place for place in reach if place in enemies[army.side]] or farthest
        moves.append((army.commander, commands.Move(random.choice(goals), army=army.name)))
    for move in moves[:given]:
        await play(service, *move)
    return moves[given]


async def fight(service):
    """Decide every battle, with losses all round. Return the answer that is left."""
    game = (await service.campaign()).game
    for battle in game.battles.values():
        await play(service, COORDINATOR, commands.Result(game.side_name(battle.sides[0]), battle.number))
    armies = [army for battle in game.battles.values() for army in game.fighting(battle)]
    losses = [(army.commander, commands.Losses((army.units[-1].name,), army=army.number)) for army in armies]
    for answer in losses[:-1]:
        await play(service, *answer)
    campaign = await service.campaign()
    for actor, prompts in debts(campaign.rules, campaign.game).items():
        for prompt in prompts:
            if prompt.command is commands.Retreat:
                await play(service, actor, prompt.default.command)
    return losses[-1]


async def closer(service, answer, channels):
    """Return a case that closes the open step in a fresh copy of the campaign. Making the copy is not timed."""
    campaign = await service.campaign()
    revisions, files = (await service.store.revisions(campaign.id))[-1:], await service.store.files(campaign.id)

    async def close():
        begun, service.channel = perf_counter(), next(channels)
        await service.store.create(campaign.listing._replace(channel=service.channel), revisions, files, None)
        await service.campaign()
        return begun + await play(service, *answer)

    await play(service, *answer)
    assert (await service.campaign()).game.step != campaign.game.step
    return close


async def week(service, scale):
    channels = count(2)
    orders = await closer(service, await give_orders(service, scale), channels)
    game = (await service.campaign()).game
    print(f"{len(game.armies)} armies, {len(game.theatre.graph.places)} territories, {len(game.battles)} battles")
    return {f"orders {scale}": orders, f"results {scale}": await closer(service, await fight(service), channels)}


async def sealed_order(folder):
    """Time one order against an NB bid, each with half of the answers in."""
    async with open_service(f"sqlite:///{folder}/order.db") as front, open_service(f"sqlite:///{folder}/bid.db") as nb:
        actor, order = await give_orders(front, 1, given=COMMANDERS // 2)
        await ready_to_bid(nb, factions=6, rounds=1)
        orders = cycle((order, commands.Hold()))

        async def give():
            return perf_counter() + await play(front, actor, next(orders))

        took = await medians({"order": give, "bid": bidder(nb)}, each=10)
    return show("22 armies: a sealed order", took["order"], took["bid"], "an NB bid", target=2)


async def run(folder):
    async with open_service(f"sqlite:///{folder}/usual.db") as usual, open_service(f"sqlite:///{folder}/big.db") as big:
        took = await medians({"floor": Floor(folder), **await week(usual, 1), **await week(big, 10)}, each=10)
    floor, usual, big = took["floor"], *(took[f"orders {scale}"] + took[f"results {scale}"] for scale in (1, 10))
    return [
        show("the floor", floor, floor),
        await sealed_order(folder),
        show("22 armies: orders resolved", took["orders 1"], floor, target=20),
        show("22 armies: results resolved", took["results 1"], floor, target=20),
        show("22 armies: both commits", usual, floor),
        show("220 armies: orders resolved", took["orders 10"], took["orders 1"], "22 armies", target=12),
        show("220 armies: results resolved", took["results 10"], took["results 1"], "22 armies", target=12),
        show("220 armies: both commits", big, usual, "22 armies", target=12),
    ]
