"""Spending the Budget: recruiting, upgrading and repairing units, and parting with them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Number, Pick, Quantity, Text
from engine.game import FactionId
from engine.names import find, key, same
from engine.prompts import Answers, Prompt, aimed, pick_faction, sole
from engine.refusal import OutOfRange, Refusal, require_within
from engine.rulesets.battlefields import army
from engine.rulesets.battlefields.army import MINIFIG, describe_unit, number_field, pick_units, several
from engine.rulesets.battlefields.catalogue import NOT_PRODUCED, clean_label
from engine.rulesets.battlefields.commands import Design, Disband, Give, Recruit, Repair, Upgrade
from engine.rulesets.battlefields.heroes import heroes
from engine.rulesets.battlefields.needs import (
    combined,
    largest,
    may_take_great_leader,
    needs_field,
    read_needs,
    uncovered,
)
from engine.rulesets.battlefields.prices import budget, inches, price_tag, require_halves, spend
from engine.rulesets.battlefields.purchases import Deed, purchase
from engine.rulesets.battlefields.resources import shortfalls, supply
from engine.rulesets.battlefields.state import (
    BUDGET,
    GREAT_LEADER,
    HERO,
    MINIFIGS,
    BattlefieldsGame,
    Gift,
    Realm,
    Recipe,
    Unit,
)
from engine.wording import numeral


def prompts(game: BattlefieldsGame, faction: FactionId) -> Iterator[Prompt]:
    realm, funds = game.realms[faction], budget(game, faction)
    units = realm.units.values()
    most = min(funds, game.alert)
    designs = [unit for unit in _designs(realm).values() if unit.value <= most and unit.size <= largest(unit.recipe)]
    if any(not shortfalls(game, faction, unit.recipe, 1)[0] for unit in designs):
        names = [unit.name for unit in designs]
        label = f"{aimed('Recruit', names)} · {price_tag(inches, (unit.value for unit in designs))}"
        yield Prompt(label, Recruit, lambda _: _recruit_fields(game, faction, designs), target=sole(names))
    if funds:
        label = f"Design a unit · up to {inches(most)}"
        yield Prompt(label, Design, lambda _: _design_fields(game, faction))
    if funds and (damaged := [unit for unit in units if unit.damage]):
        names = [unit.name for unit in damaged]
        label = f'{aimed("Repair", names)} · 1 U" an inch'
        yield Prompt(label, Repair, lambda _: _repair_fields(damaged), target=sole(names))
    if ordinary := [unit for unit in units if not unit.unique]:
        yield Prompt("Upgrade", Upgrade, partial(_upgrade_fields, game, faction, ordinary), aside=True, rare=True)
    if units:
        yield Prompt("Disband", Disband, lambda _: pick_units(units), aside=True, rare=True)
    if spare := [unit for unit in units if unit.recipe.training != GREAT_LEADER]:
        yield Prompt("Give away", Give, lambda _: _gift_fields(game, faction, spare), aside=True, rare=True)


@purchase
def recruit(game: BattlefieldsGame, faction: FactionId, command: Recruit, effects: Effects) -> Deed:
    design = find(command.unit, _designs(game.realms[faction]), "design of yours")
    return _build(game, faction, replace(design, number=command.number), [], "recruited", effects)


@purchase
def design(game: BattlefieldsGame, faction: FactionId, command: Design, effects: Effects) -> Deed:
    designs = _designs(game.realms[faction])
    stated, parts = read_needs(game, faction, command.needs)
    known = designs.get(same(command.name, designs) or "", MINIFIG)
    unit = Unit(
        clean_label(command.name, "A unit's name"),
        command.number,
        max(known.value, sum(part.value for part in parts)) if command.value is None else command.value,
        max([known.size, *(part.size for part in parts)]) if command.size is None else command.size,
        combined(stated, parts) if parts or stated != Recipe() else known.recipe,
    )
    return _build(game, faction, unit, parts, "recruited", effects)


@purchase
def upgrade(game: BattlefieldsGame, faction: FactionId, command: Upgrade, effects: Effects) -> Deed:
    """Build new units with the old as their first component, so that only the value gained is paid for."""
    old = army.find_unit(game.realms[faction], command.unit)
    stated, others = read_needs(game, faction, command.needs)
    parts = [old, *others]
    unit = Unit(
        old.name if command.name is None else clean_label(command.name, "A unit's name"),
        command.number,
        sum(part.value for part in parts) if command.value is None else command.value,
        old.size if command.size is None else command.size,
        combined(stated, parts),
    )
    if unit.name == old.name and army.alike(unit, old):
        raise Refusal(f"That would leave {old.name} as it is. Give a new value, Size, name or need.")
    return _build(game, faction, unit, parts, f"refitted {old.label} as", effects)


@purchase
def repair(game: BattlefieldsGame, faction: FactionId, command: Repair, effects: Effects) -> Deed:
    realm = game.realms[faction]
    unit = find(command.unit, {label: unit for label, unit in realm.units.items() if unit.damage}, "damaged unit")
    restored = unit.damage if command.inches is None else command.inches
    require_halves(restored, 0.5, unit.damage, "The inches restored")
    mended = replace(army.discharge(realm, unit, command.number), damage=unit.damage - restored)
    _require_alert(game, mended)
    what = several(mended.number, unit.name)
    structure = Recipe(material=unit.recipe.material, weight=unit.recipe.weight)
    used = supply(game, faction, structure, mended.number, f"repairing {what}")
    spend(effects, faction, BUDGET, restored * mended.number, f"Repairing {what}")
    army.enlist(realm, mended)
    return Deed(f"repaired {what}", used)


@purchase
def disband(game: BattlefieldsGame, faction: FactionId, command: Disband, effects: Effects) -> Deed:
    realm = game.realms[faction]
    unit = army.discharge(realm, army.find_unit(realm, command.unit), command.number)
    return Deed(f"disbanded {several(unit.number, unit.label)}", "Disbanding refunds nothing.")


@purchase
def give(game: BattlefieldsGame, faction: FactionId, command: Give, effects: Effects) -> Deed:
    realm, to = game.realms[faction], game.find(command.to)
    if to == faction:
        raise Refusal("Those units are yours already. Name another faction.")
    unit = army.discharge(realm, army.find_unit(realm, command.unit), command.number)
    if unit.recipe.training == GREAT_LEADER:
        raise Refusal("A Great Leader joins a faction only at the start, so yours cannot be given away.")
    gifts = [gift.unit for giver in game.realms.values() for gift in giver.gifts if gift.to == to and gift.unit]
    receiving = replace(game.realms[to], army=dict(game.realms[to].army))
    for promised in gifts:
        army.enlist(receiving, promised)
    army.require_room(receiving, unit)
    realm.gifts.append(Gift(to, unit))
    if unit.unique:
        # Left on the books, a Hero would count as fallen, and could return here as well.
        del realm.army[unit.label]
    what = f"gave {several(unit.number, unit.label)} to {game.name(to)}"
    return Deed(what, "The gift arrives when Development ends.")


def require_sound(unit: Unit) -> None:
    """Refuse a unit whose figures are out of range."""
    require_within(unit.number, 1, 1 if unit.unique else army.MOST_OF_A_UNIT, "The number of units")
    require_halves(unit.value, 0.5, army.HIGHEST_VALUE, "A unit's value")
    require_within(unit.size, 1, army.LARGEST_SIZE, "A unit's Size")


def _build(
    game: BattlefieldsGame, faction: FactionId, unit: Unit, parts: list[Unit], verb: str, effects: Effects
) -> Deed:
    realm, needed = game.realms[faction], uncovered(unit.recipe, parts)
    if unit.recipe.training == HERO or any(part.unique for part in parts):
        raise Refusal("Heroes arise on Escapades. Neither they nor a Great Leader can be trained or rebuilt.")
    if unit.recipe.training == GREAT_LEADER:
        if not may_take_great_leader(game, faction):
            raise Refusal(f"{NOT_PRODUCED[GREAT_LEADER]} A faction has one, as Campaign Leader or in its Army.")
        realm.court, needed = replace(realm.court, great_leader_in_army=True), replace(needed, training="")
    require_sound(unit)
    _require_body(unit, parts)
    for part in parts:
        army.discharge(realm, army.find_unit(realm, part.label), unit.number)
    if any(key(other.name) == key(unit.name) and not army.alike(other, unit) for other in realm.units.values()):
        raise Refusal(f"Your Army has a different unit called {unit.name}. Give these another name.")
    if hero := same(unit.name, heroes(realm)):
        raise Refusal(f"{hero} is your fallen Hero, who can still return. Give these another name.")
    army.require_room(realm, unit)
    gained, what = max(0.0, unit.value - sum(part.worth for part in parts)), several(unit.number, unit.name)
    if unit.value > max((part.worth for part in parts), default=0):
        _require_alert(game, unit)
    used = supply(game, faction, needed, unit.number, what)
    spend(effects, faction, BUDGET, gained * unit.number, what)
    army.enlist(realm, unit)
    return Deed(f"{verb} {what}", used)


def _require_body(unit: Unit, parts: list[Unit]) -> None:
    if unit.size > max([largest(unit.recipe), *(part.size for part in parts)]):
        raise OutOfRange(
            f"Made from {army.describe_recipe(unit.recipe)}, a unit is Size {largest(unit.recipe)} at most. A Creature "
            "or Vehicle needs its unit resource, such as Horses or Vehicles, and a large weapon a material such as "
            "Wood 1. Add that to its needs."
        )


def _require_alert(game: BattlefieldsGame, unit: Unit) -> None:
    if unit.worth > game.alert and not unit.unique:
        raise OutOfRange(
            f"At Alert {game.alert} a unit can be worth {inches(game.alert)} at most, not {inches(unit.worth)}."
        )


def _designs(realm: Realm) -> dict[str, Unit]:
    """Return the units that a faction can order again by name."""
    own = {
        unit.name: replace(unit, damage=0) if unit.damage else unit for unit in realm.army.values() if not unit.unique
    }
    return own if same(MINIFIG.name, (unit.name for unit in realm.army.values())) else {MINIFIG.name: MINIFIG} | own


def _recruit_fields(game: BattlefieldsGame, faction: FactionId, designs: list[Unit]) -> Iterator[Field]:
    options, funds = {}, budget(game, faction)
    for unit in designs:
        missing, _ = shortfalls(game, faction, unit.recipe, 1)
        options[unit.name] = f"🔒 {missing[0]}" if missing else describe_unit(unit)
    yield Pick("unit", "Which unit?", options)
    affordable = int(funds // min(unit.value for unit in designs))
    hint = f"Your Budget is {inches(funds)}, and must last the whole campaign."
    yield replace(number_field(min(affordable, army.MOST_OF_A_UNIT)), hint=hint)


def _repair_fields(damaged: list[Unit]) -> Iterator[Field]:
    yield from pick_units(damaged)
    if any(unit.damage > 0.5 for unit in damaged):
        hint = 'Each costs 1 U". Empty: all of it.'
        yield Quantity("inches", "Inches to restore to each", required=False, hint=hint, examples=("½", "1"))


def _figure_fields(game: BattlefieldsGame, unit: Unit) -> Iterator[Field]:
    hint = f"Up to the Alert level, {game.alert}. Halves are allowed."
    values = ("½", "1", str(game.alert))
    yield Quantity("value", 'Value of each, in U"', prefill=numeral(unit.value), hint=hint, examples=values)
    hint = "Sending it to attack costs this much Glory. A minifig is Size 1."
    yield Number("size", "Size in inches", 1, army.LARGEST_SIZE, prefill=unit.size, hint=hint, examples=("1", "1", "2"))


def _design_fields(game: BattlefieldsGame, faction: FactionId) -> Iterator[Field]:
    names = list(_designs(game.realms[faction]))
    yield Text("name", "The unit's name", suggestions=names, examples=("Spearman", "Cart", "Knight", "Catapult"))
    yield number_field()
    yield from _figure_fields(game, MINIFIG)
    yield needs_field(game, faction, "What is it made from?", [MINIFIGS])


def _upgrade_fields(game: BattlefieldsGame, faction: FactionId, units: list[Unit], answers: Answers) -> Iterator[Field]:
    yield from pick_units(units)
    if "unit" in answers:
        unit = army.find_unit(game.realms[faction], answers["unit"])
        hint = "You pay for the value gained. A downgrade is free."
        yield Text("name", "Its name from now on", prefill=unit.name, hint=hint, examples=("Veteran", unit.name))
        yield from _figure_fields(game, unit)
        yield needs_field(game, faction, "New training, material or components", [])


def _gift_fields(game: BattlefieldsGame, faction: FactionId, units: list[Unit]) -> Iterator[Field]:
    yield from pick_units(units)
    yield pick_faction(game, "to", "To whom?", game.rivals(faction))
