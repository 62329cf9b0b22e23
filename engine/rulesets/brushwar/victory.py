"""Winning the campaign."""

from engine.game import Ending, FactionId
from engine.rulesets.brushwar.state import OBJECTIVE_VALUE, RANK, BrushWarGame
from engine.standings import leaders


def rank(game: BrushWarGame, faction: FactionId) -> tuple[int, int]:
    """Blocs stand by objective value, each vassal after its overlord, and the eliminated last."""
    warlord = game.warlords[faction]
    if warlord.fallen:
        return -1, 0
    return game.has(game.bloc(faction), OBJECTIVE_VALUE), int(warlord.overlord is None)


def grade(game: BrushWarGame, faction: FactionId, winners: list[FactionId]) -> str:
    if faction in winners:
        return "Major victory"
    return "Minor victory" if game.warlords[faction].overlord in winners else "Defeat"


def ending(game: BrushWarGame) -> Ending | None:
    free, settings = game.free(), game.settings
    if not free:
        return Ending("No warlord is left standing, so it is a draw.", [])
    winners = leaders(game, rank)
    name, value = game.names(winners), game.has(winners[0], OBJECTIVE_VALUE)
    if len(winners) == 1 and value >= settings.victory_points:
        why = f"{name} holds objectives worth {value}, and {settings.victory_points} were needed."
    elif len(free) == 1:
        why = f"{name} is the last warlord standing."
    elif settings.last_battle and game.fought >= settings.last_battle:
        why = f"Battle {game.fought} was the last, and the most objective value is {value}."
    else:
        return None
    if vassals := [vassal for winner in winners for vassal in game.vassals(winner)]:
        why += f" Minor victory: {game.names(vassals)}."
    highest = leaders(game, lambda _, faction: (game.has(faction, RANK),))
    if score := game.has(highest[0], RANK):
        why += f" Highest rank: {game.names(highest)}, at {score}."
    return Ending(why, winners)
