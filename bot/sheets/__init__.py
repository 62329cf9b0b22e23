"""Reading and writing spreadsheets. Only the worker imports the libraries for it."""

from collections.abc import Sequence

from bot.sheets.findings import Reading, refusal
from bot.sheets.limits import TRIM
from bot.workers import in_worker
from engine.reports import Sheet
from engine.rulesets import rule_sets
from engine.sheets import Kind, Tabs


def kinds() -> dict[str, Kind]:
    """Return every rule set's kinds of sheet, by name. A workbook's examples are among them."""
    return {kind.name: kind for rules in rule_sets().values() for kind in (*rules.kinds, *rules.templates)}


async def read(content: bytes, kind: Kind, standing: Tabs | None = None) -> Reading:
    """Return what a file holds, or refuse it with its problems."""
    return await in_worker(_read_sound, content, kind.name, standing, advice=TRIM)


async def examine(content: bytes, kind: Kind) -> Reading:
    """Return what a file holds, and every one of its problems."""
    return await in_worker(_read, content, kind.name, advice=TRIM)


async def write(sheets: Sequence[Sheet]) -> bytes:
    """Return an XLSX workbook with a tab for each sheet."""
    return await in_worker(_write, sheets)


def _read(content: bytes, kind: str, standing: Tabs | None = None) -> Reading:
    from bot.sheets import reader

    return reader.read(content, kinds()[kind], standing)


def _read_sound(content: bytes, kind: str, standing: Tabs | None) -> Reading:
    """Refuse in the worker, so that the bot never holds more problems than it shows."""
    reading = _read(content, kind, standing)
    if reading.problems:
        raise refusal(reading, kinds()[kind])
    return reading


def _write(sheets: Sequence[Sheet]) -> bytes:
    from bot.sheets import writer

    return writer.write(sheets)
