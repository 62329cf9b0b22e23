"""From a file's bytes to a kind's rows, or to all that is wrong with them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from bot.sheets import army_lists, headers, tabs, text, workbooks
from bot.sheets.body import Body
from bot.sheets.cells import stand_in, value_of
from bot.sheets.findings import Reading
from bot.sheets.grids import Grid
from bot.sheets.headers import Header
from bot.sheets.limits import LARGEST_FILE
from bot.sheets.links import Record
from bot.sheets.numbers import Notation
from engine.refusal import Refusal
from engine.sheets import Kind, Problem, Row, SheetKind, Tabs, Workbook
from engine.wording import count, listed, quoted

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read(content: bytes, kind: Kind, standing: Tabs | None = None) -> Reading:
    """Read a file of any format. Its rows can be used only if it has no problems.

    A workbook is checked together with the `standing` tabs that it does not replace.
    """
    try:
        grids = _grids(content, kind)
        reading = _read_workbook(grids, kind, standing or {}) if isinstance(kind, Workbook) else _read_one(grids, kind)
    except Refusal as refusal:
        return Reading(problems=[Problem(None, "", str(refusal))])
    reading.problems.sort(key=lambda problem: (problem.tab, problem.row or 0))
    return reading


def _read_one(grids: Sequence[Grid], kind: SheetKind) -> Reading:
    header, reading = headers.find(grids, kind), Reading()
    _read(header, kind, reading)
    reading.notes[:0] = _summary(header, kind, len(reading.rows))
    if not reading.rows and not reading.problems:
        raise Refusal(f"There are no rows under the header in row {header.number}.")
    return reading


def _read_workbook(grids: Sequence[Grid], kind: Workbook, standing: Tabs) -> Reading:
    found, whole = tabs.find(grids, kind), Reading()
    for tab in (tab for tab in kind.tabs if tab.name in found):
        part = Reading()
        try:
            is_blank = not any(any(headers.filled_rows(grid)) for grid in found[tab.name])
            if not is_blank:
                _read(header := headers.find(found[tab.name], tab), tab, part)
            if is_blank or not any(headers.problems(header, tab)):
                whole.tabs[tab.name] = part.rows
        except Refusal as refusal:
            part.problems = [Problem(None, "", str(refusal))]
        whole.problems += [replace(problem, tab=tab.name) for problem in part.problems]
        whole.notes += [f"Tab {tab.name}: {note}" for note in part.notes]
        whole.doubt = whole.doubt or part.doubt
    whole.notes += tabs.ignored(grids, found)
    doubtful = {(problem.tab, problem.row) for problem in whole.problems}
    for problem in kind.check({name: rows for name, rows in standing.items() if name not in found} | whole.tabs):
        if (problem.tab, problem.row) not in doubtful:
            kept = "" if problem.tab in found else " (as the campaign has it)"
            whole.problems.append(replace(problem, tab=problem.tab + kept))
    return whole


def _grids(content: bytes, kind: Kind) -> list[Grid]:
    if len(content) > LARGEST_FILE:
        raise Refusal(f"That file has over {LARGEST_FILE // 2**20} MB, which is the limit.")
    if not content.strip():
        raise Refusal("That file is empty.")
    if content.startswith(OLD_OFFICE):
        raise Refusal("That is an old Office file, or has a password. Save it as XLSX, ODS or CSV, without one.")
    if isinstance(kind, SheetKind) and kind.army_lists and (army := army_lists.grid(content, kind)):
        return [army]
    return workbooks.grids(content) if content.startswith(ZIP) else text.grids(content)


def _read(header: Header, kind: SheetKind, reading: Reading) -> None:
    problems = reading.problems
    body = Body(header, kind, problems)
    records = body.records()
    # Sections can stand in for a whole column.
    given = set.intersection(*(set(record) for _, record in records)) if records else set()
    problems += [problem for problem in headers.problems(header, kind) if problem.column not in given]
    complete = bool(records) and not problems
    notation = Notation(_typed_numbers(records, kind), header.grid.separator)
    for number, record in records:
        reading.rows.append(Row(number, _values(number, record, kind, notation, problems)))
    if complete:
        # What is said of a row with a stand-in, or of the whole sheet, may be the stand-in's doing.
        doubtful = {None, *(problem.row for problem in problems)} if problems else set()
        problems += [problem for problem in kind.check(reading.rows) if problem.row not in doubtful]
    reading.notes += [*_notes(header, notation), *body.notes(), *header.grid.notes]
    if header.grid.old_encoding:
        reading.doubt = _doubt(reading.rows)


def _typed_numbers(records: list[tuple[int, Record]], kind: SheetKind) -> Iterator[str]:
    names = [column.name for column in kind.columns if column.kind in ("whole", "number", "amount")]
    return (cell.strip() for _, record in records for name in names if isinstance(cell := record.get(name), str))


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
    cells = (cell if isinstance(cell, list) else [cell] for row in rows for cell in row.cells.values())
    for cell in (cell for cell in chain.from_iterable(cells) if isinstance(cell, str) and not cell.isascii()):
        examples |= {letter: cell for letter in cell if not letter.isascii() and letter not in examples}
    if names := [quoted(name) for name in dict.fromkeys(examples.values())]:
        return (
            f"That file is in an old Windows encoding, which I take for Western: {listed(names)}. "
            "If that is garbled, save it as XLSX, ODS or CSV UTF-8, and send it again."
        )
    return ""


def _summary(header: Header, kind: SheetKind, rows: int) -> Sequence[str]:
    return [
        f"Read {count(rows, 'row')} from {header.grid.source}, under the header in row {header.number}.",
        f"Columns: {listed(column.name for column in kind.columns if column.name in header.places)}.",
    ]


def _notes(header: Header, notation: Notation) -> Sequence[str]:
    notes = []
    if ignored := headers.ignored(header):
        notes.append(f"Ignored: {listed(ignored)}.")
    if notation.settled:
        examples = [f"{quoted(text)} as {value:g}" for text, value in list(notation.settled.items())[:3]]
        notes.append(f"Numbers that could be read two ways follow the rest of the file: {listed(examples)}.")
    return notes
