"""Times as people type them."""

import re
import warnings
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.times.hours import split_clock
from bot.times.zones import ZONE_ADVICE, split_zone, unknown_zone
from engine.refusal import Ambiguous, OutOfRange, Refusal, Unreadable
from engine.wording import count, quoted

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 604800
LONGEST_TIME = 100
UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), WEEK),
}
SPAN = r"([0-9]{1,6}(?:\.[0-9]+)?|an?\b|one\b) ?([a-z]+)[ ,]*(?:and )?"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def tidy(text: str, longest: int = LONGEST_TIME) -> str:
    """Return a typed time in lower case with single spaces, or refuse it as too long."""
    if len(text) > longest:
        raise OutOfRange(f"A time can have {longest} characters at most, and that one has {len(text)}.")
    spaced = " ".join(text.lower().replace("−", "-").split())
    return re.sub(r"\b(12 )?midnight\b", "23:59", re.sub(r"\b(12 )?(noon|midday)\b", "12:00", spaced))


def read_span(text: str) -> int | None:
    """Return the seconds in `48h`, `2 days` or `1d 12h`, or None if text is no span."""
    parts = re.findall(SPAN, text)
    if not parts or re.sub(SPAN, "", text) or any(unit not in UNITS for _, unit in parts):
        return None
    return round(sum((float(number) if number[0].isdigit() else 1) * UNITS[unit] for number, unit in parts))


def span_text(seconds: int) -> str:
    """Return a span in the largest unit that measures it whole."""
    size, name = next(
        unit for unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")) if not seconds % unit[0]
    )
    return count(seconds // size, name)


def read_weekday(text: str) -> int | None:
    """Return 0 for Monday, from `mon`, `Monday` or `Mondays`."""
    word = text.rstrip("s.")
    return next((day for day, name in enumerate(WEEKDAYS) if len(word) >= 3 and name.startswith(word)), None)


def next_weekly(after: int, weekday: int, minute: int, zone: str) -> int:
    """Return the first moment after another at which a zone's clocks show that day and time."""
    midnight = start_of_day(after, zone)
    first = midnight + timedelta(days=(weekday - midnight.weekday()) % 7, minutes=minute)
    return next(at for weeks in (-1, 0, 1) if (at := int((first + timedelta(weeks=weeks)).timestamp())) > after)


def require_no_stray_zone(day: str) -> None:
    """Refuse what follows a day that is clear without it, since that can only be meant for a zone."""
    first, _, rest = day.removeprefix("next ").partition(" ")
    is_clear = first in ("today", "tomorrow") or read_weekday(first) is not None
    if is_clear and rest.replace(" ", "").isalpha() and not _is_about_a_date(rest.split()[-1]):
        raise unknown_zone(rest.removeprefix("in ").title())
    if re.search("[0-9]", day) and (last := day.split()[-1]).isalpha() and not _is_about_a_date(last):
        raise unknown_zone(last.title())


def require_whole_zone(day: str, text: str) -> None:
    """Refuse words left beside a zone, by the name that they make with it: New Jersey is not Jersey."""
    try:
        require_no_stray_zone(day)
    except Refusal:
        require_no_stray_zone(split_clock(text, strict=False)[0])
        raise


def read_moment(text: str, now: int, usual_zone: str | None) -> tuple[int, str | None]:
    """Return the moment in `in 2 days`, `Fri 8pm` or `15 Jan 19:30 Europe/Paris`, and the zone it was read in."""
    text = tidy(text)
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", text):
        return int(stamp[1]), usual_zone
    if (span := read_span(text.removeprefix("in "))) is not None:
        return now + span, usual_zone
    rest, zone = split_zone(text)
    day, minute = split_clock(rest)
    require_whole_zone(day, text)
    if not (zone := zone or usual_zone):
        raise Refusal(ZONE_ADVICE)
    if (weekday := read_weekday(day.removeprefix("next "))) is not None:
        after = int((start_of_day(now, zone) + timedelta(days=1)).timestamp()) - 1 if day.startswith("next ") else now
        return next_weekly(after, weekday, minute, zone), zone
    today, time = start_of_day(now, zone), timedelta(minutes=minute)
    ahead = {"": int((today + time).timestamp() <= now), "today": 0, "tomorrow": 1, "tmrw": 1}
    if day in ("", "today") and time >= timedelta(days=1):
        # After midnight, tonight is the night that began yesterday.
        ahead[day] = -((today + time - timedelta(days=1)).timestamp() > now)
    if (span := read_span(day.removeprefix("in "))) and not span % DAY:
        ahead[day] = span // DAY
    date = today + timedelta(days=ahead[day]) if day in ahead else read_date(day, today)
    return int((date + time).timestamp()), zone


def _is_about_a_date(word: str) -> bool:
    return word in UNITS or read_weekday(word) is not None or parser.parserinfo().month(word) is not None


def read_date(text: str, today: datetime) -> datetime:
    """Return the start of the day in `15 Jan` or `Fri 2027-01-15`."""
    weekdays = {word: day for word in text.split() if (day := read_weekday(word)) is not None}
    words = [word for word in text.split() if word not in weekdays]
    text, readings = " ".join(words), set()
    # A date that starts with its year is never year/day/month.
    for day_first in (False,) if re.match(r"[0-9]{4}", text) else (False, True):
        with suppress(ValueError, ArithmeticError), warnings.catch_warnings(action="ignore"):
            reading = parser.parse(text, default=today, dayfirst=day_first)
            if abs(reading.year - today.year) <= 1 and re.search(rf"(?<![0-9])0?{reading.day}(?![0-9])", text):
                readings.add(reading.replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=today.tzinfo))
    if not readings:
        raise Unreadable(f"I cannot read {quoted(text)} as a coming day. Try Fri, tomorrow, 15 Jan or 2027-01-15.")
    if len(readings) > 1:
        raise Ambiguous(f"{quoted(text)} could be day/month or month/day. Write the month as a word, such as 15 Jan.")
    date = readings.pop()
    # A date without a year that is months past means the coming one.
    if (today - date).days > 90 and not re.search(r"[0-9]{4}", text):
        date += relativedelta(years=1)
    if date < today and re.fullmatch(r"[0-9]{1,2}[a-z]{0,2}", text):
        date += relativedelta(months=1)
    if set(weekdays.values()) - {date.weekday()}:
        raise Refusal(f"{date.day} {date:%B} is a {WEEKDAYS[date.weekday()].title()}. Which did you mean?")
    return date


def start_of_day(moment: int, zone: str) -> datetime:
    """Return the start of a moment's day. Sums on it are in wall-clock time, which is what crosses clock changes."""
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).replace(hour=0, minute=0, second=0, fold=0)
