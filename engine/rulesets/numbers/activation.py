"""Activation: the queues are played in turn, one location at a time, until somebody has to be asked."""

from collections import deque

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, FactionId
from engine.reports import Report
from engine.rulesets.numbers import attack, orders
from engine.rulesets.numbers.state import ACTIVATION, NO_ORDER, NumbersGame, Order


def turn_order(game: NumbersGame) -> list[FactionId]:
    """Return the nations from the one who goes first, which rotates each round."""
    nations = deque(game.standing())
    nations.rotate(1 - game.round)
    return list(nations)


def play_on(game: NumbersGame, effects: Effects) -> None:
    """Play turns up to an attack, a question or the end of the round, and open the step for it."""
    waiting: dict[FactionId | None, dict[str, None]] = {faction: {} for faction in (None, *game.factions)}
    for place, location in game.locations.items():
        if not location.acted:
            waiting[location.owner][place] = None
    contested = len(game.standing()) > 1
    while contested and any(waiting[faction] for faction in game.turns):
        # Even a turn without an order shows what a queue held.
        effects.revealed = True
        faction = game.turns[0]
        order = _next_order(game, effects, faction, waiting[faction]) if waiting[faction] else None
        if waiting[faction] and order is None:
            game.asked = faction
            effects.open(ACTIVATION)
            return
        game.turns.append(game.turns.pop(0))
        if order is None:
            continue
        del waiting[faction][order.location]
        if account := orders.carry_out(game, effects, faction, order):
            game.unposted.append(f"{game.banner(faction)}: {account}")
        if game.attack:
            _post(game, effects)
            attack.ask_for_reaction(game, game.attack, effects)
            return
        if order.to in waiting[None]:
            waiting[faction][order.to] = waiting[None].pop(order.to)
    _post(game, effects)
    for faction, nation in game.nations.items():
        # A nation with no location left to act gets no turn, so nothing has looked at these.
        for order in nation.queue:
            fail(game, effects, faction, order, orders.fault(game, faction, order, []) or "The war is over.")
        nation.queue = []
    effects.open(ANNOUNCEMENT)


def fail(game: NumbersGame, effects: Effects, faction: FactionId, order: Order, why: str, advice: str = "") -> None:
    """Tell a nation why an order is not played, and keep that for its panel."""
    account = f"{order.location}: {orders.describe(order)}. {why}"
    game.nations[faction].failed.append(account)
    effects.whisper(faction, "A queued order cannot be played", f"{account} {advice}".rstrip())


def _next_order(game: NumbersGame, effects: Effects, faction: FactionId, waiting: dict[str, None]) -> Order | None:
    """Take a nation's next order from its queue, or return None if it has to be asked."""
    nation = game.nations[faction]
    if not nation.queue:
        return None if nation.by_turns else Order(next(iter(waiting)), NO_ORDER)
    order = nation.queue.pop(0)
    if fault := orders.fault(game, faction, order, []):
        fail(game, effects, faction, order, fault, "Give another order, or tap Done to play on.")
        return None
    return order


def _post(game: NumbersGame, effects: Effects) -> None:
    if game.unposted:
        effects.tell(Report(EVERYONE, f"📜 Round {game.round}: orders played", game.unposted))
        game.unposted = []
