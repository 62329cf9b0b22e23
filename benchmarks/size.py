"""what a finished campaign takes on disk."""

from contextlib import suppress
from pathlib import Path
from random import Random

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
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
TARGET_MB = 5


async def finish(path, key, seed):
    """Self-play a campaign in a database of its own. Return its bytes and its last state."""
    random = Random(seed)
    async with open_service(f"sqlite:///{path}") as service:
        await service.do(GM, Create(key, "Benchmark"))
        for user in range(1, MORE_FACTIONS.get(key, FACTIONS) + 1):
            await service.do(user, Join(f"Faction {user}"))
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


async def run(folder):
    met = []
    for key in rule_sets():
        games = [await finish(Path(folder, f"{key}-{seed}.db"), key, seed) for seed in range(GAMES)]
        size, campaign = max(games, key=lambda game: game[0])
        finished = all(campaign.game.step == OVER for _, campaign in games)
        met.append(finished and size <= TARGET_MB * 10**6)
        name = (
            f"{key}: {len(campaign.game.factions)} factions, {campaign.game.round} rounds, {campaign.number} revisions"
        )
        name += "" if finished else ", UNFINISHED"
        print(f"{name:<60}{size / 10**6:9.2f} MB  target {TARGET_MB}: {'met' if met[-1] else 'MISSED'}")
    return met
