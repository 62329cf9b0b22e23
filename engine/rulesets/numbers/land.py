"""Locations changing hands, and points coming and going. The books follow each change."""

from engine.game import FactionId
from engine.refusal import Refusal
from engine.rulesets.numbers.state import ECO, LOCATIONS, TROOPS, Campaign
from engine.rulesets.numbers.stats import room
from engine.table import Table
from engine.wording import count, possessive


def own_location(campaign: Campaign, faction: FactionId, text: str) -> str:
    """Return the location that text names, if it is the faction's."""
    place = campaign.find_location(text)
    if campaign.locations[place].owner != faction:
        raise Refusal(f"{place} does not belong to {campaign.name(faction)}.")
    return place


def change_points(campaign: Campaign, table: Table, place: str, points: int, reason: str) -> None:
    """Bring points onto the map at an owned location or, if they are negative, take them off it."""
    location = campaign.locations[place]
    assert location.owner is not None
    location.points += points
    table.pay(location.owner, TROOPS, points, reason)


def march(campaign: Campaign, table: Table, origin: str, place: str, points: int) -> str:
    """Move points between a nation's locations, and return a remark on any that are lost to the hard cap."""
    lost = max(0, points - room(campaign, place))
    change_points(campaign, table, origin, -lost, f"Lost beyond {possessive(place)} cap")
    campaign.locations[origin].points -= points - lost
    campaign.locations[place].points += points - lost
    return f" Its cap costs {count(lost, 'point')}." if lost else ""


def hand_over(campaign: Campaign, table: Table, place: str, owner: FactionId | None, reason: str) -> None:
    """Give a location to another nation, or to none. Whoever is still there leaves the map."""
    location, eco = campaign.locations[place], campaign.stats(place).eco
    for character in campaign.characters_at(place).values():
        character.at = None
    if location.owner is not None:
        change_points(campaign, table, place, -location.points, reason)
        table.charge(location.owner, LOCATIONS, 1, reason)
        table.charge(location.owner, ECO, eco, reason)
    location.owner, location.added = owner, 0
    if owner is None:
        location.effect, location.riot, location.shaken = "", False, False
    else:
        table.pay(owner, LOCATIONS, 1, reason)
        table.pay(owner, ECO, eco, reason)


def dissolve(campaign: Campaign, table: Table, faction: FactionId, reason: str) -> None:
    """Leave a nation's locations empty and unowned."""
    for place in campaign.holdings(faction):
        hand_over(campaign, table, place, None, reason)
    campaign.nations[faction].queue = []
