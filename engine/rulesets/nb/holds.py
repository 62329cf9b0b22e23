"""Goods that are spoken for. They stay in the public figures, so only their owner ever meets a refusal."""

from engine.game import FactionId
from engine.ledger import Figure
from engine.refusal import CannotAfford
from engine.rulesets.nb.state import (
    BATTLE,
    BENNIES,
    MUSTER,
    OFFENCE,
    TREASURY,
    Army,
    Declaration,
    Goods,
    NbGame,
)

SMALLEST_ARMY = 1


def invasion_fee(game: NbGame, faction: FactionId) -> int:
    """Return what declaring an Invasion costs."""
    return game.territories(faction) if game.settings.invasion_fee else 0


def joining_fee(game: NbGame, faction: FactionId) -> int:
    """Return what an outsider pays to join this round's battle."""
    battle = game.fight
    return game.territories(faction) if battle.kind == "Invasion" and faction not in battle.principals else 0


def can_afford_army(game: NbGame, faction: FactionId) -> bool:
    return game.has(faction, TREASURY) >= joining_fee(game, faction) + SMALLEST_ARMY


def needed_to_declare(game: NbGame, faction: FactionId, declaration: Declaration) -> Goods:
    if declaration.target is not None:
        return {TREASURY.name: invasion_fee(game, faction) + SMALLEST_ARMY}
    return {BENNIES.name: declaration.bid, TREASURY.name: SMALLEST_ARMY} if declaration.bid else {}


def needed_to_attack(game: NbGame, faction: FactionId) -> int:
    return game.territories(faction) + SMALLEST_ARMY


def needed_to_field(game: NbGame, faction: FactionId, army: Army) -> Goods:
    return {TREASURY.name: army.total + joining_fee(game, faction), BENNIES.name: army.extra_loot}


def promised(game: NbGame, faction: FactionId) -> Goods:
    """Return what a faction's answer to the open step will cost it."""
    if faction in game.declarations:
        return needed_to_declare(game, faction, game.declarations[faction])
    if game.step == OFFENCE and faction == game.offensive and (game.handed_over or game.target):
        return {TREASURY.name: needed_to_attack(game, faction)}
    if game.step == MUSTER:
        battle = game.fight
        if faction in battle.armies:
            return needed_to_field(game, faction, battle.armies[faction])
        if faction in battle.principals and faction != battle.defender and faction not in battle.forfeited:
            return {TREASURY.name: SMALLEST_ARMY}
    if game.step == BATTLE and faction in game.fight.tallies:
        return {BENNIES.name: max(0, -game.fight.tallies[faction].bennies_gained)}
    return {}


def on_offer(game: NbGame, faction: FactionId, figure: Figure) -> int:
    return sum(offer.gives.get(figure.name, 0) for offer in game.offers if offer.maker == faction)


def spare(game: NbGame, faction: FactionId, figure: Figure) -> int:
    """Return what a faction can put into an answer, which replaces any earlier one."""
    return game.has(faction, figure) - on_offer(game, faction, figure)


def require_spare(game: NbGame, faction: FactionId, figure: Figure, amount: int, purpose: str) -> None:
    """Refuse an answer that a faction cannot pay for."""
    if amount > spare(game, faction, figure):
        offered = on_offer(game, faction, figure)
        held = f", with {offered} on offer in a trade. Withdraw the offer first" if offered else ""
        raise CannotAfford(f"{purpose} takes {figure(amount)}, and you have {game.has(faction, figure)}{held}.")
