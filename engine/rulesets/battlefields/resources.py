"""What a faction can build with (11.3): its Production, the Weight of its materials, and its loot."""

import math

from msgspec.structs import replace

from engine.game import FactionId
from engine.names import key
from engine.refusal import CannotAfford
from engine.rulesets.battlefields.catalogue import known_facilities
from engine.rulesets.battlefields.state import JUNK, MINIFIGS, BattlefieldsGame, Facility, Kind, Loot, Realm, Recipe
from engine.wording import count, listed, numeral

JUNK_WEIGHT = 0.5
LOOT_WEIGHT = 1


def working(realm: Realm) -> list[Facility]:
    """Return the Facilities that produce in this Development."""
    commanded = realm.court.free or realm.court.commanders > 0
    return [
        facility
        for card in realm.cards.values()
        for facility in card.facilities
        if not facility.disrupted and (commanded or facility.resource != MINIFIGS)
    ]


def produced(realm: Realm, kind: Kind) -> list[str]:
    return list(dict.fromkeys(facility.resource for facility in working(realm) if facility.kind == kind))


def weight_of(game: BattlefieldsGame, faction: FactionId, material: str) -> float:
    """Return a material's Weight: one for each different type of Facility that produces it, up to its cap."""
    types = {key(facility.name) for facility in _sources(game.realms[faction], material, "material")}
    return min(len(types), game.settings.cap(material)) or JUNK_WEIGHT


def materials(game: BattlefieldsGame, faction: FactionId) -> dict[str, float]:
    return {name: weight_of(game, faction, name) for name in produced(game.realms[faction], "material")}


def loot_items(realm: Realm, resource: str, kind: Kind) -> int:
    loot = realm.loot.get(key(resource))
    return loot.items if loot and loot.kind == kind else 0


def add_loot(realm: Realm, resource: str, kind: Kind, items: int) -> None:
    """Add loot items, or with a negative number use them."""
    if left := loot_items(realm, resource, kind) + items:
        realm.loot[key(resource)] = Loot(resource, kind, left)
    else:
        realm.loot.pop(key(resource), None)


def shortfalls(game: BattlefieldsGame, faction: FactionId, recipe: Recipe, number: int) -> tuple[list[str], list[Loot]]:
    """Return what is missing for some builds, each with its remedy, and the loot that they would use."""
    realm = game.realms[faction]
    wanted: list[tuple[str, Kind]] = [(name, "unit") for name in recipe.units if not _sources(realm, name, "unit")]
    if recipe.training:
        # A stolen trainee is the minifig as well as the training.
        trainees = loot_items(realm, recipe.training, "training") >= number
        if not _sources(realm, recipe.training, "training") or (trainees and (MINIFIGS, "unit") in wanted):
            wanted = [need for need in wanted if not trainees or need[0] != MINIFIGS]
            wanted.append((recipe.training, "training"))
    if recipe.weight > JUNK_WEIGHT and recipe.weight > weight_of(game, faction, recipe.material):
        wanted.insert(0, (recipe.material, "material"))
    missing, used = [], []
    for resource, kind in wanted:
        items, weight = loot_items(realm, resource, kind), recipe.weight if kind == "material" else LOOT_WEIGHT
        if items >= number and weight <= LOOT_WEIGHT:
            used.append(Loot(resource, kind, number))
        else:
            name = {"material": f"{resource} of Weight {numeral(weight)}", "training": f"{resource} training"}
            stolen = f" Your loot allows {count(items, 'build')}{' at Weight 1' * (kind == 'material')}." * bool(items)
            missing.append(f"{name.get(kind, resource)}: {remedy(game, faction, resource, kind, weight)}.{stolen}")
    return missing, used


def supply(game: BattlefieldsGame, faction: FactionId, recipe: Recipe, number: int, what: str) -> str:
    """Find the resources for some builds, in loot where Production has none. Return a word on the loot used."""
    missing, used = shortfalls(game, faction, recipe, number)
    if missing:
        raise CannotAfford(" ".join([f"You lack the resources for {what}.", *missing]))
    for loot in used:
        add_loot(game.realms[faction], loot.resource, loot.kind, -loot.items)
    return f"That used loot: {listed(map(str, used))}." if used else ""


def remedy(game: BattlefieldsGame, faction: FactionId, resource: str, kind: Kind, weight: float = 1) -> str:
    """Say which Facility would supply a resource."""
    realm = game.realms[faction]
    own = [f for card in realm.cards.values() for f in card.facilities if key(f.resource) == key(resource)]
    types = {key(facility.name) for facility in own}
    if resource == JUNK:
        return "it never weighs more than ½"
    if kind == "material" and weight > (cap := game.settings.cap(resource)):
        return f"it goes no higher than Weight {cap} in this campaign"
    if len(types) >= weight and (idle := [facility.name for facility in own if facility.disrupted]):
        return f"your {listed(dict.fromkeys(idle))} will work again next round"
    if resource == MINIFIGS:
        return "a free Campaign Leader would allow it" if own else "a refounded Headquarters would allow it"
    others = [
        name
        for name, facility in known_facilities(game).items()
        if key(facility.resource) == key(resource) and key(name) not in types
    ][:3]
    short = max(1, math.ceil(weight) - len(types))
    if short > 1:
        such = f", such as {listed(map(with_article, others))}," if others else ""
        return f"{short} more types of Facility for it{such} would allow it"
    if not others:
        return f"{'another type of' if own else 'any'} Facility for it would allow it"
    return f"{listed(map(with_article, others), 'or')} would allow it"


def with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"


def restore_production(realm: Realm) -> None:
    """End this round's disruptions, and let its loot disappear."""
    realm.loot = {}
    for card in realm.cards.values():
        if any(facility.disrupted for facility in card.facilities):
            realm.put(replace(card, facilities=tuple(replace(f, disrupted=False) for f in card.facilities)))


def _sources(realm: Realm, resource: str, kind: Kind) -> list[Facility]:
    wanted = key(resource)
    return [facility for facility in working(realm) if facility.kind == kind and key(facility.resource) == wanted]
