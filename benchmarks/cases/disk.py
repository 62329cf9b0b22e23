"""What a finished campaign takes on disk."""

from contextlib import suppress
from random import Random

from benchmarks.sizes import found
from benchmarks.tables import Row
from bot.campaigns.commands.progress import ChangeSetting, Start
from engine.game import OVER
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from tests.support.service_harness import GM, open_service

FACTIONS = 6
MORE_FACTIONS = {"frontline": 22}
# Random warlords hardly ever win outright, so their campaign gets a last battle: one a week for seven months.
SETTINGS = {"brushwar": {"last_battle": "30"}}
GAMES = 3
MOST_MOVES = 10_000


async def finish(path, key, seed):
    """Self-play a campaign in a database of its own. Return its bytes and its last state."""
    random = Random(seed)
    async with open_service(f"sqlite:///{path}") as service:
        await found(service, key, MORE_FACTIONS.get(key, FACTIONS))
        for setting in SETTINGS.get(key, {}).items():
            await service.do(GM, ChangeSetting(*setting))
        await service.do(GM, Start())
        for _ in range(MOST_MOVES // 10):
            # A form that is filled in at random may be refused before it makes a command.
            with suppress(Refusal):
                await service.play_on(random, 10)
            if (campaign := await service.campaign()).game.step == OVER:
                break
    return path.stat().st_size, campaign


async def run(bench):
    for key in bench.size(rule_sets(), ["nb"]):
        games = [await finish(bench.folder / f"{key}-{seed}.db", key, seed) for seed in range(bench.size(GAMES, 1))]
        assert all(campaign.game.step == OVER for _, campaign in games)
        size, campaign = max(games, key=lambda game: game[0])
        note = f"{len(campaign.game.factions)} factions, {campaign.game.round} rounds, {campaign.number} revisions"
        yield Row(f"A finished campaign of `{key}`", size / 10**6, "MB", 5, note)
