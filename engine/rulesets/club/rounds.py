"""The order of play."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, Ending, FactionId
from engine.prompts import Default, Prompt
from engine.reports import Line
from engine.rulesets.club import figures
from engine.rulesets.club.book import changes
from engine.rulesets.club.commands import CloseGames
from engine.rulesets.club.state import GAMES, ClubGame
from engine.standings import leaders
from engine.wording import count


def admit(game: ClubGame, faction: FactionId, effects: Effects) -> None:
    if game.step != SETUP:
        figures.endow(game, effects, faction)


def start(game: ClubGame, effects: Effects) -> list[Line]:
    for faction in game.factions:
        figures.endow(game, effects, faction)
    return []


def open_round(game: ClubGame, effects: Effects) -> list[Line]:
    changes.adopt(game, effects)
    if game.step != SETUP:
        for faction in game.factions:
            figures.pay_each_round(game, effects, faction)
    game.arranging = True
    effects.open(GAMES)
    rule = game.rulebook.round(game.round)
    return [line for line in (rule.title, rule.text) if line]


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    if actor == COORDINATOR and game.arranging:
        default = Default(CloseGames(), "no more games are taken")
        yield Prompt("Close the games", CloseGames, owed="close the games", default=default)


def close_games(game: ClubGame, actor: FactionId, command: CloseGames, effects: Effects) -> str:
    game.arranging = False
    return "No more games are taken this round."


def close(game: ClubGame, effects: Effects) -> None:
    effects.open(ANNOUNCEMENT)


def ending(game: ClubGame) -> Ending | None:
    if game.settings.rounds is None or game.round < game.settings.rounds:
        return None
    return Ending(f"The campaign has run its {count(game.round, 'round')}.", leaders(game, figures.final_rank))
