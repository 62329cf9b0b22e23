"""Closing a step, and what follows a command unasked."""

from collections.abc import Sequence

from bot.campaigns.writing.absentees import absent, let_a_computer_answer
from bot.campaigns.writing.revisions import still_frozen
from bot.campaigns.writing.update import Update
from engine import referee
from engine.game import FactionId
from engine.reports import Line, plain
from engine.waiting import can_close


def use_defaults(update: Update, factions: Sequence[FactionId]) -> list[Line]:
    """Give the harmless answers that some factions owe, and note whose were used."""
    used = referee.use_defaults(update.rules, update.effects, factions)
    if used:
        update.effects.note(f"Defaults were used for {'; '.join(map(plain, used))}.")
    return used


def closes_now(update: Update) -> bool:
    """Tell whether nothing is owed in the open step, and nothing holds it open."""
    return update.desk.paused_at is None and not update.desk.held and can_close(update.rules, update.game)


def close_step(update: Update) -> None:
    """Close the open step, in which nothing is owed."""
    update.effects.note(f"{update.game.when} closed.")
    update.effects.closed = True
    update.rules.close(update.game, update.effects)
    referee.close(update.rules, update.effects)


def carry_on(update: Update, complete: bool, *, may_close: bool = True) -> None:
    """Answer for the absent and close what is complete, as a revision of its own.

    `complete` is what `closes_now` has just said. A step that is complete and may not close is held for /gm resolve.
    """
    while update.campaign.running and update.desk.paused_at is None:
        if complete:
            if not may_close:
                update.desk.held = True
                break
            close_step(update)
        if not _answer_for_others(update):
            break
        complete = closes_now(update)
    if update.effects.notes or update.effects.receipts:
        update.effects.automatic = not update.effects.opened
        update.end_move()


def _answer_for_others(update: Update) -> bool:
    """Use the absent factions' defaults, or else make one move for the computer. Tell whether anything was done."""
    campaign, effects = update.campaign, update.effects
    if use_defaults(update, absent(campaign, still_frozen(update.desk, effects))):
        return True
    return bool(update.desk.computers) and let_a_computer_answer(campaign, effects, update.chance)
