"""The buttons and forms by which orders are given."""

from collections.abc import Iterator
from functools import partial

from engine.contract import Acts
from engine.fields import Field, Number, Pick, Text, note
from engine.game import FactionId
from engine.prompts import Answers, Default, Prompt
from engine.rulesets.numbers import orders, stats
from engine.rulesets.numbers.atlas import MOST_FEATURES
from engine.rulesets.numbers.checks import offer_throw
from engine.rulesets.numbers.commands import IN_BULK, Done, GiveOrder, March, Queue, QueueAndFinish
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.queues import arrivals_at, find_kind, routes
from engine.rulesets.numbers.state import (
    BUILD,
    MOVE,
    ORDERS,
    NumbersGame,
    Order,
)
from engine.wording import count, listed

NO_MORE = Default(Done(), "what is queued is played, and other locations take no order")
THE_REST = "Other orders and finish"
ACTS: Acts = {MOVE: March, THE_REST: QueueAndFinish, "Done": Done}
MOST_ROUTES = 15
"""Enough for a nation's start on a generated map, and still quick to read."""


def prompts(game: NumbersGame, faction: FactionId) -> Iterator[Prompt]:
    nation, places = game.nations[faction], game.yet_to_act(faction)
    owed = "give an order" if game.asked == faction else ""
    if game.step == ORDERS and not nation.done:
        owed = "queue orders"
    offer = partial(Prompt, aside=not owed, lasting=True, rare=not owed and game.step != ORDERS)
    if places:
        if sources := [place for place in places if game.locations[place].points]:
            form = partial(_march_fields, game, faction, sources)
            yield offer(MOVE, March, form, {"order": MOVE}, revises=_is_moving(game, faction), about=("location",))
        in_bulk = partial(
            offer,
            form=lambda _: _bulk_fields(game, faction, places),
            subject={"clear": False, "whole": True},
            revises=any(order.kind in IN_BULK.values() for order in nation.queue),
        )
        if game.step == ORDERS and owed:
            yield in_bulk(THE_REST, QueueAndFinish, lasting=False)
        yield in_bulk("Other orders", Queue, rare=game.step != ORDERS or bool(owed))
        form = partial(_order_fields, game, faction, places)
        yield offer(
            "One order",
            GiveOrder,
            form,
            aside=game.asked != faction,
            revises=bool(nation.queue),
            about=("location", "order"),
        )
    if owed:
        yield Prompt("Done", Done, owed=owed, default=NO_MORE, aside=True)
    elif places and nation.by_turns:
        yield Prompt("Stop asking me each turn", Done, aside=True, rare=True)
    if places and game.asked != faction and not nation.by_turns:
        yield Prompt("Ask me each turn", Done, subject={"by_turns": True}, aside=True, rare=True)
    if nation.queue:
        yield Prompt("Clear my queue", Queue, subject={"clear": True}, aside=True, rare=True)


def _expected(game: NumbersGame, faction: FactionId, place: str) -> list[Order]:
    """Return the moves that a new order can count on. One that is played at once comes before them all."""
    return [] if game.asked == faction else arrivals_at(game, faction, place)


def _can_send(game: NumbersGame, faction: FactionId, place: str) -> int:
    return game.locations[place].points + sum(move.points for move in _expected(game, faction, place))


def _is_moving(game: NumbersGame, faction: FactionId) -> bool:
    return any(order.kind == MOVE for order in game.nations[faction].queue)


def _open_to(game: NumbersGame, faction: FactionId, place: str) -> list[str]:
    """Return the orders that a location can take, or has been given."""
    earlier = game.nations[faction].order_for(place)
    arriving = sum(move.points for move in _expected(game, faction, place))
    return [
        kind
        for kind in orders.EFFECTS
        if (earlier and earlier.kind == kind) or not orders.why_not(game, place, kind, arriving)
    ]


def _with_odds(game: NumbersGame, place: str, kind: str, text: str) -> str:
    return f"{chance} · {text}" if (chance := orders.chance(game, place, kind)) else text


def _gist(game: NumbersGame, place: str) -> str:
    location = game.locations[place]
    return " · ".join([f"income {game.stats(place).eco}", count(location.points, "point"), *stats.troubles(location)])


def _bulk_fields(game: NumbersGame, faction: FactionId, places: list[str]) -> Iterator[Field]:
    open_to = {place: _open_to(game, faction, place) for place in places}
    moving = {order.location: f"Replaces its move to {order.to}" for order in game.nations[faction].queue if order.to}
    briefs = {place: moving.get(place, _gist(game, place)) for place in places}
    for field, kind in IN_BULK.items():
        able = [place for place in places if kind in open_to[place]]
        notes = {place: _with_odds(game, place, kind, briefs[place]) for place in able}
        if notes:
            hint = (
                "Two more walls or trenches in its battles (DEF +1). For a special feature, use One order"
                if kind == BUILD
                else orders.EFFECTS[kind]
            )
            yield Pick(
                field,
                kind,
                notes,
                many=True,
                required=False,
                hint=hint,
                prefill=[order.location for order in game.nations[faction].queue if order.kind == kind],
            )


def _march_fields(game: NumbersGame, faction: FactionId, places: list[str], answers: Answers) -> Iterator[Field]:
    """Ask for a move in one form. The source comes first if routes are many, or a queued move may need showing."""
    is_simple = len(places) > 1 and len(routes(game, places)) <= MOST_ROUTES and not _is_moving(game, faction)
    if is_simple and "location" not in answers:
        yield from _route_fields(game, faction, places)
        return
    yield stats.pick_location(game, "From where?", places)
    if "location" in answers:
        yield from _move_fields(game, faction, own_location(game, faction, answers["location"]), suggest=True)


def _route_fields(game: NumbersGame, faction: FactionId, places: list[str]) -> Iterator[Field]:
    most = {place: _can_send(game, faction, place) for place in places}
    yield from (note(_strength(game, faction, place)) for place in places)
    notes = {route: _road(game, faction, to, most[place]) for route, (place, to) in routes(game, places).items()}
    yield Pick("route", "From where to where?", notes)
    # By now a phone has scrolled past the notes.
    hint, prefill = f"At most {listed(f'{most[at]} from {at}' for at in places)}.", _suggestion(game, faction, places)
    yield Number("points", "How many points?", 1, max(most.values()), hint=hint, prefill=prefill)
    if present := {name: f"At {place}" for place in places for name in game.characters_at(place)}:
        yield Pick("characters", "Who goes with them?", present, many=True, required=False)


def _order_fields(game: NumbersGame, faction: FactionId, places: list[str], answers: Answers) -> Iterator[Field]:
    yield stats.pick_location(game, "Which location?", places)
    if not answers.get("location"):
        return
    place = own_location(game, faction, answers["location"])
    notes = {kind: _with_odds(game, place, kind, orders.EFFECTS[kind]) for kind in _open_to(game, faction, place)}
    earlier = game.nations[faction].order_for(place)
    yield Pick("order", f"The order for {place}", notes, prefill=earlier.kind if earlier else None)
    kind = find_kind(answers["order"]) if answers.get("order") else ""
    earlier = _standing(game, faction, place, kind)
    if kind == MOVE:
        yield from _move_fields(game, faction, place)
    elif kind == BUILD and len(game.locations[place].features) < MOST_FEATURES:
        yield Text(
            "feature",
            "A special feature",
            required=False,
            hint="Leave it empty for two more walls or trenches (DEF +1)",
            examples=("Foundry",),
            prefill=earlier.feature or None,
        )
    elif orders.calls_for_check(game, place, kind):
        yield from offer_throw(game, "Dice thrown at the table", earlier.dice)


def _standing(game: NumbersGame, faction: FactionId, place: str, kind: str) -> Order:
    """Return a location's queued order if it is of this kind, or else a blank one."""
    earlier = game.nations[faction].order_for(place)
    return earlier if earlier and earlier.kind == kind else Order(place, kind)


def _road(game: NumbersGame, faction: FactionId, to: str, most: int) -> str:
    """Say what a move to a location would be, from one that can send `most`."""
    owner, minimum = game.locations[to].owner, stats.allowance(game, to).minimum
    if owner is None:
        short = f" · you are {minimum - most} short" * (most < minimum)
        return f"Seize it with {minimum}{short} · income {game.stats(to).eco}"
    return f"{'Reinforce' if owner == faction else f'Attack {game.name(owner)}'} · {stats.brief(game, to)}"


def _strength(game: NumbersGame, faction: FactionId, place: str) -> str:
    most, minimum = _can_send(game, faction, place), game.stats(place).all.minimum
    return f"{place} can send {most}, and needs {minimum} to hold against an attack."


def _suggestion(game: NumbersGame, faction: FactionId, places: list[str]) -> int | None:
    """Return the points that any of some locations can spare, if they are enough for every road out of them."""
    spare = min(_can_send(game, faction, place) - game.stats(place).all.minimum for place in places)
    ends = (to for _, to in routes(game, places).values() if game.locations[to].owner != faction)
    return spare if spare >= max((stats.allowance(game, to).minimum for to in ends), default=1) else None


def _move_fields(game: NumbersGame, faction: FactionId, place: str, *, suggest: bool = False) -> Iterator[Field]:
    """Yield a move's fields. A typed order is completed from its form, so only a button's may `suggest` the points."""
    earlier = _standing(game, faction, place, MOVE)
    arrivals, most = _expected(game, faction, place), _can_send(game, faction, place)
    notes = {near: _road(game, faction, near, most) for near in game.graph.neighbours[place]}
    # The only road out of a dead end is taken unasked, and may still lead into a battle.
    yield Pick(
        "to",
        "Where to?",
        notes,
        hint=f"{next(iter(notes.values()))}." if len(notes) == 1 else "",
        prefill=earlier.to or None,
    )
    prefill = earlier.points or (_suggestion(game, faction, [place]) if suggest else None)
    yield Number("points", "How many points?", 1, max(1, most), hint=_strength(game, faction, place), prefill=prefill)
    coming = [name for move in (*arrivals, earlier) for name in move.characters]
    if present := dict.fromkeys([*game.characters_at(place), *coming], ""):
        yield Pick("characters", "Who goes with them?", present, many=True, required=False, prefill=earlier.characters)
