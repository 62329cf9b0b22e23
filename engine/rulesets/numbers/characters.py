"""Characters on the map: deploying them, losing them, and how they stand."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.effects import Effects
from engine.fields import Field, Pick, read_choice
from engine.game import FactionId
from engine.names import find_all
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.rulesets.numbers.commands import Deploy
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.state import CONTROL, Card, Character, NumbersGame
from engine.rulesets.numbers.stats import pick_location, some
from engine.wording import count, listed

WAITING = (
    "A Warcaster who is added or changed while another is lost sits out the round with him. "
    "If he is a different model, the coordinator can free him, with /gm correct."
)


def prompts(game: NumbersGame, faction: FactionId) -> Iterator[Prompt]:
    if (free := deployable(game, faction)) and _bases(game, faction):
        yield Prompt("Deploy", Deploy, lambda _: _deploy_fields(game, faction, free))


def deploy(game: NumbersGame, faction: FactionId, command: Deploy, effects: Effects) -> str:
    game.require_step(CONTROL, "Deploying")
    place, characters = own_location(game, faction, command.location), game.nations[faction].characters
    if game.stats(place).inc is None:
        raise Refusal(f"Characters deploy only to a location with an INC stat, and {place} has none.")
    names = find_all(command.characters, {name: name for name in characters}, "character of yours")
    if not names:
        raise Refusal("Say whom to deploy.")
    for name in names:
        character = characters[name]
        if character.at:
            raise Refusal(f"{name} is at {character.at}, and moves only with a Move Points order.")
        if is_barred(game, character):
            raise Refusal(f"{name} was lost, and can be deployed again in round {character.barred_until + 1}.")
        if is_waiting(game, character):
            raise Refusal(f"{name} can be deployed from round {game.round + 1}. {WAITING}")
        character.at = place
    effects.note(f"{game.name(faction)} deploys {listed(names)} to {place}.")
    return f"You deploy {listed(names)} to {place}."


def note_undeployed(game: NumbersGame, faction: FactionId, effects: Effects) -> None:
    if (free := deployable(game, faction)) and _bases(game, faction):
        text = f"You have not deployed {some(free)}, who cannot fight this round unless you do."
        effects.note_loss(faction, text, "undeployed", free)


def mark_fielded(game: NumbersGame) -> None:
    for nation in game.nations.values():
        for character in nation.characters.values():
            character.fielded |= character.at is not None


def lose(game: NumbersGame, character: Character) -> None:
    """Take a character off the map until the round after next."""
    character.at, character.barred_until, character.wounded_in = None, game.round + 1, ()


def is_barred(game: NumbersGame, character: Character) -> bool:
    return 0 < game.round <= character.barred_until


def is_waiting(game: NumbersGame, character: Character) -> bool:
    return 0 < game.round == character.waits_in


def sits_out(game: NumbersGame, character: Character) -> bool:
    return is_barred(game, character) or is_waiting(game, character)


def is_wounded(game: NumbersGame, character: Character) -> bool:
    return game.round in character.wounded_in


def has_wound(game: NumbersGame, character: Character) -> bool:
    """Tell whether a Warcaster is heavily wounded, though his stats may not suffer until the next round."""
    return any(round >= game.round for round in character.wounded_in)


def current_card(game: NumbersGame, character: Character) -> Card | None:
    """Return the stats with which a Warcaster fights this round."""
    card = character.card
    if card is None or not is_wounded(game, character):
        return card
    return replace(card, spd=card.spd - 1, mat=card.mat - 1, defence=card.defence - 1, hp=max(1, card.hp - 5))


def describe_card(game: NumbersGame, character: Character) -> str:
    card = current_card(game, character)
    if card is None:
        return "character"
    return (
        f"{'wounded ' * is_wounded(game, character)}Warcaster, SPD {card.spd}, MAT {card.mat}, DEF {card.defence}, "
        f"ARM {card.arm}, {card.hp} HP, CMD {card.cmd}, {count(card.warjack_points, 'Warjack point')}"
    )


def describe(game: NumbersGame, character: Character) -> str:
    where = f"at {character.at}" if character.at else "not deployed"
    if is_barred(game, character):
        where = f"lost, and back in round {character.barred_until + 1}"
    elif is_waiting(game, character):
        where = f"free to deploy in round {game.round + 1}"
    coming = f" · wounded in round {game.round + 1}" * (game.round + 1 in character.wounded_in)
    return f"{where}{coming} · {describe_card(game, character)}"


def find_character(game: NumbersGame, faction: FactionId, text: str) -> str:
    return read_choice(text, game.nations[faction].characters, "character")


def pick(game: NumbersGame, faction: FactionId, field: str, among: Sequence[str] = ()) -> Pick:
    """Return a field that offers some of a nation's characters, or all."""
    characters = game.nations[faction].characters
    return Pick(field, "Which character?", {name: describe(game, characters[name]) for name in among or characters})


def deployable(game: NumbersGame, faction: FactionId) -> list[str]:
    characters = game.nations[faction].characters
    return [name for name, each in characters.items() if not each.at and not sits_out(game, each)]


def _bases(game: NumbersGame, faction: FactionId) -> list[str]:
    return [place for place in game.holdings(faction) if game.stats(place).inc is not None]


def _deploy_fields(game: NumbersGame, faction: FactionId, free: list[str]) -> Iterator[Field]:
    yield Pick("characters", "Whom?", dict.fromkeys(free, ""), many=True, prefill=free if len(free) == 1 else None)
    yield pick_location(game, "Where?", _bases(game, faction))
