"""From a cell to the value that its column calls for."""

import re
from typing import Any

from bot.sheets.grids import Cell, Spoilt, broken_formula, text_of
from bot.sheets.numbers import Notation, readings
from bot.sheets.ranges import undated
from engine.fields import NO, YES
from engine.names import LONGEST_LIST, clean, clean_prose, same, suggest
from engine.refusal import Refusal
from engine.sheets import Column
from engine.wording import listed, quoted

EMPTY = ("", "-", "–", "—")
ERROR = re.compile(r"#N/A|#[A-Z]+(/0)?[!?]|Err:\d{3}")
FLAGS = dict.fromkeys((*YES, "y", "x", "✓", "✔"), True) | dict.fromkeys((*NO, "n"), False)


def is_empty(cell: Cell) -> bool:
    """Tell whether a cell holds nothing, or only a dash."""
    return isinstance(cell, str) and cell.strip() in EMPTY


def value_of(cell: Cell, column: Column, notation: Notation) -> Any:
    """Return a cell's value, or refuse it."""
    if column.kind == "range":
        cell = undated(cell)
    if isinstance(cell, Spoilt):
        raise Refusal(cell.why)
    if is_empty(cell):
        if column.required and column.kind != "list":
            raise Refusal("This cannot be empty.")
        return [] if column.kind == "list" else None
    text = text_of(cell)
    if ERROR.fullmatch(text):
        raise Refusal(broken_formula(text).why)
    if len(text) > LONGEST_LIST:
        raise Refusal(f"A cell can have {LONGEST_LIST} characters at most, and this has {len(text)}.")
    match column.kind:
        case "text":
            return _name(text, column)
        case "prose":
            return clean_prose(text, "This", column.longest)
        case "range" | "amount" if not readings(text):
            return clean(text, "This", column.longest)
        case "list":
            if isinstance(cell, float) and not cell.is_integer():
                raise Refusal(f"The spreadsheet has made the number {text} of this list. Separate it with semicolons.")
            return [_name(item, column) for item in split_list(text)]
        case "flag":
            if text.lower() not in FLAGS:
                raise Refusal(f"{quoted(text)} is neither yes nor no.")
            return FLAGS[text.lower()]
    typed = isinstance(cell, str | bool)
    number = _number(notation.read(text, column.kind != "number") if typed else float(text), text, column)
    return str(number) if column.kind in ("range", "amount") else number


def split_list(text: str) -> list[str]:
    return [item for item in re.split(r"[,;|\r\n]", text) if item.strip()]


def choice_of(text: str, column: Column) -> str | None:
    """Return the choice that a text spells, in any of its words, singular or plural."""
    words = {**{choice: choice for choice in column.choices}, **column.spellings}
    spellings = (text, f"{text}s", text.removesuffix("s"), re.sub("ies$", "y", text))
    return next((words[word] for each in spellings if (word := same(each, words))), None)


def stand_in(column: Column, row: int) -> Any:
    """Return a sound value to take the place of a faulty one, so that the rest of its sheet can be checked."""
    if column.kind == "list":
        return []
    if not column.required:
        return None
    name = column.choices[0] if column.choices else f"row {row}"
    return {"flag": False, "whole": int(column.low), "number": column.low}.get(column.kind, name)


def _name(text: str, column: Column) -> str:
    if not column.choices:
        return clean(text, "This", column.longest)
    if choice := choice_of(text, column):
        return choice
    near = list(
        dict.fromkeys(
            choice_of(word, column) or word for word in suggest(text, [*column.choices, *column.spellings], 3)
        )
    )
    advice = f"Did you mean {listed(near, 'or')}?" if near else f"Choose from {listed(column.choices, 'or')}."
    raise Refusal(f"{quoted(text)} is not one of the choices. {advice}")


def _number(number: float, text: str, column: Column) -> float:
    if not column.low <= number <= column.high:
        raise Refusal(f"This must be from {column.low:.15g} to {column.high:.15g}, not {quoted(text)}.")
    if column.kind == "number":
        return number
    if not number.is_integer():
        raise Refusal(f"{quoted(text)} is not a whole number.")
    return int(number)
