"""The order of play: Maintenance, Control, Orders, and the Activation with its fights."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, Ending, FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets.numbers import (
    activation,
    attack,
    battle,
    characters,
    conflict,
    control,
    enlisting,
    maintenance,
    order_forms,
    queues,
    secrets,
    warcasters,
)
from engine.rulesets.numbers.commands import Briefing, Done, Inspect
from engine.rulesets.numbers.state import (
    ACTIVATION,
    AFTERMATH,
    ALLOCATION,
    BATTLE,
    CONTROL,
    ECO,
    ORDERS,
    QUEUE_STEPS,
    REACTION,
    NumbersGame,
)
from engine.rulesets.numbers.stats import pick_location
from engine.standings import leaders
from engine.wording import count

PROMPTS = {
    ALLOCATION: (control.prompts, enlisting.prompts, maintenance.prompts),
    CONTROL: (control.prompts, characters.prompts, enlisting.prompts),
    REACTION: (attack.prompts, order_forms.prompts),
    BATTLE: (battle.prompts, order_forms.prompts),
    AFTERMATH: (warcasters.prompts, order_forms.prompts),
    ANNOUNCEMENT: (maintenance.prompts,),
}


def open_round(game: NumbersGame, effects: Effects) -> list[Line]:
    for nation in game.nations.values():
        nation.queue, nation.failed, nation.by_turns = [], [], False
    for location in game.locations.values():
        location.acted = False
    if newcomers := [faction for faction in game.standing() if game.nations[faction].newcomer]:
        _open_to_all(game, effects, ALLOCATION)
        return [f"{game.names(newcomers)}: place your starting pool on the map."]
    return [*_open_control(game, effects), "Everyone adds points from the pool, and deploys any waiting character."]


def prompts(game: NumbersGame, actor: FactionId) -> Iterator[Prompt]:
    if game.step == SETUP:
        yield from enlisting.prompts(game, actor) if actor != COORDINATOR else ()
    elif actor == COORDINATOR:
        yield from battle.prompts(game, actor) if game.step == BATTLE else ()
        yield from secrets.prompts(game)
    else:
        for offers in PROMPTS.get(game.step, (order_forms.prompts,)) if game.stands(actor) else ():
            yield from offers(game, actor)
        if game.attack:
            yield Prompt("Briefing", Briefing, aside=True, lasting=True)
        yield Prompt(
            "Look at a location",
            Inspect,
            lambda _: [pick_location(game, "Which location?", game.locations)],
            aside=True,
            lasting=True,
            rare=game.step not in (CONTROL, ORDERS, ACTIVATION),
        )


def done(game: NumbersGame, faction: FactionId, command: Done, effects: Effects) -> str:
    if game.step in (SETUP, ANNOUNCEMENT) or not game.stands(faction):
        raise Refusal("You have nothing to finish just now.")
    if game.step in QUEUE_STEPS:
        return queues.finish(game, faction, command.by_turns, effects)
    if command.by_turns:
        game.require_step(ORDERS, "Asking to play turn by turn")
    return control.finish(game, faction, effects)


def close(game: NumbersGame, effects: Effects) -> None:
    if game.step == ALLOCATION:
        for faction in game.standing():
            game.nations[faction].newcomer = False
        effects.tell(Report(EVERYONE, f"🏛️ Round {game.round}: Maintenance", _open_control(game, effects)))
    elif game.step == CONTROL:
        characters.mark_fielded(game)
        _open_to_all(game, effects, ORDERS)
        game.turns = activation.turn_order(game)
    elif game.attack and game.step == REACTION and game.attack.reaction == "Confront":
        attack.open_battle(game, game.attack, effects)
    else:
        if game.attack:
            conflict.resolve(game, game.attack, effects)
        game.falls = [fall for fall in game.falls if not fall.settled]
        if game.falls:
            effects.open(AFTERMATH)
        else:
            activation.play_on(game, effects)


def rank(game: NumbersGame, faction: FactionId) -> tuple[int, int]:
    return game.stands(faction), game.has(faction, ECO)


def ending(game: NumbersGame) -> Ending | None:
    if len(standing := game.standing()) <= 1:
        return Ending("Only one nation is left standing." if standing else "No nation is left standing.", standing)
    if game.round >= game.settings.rounds:
        why = f"The campaign has run its {count(game.settings.rounds, 'round')}. The highest base ECO wins."
        return Ending(why, leaders(game, rank))
    return None


def _open_control(game: NumbersGame, effects: Effects) -> list[Line]:
    _open_to_all(game, effects, CONTROL)
    return maintenance.maintain(game, effects)


def _open_to_all(game: NumbersGame, effects: Effects, step: str) -> None:
    for nation in game.nations.values():
        nation.done = False
    for location in game.locations.values():
        location.added = 0
    effects.open(step, sealed=step == ORDERS)
