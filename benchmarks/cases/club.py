"""A club's league: a report with its receipt, the views, and a Swiss pairing."""

import time
from functools import partial
from itertools import cycle
from random import Random

from benchmarks.sizes import found
from benchmarks.tables import Row
from benchmarks.timing import medians
from bot.campaigns.commands.progress import Announce, ChangeSetting, Start
from bot.campaigns.replies import Show
from engine.rulesets.club.commands import Agree, Result, ShowGames
from tests.support.service_harness import GM

VIEWS = {view: Show(view) for view in ("choices", "status", "standings as text", "ledger", "history", "rules")}


async def play(service, battles, random):
    for first, second in (battle.seats for battle in battles):
        await service.do(first, Result(f"Faction {second}", random.choice(("win", "draw", "loss"))))
        await service.do(second, Agree())


async def league(service, factions, rounds):
    """Play up to the middle of a round, and return the seconds that the slowest announcement and pairing took."""
    random, slowest = Random(1), 0.0
    await found(service, "league", factions)
    await service.do(GM, ChangeSetting("rounds", "off"))
    await service.do(GM, Start())
    for _ in range(rounds - 1):
        await play(service, (await service.campaign()).game.pending, random)
        began = time.perf_counter()
        await service.do(GM, Announce())
        slowest = max(slowest, time.perf_counter() - began)
    await play(service, (await service.campaign()).game.pending[: factions // 4], random)
    return slowest


async def measure(bench, factions, rounds, slack):
    async with bench.service() as service:
        pairing = await league(service, factions, rounds)
        user, opponent = (await service.campaign()).game.pending[0].seats
        reports = cycle([Result(f"Faction {opponent}", "win", score) for score in ("12-7", "13-7")])
        work = {name: partial(service.ask, user, view) for name, view in (VIEWS | {"games": ShowGames(1)}).items()}
        work |= {"floor": bench.floor, "report": lambda: service.ask(user, next(reports))}
        before, turns, each = (await service.campaign()).number, bench.size(10, 1), 20
        took = await medians(work, turns, each)
        assert (await service.campaign()).number == before + turns * each
    floor, report, size = took.pop("floor"), took.pop("report"), f"{factions} factions in round {rounds}"
    view = max(took, key=took.get)
    yield Row(
        f"A club's report, to its receipt, {size}", report / floor, "× floor", 10 * slack, f"{report * 1000:.2f} ms"
    )
    yield Row(f"A club's view, {size}", took[view] / floor, "× floor", 20 * slack, f"The worst is {view}")
    if slack > 1:
        yield Row(f"A Swiss pairing of {factions}, with its announcement", pairing * 1000, "ms", 1000, "The slowest")


async def run(bench):
    for size in ((16, 3, 1), (*bench.size((64, 20), (8, 2)), 5)):
        async for row in measure(bench, *size):
            yield row
