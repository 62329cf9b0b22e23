"""Timing a request in a live campaign, several times over and without leaving a trace in it."""

from contextlib import contextmanager
from statistics import median
from time import perf_counter
from typing import NamedTuple

from bot.campaigns.replies import Reply
from bot.ui import components
from bot.ui.messages import messages
from tests.support.office import is_refusal

REPEATS, PATIENCE = 9, 0.1


class Timing(NamedTuple):
    """Seconds to the reply as rendered for Discord, and to the synced commit if there was one."""

    reply: Reply
    rendered: float
    committed: float | None
    closed: bool


class Stopwatch:
    def __init__(self, office, eraser, campaign):
        self.office, self.eraser, self.campaign = office, eraser, campaign

    @contextmanager
    def taken_back(self, to):
        """Erase the revisions that are made within."""
        yield
        self.eraser.execute("DELETE FROM revisions WHERE campaign_id = ? AND number > ?", (self.campaign.id, to))

    async def command(self, user, command, actor=None, repeats=REPEATS):
        """Time a command's last tap, which may be a Confirm. Return None if it is refused."""
        office = self.office
        timing = await self.time(lambda: office.ask(user, command, actor), repeats)
        while timing and (links := [button.link for button in timing.reply.buttons if button.label == "Confirm"]):
            timing = await self.time(lambda: office.campaigns.follow(office.caller(user), links[0]), repeats)
        return timing

    async def time(self, work, repeats=REPEATS):
        """Return the median of some tries, but for the first, which may import something. None if it is refused."""
        before, begun, timings = await self.office.campaign(), perf_counter(), []
        while len(timings) < min(2, repeats) or (len(timings) < repeats and perf_counter() - begun < PATIENCE):
            with self.taken_back(before.number):
                timings.append(await self.once(work, before))
            if isinstance(timings[0].reply, Reply) and is_refusal(timings[0].reply):
                return None
        timings = timings[1:] or timings
        committed = timings[0].committed and median(timing.committed for timing in timings)
        return timings[0]._replace(rendered=median(timing.rendered for timing in timings), committed=committed)

    async def once(self, work, before):
        commits = []
        self.office.campaigns.writer.on_commit = lambda *_: commits.append(perf_counter() - start)
        start = perf_counter()
        reply = await work()
        if isinstance(reply, Reply):
            components.modal(reply.form) if reply.form else messages(reply)
        rendered = perf_counter() - start
        closed = bool(commits) and (await self.office.campaign()).desk.opening > before.desk.opening
        return Timing(reply, rendered, commits[0] if commits else None, closed)
