"""Turning a revision of format 1 into one of format 2, for migration 0002 and for old full exports.

It works on plain data, and imports nothing of the bot's, so that later changes to the bot cannot change what it does.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import json

Data = dict[str, Any]
ENTRY = ("round", "holder", "figure", "amount", "balance", "reason", "audience")
HALVED = "budget"
"""The one figure that counted halves, which was Battlefields'."""
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What is raised for something damaged."""


class Converter:
    """Converts one campaign's revisions, which must come in order."""

    def __init__(self) -> None:
        self.desk: Data = {}
        self.game: Data = {}
        """As the last readable snapshot had them."""
        self._sides: dict[str, tuple[Counter[str], list[Any]]] = {}

    def snapshot(self, content: bytes) -> tuple[bytes, list[Data]]:
        """Return a snapshot, and the entries for what it shows to have happened to Frontline's reserves."""
        heading, game = map(json.decode, content.split(b"\n", 1))
        desk, heading["format"] = heading["desk"], 2
        desk.pop("topics", None)
        desk["round_changes"] = [list(map(int, turn.split(":"))) for turn in desk.pop("turns", "").split()]
        for faction in game.get("factions", {}).values():
            faction["trail"] = {name: list(map(int, text.split())) for name, text in faction.get("trail", {}).items()}
        sides = {}
        for number, side in game.get("sides", {}).items():
            sides[number] = Counter(side.pop("reserve", {})), side.pop("account", [])
            side["figures"] = {_figure(slot): points for slot, points in sides[number][0].items()}
        entries = [
            entry
            for number in sorted({*sides, *self._sides})
            for entry in _side_entries(int(number), game.get("round", 0), self._sides.get(number), sides.get(number))
        ]
        self.desk, self.game, self._sides = desk, game, sides
        return b"\n".join(map(json.encode, (heading, game))), entries

    def entries(self, content: bytes | None) -> list[Data]:
        """Return the factions' entries of a revision."""
        in_halves = self.desk.get("ruleset") == "battlefields"
        old = json.decode(content or b"[]", type=list[Data])
        rows = json.decode(
            json.encode([[entry[name.replace("holder", "faction")] for name in ENTRY] for entry in old]),
            type=list[tuple[int, int, str, int, int, str, str]],
        )
        return [_entry(*row, halves=in_halves and row[2] == HALVED) for row in rows]


def upgrade_export(rows: Iterable[tuple[bytes | None, bytes, bytes]]) -> Iterator[tuple[bytes | None, bytes, bytes]]:
    """Yield the entries, record and snapshot of each revision in a full export."""
    converter = Converter()
    for booked, record, old in rows:
        snapshot, of_sides = converter.snapshot(old)
        entries = converter.entries(booked) + of_sides
        yield json.encode(entries) if entries else None, upgrade_record(record), snapshot


def upgrade_record(content: bytes) -> bytes:
    """Say outright what format 1 left in its headings: which step opened, and which sections are only advice."""
    record = json.decode(content, type=Data)
    if heading := record.pop("opened", ""):
        when = re.fullmatch(r"\D+ (\d+) · (.+)", heading)
        record["opened"] = [int(when[1]), when[2]] if when else [record["round"], heading]
    for report in record.get("reports", []):
        for section in report.get("sections", []):
            if section["heading"] == "Next":
                section["advice"] = True
    return json.encode(record)


def _side_entries(
    side: int, round: int, before: tuple[Counter[str], list[Any]] | None, after: tuple[Counter[str], list[Any]] | None
) -> Iterator[Data]:
    """Yield an entry for each slot of each posting that a side's account has gained."""
    (had, old), (has, new) = before or (Counter(), []), after or (Counter(), [])
    balances = had.copy()
    for week, reason, points in _postings_since(old, new, had, has) or [(round, "Undo", _change(had, has))]:
        for slot, amount in points.items():
            balances[slot] += amount
            yield _entry(week, side, _figure(slot), amount, balances[slot], reason, f"side {side}", of_side=True)


def _postings_since(old: list[Any], new: list[Any], had: Counter[str], has: Counter[str]) -> list[Any]:
    """Return the postings that lead from one reserve to another, or none if an undo has put an older account back.

    An account kept only its latest postings, so the start of the old one may be gone.
    """
    reached = had.copy()
    for kept in reversed(range(len(new))) if new != old else ():
        reached.update(new[kept][2])
        if reached == has and kept <= len(old) and new[:kept] == old[len(old) - kept :] and (kept or not old):
            return new[kept:]
    return []


def _change(had: Counter[str], has: Counter[str]) -> dict[str, int]:
    return {slot: has[slot] - had[slot] for slot in sorted({*had, *has}) if has[slot] != had[slot]}


def _figure(slot: str) -> str:
    return f"{slot} reserve"


def _entry(*values: object, of_side: bool = False, halves: bool = False) -> Data:
    return dict(zip(ENTRY, values, strict=True)) | {"of_side": of_side, "halves": halves}
