"""Who has the Offensive, and how many rounds give every faction its share."""

from collections.abc import Iterator

from engine.game import FactionId
from engine.rulesets.battlefields.settings import USUAL_ROUNDS
from engine.rulesets.battlefields.state import BattlefieldsGame
from engine.wording import count


def next_offensive(game: BattlefieldsGame) -> FactionId:
    """Return whose turn is next, in the order of joining."""
    if game.next_offensive in game.realms:
        return game.next_offensive
    return min((faction for faction in game.realms if faction > game.offensive), default=min(game.realms))


def planned_rounds(game: BattlefieldsGame) -> int | None:
    """Return the length of a campaign about to start. The usual one is stretched to equal turns."""
    rounds = game.settings.rounds
    return _evened(game, USUAL_ROUNDS) if rounds == USUAL_ROUNDS else rounds


def describe_turns(game: BattlefieldsGame) -> Iterator[str]:
    """Say how the Offensive is shared out, if the campaign has an end."""
    if not (rounds := game.settings.rounds):
        return
    turns, extra = divmod(rounds, len(game.factions))
    if not extra:
        yield f"In {count(rounds, 'round')}, each faction has the Offensive {count(turns, 'time')}."
    else:
        short = game.names(sorted(game.factions)[extra:])
        yield (
            f"In {count(rounds, 'round')}, {short} will have one Offensive fewer than the rest. "
            f"/gm set rounds {_evened(game, rounds)} would even that out."
        )


def _evened(game: BattlefieldsGame, rounds: int) -> int:
    return rounds + -rounds % max(1, len(game.factions))
