"""A game as bytes, and older shapes of it brought up to date."""

import msgspec

from engine.contract import Rules
from engine.game import Game
from engine.refusal import Refusal


def shape(rules: Rules) -> int:
    """Return the number of the shape in which this release saves a rule set's games."""
    return len(rules.upgrades)


def save(game: Game) -> bytes:
    """Return a game as JSON."""
    return msgspec.json.encode(game)


def load(rules: Rules, saved: bytes, saved_shape: int) -> Game:
    """Return a fresh copy of a saved game."""
    if saved_shape > shape(rules):
        raise Refusal("This campaign was saved by a newer Warroom. Its host needs to upgrade the bot.")
    if saved_shape < shape(rules):
        data = msgspec.json.decode(saved)
        for upgrade in rules.upgrades[saved_shape:]:
            upgrade(data)
        saved = msgspec.json.encode(data)
    game: Game = msgspec.json.decode(saved, type=rules.state)
    return game


def copy(rules: Rules, game: Game) -> Game:
    """Return a game as it would come back from storage, with its shelf."""
    fresh = load(rules, save(game), shape(rules))
    fresh.files.update(game.files)
    return fresh
