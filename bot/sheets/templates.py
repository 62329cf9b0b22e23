"""A sheet to start from, for each kind."""

from typing import Any

from bot.sheets.tabs import GUIDE
from engine.reports import Sheet
from engine.sheets import Column, Kind, SheetKind, Tabs, Workbook
from engine.wording import listed


def template(kind: Kind) -> list[Sheet]:
    """Return the kind's headers and example rows, and a last tab that explains the columns."""
    if isinstance(kind, Workbook):
        return filled_in(kind, kind.example)
    guide = [(column.name, explained(column)) for column in kind.columns]
    return [_sheet(kind, None), Sheet(GUIDE, [("Column", "What it holds"), *guide])]


def filled_in(kind: Workbook, tabs: Tabs | None) -> list[Sheet]:
    """Return a workbook with these rows, or else with its examples."""
    guide = [("Tab", "Column", "What it holds")]
    for tab in kind.tabs:
        guide.append((tab.name, "", f"{tab.about} Up to {tab.most_rows} rows."))
        guide += [("", column.name, explained(column)) for column in tab.columns]
    return [*(_sheet(tab, tabs) for tab in kind.tabs), Sheet(GUIDE, guide)]


def _sheet(kind: SheetKind, tabs: Tabs | None) -> Sheet:
    header = [column.name for column in kind.columns]
    rows = kind.example if tabs is None else [[_cell(row.cells[name]) for name in header] for row in tabs[kind.name]]
    return Sheet(kind.name, [header, *rows])


def _cell(value: Any) -> Any:
    return ", ".join(value) or None if isinstance(value, list) else value


def explained(column: Column) -> str:
    """Say what a column's cells hold."""
    span = f"from {column.low:.15g} to {column.high:.15g}"
    choices = listed(column.choices, "or") if column.choices else ""
    holds = {
        "text": f"one of {choices}" if choices else f"text of up to {column.longest} characters",
        "whole": f"a whole number {span}",
        "number": f"a number {span}",
        "prose": f"text of up to {column.longest} characters",
        "amount": "a whole number, or dice such as d6*10",
        "range": "such as 7, 2-4 or 11+",
        "flag": "yes or no",
        "list": f"any of {choices}, separated by commas" if choices else "names, separated by commas",
    }[column.kind]
    holds += f". {column.about}" * bool(column.about)
    return holds if column.required else f"optional: {holds}"
