"""How long a step stays open."""

from typing import NamedTuple

from msgspec import Struct

from bot.times import moments
from bot.times.moments import DAY, HOUR, MINUTE
from bot.times.recurrences import Recurrence
from engine.game import ANNOUNCEMENT

SHORTEST_STEP = 5 * MINUTE
LONGEST_STEP = 60 * DAY
A_BATTLE = 3 * HOUR
"""The time that is allowed for fighting one."""
LEAST_NOTICE = 6 * HOUR
"""A step that opens closer than this to its closing time runs until the next."""


class Rolling(Struct, tag="rolling", frozen=True):
    """The same span for each step."""

    seconds: int

    def after(self, moment: int) -> int:
        return moment + self.seconds

    def __str__(self) -> str:
        return moments.span_text(self.seconds)


class Slot(NamedTuple):
    """A time of the week."""

    weekday: int
    minute: int

    def __str__(self) -> str:
        return f"{moments.WEEKDAYS[self.weekday].title()} {self.minute // 60:02}:{self.minute % 60:02}"


class Weekly(Struct, tag="weekly", frozen=True):
    """Steps close at one time of the week. A finished round is announced, and the next opens, at another."""

    zone: str
    closes: Slot
    opens: Slot | None = None

    def after(self, moment: int) -> int:
        return moments.next_weekly(moment, *self.closes, self.zone)

    def __str__(self) -> str:
        return f"{self.closes}, {self.zone} time"


Timing = Rolling | Weekly | Recurrence
A_DAY = Rolling(DAY)


class Calendar(Struct, tag="calendar", frozen=True):
    """Some steps have a time of their own."""

    steps: dict[str, Timing]
    others: Timing = A_DAY


Pace = Timing | Calendar


def timing_of(pace: Pace, step: str) -> Timing:
    """Return when a step closes. A finished round waits a day at most, unless the pace gives it a time."""
    if isinstance(pace, Calendar):
        return pace.steps.get(step) or timing_of(pace.others, step)
    if step != ANNOUNCEMENT or (isinstance(pace, Rolling) and pace.seconds < DAY):
        return pace
    return Weekly(pace.zone, pace.opens) if isinstance(pace, Weekly) and pace.opens else A_DAY


def deadline_of(pace: Pace, step: str, opened: int) -> int:
    """Return the deadline of a step that opens at some moment."""
    timing = timing_of(pace, step)
    return timing.after(opened if isinstance(timing, Rolling) else opened + notice_for(step))


def notice_for(step: str) -> int:
    return 0 if step == ANNOUNCEMENT else LEAST_NOTICE


def describe(pace: Pace | None) -> str:
    """Return a pace in words, with what it does about the steps that it does not name."""
    if pace is None:
        return "no deadlines"
    if isinstance(pace, Calendar):
        named = [f"{step}: {timing}" for step, timing in pace.steps.items() if step != ANNOUNCEMENT]
        steps = "; ".join([*named, f"{'any other' if named else 'each'} step: {pace.others}"])
    else:
        steps = f"{pace} for each step" if isinstance(pace, Rolling) else f"each step closes {pace}"
    wait = timing_of(pace, ANNOUNCEMENT)
    return f"{steps}. A finished round is announced {'within' if isinstance(wait, Rolling) else 'by'} {wait}"
