"""The Reserve: its units, their names and their costs."""

from engine.fields import Number, Pick, Text
from engine.game import FactionId
from engine.names import clean, find, numbered
from engine.refusal import OutOfRange, Refusal, require_within
from engine.rulesets.nb.state import TREASURY, NbGame, Unit, UnitKind

USUAL_COST = {"Hero": 2, "Specialist": 1}
DEAREST_UNIT = 999
LARGEST_MOC = 99
LARGEST_RESERVE = 500


def recruit(
    game: NbGame, faction: FactionId, kind: UnitKind, name: str, cost: int | None, size: int | None = None
) -> Unit:
    """Put a new unit in a Reserve. Unless stated, a MOC costs its size."""
    if len(game.reserves[faction]) >= LARGEST_RESERVE:
        raise OutOfRange(f"A Reserve holds {LARGEST_RESERVE} units at most.")
    if kind == "MOC":
        if size is None:
            raise Refusal("A MOC needs a size, in inches.")
        require_within(size, 1, LARGEST_MOC, "A MOC's size")
        unit = Unit(name, kind, size, size, builder=faction)
    elif size is not None:
        raise Refusal(f"Only a MOC has a size. Leave it out for a {kind}.")
    else:
        unit = Unit(name, kind, USUAL_COST[kind])
    refit(game, faction, unit, name, cost)
    game.reserves[faction].append(unit)
    return unit


def refit(game: NbGame, faction: FactionId, unit: Unit, name: str | None, cost: int | None) -> None:
    """Change a unit's name, its cost or both. A name that the Reserve already has gets a number."""
    if name is not None:
        taken = [other.name for other in game.reserves[faction] if other is not unit]
        unit.name = numbered(clean(name, "A unit's name"), taken)
    if cost is not None:
        require_within(cost, 1, DEAREST_UNIT, "A unit's cost in U\"")
        unit.cost = cost


def enlist(game: NbGame, faction: FactionId, unit: Unit) -> None:
    """Move an existing unit into a Reserve."""
    unit.name = numbered(unit.name, game.units(faction))
    game.reserves[faction].append(unit)


def find_unit(game: NbGame, faction: FactionId, text: str) -> Unit:
    return find(text, game.units(faction), "unit in that Reserve")


def describe_unit(unit: Unit) -> str:
    kind = f'{"Captured " if unit.captured else ""}MOC, size {unit.size}"' if unit.kind == "MOC" else unit.kind
    state = ", dead" if unit.dead else f', {unit.damage}" damaged' if unit.damage else ""
    return f"{kind}{state}, {TREASURY(unit.price)}"


def pick_unit(label: str, units: list[Unit]) -> Pick:
    return Pick("unit", label, {unit.name: describe_unit(unit) for unit in units})


def specialty_field(name: str) -> Text:
    return Text(
        name, "Specialty", hint="Such as Medic, Pilot or Sniper", examples=("Medic", "Pilot", "Mechanik", "Sniper")
    )


def cost_field(usual: int | str, least: int = 1) -> Number:
    """Return the field for a unit's cost. The usual one is filled in or, if it depends on the unit, described."""
    prefill, hint = (
        (usual, "Paid for each battle that it fights") if isinstance(usual, int) else (None, f"Empty: {usual}")
    )
    return Number(
        "cost",
        'U" to field',
        least,
        DEAREST_UNIT,
        required=False,
        prefill=prefill,
        hint=hint,
        examples=(str(least), "3"),
    )
