"""Writing XLSX workbooks, in which text is always text."""

import io
import re
from collections.abc import Sequence

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from engine.reports import Sheet

LONGEST_TAB = 31
NARROWEST, WIDEST = 10, 60


def write(sheets: Sequence[Sheet]) -> bytes:
    """Return a workbook with a tab for each sheet, whose first row is a bold header that stays in view."""
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        # Formatted as text, or a spreadsheet would take =1+1 for a formula once the cell is edited.
        text, heading = (workbook.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))
        for name, sheet in zip(_tab_names(sheets), sheets, strict=True):
            tab = workbook.add_worksheet(name)
            tab.freeze_panes(1, 0)
            widths: dict[int, int] = {}
            for row, cells in enumerate(sheet.rows):
                for column, cell in enumerate(cells):
                    widths[column] = max(widths.get(column, NARROWEST), len(str(cell)) + 2)
                    if isinstance(cell, str) and cell.startswith("<r>"):
                        # XlsxWriter would take this for its own markup, unless it comes in pieces.
                        tab.write_rich_string(row, column, cell[0], cell[1], cell[2:], text)
                    elif isinstance(cell, str):
                        tab.write_string(row, column, cell, text if row else heading)
                    elif cell is not None:
                        tab.write_number(row, column, cell)
            for column, width in widths.items():
                filled = [cell for cells in sheet.rows[1:] for cell in cells[column : column + 1] if cell is not None]
                wordy = not filled or any(isinstance(cell, str) for cell in filled)
                tab.set_column(column, column, min(width, WIDEST), text if wordy else None)
    return content.getvalue()


def _tab_names(sheets: Sequence[Sheet]) -> list[str]:
    """Return names that Excel accepts: short, distinct in any case, and without a few signs."""
    names: dict[str, str] = {}
    for sheet in sheets:
        allowed = re.sub(r"[\[\]:*?/\\\x00-\x1f\ufffe\uffff]", " ", sheet.name)
        stem = name = (
            allowed.encode("utf-16-le")[: 2 * LONGEST_TAB].decode("utf-16-le", "ignore").strip("' ") or "Sheet"
        )
        copy = 1
        while name.lower() in (*names, "history"):
            copy += 1
            name = f"{stem[:-5] if len(stem) > 13 else stem} {copy}"
        names[name.lower()] = name
    return list(names.values())
