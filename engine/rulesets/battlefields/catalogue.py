"""The Facility types and resources that a campaign knows: our starter list, and whatever players have invented."""

import re
from collections.abc import Iterator
from itertools import islice

from engine.fields import Field, Pick, Text
from engine.game import FactionId
from engine.names import clean, find, key, same
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.rulesets.battlefields.state import (
    COMMAND_CENTER,
    GREAT_LEADER,
    HERO,
    JUNK,
    BattlefieldsGame,
    Facility,
    Kind,
)
from engine.wording import quoted

MOST_SUGGESTIONS = 25
STARTERS = (
    Facility("Logging Camp", "Wood", "material"),
    Facility("Sawmill", "Wood", "material"),
    Facility("Quarry", "Stone", "material"),
    Facility("Stonemason's Yard", "Stone", "material"),
    Facility("Blast Furnace", "Steel", "material"),
    Facility("Drop Forge", "Steel", "material"),
    Facility("Rolling Mill", "Steel", "material"),
    Facility("Stable", "Horses", "unit"),
    Facility("Vehicle Factory", "Vehicles", "unit"),
    Facility("Shipyard", "Ships", "unit"),
    Facility("Airfield", "Aircraft", "unit"),
    Facility("Dragon Hatchery", "Dragons", "unit"),
    Facility("Field Hospital", "Medik", "training"),
    Facility("Mechanik's Shop", "Mechanik", "training"),
    Facility("Commando School", "Commando", "training"),
    Facility("Gunnery Range", "Gunner", "training"),
)
KINDS: dict[Kind, str] = {
    "material": "What units and walls are built of",
    "unit": "Creatures or Vehicles",
    "training": "Turns minifigs into Specialists",
}
NOT_PRODUCED = {
    **dict.fromkeys(("Minifig", "Minifigs"), "Minifigs are recruited only by a Campaign Leader at a Headquarters."),
    **dict.fromkeys((HERO, "Heroes"), "Heroes cannot be trained. They arise on Escapades."),
    **dict.fromkeys((GREAT_LEADER, "Great Leaders"), "A Great Leader cannot be trained, only taken at the start."),
    JUNK: "Junk is lying around for free, at Weight ½.",
}


def clean_label(text: str, what: str) -> str:
    """Return a name that can stand in a list of units or needs."""
    name = clean(text, what)
    if mark := re.search(r"[,;:()]", name):
        raise Refusal(f"{what} goes into lists, so it cannot contain {quoted(mark[0])}.")
    return name


def without_training(name: str) -> str:
    """Return `Pilot` for `Pilot training`, since a training goes by its Specialist."""
    return re.sub(r"(?<=\w) training$", "", name, flags=re.IGNORECASE)


def in_play(game: BattlefieldsGame) -> Iterator[Facility]:
    for realm in game.realms.values():
        for card in realm.cards.values():
            yield from card.facilities


def known_facilities(game: BattlefieldsGame) -> dict[str, Facility]:
    """Return the Facility types by name, those in play first."""
    known: dict[str, Facility] = {}
    for facility in (*in_play(game), *STARTERS):
        if facility.resource != COMMAND_CENTER.resource:
            known.setdefault(facility.name, facility)
    return known


def known_resources(game: BattlefieldsGame) -> dict[str, Kind]:
    """Return each resource's kind. One in play, even as loot, outranks the starter list."""
    kinds = {source.resource: source.kind for source in (COMMAND_CENTER, *STARTERS, *in_play(game))}
    return kinds | {loot.resource: loot.kind for realm in game.realms.values() for loot in realm.loot.values()}


def read_facility(game: BattlefieldsGame, name: str, resource: str, kind: str) -> Facility:
    """Return the Facility that a player describes, spelt as its type and resource already are."""
    if not name.strip():
        raise Refusal("A point of Production needs a Facility. Pick a suggestion, such as Sawmill, or invent one.")
    facilities, resources = known_facilities(game), known_resources(game)
    name = same(name, facilities) or clean(name, "A Facility's name")
    if not resource.strip() and name not in facilities:
        raise Refusal(f"{name} is a new type of Facility. Say which resource it produces.")
    resource = clean_label(resource, "A resource's name") if resource.strip() else facilities[name].resource
    resource = without_training(resource)
    if barred := same(resource, NOT_PRODUCED):
        raise Refusal(NOT_PRODUCED[barred])
    resource = same(resource, resources) or resource
    if not kind and resource not in resources:
        raise Refusal(f"{resource} is a new resource. Say which kind it is: material, unit or training.")
    chosen = find(kind, {str(name): name for name in KINDS}, "kind of resource") if kind else resources[resource]
    if chosen != resources.get(resource, chosen) and any(other.resource == resource for other in in_play(game)):
        raise Refusal(f"{resource} is already in play as a {resources[resource]} resource. Choose another name.")
    return Facility(name, resource, chosen)


def facility_fields(game: BattlefieldsGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    """Offer the types that a faction lacks and, if it takes none of them, the blanks for inventing one."""
    own = [facility for card in game.realms[faction].cards.values() for facility in card.facilities]
    types, resources = {key(facility.name) for facility in own}, {facility.resource for facility in own}
    notes = {
        name: f"Heavier {new.resource}" if new.resource in resources else f"{new.resource} · {new.kind}"
        for name, new in known_facilities(game).items()
        if key(name) not in types and (new.kind == "material" or new.resource not in resources)
    }
    if notes:
        options = dict(islice(notes.items(), MOST_SUGGESTIONS))
        hint = "A workplace that supplies something for new units. Leave it empty to invent your own."
        yield Pick("suggestion", "Its Facility", options, required=False, hint=hint)
    if not notes or "facility" in answers or ("suggestion" in answers and not answers["suggestion"]):
        yield from invention_fields(game)


def invention_fields(game: BattlefieldsGame) -> Iterator[Field]:
    resources = [name for name in known_resources(game) if name not in NOT_PRODUCED]
    yield Text("facility", "The type of Facility", hint="Such as: Kennel.", examples=("Sawmill", "Stable", "Vat"))
    hint = "Such as: Wolves. A known type needs none."
    yield Text("resource", "What it produces", suggestions=resources, required=False, hint=hint, examples=("Wood",))
    kinds, hint = {str(kind): note for kind, note in KINDS.items()}, "Needed if nobody produces it yet, as with Wolves."
    yield Pick("kind", "What kind of resource is that?", kinds, required=False, hint=hint)
