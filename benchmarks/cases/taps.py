"""What a round costs in taps and in requests to Discord. `python -m benchmarks.cases.taps KEY` lists every tap."""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import patch

import simcord

from benchmarks import rounds
from benchmarks.phones import Phones
from benchmarks.tables import Row
from bot.app import create_bot
from bot.courier import redraws
from tests.support.cog_harness import CogHarness

BEFORE = {
    "nb": (43, 34, 39),
    "frontline": (40, 24, 28),
    "battlefields": (37, 21, 27),
    "numbers": (66, 30, 51),
    "brushwar": (83, 36, 55),
}
"""Each round's taps, requests and answers to interactions with the first screens, which set the targets.

Numbers' players then gave each order by One order. By Other orders, which they now use, their round took 55 taps.
"""
FIGURES = {
    "nb": {"territories": [2, 0, 1], "treasury": [71, 70, 67], "bennies": [0, 3, 3]},
    "frontline": {"territories": [6, 4, 6, 4], "victories": [1, 0, 0, 0]},
    "battlefields": {"battlefields": [2, 1], "budget": [16, 17], "glory": [7, 5], "sacrifice": [3, 5]},
    "numbers": {"pool": [36, 31, 31], "locations": [3, 2, 2], "eco": [21, 12, 10]},
    "brushwar": {"objective_value": [200, 200, 150]},
}
"""What each round comes to, by whatever screens, for Ann, Bob and the rest."""


@asynccontextmanager
async def club(folder, key):
    """Yield the real bot on a new database, with the same dice in every run."""
    settings = {"DATABASE_URL": f"sqlite:///{folder}/taps-{key}.db", "SHARD_COUNT": "1"}
    with (
        patch.dict(os.environ, settings),
        patch.dict(simcord.Env._settle_internal.__kwdefaults__, idle=0.0005),
        patch("bot.campaigns.state.desk.secrets", SimpleNamespace(token_hex=lambda _: "5eed")),
        patch("bot.courier.dms.SECONDS_EACH", 0),
    ):
        env = simcord.Env(create_bot(), settle_timeout=60)
        await env.start()
        try:
            yield CogHarness(env)
        finally:
            await env.bot.release()
            await env.shutdown()
        env.raise_errors()


async def play(folder, key):
    """Play a rule set's round, and return the phones that counted it."""
    async with club(folder, key) as cogs:
        visits, phones = await getattr(rounds, key)(cogs), Phones(cogs)
        start = len(cogs.env.http_requests)
        with patch.object(redraws, "redraw", wraps=redraws.redraw) as redraw:
            await phones.play(visits)
        # Answers to interactions are outside Discord's limit of 50 requests a second.
        sent = [r for r in cogs.env.http_requests[start:] if not r.path.startswith(("/interactions", "/webhooks"))]
        posts = sum((r.method, r.path) == ("POST", f"/channels/{cogs.channel.id}/messages") for r in sent)
        answers = len(cogs.env.http_requests) - start - len(sent)
        phones.counts.update(requests=len(sent), posts=posts, answers=answers, redraws=redraw.call_count)
        for figure, wanted in FIGURES[key].items():
            reached = [amount for _, amount in sorted((await cogs.figures(figure)).items())]
            assert reached == wanted, "\n".join([*phones.trail, f"{figure}: {reached}, and not {wanted}"])
        assert not phones.trail[-1].endswith("Announce"), "\n".join([*phones.trail, cogs.status()])
        return phones


async def run(bench):
    total = Counter()
    for key, (taps, *_) in BEFORE.items():
        counts = (await play(bench.folder, key)).counts
        total += counts
        note = f"{taps} before. {counts['typed']} typed fields, {counts['posts']} posts, {counts['requests']} requests"
        yield Row(f"A round of `{key}`", counts["taps"], "taps", taps * 2 // 3, note)
    taps, requests, answers = map(sum, zip(*BEFORE.values(), strict=True))
    yield Row("Those five rounds", total["taps"], "taps", taps // 2, f"{taps} before")
    note = f"{requests} before. {total['redraws']} more if nobody answers from the status message"
    yield Row("Their requests that Discord limits", total["requests"], "requests", requests * 2 // 3, note)
    every, before = total["requests"] + total["answers"], requests + answers
    yield Row("Those, and the answers to interactions", every, "requests", before * 2 // 3, f"{before} before")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            counted = asyncio.run(play(scratch, name))
        print(*counted.trail, dict(counted.counts), sep="\n")
