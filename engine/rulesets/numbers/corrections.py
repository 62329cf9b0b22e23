"""What the coordinator can mend besides the pool: locations, characters and Open War."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Flag, Number, Pick, Text, read_choice, read_number
from engine.game import SETUP, FactionId
from engine.names import clean, find
from engine.prompts import Answers, Prompt, change_field, correction, pick_faction, reason_field
from engine.refusal import Refusal, WrongStep, require_within
from engine.rulesets.numbers import characters, enlisting, stats
from engine.rulesets.numbers.atlas import (
    HIGHEST_CMD,
    HIGHEST_DEF,
    MOST_FEATURES,
    MOST_POINTS,
    TYPES,
    read_allowance,
)
from engine.rulesets.numbers.commands import AlterCharacter, AlterLocation, SetOpenWar
from engine.rulesets.numbers.land import change_points, hand_over, own_location
from engine.rulesets.numbers.secrets import LONGEST_CALAMITY
from engine.rulesets.numbers.state import CHILL_OUT, ECO, EXTORT, MOBILISE, QUEUE_STEPS, NumbersGame
from engine.wording import possessive

NOBODY = "Nobody"
LOCATION_CHANGES = {
    "owner": "A faction, or nobody. The points there go with it",
    "points": "The points there",
    "capital": "yes makes it its owner's capital",
    "riot": "yes or no",
    "calamity": "Its name, or none",
    "acted": "yes or no: whether it has acted this round",
    "shaken": "yes or no: whether a conquest has it check in Maintenance",
    "effect": "Extort, Chill Out, Mobilise or none",
    "type": "military, civilian or wild",
    "eco": "Its base ECO",
    "inc": "Its INC, or none",
    "def": "Its DEF",
    "cmd": "A civilian location's CMD",
    "all": "Three figures, such as 15/25/50",
    "spc": "Its special features with commas between, or none",
}
STATS = {label: stat for stat, (label, _, _) in enlisting.CARD.items()}
CHARACTER_CHANGES = {
    "place": "Put at a location or, with none given, off the map",
    "wounded now": "Wounded in this round",
    "wounded next": "Wounded in the next round",
    "barred now": "Off the map, and free in the next round",
    "lost": "Off the map, and barred in the next round too",
    "free": "Neither wounded nor barred",
    "remove": "No longer a character of this nation",
    "name": "Called by the new value",
    **dict.fromkeys(STATS, "A Warcaster's stat becomes the new value"),
}


def prompts(game: NumbersGame) -> Iterator[Prompt]:
    if game.step == SETUP:
        return
    step = Number("step", "The step that it is on (0: peace)", 0, len(stats.OPEN_WAR), prefill=game.war_step)
    yield correction("Change a location", AlterLocation, lambda _: _location_fields(game))
    yield Prompt("Change a character", AlterCharacter, lambda given: _character_fields(game, given), lasting=True)
    yield correction("Set Open War", SetOpenWar, lambda _: [step])


def alter_location(game: NumbersGame, actor: FactionId, command: AlterLocation, effects: Effects) -> str:
    _require_started(game)
    place, value = game.find_location(command.location), clean(command.value, "The new value", 120)
    change = read_choice(command.change, LOCATION_CHANGES, "change")
    location, none = game.locations[place], value.lower() == "none"
    if change == "owner":
        owner, points = find(value, {**game.by_name(), NOBODY: None}, "faction"), location.points
        if owner != location.owner:
            hand_over(game, effects, place, owner, f"Correction: {place}")
            if owner is not None:
                change_points(game, effects, place, points, f"Correction: {place}")
        value = NOBODY if owner is None else game.name(owner)
    elif change == "calamity":
        location.calamity = "" if none else clean(value, "A calamity", LONGEST_CALAMITY)
    elif change == "spc":
        location.features = () if none else tuple(clean(feature, "A feature") for feature in value.split(","))
        require_within(len(location.features), 0, MOST_FEATURES, "The number of special features")
    elif change in ("type", "eco", "inc", "def", "cmd", "all"):
        _reprint(game, effects, place, change, value)
    else:
        _set_condition(game, effects, place, change, value)
    return f"{possessive(place)} {change} is now {value}."


def alter_character(game: NumbersGame, actor: FactionId, command: AlterCharacter, effects: Effects) -> str:
    _require_started(game)
    faction = game.find(command.faction)
    name = characters.find_character(game, faction, command.character)
    character = game.nations[faction].characters[name]
    change = read_choice(command.change, CHARACTER_CHANGES, "change")
    if change == "remove":
        enlisting.remove(game, faction, name)
        return f"{name} of {game.name(faction)} is gone."
    if change == "name":
        new = clean(command.value, "A character's name")
        if game.step in QUEUE_STEPS:
            raise Refusal("Orders may name this character, so rename it once the round is played out.")
        enlisting.rename(game, faction, name, new)
        return f"{name} of {game.name(faction)} is now called {new}."
    if change in STATS:
        _, low, high = enlisting.CARD[STATS[change]]
        enlisting.restat(name, character, {STATS[change]: read_number(command.value, low, high, change)})
    elif change == "place":
        character.at = own_location(game, faction, command.location) if command.location else None
        if character.at:
            character.barred_until = character.waits_in = 0
    elif change in ("lost", "barred now"):
        characters.lose(game, character)
        character.barred_until = game.round + (change == "lost")
    elif change == "free":
        character.barred_until, character.waits_in, character.wounded_in = 0, 0, ()
    elif character.card is None:
        raise Refusal(f"Only a Warcaster is wounded, and {name} is not one.")
    else:
        character.wounded_in = tuple(sorted({*character.wounded_in, game.round + (change == "wounded next")}))
    return f"{name} of {game.name(faction)}: {characters.describe(game, character)}."


def set_open_war(game: NumbersGame, actor: FactionId, command: SetOpenWar, effects: Effects) -> str:
    _require_started(game)
    require_within(command.step, 0, len(stats.OPEN_WAR), "The step of Open War")
    game.war_step, game.at_war = command.step, command.step > 0
    return f"Open War is on step {command.step}." if command.step else "There is peace until the next attack."


def _require_started(game: NumbersGame) -> None:
    if game.step == SETUP:
        raise WrongStep("Corrections are made once the campaign has started.")


def _set_condition(game: NumbersGame, effects: Effects, place: str, change: str, value: str) -> None:
    location = game.locations[place]
    if location.owner is None:
        raise Refusal(f"{place} is unowned. Give it an owner first.")
    if change == "points":
        points = read_number(value, 0, MOST_POINTS, change)
        change_points(game, effects, place, points - location.points, f"Correction: {place}")
        location.added = min(location.added, points)
    elif change == "effect":
        location.effect = find(value, {"none": "", **{kind: kind for kind in (EXTORT, CHILL_OUT, MOBILISE)}}, "effect")
    elif change == "capital":
        if not Flag(change, change).read(value):
            raise Refusal("A nation keeps its capital until another location is made the capital.")
        game.nations[location.owner].capital = place
    else:
        setattr(location, change, Flag(change, change).read(value))
        if location.riot and game.stats(place).type == "wild":
            raise Refusal(f"{place} is wild, and never riots.")


def _reprint(game: NumbersGame, effects: Effects, place: str, change: str, value: str) -> None:
    printed, location = game.stats(place), game.locations[place]
    new: Any
    if change == "type":
        new = find(value, TYPES, "type")
        location.riot = location.riot and new != "wild"
    elif change == "all":
        new = read_allowance(value)
    elif change == "def":
        change, new, location.built = "defence", read_number(value, 0, HIGHEST_DEF, change), 0
    elif change == "cmd":
        new = read_number(value, 2, HIGHEST_CMD, change)
    else:
        new = None if change == "inc" and value.lower() == "none" else read_number(value, 0, MOST_POINTS, change)
    if change == "eco" and location.owner is not None:
        effects.pay(location.owner, ECO, new - printed.eco, f"Correction: {place}")
    atlas = game.atlas
    effects.shelve("map", replace(atlas, stats={**atlas.stats, place: replace(printed, **{change: new})}))


def _location_fields(game: NumbersGame) -> Iterator[Field]:
    yield stats.pick_location(game, "Which location?", game.locations)
    yield change_field(LOCATION_CHANGES)
    yield Text("value", "The new value", 120, examples=("yes", "none", "8", "wild", "5/10/20", *game.by_name()))


def _character_fields(game: NumbersGame, answers: Answers) -> Iterator[Field]:
    yield pick_faction(game, "faction", "Whose character?")
    if "faction" in answers:
        faction = game.find(answers["faction"])
        yield characters.pick(game, faction, "character")
        yield change_field(CHARACTER_CHANGES)
        if places := game.holdings(faction):
            yield Pick("location", "For place: where?", dict.fromkeys(places, ""), required=False)
        yield Text("value", "For a name or a stat: the new value", required=False, examples=("5", "Vex"))
        yield reason_field()
