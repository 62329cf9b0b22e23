"""Giving orders. Each joins its nation's sealed queue, from which the Activation plays it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import read_choice
from engine.game import FactionId
from engine.names import clean, find_all
from engine.refusal import Refusal
from engine.rulesets.numbers import orders, stats
from engine.rulesets.numbers.checks import read_throw
from engine.rulesets.numbers.commands import IN_BULK, GiveOrder, March, Queue, QueueAndFinish
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.state import (
    BUILD,
    MOVE,
    ORDERS,
    QUEUE_STEPS,
    NumbersGame,
    Order,
)
from engine.wording import count, listed, possessive

BY_TURNS = "When your queue runs out, you are asked on each turn."


def give_order(game: NumbersGame, faction: FactionId, command: GiveOrder, effects: Effects) -> str:
    _require_open(game)
    order, at_once = _read(game, faction, command), game.asked == faction
    earlier = game.nations[faction].order_for(order.location)
    _enqueue(game, faction, order, first=at_once)
    receipt = f"{order.location}: {orders.describe(order)}."
    if chance := orders.chance(game, order.location, order.kind):
        receipt += f" {chance}."
    if order.to:
        receipt += _prospects(game, faction, order, effects)
    if earlier and earlier.kind != order.kind:
        receipt += _taken_back([earlier])
    if at_once:
        game.asked = None
        return receipt
    _remind(game, faction, effects)
    return f"Queued. {receipt}"


def march(game: NumbersGame, faction: FactionId, command: March, effects: Effects) -> str:
    if command.route:
        roads = routes(game, game.holdings(faction))
        origin, to = roads[read_choice(command.route, roads, "route of yours")]
        command = replace(command, location=origin, to=to)
    return give_order(game, faction, command, effects)


def routes(game: NumbersGame, places: list[str]) -> dict[str, tuple[str, str]]:
    """Return both ends of each road out of some locations, by its name."""
    return {f"{place} → {near}": (place, near) for place in places for near in game.graph.neighbours[place]}


def queue(game: NumbersGame, faction: FactionId, command: Queue, effects: Effects) -> str:
    _require_open(game)
    if command.clear:
        game.nations[faction].queue = []
    given = _read_lists(game, faction, command)
    new, dropped = _requeue(game, faction, given, whole=bool(command.whole))
    if not (given or dropped):
        if command.clear:
            return "Your queue is empty."
        raise Refusal("Name a location for at least one of the orders. To take one back, untick it in Other orders.")
    if given and game.asked == faction:
        game.asked = None
    _remind(game, faction, effects)
    if not (new or dropped):
        return "Your queue stays as it was."
    return f"You queue {count(new, 'order') if new else 'nothing new'}.{_taken_back(dropped)}"


def queue_and_finish(game: NumbersGame, faction: FactionId, command: QueueAndFinish, effects: Effects) -> str:
    game.require_step(ORDERS, "Finishing your orders")
    _, dropped = _requeue(game, faction, _read_lists(game, faction, command), whole=True)
    return finish(game, faction, game.nations[faction].by_turns, effects) + _taken_back(dropped)


def finish(game: NumbersGame, faction: FactionId, by_turns: bool, effects: Effects) -> str:
    nation, unordered = game.nations[faction], idle(game, faction)
    nation.done, nation.by_turns = True, by_turns
    if game.asked == faction:
        game.asked = None
    if unordered and not by_turns:
        effects.note_loss(faction, f"{stats.some(unordered)} will take no order this round.", "idle", unordered)
    if not nation.queue:
        return BY_TURNS if by_turns else "You give no more orders this round."
    rest = f" {BY_TURNS}" if by_turns else " Your other locations take none." * bool(unordered)
    return f"You have finished, with {count(len(nation.queue), 'order')} queued.{rest}"


def idle(game: NumbersGame, faction: FactionId) -> list[str]:
    """Return the locations that have yet to act, and have no order queued."""
    queued = {order.location for order in game.nations[faction].queue}
    return [place for place in game.yet_to_act(faction) if place not in queued]


def review(game: NumbersGame, faction: FactionId) -> Iterator[tuple[Order, str]]:
    """Yield each queued order, with what would make it illegal if its turn came as things stand."""
    arrivals = defaultdict[str, list[Order]](list)
    for order in game.nations[faction].queue:
        yield order, orders.fault(game, faction, order, arrivals[order.location])
        arrivals[order.to].append(order)


def _prospects(game: NumbersGame, faction: FactionId, move: Order, effects: Effects) -> str:
    owner, (minimum, _, cap) = game.locations[move.to].owner, stats.allowance(game, move.to)
    if owner is not None and owner != faction:
        short = f", with fewer than the {minimum} that it takes to march in" * (move.points < minimum)
        return (
            f" That is an attack on {game.name(owner)}{short}."
            + f" Survivors beyond its cap of {cap} are lost if they march in." * (move.points > cap)
        )
    race = " If a rival seizes it first, this is an attack." * (owner is None and game.asked != faction)
    if (lost := move.points - _room_for(game, faction, move)) <= 0:
        return race
    loss = f"As things stand, {count(lost, 'point')} would be lost to {possessive(move.to)} cap."
    effects.note_loss(faction, loss, "over the cap", move.to, lost)
    return f" {loss}{race}"


def _room_for(game: NumbersGame, faction: FactionId, move: Order) -> int:
    """Return the room that a queued move will find, once the orders ahead of it have been played."""
    points, cap = game.locations[move.to].points, stats.allowance(game, move.to).cap
    for order in takewhile(lambda order: order is not move, game.nations[faction].queue):
        if order.location == move.to:
            points, cap = points - order.points, stats.allowance(game, move.to, after=order.kind).cap
        elif order.to == move.to:
            points = max(points, min(cap, points + order.points))
    return max(0, cap - points)


def _taken_back(dropped: list[Order]) -> str:
    listing = stats.some([f"{order.location} ({orders.describe(order)})" for order in dropped]) if dropped else ""
    return listing and f" Taken back: {listing}."


def _require_open(game: NumbersGame) -> None:
    if game.step not in QUEUE_STEPS:
        game.require_step(ORDERS, "Giving orders")


def _remind(game: NumbersGame, faction: FactionId, effects: Effects) -> None:
    effects.advice = "Give more, or tap Done." * (not game.nations[faction].done)


def arrivals_at(game: NumbersGame, faction: FactionId, place: str) -> list[Order]:
    """Return the queued moves into a location."""
    return [order for order in game.nations[faction].queue if order.to == place]


def _enqueue(game: NumbersGame, faction: FactionId, order: Order, *, first: bool = False) -> None:
    """Put an order at one end of the queue, in place of any that its location had. A mended one keeps its turn."""
    nation = game.nations[faction]
    if not first and (earlier := nation.order_for(order.location)) and earlier.kind == order.kind:
        turn = nation.queue.index(earlier)
        if not orders.fault(game, faction, order, [move for move in nation.queue[:turn] if move.to == order.location]):
            nation.queue[turn] = order
            return
    if fault := orders.fault(game, faction, order, [] if first else arrivals_at(game, faction, order.location)):
        raise Refusal(fault)
    others = [other for other in nation.queue if other.location != order.location]
    nation.queue = [order, *others] if first else [*others, order]


def _requeue(game: NumbersGame, faction: FactionId, given: dict[str, str], *, whole: bool) -> tuple[int, list[Order]]:
    """Queue some locations' orders. Return how many are new, and those that are replaced or left off `whole` lists."""
    nation, standing = game.nations[faction], _kinds_queued(game, faction)
    left_off = {place for place, kind in standing.items() if whole and kind in IN_BULK.values()} - given.keys()
    new = {place: kind for place, kind in given.items() if kind != standing.get(place)}
    dropped = [order for order in nation.queue if order.location in left_off or order.location in new]
    nation.queue = [order for order in nation.queue if order not in dropped]
    for place, kind in new.items():
        _enqueue(game, faction, Order(place, kind))
    return len(new), dropped


def _kinds_queued(game: NumbersGame, faction: FactionId) -> dict[str, str]:
    return {order.location: order.kind for order in game.nations[faction].queue}


def find_kind(text: str) -> str:
    return read_choice(text, orders.EFFECTS, "order")


def _read_lists(game: NumbersGame, faction: FactionId, command: Queue) -> dict[str, str]:
    """Return each listed location's order. One that is still on its old list as well takes the new order."""
    places, given = {place: place for place in game.holdings(faction)}, dict[str, str]()
    standing = _kinds_queued(game, faction)
    for field, kind in IN_BULK.items():
        for place in find_all(getattr(command, field), places, "location of yours"):
            if given.get(place) in (None, standing.get(place)):
                given[place] = kind
            elif kind != standing.get(place):
                raise Refusal(f"A location takes one order a round, and {place} has both {given[place]} and {kind}.")
    return given


def _read(game: NumbersGame, faction: FactionId, command: GiveOrder) -> Order:
    place, kind = own_location(game, faction, command.location), find_kind(command.order)
    names = {name: name for name in game.nations[faction].characters}
    order = Order(place, kind, characters=tuple(find_all(command.characters, names, "character of yours")))
    if kind == MOVE:
        neighbours = game.graph.neighbours[place]
        order.to = game.find_location(command.to) if command.to else ""
        if order.to not in neighbours or command.points is None:
            raise Refusal(f"Say how many points move, and where to. {place} connects to {listed(neighbours)}.")
        order.points = command.points
    elif command.to or command.points is not None or order.characters:
        raise Refusal(f"A destination, points and characters go with Move Points, not with {kind}.")
    if command.feature.strip():
        if kind != BUILD:
            raise Refusal(f"A feature goes with Build, not with {kind}.")
        order.feature = clean(command.feature, "A feature")
    order.dice = read_throw(game, command.dice)
    if order.dice and not orders.calls_for_check(game, place, kind):
        raise Refusal(f"{kind} calls for no check at {place}, so leave the dice out.")
    return order
