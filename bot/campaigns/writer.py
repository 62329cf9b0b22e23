"""The one way in which a campaign changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.campaigns.commands import last_battle
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.clock import Crash
from bot.campaigns.commands.lifecycle import Founding, vacancy
from bot.campaigns.replies import Caller, Receipt, Reply
from bot.campaigns.state import damage
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.drafts import Request
from bot.campaigns.writing import limits, playing
from bot.campaigns.writing.closing import carry_on, closes_now
from bot.campaigns.writing.operations import Append, Relocate, Remove, Rewrite
from bot.campaigns.writing.update import NeedsConfirm, Update
from bot.incidents import log_incident
from bot.store.database import Conflict, StorageError, Unanswered
from bot.store.queries import Listing, Store, Stored
from engine import saves
from engine.game import COORDINATOR
from engine.refusal import Refusal
from engine.reports import Report

SYSTEM = Caller(0)
"""The caller of what the clock and the courier ask for."""

IN_DOUBT = "Perhaps not saved: Warroom lost its database while saving. In a minute, /todo shows how things stand."

MOST_TRIES = 100
"""Each lost race is somebody else's command saved, so no real one is lost this often in a row."""

Outcome = tuple[Campaign, Receipt | Reply]


class Writer:
    """Applies requests and commits their revisions. `on_commit` hears of each campaign that has changed."""

    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self.store = store
        self.now = now
        self.on_commit: Callable[[int, bool], None] = lambda campaign, relisted: None
        self.on_receipt: Callable[[int, int, int], None] = lambda campaign, user, revision: None
        """Hears of each revision whose maker is about to be shown their own choices."""
        self.on_delete: Callable[[int, bytes | None, Report], None] = lambda campaign, progress, farewell: None
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self, campaign: int) -> Campaign:
        return await Campaign.read(self.store, await self._newest(campaign))

    async def remains(self, campaign: int) -> Campaign:
        """Load a campaign, or what is left of a damaged one."""
        return await damage.remains(self.store, await self._newest(campaign))

    async def require_room(self, caller: Caller) -> int | None:
        """Refuse a place that cannot take a new campaign. Return the finished one that would make way, if any."""
        if caller.guild is None or caller.channel is None:
            raise Refusal("A campaign lives in a server. Use this in the channel or thread where it will be played.")
        replaces = await vacancy(self.store, caller.channel)
        await limits.require_room_for_campaign(self.store, caller.guild)
        return replaces

    async def found(self, caller: Caller, command: Founding) -> Outcome:
        """Put a new or restored campaign in the caller's channel."""
        replaces = await self.require_room(caller)
        assert caller.guild is not None
        assert caller.channel is not None
        update, receipt = await command.begin(self.store, caller, caller.guild, caller.channel, self.now())
        await limits.require_room_for_files(self.store, caller.guild, update.files)
        delivered = update.campaign.number
        update.end_revision()
        carry_on(update, closes_now(update))
        campaign = update.campaign
        try:
            campaign.id = await self.store.create(campaign.listing, update.revisions, update.files, replaces, delivered)
        except Conflict as conflict:
            raise Refusal("A campaign has just been put in this channel. Use another, or a thread.") from conflict
        except Unanswered as error:
            raise Refusal(IN_DOUBT) from error
        self.on_commit(campaign.id, True)
        return campaign, Receipt(receipt)

    async def write(self, campaign: Campaign, caller: Caller, request: Request) -> Outcome:
        """Apply a request to the newest revision. Those who lose a race queue up and try again."""
        try:
            return await self._attempt(campaign, caller, request)
        except Conflict:
            queue = self._queues.setdefault(campaign.id, asyncio.Lock())
        async with queue:
            for _ in range(MOST_TRIES):
                if await self.store.has_interaction(campaign.id, caller.interaction):
                    raise Refusal("That has already been done.")
                with suppress(Conflict):
                    return await self._attempt(await self.load(campaign.id), caller, request)
        raise StorageError(f"campaign {campaign.id} met a taken key {MOST_TRIES} times in a row")

    async def _newest(self, campaign: int) -> Stored:
        stored = await self.store.newest(campaign)
        if stored is None:
            raise Refusal("That campaign has been deleted.")
        return stored

    async def _attempt(self, campaign: Campaign, caller: Caller, request: Request) -> Outcome:
        if request.opening not in (None, campaign.desk.opening):
            raise playing.stale(campaign)
        listing = campaign.listing
        update = Update(campaign, caller, self.store, self.now(), request.confirmed)
        try:
            receipt = await _apply(update, request)
        except (Refusal, NeedsConfirm, StorageError):
            raise
        except Exception as error:
            if isinstance(request.command, Crash):
                raise
            incident = log_incident(error)
            await self._attempt(await self.load(campaign.id), SYSTEM, Request(Crash(incident)))
            fault = f"Warroom met a fault (incident {incident}). Nothing was changed, and the campaign is paused."
            raise Refusal(fault) from None
        await limits.require_room_for_files(self.store, listing.guild, update.files)
        try:
            await self._commit(update, listing)
        except Unanswered as error:
            self.on_commit(campaign.id, True)
            if caller == SYSTEM:
                raise
            raise Refusal(IN_DOUBT) from error
        if isinstance(receipt, Receipt) and request.actor in (None, COORDINATOR, campaign.desk.seats.get(caller.user)):
            for revision in update.revisions:
                self.on_receipt(campaign.id, caller.user, revision.number)
        return campaign, receipt

    async def _commit(self, update: Update, before: Listing) -> None:
        campaign, listing = update.campaign, update.campaign.listing
        match update.operation:
            case Append():
                await self.store.append(campaign.id, update.revisions, before, listing, update.files)
            case Relocate(replaces):
                await self.store.move(campaign.id, update.revisions, listing, replaces)
            case Rewrite(earlier):
                await self.store.rewrite(campaign.id, earlier, update.revisions, listing)
            case Remove(farewell):
                _, progress = await self.store.delivery(campaign.id)
                await self.store.delete(campaign.id)
                self.on_delete(campaign.id, progress, farewell)
        self.on_commit(campaign.id, listing != before or bool(campaign.lost))
        campaign.lost = 0


async def _apply(update: Update, request: Request) -> Receipt | Reply:
    command, campaign, caller = request.command, update.campaign, update.caller
    if not isinstance(command, CampaignCommand):
        assert request.actor is not None
        if request.actor == COORDINATOR and type(command) in campaign.rules.verdicts:
            return await last_battle.settle(update, command)
        return playing.play(update, request.actor, command)
    if refusal := command.why_not(campaign, caller):
        raise refusal
    before = saves.save(update.game)
    receipt = await command.apply(update)
    effects = update.effects
    if command.undoable and not effects.undone and saves.save(update.game) != before:
        effects.is_move = True
    update.end_revision()
    carry_on(update, closes_now(update), may_close=not effects.undone)
    return Receipt(receipt, effects.shown) if isinstance(receipt, str) else receipt
