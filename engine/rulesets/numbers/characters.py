"""A nation's characters: naming them, deploying them, and losing them."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.fields import Field, Number, Pick, Text, read_choice
from engine.game import SETUP, FactionId
from engine.names import clean, find_all, same
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.numbers.atlas import HIGHEST_CMD
from engine.rulesets.numbers.commands import Deploy, Dismiss, Enlist
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.state import ALLOCATION, CONTROL, Campaign, Card, Character
from engine.rulesets.numbers.stats import pick_location
from engine.table import Table
from engine.wording import count, listed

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


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    characters = campaign.nations[faction].characters
    if campaign.step == CONTROL and (free := _deployable(campaign, faction)) and _bases(campaign, faction):
        yield Prompt("Deploy", Deploy, lambda _: _deploy_fields(campaign, faction, free))
    if characters:
        yield Prompt(
            "Edit a character",
            Enlist,
            lambda answers: _edit_fields(campaign, faction, answers),
            aside=campaign.step != SETUP,
            lasting=True,
        )
    name = Text("name", "Name", examples=("Vex", "Marrow", "Old Tam"))
    if _warcasters(campaign, faction) < most_warcasters(campaign):
        yield Prompt(
            "Add a Warcaster", Enlist, lambda _: [name, *_card_fields(Card())], {"warcaster": True}, aside=True
        )
    yield Prompt("Add a character", Enlist, lambda _: [name], {"warcaster": False}, aside=True)
    if len(characters) > 1:
        yield Prompt("Dismiss a character", Dismiss, lambda _: [pick(campaign, faction, "character")], aside=True)


def most_warcasters(campaign: Campaign) -> int:
    """Return the limit, which is the first Warcaster alone until the map is known."""
    locations = len(campaign.atlas.stats) if "map" in campaign.shelf else 1
    return campaign.settings.warcasters or -(-locations // LOCATIONS_PER_WARCASTER)


def enlist(campaign: Campaign, faction: FactionId, command: Enlist, table: Table) -> str:
    _require_open(campaign)
    nation, name = campaign.nations[faction], clean(command.name, "A character's name")
    namesake = same(name, nation.characters)
    former = find_character(campaign, faction, command.replaces) if command.replaces else namesake
    if namesake not in (None, former):
        raise Refusal(f"You already have a character called {namesake}.")
    given = {stat: value for stat in CARD if (value := getattr(command, stat)) is not None}
    for stat, value in given.items():
        require_within(value, *CARD[stat][1:], CARD[stat][0])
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
    character = campaign.nations[faction].characters[name]
    # Otherwise dismissing and adding again would move a character, or cure one.
    if character.at or is_barred(campaign, character) or is_wounded(campaign, character):
        raise Refusal(f"Only a character who is off the map, unhurt and free can be dismissed, and {name} is not.")
    remove(campaign, faction, name)
    table.note(f"{campaign.name(faction)} dismisses {name}.")
    return f"{name} is dismissed."


def remove(campaign: Campaign, faction: FactionId, name: str) -> None:
    if campaign.nations[faction].characters.pop(name).card and not _warcasters(campaign, faction):
        raise Refusal("A nation always has at least one Warcaster.")


def deploy(campaign: Campaign, faction: FactionId, command: Deploy, table: Table) -> str:
    campaign.require_step(CONTROL, "Deploying")
    place, characters = own_location(campaign, faction, command.location), campaign.nations[faction].characters
    if campaign.stats(place).inc is None:
        raise Refusal(f"Characters deploy only to a location with an INC stat, and {place} has none.")
    names = find_all(command.characters, {name: name for name in characters}, "character of yours")
    if not names:
        raise Refusal("Say whom to deploy.")
    for name in names:
        character = characters[name]
        if character.at:
            raise Refusal(f"{name} is at {character.at}, and moves only with a Move Points order.")
        if is_barred(campaign, character):
            raise Refusal(f"{name} was lost, and can be deployed again in round {character.barred_until + 1}.")
        character.at = place
    table.note(f"{campaign.name(faction)} deploys {listed(names)} to {place}.")
    return f"You deploy {listed(names)} to {place}."


def lose(campaign: Campaign, character: Character) -> None:
    """Take a character off the map until the round after next."""
    character.at, character.barred_until, character.wounded_in = None, campaign.round + 1, ()


def is_barred(campaign: Campaign, character: Character) -> bool:
    return 0 < campaign.round <= character.barred_until


def is_wounded(campaign: Campaign, character: Character) -> bool:
    return campaign.round in character.wounded_in


def current_card(campaign: Campaign, character: Character) -> Card | None:
    """Return the stats with which a Warcaster fights this round."""
    card = character.card
    if card is None or not is_wounded(campaign, character):
        return card
    return replace(card, spd=card.spd - 1, mat=card.mat - 1, defence=card.defence - 1, hp=max(1, card.hp - 5))


def describe_card(campaign: Campaign, character: Character) -> str:
    card = current_card(campaign, character)
    if card is None:
        return "character"
    return (
        f"{'wounded ' * is_wounded(campaign, character)}Warcaster, SPD {card.spd}, MAT {card.mat}, DEF {card.defence}, "
        f"ARM {card.arm}, {card.hp} HP, CMD {card.cmd}, {count(card.warjack_points, 'Warjack point')}"
    )


def describe(campaign: Campaign, character: Character) -> str:
    where = f"at {character.at}" if character.at else "not deployed"
    if is_barred(campaign, character):
        where = f"lost, and back in round {character.barred_until + 1}"
    coming = f" · wounded in round {campaign.round + 1}" * (campaign.round + 1 in character.wounded_in)
    return f"{where}{coming} · {describe_card(campaign, character)}"


def find_character(campaign: Campaign, faction: FactionId, text: str) -> str:
    return read_choice(text, campaign.nations[faction].characters, "character")


def pick(campaign: Campaign, faction: FactionId, field: str) -> Pick:
    characters = campaign.nations[faction].characters
    return Pick(field, "Which character?", {name: describe(campaign, each) for name, each in characters.items()})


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


def _deployable(campaign: Campaign, faction: FactionId) -> list[str]:
    characters = campaign.nations[faction].characters
    return [name for name, each in characters.items() if not each.at and not is_barred(campaign, each)]


def _bases(campaign: Campaign, faction: FactionId) -> list[str]:
    return [place for place in campaign.holdings(faction) if campaign.stats(place).inc is not None]


def _deploy_fields(campaign: Campaign, faction: FactionId, free: list[str]) -> Iterator[Field]:
    yield Pick("characters", "Whom?", dict.fromkeys(free, ""), many=True)
    yield pick_location(campaign, "Where?", _bases(campaign, faction))


def _card_fields(card: Card) -> Iterator[Field]:
    for stat, (label, low, high) in CARD.items():
        yield Number(stat, label, low, high, prefill=getattr(card, stat))


def _edit_fields(campaign: Campaign, faction: FactionId, answers: Answers) -> Iterator[Field]:
    yield pick(campaign, faction, "replaces")
    if "replaces" in answers:
        name = find_character(campaign, faction, answers["replaces"])
        yield Text("name", "Name", prefill=name)
        if card := campaign.nations[faction].characters[name].card:
            yield from _card_fields(card)
