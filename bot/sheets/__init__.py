"""Reading and writing spreadsheets. Only the worker imports the libraries for it."""

from collections.abc import Sequence

from bot.sheets.findings import Reading, refusal
from bot.sheets.limits import TRIM
from bot.workers import in_worker
from engine.reports import Sheet
from engine.rulesets import rule_sets
from engine.sheets import SheetKind


def kinds() -> dict[str, SheetKind]:
    """Return every rule set's kinds of sheet, by name."""
    return {kind.name: kind for rules in rule_sets().values() for kind in rules.sheets}


async def read(content: bytes, kind: SheetKind) -> Reading:
    """Return what a file holds, or refuse it with its problems."""
    return await in_worker(_read_sound, content, kind.name, advice=TRIM)


async def examine(content: bytes, kind: SheetKind) -> Reading:
    """Return what a file holds, and every one of its problems."""
    return await in_worker(_read, content, kind.name, advice=TRIM)


async def write(sheets: Sequence[Sheet]) -> bytes:
    """Return an XLSX workbook with a tab for each sheet."""
    return await in_worker(_write, sheets)


def _read(content: bytes, kind: str) -> Reading:
    from bot.sheets import reader

    return reader.read(content, kinds()[kind])


def _read_sound(content: bytes, kind: str) -> Reading:
    """Refuse in the worker, so that the bot never holds more problems than it shows."""
    reading = _read(content, kind)
    if reading.problems:
        raise refusal(reading, kinds()[kind])
    return reading


def _write(sheets: Sequence[Sheet]) -> bytes:
    from bot.sheets import writer

    return writer.write(sheets)
