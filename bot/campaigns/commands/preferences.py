"""What a faction, or one of its members, chooses for itself."""

import re
from collections.abc import Iterator
from typing import Literal
from urllib.parse import quote

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import Alerts, ListLink
from bot.campaigns.writing.playing import NOT_A_COORDINATOR, NOT_A_MEMBER
from bot.campaigns.writing.update import Update
from engine import roster
from engine.colours import COLOURS
from engine.fields import Field, Pick, Text, read_choice
from engine.game import Faction, FactionId
from engine.names import find
from engine.prompts import Answers
from engine.refusal import NotAllowed, OutOfRange, Refusal, Unreadable
from engine.waiting import debtors

LONGEST_LINK = 200
WEB_ADDRESS = re.compile(r"(?a:https?://([a-z0-9-]+\.)+[a-z0-9-]+(:\d+)?)([/?#]\S*)?", re.IGNORECASE)
"""With a plain host: no user before it, and no letters that only look Latin."""
ALERTS: dict[Alerts, str] = {"dm": "By DM", "ping": "By a ping in the channel", "none": "Not at all"}


class FactionCommand(CampaignCommand, frozen=True, kw_only=True):
    """A command about the caller's own faction. A coordinator may name another."""

    faction: str | None = None

    by = "anyone"

    def subject(self, update: Update) -> FactionId:
        own = update.desk.seats.get(update.caller.user)
        faction = own if self.faction is None else update.game.find(self.faction)
        if faction is None:
            raise NotAllowed(NOT_A_MEMBER)
        if faction != own and update.caller.user not in update.desk.coordinators:
            raise NotAllowed(f"That is not your faction. {NOT_A_COORDINATOR}")
        return faction


class Rename(FactionCommand, frozen=True):
    name: str

    undoable = False

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield Text("name", "Your faction's new name", prefill=_own(campaign, caller).name)

    async def apply(self, update: Update) -> str:
        faction = self.subject(update)
        profile = update.game.factions[faction]
        old, profile.name = profile.name, roster.free_name(update.rules, update.game, self.name, faction)
        if old == profile.name:
            return f"{old} keeps its name."
        account = f"{old} is now called {profile.name}."
        update.effects.note(account)
        if update.campaign.running:
            update.proclaim("🚩 A new name", account)
        return account


class Recolour(FactionCommand, frozen=True):
    colour: str

    undoable = False

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield Pick(
            "colour",
            "Your faction's colour",
            {name: colour.dot for name, colour in COLOURS.items()},
            prefill=_own(campaign, caller).colour,
        )

    async def apply(self, update: Update) -> str:
        game, faction = update.game, self.subject(update)
        colour = read_choice(self.colour, COLOURS, "colour")
        worn = {profile.colour: profile.name for other, profile in game.factions.items() if other != faction}
        if colour in worn and (free := [name for name in COLOURS if name not in worn]):
            raise Refusal(f"{worn[colour]} is {colour}. Still free: {', '.join(free)}.")
        game.factions[faction].colour = colour
        update.effects.note(f"{game.name(faction)} is now {colour}.")
        return f"Your colours: {game.banner(faction)}."


class LinkList(FactionCommand, frozen=True):
    link: str = ""

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        kept = campaign.desk.lists.get(campaign.desk.seats.get(caller.user, 0))
        hint = "Everyone can see it. Empty it to have none."
        yield Text("link", "A link to your list", LONGEST_LINK, required=False, hint=hint, prefill=kept and kept.url)

    async def apply(self, update: Update) -> str:
        faction, text = self.subject(update), self.link.strip()
        whose = update.game.whose(faction)
        if text.lower() in ("", "none"):
            if update.desk.lists.pop(faction, None):
                update.effects.note(f"The link to {whose} list was removed.")
            return f"There is no link to {whose} list now."
        update.desk.lists[faction] = ListLink(_web_address(text), update.caller.user)
        update.effects.note(f"There is a new link to {whose} list.")
        return f"Everyone can find {whose} list under More…, in who is who."


class SetAway(FactionCommand, frozen=True):
    """With a `round`, this or the next, the absence ends by itself."""

    away: bool
    round: Literal["this", "next"] | None = None

    async def apply(self, update: Update) -> str:
        desk, faction = update.desk, self.subject(update)
        if (
            self.away
            and self.round != "next"
            and update.game.sealed
            and debtors(update.rules, update.game) == [faction]
        ):
            outcome = f"Its default will be used, and the {update.game.step} closes."
            update.confirm("That is the last answer", outcome, facts=("away", faction))
        desk.away = [other for other in desk.away if other != faction] + [faction] * (self.away and not self.round)
        now, earlier = update.campaign.coming_round, desk.away_rounds.pop(faction, [])
        state = "away: answers already given stand, and harmless defaults apply at once" if self.away else "back"
        if self.away and self.round:
            round = now + (self.round == "next")
            desk.away_rounds[faction] = sorted({round, *(other for other in earlier if other >= now)})
            state = f"away for {update.game.round_name.lower()} {round}, in which its harmless defaults apply at once"
        account = f"{update.game.name(faction)} is {state}."
        update.effects.note(account)
        if faction != desk.seats.get(update.caller.user):
            notice = update.proclaim(
                "💤 By the coordinator's order", account, "Its players can change that with /faction away."
            )
            update.tell_factions([faction], notice)
        return account


class SetAlerts(CampaignCommand, frozen=True):
    how: str

    by = "anyone"

    @classmethod
    def why_not(cls, campaign: Campaign, caller: Caller) -> Refusal | None:
        return super().why_not(campaign, caller) if caller.user in campaign.listing.users else NotAllowed(NOT_A_MEMBER)

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        options = {str(name): text for name, text in ALERTS.items()}
        yield Pick(
            "how", "How shall I tell you it is your move?", options, prefill=campaign.desk.alerts.get(caller.user, "dm")
        )

    async def apply(self, update: Update) -> str:
        how = find(self.how, {str(name): name for name in ALERTS}, "kind of alert")
        update.desk.alerts[update.caller.user] = how
        return f"You will be alerted {ALERTS[how][0].lower()}{ALERTS[how][1:]}. /todo always shows your choices."


def _web_address(text: str) -> str:
    """Return one bare address, in which whatever could be a mention, markup or invisible is percent-encoded."""
    if not WEB_ADDRESS.fullmatch(text):
        raise Unreadable("Give one plain web address, such as https://example.com/my-list, or none.")
    url = quote(text, safe="%/:?#&=+,;!$'", errors="replace")
    if len(url) > LONGEST_LINK:
        raise OutOfRange(f"A link can have {LONGEST_LINK} characters at most, and that one has {len(url)}.")
    return url


def _own(campaign: Campaign, caller: Caller) -> Faction:
    """Return the caller's faction, or a blank one for a coordinator who has none."""
    return campaign.game.factions.get(campaign.desk.seats.get(caller.user, 0)) or Faction("", "")
