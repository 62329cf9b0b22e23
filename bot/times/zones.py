"""Time zones as people name them: in full, or by a city or a country."""

import re
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from engine.names import key
from engine.refusal import NotFound, Refusal
from engine.wording import quoted

ZONE_ADVICE = "Name the time zone too, such as Europe/London or America/New_York, so that clock changes come out right."
REGIONS = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
OFFSET = r"\b(?:utc|gmt)(?: ?[-+–] ?|(?=[0-9]))[0-9:.]+\b(?! ?[ap]m)|(?<=[0-9m]) ?\+[0-9:]+"
NICKNAMES = {
    "UTC": "utc gmt etcutc",
    "Europe/London": "uk britain british england scotland wales northernireland unitedkingdom",
    "America/New_York": "et eastern useastern",
    "America/Chicago": "ct uscentral",
    "America/Denver": "mt mountain usmountain",
    "America/Los_Angeles": "pt pacific uspacific",
    "Europe/Berlin": "centraleuropean",
}
ABBREVIATIONS = {
    "Europe/London": "bst",
    "Europe/Berlin": "cet cest",
    "Europe/Helsinki": "eet eest",
    "America/New_York": "est edt",
    "America/Chicago": "cst cdt central",
    "America/Denver": "mst mdt",
    "America/Los_Angeles": "pst pdt",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
}
"""Each holds for half the year, or means several places, so it only earns a suggestion."""


class Zoned(NamedTuple):
    """A text without its time zone, and the zone, if it named one."""

    rest: str
    zone: str | None


def split_zone(text: str) -> Zoned:
    """Take a zone out of a text, wherever it stands."""
    if offset := re.search(OFFSET, text):
        raise Refusal(f"{quoted(offset[0].strip().upper())} is not a place. {ZONE_ADVICE}")
    text = re.sub(r"\b(my|our|local) time\b", " ", text)
    words = re.sub(r"[(),]|\b(standard |daylight |summer )?time\b", " ", text).split()
    for length in (3, 2, 1):
        for start in range(len(words) - length + 1):
            name = words[start : start + length]
            if all(word[0].isalpha() for word in name) and (zone := _zones().get(key("".join(name)))):
                before = " ".join(words[:start]).removesuffix(" in")
                return Zoned(" ".join([before, *words[start + length :]]).strip(), zone)
    for word in words:
        if likely := next((zone for zone, names in ABBREVIATIONS.items() if word in names.split()), None):
            advice = f"Did you mean {likely}? A place's clock changes come out right."
            raise Refusal(f"{quoted(word.upper())} is not a place. {advice}")
        if re.fullmatch(r"[a-z_]+/[a-z_/-]+", word):
            raise unknown_zone(word)
    return Zoned(text, None)


def unknown_zone(name: str) -> Refusal:
    """Return the refusal of what looks meant for a zone. It suggests only a near miss."""
    if near := process.extractOne(key(name), _zones().keys(), scorer=fuzz.ratio, score_cutoff=85):
        return NotFound(f"I know no time zone called {quoted(name)}. Did you mean {_zones()[near[0]]}?")
    return NotFound(f"I know no time zone called {quoted(name)}. Name its largest city, such as London or New York.")


@cache
def _zones() -> dict[str, str]:
    named = sorted(zone for zone in available_timezones() if zone.startswith((*REGIONS, "US/", "Canada/")))
    cities = {key(zone.rpartition("/")[2]): zone for zone in named if zone.startswith(REGIONS)}
    nicknames = {name: zone for zone, names in NICKNAMES.items() for name in names.split()}
    return _countries() | cities | {key(zone): zone for zone in named} | nicknames


def _countries() -> dict[str, str]:
    """Return the zone of each country that keeps one time all over."""

    def table(name: str) -> list[list[str]]:
        lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    def offsets(zone: str) -> tuple[object, ...]:
        return tuple(datetime(2026, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))

    zones: dict[str, list[str]] = {}
    for code, _, zone, *_ in table("zone.tab"):
        zones.setdefault(code, []).append(zone)
    alike = {code: own[0] for code, own in zones.items() if len(own) == 1 or len(set(map(offsets, own))) == 1}
    # Georgia is as likely to be the American state.
    return {key(name): alike[code] for code, name in table("iso3166.tab") if code in alike and code != "GE"}
