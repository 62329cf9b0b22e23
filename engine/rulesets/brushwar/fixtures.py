"""When play goes astray: battles called off, factions retired, and answers made illegal by a correction."""

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.rulesets.brushwar import battle, diplomacy, fates, land, purchases, training, victory
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    POINTS,
    PURCHASES,
    SKILLS,
    TITLES,
    Battle,
    BrushWarGame,
    Orders,
)


def fixtures(game: BrushWarGame, viewer: Viewer) -> list[Fixture]:
    fight = game.battle
    factions = [faction for faction in game.living() if faction not in fight.absent]
    if game.step not in (PURCHASES, BATTLE) or fight.filed or not factions:
        return []
    ready, reported = game.step == BATTLE, bool(fight.captures or fight.overrun)
    return [Fixture(str(game.round), f"Battle {fight.number}", factions, ready, reported)]


def forfeit(game: BrushWarGame, fixture: Fixture, faction: FactionId, effects: Effects) -> None:
    """Count a faction as absent, unless the coordinator goes on to report that it fought.

    The others fight on, and it keeps whatever land they leave it. Only the coordinator's order can strike out a deed.
    """
    fight = game.battle
    fight.forfeited = list(dict.fromkeys([*fight.forfeited, faction]))
    fight.absent.append(faction)
    fight.captures = {objective: capture for objective, capture in fight.captures.items() if capture.by != faction}
    fight.overrun = {victim: None if by == faction else by for victim, by in fight.overrun.items()}
    if game.warlords[faction].overlord:
        effects.note_loss(faction, battle.ABSENT_VASSAL)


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


def void(game: BrushWarGame, fixture: Fixture, effects: Effects) -> None:
    """Take back the round's purchases and gifts, and end it with no income."""
    living = game.living()
    for purchase in game.battle.purchases:
        if purchase.faction in living:
            returned = -game.warlords[purchase.faction].stock(purchase.name, -purchase.quantity)
            effects.pay(purchase.faction, POINTS, returned * purchase.price, f"Refund: {returned}x {purchase.name}")
    for gift in game.battle.gifts:
        if gift.giver in living:
            effects.pay(gift.giver, POINTS, gift.points, f"Refund: gift to {game.name(gift.recipient)}")
    for warlord in game.warlords.values():
        warlord.orders = Orders()
    game.battle = Battle(game.battle.number)
    game.record("The battle", "The battle was voided. Its purchases and gifts went back, and nobody has income.")
    effects.open(ANNOUNCEMENT)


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
