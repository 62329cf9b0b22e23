"""A nation's list of characters: adding, changing and dismissing them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Number, Text, read_number
from engine.game import SETUP, FactionId
from engine.names import clean, same
from engine.prompts import Answers, Prompt
from engine.refusal import NotAllowed, OutOfRange, Refusal, Unreadable, require_within
from engine.rulesets.numbers.atlas import HIGHEST_CMD
from engine.rulesets.numbers.characters import WAITING, deployable, describe, find_character, has_wound, is_barred, pick
from engine.rulesets.numbers.commands import Dismiss, Enlist
from engine.rulesets.numbers.state import ALLOCATION, CONTROL, Card, Character, NumbersGame
from engine.wording import count, quoted

FIRST_WARCASTER = "Supreme Commander"
MOST_CHARACTERS = 200
LOCATIONS_PER_WARCASTER = 4
CARD = {
    "spd": ("SPD", 1, 20),
    "mat": ("MAT", 1, 20),
    "defence": ("DEF", 1, 30),
    "arm": ("ARM", 1, 30),
    "hp": ("HP", 1, 99),
    "cmd": ("CMD", 2, HIGHEST_CMD),
    "warjack_points": ("Warjack points", 0, 50),
}
"""Each stat's label and range."""
USUAL = {"arm": (1, 20), "cmd": (2, 10), "warjack_points": (3, 50)}
"""What a player's own word is good for, of the stats that count between battles. Others are the coordinator's."""
PROFILE = ("spd", "mat", "defence", "arm")


def prompts(game: NumbersGame, faction: FactionId) -> Iterator[Prompt]:
    characters, step = game.nations[faction].characters, game.step
    unnamed = has_stand_in(game, faction)
    if changeable := [name for name in characters if not _is_fixed(game, faction, name)]:
        yield Prompt(
            "Name my Warcaster" if unnamed and len(characters) == 1 else "Edit a character",
            Enlist,
            lambda answers: _edit_fields(game, faction, changeable, answers),
            {"new": False},
            aside=step != SETUP or not unnamed,
            lasting=True,
            rare=step == CONTROL or not unnamed,
            revises=True,
            about=("replaces",),
        )
    name = Text("name", "Name", examples=("Vex", "Marrow", "Old Tam"))
    if _warcasters(game, faction) < most_warcasters(game):
        yield Prompt(
            "Add a Warcaster",
            Enlist,
            lambda _: [name, *_card_fields(Card())],
            {"warcaster": True, "new": True},
            aside=True,
            rare=step != CONTROL,
        )
    yield Prompt("Add a character", Enlist, lambda _: [name], {"warcaster": False, "new": True}, aside=True, rare=True)
    if spare := _spare(game, faction):
        yield Prompt(
            "Dismiss a character",
            Dismiss,
            lambda _: [pick(game, faction, "character", spare)],
            aside=True,
            rare=True,
        )


def most_warcasters(game: NumbersGame) -> int:
    """Return the limit, which is the first Warcaster alone until the map is known."""
    locations = len(game.atlas.stats) if "map" in game.shelf else 1
    return game.settings.warcasters or -(-locations // LOCATIONS_PER_WARCASTER)


def has_stand_in(game: NumbersGame, faction: FactionId) -> bool:
    """Tell whether a nation has left its first Warcaster as he came."""
    first = game.nations[faction].characters.get(FIRST_WARCASTER)
    return first is not None and first.card == Card()


def enlist(game: NumbersGame, faction: FactionId, command: Enlist, effects: Effects) -> str:
    _require_open(game)
    nation = game.nations[faction]
    former = find_character(game, faction, command.replaces) if command.replaces else None
    name = clean(command.name or former or "", "A character's name")
    if not (former or command.new):
        former = same(name, nation.characters)
    given, fixed = _read_stats(command), former is not None and _is_fixed(game, faction, former)
    if former:
        character = nation.characters[former]
        if command.warcaster not in (None, character.card is not None):
            raise Refusal(f"{former} cannot become another kind of character. Add one under a new name.")
        rename(game, faction, former, name)
    else:
        _require_unused(game, faction, name)
        warcaster = bool(given) if command.warcaster is None else command.warcaster
        character = nation.characters[name] = _recruit(game, faction, warcaster)
    changes = {stat: value for stat, value in given.items() if value != getattr(character.card, stat, None)}
    # Otherwise a lost one could come back under his old name, or a ransom be lowered before the battle.
    altered = bool(changes) or not same(name, [former or ""])
    if fixed and altered:
        raise NotAllowed(f"{former} has taken the field, so only the coordinator can change that, with /gm correct.")
    restat(name, character, changes)
    _require_usual(changes)
    if altered and character.card:
        _wait_for_the_lost(game, faction, name, effects)
    effects.note(f"{game.name(faction)} has {name}: {describe(game, character)}.")
    return f"{name}: {describe(game, character)}."


def dismiss(game: NumbersGame, faction: FactionId, command: Dismiss, effects: Effects) -> str:
    _require_open(game)
    name = find_character(game, faction, command.character)
    # Otherwise dismissing and adding again would move a character, or cure one.
    if name not in _idle(game, faction):
        raise Refusal(f"Only a character who is off the map, unhurt and free can be dismissed, and {name} is not.")
    remove(game, faction, name)
    effects.note(f"{game.name(faction)} dismisses {name}.")
    return f"{name} is dismissed."


def rename(game: NumbersGame, faction: FactionId, former: str, name: str) -> None:
    _require_unused(game, faction, name, former)
    nation = game.nations[faction]
    nation.characters = {name if key == former else key: each for key, each in nation.characters.items()}


def restat(name: str, character: Character, changes: dict[str, int]) -> None:
    if character.card:
        character.card = replace(character.card, **changes)
    elif changes:
        raise Refusal(f"Only a Warcaster's stats are kept, and {name} is not one.")


def remove(game: NumbersGame, faction: FactionId, name: str) -> None:
    if game.nations[faction].characters.pop(name).card and not _warcasters(game, faction):
        raise Refusal("A nation always has at least one Warcaster.")


def _is_fixed(game: NumbersGame, faction: FactionId, name: str) -> bool:
    """Tell whether a character is past its owner's changing. A stand-in who is fit can still be named."""
    character = game.nations[faction].characters[name]
    if is_barred(game, character) or has_wound(game, character):
        return True
    return character.fielded and not (name == FIRST_WARCASTER and has_stand_in(game, faction))


def _wait_for_the_lost(game: NumbersGame, faction: FactionId, name: str, effects: Effects) -> None:
    """Keep a new or changed Warcaster off the map while one is lost, since he could be that one under another name."""
    characters = game.nations[faction].characters
    if not any(each.card and is_barred(game, each) for each in characters.values()):
        return
    if characters[name].at:
        raise NotAllowed("While a Warcaster is lost, only the coordinator can change one on the map, with /gm correct.")
    if characters[name].waits_in != game.round:
        characters[name].waits_in = game.round
        effects.warn(f"{name} cannot be deployed until round {game.round + 1}. {WAITING}", "waits", name)


def _require_unused(game: NumbersGame, faction: FactionId, name: str, former: str | None = None) -> None:
    if (namesake := same(name, game.nations[faction].characters)) not in (None, former):
        raise Refusal(f"{game.name(faction)} already has a character called {namesake}.")


def _require_usual(changes: dict[str, int]) -> None:
    for stat, (low, high) in USUAL.items():
        if not low <= changes.get(stat, low) <= high:
            raise OutOfRange(
                f"You can enter {CARD[stat][0]} from {low} to {high}. "
                f"If his card says {changes[stat]}, the coordinator can enter that after the start, with /gm correct."
            )


def _spare(game: NumbersGame, faction: FactionId) -> list[str]:
    """Return those who could be dismissed."""
    characters, several = game.nations[faction].characters, _warcasters(game, faction) > 1
    return [name for name in _idle(game, faction) if several or not characters[name].card]


def _idle(game: NumbersGame, faction: FactionId) -> list[str]:
    characters = game.nations[faction].characters
    return [name for name in deployable(game, faction) if not has_wound(game, characters[name])]


def _read_stats(command: Enlist) -> dict[str, int]:
    given = {stat: value for stat in CARD if (value := getattr(command, stat)) is not None}
    for stat, value in given.items():
        require_within(value, *CARD[stat][1:], CARD[stat][0])
    if command.profile:
        figures = re.findall(r"[^\s,/]+", command.profile)
        if len(figures) != len(PROFILE):
            raise Unreadable(
                f"{quoted(command.profile)} is not SPD, MAT, DEF and ARM: four figures, such as 6 7 15 16."
            )
        for stat, figure in zip(PROFILE, figures, strict=True):
            given.setdefault(stat, read_number(figure, *CARD[stat][1:], CARD[stat][0]))
    return given


def _require_open(game: NumbersGame) -> None:
    if game.step not in (SETUP, ALLOCATION):
        game.require_step(CONTROL, "Changing characters")


def _warcasters(game: NumbersGame, faction: FactionId) -> int:
    return sum(character.card is not None for character in game.nations[faction].characters.values())


def _recruit(game: NumbersGame, faction: FactionId, warcaster: bool) -> Character:
    if len(game.nations[faction].characters) >= MOST_CHARACTERS:
        raise OutOfRange(f"A nation can have {MOST_CHARACTERS} characters at most.")
    if warcaster and _warcasters(game, faction) >= most_warcasters(game):
        until = "" if game.settings.warcasters or "map" in game.shelf else " until the map is known"
        limit = count(most_warcasters(game), "Warcaster")
        raise Refusal(f"A nation can have {limit}{until}. To change one of yours, say whom this one replaces.")
    return Character(Card() if warcaster else None)


def _card_fields(card: Card) -> Iterator[Field]:
    yield Text("profile", "SPD, MAT, DEF and ARM", prefill=" ".join(str(getattr(card, stat)) for stat in PROFILE))
    for stat in CARD:
        if stat not in PROFILE:
            yield Number(stat, CARD[stat][0], *USUAL.get(stat, CARD[stat][1:]), prefill=getattr(card, stat))


def _edit_fields(game: NumbersGame, faction: FactionId, among: list[str], answers: Answers) -> Iterator[Field]:
    yield pick(game, faction, "replaces", among)
    if answers.get("replaces"):
        name = find_character(game, faction, answers["replaces"])
        yield Text("name", "Name", prefill=name)
        if card := game.nations[faction].characters[name].card:
            yield from _card_fields(card)
