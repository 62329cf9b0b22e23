"""When play goes astray: attacks called off, nations retired, and answers made illegal by a correction."""

from engine.audiences import EVERYONE, Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import SETUP, FactionId
from engine.reports import Report
from engine.rulesets.numbers import orders
from engine.rulesets.numbers.attack import check_riot, combatants, note_withdrawal, title
from engine.rulesets.numbers.land import dissolve
from engine.rulesets.numbers.state import ACTIVATION, BATTLE, QUEUE_STEPS, THE_WAR, Attack, NumbersGame


def fixtures(game: NumbersGame, viewer: Viewer) -> list[Fixture]:
    attack = game.attack
    if attack is None or attack.reaction == "Withdraw":
        return []
    factions, reported = (attack.attacker, attack.defender), attack.outcome is not None
    ready, reportable = game.step == BATTLE, attack.reaction == "Confront"
    return [Fixture(str(attack.number), title(game, attack), factions, ready, reported, reportable)]


def forfeit(game: NumbersGame, fixture: Fixture, faction: FactionId, effects: Effects) -> None:
    """A defender who forfeits withdraws. An attacker who does goes home, with the order spent."""
    attack = game.attack
    assert attack is not None
    if faction == attack.defender:
        note_withdrawal(game, attack, effects)
    else:
        effects.note_loss(faction, f"Your points go home, and {attack.origin} takes no other order this round.")
    if attack.reaction is None:
        check_riot(game, attack, effects)
    if faction == attack.defender:
        attack.reaction, attack.outcome = "Withdraw", None
    else:
        game.record(THE_WAR, f"{title(game, attack)} was given up.")
        game.attack = None


def void(game: NumbersGame, fixture: Fixture, effects: Effects) -> None:
    assert game.attack is not None
    _call_off(game, game.attack, effects)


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
            text = f"{order.location}: {orders.describe(order)}. {orders.fault(game, faction, order, [])}"
            effects.whisper(faction, "A queued order is void", text)
    nation.queue = [order for order in nation.queue if order.location in places]


def _mend_attack(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    origin, target = game.locations[attack.origin], game.locations[attack.target]
    if (origin.owner, target.owner) != (attack.attacker, attack.defender) or origin.points < attack.points:
        news = f"{title(game, attack)} can no longer be made. {attack.origin} may act again."
        effects.tell(Report(EVERYONE, "🚫 An attack is called off", [news], colour="orange"))
        _call_off(game, attack, effects)
    elif (outcome := attack.outcome) and (
        outcome.destroyed > target.points or not {*outcome.fallen, *outcome.removed} <= {*combatants(game, attack)}
    ):
        attack.outcome = None
        for faction in (attack.attacker, attack.defender):
            effects.whisper(faction, "The reported result is void", "It no longer fits the map. Please report again.")
        effects.call(attack.attacker, attack.defender)


def _call_off(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    """Take an attack back, and ask its nation for another order."""
    game.attack, game.locations[attack.origin].acted = None, False
    game.record(THE_WAR, f"{title(game, attack)} was called off.")
    if attack.began_war and not game.war_step:
        game.at_war = False
    if game.stands(attack.attacker):
        game.turns = [attack.attacker, *(faction for faction in game.turns if faction != attack.attacker)]
        game.asked = attack.attacker
    effects.open(ACTIVATION)
