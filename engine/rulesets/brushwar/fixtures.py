"""The battle that is waiting to be fought, and how it is forfeited or voided."""

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, FactionId
from engine.rulesets.brushwar import battle
from engine.rulesets.brushwar.state import (
    BATTLE,
    POINTS,
    PURCHASES,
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
        effects.note_loss(faction, battle.ABSENT_VASSAL, "absent vassal")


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
