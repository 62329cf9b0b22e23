"""what a finished campaign takes on disk."""

from pathlib import Path
from random import Random

from engine.game import OVER
from engine.rulesets import rule_sets
from tests.support.office import open_office

FACTIONS = 6
GAMES = 3
MOST_MOVES = 10_000
TARGET_MB = 5


async def finish(path, key, seed):
    """Self-play a campaign on its default settings, in a database of its own. Return its bytes and its last state."""
    random = Random(seed)
    async with open_office(f"sqlite:///{path}") as office:
        await office.start(key, min(FACTIONS, rule_sets()[key].most_factions))
        for _ in range(MOST_MOVES // 50):
            await office.play_on(random, 50)
            if (campaign := await office.campaign()).game.step == OVER:
                break
    return path.stat().st_size, campaign


async def run(folder):
    met = []
    for key in rule_sets():
        games = [await finish(Path(folder, f"{key}-{seed}.db"), key, seed) for seed in range(GAMES)]
        size, campaign = max(games, key=lambda game: game[0])
        finished = all(campaign.game.step == OVER for _, campaign in games)
        met.append(finished and size <= TARGET_MB * 10**6)
        name = f"{key}: {campaign.game.round} rounds, {campaign.number} revisions{'' if finished else ', UNFINISHED'}"
        print(f"{name:<52}{size / 10**6:9.2f} MB  target {TARGET_MB}: {'met' if met[-1] else 'MISSED'}")
    return met
