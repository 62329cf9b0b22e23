"""The Game End."""

from engine.game import Ending, FactionId
from engine.rulesets.nb.state import TERRITORIES, TREASURY, NbGame
from engine.standings import leaders
from engine.wording import count


def rank(game: NbGame, faction: FactionId) -> tuple[int, int]:
    """Most territories wins, then most units in the Reserve, where a dead Hero does not count."""
    return game.territories(faction), sum(not unit.dead for unit in game.reserves[faction])


def winners(game: NbGame) -> list[FactionId]:
    return leaders(game, rank)


def ending(game: NbGame) -> Ending | None:
    """Check the end triggers, at the end of a round."""
    trigger = _trigger(game)
    if trigger is None:
        return None
    most = max(map(game.territories, game.factions))
    tied = sum(game.territories(faction) == most for faction in game.factions) > 1
    return Ending(
        f"{trigger} Most territories wins{', then most units in the Reserve' if tied else ''}.", winners(game)
    )


def _trigger(game: NbGame) -> str | None:
    settings = game.settings
    land = [game.territories(faction) for faction in game.factions]
    broke = [faction for faction in game.factions if not game.has(faction, TREASURY)]
    if settings.end_last_standing and sum(map(bool, land)) <= 1:
        return "Only one faction has land."
    if settings.end_on_invasion and game.conquered is not None:
        return f"The Invasion of {game.name(game.conquered)} succeeded."
    if settings.end_territories and max(land) >= settings.end_territories:
        return f"A faction has reached {TERRITORIES(settings.end_territories)}."
    if settings.end_empty_treasuries and len(broke) >= settings.end_empty_treasuries:
        return f'{game.names(broke)} ran out of U".'
    if settings.end_rounds and game.round >= settings.end_rounds:
        return f"The campaign has run its {count(settings.end_rounds, 'round')}."
    return None
