"""`warroom template`: write a spreadsheet to start from."""

from pathlib import Path

from bot.sheets import kinds, writer
from bot.sheets.templates import template
from engine.names import find
from engine.refusal import Refusal


def run(kind: str, file: Path | None) -> int:
    sheet = find(kind, kinds(), "kind of sheet")
    file = file or Path(f"{sheet.name}.xlsx")
    if file.suffix.lower() != ".xlsx":
        raise Refusal(f"A template is an XLSX workbook, so its name must end in .xlsx, and {file} does not.")
    try:
        with file.open("xb") as opened:
            opened.write(writer.write(template(sheet)))
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error.strerror}.") from error
    print(f"Wrote {file}. Fill it in, then try: warroom check {sheet.name} {file}")
    return 0
