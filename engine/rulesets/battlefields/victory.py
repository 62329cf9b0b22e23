"""The end, by our house rule."""

from engine.game import Ending, FactionId
from engine.rulesets.battlefields.state import BUDGET, BattlefieldsGame
from engine.standings import leaders
from engine.wording import count


def rank(game: BattlefieldsGame, faction: FactionId) -> tuple[int, int, int]:
    """Most Battlefields wins, then most Production and Fortification, then the largest Budget."""
    cards = game.realms[faction].cards.values()
    return len(cards), sum(card.production + card.fortification for card in cards), game.has(faction, BUDGET)


def ending(game: BattlefieldsGame) -> Ending | None:
    rounds, landed = game.settings.rounds, len(game.landed())
    if landed <= 1:
        why = "Only one faction has Battlefields." if landed else "No Battlefield is left, so the largest Budget wins."
    elif rounds and game.round >= rounds:
        why = (
            f"The campaign has run its {count(rounds, 'round')}. "
            "Most Battlefields wins, then most Production and Fortification, then the largest Budget."
        )
    else:
        return None
    return Ending(why, leaders(game, rank))
