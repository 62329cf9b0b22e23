"""The order of a week: Planning, Action, and the Results that the coordinator announces."""

from collections.abc import Iterable
from itertools import chain

from engine.effects import Effects
from engine.game import COORDINATOR, SETUP, FactionId
from engine.prompts import Prompt
from engine.rulesets.frontline import action, aftermath, corrections, muster, planning, queries
from engine.rulesets.frontline.state import ACTION, PLANNING, FrontlineGame


def prompts(game: FrontlineGame, actor: FactionId) -> Iterable[Prompt]:
    if actor == COORDINATOR:
        settling = action.prompts(game, actor) if game.step == ACTION else ()
        return [] if game.step == SETUP else [*settling, *corrections.late_joiners(game)]
    offers: Iterable[Prompt] = ()
    if actor in game.drafts:
        offers = muster.prompts(game, actor)
    elif game.step == ACTION:
        offers = action.prompts(game, actor)
    elif game.step == PLANNING:
        offers = planning.prompts(game, actor)
    if game.forfeits and game.step != ACTION:
        offers = chain(action.answers_to_forfeits(game, actor), offers)
    return chain(offers, queries.prompts(game, actor))


def debts(game: FrontlineGame, actor: FactionId) -> Iterable[Prompt]:
    if game.step == PLANNING and actor != COORDINATOR and actor not in game.drafts and not game.forfeits:
        return planning.debts(game, actor)
    return prompts(game, actor)


def close(game: FrontlineGame, effects: Effects) -> None:
    (planning.close if game.step == PLANNING else aftermath.close)(game, effects)
