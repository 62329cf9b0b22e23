"""Battlefield cards (11.2): finding, dealing and describing them."""

from collections import Counter
from collections.abc import Iterable

from engine.fields import Pick, read_choice
from engine.game import FactionId
from engine.names import clean, find, same
from engine.refusal import Refusal
from engine.rulesets.battlefields.prices import budget
from engine.rulesets.battlefields.state import BATTLEFIELDS, MINIFIGS, Campaign, Card, Facility
from engine.table import Table
from engine.wording import count, listed

MOST_CARDS = 50
HIGHEST_LEVEL = 12


def find_card(campaign: Campaign, text: str) -> tuple[FactionId, Card]:
    """Return a card of any faction, and its owner."""
    owners = campaign.owners()
    name = read_choice(text, owners, "Battlefield")
    return owners[name], campaign.realms[owners[name]].cards[name]


def own_card(campaign: Campaign, faction: FactionId, text: str) -> Card:
    return find(text, campaign.realms[faction].cards, "Battlefield of yours")


def free_card_name(campaign: Campaign, text: str, renaming: str = "") -> str:
    name = clean(text, "A Battlefield's name")
    if taken := same(name, (other for other in campaign.owners() if other != renaming)):
        raise Refusal(f"There is already a Battlefield called {taken}. Choose another name.")
    return name


def add_card(campaign: Campaign, faction: FactionId, card: Card, reason: str, table: Table) -> None:
    campaign.realms[faction].put(card)
    table.pay(faction, BATTLEFIELDS, 1, reason)


def remove_card(campaign: Campaign, faction: FactionId, card: Card, reason: str, table: Table) -> None:
    del campaign.realms[faction].cards[card.name]
    table.charge(faction, BATTLEFIELDS, 1, reason)


def require_room(campaign: Campaign, faction: FactionId) -> None:
    if len(campaign.realms[faction].cards) >= MOST_CARDS:
        raise Refusal(f"A faction with {MOST_CARDS} Battlefields gains more only by conquest.")


def treasures(campaign: Campaign, faction: FactionId, card: Card) -> int:
    """Return how many treasures lie around: at a Headquarters, one for each brick, as far as the Budget goes."""
    return min(card.production + card.fortification, int(budget(campaign, faction))) if card.headquarters else 0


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
