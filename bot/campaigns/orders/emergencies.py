"""The coordinator's ways around a secret. Each is announced, and freezes the coordinator's own answer."""

from collections.abc import Iterator

from bot.campaigns.campaign import Campaign
from bot.campaigns.orders.base import Order, pick_faction
from bot.campaigns.orders.joining import freeze_warning
from bot.campaigns.replies import Button, Caller, Look, Reply, Show, said
from bot.campaigns.sitting import Sitting
from engine.fields import Field
from engine.game import FactionId
from engine.names import clean_reason
from engine.prompts import Answers, reason_field
from engine.refusal import Refusal


class Emergency(Order, frozen=True):
    faction: str
    reason: str

    before_start = False

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield pick_faction(campaign)
        yield reason_field()

    def break_seal(self, sitting: Sitting, title: str, deed: str) -> FactionId:
        faction, reason = sitting.game.find(self.faction), clean_reason(self.reason)
        if faction == sitting.desk.seats.get(sitting.caller.user):
            raise Refusal("That is your own faction. /todo shows its answers.")
        deed = deed.format(name=sitting.game.name(faction), whose=sitting.game.whose(faction))
        sitting.confirm(title, f"The channel will be told that the coordinator {deed}.", *freeze_warning(sitting))
        notice = sitting.proclaim(
            f"🔓 {title}", (sitting.desk.person(sitting.caller.user), f" {deed}."), f"Reason: {reason}"
        )
        sitting.tell_factions([faction], notice)
        sitting.freeze()
        return faction


class Peek(Emergency, frozen=True):
    async def apply(self, sitting: Sitting) -> Reply:
        game = sitting.game
        faction = self.break_seal(sitting, "An emergency look", "has looked at {whose} secrets")
        return Reply(
            [said(*sitting.rules.status(game, game.viewer(faction)), title=f"As {game.name(faction)} sees it")]
        )


class AnswerFor(Emergency, frozen=True):
    async def apply(self, sitting: Sitting) -> Reply:
        faction = self.break_seal(
            sitting, "Answering for a player", "may answer for {name} in this step, and see its secrets"
        )
        sitting.desk.proxies.setdefault(sitting.caller.user, []).append(faction)
        leave = said(f"You may answer for {sitting.game.name(faction)} until this step closes.")
        return Reply([leave], [proxy_choices(sitting.campaign, faction)])


def proxy_choices(campaign: Campaign, faction: FactionId) -> Button:
    """Return the button for the panel of a faction that a coordinator may answer for."""
    link = Look(campaign.id, Show("choices", faction=faction))
    return Button(f"{campaign.game.whose(faction)} choices", link, "main")
