"""The way in for every interaction: find the campaign, do what is asked, and answer."""

import re
from collections.abc import Awaitable, Callable

import msgspec
from msgspec.structs import replace

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.lifecycle import Founding, Move
from bot.campaigns.commands.recovery import fit_for
from bot.campaigns.replies import (
    Button,
    Caller,
    Cancel,
    Link,
    Look,
    MyMove,
    Reply,
    Resume,
    Show,
    Tap,
    Values,
    refused,
    said,
)
from bot.campaigns.responder import Responder
from bot.campaigns.screens import choices, glossary, guide, moves, panels, suggestions
from bot.campaigns.state import damage
from bot.campaigns.state.campaign import DAMAGED, Campaign, Damaged
from bot.campaigns.state.drafts import Pending, Request, load_draft, save_draft
from bot.campaigns.writer import Writer
from bot.campaigns.writing import playing
from bot.incidents import log
from bot.store.database import StorageError
from bot.store.queries import Store
from engine.game import COORDINATOR, OVER, SETUP, Command, FactionId
from engine.prompts import Answers
from engine.refusal import NotAllowed, Refusal

MOST_CAMPAIGNS_OFFERED = 25


class Campaigns:
    """Holds no state of its own: each interaction reads the newest revision."""

    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self.store = store
        self.now = now
        self.writer = Writer(store, now)

    async def send(
        self, caller: Caller, command: Command, actor: FactionId | None = None, given: tuple[str, ...] | None = None
    ) -> Reply:
        """Answer a typed command. `given` names the options that were typed, if any could be left out."""
        return await _answering(self._send(caller, Request(command, actor, given=given)))

    async def follow(self, caller: Caller, link: Link, values: Values | None = None) -> Reply:
        """Answer a button or, with its values, a menu or a form."""
        return await _answering(self._follow(caller, link, values), link.campaign)

    async def suggest(
        self, caller: Caller, command: type[Command], name: str, typed: str, answers: Answers
    ) -> dict[str, str]:
        """Return completions for one option of a command, each with a note."""
        found: dict[str, str] = {}
        list_field = None
        if command is glossary.Explain:
            return suggestions.complete(typed, glossary.terms(await self._readable(caller)), None)
        try:
            for campaign in await self._reachable(caller):
                if campaign.lost:
                    continue
                options, field = await suggestions.options(self.store, campaign, caller, command, name, answers)
                found, list_field = found | dict(options), list_field or field
        except (Refusal, StorageError):
            return {}
        return suggestions.complete(typed, found, list_field)

    async def require_right(self, caller: Caller, wanted: type[Command] | Link) -> None:
        """Refuse somebody who could not give a kind of command, or send a form. This comes before reading any file."""
        if not isinstance(wanted, type):
            if not isinstance(wanted, Tap):
                raise Refusal("That button takes no file.")
            await choices.tapped(self.store, await self._linked(caller, wanted), caller, wanted)
        elif issubclass(wanted, Founding):
            await self.writer.require_room(caller)
        else:
            *others, last = [_why_not(campaign, caller, wanted) for campaign in await self._reachable(caller)]
            if last and all(others):
                raise last

    async def _send(self, caller: Caller, request: Request) -> Reply:
        command = request.command
        if isinstance(command, glossary.Explain):
            return glossary.explain(await self._readable(caller), command.term)
        if isinstance(command, Founding):
            campaign, receipt = await self.writer.found(caller, command)
            reply = Responder(self.writer, campaign, caller).receipt(receipt, None)
            # The new status message, just beneath, says all that the panel would.
            if campaign.game.step == SETUP:
                reply.reports = reply.reports[:1]
            return reply
        try:
            campaigns = await (self._of_user(caller) if isinstance(command, Move) else self._reachable(caller))
        except Refusal:
            if command == Show("help"):
                return Reply([guide.help_without_campaign()])
            raise
        if command == Show("help") and all(campaign.lost for campaign in campaigns):
            return Reply([said(DAMAGED), guide.help_without_campaign()])
        if len(campaigns) > 1:
            campaigns = _fitting(campaigns, caller, command)
        if len(campaigns) > 1:
            draft = await save_draft(self.store, caller, self.now(), Pending.of(request, None))
            buttons = [
                Button(label, Resume(c.id, draft), "main")
                for label, c in zip(_labels(campaigns), campaigns, strict=True)
            ]
            return Reply([said(title="Which campaign?")], buttons[-MOST_CAMPAIGNS_OFFERED:])
        request = replace(request, command=_without_mentions(campaigns[0], fit_for(campaigns[0], command)))
        return await Responder(self.writer, campaigns[0], caller).take(request)

    async def _follow(self, caller: Caller, link: Link, values: Values | None) -> Reply:
        campaign = await self._linked(caller, link)
        responder = Responder(self.writer, campaign, caller)
        if isinstance(link, Look):
            return await responder.take(Request(link.show))
        if isinstance(link, Tap):
            return await responder.tap(link, values)
        if isinstance(link, MyMove):
            if tap := moves.find(campaign, caller, link):
                return await responder.tap(tap, None)
            reply = await responder.take(Request(Show("choices")))
            return replace(reply, reports=[*moves.excuse(campaign, caller, link), *reply.reports])
        pending = await load_draft(self.store, caller, link.draft, Pending)
        if pending.campaign not in (None, campaign.id):
            raise Refusal("That button belongs to another campaign.")
        # The draft's id stands in for the interaction's, so that a second tap is a repeat.
        if await self.store.has_interaction(campaign.id, link.draft):
            raise Refusal("That has already been done.")
        request = pending.request()
        request = replace(request, command=fit_for(campaign, request.command))
        if isinstance(link, Cancel):
            if campaign.lost:
                return Reply([said("Nothing was changed.", DAMAGED)])
            return await responder.give_back(request, responder.panel(request.actor, []))
        return await responder.take(request if link.actor is None else replace(request, actor=link.actor), link.draft)

    async def _linked(self, caller: Caller, link: Link) -> Campaign:
        campaign = await self.writer.remains(link.campaign)
        if not campaign.is_open_to(caller):
            raise Refusal("That button belongs to a campaign that you are not part of, or that has moved.")
        if campaign.lost and not isinstance(link, Resume | Cancel):
            raise Damaged
        return campaign

    async def _reachable(self, caller: Caller) -> list[Campaign]:
        """Return the campaign of the channel, or of the channel above a thread. In a DM, return the caller's.

        A side's channel leads to its campaign too, but keeps no stranger from the campaign above a thread.
        """
        if caller.guild is None or caller.channel is None:
            return await self._of_user(caller)
        hosts: list[Campaign] = []
        for channel in filter(None, (caller.channel, caller.parent)):
            if stored := await self.store.newest_in(channel):
                return [await damage.remains(self.store, stored)]
            hosts += [
                await self.writer.remains(c) for c in await self.store.campaigns_with_side_in(caller.guild, channel)
            ]
            if own := [campaign for campaign in hosts if caller.user in campaign.listing.users]:
                return own
        if hosts:
            return hosts
        raise Refusal(
            "There is no campaign in this channel. Use its own channel or a DM, or start one with /gm create."
        )

    async def _readable(self, caller: Caller) -> list[Campaign]:
        """Return those of the reachable campaigns that are whole, which may be none."""
        try:
            return [campaign for campaign in await self._reachable(caller) if not campaign.lost]
        except (Refusal, StorageError):
            return []

    async def _of_user(self, caller: Caller) -> list[Campaign]:
        campaigns = [await self.writer.remains(campaign) for campaign in await self.store.campaigns_of(caller.user)]
        campaigns = [campaign for campaign in campaigns if caller.guild in (None, campaign.desk.guild)]
        # A damaged one is offered with the rest, or what was meant for it would be done in another.
        if own := [campaign for campaign in campaigns if caller.user in campaign.listing.users]:
            return own
        if any(campaign.lost for campaign in campaigns):
            raise Damaged
        raise Refusal("You are not in any campaign. Join one in its channel, with /campaign join.")


def _why_not(campaign: Campaign, caller: Caller, kind: type[Command]) -> Refusal | None:
    """Return why a caller cannot give a kind of command in a campaign, if they cannot."""
    if campaign.lost:
        return Refusal(DAMAGED)
    if issubclass(kind, CampaignCommand):
        return kind.why_not(campaign, caller)
    if not campaign.rules.takes(kind):
        return Refusal(campaign.rules.foreign_command)
    return None if caller.user in campaign.listing.users else NotAllowed(playing.NOT_A_MEMBER)


def _fitting(campaigns: list[Campaign], caller: Caller, command: Command) -> list[Campaign]:
    """Narrow a person's campaigns by ever stricter tests, stopping short of one that none passes."""

    def can_take(campaign: Campaign) -> bool:
        if isinstance(command, CampaignCommand):
            return not command.why_not(campaign, caller)
        return isinstance(command, Show) or campaign.rules.takes(type(command))

    def asks_for_it(campaign: Campaign) -> bool:
        return playing.offers(campaign, campaign.desk.seats.get(caller.user, COORDINATOR), command)

    for test in (can_take, lambda campaign: campaign.game.step != OVER, asks_for_it):
        campaigns = list(filter(test, campaigns)) or campaigns
    return campaigns


def _labels(campaigns: list[Campaign]) -> list[str]:
    """Return the campaigns' names, oldest first, telling apart any that share one."""
    names = [campaign.desk.name + " (damaged)" * bool(campaign.lost) for campaign in campaigns]
    return [name + " (newer)" * names[:index].count(name) for index, name in enumerate(names)]


def _without_mentions(campaign: Campaign, command: Command) -> Command:
    """Where an option is an @mention of a player, put their faction's name."""
    for name, value in msgspec.structs.asdict(command).items():
        mention = isinstance(value, str) and re.fullmatch(r"\s*<@!?([0-9]{1,20})>\s*", value)
        if mention and (faction := campaign.desk.seats.get(int(mention[1]))):
            command = replace(command, **{name: campaign.game.name(faction)})
    return command


async def _answering(work: Awaitable[Reply], campaign: int | None = None) -> Reply:
    try:
        return await work
    except Refusal as refusal:
        return refused(refusal, *([panels.my_choices(campaign)] if campaign else []))
    except StorageError as error:
        log.error("The database failed: %s", error)
        return refused(Refusal("Not saved: Warroom cannot use its database just now. Please try again in a minute."))
