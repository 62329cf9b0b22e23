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

from bot.sheets.grids import Cell, Grid, Spoilt
from bot.sheets.survey import repack
from engine.refusal import Refusal
from engine.wording import quoted

DAMAGE = (BadZipFile, CalamineError, EOFError, ExpatError, LookupError, RuntimeError, ValueError, zlib.error)
DATE = Spoilt("The spreadsheet has made a date or time of this. Format the cell as text, and type it again.")


def grids(content: bytes) -> list[Grid]:
    """Return a workbook's visible tabs."""
    try:
        with load_workbook(repack(content)) as workbook:
            tabs = [
                workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
                for tab in workbook.sheets_metadata
                if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
            ]
    except DAMAGE as error:
        raise Refusal(
            "That file is damaged, has a password, or is not a workbook. Save it again as XLSX, ODS or CSV."
        ) from error
    return [Grid(f"the tab {quoted(tab.name)}", partial(_rows, tab), tab.name) for tab in tabs]


def _rows(tab: CalamineSheet) -> Iterator[list[Cell]]:
    for row in tab.to_python(skip_empty_area=False, preserve_errors=True):
        yield [cell if isinstance(cell, str | int | float) else _spoilt(cell) for cell in row]


def _spoilt(cell: object) -> Spoilt:
    return Spoilt(f"Its formula gives the error {cell.value}.") if isinstance(cell, CellError) else DATE
