"""A Warhammer 40,000 army list, as the official app exports it as text."""

import re
from typing import NamedTuple

from engine.refusal import Refusal

CHARACTER, OTHER = "Character", "Other datasheets"
SECTIONS = {
    "character": CHARACTER,
    "battleline": "Battleline",
    "dedicated transport": "Dedicated transport",
    "other datasheet": OTHER,
    "allied unit": OTHER,
    "attached unit": OTHER,
}
PREAMBLE_ENDS = ("total army points", "incursion (", "strike force (", "onslaught (")
POINTS = r"\(([0-9][0-9,. \u00a0\u202f]{0,8}) ?(?:points|pts)\)"
UNIT = re.compile(rf"(char[0-9]+: )?(?:[0-9]+x )?(\w.{{0,200}}?) ?{POINTS}(?::.*)?", re.IGNORECASE)
"""The layout for tournaments has no sections. It numbers its characters, and puts wargear after a colon."""
RUN_TOGETHER = (
    "That army list has lost its line breaks, as anything does that is pasted into a command. "
    "Paste it into the form instead, or attach it as a text file."
)


class ListedUnit(NamedTuple):
    name: str
    points: int
    role: str


def read_app_text(text: str) -> list[ListedUnit]:
    """Return the units of the app's text, or none if it is some other text."""
    units: list[ListedUnit] = []
    role = ""
    for line in map(str.strip, text.splitlines()):
        heading = re.sub(r"s?( [0-9]+)?$", "", line[:40].lower())
        if heading in SECTIONS:
            role = SECTIONS[heading]
        elif len(re.findall(POINTS, line, re.IGNORECASE)) > 2:
            raise Refusal(RUN_TOGETHER)
        elif not role and heading.lstrip("+ ").startswith(PREAMBLE_ENDS):
            role = OTHER
        # In the preamble, such a line gives the army's name.
        elif role and (match := UNIT.fullmatch(line)):
            units.append(ListedUnit(match[2], int(re.sub(r"\D", "", match[3])), CHARACTER if match[1] else role))
        elif units and "attached as" in (words := line.lower()):
            # A leader and its bodyguard are listed together, and each says here what it is.
            own = next((SECTIONS[name] for name in SECTIONS if name in words), OTHER)
            units[-1] = units[-1]._replace(role=own)
    return units
