"""Timing a request in a live campaign, several times over and without leaving a trace in it."""

from contextlib import asynccontextmanager
from itertools import cycle
from statistics import median
from time import perf_counter
from typing import NamedTuple

from sqlalchemy import text

from bot.campaigns.replies import Reply
from bot.ui import components
from bot.ui.messages import messages
from tests.support.service_harness import is_refusal, text_of

REPEATS, FEWEST_REPEATS, PATIENCE = 9, 4, 0.1
KEYSTROKES = ("", "a", "fa", "unit 1", "qzx")
ERASE = text("DELETE FROM revisions WHERE campaign_id = :campaign AND number > :to")


class Timing(NamedTuple):
    """The time to the reply as rendered for Discord, and to the synced commit if there was one."""

    reply: Reply
    rendered: float
    committed: float | None
    closed: bool


class Stopwatch:
    def __init__(self, service, campaign, floor):
        self.service, self.campaign, self.floor = service, campaign, floor

    @asynccontextmanager
    async def taken_back(self, to):
        """Erase the revisions that are made within."""
        yield
        await self.service.store.database.run(ERASE, campaign=self.campaign.id, to=to)

    async def command(self, user, command, actor=None):
        """Time a command's last tap, which may be a Confirm. Return None if it is refused."""
        service = self.service
        timing = await self.time(lambda: service.ask(user, command, actor))
        while timing and (links := [button.link for button in timing.reply.buttons if button.label == "Confirm"]):
            timing = await self.time(lambda: service.campaigns.follow(service.caller(user), links[0]))
        return timing

    async def typing(self, complete):
        """Time an autocomplete, over a few things that might have been typed."""
        keystrokes = cycle(KEYSTROKES)
        return (await self.time(lambda: complete(next(keystrokes)))).rendered

    async def time(self, work):
        """Return the median of some tries, but for the first, which may import something. None if it is refused.

        The unit is the floor as timed straight after, so that drift in the machine cancels out.
        """
        before, begun, timings = await self.service.campaign(), perf_counter(), []
        while len(timings) < (REPEATS if perf_counter() - begun < PATIENCE else FEWEST_REPEATS):
            async with self.taken_back(before.number):
                timings.append(await self.once(work, before))
            if isinstance(timings[0].reply, Reply) and is_refusal(timings[0].reply):
                assert "incident" not in text_of(timings[0].reply)
                return None
        timings, floor = timings[1:], self.floor.now()
        committed = timings[0].committed and median(timing.committed for timing in timings) / floor
        return timings[0]._replace(rendered=median(timing.rendered for timing in timings) / floor, committed=committed)

    async def once(self, work, before):
        commits = []
        self.service.campaigns.writer.on_commit = lambda *_: commits.append(perf_counter() - start)
        start = perf_counter()
        reply = await work()
        if isinstance(reply, Reply):
            components.modal(reply.modal) if reply.modal else messages(reply)
        rendered = perf_counter() - start
        closed = bool(commits) and (await self.service.campaign()).desk.opening > before.desk.opening
        return Timing(reply, rendered, commits[0] if commits else None, closed)
