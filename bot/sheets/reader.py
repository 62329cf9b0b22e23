"""From a file's bytes to a kind's rows, or to all that is wrong with them."""

from collections.abc import Iterator, Sequence

from bot.sheets import headers, text, workbooks
from bot.sheets.cells import is_empty, stand_in, value_of
from bot.sheets.findings import Reading, rows_text
from bot.sheets.grids import Cell, Grid, Spoilt, text_of
from bot.sheets.headers import Header
from bot.sheets.limits import LARGEST_FILE, LAST_COLUMN
from bot.sheets.numbers import Notation
from engine.names import key
from engine.refusal import Refusal
from engine.sheets import Problem, Row, SheetKind
from engine.wording import count, listed, quoted

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
OVERFLOW = "It has more cells than the header. Put quotes around a cell that holds the separator."
TOTALS = ("total", "totals", "subtotal", "grandtotal")

Record = dict[str, Cell]


def read(content: bytes, kind: SheetKind) -> Reading:
    """Read a file of any format. Its rows can be used only if it has no problems."""
    reading = Reading()
    try:
        _read(headers.find(_grids(content), kind), kind, reading)
    except Refusal as refusal:
        return Reading(problems=[Problem(None, "", str(refusal))])
    reading.problems.sort(key=lambda problem: problem.row or 0)
    return reading


def _grids(content: bytes) -> list[Grid]:
    if len(content) > LARGEST_FILE:
        raise Refusal(f"That file has over {LARGEST_FILE // 2**20} MB, which is the limit.")
    if not content.strip():
        raise Refusal("That file is empty.")
    if content.startswith(OLD_OFFICE):
        raise Refusal("That is an old Office file, or has a password. Save it as XLSX, ODS or CSV, without one.")
    return workbooks.grids(content) if content.startswith(ZIP) else text.grids(content)


def _read(header: Header, kind: SheetKind, reading: Reading) -> None:
    problems = reading.problems
    problems += headers.problems(header, kind)
    totals: list[int] = []
    records = dict(_records(header, kind, problems, totals))
    if not records and not problems:
        raise Refusal(f"There are no rows under the header in row {header.number}.")
    complete = not problems
    notation = Notation(_typed_numbers(records, kind), header.grid.separator)
    for number, record in records.items():
        reading.rows.append(Row(number, _values(number, record, kind, notation, problems)))
    if complete:
        # What is said of a row with a stand-in, or of the whole sheet, may be the stand-in's doing.
        doubtful = {None, *(problem.row for problem in problems)} if problems else set()
        problems += [problem for problem in kind.check(reading.rows) if problem.row not in doubtful]
    reading.notes += _notes(header, kind, len(records), notation)
    if header.grid.old_encoding:
        reading.doubt = _doubt(reading.rows)
    if totals:
        reading.notes.append(f"Left out as totals: {rows_text(totals)}.")


def _records(
    header: Header, kind: SheetKind, problems: list[Problem], totals: list[int]
) -> Iterator[tuple[int, Record]]:
    """Yield the cells of the kind's columns, row by row, passing over totals and repeats of the header."""
    places = {name: places[0] for name, places in header.places.items() if len(places) == 1}
    headings = {name: header.headings[place] for name, place in places.items()}
    taken = 0
    for number, row in headers.filled_rows(header.grid):
        if len(row) > LAST_COLUMN:
            raise Refusal(f"Row {number} has {len(row)} columns, and the limit is {LAST_COLUMN}.")
        if number <= header.number:
            continue
        if isinstance(row, Spoilt):
            problems.append(Problem(number, "", row.why))
        elif key(next(filter(None, map(text_of, row)))[:20]) in TOTALS:
            totals.append(number)
            continue
        elif not all(map(is_empty, row[len(header.headings) :])):
            problems.append(Problem(number, "", OVERFLOW))
        else:
            record = {name: row[place] if place < len(row) else "" for name, place in places.items()}
            if all(map(is_empty, record.values())) or all(text_of(record[n]) == headings[n] for n in places):
                continue
            yield number, record
        taken += 1
        if taken > kind.most_rows:
            raise Refusal(f"That sheet has over {count(kind.most_rows, 'row')}, which is the limit for {kind.name}.")


def _typed_numbers(records: dict[int, Record], kind: SheetKind) -> Iterator[str]:
    names = [column.name for column in kind.columns if column.kind in ("whole", "number")]
    return (cell.strip() for record in records.values() for name in names if isinstance(cell := record.get(name), str))


def _values(
    number: int, record: Record, kind: SheetKind, notation: Notation, problems: list[Problem]
) -> dict[str, object]:
    values: dict[str, object] = {}
    for column in kind.columns:
        try:
            present = column.name in record
            values[column.name] = (
                value_of(record[column.name], column, notation) if present else stand_in(column, number)
            )
        except Refusal as refusal:
            problems.append(Problem(number, column.name, str(refusal)))
            values[column.name] = stand_in(column, number)
    return values


def _doubt(rows: Sequence[Row]) -> str:
    """Show a name for each letter that would be garbled, were a file in another code page than it was taken for."""
    examples: dict[str, str] = {}
    for cell in (cell for row in rows for cell in row.cells.values() if isinstance(cell, str) and not cell.isascii()):
        examples |= {letter: cell for letter in cell if not letter.isascii() and letter not in examples}
    if names := [quoted(name) for name in dict.fromkeys(examples.values())]:
        return (
            f"That file is in an old Windows encoding, which I take for Western: {listed(names)}. "
            "If that is garbled, save it as XLSX, ODS or CSV UTF-8, and send it again."
        )
    return ""


def _notes(header: Header, kind: SheetKind, rows: int, notation: Notation) -> Sequence[str]:
    notes = [f"Read {count(rows, 'row')} from {header.grid.source}, under the header in row {header.number}."]
    notes.append(f"Columns: {listed(column.name for column in kind.columns if column.name in header.places)}.")
    if ignored := headers.ignored(header):
        notes.append(f"Ignored: {listed(ignored)}.")
    if notation.settled:
        examples = [f"{quoted(text)} as {value:g}" for text, value in list(notation.settled.items())[:3]]
        notes.append(f"Numbers that could be read two ways follow the rest of the file: {listed(examples)}.")
    return notes
