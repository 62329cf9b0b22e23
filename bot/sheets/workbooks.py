"""XLSX and ODS files."""

import io
from collections.abc import Iterator
from datetime import date
from functools import partial

from python_calamine import (
    CalamineSheet,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from bot.sheets.grids import Cell, Grid, Spoilt, broken_formula
from bot.sheets.limits import LAST_COLUMN, LAST_ROW, MOST_TABS, TRIM
from engine.refusal import Refusal
from engine.wording import quoted

DATE = Spoilt("The spreadsheet has made a date or time of this. Format the cell as text, and type it again.")


def grids(content: bytes) -> list[Grid]:
    """Return a workbook's visible tabs. A tiny file can ask calamine for gigabytes, so this is for the worker alone."""
    try:
        with load_workbook(io.BytesIO(content)) as workbook:
            names = dict.fromkeys(
                tab.name
                for tab in workbook.sheets_metadata
                if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
            )
            if len(names) > MOST_TABS:
                raise Refusal(f"That workbook has {len(names)} tabs, and the limit is {MOST_TABS}. {TRIM}")
            tabs = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (Refusal, MemoryError):
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception, and has no class to import.
        if "Cell limit exceeded" in str(error):
            raise Refusal(f"That workbook spans too many cells to fit in memory. {TRIM}") from error
        raise Refusal(
            "That file is damaged, has a password, or is not a workbook. Save it again as XLSX, ODS or CSV."
        ) from error
    for row, column in (tab.end for tab in tabs if tab.end):
        if row >= LAST_ROW or column >= LAST_COLUMN:
            raise Refusal(
                f"That workbook reaches to row {row + 1}, column {column + 1}, "
                f"and the limits are {LAST_ROW} rows and {LAST_COLUMN} columns. {TRIM}"
            )
    return [Grid(f"the tab {quoted(tab.name)}", partial(_rows, tab), tab.name) for tab in tabs]


def _rows(tab: CalamineSheet) -> Iterator[list[Cell]]:
    for row in tab.to_python(skip_empty_area=False, preserve_errors=True):
        yield [cell if isinstance(cell, str | int | float) else _unusual(cell) for cell in row]


def _unusual(cell: object) -> Cell:
    if isinstance(cell, CellError):
        return broken_formula(cell.value)
    return DATE._replace(date=cell.isoformat()[:10]) if isinstance(cell, date) else DATE
