"""The buttons and forms by which orders are given."""

from collections.abc import Iterator
from functools import partial

from engine.fields import Field, Number, Pick, Text
from engine.game import FactionId
from engine.prompts import Answers, Default, Prompt
from engine.rulesets.numbers import orders, stats
from engine.rulesets.numbers.atlas import MOST_FEATURES
from engine.rulesets.numbers.checks import offer_throw
from engine.rulesets.numbers.commands import IN_BULK, Done, GiveOrder, March, Queue
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.queues import arrivals_at, find_kind
from engine.rulesets.numbers.state import (
    BUILD,
    MOVE,
    ORDERS,
    Campaign,
    Order,
)

NO_MORE = Default(Done(), "what is queued is played, and other locations take no order")


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    nation, places = campaign.nations[faction], campaign.yet_to_act(faction)
    owed = "give an order" if campaign.asked == faction else ""
    if campaign.step == ORDERS and not nation.done:
        owed = "queue orders"
    offer = partial(Prompt, aside=not owed, lasting=True, rare=not owed and campaign.step != ORDERS)
    if places:
        if sources := [place for place in places if campaign.locations[place].points]:
            form = partial(_march_fields, campaign, faction, sources)
            moving = any(order.kind == MOVE for order in nation.queue)
            yield offer(MOVE, March, form, {"order": MOVE}, revises=moving, about=("location",))
        yield offer(
            "Other orders",
            Queue,
            lambda _: _bulk_fields(campaign, faction, places),
            {"clear": False, "whole": True},
            rare=campaign.step != ORDERS,
            revises=any(order.kind in IN_BULK.values() for order in nation.queue),
        )
        form = partial(_order_fields, campaign, faction, places)
        yield offer("One order", GiveOrder, form, revises=bool(nation.queue), about=("location", "order"))
    if owed:
        yield Prompt("Done", Done, owed=owed, default=NO_MORE, aside=True)
    elif places and nation.by_turns:
        yield Prompt("Stop asking me each turn", Done, aside=True, rare=True)
    if places and campaign.asked != faction and not nation.by_turns:
        yield Prompt("Ask me each turn", Done, subject={"by_turns": True}, aside=True, rare=True)
    if nation.queue:
        yield Prompt("Clear my queue", Queue, subject={"clear": True}, aside=True, rare=True)


def _expected(campaign: Campaign, faction: FactionId, place: str) -> list[Order]:
    """Return the moves that a new order can count on. One that is played at once comes before them all."""
    return [] if campaign.asked == faction else arrivals_at(campaign, faction, place)


def _open_to(campaign: Campaign, faction: FactionId, place: str) -> list[str]:
    """Return the orders that a location can take, or has been given."""
    earlier = campaign.nations[faction].order_for(place)
    arriving = sum(move.points for move in _expected(campaign, faction, place))
    return [
        kind
        for kind in orders.EFFECTS
        if (earlier and earlier.kind == kind) or not orders.bar(campaign, place, kind, arriving)
    ]


def _with_odds(campaign: Campaign, place: str, kind: str, note: str) -> str:
    return f"{chance} · {note}" if (chance := orders.chance(campaign, place, kind)) else note


def _bulk_fields(campaign: Campaign, faction: FactionId, places: list[str]) -> Iterator[Field]:
    open_to = {place: _open_to(campaign, faction, place) for place in places}
    briefs = {place: f"ECO {campaign.stats(place).eco} · {stats.brief(campaign, place)}" for place in places}
    for field, kind in IN_BULK.items():
        able = [place for place in places if kind in open_to[place]]
        notes = {place: _with_odds(campaign, place, kind, briefs[place]) for place in able}
        if notes:
            hint = "DEF +1. For a special feature, use One order" if kind == BUILD else orders.EFFECTS[kind]
            yield Pick(
                field,
                kind,
                notes,
                many=True,
                required=False,
                hint=hint,
                prefill=[order.location for order in campaign.nations[faction].queue if order.kind == kind],
            )


def _march_fields(campaign: Campaign, faction: FactionId, places: list[str], answers: Answers) -> Iterator[Field]:
    yield stats.pick_location(campaign, "From where?", places)
    if "location" in answers:
        yield from _move_fields(campaign, faction, own_location(campaign, faction, answers["location"]), suggest=True)


def _order_fields(campaign: Campaign, faction: FactionId, places: list[str], answers: Answers) -> Iterator[Field]:
    yield stats.pick_location(campaign, "Which location?", places)
    if not answers.get("location"):
        return
    place = own_location(campaign, faction, answers["location"])
    notes = {
        kind: _with_odds(campaign, place, kind, orders.EFFECTS[kind]) for kind in _open_to(campaign, faction, place)
    }
    earlier = campaign.nations[faction].order_for(place)
    yield Pick("order", f"The order for {place}", notes, prefill=earlier.kind if earlier else None)
    kind = find_kind(answers["order"]) if answers.get("order") else ""
    earlier = _standing(campaign, faction, place, kind)
    if kind == MOVE:
        yield from _move_fields(campaign, faction, place)
    elif kind == BUILD and len(campaign.locations[place].features) < MOST_FEATURES:
        yield Text(
            "feature",
            "A special feature",
            required=False,
            hint="Empty: DEF +1",
            examples=("Foundry",),
            prefill=earlier.feature or None,
        )
    elif orders.calls_for_check(campaign, place, kind):
        yield from offer_throw(campaign, "Dice thrown at the table", earlier.dice)


def _standing(campaign: Campaign, faction: FactionId, place: str, kind: str) -> Order:
    """Return a location's queued order if it is of this kind, or else a blank one."""
    earlier = campaign.nations[faction].order_for(place)
    return earlier if earlier and earlier.kind == kind else Order(place, kind)


def _move_fields(campaign: Campaign, faction: FactionId, place: str, *, suggest: bool = False) -> Iterator[Field]:
    """Yield a move's fields. A typed order is completed from its form, so only a button's may `suggest` the points."""
    earlier = _standing(campaign, faction, place, MOVE)
    notes = {}
    for near in campaign.graph.neighbours[place]:
        owner = campaign.locations[near].owner
        if owner is None:
            notes[near] = f"Seize it with {stats.allowance(campaign, near).minimum} · ECO {campaign.stats(near).eco}"
        else:
            deed = "Reinforce" if owner == faction else f"Attack {campaign.name(owner)}"
            notes[near] = f"{deed} · {stats.brief(campaign, near)}"
    # The only road out of a dead end is taken unasked, and may still lead into a battle.
    yield Pick(
        "to",
        "Where to?",
        notes,
        hint=f"{next(iter(notes.values()))}." if len(notes) == 1 else "",
        prefill=earlier.to or None,
    )
    arrivals = _expected(campaign, faction, place)
    most = campaign.locations[place].points + sum(move.points for move in arrivals)
    minimum = campaign.stats(place).all.minimum
    hint = f"{place} can send {most}, and needs {minimum} to hold against an attack."
    spare = most - minimum if suggest and most > minimum else None
    yield Number("points", "How many points?", 1, max(1, most), hint=hint, prefill=earlier.points or spare)
    coming = [name for move in (*arrivals, earlier) for name in move.characters]
    if present := dict.fromkeys([*campaign.characters_at(place), *coming], ""):
        yield Pick("characters", "Who goes with them?", present, many=True, required=False, prefill=earlier.characters)
