"""Timing a request in a live campaign, several times over and without leaving a trace in it."""

from contextlib import nullcontext
from itertools import cycle
from statistics import median_low
from time import perf_counter
from typing import NamedTuple

from benchmarks.checkpoints import Checkpoints
from bot.campaigns.replies import Reply, Show
from bot.ui import components
from bot.ui.messages import messages
from engine.game import Query
from tests.support.service_harness import is_refusal, text_of

MOST_TRIES, FEWEST_TRIES, PATIENCE = 6, 3, 0.02
KEYSTROKES = ("", "a", "fa", "unit 1", "qzx")


class Timing(NamedTuple):
    """The time to the reply as rendered for Discord, and to the synced commit if there was one."""

    reply: Reply
    rendered: float
    committed: float | None
    closed: bool


class Stopwatch:
    def __init__(self, service, bench):
        self.service, self.bench, self.checkpoints = service, bench, Checkpoints(service)

    async def command(self, user, command, actor=None):
        """Time a command's last tap, which may be a Confirm. Return None if it is refused."""
        service, reads = self.service, isinstance(command, Show | Query)
        timing = await self.time(lambda: service.ask(user, command, actor), reads)
        while timing and (links := [button.link for button in timing.reply.buttons if button.label == "Confirm"]):
            timing = await self.time(lambda: service.campaigns.follow(service.caller(user), links[0]))
        return timing

    async def typing(self, complete):
        """Time an autocomplete, over a few things that might have been typed."""
        keystrokes = cycle(KEYSTROKES)
        return (await self.time(lambda: complete(next(keystrokes)), reads=True)).rendered

    async def time(self, work, reads=False):
        """Return the median of some tries, but for the first, which may import something. None if it is refused.

        The unit is the floor as timed straight after, so that drift in the machine cancels out.
        """
        before, timings, spent = None if reads else await self.service.campaign(), [], 0
        async with nullcontext() if reads else self.checkpoints.saved() as restore:
            while len(timings) < self.bench.size(FEWEST_TRIES if spent > PATIENCE else MOST_TRIES, 2):
                timings.append(timing := await self.once(work, before))
                spent += timing.rendered * (len(timings) > 1)
                if timing.committed:
                    await restore()
                if isinstance(timing.reply, Reply) and is_refusal(timing.reply):
                    assert "incident" not in text_of(timing.reply)
                    return None
        timings, floor = timings[1:], self.bench.floor.now()
        committed = timings[0].committed and median_low(timing.committed for timing in timings) / floor
        return timings[0]._replace(
            rendered=median_low(timing.rendered for timing in timings) / floor, committed=committed
        )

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
