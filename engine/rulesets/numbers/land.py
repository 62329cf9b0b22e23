"""Locations changing hands, and points coming and going. The books follow each change."""

from engine.effects import Effects
from engine.game import FactionId
from engine.refusal import NotAllowed
from engine.rulesets.numbers.state import ECO, LOCATIONS, TROOPS, NumbersGame
from engine.rulesets.numbers.stats import room
from engine.wording import count, possessive


def own_location(game: NumbersGame, faction: FactionId, text: str) -> str:
    """Return the location that text names, if it is the faction's."""
    place = game.find_location(text)
    if game.locations[place].owner != faction:
        raise NotAllowed(f"{place} does not belong to {game.name(faction)}.")
    return place


def change_points(game: NumbersGame, effects: Effects, place: str, points: int, reason: str) -> None:
    """Bring points onto the map at an owned location or, if they are negative, take them off it."""
    location = game.locations[place]
    assert location.owner is not None
    location.points += points
    effects.pay(location.owner, TROOPS, points, reason)


def march(game: NumbersGame, effects: Effects, origin: str, place: str, points: int) -> str:
    """Move points between a nation's locations, and return a remark on any that are lost to the hard cap."""
    lost = max(0, points - room(game, place))
    change_points(game, effects, origin, -lost, f"Lost beyond {possessive(place)} cap")
    game.locations[origin].points -= points - lost
    game.locations[place].points += points - lost
    return f" Its cap costs {count(lost, 'point')}." if lost else ""


def hand_over(game: NumbersGame, effects: Effects, place: str, owner: FactionId | None, reason: str) -> None:
    """Give a location to another nation, or to none. Whoever is still there leaves the map."""
    location, eco = game.locations[place], game.stats(place).eco
    for character in game.characters_at(place).values():
        character.at = None
    if location.owner is not None:
        change_points(game, effects, place, -location.points, reason)
        effects.charge(location.owner, LOCATIONS, 1, reason)
        effects.charge(location.owner, ECO, eco, reason)
    location.owner, location.added = owner, 0
    if owner is None:
        location.effect, location.riot, location.shaken = "", False, False
    else:
        effects.pay(owner, LOCATIONS, 1, reason)
        effects.pay(owner, ECO, eco, reason)


def dissolve(game: NumbersGame, effects: Effects, faction: FactionId, reason: str) -> None:
    """Leave a nation's locations empty and unowned."""
    for place in game.holdings(faction):
        hand_over(game, effects, place, None, reason)
    game.nations[faction].queue = []
