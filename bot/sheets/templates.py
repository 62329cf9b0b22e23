"""A sheet to start from, for each kind."""

from engine.reports import Sheet
from engine.sheets import Column, SheetKind
from engine.wording import listed


def template(kind: SheetKind) -> list[Sheet]:
    """Return the kind's header and example rows, and a second tab that explains the columns."""
    header = [column.name for column in kind.columns]
    guide = [(column.name, explained(column)) for column in kind.columns]
    return [
        Sheet(kind.name, [header, *kind.example]),
        Sheet("How to fill it in", [("Column", "What it holds"), *guide]),
    ]


def explained(column: Column) -> str:
    """Say what a column's cells hold."""
    span = f"from {column.low:.15g} to {column.high:.15g}"
    choices = listed(column.choices, "or") if column.choices else ""
    holds = {
        "text": f"one of {choices}" if choices else f"text of up to {column.longest} characters",
        "whole": f"a whole number {span}",
        "number": f"a number {span}",
        "flag": "yes or no",
        "list": f"any of {choices}, separated by commas" if choices else "names, separated by commas",
    }[column.kind]
    return holds if column.required else f"optional: {holds}"
