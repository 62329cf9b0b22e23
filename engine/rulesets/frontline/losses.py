"""What a battle costs: destroyed units, damaged vehicles and spent ammunition."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Pick, TextList
from engine.game import FactionId
from engine.lists import Reader, written
from engine.names import find_all
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.frontline import retreats, rosters, supply
from engine.rulesets.frontline.commands import Losses
from engine.rulesets.frontline.lookup import engaged, find_army
from engine.rulesets.frontline.state import ACTION, Army, Battle, Damage, FrontlineGame, Tally, Unit
from engine.wording import count, listed


def prompts(game: FrontlineGame, faction: FactionId, battle: Battle) -> Iterator[Prompt]:
    for army in game.fighting(battle):
        if army.commander == faction:
            yield _prompt(game, army, battle)


def enter_losses(game: FrontlineGame, faction: FactionId, command: Losses, effects: Effects) -> str:
    game.require_step(ACTION, "Entering losses")
    army = find_army(command.army, engaged(game, faction))
    battle = game.battles[army.place]
    if battle.unfought:
        raise Refusal(f"The battle of {army.place} was not fought, so it has no losses.")
    if not battle.outcome:
        raise Refusal(f"Report the result at {army.place} first.")
    battle.tallies[army.number] = tally = _read(army, command)
    if not game.is_wiped_out(army):
        return f"{army.name}: {_describe(tally)}."
    effects.warn(f"That is all of {army.name}, which will be destroyed for good.", "wiped out", army.number)
    # Its enemy saw as much, and everybody can see that it owes no retreat.
    effects.note(f"{game.name(faction)} reports that {army.name} is wiped out.")
    return f"{army.name}: {_describe(tally)}. It is wiped out."


def suffer(army: Army, tally: Tally) -> None:
    """Take a battle's toll from an army."""
    lost = []
    for unit in army.units:
        if points := min(tally.points.get(unit.name, 0), unit.points):
            lost.append(replace(unit, points=points, spent=0, damage=""))
            unit.points -= points
        if unit.name in tally.damage and unit.damage != "immobilized":
            unit.damage = tally.damage[unit.name]
        if unit.name in tally.fired:
            unit.spent = min(unit.ammunition, unit.spent + tally.fired[unit.name])
    if lost:
        army.units = [unit for unit in army.units if unit.points]
        army.lost = rosters.merged(army.lost, lost, army.pooled)[-rosters.MOST_UNITS :]


def refit(army: Army) -> None:
    """Repair an army's vehicles, and restock its ammunition."""
    for unit in army.units:
        unit.damage, unit.spent = "", 0


def _read(army: Army, command: Losses) -> Tally:
    units, pools = {unit.name: unit for unit in army.units}, rosters.read_pools(command)
    if pools and not army.pooled:
        raise Refusal(f"{army.name} has a roster, so name the units that were destroyed.")
    for pool in pools:
        require_within(pool.points, 0, rosters.by_slot(army.units)[pool.slot], f"The {pool.slot} lost")
    points = {unit.name: unit.points for unit in [*pools, *find_all(command.destroyed, units, "unit")]}
    vehicles = {name: name for name, unit in units.items() if unit.moves in rosters.VEHICLES}
    damage: dict[str, Damage] = dict.fromkeys(find_all(command.stunned, vehicles, "vehicle"), "stunned")
    for name in find_all(command.immobilized, vehicles, "vehicle"):
        damage[name] = "immobilized"
    fired = _rounds_fired(command.fired, army.units)
    return Tally(points, {name: state for name, state in damage.items() if name not in points}, fired)


def _rounds_fired(text: str, units: list[Unit]) -> dict[str, int]:
    left, fired = {unit.name: unit.ammunition - unit.spent for unit in units if unit.ammunition}, Counter[str]()
    for name, rounds, *_ in Reader(left, "with limited ammunition", counted=True).read(text):
        fired[name] += rounds or 0
        require_within(fired[name], 0, left[name], f"The rounds fired by {name}")
    return dict(fired)


def _describe(tally: Tally) -> str:
    lost = [f"{name} ({count(points, 'point')})" for name, points in tally.points.items()]
    facts = [f"loses {listed(lost)}"] * bool(lost)
    facts += [f"{name} is {state}" for name, state in tally.damage.items()]
    facts += [f"{name} fired {count(rounds, 'round')}" for name, rounds in tally.fired.items()]
    return "; ".join(facts) or "no losses"


def _prompt(game: FrontlineGame, army: Army, battle: Battle) -> Prompt:
    """Ask for an army's losses. They have no default, since any would reward silence or punish it blindly."""

    def form(_: Answers) -> Iterator[Field]:
        return fields(game, army, retreats.destinations(game, army))

    subject, names = {"army": army.number}, {"army": army.name}
    if army.number in battle.tallies:
        return Prompt(f"Change losses: {army.name}", Losses, form, subject, aside=True, revises=True, names=names)
    due = battle.verdict is not None or not (battle.disputed or battle.deferring)
    return Prompt(f"Losses: {army.name}", Losses, form, subject, "enter losses" * due, aside=not due, names=names)


def fields(game: FrontlineGame, army: Army, destinations: list[str]) -> Iterator[Field]:
    """Ask for the losses of an army that will end the week in one of some territories."""
    tally = game.battles[army.place].tallies.get(army.number, Tally())
    if army.pooled:
        yield from rosters.slot_fields(rosters.by_slot(army.units), "points you lost", Counter(tally.points))
        return
    if units := {unit.name: rosters.describe_unit(unit) for unit in army.units}:
        hint, lost = "Leave it empty if all survived. Only your side sees this.", list(tally.points)
        yield Pick("destroyed", "Your units destroyed", units, many=True, required=False, hint=hint, prefill=lost)
    # An army in supply is repaired and rearmed at Results.
    secure = all(supply.is_secure(game, army.side, place) for place in destinations)
    if secure and not (tally.damage or tally.fired):
        return
    vehicles = {unit.name: "" for unit in army.units if unit.moves in rosters.VEHICLES}
    hint = "This matters only if the army is cut off"
    for state in ("immobilized", "stunned") if vehicles else ():
        chosen = [name for name, damage in tally.damage.items() if damage == state]
        label = f"Vehicles left {state.capitalize()}"
        yield Pick(state, label, vehicles, many=True, required=False, hint=hint, prefill=chosen)
    if armed := [unit.name for unit in army.units if unit.ammunition > unit.spent or unit.name in tally.fired]:
        hint, fired = f"Such as: {written((name, 1) for name in armed)}", written(tally.fired.items())
        yield TextList("fired", "Limited rounds fired", suggestions=armed, required=False, hint=hint, prefill=fired)
