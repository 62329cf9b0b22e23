"""The Reserve, and filling it before the campaign starts."""

from collections.abc import Iterator

from engine.fields import Field, Number, Pick, Text
from engine.game import SETUP, FactionId
from engine.names import clean, find, numbered
from engine.prompts import Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.nb.commands import AddUnit, NameHero, RemoveUnit
from engine.rulesets.nb.state import TREASURY, Campaign, Unit, UnitKind
from engine.table import Table

USUAL_COST = {"Hero": 2, "Specialist": 1}
DEAREST_UNIT = 999
LARGEST_MOC = 99
LARGEST_RESERVE = 500


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    hero, *others = campaign.reserves[faction]
    yield Prompt(
        "Name my Hero",
        NameHero,
        lambda _: [Text("name", "Your Hero's name", prefill=hero.name), cost_field(hero.cost)],
    )
    yield Prompt(
        "Add a Specialist",
        AddUnit,
        lambda _: [specialty_field("name"), cost_field(USUAL_COST["Specialist"])],
        {"kind": "Specialist"},
        aside=True,
    )
    yield Prompt("Add a MOC", AddUnit, lambda _: _moc_fields(), {"kind": "MOC"}, aside=True)
    if others:
        yield Prompt("Remove a unit", RemoveUnit, lambda _: [pick_unit("Which unit?", others)], aside=True)


def name_hero(campaign: Campaign, faction: FactionId, command: NameHero, table: Table) -> str:
    campaign.require_step(SETUP, "Naming your first Hero")
    hero = campaign.reserves[faction][0]
    refit(campaign, faction, hero, command.name, command.cost)
    table.note(f"{campaign.whose(faction)} Hero is {hero.name}.")
    return f"Your Hero is {hero.name}, at {TREASURY(hero.cost)} to field."


def add_unit(campaign: Campaign, faction: FactionId, command: AddUnit, table: Table) -> str:
    campaign.require_step(SETUP, "Adding starting units")
    if command.kind == "Hero":
        raise Refusal("Each faction starts with one Hero, which you can name.")
    unit = recruit(campaign, faction, command.kind, command.name, command.cost, command.size)
    table.note(f"{campaign.name(faction)} starts with {unit.name} ({describe_unit(unit)}).")
    return f"{unit.name} is in your Reserve: {describe_unit(unit)}."


def remove_unit(campaign: Campaign, faction: FactionId, command: RemoveUnit, table: Table) -> str:
    campaign.require_step(SETUP, "Removing starting units")
    unit = find_unit(campaign, faction, command.unit)
    if unit.kind == "Hero":
        raise Refusal("Each faction starts with one Hero. You can rename yours.")
    campaign.reserves[faction].remove(unit)
    table.note(f"{campaign.name(faction)} starts without {unit.name}.")
    return f"{unit.name} has left your Reserve."


def recruit(
    campaign: Campaign, faction: FactionId, kind: UnitKind, name: str, cost: int | None, size: int | None = None
) -> Unit:
    """Put a new unit in a Reserve. Unless stated, a MOC costs its size."""
    if len(campaign.reserves[faction]) >= LARGEST_RESERVE:
        raise Refusal(f"A Reserve holds {LARGEST_RESERVE} units at most.")
    if kind == "MOC":
        if size is None:
            raise Refusal("A MOC needs a size, in inches.")
        require_within(size, 1, LARGEST_MOC, "A MOC's size")
        unit = Unit(name, kind, size, size, builder=faction)
    elif size is not None:
        raise Refusal(f"Only a MOC has a size. Leave it out for a {kind}.")
    else:
        unit = Unit(name, kind, USUAL_COST[kind])
    refit(campaign, faction, unit, name, cost)
    campaign.reserves[faction].append(unit)
    return unit


def refit(campaign: Campaign, faction: FactionId, unit: Unit, name: str | None, cost: int | None) -> None:
    """Change a unit's name, its cost or both. A name that the Reserve already has gets a number."""
    if name is not None:
        taken = [other.name for other in campaign.reserves[faction] if other is not unit]
        unit.name = numbered(clean(name, "A unit's name"), taken)
    if cost is not None:
        require_within(cost, 1, DEAREST_UNIT, "A unit's cost in U\"")
        unit.cost = cost


def enlist(campaign: Campaign, faction: FactionId, unit: Unit) -> None:
    """Move an existing unit into a Reserve."""
    unit.name = numbered(unit.name, campaign.units(faction))
    campaign.reserves[faction].append(unit)


def find_unit(campaign: Campaign, faction: FactionId, text: str) -> Unit:
    return find(text, campaign.units(faction), "unit in that Reserve")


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


def cost_field(usual: int | str) -> Number:
    """Return the field for a unit's cost. The usual one is filled in or, if it depends on the unit, described."""
    prefill, hint = (usual, "") if isinstance(usual, int) else (None, f"Empty: {usual}")
    return Number(
        "cost", 'U" to field', 1, DEAREST_UNIT, required=False, prefill=prefill, hint=hint, examples=("1", "3")
    )


def _moc_fields() -> list[Field]:
    return [
        Text("name", "The MOC's name", examples=("Tank", "Dragon")),
        Number("size", "Size in inches", 1, LARGEST_MOC, examples=("2", "4")),
        cost_field("its size"),
    ]
