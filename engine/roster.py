"""Factions coming, going and changing their names."""

from collections import Counter

from engine.colours import COLOURS
from engine.contract import Rules
from engine.effects import Effects, balancing
from engine.game import ANNOUNCEMENT, SETUP, Faction, FactionId, Game
from engine.names import clean, same
from engine.refusal import OutOfRange, Refusal, WrongStep

FEWEST_FACTIONS = 2


def free_name(rules: Rules, game: Game, text: str, renaming: FactionId | None = None) -> str:
    """Return text as a faction's name, unless it is taken."""
    name = clean(text, "A faction's name")
    if taken := same(name, game.by_name(faction for faction in game.factions if faction != renaming)):
        raise Refusal(f"There is already a faction called {taken}. Choose another name.")
    if word := same(name, [*rules.reserved_names, "The coordinator"]):
        raise Refusal(f"“{word}” has its own meaning in this campaign. Choose another name.")
    return name


def admit(rules: Rules, effects: Effects, faction: FactionId, text: str) -> None:
    """Found a faction, at set-up or between rounds."""
    game = effects.game
    if game.step not in (SETUP, ANNOUNCEMENT):
        raise WrongStep("A new faction can only enter between rounds.")
    if len(game.factions) >= (most := rules.most_factions(game)):
        raise OutOfRange(f"{rules.title} takes {most} factions at most. Join one of them instead.")
    worn = Counter(other.colour for other in game.factions.values())
    game.factions[faction] = Faction(free_name(rules, game, text), min(COLOURS, key=worn.__getitem__))
    rules.admit(game, faction, effects)


def retire(rules: Rules, effects: Effects, faction: FactionId) -> None:
    """Take a faction out of the campaign, and close its books."""
    game = effects.game
    if game.step != SETUP and len(game.factions) <= FEWEST_FACTIONS:
        raise Refusal(f"A campaign needs {FEWEST_FACTIONS} factions. To stop here, use /gm end.")
    rules.retire(game, faction, effects)
    books, figures = game.balances(), rules.figures(game)
    name = game.factions.pop(faction).name
    effects.entries += balancing(books, game, figures, "Retired")
    if game.step != SETUP:
        game.retired[faction] = name
    rules.mend(game, effects)
