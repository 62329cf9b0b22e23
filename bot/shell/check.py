"""`warroom check`: read a spreadsheet as the bot would."""

import asyncio
from pathlib import Path

from bot.sheets import examine, kinds
from bot.sheets.findings import problem_lines, row_text
from bot.sheets.limits import LARGEST_FILE
from engine.names import find
from engine.refusal import Refusal
from engine.wording import count


def run(kind: str, file: Path) -> int:
    sheet = find(kind, kinds(), "kind of sheet")
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from error
    reading = asyncio.run(examine(content, sheet))
    if reading.problems:
        print(*reading.notes, *problem_lines(reading.problems), sep="\n")
        print(f"{count(len(reading.problems), 'problem')}: this {sheet.name} sheet would be refused.")
        return 1
    for line in (*reading.notes, *(f"  {row_text(row)}" for row in reading.rows)):
        print(line)
    for tab, rows in reading.tabs.items():
        print(f"Tab {tab}: {count(len(rows), 'row')}.", *(f"  {row_text(row)}" for row in rows), sep="\n")
    print(reading.doubt or f"This {sheet.name} sheet is in order.")
    return 0
