"""A pace as people type it: one time for every step, or a calendar that names some."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.times import moments
from bot.times.hours import has_clock, split_clock
from bot.times.moments import DAY, MINUTE, WEEK
from bot.times.pace import (
    A_DAY,
    LEAST_NOTICE,
    LONGEST_STEP,
    SHORTEST_STEP,
    Calendar,
    Pace,
    Rolling,
    Slot,
    Timing,
    Weekly,
    deadline_of,
    notice_for,
)
from bot.times.recurrences import NUMBERS, STARTING, read_recurrence
from bot.times.zones import ZONE_ADVICE, split_zone
from engine.game import ANNOUNCEMENT
from engine.refusal import NotFound, Refusal, Unreadable
from engine.wording import listed, quoted

LONGEST_PACE = 300
NAMED_SPANS = {"day": DAY, "daily": DAY, "week": WEEK, "weekly": WEEK}
OTHERS = "others"
ALIASES = {OTHERS: "others|other steps|the rest|otherwise", ANNOUNCEMENT: "announcements?|announce|results"}
EXAMPLES = "off, 48h, Fri 20:00 Europe/London, every other Thu 22:00, first Thu of the month, or monthly"
TIME_WORDS = re.compile("every|each|on|at|by|for|due|closes?|from|starting|to|the|and|once|alternate|.*ly")
"""What can stand before a weekday, and is no step."""
LEAD_IN = re.compile(
    r"^(?:[\s;:=>→&/–—-]|\b(?:and|then|is|are|due|closes?|ends?(?! of)|deadlines?|until|till|by|for)\b)+"
)
LEAD_OUT = re.compile(r"(?:[\s;./|&+•–—-]|\b(?:and|then|for)\b)+$")
"""What joins a step to its time, and one step to the next."""


def read_pace(text: str, usual_zone: str | None, steps: Sequence[str], now: int) -> tuple[Pace | None, str | None]:
    """Read a pace for some steps, which are in the order of their coming. Return it, and any zone that it is in."""
    tidy = moments.tidy(re.sub("[,;\n]", ";", text), LONGEST_PACE)
    if tidy in ("off", "none", "no"):
        return None, None
    rest, zone = split_zone(tidy.replace(";", " ; "))
    if zone:
        rest, *others = _without_zones(rest)
        if set(others) - {zone}:
            raise Refusal(f"A calendar keeps one time zone, and that names {listed(dict.fromkeys([zone, *others]))}.")
    reader = _Reader(zone or usual_zone, steps, now)
    clauses = _clauses(rest, steps)
    others_text = clauses.pop(OTHERS, None)
    usual = A_DAY if others_text is None else reader.timing(others_text, now + LEAST_NOTICE)
    pace: Pace = usual
    if clauses:
        pace, opened = Calendar({}, usual), now
        # Each step begins where the one before it ends, which keeps two fortnightly steps in the same fortnight.
        for step in steps:
            if step in clauses:
                timing = pace.steps[step] = reader.timing(clauses[step], opened + notice_for(step))
                if isinstance(timing, Weekly) and timing.opens:
                    raise Refusal(f"Give {step} one time, at which it closes. It opens when the step before it closes.")
            opened = deadline_of(pace, step, opened)
    elif others_text is None:
        raise reader.unreadable(text)
    timings = [pace.others, *pace.steps.values()] if isinstance(pace, Calendar) else [pace]
    return pace, None if all(isinstance(timing, Rolling) for timing in timings) else reader.zone


def _without_zones(text: str) -> list[str]:
    """Return a text without its zones, and then each of those."""
    rest, zone = split_zone(text)
    return [*_without_zones(rest), zone] if zone else [rest]


def _clauses(text: str, steps: Sequence[str]) -> dict[str, str]:
    """Return what a text says of each step that it names, and of the others."""
    patterns = {step: f"{re.escape(step.lower().removesuffix('s'))}s?" for step in steps} | ALIASES
    names = "|".join(sorted(patterns.values(), key=len, reverse=True))
    opening, *parts = re.split(rf"\b({names})\b:?", text)
    named, times = parts[::2], [_bare(part) for part in (opening, *parts[1::2])]
    # In "Tue 20:00 for orders", a time comes before its step.
    is_reversed = (
        bool(times[0]) and not times[-1] and not any(part.rstrip().endswith(";") for part in [opening, *parts[1:-1:2]])
    )
    rest = times.pop(-1 if is_reversed else 0)
    clauses = {OTHERS: rest} if rest else {}
    for name, clause in zip(named, times, strict=True):
        step = next(step for step, pattern in patterns.items() if re.fullmatch(pattern, name))
        if step in clauses:
            raise Refusal(f"That calendar gives {'the other steps' if step == OTHERS else step} two times.")
        if not clause:
            raise Refusal(f"Give {'the other steps' if step == OTHERS else step} a time, such as Fri 20:00 or 48h.")
        clauses[step] = clause
    return clauses


def _bare(clause: str) -> str:
    return LEAD_IN.sub("", LEAD_OUT.sub("", clause))


class _Reader(NamedTuple):
    zone: str | None
    steps: Sequence[str]
    now: int

    def timing(self, clause: str, after: int) -> Timing:
        """Read one time. If it needs an anchor and names none, it begins `after` a moment."""
        self._require_no_stray_step(clause)
        text = " ".join(clause.replace(";", " ").split()).strip(".")
        every = text.removeprefix("every ")
        if (span := NAMED_SPANS.get(every) or moments.read_span(every)) is not None:
            if not SHORTEST_STEP <= span <= LONGEST_STEP:
                raise Refusal(
                    f"A step can last from {moments.span_text(SHORTEST_STEP)} to {moments.span_text(LONGEST_STEP)}."
                )
            return Rolling(span)
        is_range = re.search(r"\b(to|until|till)\b", text)
        days = {day for word in text.split() if (day := moments.read_weekday(word)) is not None}
        if len(days) > 1 and not (is_range or re.search(f"[-–]|{STARTING}", text)):
            raise self.unreadable(text, "A step closes on one day of the week. ")
        if not is_range and not self._is_weekly(text) and (found := read_recurrence(text, self.zone, self.now, after)):
            return found
        return self._weekly(text)

    def unreadable(self, text: str, why: str = "") -> Refusal:
        own = f" A step can have its own time: {self.steps[0]} Tue 20:00. The steps are {listed(self.steps)}."
        return Unreadable(f"I cannot read {quoted(text)} as a pace. {why}Try {EXAMPLES}.{own if self.steps else ''}")

    def _is_weekly(self, text: str) -> bool:
        """Tell whether a text is one or two plain times of the week, such as `Fri 20:00`."""
        if not all(map(has_clock, parts := re.split("[-–]", text))):
            return False
        return all(moments.read_weekday(split_clock(part, strict=False)[0]) is not None for part in parts)

    def _weekly(self, text: str) -> Weekly:
        parts = re.split(r"\b(?:to|until|till)\b|[-–]", text.removeprefix("from "))
        # A round may well open at 8:00 in the morning, but that is no likelier an hour for it to close than 8 at night.
        days = [split_clock(part, strict=part == parts[-1]) if has_clock(part) else ("", 0) for part in parts]
        if len(last := days[-1][0].split()) > 1 and moments.read_weekday(last[-1]) is None:
            moments.require_no_stray_zone(re.sub("^(other|alternate) ", "", days[-1][0]))
        slots = [
            Slot((weekday + minute * MINUTE // DAY) % 7, minute % (DAY // MINUTE))
            for day, minute in days
            if (weekday := moments.read_weekday(day)) is not None
        ]
        if len(slots) != len(parts) or len(slots) > 2:
            raise self.unreadable(text)
        if not self.zone:
            raise Refusal(ZONE_ADVICE)
        return Weekly(self.zone, slots[-1], slots[0] if len(slots) == 2 else None)

    def _require_no_stray_step(self, clause: str) -> None:
        """Refuse a word that stands where a step would, before a weekday or a span."""
        for word, following in re.findall(r"(?:^ *|; *)([a-z]+):? +([^;]+)", clause):
            is_time = moments.read_weekday(following.split()[0]) is not None if following.strip() else False
            is_time = is_time or bool(re.match("every |monthly|fortnightly", following) or moments.read_span(following))
            if is_time and not (TIME_WORDS.fullmatch(word) or word in NUMBERS) and moments.read_weekday(word) is None:
                raise NotFound(f"There is no step called {quoted(word)}. The steps are {listed(self.steps)}.")
