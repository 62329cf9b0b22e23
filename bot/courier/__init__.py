"""Delivers notices after their commit: at least once, in order for each destination, and never in the way of play."""

import asyncio
from contextlib import suppress

import discord

from bot.campaigns.replies import Reply
from bot.campaigns.screens import mail as mailroom
from bot.campaigns.screens.mail import Agenda, Progress
from bot.campaigns.writer import Writer
from bot.courier.delivery import Delivery, message_at
from bot.courier.dms import Opener
from bot.courier.events import Events, synchronise
from bot.courier.faults import ignore_permanent_failure
from bot.courier.lease import Lease
from bot.courier.redraws import Redraws
from bot.courier.status import StatusMessage
from bot.courier.throttle import Throttle
from bot.jobs import SWEEP, Jobs, TryAgain
from bot.ui.messages import single_message
from bot.ui.rejections import FAILURES, describe
from engine.reports import Report

PATIENCE = 1
"""The seconds for which a campaign's destinations wait for the slowest of them."""
EVENTS = 0
"""The destination that stands for the server's scheduled events."""


class Courier:
    """Each campaign is a job of its own, and each destination a lane in it, so that a stuck one delays no other."""

    def __init__(self, client: discord.Client, writer: Writer, throttle: Throttle, share: float) -> None:
        self._client = client
        self._writer = writer
        self._store = writer.store
        self._throttle = throttle
        self._has_peers = share < 1
        self._opener = Opener(client, share)
        self._door = asyncio.Lock()
        self._farewells: dict[int, tuple[Progress, Report]] = {}
        self._shown: dict[int, set[tuple[int, int]]] = {}
        self.jobs = Jobs(self._deliver, self._admit)
        self.sweeps = Jobs(self._sweep)
        self.redraws = Redraws(writer, self.jobs.wake)

    def take_leave(self, campaign: int, progress: bytes | None, farewell: Report) -> None:
        """Have a deleted campaign's status message say so, and remove its events. Nothing of that is kept in SQL."""
        self._farewells[campaign] = Progress.of(progress), farewell

    def note_receipt(self, campaign: int, user: int, revision: int) -> None:
        """Spare somebody the DM that would repeat their receipt. After a crash, which may lose that, it is sent."""
        self._shown.setdefault(campaign, set()).add((user, revision))

    async def stop(self) -> None:
        await self.sweeps.stop()
        await self.jobs.stop()

    async def _sweep(self, _: int) -> float | None:
        """Take up whatever a process left undelivered when it stopped."""
        for campaign in await self._store.undelivered():
            self.jobs.wake_if_idle(campaign)
        return SWEEP if self._has_peers else None

    async def _admit(self) -> None:
        """Collect mail no faster than Discord takes it, so that a backlog waits in SQL and not in memory."""
        async with self._door:
            pass
        await self._throttle.drain()

    async def _deliver(self, campaign: int) -> float | None:
        await self.redraws.wait(campaign)
        shown = self._shown.pop(campaign, set())
        if campaign in self._farewells:
            await self._clear_away(campaign)
            return None
        async with Lease(self._writer, campaign, self._has_peers) as lease:
            async with self._door:
                if not await lease.take():
                    return PATIENCE if await self._is_behind(campaign) else None
                mail = await mailroom.collect(self._store, campaign, shown=shown)
            self.redraws.note(campaign, mail.progress if mail else Progress())
            if mail:
                await self._deliver_all(Delivery(self._client, self._writer, self._opener, lease, mail))
        # A long delivery takes in new mail as it goes, but not redraws, which might cross with its own edits.
        return 0 if campaign in self.redraws.unnoted else None

    async def _clear_away(self, campaign: int) -> None:
        progress, farewell = self._farewells[campaign]
        if status := progress.status:
            progress.status = None
            with suppress(*FAILURES):
                await message_at(self._client, *status).edit(**single_message(Reply([farewell])).for_edit())
        if progress.events:
            try:
                removal = synchronise(self._client, progress.events.guild, campaign, Agenda(), self._writer.now())
                await ignore_permanent_failure(removal, f"the removal of campaign {campaign}'s events")
            except FAILURES as failure:
                raise TryAgain(f"deleted campaign {campaign} met {describe(failure)}") from failure
        del self._farewells[campaign]

    async def _is_behind(self, campaign: int) -> bool:
        newest = await self._store.newest(campaign)
        delivered, _ = await self._store.delivery(campaign)
        return newest is not None and (newest.number > delivered or campaign in self.redraws.unnoted)

    async def _deliver_all(self, delivery: Delivery) -> None:
        """Keep a lane going to each destination that is behind, until each has caught up or failed."""
        lanes: dict[int, asyncio.Task[None]] = {}
        failures: dict[int, BaseException] = {}
        status, events = StatusMessage(self._client, delivery), Events(self._client, delivery, self._writer.now())
        try:
            while True:
                for destination in delivery.behind() - lanes.keys() - failures.keys():
                    lanes[destination] = asyncio.create_task(delivery.catch_up(destination))
                if lanes:
                    await self._attend(delivery, lanes, failures)
                channel = delivery.mail.channel
                if channel not in {*lanes, *failures, *delivery.behind()} and status.is_behind():
                    lanes[channel] = asyncio.create_task(status.catch_up())
                if EVENTS not in {*lanes, *failures} and events.is_behind():
                    lanes[EVENTS] = asyncio.create_task(events.catch_up())
                if not lanes and delivery.behind() <= failures.keys():
                    break
        except Exception:
            # A request is not cancelled: in a global rate limit, that would leave discord.py waiting for ever.
            await asyncio.gather(*lanes.values(), return_exceptions=True)
            raise
        finally:
            for lane in lanes.values():
                lane.cancel()
        await delivery.save(complete=not failures)
        for failure in failures.values():
            if isinstance(failure, FAILURES):
                raise TryAgain(f"campaign {delivery.mail.campaign} met {describe(failure)}")
            raise failure

    async def _attend(
        self, delivery: Delivery, lanes: dict[int, asyncio.Task[None]], failures: dict[int, BaseException]
    ) -> None:
        """Wait a little for the lanes. If one is stuck, fetch the others' new mail meanwhile."""
        await asyncio.wait(lanes.values(), timeout=PATIENCE)
        for destination in [destination for destination, lane in lanes.items() if lane.done()]:
            if failure := lanes.pop(destination).exception():
                failures[destination] = failure
        await delivery.lease.renew()
        campaign = delivery.mail.campaign
        if lanes and campaign not in self._farewells and self.jobs.was_woken(campaign):
            progress, shown = delivery.mail.progress, self._shown.pop(campaign, set())
            delivery.mail = await mailroom.collect(self._store, campaign, progress, shown) or delivery.mail
