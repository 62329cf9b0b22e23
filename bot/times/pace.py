"""How long a step stays open."""

import re
from typing import NamedTuple

from msgspec import Struct

from bot.times import moments
from bot.times.hours import has_clock, split_clock
from bot.times.moments import DAY, HOUR, MINUTE, WEEK
from bot.times.zones import ZONE_ADVICE, split_zone
from engine.refusal import Refusal, Unreadable
from engine.wording import quoted

SHORTEST_STEP = 5 * MINUTE
LONGEST_STEP = 60 * DAY
NAMED_SPANS = {"day": DAY, "daily": DAY, "week": WEEK, "weekly": WEEK}
LEAST_NOTICE = 6 * HOUR
"""A step that opens closer than this to the weekly closing time runs until the week after."""


class Rolling(Struct, tag="rolling", frozen=True):
    """The same span for each step."""

    seconds: int

    def deadline(self, now: int, announcing: bool) -> int:
        return now + self.seconds

    def __str__(self) -> str:
        return f"{moments.span_text(self.seconds)} for each step"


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

    def deadline(self, now: int, announcing: bool) -> int:
        if announcing and self.opens:
            return moments.next_weekly(now, *self.opens, self.zone)
        return moments.next_weekly(now + LEAST_NOTICE, *self.closes, self.zone)

    def __str__(self) -> str:
        opening = f"rounds open on {self.opens} and " if self.opens else ""
        return f"{opening}steps close on {self.closes}, {self.zone} time"


Pace = Rolling | Weekly


def read_pace(text: str, usual_zone: str | None) -> Pace | None:
    """Read `off`, `48h`, `Fri 20:00 Europe/London` or `Mon 08:00 to Fri 20:00 Europe/London`."""
    tidy = moments.tidy(text)
    if tidy in ("off", "none", "no"):
        return None
    every = tidy.removeprefix("every ")
    if (span := NAMED_SPANS.get(every) or moments.read_span(every)) is not None:
        if not SHORTEST_STEP <= span <= LONGEST_STEP:
            raise Refusal(
                f"A step can last from {moments.span_text(SHORTEST_STEP)} to {moments.span_text(LONGEST_STEP)}."
            )
        return Rolling(span)
    rest, zone = split_zone(tidy)
    parts = re.split(r"\b(?:to|until|till)\b|[-–]", rest.removeprefix("from "))
    # A round may well open at 8:00 in the morning, but that is no likelier an hour for it to close than 8 at night.
    days = [split_clock(part, strict=part == parts[-1]) if has_clock(part) else ("", 0) for part in parts]
    if not zone:
        moments.require_no_stray_zone(days[-1][0])
    slots = [
        Slot((weekday + minute * MINUTE // DAY) % 7, minute % (DAY // MINUTE))
        for day, minute in days
        if (weekday := moments.read_weekday(day)) is not None
    ]
    if len(slots) != len(parts) or len(slots) > 2:
        raise Unreadable(
            f"I cannot read {quoted(text)} as a pace. Try off, 48h, Fri 20:00 Europe/London, "
            "or Mon 08:00 to Fri 20:00 Europe/London."
        )
    if not (zone := zone or usual_zone):
        raise Refusal(ZONE_ADVICE)
    return Weekly(zone, slots[-1], slots[0] if len(slots) == 2 else None)
