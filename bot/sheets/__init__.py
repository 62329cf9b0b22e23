"""Reading and writing spreadsheets. The libraries for it are imported on first use, off the event loop."""

from collections.abc import Sequence

from bot.sheets.findings import Reading, refusal
from bot.workers import in_worker
from engine.reports import Sheet
from engine.rulesets import rule_sets
from engine.sheets import SheetKind


def kinds() -> dict[str, SheetKind]:
    """Return every rule set's kinds of sheet, by name."""
    return {kind.name: kind for rules in rule_sets().values() for kind in rules.sheets}


async def read(content: bytes, kind: SheetKind) -> Reading:
    """Return what a file holds, or refuse it with its problems."""

    def work() -> Reading:
        from bot.sheets import reader

        return reader.read(content, kind)

    reading = await in_worker(work)
    if reading.problems:
        raise refusal(reading, kind)
    return reading


async def write(sheets: Sequence[Sheet]) -> bytes:
    """Return an XLSX workbook with a tab for each sheet."""

    def work() -> bytes:
        from bot.sheets import writer

        return writer.write(sheets)

    return await in_worker(work)
