"""XLSX and ODS files."""

import zlib
from collections.abc import Iterator
from functools import partial
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from bot.sheets.grids import Cell, Grid, Spoilt, broken_formula
from bot.sheets.limits import MOST_TABS
from bot.sheets.survey import TRIM, repack
from engine.refusal import Refusal
from engine.wording import quoted

DAMAGE = (BadZipFile, CalamineError, EOFError, ExpatError, LookupError, RuntimeError, ValueError, zlib.error)
DATE = Spoilt("The spreadsheet has made a date or time of this. Format the cell as text, and type it again.")


def grids(content: bytes) -> list[Grid]:
    """Return a workbook's visible tabs."""
    try:
        with load_workbook(repack(content)) as workbook:
            names = dict.fromkeys(
                tab.name
                for tab in workbook.sheets_metadata
                if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
            )
            if len(names) > MOST_TABS:
                raise Refusal(f"That workbook has {len(names)} tabs, and the limit is {MOST_TABS}. {TRIM}")
            tabs = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except DAMAGE as error:
        raise Refusal(
            "That file is damaged, has a password, or is not a workbook. Save it again as XLSX, ODS or CSV."
        ) from error
    return [Grid(f"the tab {quoted(tab.name)}", partial(_rows, tab), tab.name) for tab in tabs]


def _rows(tab: CalamineSheet) -> Iterator[list[Cell]]:
    for row in tab.to_python(skip_empty_area=False, preserve_errors=True):
        yield [cell if isinstance(cell, str | int | float) else _unusual(cell) for cell in row]


def _unusual(cell: object) -> Cell:
    return broken_formula(cell.value) if isinstance(cell, CellError) else DATE
