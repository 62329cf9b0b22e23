"""What follows a correction or a departure: answers and agreements that no longer hold are dropped."""

from engine.effects import Effects
from engine.game import SETUP, FactionId
from engine.rulesets.brushwar import battle, diplomacy, fates, land, purchases, training, victory
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    PURCHASES,
    SKILLS,
    TITLES,
    BrushWarGame,
    Orders,
)


def withdraw(game: BrushWarGame, faction: FactionId, effects: Effects) -> None:
    """Drop what a departed commander has chosen and has yet to be played. Losses are facts, and stay."""
    fight, warlord = game.battle, game.warlords[faction]
    if game.step == PURCHASES:
        warlord.orders = Orders()
    if game.step == FATES:
        fight.fates.pop(faction, None)
    if game.step == TITLES:
        fight.claims.pop(faction, None)
    if game.step == SKILLS:
        fight.picks.pop(faction, None)
    warlord.transfers = {}
    game.agreements = [deal for deal in game.agreements if deal.accepted or deal.maker != faction]


def retire(game: BrushWarGame, faction: FactionId, effects: Effects) -> None:
    """Make a faction's land neutral. Its vassals go free, since it was not beaten."""
    for vassal in game.vassals(faction):
        game.warlords[vassal].overlord = None
    land.hand_over(game, game.land(faction), None)
    game.regions.pop(faction, None)
    del game.warlords[faction]


def mend(game: BrushWarGame, effects: Effects) -> None:
    if game.step == SETUP:
        return
    diplomacy.lapse(game)
    if game.step in (PURCHASES, BATTLE):
        battle.tidy(game)
    if game.step == PURCHASES:
        purchases.recheck(game, effects)
    if game.step == FATES:
        fates.void_illegal(game, effects)
    if game.step == SKILLS:
        training.void_illegal(game, effects)
    if game.battle.decisive and not victory.ending(game):
        # The victory is off, so the round goes on to what was passed over.
        game.battle.decisive = False
        effects.open(TITLES, sealed=True)
