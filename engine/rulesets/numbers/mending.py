"""What follows a correction or a departure: orders, attacks and reports that no longer hold are dropped."""

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import SETUP, FactionId
from engine.reports import Report
from engine.rulesets.numbers import orders
from engine.rulesets.numbers.activation import fail
from engine.rulesets.numbers.attack import combatants, title
from engine.rulesets.numbers.fixtures import call_off
from engine.rulesets.numbers.land import dissolve
from engine.rulesets.numbers.state import QUEUE_STEPS, Attack, NumbersGame


def retire(game: NumbersGame, faction: FactionId, effects: Effects) -> None:
    dissolve(game, effects, faction, "Retired")
    del game.nations[faction]


def withdraw(game: NumbersGame, faction: FactionId, effects: Effects) -> None:
    nation = game.nations[faction]
    nation.queue, nation.by_turns = [], False


def mend(game: NumbersGame, effects: Effects) -> None:
    if game.step == SETUP:
        return
    for faction in game.factions:
        _void_orders(game, faction, effects)
    if game.attack:
        _mend_attack(game, game.attack, effects)
    for fall in game.falls:
        if not (
            game.stands(fall.owner) and fall.enemy in game.factions and fall.name in game.nations[fall.owner].characters
        ):
            fall.settled = True
    if game.step in QUEUE_STEPS:
        standing = game.standing()
        game.turns = [faction for faction in dict.fromkeys([*game.turns, *standing]) if faction in standing]
    if game.asked and not game.yet_to_act(game.asked):
        game.asked = None


def _void_orders(game: NumbersGame, faction: FactionId, effects: Effects) -> None:
    """Drop orders for locations that can no longer act. Other faults may pass before an order's turn comes."""
    nation, places = game.nations[faction], set(game.yet_to_act(faction))
    for order in nation.queue:
        if order.location not in places:
            fail(game, effects, faction, order, orders.fault(game, faction, order, []))
    nation.queue = [order for order in nation.queue if order.location in places]


def _mend_attack(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    origin, target = game.locations[attack.origin], game.locations[attack.target]
    if (origin.owner, target.owner) != (attack.attacker, attack.defender) or origin.points < attack.points:
        news = f"{title(game, attack)} can no longer be made. {attack.origin} may act again."
        effects.tell(Report(EVERYONE, "🚫 An attack is called off", [news], colour="orange"))
        call_off(game, attack, effects)
    elif (outcome := attack.outcome) and (
        outcome.destroyed > target.points or not {*outcome.fallen, *outcome.removed} <= {*combatants(game, attack)}
    ):
        attack.outcome = None
        for faction in (attack.attacker, attack.defender):
            effects.whisper(faction, "The reported result is void", "It no longer fits the map. Please report again.")
        effects.call(attack.attacker, attack.defender)
