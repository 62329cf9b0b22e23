"""What the commands that every campaign takes have in common."""

import re
from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from bot.campaigns.replies import Caller, Reply
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.playing import NOT_A_COORDINATOR, NOT_A_MEMBER
from bot.campaigns.writing.update import Update
from engine import prompts
from engine.fields import Field, Pick
from engine.game import OVER, SETUP, Command
from engine.prompts import Answers, Prompt
from engine.refusal import NotAllowed, NotFound, Refusal, WrongStep
from engine.whom import Whom, find_whom

MENTION = re.compile(r"<@!?([0-9]{1,20})>")


class CampaignCommand(Command, frozen=True):
    """A command that belongs to no rule set. Its class says who may give it and when, and what its form asks."""

    by: ClassVar[str] = "coordinator"
    """One of anyone, member, leader, coordinator, or admin (who includes the coordinator)."""
    before_start: ClassVar[bool] = True
    after_end: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    """Whether an undo takes back what it changes in the game."""

    async def apply(self, update: Update) -> str | Reply:
        """Carry the command out, and return its receipt or a whole reply."""
        raise NotImplementedError

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterable[Field]:
        """Return the fields of its form, which also feed autocomplete."""
        return ()

    @classmethod
    def why_not(cls, campaign: Campaign, caller: Caller) -> Refusal | None:
        """Return why this caller cannot give such a command now, if they cannot."""
        desk, step = campaign.desk, campaign.game.step
        is_admin = cls.by == "admin" and caller.admin and caller.guild == desk.guild
        if cls.by in ("coordinator", "admin") and caller.user not in desk.coordinators and not is_admin:
            return NotAllowed(NOT_A_COORDINATOR)
        if cls.by in ("member", "leader") and caller.user not in desk.seats:
            return NotAllowed(NOT_A_MEMBER)
        if cls.by == "leader" and desk.members(desk.seats[caller.user])[0] != caller.user:
            return NotAllowed("Only your faction's leader can do that.")
        if step == OVER and not cls.after_end:
            return WrongStep("This campaign is over.")
        if step == SETUP and not cls.before_start:
            return WrongStep("The campaign has not started yet.")
        return None

    @classmethod
    def prompt(
        cls, campaign: Campaign, caller: Caller, label: str, *, lasting: bool = True, **subject: str | int
    ) -> Prompt:
        """Return the button for this command."""
        return Prompt(label, cls, partial(cls.form, campaign, caller), subject, lasting=lasting)


def pick_faction(campaign: Campaign) -> Pick:
    return prompts.pick_faction(campaign.game, "faction", "Which faction?")


def whom_of(update: Update, named: str | tuple[str, ...]) -> Whom:
    """Return whom a coordinator has typed or picked. A player's @mention stands for their faction."""
    texts, mentioned = [named] if isinstance(named, str) else named, []
    for user in (int(user) for text in texts for user in MENTION.findall(text)):
        if user not in update.desk.seats:
            raise NotFound("Somebody whom you mention is not in a faction.")
        mentioned.append(update.desk.seats[user])
    return find_whom(update.rules, update.game, [MENTION.sub(",", text) for text in texts], mentioned)
