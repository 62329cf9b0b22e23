"""The order of play: Offensive, Deployment, Battle, Development, Announcement. New factions develop first."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, FactionId
from engine.prompts import Prompt
from engine.reports import Line, Strong
from engine.rulesets.battlefields import aftermath, battle, deployment, development, headquarters, offensive, rotation
from engine.rulesets.battlefields.commands import ShowArmy, ShowCard, ShowSheet
from engine.rulesets.battlefields.prices import inches
from engine.rulesets.battlefields.state import (
    BATTLE,
    DEPLOYMENT,
    DEVELOPMENT,
    FIRST_DEVELOPMENT,
    OFFENSIVE,
    BattlefieldsGame,
)

PROMPTS = {
    FIRST_DEVELOPMENT: development.prompts,
    OFFENSIVE: offensive.prompts,
    DEPLOYMENT: deployment.prompts,
    BATTLE: battle.prompts,
    DEVELOPMENT: development.prompts,
}
CLOSINGS = {
    FIRST_DEVELOPMENT: development.close,
    OFFENSIVE: offensive.close,
    DEPLOYMENT: deployment.close,
    BATTLE: aftermath.close,
    DEVELOPMENT: development.close,
}
BRIEFING = Prompt("Set-up sheet", ShowSheet, aside=True, lasting=True)
ARMY = Prompt("My Army", ShowArmy, aside=True, lasting=True, rare=True)


def admit(game: BattlefieldsGame, faction: FactionId, effects: Effects) -> None:
    headquarters.found(game, faction)
    if game.step != SETUP:
        headquarters.endow(game, faction, effects)


def start(game: BattlefieldsGame, effects: Effects) -> list[Line]:
    for faction in game.factions:
        headquarters.endow(game, faction, effects)
    settings = game.settings
    settings.rounds = rotation.planned_rounds(game)
    game.alert_shift = sum(_alert_rises(game, earlier) for earlier in range(game.round))
    return [
        f"Each faction has a Headquarters at Fortification {settings.scope}, a Budget of {inches(settings.budget)}, "
        f"{settings.starting_glory} Glory and {settings.starting_sacrifice} Sacrifice.",
        *rotation.describe_turns(game),
    ]


def open_round(game: BattlefieldsGame, effects: Effects) -> list[Line]:
    game.alert_shift += _alert_rises(game, game.round)
    game.offensive, game.chosen = rotation.next_offensive(game), False
    game.next_offensive, game.developing = None, list(game.newcomers)
    effects.open(FIRST_DEVELOPMENT if game.newcomers else OFFENSIVE)
    lines: list[Line] = [(f"Alert {game.alert}. ", Strong(game.name(game.offensive)), " has the Offensive.")]
    if game.newcomers:
        lines.append(f"First, a starting Army for {game.names(game.newcomers)}.")
    return lines


def prompts(game: BattlefieldsGame, actor: FactionId) -> Iterator[Prompt]:
    if game.step not in (SETUP, ANNOUNCEMENT):
        yield from PROMPTS[game.step](game, actor)
    if actor == COORDINATOR:
        return
    if game.step == SETUP:
        yield headquarters.naming_prompt(game, actor)
        return
    if game.battle:
        yield BRIEFING
    yield Prompt("My cards", ShowCard, aside=True, lasting=True, rare=actor in game.developing)
    yield ARMY


def close(game: BattlefieldsGame, effects: Effects) -> None:
    CLOSINGS[game.step](game, effects)


def _alert_rises(game: BattlefieldsGame, number: int) -> bool:
    """Tell whether the Alert level rises as a round opens."""
    every = game.settings.alert_every
    return every is not None and number > 1 and (number - 1) % every == 0
