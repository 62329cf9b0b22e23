"""A nation's list of characters: adding, changing and dismissing them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.fields import Field, Number, Text, read_number
from engine.game import SETUP, FactionId
from engine.names import clean, same
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.numbers.atlas import HIGHEST_CMD
from engine.rulesets.numbers.characters import deployable, describe, find_character, is_wounded, pick
from engine.rulesets.numbers.commands import Dismiss, Enlist
from engine.rulesets.numbers.state import ALLOCATION, CONTROL, Campaign, Card, Character
from engine.table import Table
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
PROFILE = ("spd", "mat", "defence", "arm")


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    characters, step = campaign.nations[faction].characters, campaign.step
    unnamed = has_stand_in(campaign, faction)
    yield Prompt(
        "Name my Warcaster" if unnamed and len(characters) == 1 else "Edit a character",
        Enlist,
        lambda answers: _edit_fields(campaign, faction, answers),
        aside=step != SETUP or not unnamed,
        lasting=True,
        rare=step == CONTROL or not unnamed,
    )
    name = Text("name", "Name", examples=("Vex", "Marrow", "Old Tam"))
    if _warcasters(campaign, faction) < most_warcasters(campaign):
        yield Prompt(
            "Add a Warcaster",
            Enlist,
            lambda _: [name, *_card_fields(Card())],
            {"warcaster": True},
            aside=True,
            rare=step != CONTROL,
        )
    yield Prompt("Add a character", Enlist, lambda _: [name], {"warcaster": False}, aside=True, rare=True)
    if spare := _spare(campaign, faction):
        yield Prompt(
            "Dismiss a character",
            Dismiss,
            lambda _: [pick(campaign, faction, "character", spare)],
            aside=True,
            rare=True,
        )


def most_warcasters(campaign: Campaign) -> int:
    """Return the limit, which is the first Warcaster alone until the map is known."""
    locations = len(campaign.atlas.stats) if "map" in campaign.shelf else 1
    return campaign.settings.warcasters or -(-locations // LOCATIONS_PER_WARCASTER)


def has_stand_in(campaign: Campaign, faction: FactionId) -> bool:
    """Tell whether a nation has left its first Warcaster as he came."""
    first = campaign.nations[faction].characters.get(FIRST_WARCASTER)
    return first is not None and first.card == Card()


def enlist(campaign: Campaign, faction: FactionId, command: Enlist, table: Table) -> str:
    _require_open(campaign)
    nation, name = campaign.nations[faction], clean(command.name, "A character's name")
    namesake = same(name, nation.characters)
    former = find_character(campaign, faction, command.replaces) if command.replaces else namesake
    if namesake not in (None, former):
        raise Refusal(f"You already have a character called {namesake}.")
    given = _read_stats(command)
    if former:
        character = nation.characters[former]
        if command.warcaster not in (None, character.card is not None):
            raise Refusal(f"{former} cannot become another kind of character. Add one under a new name.")
        nation.characters = {name if key == former else key: each for key, each in nation.characters.items()}
    else:
        warcaster = bool(given) if command.warcaster is None else command.warcaster
        character = nation.characters[name] = _recruit(campaign, faction, warcaster)
    if character.card:
        character.card = replace(character.card, **given)
    elif given:
        raise Refusal(f"Only a Warcaster's stats are kept, and {name} is not one.")
    table.note(f"{campaign.name(faction)} has {name}: {describe(campaign, character)}.")
    return f"{name}: {describe(campaign, character)}."


def dismiss(campaign: Campaign, faction: FactionId, command: Dismiss, table: Table) -> str:
    _require_open(campaign)
    name = find_character(campaign, faction, command.character)
    # Otherwise dismissing and adding again would move a character, or cure one.
    if name not in _idle(campaign, faction):
        raise Refusal(f"Only a character who is off the map, unhurt and free can be dismissed, and {name} is not.")
    remove(campaign, faction, name)
    table.note(f"{campaign.name(faction)} dismisses {name}.")
    return f"{name} is dismissed."


def remove(campaign: Campaign, faction: FactionId, name: str) -> None:
    if campaign.nations[faction].characters.pop(name).card and not _warcasters(campaign, faction):
        raise Refusal("A nation always has at least one Warcaster.")


def _spare(campaign: Campaign, faction: FactionId) -> list[str]:
    """Return those who could be dismissed."""
    characters, several = campaign.nations[faction].characters, _warcasters(campaign, faction) > 1
    return [name for name in _idle(campaign, faction) if several or not characters[name].card]


def _idle(campaign: Campaign, faction: FactionId) -> list[str]:
    characters = campaign.nations[faction].characters
    return [name for name in deployable(campaign, faction) if not is_wounded(campaign, characters[name])]


def _read_stats(command: Enlist) -> dict[str, int]:
    given = {stat: value for stat in CARD if (value := getattr(command, stat)) is not None}
    for stat, value in given.items():
        require_within(value, *CARD[stat][1:], CARD[stat][0])
    if command.profile:
        figures = re.findall(r"[^\s,/]+", command.profile)
        if len(figures) != len(PROFILE):
            raise Refusal(f"{quoted(command.profile)} is not SPD, MAT, DEF and ARM: four figures, such as 6 7 15 16.")
        for stat, figure in zip(PROFILE, figures, strict=True):
            given[stat] = read_number(figure, *CARD[stat][1:], CARD[stat][0])
    return given


def _require_open(campaign: Campaign) -> None:
    if campaign.step not in (SETUP, ALLOCATION):
        campaign.require_step(CONTROL, "Changing characters")


def _warcasters(campaign: Campaign, faction: FactionId) -> int:
    return sum(character.card is not None for character in campaign.nations[faction].characters.values())


def _recruit(campaign: Campaign, faction: FactionId, warcaster: bool) -> Character:
    if len(campaign.nations[faction].characters) >= MOST_CHARACTERS:
        raise Refusal(f"A nation can have {MOST_CHARACTERS} characters at most.")
    if warcaster and _warcasters(campaign, faction) >= most_warcasters(campaign):
        until = "" if campaign.settings.warcasters or "map" in campaign.shelf else " until the map is known"
        limit = count(most_warcasters(campaign), "Warcaster")
        raise Refusal(f"A nation can have {limit}{until}. To change one of yours, say whom this one replaces.")
    return Character(Card() if warcaster else None)


def _card_fields(card: Card) -> Iterator[Field]:
    yield Text("profile", "SPD, MAT, DEF and ARM", prefill=" ".join(str(getattr(card, stat)) for stat in PROFILE))
    for stat in CARD:
        if stat not in PROFILE:
            yield Number(stat, *CARD[stat], prefill=getattr(card, stat))


def _edit_fields(campaign: Campaign, faction: FactionId, answers: Answers) -> Iterator[Field]:
    yield pick(campaign, faction, "replaces")
    if "replaces" in answers:
        name = find_character(campaign, faction, answers["replaces"])
        yield Text("name", "Name", prefill=name)
        if card := campaign.nations[faction].characters[name].card:
            yield from _card_fields(card)
