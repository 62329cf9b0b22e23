"""Ranges such as `2-4`, of which a spreadsheet makes a date. Its smaller number comes first, so it can be got back."""

import re
from calendar import month_abbr

from bot.sheets.grids import Cell, Spoilt, text_of

MONTHS = {name.lower(): number for number, name in enumerate(month_abbr) if name}
IN_WORDS = re.compile(r"(?:(\d\d?)[-. ]+)?([a-z]{3})[a-z]*(?:[-. ]+(\d\d?))?")
IN_NUMBERS = re.compile(r"(\d\d?)[-./](\d\d?)[-./](\d{4}|\d\d)|(\d{4})[-./](\d\d?)[-./](\d\d?)")
FIRST_YEAR = 2025
"""A range that fits a day and a month is given the year in which it was typed. An earlier year is its second number."""


def undated(cell: Cell) -> Cell:
    """Return the range that was typed, if a cell has since become a date."""
    text = (cell.date if isinstance(cell, Spoilt) else text_of(cell)).lower()
    if (match := IN_WORDS.fullmatch(text)) and match[2] in MONTHS and bool(match[1]) != bool(match[3]):
        ends = [MONTHS[match[2]], int(match[1] or match[3])]
    elif match := IN_NUMBERS.fullmatch(text):
        year, *ends = map(int, match.group(3, 1, 2) if match[1] else match.group(4, 5, 6))
        if min(ends) == 1 and 1900 < year < FIRST_YEAR:
            ends = [max(ends), year % 100]
    else:
        return cell
    return f"{min(ends)}-{max(ends)}"
