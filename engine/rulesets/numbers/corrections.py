"""What the coordinator can mend besides the pool: locations, characters and Open War."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.alterations import Changes, alteration
from engine.effects import Effects
from engine.fields import Field, Flag, Number, Pick, read_number
from engine.game import SETUP, FactionId
from engine.names import clean, find
from engine.prompts import Prompt, correction, pick_faction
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
LOCATION_CHANGES = Changes(
    Field("owner", "A faction, or nobody. The points there go with it"),
    Number("points", "The points there", 0, MOST_POINTS),
    Flag("capital", "yes makes it its owner's capital"),
    Flag("riot", "yes or no"),
    Field("calamity", "Its name, or none"),
    Flag("acted", "yes or no: whether it has acted this round"),
    Flag("shaken", "yes or no: whether a conquest has it check in Maintenance"),
    Field("effect", "Extort, Chill Out, Mobilise or none"),
    Field("type", "military, civilian or wild"),
    Number("eco", "Its base ECO", 0, MOST_POINTS),
    Field("inc", "Its INC, or none"),
    Number("def", "Its DEF", 0, HIGHEST_DEF),
    Number("cmd", "A civilian location's CMD", 2, HIGHEST_CMD),
    Field("all", "Three figures, such as 15/25/50"),
    Field("spc", "Its special features with commas between, or none"),
)
STATS = {label: stat for stat, (label, _, _) in enlisting.CARD.items()}
CHARACTER_CHANGES = Changes(
    Field("place", "Put at a location or, with none given, off the map"),
    Field("wounded now", "Wounded in this round"),
    Field("wounded next", "Wounded in the next round"),
    Field("barred now", "Off the map, and free in the next round"),
    Field("lost", "Off the map, and barred in the next round too"),
    Field("free", "Neither wounded nor barred"),
    Field("remove", "No longer a character of this nation"),
    Field("name", "Called by the new value"),
    *(
        Number(label, "A Warcaster's stat becomes the new value", low, high)
        for label, low, high in enlisting.CARD.values()
    ),
)


def prompts(game: NumbersGame) -> Iterator[Prompt]:
    if game.step == SETUP:
        return
    step = Number("step", "The step that it is on (0: peace)", 0, len(stats.OPEN_WAR), prefill=game.war_step)
    yield correction("Change a location", AlterLocation, lambda _: _location_fields(game))
    whose = pick_faction(game, "faction", "Whose character?")
    yield alteration(game, "Change a character", AlterCharacter, whose, partial(_character_fields, game))
    yield correction("Set Open War", SetOpenWar, lambda _: [step])


def alter_location(game: NumbersGame, actor: FactionId, command: AlterLocation, effects: Effects) -> str:
    _require_started(game)
    place, text = game.find_location(command.location), clean(command.value, "The new value", 120)
    change, value = LOCATION_CHANGES.read(command.change, text)
    location, none = game.locations[place], text.lower() == "none"
    if change == "owner":
        owner, points = find(value, {**game.by_name(), NOBODY: None}, "faction"), location.points
        if owner != location.owner:
            hand_over(game, effects, place, owner, f"Correction: {place}")
            if owner is not None:
                change_points(game, effects, place, points, f"Correction: {place}")
        text = NOBODY if owner is None else game.name(owner)
    elif change == "calamity":
        location.calamity = "" if none else clean(value, "A calamity", LONGEST_CALAMITY)
    elif change == "spc":
        location.features = () if none else tuple(clean(feature, "A feature") for feature in value.split(","))
        require_within(len(location.features), 0, MOST_FEATURES, "The number of special features")
    elif change in ("type", "eco", "inc", "def", "cmd", "all"):
        _reprint(game, effects, place, change, value)
    else:
        _set_condition(game, effects, place, change, value)
    return f"{possessive(place)} {change} is now {text}."


def alter_character(game: NumbersGame, actor: FactionId, command: AlterCharacter, effects: Effects) -> str:
    _require_started(game)
    faction = game.find(command.faction)
    name = characters.find_character(game, faction, command.character)
    character = game.nations[faction].characters[name]
    change, value = CHARACTER_CHANGES.read(command.change, command.value)
    if change == "remove":
        enlisting.remove(game, faction, name)
        return f"{name} of {game.name(faction)} is gone."
    if change == "name":
        new = clean(value, "A character's name")
        if game.step in QUEUE_STEPS:
            raise Refusal("Orders may name this character, so rename it once the round is played out.")
        enlisting.rename(game, faction, name, new)
        return f"{name} of {game.name(faction)} is now called {new}."
    if change in STATS:
        enlisting.restat(name, character, {STATS[change]: value})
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


def _set_condition(game: NumbersGame, effects: Effects, place: str, change: str, value: Any) -> None:
    location = game.locations[place]
    if location.owner is None:
        raise Refusal(f"{place} is unowned. Give it an owner first.")
    if change == "points":
        change_points(game, effects, place, value - location.points, f"Correction: {place}")
        location.added = min(location.added, value)
    elif change == "effect":
        location.effect = find(value, {"none": "", **{kind: kind for kind in (EXTORT, CHILL_OUT, MOBILISE)}}, "effect")
    elif change == "capital":
        if not value:
            raise Refusal("A nation keeps its capital until another location is made the capital.")
        game.nations[location.owner].capital = place
    else:
        setattr(location, change, value)
        if location.riot and game.stats(place).type == "wild":
            raise Refusal(f"{place} is wild, and never riots.")


def _reprint(game: NumbersGame, effects: Effects, place: str, change: str, value: Any) -> None:
    printed, location = game.stats(place), game.locations[place]
    new = value
    if change == "type":
        new = find(value, TYPES, "type")
        location.riot = location.riot and new != "wild"
    elif change == "all":
        new = read_allowance(value)
    elif change == "def":
        change, location.built = "defence", 0
    elif change == "inc":
        new = None if value.lower() == "none" else read_number(value, 0, MOST_POINTS, change)
    if change == "eco" and location.owner is not None:
        effects.pay(location.owner, ECO, new - printed.eco, f"Correction: {place}")
    atlas = game.atlas
    effects.shelve("map", replace(atlas, stats={**atlas.stats, place: replace(printed, **{change: new})}))


def _location_fields(game: NumbersGame) -> Iterator[Field]:
    yield stats.pick_location(game, "Which location?", game.locations)
    examples = ("yes", "none", "8", "wild", "5/10/20", *game.by_name())
    yield from LOCATION_CHANGES.fields("The new value", examples, required=True, longest=120)


def _character_fields(game: NumbersGame, faction: FactionId) -> Iterator[Field]:
    yield characters.pick(game, faction, "character")
    yield from CHARACTER_CHANGES.fields("For a name or a stat: the new value", ("5", "Vex"))
    if places := game.holdings(faction):
        yield Pick("location", "For place: where?", dict.fromkeys(places, ""), required=False)
