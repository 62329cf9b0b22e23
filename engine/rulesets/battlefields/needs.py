"""What a unit is made from, as a list such as `Wood 2, Horses, Army: Spearman`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from engine.fields import Pick, Quantity, read_choice
from engine.game import FactionId
from engine.lists import split
from engine.names import key, same
from engine.refusal import OutOfRange, Refusal
from engine.rulesets.battlefields.army import LARGEST_SIZE, find_unit
from engine.rulesets.battlefields.catalogue import MOST_SUGGESTIONS, known_resources, without_training
from engine.rulesets.battlefields.prices import inches
from engine.rulesets.battlefields.resources import JUNK_WEIGHT, loot_items, materials, produced, remedy
from engine.rulesets.battlefields.settings import HEAVIEST
from engine.rulesets.battlefields.state import GREAT_LEADER, HERO, JUNK, MINIFIGS, BattlefieldsGame, Kind, Recipe, Unit
from engine.wording import count, quoted

FROM_THE_ARMY = "Army:"
MOST_NEEDS = 12
LARGEST_OF_JUNK = 2


def read_needs(game: BattlefieldsGame, faction: FactionId, texts: Iterable[str]) -> tuple[Recipe, list[Unit]]:
    """Return the resources that a list names, and the units that it takes from the Army as components."""
    items = [item for text in texts for item in split(text)]
    if len(items) > MOST_NEEDS:
        raise OutOfRange(f"A unit can have {MOST_NEEDS} needs at most, and that list has {len(items)}.")
    known: dict[str, Kind] = {JUNK: "material", HERO: "training", GREAT_LEADER: "training"}
    known |= known_resources(game) if items else {}
    recipe, parts = Recipe(), []
    for item in items:
        if item.casefold().startswith(FROM_THE_ARMY.casefold()):
            parts.append(find_unit(game.realms[faction], item[len(FROM_THE_ARMY) :].strip()))
            continue
        resource, weight = _read_resource(item, known)
        if known[resource] == "material":
            if recipe.material:
                raise Refusal("Only a unit's main Structure needs a material, so name one. Weapons are free.")
            recipe = replace(recipe, material=resource, weight=weight or (JUNK_WEIGHT if resource == JUNK else 1))
        elif weight:
            raise Refusal(f"Only a material has a Weight, and {resource} is not one.")
        elif known[resource] == "training":
            if recipe.training:
                raise Refusal(f"A Specialist has one career: {recipe.training} or {resource}.")
            recipe = replace(recipe, training=resource)
        else:
            recipe = replace(recipe, units=(*recipe.units, resource))
    return combined(recipe, []), parts


def combined(stated: Recipe, parts: list[Unit]) -> Recipe:
    """Return the recipe of a unit that is built on components. A new career or material replaces the old."""
    recipes = [stated, *(part.recipe for part in parts)]
    training = next((recipe.training for recipe in recipes if recipe.training), "")
    structure = next((recipe for recipe in recipes if recipe.material), stated)
    units = {name for recipe in recipes for name in recipe.units} | ({MINIFIGS} if training else set())
    return Recipe(tuple(sorted(units)), training, structure.material, structure.weight)


def uncovered(recipe: Recipe, parts: list[Unit]) -> Recipe:
    """Return what a unit still needs besides its components. A damaged one does not supply its material."""
    units = {key(name) for part in parts for name in part.recipe.units}
    trained = any(key(part.recipe.training) == key(recipe.training) for part in parts)
    built = any(
        key(part.recipe.material) == key(recipe.material) and part.recipe.weight >= recipe.weight and not part.damage
        for part in parts
    )
    return Recipe(
        tuple(name for name in recipe.units if key(name) not in units),
        "" if trained else recipe.training,
        recipe.material,
        0 if built else recipe.weight,
    )


def largest(recipe: Recipe) -> int:
    """Return the largest Size that some resources make. Without Production, that is a minifig or a light weapon."""
    if recipe.weight > JUNK_WEIGHT or any(name != MINIFIGS for name in recipe.units):
        return LARGEST_SIZE
    return LARGEST_OF_JUNK if recipe.material else 1


def needs_field(game: BattlefieldsGame, faction: FactionId, label: str, prefill: list[str]) -> Pick:
    """Offer what a faction can build with and then, as far as one menu holds, what it could with another Facility."""
    realm, weights = game.realms[faction], materials(game, faction)
    options = dict.fromkeys(produced(realm, "unit"), "Unit resource")
    options |= dict.fromkeys(produced(realm, "training"), "Training")
    for material, heaviest in weights.items():
        options |= {f"{material} {weight}": f"Material, Weight {weight}" for weight in range(1, int(heaviest) + 1)}
    for loot in realm.loot.values():
        options.setdefault(loot.resource + " 1" * (loot.kind == "material"), f"Loot, for {count(loot.items, 'build')}")
    options[JUNK] = "Whatever is lying around, Weight ½"
    if may_take_great_leader(game, faction):
        options[GREAT_LEADER] = "One only, at the start, whatever the Alert"
    for unit in realm.units.values():
        if not unit.unique:
            options[f"{FROM_THE_ARMY} {unit.label}"] = f"A component, which saves {inches(unit.worth)}"
    for resource, kind in known_resources(game).items():
        weight = int(weights.get(resource, 0) or bool(loot_items(realm, resource, kind))) + 1
        name = f"{resource} {weight}" if kind == "material" else resource
        if name not in options and len(options) < MOST_SUGGESTIONS and weight <= game.settings.cap(resource):
            options[name] = f"🔒 Not yet: {remedy(game, faction, resource, kind, weight)}"
    return Pick("needs", label, options, many=True, required=False, prefill=prefill)


def may_take_great_leader(game: BattlefieldsGame, faction: FactionId) -> bool:
    court = game.realms[faction].court
    return faction in game.newcomers and court.rank != GREAT_LEADER and not court.great_leader_in_army


def _read_resource(item: str, known: dict[str, Kind]) -> tuple[str, float]:
    name, weight = without_training(item), 0.0
    if not same(name, known) and (match := re.fullmatch(r"(.+?)(?: weight)? ([0-9.½]{1,4})", name, re.IGNORECASE)):
        name, weight = match[1], Quantity("weight", "Weight").read(match[2])
        if weight not in (JUNK_WEIGHT, *range(1, HEAVIEST + 1)):
            raise OutOfRange(f"A Weight class is ½, or from 1 to {HEAVIEST}, so {quoted(item)} will not do.")
    try:
        return read_choice(name, known, "resource"), weight
    except Refusal as refusal:
        raise Refusal(f"{refusal} A new one needs a Facility that produces it.") from refusal
