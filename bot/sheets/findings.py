"""What came of reading a file, and how it is told."""

from msgspec import Struct

from engine.refusal import Refusal
from engine.sheets import Kind, Problem, Row, Workbook
from engine.wording import clipped, count, listed

MOST_LISTED = 60


class Reading(Struct):
    """A file's rows, what is wrong with them, and notes on how they were read."""

    rows: list[Row] = []
    problems: list[Problem] = []
    doubt: str = ""
    """What only the sender can tell to be right or wrong."""
    notes: list[str] = []
    tabs: dict[str, list[Row]] = {}
    """A workbook's rows, in place of `rows`."""


def row_text(row: Row) -> str:
    """Return a row as it was understood."""
    values = [f"{name}: {_shown(value)}" for name, value in row.cells.items() if value not in (None, [])]
    return " · ".join(values)


def problem_lines(problems: list[Problem]) -> list[str]:
    """Return a line for each problem. Rows that have the very same one share a line."""
    rows: dict[tuple[str, str, str], dict[int, None]] = {}
    for problem in problems:
        alike = rows.setdefault((problem.tab, problem.column, problem.text), {})
        if problem.row is not None:
            alike[problem.row] = None
    lines = []
    for (tab, column, text), numbers in rows.items():
        where = ", ".join(filter(None, [tab and f"tab {tab}", rows_text(list(numbers)), column and f"column {column}"]))
        lines.append(f"{where[0].upper()}{where[1:]}: {text}" if where else text)
    return lines


def refusal(reading: Reading, kind: Kind) -> Refusal:
    """Return one refusal for all of a file's problems, as far as a few messages can hold them."""
    lines = problem_lines(reading.problems)
    shown = [f"• {clipped(line, 500)}" for line in lines[:MOST_LISTED]]
    if len(lines) > MOST_LISTED:
        shown.append(f"…and {len(lines) - MOST_LISTED} more.")
    opening = f"That {kind.name} sheet has {count(len(reading.problems), 'problem')}, so none of it was used."
    closing = f"Mend it and send it again. For a sheet to start from, use /template kind:{kind.name}."
    notes = reading.notes if isinstance(kind, Workbook) else reading.notes[:1]
    return Refusal("\n".join([opening, *shown, *notes, closing]))


def _shown(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.15g}"
        case list():
            return ", ".join(value)
    return str(value)


def rows_text(numbers: list[int]) -> str:
    """Return `rows 2–4 and 9`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    spans = [str(first) if first == last else f"{first}–{last}" for first, last in runs]
    return f"row{'s' * (len(numbers) > 1)} {listed(spans)}" if spans else ""
