"""A time of day as people write it: 20:00, 8pm, 1930, half past 7 in the evening."""

import re

from engine.refusal import Refusal, Unreadable
from engine.wording import quoted

CLOCK = re.compile(
    r"\b([0-9]{1,2})(?:[:.h]([0-9]{2}))? ?([ap])\.?m\b\.?|(?<![.0-9])([0-9]{1,2})[:.h]([0-9]{2})(?![.0-9])"
)
TIME = r"[0-9]{1,2}(?:[:.][0-9]{2})?"
ALONE = r"(?<![-/.:0-9])\b{}\b(?![-/.:0-9])"
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
PART_OF_DAY = re.compile(r"\b(?:in the )?(morning|afternoon|evening|eve|night|tonight)s?\b")
SPELLINGS = (
    (r"(?<=[0-9])t(?=[0-9])", " "),
    (r"(?<=[0-9]:[0-9]{2}):00\b", ""),
    (r"(?<=[0-9m])-?ish\b|\b(around|about|sharp|uhr|hrs)\b", ""),
    (r"\b([0-9]{1,2}(?:[:.][0-9]{2})?)([ap])\b(?!\.m)", r"\1\2m"),
    (r"\b([0-9]{1,2})([0-5][0-9]) ?(?=[ap]\.?m\b)", r"\1:\2"),
    (r"\b([0-9]{1,2}) ?o['’]?clock\b", r"\1:00"),
    (r"\b([01][0-9]|2[0-3])h\b", r"\1:00"),
    (r"\bhalf past ([0-9]{1,2})(?![:.0-9])", r"\1:30"),
    (r"\b(?:a )?quarter past ([0-9]{1,2})(?![:.0-9])", r"\1:15"),
    (r"(?<=[0-9]:[0-9]{2})h\b", ""),
)


def has_clock(text: str) -> bool:
    return bool(CLOCK.search(_spelt_out(text)))


def split_clock(text: str, *, strict: bool = True) -> tuple[str, int]:
    """Take the time of day out of a text. Return the rest, and the minutes since that day began.

    The small hours of a night belong to the next day. Unless `strict`, an hour such as 8:30 is the morning's.
    """
    part = next(iter(PART_OF_DAY.findall(text)), "")
    text = _start_of_range(_spelt_out(text))
    clocks = list(CLOCK.finditer(text))
    if len(clocks) != 1:
        raise Refusal(f"Give one time of day, such as 20:00 or 8pm. {quoted(text)} has {len(clocks) or 'none'}.")
    hour12, minute12, half, hour24, minute24 = (clock := clocks[0]).groups()
    hour, minute = int(hour12 or hour24), int(minute12 or minute24 or 0)
    if minute > 59 or hour > (12 if half else 23):
        raise Unreadable(f"{quoted(clock[0])} is not a time of day.")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif part.endswith("night") and hour == 12:
        hour = 0
    elif part not in ("", "morning") and hour < 12 and not (part.endswith("night") and hour < 5):
        hour += 12
    elif strict and not part and len(hour24) == 1 and hour:
        raise Refusal(f"Is {clock[0]} am or pm? Write 0{clock[0]} or {clock[0]}pm.")
    if part.endswith("night") and hour < 5:
        hour += 24
    elif part and (hour < 12) != (part == "morning"):
        raise Refusal(f"{quoted(clock[0])} is not in the {part.removeprefix('to')}. Which did you mean?")
    rest = PART_OF_DAY.sub(" ", CLOCK.sub(" ", re.sub(r"\btonight\b|\bthis (?=morn|after|eve)", "today ", text)))
    return " ".join(re.sub(r"\b(at|on|every|this|the|of|from|by)\b|[,@]", " ", rest).split()), hour * 60 + minute


def _spelt_out(text: str) -> str:
    """Return a text with its time in one of the shapes that CLOCK knows."""
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    if unclear := re.search(r"\b(half|quarter to) [0-9]{1,2}", text):
        raise Refusal(f"Write {quoted(unclear[0])} in figures, such as 7:30pm, since people read it differently.")
    if not CLOCK.search(text):
        # The last such number is the time, and any before it belongs to the date.
        digits = "([01][0-9]|2[0-3])([0-5][05])"
        text = re.sub(f"(.*){ALONE.format(digits)}", r"\1\2:\3", text, count=1)
    if not CLOCK.search(text) and (PART_OF_DAY.search(text) or re.search(r"\bat [0-9]", text)):
        text = re.sub(f"(.*)(?<!{MONTH} ){ALONE.format('([0-9]{1,2})')}(?! {MONTH})", r"\1\2:00", text, count=1)
    return text


def _start_of_range(text: str) -> str:
    """Keep the start of a range such as `7-9pm`."""
    if match := re.search(rf"(?<![-/.0-9])({TIME}) ?([ap]m)? ?(?:-|–|to) ?({TIME}) ?([ap]m)?(?![-/.0-9])", text):
        start, start_half, end, end_half = match.groups()
        hours = [int(re.split("[:.]", time)[0]) % 12 for time in (start, end)]
        half = start_half or ("am" if end_half and hours[0] > hours[1] else end_half) or ""
        return text.replace(match[0], f"{start}{half} ") if half or ":" in start else text
    return text
