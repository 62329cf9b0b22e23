"""How the computer plays in practice."""

from collections.abc import Iterator, Sequence

from engine.game import FactionId
from engine.prompts import Leaning
from engine.rulesets.club.commands import Agree, FinishPairing, Result, Take
from engine.rulesets.club.pairings import AT_RANDOM
from engine.rulesets.club.state import ClubGame


def leanings(game: ClubGame, faction: FactionId, foes: Sequence[FactionId]) -> Iterator[Leaning]:
    """Take a report as it comes, and report the paired game, with a score that fits, before anything else."""
    yield Leaning(Agree)
    yield Leaning(Take)
    yield Leaning(FinishPairing, {"rest": AT_RANDOM})
    for battle in game.pending_of(faction):
        outcome, score = (("win", "12-7"), ("loss", "5-14"), ("win", "20-3"), ("draw", "9-9"))[battle.id % 4]
        yield Leaning(Result, {"battle": battle.id, "outcome": outcome, "score": score})
