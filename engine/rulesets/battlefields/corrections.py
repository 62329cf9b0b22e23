"""What the coordinator can mend besides figures: the Offensive, Alert, cards, units, Leaders and loot."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.alterations import Changes, alteration
from engine.effects import Effects
from engine.fields import Field, Number, Quantity, Text, TextList, pick_one, read_choice
from engine.game import SETUP, FactionId
from engine.names import clean, find, key
from engine.prompts import Prompt, correction, pick_faction
from engine.refusal import Refusal, require_within
from engine.rulesets.battlefields import army, cards, commands, headquarters
from engine.rulesets.battlefields.catalogue import clean_label, invention_fields, known_resources, read_facility
from engine.rulesets.battlefields.development import finalise_purchases
from engine.rulesets.battlefields.mending import reopen_report
from engine.rulesets.battlefields.needs import read_needs
from engine.rulesets.battlefields.prices import require_halves
from engine.rulesets.battlefields.production import with_facility
from engine.rulesets.battlefields.recruitment import require_sound
from engine.rulesets.battlefields.resources import add_loot
from engine.rulesets.battlefields.state import (
    COMMAND_CENTER,
    NO_WALLS,
    BattlefieldsGame,
    Card,
    Realm,
    Recipe,
    Unit,
    Walls,
)

HIGHEST_ALERT = 100
MOST_LOOT = 999
CARD_CHANGES = Changes(
    Field("name", "Give it a new name"),
    Field("owner", "Move it to another faction"),
    Number("fortification", "Set its Fortification level", 0, cards.HIGHEST_LEVEL),
    Field("walls", "Set its walls, such as Stone 2"),
    Field("breach", "Open or close a breach"),
    Field("headquarters", "Make it its faction's Headquarters, with a Command Center"),
    Field("disrupt", "Disrupt the Facility named, or end its disruption"),
    Field("close", "Take away the Facility named"),
    Field("remove", "Tear up the card"),
)
UNIT_CHANGES = Changes(
    Number("number", "Set how many there are. 0 removes them", 0, army.MOST_OF_A_UNIT),
    Field("name", "Give them a new name"),
    Quantity("value", 'Set their value in U"'),
    Number("size", "Set their Size", 1, army.LARGEST_SIZE),
    Quantity("damage", "Set the inches of damage on each"),
    Field("owner", "Move them to another faction"),
)
LEADER_CHANGES = Changes(
    Field("name", "Give the Leader a new name"),
    Field("rank", "Officer, Leader, Commander or Great Leader"),
    Field("free", "The Leader is alive and free"),
    Field("captive", "The Leader is held by the faction named"),
    Field("dead", "The Leader is truly dead"),
    Number("commanders", "Set the number of other commanders", 0, cards.HIGHEST_LEVEL),
)


def prompts(game: BattlefieldsGame) -> Iterator[Prompt]:
    if game.step == SETUP:
        return
    whose = pick_faction(game, "faction", "Which faction?")
    where = pick_one("card", "Which card?", game.owners())
    level = Number("level", "The Alert level", 1, HIGHEST_ALERT, prefill=game.alert, examples=("1", "3"))
    name = Text("name", "Its name", examples=("Ruins", "Harbour", "Tank"))
    resource = Text("resource", "Which resource?", suggestions=list(known_resources(game)), examples=("Wood",))
    items = Number("items", "Loot items that it has", 0, MOST_LOOT, examples=("0", "2"))
    yield correction("Move the Offensive", commands.SetOffensive, lambda _: [whose])
    yield correction("Set the Alert", commands.SetAlert, lambda _: [level])
    yield correction("Add a card", commands.GrantCard, lambda _: [whose, name])
    yield correction("Add units", commands.GrantUnits, lambda _: [whose, name, *_unit_fields()])
    yield correction("Change a Leader", commands.AlterLeader, lambda _: [whose, *_change_fields(game, LEADER_CHANGES)])
    yield correction("Set loot", commands.SetLoot, lambda _: [whose, resource, items])
    if where.options:
        invention = list(invention_fields(game))
        yield correction("Add a Facility", commands.GrantFacility, lambda _: [where, *invention])
        yield correction("Change a card", commands.AlterCard, lambda _: [where, *_change_fields(game, CARD_CHANGES)])
    if any(realm.units for realm in game.realms.values()):
        owners = pick_faction(game, "faction", "Whose units?", (f for f, realm in game.realms.items() if realm.units))
        yield alteration(game, "Change units", commands.AlterUnits, owners, partial(_army_fields, game))


def set_offensive(game: BattlefieldsGame, actor: FactionId, command: commands.SetOffensive, effects: Effects) -> str:
    """Give a faction this round's Offensive or, once that is used, the next."""
    faction = game.find(command.faction)
    if game.chosen:
        game.next_offensive = faction
        return f"{game.name(faction)} has the Offensive next round."
    game.offensive = faction
    effects.call(faction)
    return f"{game.name(faction)} has the Offensive."


def set_alert(game: BattlefieldsGame, actor: FactionId, command: commands.SetAlert, effects: Effects) -> str:
    require_within(command.level, 1, HIGHEST_ALERT, "The Alert level")
    game.alert_shift = command.level - game.settings.alert
    return f"The Alert level is {game.alert}, and rises from there as usual."


def grant_card(game: BattlefieldsGame, actor: FactionId, command: commands.GrantCard, effects: Effects) -> str:
    faction, card = game.find(command.faction), Card(cards.free_card_name(game, command.name))
    cards.require_room(game, faction)
    cards.add_card(game, faction, card, f"Correction: {card.name}", effects)
    return f"{game.name(faction)} has {card.name}, a blank card."


def grant_facility(game: BattlefieldsGame, actor: FactionId, command: commands.GrantFacility, effects: Effects) -> str:
    owner, card = cards.find_card(game, command.card)
    facility = read_facility(game, command.facility, command.resource, command.kind)
    card = _open(game, owner, effects).put(with_facility(card, facility))
    return f"{card.name} has Production {card.production}, with {facility.name} ({cards.describe_facility(facility)})."


def alter_card(game: BattlefieldsGame, actor: FactionId, command: commands.AlterCard, effects: Effects) -> str:
    owner, card = cards.find_card(game, command.card)
    realm, old = _open(game, owner, effects), card.name
    change, value = CARD_CHANGES.read(command.change, command.value)
    if change == "name":
        name = cards.free_card_name(game, value, old)
        headquarters.rename_card(realm, old, name)
        if game.battle and game.battle.place == old:
            game.battle.place = name
        return f"{old} is now called {name}."
    if change in ("owner", "remove"):
        cards.remove_card(game, owner, card, f"Correction: {old}", effects)
        if change == "remove":
            return f"{old} is gone."
        owner = game.find(value)
        cards.add_card(game, owner, headquarters.demoted(card), f"Correction: {old}", effects)
        return f"{old} is now {game.whose(owner)}, as an ordinary card."
    if change == "headquarters" and (seat := realm.headquarters):
        realm.put(headquarters.demoted(seat))
    card = realm.put(_altered(realm.cards[old], change, value))
    facilities = ", ".join(f"{facility.name}{' (disrupted)' * facility.disrupted}" for facility in card.facilities)
    facts = [cards.describe_levels(card), facilities or "no Facilities", cards.describe_defenses(card)]
    return f"{old} is now: {' · '.join(facts)}."


def grant_units(game: BattlefieldsGame, actor: FactionId, command: commands.GrantUnits, effects: Effects) -> str:
    faction = game.find(command.faction)
    recipe, parts = read_needs(game, faction, [command.needs])
    if parts:
        raise Refusal("A correction takes no components from the Army. List resources only.")
    value, size = 1 if command.value is None else command.value, 1 if command.size is None else command.size
    recipe = army.MINIFIG.recipe if recipe == Recipe() else recipe
    unit = Unit(clean_label(command.name, "A unit's name"), command.number, value, size, recipe)
    return _grant(game, faction, unit, effects)


def alter_units(game: BattlefieldsGame, actor: FactionId, command: commands.AlterUnits, effects: Effects) -> str:
    faction = game.find(command.faction)
    realm, (change, value) = _open(game, faction, effects), UNIT_CHANGES.read(command.change, command.value)
    old = army.find_unit(realm, command.unit)
    unit, before = army.discharge(realm, old, old.number), f"{game.name(faction)} had {old.number} {old.label}."
    if old.unique:
        # Left on the books, a Hero who is renamed or moved would also count as fallen.
        del realm.army[old.label]
    if change == "owner":
        faction = game.find(value)
    elif change == "name":
        unit = replace(unit, name=clean_label(value, "A unit's name"))
    else:
        unit = replace(unit, **{change: value})
    return f"{before} {_grant(game, faction, unit, effects) if unit.number else 'Now it has none.'}"


def alter_leader(game: BattlefieldsGame, actor: FactionId, command: commands.AlterLeader, effects: Effects) -> str:
    faction = game.find(command.faction)
    realm, (change, value) = _open(game, faction, effects), LEADER_CHANGES.read(command.change, command.value)
    if change == "name":
        realm.court = replace(realm.court, leader=clean(value, "A Campaign Leader's name"))
    elif change == "rank":
        realm.court = replace(realm.court, rank=read_choice(value, headquarters.RANKS, "rank"))
    elif change == "commanders":
        realm.court = replace(realm.court, commanders=value)
    else:
        rivals = game.by_name(game.rivals(faction))
        captor = find(value, rivals, "rival") if change == "captive" else None
        realm.court = replace(realm.court, captor=captor, dead=change == "dead")
    return f"{game.name(faction)}: {headquarters.describe_court(game, realm.court)}"


def set_loot(game: BattlefieldsGame, actor: FactionId, command: commands.SetLoot, effects: Effects) -> str:
    faction, known = game.find(command.faction), known_resources(game)
    resource = read_choice(command.resource, known, "resource")
    require_within(command.items, 0, MOST_LOOT, "The number of loot items")
    finalise_purchases(game, faction)
    game.realms[faction].loot.pop(key(resource), None)
    add_loot(game.realms[faction], resource, known[resource], command.items)
    return f"{game.name(faction)} has {command.items} {resource} as loot, until Development ends."


def _open(game: BattlefieldsGame, faction: FactionId, effects: Effects) -> Realm:
    """Return a realm to be corrected, with no purchase left to undo the change and no report resting on it."""
    if game.realms[faction].purchases:
        effects.whisper(faction, "Your purchases stand", "After this correction they can no longer be taken back.")
    finalise_purchases(game, faction)
    reopen_report(game, faction, effects)
    return game.realms[faction]


def _grant(game: BattlefieldsGame, faction: FactionId, unit: Unit, effects: Effects) -> str:
    realm = _open(game, faction, effects)
    require_sound(unit)
    require_halves(unit.damage, 0, 0 if unit.unique else unit.value - 0.5, "The damage")
    army.require_room(realm, unit)
    unit = army.enlist(realm, unit)
    return f"{game.name(faction)} gets {army.several(unit.number, unit.label)}: {army.describe_unit(unit)}."


def _altered(card: Card, change: str, value: Any) -> Card:
    if change == "headquarters":
        return replace(with_facility(card, COMMAND_CENTER), headquarters=True)
    if change == "breach":
        if not card.walls.weight:
            raise Refusal(f"{card.name} has no walls to breach.")
        return replace(card, patch=None if card.patch else NO_WALLS)
    if change == "fortification":
        walls = replace(card.walls, weight=min(value, card.walls.weight))
        return replace(card, fortification=value, walls=walls, patch=card.patch if walls == card.walls else None)
    if change == "walls":
        material, _, number = value.rpartition(" ")
        weight = Quantity("weight", "The walls' Weight").read(number)
        require_halves(weight, 0, card.fortification, f"At Fortification {card.fortification}, the walls' Weight")
        return replace(card, walls=Walls(material and clean_label(material, "A material's name"), weight), patch=None)
    place = find(value, {label: n for n, label in enumerate(cards.facilities_by_label(card))}, "Facility there")
    facility = card.facilities[place]
    kept = [replace(facility, disrupted=not facility.disrupted)] if change == "disrupt" else []
    return replace(card, facilities=(*card.facilities[:place], *kept, *card.facilities[place + 1 :]))


def _change_fields(game: BattlefieldsGame, changes: Changes) -> list[Field]:
    return changes.fields(
        "The name, number or faction", ("0", "1", "2", "Command", "Stone 1", *list(game.by_name())[:2])
    )


def _unit_fields() -> Iterator[Field]:
    yield army.number_field()
    yield Quantity("value", 'Value of each, in U"', prefill=1, examples=("1", "2½"))
    yield Number("size", "Size in inches", 1, army.LARGEST_SIZE, prefill=1, examples=("1", "2"))
    hint = "Such as: Wood 2, Horses. Or: Hero. Empty: Minifigs."
    yield TextList("needs", "What they are made from", required=False, hint=hint, examples=("Hero", "Wood 1"))


def _army_fields(game: BattlefieldsGame, faction: FactionId) -> list[Field]:
    return [army.pick_unit(game.realms[faction].units.values()), *_change_fields(game, UNIT_CHANGES)]
