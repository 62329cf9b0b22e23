"""The coordinator's ways around a secret. Each is announced, and freezes the coordinator's own answer.

An umpire sees everything anyway, and so is neither asked nor announced.
"""

from collections.abc import Iterator

from bot.campaigns.commands.base import CampaignCommand, pick_faction
from bot.campaigns.commands.joining import freeze_warning
from bot.campaigns.replies import Button, Caller, Look, Reply, Show, said
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from engine.fields import Field
from engine.game import FactionId
from engine.names import clean_reason
from engine.prompts import Answers, reason_field
from engine.refusal import Refusal


class Emergency(CampaignCommand, frozen=True):
    faction: str
    reason: str = ""

    before_start = False

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield pick_faction(campaign)
        if not campaign.viewer(caller.user).umpire:
            yield reason_field()

    def open_secrets(self, update: Update, title: str, deed: str) -> FactionId:
        faction = update.game.find(self.faction)
        if update.campaign.viewer(update.caller.user).umpire:
            return faction
        reason = clean_reason(self.reason)
        if faction == update.desk.seats.get(update.caller.user):
            raise Refusal("That is your own faction. /todo shows its answers.")
        deed = deed.format(name=update.game.name(faction), whose=update.game.whose(faction))
        price = freeze_warning(update)
        update.confirm(
            title,
            f"The channel will be told that the coordinator {deed}.",
            *price,
            facts=("emergency", faction, bool(price)),
        )
        notice = update.proclaim(
            f"🔓 {title}", (update.desk.person(update.caller.user), f" {deed}."), f"Reason: {reason}"
        )
        update.tell_factions([faction], notice)
        update.freeze()
        return faction


class Peek(Emergency, frozen=True):
    async def apply(self, update: Update) -> Reply:
        game = update.game
        faction = self.open_secrets(update, "An emergency look", "has looked at {whose} secrets")
        return Reply([said(*update.rules.status(game, game.viewer(faction)), title=f"As {game.name(faction)} sees it")])


class AnswerFor(Emergency, frozen=True):
    async def apply(self, update: Update) -> Reply:
        faction = self.open_secrets(
            update, "Answering for a player", "may answer for {name} in this step, and see its secrets"
        )
        update.desk.proxies.setdefault(update.caller.user, []).append(faction)
        leave = said(f"You may answer for {update.game.name(faction)} until this step closes.")
        return Reply([leave], [proxy_choices(update.campaign, faction)])


def proxy_choices(campaign: Campaign, faction: FactionId) -> Button:
    """Return the button for the panel of a faction that a coordinator may answer for."""
    link = Look(campaign.id, Show("choices", faction=faction))
    return Button(f"{campaign.game.whose(faction)} choices", link, "main")
