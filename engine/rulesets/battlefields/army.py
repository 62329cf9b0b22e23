"""The Army: units coming and going, and the fields that ask for them."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from engine.fields import Field, Number, Pick
from engine.names import find, key, numbered
from engine.refusal import OutOfRange, require_within
from engine.rulesets.battlefields.prices import inches
from engine.rulesets.battlefields.state import HERO, JUNK, MINIFIGS, Realm, Recipe, Unit
from engine.wording import listed, numeral

MOST_DESIGNS = 100
MOST_OF_A_UNIT = 200
DESIGNS_REMEMBERED = 10
HIGHEST_VALUE = 100
LARGEST_SIZE = 100
MINIFIG = Unit("Minifig", 0, 1, 1, Recipe((MINIFIGS,)))


def enlist(realm: Realm, unit: Unit) -> Unit:
    """Add units to their like. They take a numbered name if unlike units already have theirs."""
    namesakes = [other for other in realm.army.values() if key(other.name) == key(unit.name)]
    if any(other.number and (unit.unique or not alike(other, unit)) for other in namesakes):
        unit = replace(unit, name=numbered(unit.name, [other.name for other in realm.army.values()]))
    elif namesakes:
        unit = replace(unit, name=namesakes[0].name)
    present = realm.army[unit.label].number if unit.label in realm.army else 0
    realm.army[unit.label] = replace(unit, number=present + unit.number)
    return unit


def discharge(realm: Realm, unit: Unit, number: int) -> Unit:
    """Take some units out of the Army, and return them."""
    present = realm.army[unit.label]
    require_within(number, 1, present.number, f"The number of {unit.label}")
    realm.army[unit.label] = replace(present, number=present.number - number)
    if unit.damage and present.number == number:
        del realm.army[unit.label]
        realm.army.setdefault(unit.name, replace(unit, number=0, damage=0))
    return replace(unit, number=number)


def alike(one: Unit, other: Unit) -> bool:
    return (one.value, one.size, one.recipe) == (other.value, other.size, other.recipe)


def require_room(realm: Realm, unit: Unit) -> None:
    """Refuse units that would take an Army past its limits."""
    present = sum(other.number for other in realm.army.values() if other.name == unit.name)
    if present + unit.number > MOST_OF_A_UNIT:
        raise OutOfRange(f"An Army holds {MOST_OF_A_UNIT} of one unit at most, and this one has {present} {unit.name}.")
    if not present and len(realm.units) >= MOST_DESIGNS:
        raise OutOfRange(f"An Army holds {MOST_DESIGNS} different units at most.")


def forget_designs(realm: Realm) -> None:
    """Keep only the newest of the designs of which no unit is left. Fallen Heroes are never forgotten."""
    gone = [label for label, unit in realm.army.items() if not unit.number and unit.recipe.training != HERO]
    for label in gone[:-DESIGNS_REMEMBERED]:
        del realm.army[label]


def find_unit(realm: Realm, text: str) -> Unit:
    return find(text, realm.units, "unit in that Army")


def several(number: int, label: str) -> str:
    return label if number == 1 else f"{number} × {label}"


def muster(realm: Realm) -> str:
    """Return `8 × Minifig and Ogre`."""
    return listed(several(unit.number, label) for label, unit in realm.units.items())


def describe_recipe(recipe: Recipe) -> str:
    material = f"{recipe.material} {numeral(recipe.weight)}" if recipe.material else ""
    units = [name for name in recipe.units if name != MINIFIGS or not recipe.training]
    return ", ".join(filter(None, [material, *units, recipe.training])) or JUNK


def describe_unit(unit: Unit) -> str:
    recipe = "" if unit.recipe == MINIFIG.recipe else f" · {describe_recipe(unit.recipe)}"
    return f"{inches(unit.worth)} · Size {unit.size}{recipe}"


def pick_unit(units: Iterable[Unit]) -> Pick:
    options = {unit.label: f"{unit.number} in the Army · {describe_unit(unit)}" for unit in units}
    return Pick("unit", "Which unit?", options)


def pick_units(units: Collection[Unit]) -> Iterator[Field]:
    """Ask which unit and, unless there is only one of each, how many."""
    yield pick_unit(units)
    if (most := max(unit.number for unit in units)) > 1:
        yield number_field(most)


def number_field(most: int = MOST_OF_A_UNIT) -> Number:
    return Number("number", "How many?", 1, most, prefill=1, examples=("1", "1", "2", "4"))
