"""Spending the reserve: reinforcing an army, like for like first, and raising a new one."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Pick, read_choice
from engine.game import FactionId
from engine.names import find_all
from engine.prompts import Answers
from engine.refusal import CannotAfford, NotAllowed, OutOfRange, Refusal, require_within
from engine.rulesets.frontline import rosters
from engine.rulesets.frontline.commands import Raise, Reinforce
from engine.rulesets.frontline.ground import free_bases, name_army
from engine.rulesets.frontline.lookup import army_field
from engine.rulesets.frontline.muster import name_field
from engine.rulesets.frontline.orders import army_meant, give, ordered_army
from engine.rulesets.frontline.reserves import available, held, spend
from engine.rulesets.frontline.rosters import by_slot, describe_points, total_points
from engine.rulesets.frontline.state import PLANNING, Army, Draft, FrontlineGame, Order, SideId, Unit
from engine.rulesets.frontline.supply import can_be_reached, landing_zone


def why_not(game: FrontlineGame, army: Army) -> str:
    """Return why an army cannot reinforce, unless it has room for more and a way for it to come."""
    if army.points >= game.settings.army_points:
        return "is at full strength"
    return "" if landing_zone(game, army) or can_be_reached(game, army) else f"{_isolation(army)}, and has no LZ"


def reinforce(game: FrontlineGame, faction: FactionId, command: Reinforce, effects: Effects) -> str:
    army = ordered_army(game, faction, command.army)
    pools = rosters.read_pools(command)
    if pools and not army.pooled:
        raise Refusal(f"{army.name} has a roster, so name its new units: {rosters.UNIT_FORMAT}.")
    units = find_all(command.replace, {unit.name: unit for unit in army.lost}, "lost unit")
    units += [*rosters.read_units(command.units, command.rows), *pools]
    if not units:
        raise Refusal("Name at least one unit, or some points, to reinforce with.")
    units = rosters.as_pools(units) if army.pooled else units
    army.order = None
    check(game, army, units)
    _require_like_for_like(game, army, units)
    return give(army, Order("reinforce", units=units))


def check(game: FrontlineGame, army: Army, units: list[Unit]) -> None:
    """Refuse reinforcements that the reserve cannot pay for, or that cannot reach an army or fit in it."""
    total, limit = total_points(units), game.settings.army_points
    if not can_be_reached(game, army):
        if not landing_zone(game, army):
            raise Refusal(f"{army.name} {_isolation(army)}, and has no LZ, so nothing can reach it.")
        if total > (lift := _airlift(game, army)):
            raise Refusal(f"That is {total} points, and the LZ at {army.place} can bring in {lift} more this week.")
    if army.points + total > limit:
        raise OutOfRange(f"That would take {army.name} to {army.points + total} points, and the limit is {limit}.")
    require_within(len(army.units) + len(units), 1, rosters.MOST_UNITS, "The number of units in an army")
    require_funds(game, army.side, units)


def require_funds(game: FrontlineGame, side: SideId, units: list[Unit]) -> None:
    free = available(game, side)
    for slot, points in by_slot(units).items():
        if points > free[slot]:
            raise CannotAfford(f"That takes {points} {slot}, and your side's reserve has {free[slot]} to spare.")


def deliver(effects: Effects, army: Army, units: list[Unit]) -> None:
    """Move reinforcements from the reserve into an army."""
    spend(effects, army.side, units, f"{army.name} is reinforced")
    army.lost, _ = _fill_gaps(army, units)
    army.units = rosters.merged(army.units, units, army.pooled)


def raise_army(game: FrontlineGame, faction: FactionId, command: Raise, effects: Effects) -> str:
    game.require_step(PLANNING, "Raising an army")
    side = game.side_of(faction)
    if not side or game.armies_of(faction):
        raise NotAllowed("Only a commander who has a side, and no army left, can raise one.")
    if not (bases := free_bases(game, side)):
        raise Refusal("An army is raised at a base, and your side holds none that is free of battle.")
    levy = rosters.read_army(command, name_army(game, faction, command.name), game.settings.army_points)
    levy.place = read_choice(command.base, bases, "free base") if command.base else bases[0]
    game.levies[faction] = None
    require_funds(game, side, levy.units)
    game.levies[faction] = levy
    return f"{levy.name} will be raised at {levy.place} when orders close, for {describe_points(by_slot(levy.units))}."


def reinforce_fields(game: FrontlineGame, armies: list[Army], answers: Answers, *, suggest: bool) -> Iterator[Field]:
    """Start from the order that stands or, to `suggest` one, from every lost unit if all can be brought back."""
    yield from army_field(armies)
    if not (army := army_meant(game, armies, answers)):
        return
    ordered = army.order.units if army.order else []
    free, room = available(game, army.side) + by_slot(ordered), _room(game, army)
    if not free or room <= 0:
        lack = "Its LZ can bring in no more" if free else "Your side's reserve has nothing to spare"
        raise Refusal(f"{lack} this week, so {army.name} needs another order.")
    if army.pooled:
        yield from rosters.slot_fields(free & Counter(dict.fromkeys(free, room)), "points to add", by_slot(ordered))
        return
    affordable = [unit for unit in army.lost if unit.points <= min(free[unit.slot], room)]
    replaced = list(dict.fromkeys(unit.name for unit in takewhile(affordable.__contains__, ordered)))
    if lost := {unit.name: rosters.describe_unit(unit) for unit in affordable}:
        label, hint = "Lost units that the reserve can bring back", f"In reserve: {describe_points(free)}"
        covers_all = suggest and by_slot(affordable) <= free and total_points(affordable) <= room
        chosen = list(lost) if covers_all else replaced
        yield Pick("replace", label, lost, many=True, required=False, hint=hint, prefill=chosen)
    label = f"New units (room for {room} points in all)"
    yield rosters.units_field(label, required=not lost, standing=ordered[len(replaced) :])


def raise_fields(game: FrontlineGame, faction: FactionId, answers: Answers, *, pooled: bool) -> Iterator[Field]:
    side, levy = game.side_of(faction), game.levies.get(faction) or Draft("")
    if len(bases := free_bases(game, side)) > 1:
        yield Pick("base", "At which base?", dict.fromkeys(bases, ""), prefill=levy.place or None)
    # A typed command that gives the army in the other way keeps nothing of its roster.
    switched = answers.get("units") if pooled else any(map(answers.get, rosters.SLOTS.values()))
    standing = levy.units if bool(levy.pooled) == pooled and not switched else []
    if pooled:
        yield rosters.class_field(prefill=levy.pooled)
        yield from rosters.slot_fields(held(game, side), "points", by_slot(standing))
    else:
        yield rosters.units_field("Its units", standing=standing)
    yield name_field(levy.name)


def _isolation(army: Army) -> str:
    return "is cut off" if army.cut_off else "is neither on its base nor beside a friendly territory"


def _room(game: FrontlineGame, army: Army) -> int:
    """Return the most points that can reach an army and fit in it."""
    room = game.settings.army_points - army.points
    return room if can_be_reached(game, army) else min(room, _airlift(game, army))


def _airlift(game: FrontlineGame, army: Army) -> int:
    """Return what an army's LZ can bring it this week, after the orders of the others that share it."""
    others = [other for other in game.armies_on(army.side) if other.place == army.place and other is not army]
    return landing_zone(game, army) - sum(total_points(other.order.units) for other in others if other.order)


def _fill_gaps(army: Army, units: list[Unit]) -> tuple[list[Unit], int]:
    """Set each new unit against a lost one of its slot. Return those still lost, and the points that replaced any."""
    gaps, replacing = list(army.lost), 0
    for unit in units:
        if alike := [gap for gap in gaps if gap.slot == unit.slot]:
            gap = min(alike, key=lambda gap: (gap.name != unit.name, abs(gap.points - unit.points)))
            gaps.remove(gap)
            replacing += min(unit.points, gap.points) if army.pooled else unit.points
            if army.pooled and gap.points > unit.points:
                gaps.append(replace(gap, points=gap.points - unit.points))
    return gaps, replacing


def _require_like_for_like(game: FrontlineGame, army: Army, units: list[Unit]) -> None:
    """Refuse to fill other slots while a lost unit is left that the reserve could replace."""
    gaps, replacing = _fill_gaps(army, units)
    if replacing == total_points(units):
        return
    left, room = available(game, army.side) - by_slot(units), _room(game, army)
    for gap in gaps:
        if (1 if army.pooled else gap.points) <= min(left[gap.slot], room - replacing):
            raise Refusal(
                f"Like for like comes first: {army.name} lost {gap.name} ({gap.points}), "
                f"and the reserve has {left[gap.slot]} {gap.slot} to replace it."
            )
