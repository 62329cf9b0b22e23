"""What follows a correction or a departure: battles follow the armies, and illegal orders become holds."""

from engine.audiences import only_side
from engine.effects import Effects
from engine.game import SETUP, FactionId
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.frontline import aftermath, briefing, orders, reinforcements
from engine.rulesets.frontline.ground import engage, free_bases
from engine.rulesets.frontline.state import ACTION, Army, FrontlineGame, Order, SideId
from engine.rulesets.frontline.supply import landing_zone
from engine.rulesets.frontline.victory import recount


def retire(game: FrontlineGame, faction: FactionId, effects: Effects) -> None:
    """Take a commander's armies off the map. The land and the reserve are the side's, and stay."""
    for army in game.armies_of(faction):
        del game.armies[army.number]
    for kept in (game.drafts, game.wishes, game.levies):
        kept.pop(faction, None)


def withdraw(game: FrontlineGame, faction: FactionId, effects: Effects) -> None:
    """Drop a commander's sealed orders, and a sealed bonus that no team-mate in the battle shares."""
    orders.drop(game, faction)
    for battle in game.battles.values():
        if set(game.combatants(battle)) & set(game.allies(faction)) == {faction}:
            battle.picks.pop(game.side_of(faction), None)


def mend(game: FrontlineGame, effects: Effects) -> None:
    """Match the battles to where armies now stand, and turn orders that have become illegal into holds."""
    if game.step == SETUP:
        return
    for battle in engage(game):
        effects.call(*game.combatants(battle))
    for battle in list(game.battles.values()):
        if briefing.show_bonuses(game, battle, effects):
            effects.call(*game.combatants(battle))
        if battle.verdict is not None and game.step != ACTION:
            aftermath.conclude(game, [battle], effects)
    recount(game, effects, "Set right")
    _void_illegal_orders(game, effects)


def _void_illegal_orders(game: FrontlineGame, effects: Effects) -> None:
    # Each is checked against those before it, so that a smaller reserve voids no more orders than it must.
    given = [(army, army.order) for army in game.armies.values() if army.order]
    levies, game.levies = game.levies, dict.fromkeys(game.levies)
    for army, _ in given:
        army.order = Order("hold")
    for army, order in given:
        try:
            _check(game, army, order)
            army.order = order
        except Refusal as refusal:
            _tell(army.side, f"{army.name} now holds. {refusal}", effects)
    for faction in game.factions:
        if levy := levies.get(faction):
            side = game.side_of(faction)
            try:
                if game.armies_of(faction) or levy.place not in free_bases(game, side):
                    raise Refusal("That takes a commander with no army, and a friendly base free of battle.")
                reinforcements.require_funds(game, side, levy.units)
                game.levies[faction] = levy
            except Refusal as refusal:
                _tell(side, f"{levy.name} will not be raised. {refusal}", effects)


def _check(game: FrontlineGame, army: Army, order: Order) -> None:
    if order.kind != "hold" and army.place in game.battles:
        raise Refusal(f"It is pinned by the battle of {army.place}.")
    if order.kind == "reinforce":
        reinforcements.check(game, army, order.units)
    elif order.kind in ("clear", "expand"):
        if reason := orders.why_no_zone(game, army):
            raise Refusal(reason)
        if (order.kind == "expand") != bool(landing_zone(game, army)):
            raise Refusal(f"The LZ at {army.place} is not as it was.")
    elif order.kind == "move":
        neighbours = game.theatre.graph.neighbours[army.place]
        if order.path[0] not in neighbours or army.place in order.path:
            raise Refusal(f"Its path does not lead on from {army.place}.")


def _tell(side: SideId, text: str, effects: Effects) -> None:
    effects.tell(Report(only_side(side), "An order is void", [text, "It can be given again while Planning is open."]))
