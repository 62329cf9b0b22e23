"""A Frontline turn, from the last sealed order to the synced commit of its outcome."""

import tracemalloc
from random import Random
from statistics import median

from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import Row
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import ChangeSetting, Start
from engine.game import COORDINATOR
from engine.rulesets.frontline import commands
from engine.rulesets.frontline.rosters import SPEED, army_class
from tests.support.service_harness import GM

COMMANDERS = 22


async def give_orders(service, scale):
    """Scatter the armies. A third dig in, and the rest attack them or advance. Return the last order, ungiven."""
    random = Random(1)
    await service.do(GM, Create("frontline", "Benchmark"))
    await service.do(GM, ChangeSetting("map_size", str(75 * scale)))
    for user in range(1, COMMANDERS + 1):
        await service.do(user, Join(f"Commander {user}"))
        for _ in range(scale - 1):
            await service.do(user, commands.AddArmy(random.choice(list(SPEED))))
    await service.do(GM, Start())
    await service.do(GM, commands.SetWeather("Heavy Rain", reason="Benchmark"), COORDINATOR)
    game = (await service.campaign()).game
    graph, armies = game.theatre.graph, list(game.armies.values())
    for army, place in zip(armies, random.sample(graph.places, len(armies)), strict=True):
        army.place = place
        await service.do(GM, commands.PlaceArmy(army.name, place, reason="Benchmark"), COORDINATOR)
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
    for move in moves[:-1]:
        await service.do(*move)
    return moves[-1]


async def resolve(bench, scale):
    """Return the floors that resolving takes, and the most bytes that it holds."""
    async with bench.service() as service:
        last, watch = await give_orders(service, scale), Stopwatch(service, bench)
        timings = [await watch.command(*last) for _ in range(bench.size(20 // scale, 1))]
        assert all(timing.closed for timing in timings)
        tracemalloc.start()
        await service.do(*last)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return median(timing.committed for timing in timings), most


async def run(bench):
    floors, memory = await resolve(bench, 1)
    more_floors, more_memory = await resolve(bench, bench.size(10, 2))
    yield Row("Resolving a turn of 22 armies", floors, "× floor", 20, "Frontline, on 75 territories")
    note = f"That turn with 220 armies, which takes {more_floors / floors:.1f} × the time"
    yield Row("Ten times the size: memory", more_memory / memory, "×", 10, note)
