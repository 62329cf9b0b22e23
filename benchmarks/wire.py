"""the real process on the stand-in for Discord: from an interaction's dispatch to its answer, in rounds 1 and 50."""

import asyncio
import time
from itertools import cycle
from pathlib import Path
from random import Random, randrange
from statistics import median

from benchmarks.everything import LATE, sizes
from benchmarks.everything.survey import LATE_ROUND
from benchmarks.timing import medians
from engine.game import ANNOUNCEMENT, OVER, SETUP
from engine.rulesets import rule_sets
from tests.support.process_harness import Players, open_wire
from tests.support.service_harness import GM, ServiceHarness

GUILD, USERS = 1, (1, 2, 3, 4)
VIEWS = ("todo", "help", *(f"campaign {view}" for view in ("status", "standings", "rules", "ledger", "history")))
OWN_VIEWS = {
    "battlefields": ("army", "resources"),
    "brushwar": ("forces", "warlord"),
    "frontline": ("army",),
    "nb": ("reserve show",),
}
WITH_FILES = {"battlefields": ("card",), "brushwar": ("shop",), "frontline": ("orders",)}
BREATH = 0.1
"""Between posts, so that the bot's own limit on requests does not hold one back."""


async def club_in(wire, key, round):
    """Self-play on fresh seeds until a campaign comes to the end of a round. All its mail counts as delivered."""
    while True:
        players, random = Players(wire, wire.discord.add_channel(GUILD), USERS), Random(randrange(10**9))
        service = ServiceHarness(wire.store, players.channel.id)
        service.next_interaction = 0  # Or it would outgrow its column, with a real channel's id.
        await sizes.set_up(service, key, 1, LATE_ROUND, random)
        if (await service.campaign()).game.step == SETUP:
            await sizes.start(service, random)
        while (game := (campaign := await service.campaign()).game).step != OVER:
            if (game.round, game.step) == (round, ANNOUNCEMENT):
                await wire.store.save_delivery(campaign.id, campaign.number, b"{}")
                return players
            await service.play_on(random, 1)
        await wire.store.delete(campaign.id)


async def cases_of(players, key, figure):
    """Return the quick cases, and the slow."""
    discord = players.discord

    def typed(name, **values):
        return lambda user: players.command(user, name, **values)

    def tapped(shown, label):
        return lambda user: players.tap(user, shown, label)

    todo = await players.ask(1, "todo")
    more = await discord.ask(players.tap(1, todo, "More…"))
    quick = {
        f"/{name}": typed(name) for name in (*VIEWS, "roll", *(f"{key} {view}" for view in OWN_VIEWS.get(key, ())))
    }
    quick["/campaign ledger, of one figure"] = typed("campaign ledger", figure=figure)
    quick["/campaign history, of round 1"] = typed("campaign history", round=1)
    quick |= {"button: More…": tapped(todo, "More…"), "button: My notices": tapped(more, "My notices")}
    quick["autocomplete: a faction"] = lambda user: discord.autocomplete(
        user, players.channel, "campaign ledger", faction="fa"
    )
    files = ("campaign map", "campaign chart", *(f"{key} {view}" for view in WITH_FILES.get(key, ())))
    slow = {f"/{name}": typed(name) for name in files} | {"/template": typed("template", kind="prices")}
    return [{name: await case_of(discord, make) for name, make in makers.items()} for makers in (quick, slow)]


async def case_of(discord, make):
    """Return a case in which the players take turns, but for those who are refused, as the eliminated may be."""
    able = [user for user in USERS if not (await discord.ask(make(user))).refused]
    assert able, "Every player is refused"
    users = cycle(able)

    async def ask():
        exchange = await discord.ask(make(next(users)))
        assert not exchange.refused, exchange.text

    return ask


async def post(players, figure):
    """Make a correction, and return the seconds until the channel has it."""
    await asyncio.sleep(BREATH)
    start = time.perf_counter()
    await players.do(GM, "gm adjust", faction="Faction 1", figure=figure, amount=1, reason="Benchmark")
    await players.delivered()
    return players.discord.rest.posted_at[players.channel.posts()[-1]["id"]] - start


async def timed(wire, key):
    """Return the seconds of each case, under its name and its round."""
    clubs = {round: await club_in(wire, key, round) for round in (1, LATE_ROUND)}
    figure, bot = next(figure.name for figure in rule_sets()[key].figures if not figure.counts), wire.process()
    await bot.start()
    quick, slow = {}, {}
    for round, players in clubs.items():
        for cases, more in zip((quick, slow), await cases_of(players, key, figure), strict=True):
            cases |= {(name, round): case for name, case in more.items()}
    took = await medians(dict(sorted(quick.items())), 10, 12) | await medians(dict(sorted(slow.items())), 7, 1)
    posts = [{round: await post(players, figure) for round, players in clubs.items()} for _ in range(15)]
    took |= {("/gm adjust, on to its post", round): median(each[round] for each in posts) for round in clubs}
    await bot.kill()
    return took


async def run(folder, *keys):
    met = []
    async with open_wire(Path.cwd() / folder) as wire:
        for key in keys or rule_sets():
            took = await timed(wire, key)
            print(f"\n{key:<40}{'ms':>9}{'× /roll':>10}{f'round {LATE_ROUND}':>10}")
            for name in dict.fromkeys(name for name, _ in took):
                early, late = took[name, 1], took[name, LATE_ROUND]
                met.append(late / early <= LATE)
                ratios = f"{early / took['/roll', 1]:10.1f}{late / early:10.2f}"
                print(f"{name:<40}{early * 1000:9.2f}{ratios}{'' if met[-1] else ' !'}")
    print(f"\n{sum(met)} of {len(met)} targets are met.")
    return met
