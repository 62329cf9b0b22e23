"""Battlefield cards (11.2): finding, dealing and describing them."""

from collections import Counter
from collections.abc import Iterable

from engine.effects import Effects
from engine.fields import Pick, read_choice
from engine.game import FactionId
from engine.names import clean, find, same
from engine.refusal import Refusal
from engine.rulesets.battlefields.prices import budget
from engine.rulesets.battlefields.state import BATTLEFIELDS, MINIFIGS, BattlefieldsGame, Card, Facility
from engine.wording import count, listed

MOST_CARDS = 50
HIGHEST_LEVEL = 12


def find_card(game: BattlefieldsGame, text: str) -> tuple[FactionId, Card]:
    """Return a card of any faction, and its owner."""
    owners = game.owners()
    name = read_choice(text, owners, "Battlefield")
    return owners[name], game.realms[owners[name]].cards[name]


def own_card(game: BattlefieldsGame, faction: FactionId, text: str) -> Card:
    return find(text, game.realms[faction].cards, "Battlefield of yours")


def free_card_name(game: BattlefieldsGame, text: str, renaming: str = "") -> str:
    name = clean(text, "A Battlefield's name")
    if taken := same(name, (other for other in game.owners() if other != renaming)):
        raise Refusal(f"There is already a Battlefield called {taken}. Choose another name.")
    return name


def add_card(game: BattlefieldsGame, faction: FactionId, card: Card, reason: str, effects: Effects) -> None:
    game.realms[faction].put(card)
    effects.pay(faction, BATTLEFIELDS, 1, reason)


def remove_card(game: BattlefieldsGame, faction: FactionId, card: Card, reason: str, effects: Effects) -> None:
    del game.realms[faction].cards[card.name]
    effects.charge(faction, BATTLEFIELDS, 1, reason)


def require_room(game: BattlefieldsGame, faction: FactionId) -> None:
    if len(game.realms[faction].cards) >= MOST_CARDS:
        raise Refusal(f"A faction with {MOST_CARDS} Battlefields gains more only by conquest.")


def treasures(game: BattlefieldsGame, faction: FactionId, card: Card) -> int:
    """Return how many treasures lie around: at a Headquarters, one for each brick, as far as the Budget goes."""
    return min(card.production + card.fortification, int(budget(game, faction))) if card.headquarters else 0


def facilities_by_label(card: Card) -> dict[str, Facility]:
    """Return a card's Facilities in order, a second Sawmill being `Sawmill #2`."""
    labels: dict[str, Facility] = {}
    seen: Counter[str] = Counter()
    for facility in card.facilities:
        label = facility.name
        while label in labels:
            seen[facility.name] += 1
            label = f"{facility.name} #{seen[facility.name] + 1}"
        labels[label] = facility
    return labels


def pick_card(notes: Iterable[tuple[Card, str]]) -> Pick:
    return Pick("card", "Where?", {card.name: note for card, note in notes})


def describe_levels(card: Card) -> str:
    return f"{'HQ · ' * card.headquarters}Production {card.production} · Fortification {card.fortification}"


def describe_facility(facility: Facility) -> str:
    resource = f"{facility.resource}{' training' * (facility.kind == 'training')}"
    return f"{resource.lower() if resource == MINIFIGS else resource}{', disrupted' * facility.disrupted}"


def describe_defenses(card: Card) -> str:
    """Return a Fortified card's walls and Hazard Dice."""
    walls = f"{card.walls} walls" if card.walls.weight else "no walls"
    if card.patch:
        walls += f" (patched with {card.patch})" if card.patch.weight else " (breached)"
    return listed([walls, count(card.hazard_dice, "Hazard Die", "Hazard Dice")]) if card.hazard_dice else walls
