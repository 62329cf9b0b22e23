"""Characters on the map: deploying them, losing them, and how they stand."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.fields import Field, Pick, read_choice
from engine.game import FactionId
from engine.names import find_all
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.rulesets.numbers.commands import Deploy
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.state import CONTROL, Campaign, Card, Character
from engine.rulesets.numbers.stats import pick_location, some
from engine.table import Table
from engine.wording import count, listed

WAITING = (
    "A Warcaster who is added or changed while another is lost sits out the round with him. "
    "If he is a different model, the coordinator can free him, with /gm correct."
)


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    if (free := deployable(campaign, faction)) and _bases(campaign, faction):
        yield Prompt("Deploy", Deploy, lambda _: _deploy_fields(campaign, faction, free))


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
        if is_waiting(campaign, character):
            raise Refusal(f"{name} can be deployed from round {campaign.round + 1}. {WAITING}")
        character.at = place
    table.note(f"{campaign.name(faction)} deploys {listed(names)} to {place}.")
    return f"You deploy {listed(names)} to {place}."


def note_undeployed(campaign: Campaign, faction: FactionId, table: Table) -> None:
    if (free := deployable(campaign, faction)) and _bases(campaign, faction):
        table.note_loss(faction, f"You have not deployed {some(free)}, who cannot fight this round unless you do.")


def mark_fielded(campaign: Campaign) -> None:
    for nation in campaign.nations.values():
        for character in nation.characters.values():
            character.fielded |= character.at is not None


def lose(campaign: Campaign, character: Character) -> None:
    """Take a character off the map until the round after next."""
    character.at, character.barred_until, character.wounded_in = None, campaign.round + 1, ()


def is_barred(campaign: Campaign, character: Character) -> bool:
    return 0 < campaign.round <= character.barred_until


def is_waiting(campaign: Campaign, character: Character) -> bool:
    return 0 < campaign.round == character.waits_in


def sits_out(campaign: Campaign, character: Character) -> bool:
    return is_barred(campaign, character) or is_waiting(campaign, character)


def is_wounded(campaign: Campaign, character: Character) -> bool:
    return campaign.round in character.wounded_in


def has_wound(campaign: Campaign, character: Character) -> bool:
    """Tell whether a Warcaster is heavily wounded, though his stats may not suffer until the next round."""
    return any(round >= campaign.round for round in character.wounded_in)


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
    elif is_waiting(campaign, character):
        where = f"free to deploy in round {campaign.round + 1}"
    coming = f" · wounded in round {campaign.round + 1}" * (campaign.round + 1 in character.wounded_in)
    return f"{where}{coming} · {describe_card(campaign, character)}"


def find_character(campaign: Campaign, faction: FactionId, text: str) -> str:
    return read_choice(text, campaign.nations[faction].characters, "character")


def pick(campaign: Campaign, faction: FactionId, field: str, among: Sequence[str] = ()) -> Pick:
    """Return a field that offers some of a nation's characters, or all."""
    characters = campaign.nations[faction].characters
    return Pick(field, "Which character?", {name: describe(campaign, characters[name]) for name in among or characters})


def deployable(campaign: Campaign, faction: FactionId) -> list[str]:
    characters = campaign.nations[faction].characters
    return [name for name, each in characters.items() if not each.at and not sits_out(campaign, each)]


def _bases(campaign: Campaign, faction: FactionId) -> list[str]:
    return [place for place in campaign.holdings(faction) if campaign.stats(place).inc is not None]


def _deploy_fields(campaign: Campaign, faction: FactionId, free: list[str]) -> Iterator[Field]:
    yield Pick("characters", "Whom?", dict.fromkeys(free, ""), many=True, prefill=free if len(free) == 1 else None)
    yield pick_location(campaign, "Where?", _bases(campaign, faction))
