"""Changing a club's rulebook by taps."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from engine.game import OpenCommand
from engine.prompts import Prompt
from engine.refusal import Refusal


class ChangeRule(OpenCommand, CampaignCommand, frozen=True):
    """The answers to one of the rulebook's own prompts."""

    amendment: str

    async def apply(self, update: Update) -> str:
        book, effects = update.rules.rulebook, update.effects
        prompts = {prompt.id: prompt for prompt in book.amendments(update.game)} if book else {}
        if not book or self.amendment not in prompts:
            raise Refusal("That part of the rulebook has changed since. Open /club rulebook again.")
        receipt = book.amend(update.game, prompts[self.amendment].build(self.answers), effects)
        if effects.warning:
            update.confirm("Change the rulebook?", *effects.warning.splitlines(), facts=("amend", effects.warned))
        if not update.campaign.running:
            effects.note("The coordinator changed the rulebook.")
        return receipt


def amendments(campaign: Campaign, caller: Caller) -> Iterator[Prompt]:
    """Yield the rulebook's prompts, each made to build a ChangeRule."""
    for prompt in campaign.rules.rulebook.amendments(campaign.game) if campaign.rules.rulebook else ():
        yield replace(prompt, command=ChangeRule, subject={"amendment": prompt.id}, lasting=True)
