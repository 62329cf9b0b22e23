"""A time that comes round: every Thursday, every other one, the first of each month, or monthly."""

import re
from datetime import date, datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from dateutil import rrule
from dateutil.relativedelta import relativedelta
from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.times import moments
from bot.times.hours import has_clock, split_clock
from bot.times.zones import ZONE_ADVICE
from engine.refusal import OutOfRange, Refusal, require_within
from engine.wording import quoted

END_OF_DAY = 23 * 60 + 59
MOST_WEEKS = 8
FURTHEST_START = 60
"""In days, before or after today."""
PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}
NUMBERS = {"other": 2, "alternate": 2, "two": 2, "three": 3, "four": 4} | {word: n for n, word in PLACES.items()}
FILLER = r"\b(on|at|the|of|in|each|every|once|a)\b"
SPELLINGS = (
    ("fortnight(ly)?|bi-?weekly", "2 week"),
    ("^(1|one) month$", "month"),
    ("^(end|last day) month", "last month"),
)
STARTING = r"\b(?:starting|beginning|from)\b(?: from\b| on\b)?"


class Recurrence(Struct, tag="recurrence", frozen=True, omit_defaults=True):
    """Its first day is the anchor, which gives the weekday or the day of the month."""

    zone: str
    first: Annotated[int, Meta(ge=date(2000, 1, 1).toordinal(), le=date(2200, 1, 1).toordinal())]
    """The ordinal of that day."""
    minute: Annotated[int, Meta(ge=0, lt=48 * 60)]
    weeks: Annotated[int, Meta(ge=0, le=MOST_WEEKS)] = 0
    """The weeks between two times, or 0 if it is monthly."""
    place: Annotated[int, Meta(ge=-1, le=4)] = 0
    """Which such weekday of the month it falls on, or 0 if it keeps its date."""

    def after(self, moment: int) -> int:
        """Return its first time after a moment. Days are counted on the wall clock, so the hour never drifts."""
        start, time = datetime.fromordinal(self.first), timedelta(minutes=self.minute)
        if self.weeks:
            days = rrule.rrule(rrule.WEEKLY, start, self.weeks)
        elif self.place:
            days = rrule.rrule(rrule.MONTHLY, start, byweekday=rrule.weekday(start.weekday(), self.place))
        else:
            # A month without that date has its last day instead.
            days = rrule.rrule(rrule.MONTHLY, start, bymonthday=range(min(start.day, 28), start.day + 1), bysetpos=-1)
        times = (int((day + time).replace(tzinfo=ZoneInfo(self.zone)).timestamp()) for day in days)
        return next(at for at in times if at > moment)

    def __str__(self) -> str:
        first = date.fromordinal(self.first)
        weekday = moments.WEEKDAYS[first.weekday()].title()
        hour = f"{self.minute // 60 % 24:02}:{self.minute % 60:02}" + " that night" * (self.minute > END_OF_DAY)
        if self.weeks == 1:
            return f"{weekday} {hour}, {self.zone} time"
        if self.weeks:
            days = f"every other {weekday}" if self.weeks == 2 else f"every {self.weeks} weeks on {weekday}"
        else:
            days = f"the {PLACES[self.place]} {weekday} of each month" if self.place else f"monthly on day {first.day}"
        return f"{days} at {hour}, {self.zone} time, from {first.day} {first:%B %Y}"


def read_recurrence(text: str, zone: str | None, now: int, after: int) -> Recurrence | None:
    """Read a tidy text without its zone, or return None. Unless it names its first day, it begins `after` a moment."""
    text, *starts = re.split(STARTING, text.removeprefix("from "), maxsplit=1)
    start, is_timed = "".join(starts), has_clock(" ".join([text, *starts]))
    minute = END_OF_DAY
    if has_clock(text):
        text, minute = split_clock(text)
    elif is_timed:
        start, minute = split_clock(start)
    if not (shape := _read_days(" ".join(re.sub(FILLER, " ", text).split()))):
        return None
    if is_timed and not zone:
        raise Refusal(ZONE_ADVICE)
    weeks, weekday, number = shape
    zone = zone or "UTC"
    today = moments.start_of_day(now, zone)
    pattern = Recurrence(zone, today.toordinal(), minute, weeks, 0 if weekday is None else number)

    def fits(day: datetime) -> bool:
        if weekday is None:
            return number in (0, day.day)
        is_last = (day + timedelta(weeks=1)).month != day.month
        return day.weekday() == weekday and number in (0, (day.day + 6) // 7, -1 * is_last)

    if starts:
        first = _read_start(start.strip(), today)
        if not fits(first):
            name = f"{moments.WEEKDAYS[first.weekday()].title()} {first.day} {first:%B}"
            raise Refusal(f"{name} does not fit {quoted(text.strip())}. Start on one of its days.")
    elif weekday is None and not number:
        # With no day named, it keeps the day on which it begins, and first comes round after a whole period.
        first = moments.start_of_day(after, zone) + timedelta(weeks=weeks)
        first += relativedelta(months=0 if weeks else 1)
    else:
        days = (moments.start_of_day(after, zone) + timedelta(days=ahead) for ahead in range(-1, 100))
        first = next(day for day in days if fits(day) and (day + timedelta(minutes=minute)).timestamp() > after)
    return replace(pattern, first=first.toordinal())


def _read_days(text: str) -> tuple[int, int | None, int] | None:
    """Return the weeks between times (0 for a month), any weekday, and its place in the month or else any date."""
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    if re.search(r"\b(first|second|1st|2nd) (and|&) (third|fourth|last|3rd|4th)\b|\btwice month", text):
        raise Refusal("A calendar cannot come round twice a month. The nearest is a fortnight: every other Thu.")
    words = [word.removesuffix("s") for word in text.split()]
    weekdays = [day for word in words if (day := moments.read_weekday(word)) is not None]
    units = {word.removesuffix("ly") for word in words} & {"week", "month"}
    numbers = [NUMBERS[word] for word in words if word in NUMBERS]
    numbers += [int(match[1]) for word in words if (match := re.fullmatch("([0-9]{1,2})(st|nd|rd|th)?", word))]
    if len(weekdays) > 1 or len(numbers) > 1 or len(units) > 1 or len(weekdays + numbers) + len(units) != len(words):
        return None
    weekday, number = next(iter(weekdays), None), next(iter(numbers), None)
    is_count = any(word.isdigit() or word in ("other", "alternate", "two", "three", "four") for word in words)
    if weekday is not None and number in PLACES and not (units or is_count) and moments.read_weekday(words[0]) is None:
        if number not in (1, -1):
            name = moments.WEEKDAYS[weekday].title()
            choice = f"“every {number} weeks on {name}” or “{PLACES[number]} {name} of the month”"
            raise Refusal(f"People mean two things by {quoted(text)}. Write {choice}.")
        units = {"month"}
    if units == {"month"}:
        # "2 months" and "every other month" are not dates.
        if (is_count and not (weekday is None and re.fullmatch("monthly [0-9]+", text))) or (weekdays and not numbers):
            return None
        if weekday is not None and number not in PLACES:
            raise OutOfRange("Not every month has that day. Name its first, second, third, fourth or last.")
        date = 31 if number == -1 and weekday is None else number
        if weekday is None and date is not None:
            require_within(date, 1, 31, "The day of the month")
        return 0, weekday, date or 0
    # "Thu 14" may be a date.
    if not (units or weekdays) or (numbers and not units and not {"other", "alternate"} & set(words)):
        return None
    weeks = 1 if number is None else number
    require_within(weeks, 1, MOST_WEEKS, "The number of weeks")
    return weeks, weekday, 0


def _read_start(text: str, today: datetime) -> datetime:
    if (weekday := moments.read_weekday(text.removeprefix("next "))) is not None:
        soonest = today + timedelta(days=text.startswith("next "))
        return soonest + timedelta(days=(weekday - soonest.weekday()) % 7)
    ahead = {"today": 0, "tomorrow": 1}
    first = today + timedelta(days=ahead[text]) if text in ahead else moments.read_date(text, today)
    if abs((first - today).days) > FURTHEST_START:
        raise OutOfRange(f"A calendar starts within {FURTHEST_START} days of today, and {quoted(text)} does not.")
    return first
