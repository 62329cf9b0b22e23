"""Changing the result of a battle that has closed: back to its last moment, when all the tallies were in."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import ValidationError

from bot.campaigns.commands import undo
from bot.campaigns.replies import Receipt
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.records import Record
from bot.campaigns.writing import playing
from bot.campaigns.writing.update import Update
from bot.store.queries import Store
from engine import referee, saves, typed
from engine.contract import Rules
from engine.dice import Dice
from engine.effects import Effects
from engine.forfeits import BATTLE
from engine.game import COORDINATOR, Command, Game
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.waiting import prompts_of

NONE_LATELY = "No battle is waiting for its result, and none was fought in this round or the last."


class LastBattle(NamedTuple):
    """The newest game in which the coordinator could say how a battle went, and the moves made since."""

    game: Game
    since: dict[int, Record]
    prompts: list[Prompt]


async def find(store: Store, campaign: Campaign, command: Command | None = None) -> LastBattle:
    """Return the last battle of this round or the one before: the one that a verdict names, if there is such a one."""
    if getattr(command, BATTLE, None) is not None:
        with suppress(Refusal):
            return await _look_back(store, campaign, command)
    return await _look_back(store, campaign, None)


async def settle(update: Update, command: Command) -> Receipt:
    """Give a battle this result, going back to it if it has closed."""
    playing.require_authority(update.campaign, update.caller.user, COORDINATOR)
    battle = await find(update.store, update.campaign, command)
    return await _change(update, battle, command) if battle.since else playing.play(update, COORDINATOR, command)


async def _look_back(store: Store, campaign: Campaign, command: Command | None) -> LastBattle:
    game, since = campaign.game, dict[int, Record]()
    moves = undo.timeline(store, campaign)
    while not (prompts := _verdicts(campaign.rules, game, command)):
        number, record = await anext(moves)
        if record.parent is None or record.round < campaign.game.round - 1:
            raise Refusal(NONE_LATELY)
        since[number], game = record, await undo.game_at(store, campaign, record.parent)
    return LastBattle(game, since, prompts)


async def _change(update: Update, battle: LastBattle, command: Command) -> Receipt:
    await undo.require_channel(update)
    if _stands(update.rules, battle, command):
        raise Refusal("That is the result that stands, so nothing was changed.")
    question = [f"{battle.game.when} is worked out again with this result, and its tallies are kept."]
    question += [
        "This takes back:",
        *undo.deeds(update.game, battle.since),
        *undo.exposure(update, battle.game, battle.since),
    ]
    facts = ("replay", update.desk.tip, len(question))
    await undo.go_back(update, battle.game, battle.since, "The last result is changed", hold=False)
    update.end_revision()
    return playing.play(update, COORDINATOR, command, question, facts)


def _stands(rules: Rules, battle: LastBattle, command: Command) -> bool:
    """Tell whether a verdict does just what its form would if sent unchanged, in a battle that closed on its report."""

    def after(verdict: Command) -> Game:
        trial = Effects(saves.copy(rules, battle.game), Dice("", 0, {}))
        referee.play(rules, trial, COORDINATOR, verdict)
        return trial.game

    prompts = typed.prompts_for(command, battle.prompts)
    if len(prompts) == 1 and prompts[0].revises and not prompts[0].about and battle.since[min(battle.since)].closed:
        with suppress(Refusal, ValidationError):
            return after(command) == after(prompts[0].build(prompts[0].unchanged({})))
    return False


def _verdicts(rules: Rules, game: Game, command: Command | None) -> list[Prompt]:
    prompts = [prompt for prompt in prompts_of(rules, game, COORDINATOR) if prompt.command in rules.verdicts]
    return prompts if command is None else typed.prompts_for(command, prompts)
