"""A club's war under fog: a sealed move, a player's map, and the close of a large turn."""

from importlib.util import find_spec
from random import Random
from statistics import median

from benchmarks.cases import maps
from benchmarks.sizes import found
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import Row
from benchmarks.timing import medians
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.progress import Start
from bot.sheets import writer
from bot.sheets.templates import filled_in
from engine.rulesets.club import markers
from engine.rulesets.club.book import WORKBOOK
from engine.rulesets.club.book.ready import NODES
from engine.rulesets.club.book.tabs import tabs_of
from engine.rulesets.club.commands import Move
from engine.rulesets.club.rulebook import Holding, MarkerRule, Rulebook
from tests.maps.scenes import countryside
from tests.support.service_harness import GM

SETTINGS = {**NODES.settings, "deal": "3", "capture": "on"}


async def give_orders(service, factions, places):
    """Have every marker march at the nearest enemy. Return the last order, ungiven."""
    graph, random = countryside(places), Random(1)
    land = tuple(
        Holding(name, "", "", "", "", "", near, *graph.points[name]) for name, near in graph.neighbours.items()
    )
    armies = (MarkerRule("Army"), MarkerRule("Scouts", move=2))
    book = Rulebook(NODES.rulebook.figures, NODES.rulebook.awards, holdings=land, markers=armies)
    await found(service, "club", factions)
    await service.do(GM, Import("rulebook", writer.write(filled_in(WORKBOOK, tabs_of(book, SETTINGS)))))
    await service.do(GM, Start())
    game, moves = (await service.campaign()).game, []
    for marker in game.markers:
        steps = dict(graph.walk(sorted(markers.hostile_places(game, marker.owner))))
        reach = list(markers.reach(game, marker))
        random.shuffle(reach)
        moves.append((marker.owner, Move(marker.name, min(reach, key=steps.__getitem__))))
    for move in moves[:-1]:
        await service.do(*move)
    return moves[0], moves[-1]


async def floors(bench, service, move, closes):
    watch = Stopwatch(service, bench)
    timings = [await watch.command(*move) for _ in range(bench.size(10, 1))]
    assert all(timing.closed == closes for timing in timings)
    return median(timing.committed for timing in timings)


async def fogged_map(bench, campaign):
    scene = campaign.rules.picture(campaign.game, campaign.game.viewer(1), None).data
    cases = {"map": lambda: maps.draw_afresh(scene)} | ({"peer": maps.peer()} if find_spec("diplomacy") else {})
    took = await medians(cases, rounds=bench.size(3, 1), each=bench.size(3, 1))
    work, note = "A fogged map of 75 places", f"{took['map'] * 1000:.0f} ms, with {len(scene.sight)} in sight"
    if "peer" in took:
        return Row(work, took["map"] / took["peer"], maps.UNIT, maps.TARGET, note)
    return Row(work, None, maps.UNIT, maps.TARGET, f"{note}. The peer needs `--group benchmark`")


async def run(bench):
    async with bench.service() as service:
        first, _ = await give_orders(service, 6, 75)
        note = "6 factions on 75 places, with all but one of the other orders in"
        yield Row("A sealed move under fog", await floors(bench, service, first, False), "× floor", 8, note)
        yield await fogged_map(bench, await service.campaign())
    async with bench.service() as service:
        _, last = await give_orders(service, *bench.size((24, 200), (4, 20)))
        note = "48 markers on 200 places. Its 24 maps are drawn afterwards"
        yield Row(
            "Closing a fogged turn of 24 factions", await floors(bench, service, last, True), "× floor", 100, note
        )
