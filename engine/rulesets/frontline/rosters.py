"""Rosters: reading them, describing them, and the class of army that they make."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from engine.army_lists import CHARACTER, OTHER, read_app_text
from engine.fields import Field, Number, Pick, TextList, read_choice, read_number
from engine.lists import split
from engine.names import LONGEST_LIST, clean, numbered
from engine.refusal import OutOfRange, Refusal, Unreadable, require_within
from engine.rulesets.frontline.commands import BySlot, Forces
from engine.rulesets.frontline.settings import MOST_POINTS
from engine.rulesets.frontline.state import Army, Draft, Unit
from engine.sheets import Row
from engine.wording import clipped, count, listed, quoted

SLOTS = {
    "HQ": "hq",
    "Elites": "elites",
    "Troops": "troops",
    "Fast Attack": "fast_attack",
    "Heavy Support": "heavy_support",
}
"""Each slot of the force organisation chart, and its field in a command."""
ROLES = {
    **dict.fromkeys((CHARACTER, "Epic hero", "Primarch"), "HQ"),
    **dict.fromkeys((OTHER, "Infantry"), "Elites"),
    **dict.fromkeys(("Battleline", "Dedicated transport"), "Troops"),
    **dict.fromkeys(("Mounted", "Beast", "Flyer", "Aircraft"), "Fast Attack"),
    **dict.fromkeys(("Vehicle", "Monster", "Lord of War", "Lords of War", "Fortification"), "Heavy Support"),
}
"""Our own slots for the roles that army lists give, since later editions have no such chart."""
MOVES = ("foot", "vehicle", "cavalry", "skimmer", "flier", "jump", "deep strike", "drop pod")
VEHICLES = frozenset(("vehicle", "skimmer", "flier"))
MECHANIZED = VEHICLES | {"cavalry"}
AIRBORNE = frozenset(("skimmer", "flier", "jump", "deep strike"))
SPEED = {"infantry": 1, "mechanized": 2, "airborne": 3}

MOST_UNITS = 100
MOST_WEAPONS = 50
LONGEST_UNIT_NAME = 60
UNIT_FORMAT = "name, points, slot, and if you like: moves, heavy weapons (S5 and above), ammunition"


def army_class(army: Army | Draft) -> str:
    """Return the fastest class for which half of an army's points qualify."""
    if army.pooled:
        return army.pooled
    total = flying = driving = 0
    for unit in army.units:
        total += unit.points
        if unit.moves in AIRBORNE:
            flying += unit.points
        if unit.moves in MECHANIZED:
            driving += unit.points
    return "airborne" if 2 * flying >= total > 0 else "mechanized" if 2 * driving >= total > 0 else "infantry"


def total_points(units: Iterable[Unit]) -> int:
    return sum([unit.points for unit in units])


def by_slot(units: Iterable[Unit]) -> Counter[str]:
    points: Counter[str] = Counter()
    for unit in units:
        points[unit.slot] += unit.points
    return points


def as_pools(units: Iterable[Unit]) -> list[Unit]:
    """Return units as one pool of points for each slot."""
    points = by_slot(units)
    return [Unit(slot, points[slot], slot) for slot in SLOTS if points[slot]]


def merged(units: Sequence[Unit], more: Iterable[Unit], pooled: str = "") -> list[Unit]:
    """Return a roster with more units in it, each under a name of its own."""
    if pooled:
        return as_pools([*units, *more])
    roster = list(units)
    for unit in more:
        roster.append(replace(unit, name=numbered(unit.name, [other.name for other in roster])))
    return roster


def find_slot(text: str) -> str:
    return read_choice(text, SLOTS, "slot")


def find_class(text: str) -> str:
    return read_choice(text, SPEED, "class of army")


def entries(text: str) -> list[str]:
    """Return the lines of a typed list. A slash command has no line breaks, so semicolons do as well."""
    return split(text, ";\n")


def read_units(text: str, rows: Sequence[Row] = ()) -> list[Unit]:
    """Return the units that were typed, pasted from the official app, or uploaded."""
    lines = entries(text)
    pasted = [
        _unit(clipped(name, LONGEST_UNIT_NAME), str(points), ROLES[role]) for name, points, role in read_app_text(text)
    ]
    require_within(len(pasted or lines) + len(rows), 0, MOST_UNITS, "The number of units")
    return [*(pasted or map(_typed_unit, lines)), *map(_uploaded_unit, rows)]


def read_pools(command: BySlot) -> list[Unit]:
    """Return the points that a command gives for each slot."""
    for slot, name in SLOTS.items():
        require_within(getattr(command, name), 0, MOST_POINTS, f"The points of {slot}")
    return as_pools(Unit(slot, getattr(command, name), slot) for slot, name in SLOTS.items())


def read_army(command: Forces, name: str, most_points: int) -> Draft:
    """Return the army that a command lists, whether as units or as points per slot."""
    units, pools = read_units(command.units, command.rows), read_pools(command)
    if bool(units) == bool(pools):
        raise Refusal("Give either the army's units, or its points in each slot.")
    if (total := total_points(units or pools)) > most_points:
        raise OutOfRange(f"That army has {total} points, and the limit is {most_points}.")
    if pools and not command.kind:
        raise Refusal(f"Say which kind of army those points make: {listed(SPEED, 'or')}.")
    return Draft(name, pools, find_class(command.kind)) if pools else Draft(name, merged([], units))


def units_field(label: str, name: str = "units", *, required: bool = True, standing: Sequence[Unit] = ()) -> TextList:
    hint = "One a line: name, points, slot, moves, heavy weapons (S5+), ammunition. Like: Tank, 150, Heavy"
    examples = ("Squad, 100, Troops, foot, 1", "Tank, 150, Heavy, vehicle, 2, 4\nRaiders, 200, Troops, skimmer")
    return TextList(name, label, hint=hint, required=required, prefill=_as_typed(standing), examples=examples)


def slot_fields(most: Counter[str], label: str, standing: Counter[str]) -> Iterator[Field]:
    """Yield a number for each slot that has any points to give, starting from those that stand."""
    for slot, name in SLOTS.items():
        if most[slot] > 0:
            hint, prefill = f"Up to {most[slot]}", standing[slot] or None
            yield Number(name, f"{slot}: {label}", 0, most[slot], required=False, hint=hint, prefill=prefill)


def class_field(label: str = "Which class of army?", prefill: str = "", *, required: bool = True) -> Pick:
    notes = {name: f"Moves {count(speed, 'territory', 'territories')} a week" for name, speed in SPEED.items()}
    return Pick("kind", label, notes, prefill=prefill or None, required=required)


def describe_unit(unit: Unit) -> str:
    facts = [f"{unit.points} points", unit.slot, unit.moves if unit.moves != "foot" else "", unit.damage]
    if unit.heavy_weapons:
        facts.append(count(unit.heavy_weapons, "heavy weapon"))
    if unit.ammunition:
        facts.append(f"{unit.ammunition - unit.spent} of {count(unit.ammunition, 'round')}")
    return " · ".join(fact for fact in facts if fact and fact != unit.name)


def describe_units(units: Iterable[Unit]) -> str:
    return listed(f"{unit.name} ({unit.points})" for unit in units)


def describe_points(points: Counter[str]) -> str:
    return listed([f"{points[slot]} {slot}" for slot in SLOTS if points[slot] > 0] or ["nothing"])


def _as_typed(units: Sequence[Unit]) -> str:
    """Return units as they would be typed, or nothing for a sheet's roster that a form cannot hold."""
    rows = ((unit.name, unit.points, unit.slot, unit.moves, unit.heavy_weapons, unit.ammunition) for unit in units)
    text = "\n".join(re.sub(r"(, foot)?, 0, 0$|, 0$", "", ", ".join(map(str, row))) for row in rows)
    fits = all(len(unit.name) <= LONGEST_UNIT_NAME and not set(unit.name) & set(",;") for unit in units)
    return text if fits and len(text) <= LONGEST_LIST else ""


def _typed_unit(line: str) -> Unit:
    cells = [cell.strip() for cell in line.split(",")]
    if not 3 <= len(cells) <= 6:
        raise Unreadable(f"{quoted(line)} is not a unit. Give {UNIT_FORMAT}.")
    return _unit(*cells)


def _uploaded_unit(row: Row) -> Unit:
    columns = ("name", "points", "slot", "moves", "heavy weapons", "ammunition")
    return _unit(*(str(row.cells.get(column) or "") for column in columns))


def _unit(name: str, points: str, slot: str, moves: str = "", heavy_weapons: str = "", ammunition: str = "") -> Unit:
    name = clean(name, "A unit's name", LONGEST_UNIT_NAME)

    def number(what: str, text: str, low: int, high: int) -> int:
        return read_number(text or "0", low, high, f"The {what} of {name}")

    return Unit(
        name,
        number("points", points, 1, MOST_POINTS),
        find_slot(slot),
        read_choice(moves or "foot", MOVES, "way of moving"),
        number("heavy weapons", heavy_weapons, 0, MOST_WEAPONS),
        number("ammunition", ammunition, 0, MOST_WEAPONS),
    )
