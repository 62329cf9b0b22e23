"""Sealed orders: a path, Dig In, an LZ or hold. Each army has one."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from engine.audiences import only_side
from engine.effects import Effects
from engine.fields import Field, Pick
from engine.game import FactionId
from engine.names import find_all, suggest
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.rulesets.frontline.commands import ClearZone, DigIn, Hold, HoldTheRest, Move, Named
from engine.rulesets.frontline.ground import sides_at
from engine.rulesets.frontline.lookup import army_field, find_army, read_throw
from engine.rulesets.frontline.rosters import SPEED, army_class, describe_units
from engine.rulesets.frontline.state import PLANNING, Army, FrontlineGame, Order
from engine.rulesets.frontline.supply import EXPANDED, landing_zone, yields
from engine.rulesets.frontline.weather import CHART, Pace
from engine.wording import count, listed

WEATHER_DIE, WORKS_DICE = "march", "dig in"
WORKS_SIDES = (6, 6, 3)
BY_WAY = "Choose a route"


def free_armies(game: FrontlineGame, faction: FactionId) -> list[Army]:
    """Return a commander's armies that no unplayed battle pins."""
    return [a for a in game.armies.values() if a.commander == faction and a.place not in game.battles]


def ordered_army(game: FrontlineGame, faction: FactionId, named: Named) -> Army:
    """Return the army that an order is for."""
    game.require_step(PLANNING, "Giving orders")
    free = free_armies(game, faction)
    army = find_army(named, free if free and named is None else game.armies_of(faction))
    if army.place in game.battles:
        raise Refusal(f"{army.name} is pinned at {army.place} until the battle there has been fought.")
    return army


def pace(game: FrontlineGame, army: Army) -> Pace:
    return CHART[game.weather].pace(army_class(army))


def has_ways(game: FrontlineGame, army: Army) -> bool:
    """Tell whether an army's path matters. An airborne one's does only if the weather may cut it short."""
    allowed = pace(game, army)
    return allowed.best > 1 and (army_class(army) != "airborne" or allowed.sure < allowed.best)


def move(game: FrontlineGame, faction: FactionId, command: Move, effects: Effects) -> str:
    army = ordered_army(game, faction, command.army)
    graph, allowed = game.theatre.graph, pace(game, army)
    goal = graph.find(command.to, "territory")
    if goal == army.place:
        raise Refusal(f"{army.name} is at {goal} already. To stay, hold or dig in.")
    via = find_all(command.via, {place: place for place in graph.places}, "territory") if any(command.via) else []
    path = _plot(game, army, [place for place in via if place not in (army.place, goal)], goal)
    if len(path) > allowed.best:
        way = f"{goal} is {count(len(path), 'territory', 'territories')} away{' by that way' * bool(via)}"
        raise Refusal(f"{way}. {CHART[game.weather].name}: {army.name} is {army_class(army)}, and {allowed}.")
    if command.dice and len(path) <= allowed.sure:
        raise Refusal("The weather cannot shorten that move, so it needs no die.")
    _enter_dice(game, army, WEATHER_DIE, command.dice, (6,), effects)
    receipt = give(army, Order("move", path))
    return receipt if len(path) <= allowed.sure else f"{receipt} In this weather it {allowed}."


def dig_in(game: FrontlineGame, faction: FactionId, command: DigIn, effects: Effects) -> str:
    army = ordered_army(game, faction, command.army)
    _enter_dice(game, army, WORKS_DICE, command.dice, WORKS_SIDES, effects)
    return give(army, Order("dig in"))


def clear_zone(game: FrontlineGame, faction: FactionId, command: ClearZone, effects: Effects) -> str:
    army = ordered_army(game, faction, command.army)
    if reason := why_no_zone(game, army):
        raise Refusal(reason)
    return give(army, Order("expand" if landing_zone(game, army) else "clear"))


def why_no_zone(game: FrontlineGame, army: Army) -> str:
    """Return why an army cannot clear or expand an LZ, if it cannot."""
    if army_class(army) != "airborne":
        return f"Only airborne armies build LZs, and {army.name} is {army_class(army)}."
    return f"The LZ at {army.place} is already expanded." if landing_zone(game, army) == EXPANDED else ""


def hold(game: FrontlineGame, faction: FactionId, command: Hold, effects: Effects) -> str:
    return give(ordered_army(game, faction, command.army), Order("hold"))


def hold_the_rest(game: FrontlineGame, faction: FactionId, command: HoldTheRest, effects: Effects) -> str:
    game.require_step(PLANNING, "Giving orders")
    if not game.armies_of(faction):
        game.levies[faction] = None
        return "You raise no army this week."
    receipts = [give(army, Order("hold")) for army in free_armies(game, faction) if army.order is None]
    if not receipts:
        raise Refusal("None of your armies is waiting for an order.")
    return " ".join(receipts)


def give(army: Army, order: Order) -> str:
    army.order = order
    return f"{army.name} will {describe(army)}."


def drop(game: FrontlineGame, faction: FactionId) -> None:
    """Take back all that a commander has ordered this week."""
    for army in game.armies_of(faction):
        army.order = None
    game.levies.pop(faction, None)


def describe(army: Army) -> str:
    """Return an army's order, as a thing to do."""
    assert army.order is not None
    match army.order.kind:
        case "move":
            return "move " + " → ".join([army.place, *army.order.path])
        case "reinforce":
            return f"reinforce with {describe_units(army.order.units)}"
        case "clear" | "expand":
            return f"{army.order.kind} an LZ at {army.place}"
    return f"{army.order.kind} at {army.place}"


def army_meant(game: FrontlineGame, able: list[Army], answers: Answers) -> Army | None:
    """Return the army that a form is about, once that is known. One that is not `able` is left to be refused."""
    if not answers.get("army"):
        return able[0] if len(able) == 1 else None
    army = find_army(answers["army"], game.armies_of(able[0].commander))
    return army if army in able else None


def move_fields(game: FrontlineGame, armies: list[Army], answers: Answers, *, by_way: bool) -> Iterator[Field]:
    """Ask where to. The way is asked only if it is wanted, or if the order that stands has one of its own."""
    yield from army_field(armies)
    if not (army := army_meant(game, armies, answers)):
        return
    allowed, present = pace(game, army), sides_at(game.armies.values())
    reach = game.theatre.graph.distances(army.place, allowed.best)
    del reach[army.place]
    worth = yields(game)

    def note(place: str) -> str:
        owner, kind = game.owner(place), game.theatre.kind(place)
        facts = [f"{reach[place]} away", game.side_name(owner) if owner else "neutral", kind * (kind != "plain")]
        facts += ["{} points of {} a week".format(*worth[place])] if place in worth else []
        facts += ["⚔️ enemy army"] * bool(present.get(place, set()) - {army.side})
        return " · ".join(filter(None, [*facts, f"needs a {allowed.needs}+" * (reach[place] > allowed.sure)]))

    path = army.order.path if army.order and set(army.order.path) <= reach.keys() else []
    hint = f"It takes the shortest way. For another, use {BY_WAY} under More…" * (has_ways(game, army) and not by_way)
    goals = {place: note(place) for place in reach}
    yield Pick("to", "Where to?", goals, hint=hint, prefill=path[-1] if path else None)
    # The way that was chosen to one goal is no guide to another.
    same_goal = path and suggest(answers.get("to") or path[-1], list(reach), 1) == path[-1:]
    via = path[:-1] if same_goal and path != _plot(game, army, [], path[-1]) else []
    if not (via or (by_way and has_ways(game, army))):
        return
    if on_the_way := {place: note(place) for place in reach if reach[place] < allowed.best or place in via}:
        hint = "Empty: the shortest way, round enemy armies if it can"
        yield Pick("via", "By way of", on_the_way, many=True, required=False, hint=hint, prefill=via)


def _plot(game: FrontlineGame, army: Army, via: list[str], goal: str) -> list[str]:
    """Return the shortest path through some territories in any order, round enemy armies if that is as short."""
    if len(via) >= max(SPEED.values()):
        raise Refusal(f"No army is fast enough to go by way of {len(via)} territories.")
    graph = game.theatre.graph
    enemies = {other.place for other in game.armies.values() if other.side != army.side}

    def leg(start: str, end: str) -> list[str]:
        straight = graph.path(start, end) or []
        if enemies.isdisjoint(straight[1:-1]):
            return straight[1:]
        near = graph.distances(start, len(straight) - 1)
        detour = graph.path(start, end, lambda place: place in near and place not in enemies) or straight
        return min(detour, straight, key=len)[1:]

    ways = ([army.place, *stops, goal] for stops in permutations(via))
    paths = [[place for start, end in pairwise(stops) for place in leg(start, end)] for stops in ways]
    if simple := [path for path in paths if len({army.place, *path}) == len(path) + 1]:
        return min(simple, key=len)
    raise Refusal(f"The way to {goal} through {listed(via)} doubles back on itself.")


def _enter_dice(
    game: FrontlineGame, army: Army, purpose: str, text: str, sides: tuple[int, ...], effects: Effects
) -> None:
    """Enter a commander's own dice under the names that will be rolled when orders close."""
    if text.strip():
        for index, thrown in enumerate(read_throw(game, text, len(sides))):
            effects.roll(purpose, army.number, only_side(army.side), index=index, sides=sides[index], thrown=thrown)
