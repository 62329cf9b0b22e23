"""Files that are too large, or small ones that would grow."""

import pytest

from bot import sheets
from bot.sheets.limits import LARGEST_FILE, LAST_COLUMN, LAST_ROW
from engine.refusal import Refusal
from tests.heavy.samples import wide_ods
from tests.sheets.samples import ods, ods_row, parts_of, problems, values, workbook, xlsx, zipped

HEADER = ["name", "price"]
TABLE = [HEADER, ["A", 1]]
TAB = "xl/worksheets/sheet1.xml"


def with_cell(row, column, tabs=1):
    def fill(book):
        for _ in range(tabs):
            book.add_worksheet().write(row - 1, column - 1, "far")
        tab = book.add_worksheet()
        tab.write_row(0, 0, HEADER)
        tab.write_row(1, 0, TABLE[1])

    return workbook(fill)


def edited(part, old, new, content=None):
    parts = parts_of(content or xlsx(TABLE))
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def rows(count):
    return "name,price\n" + "".join(f"B{number},1\n" for number in range(count))


TOO_MUCH = {
    "bytes": (lambda: b"x" * (LARGEST_FILE + 1), "over 5 MB"),
    "rows": (lambda: rows(2001), "over 2000 rows, which is the limit for bricks"),
    "empty rows": (lambda: rows(1) + "\n" * LAST_ROW, "over 50000 rows"),
    "columns": (lambda: rows(1) + "B,1" + "," * 255, "Row 3 has 257 columns, and the limit is 256"),
    "tabs": (lambda: with_cell(1, 1, tabs=100), "101 tabs"),
    "the last cell": (lambda: with_cell(1_048_576, 16_384), "row 1048576, column 16384"),
    "a far row": (lambda: with_cell(LAST_ROW + 1, 1), "row 50001, column 1"),
    "a far column": (lambda: with_cell(1, LAST_COLUMN + 1), "row 1, column 257"),
    "a far row of unplaced cells": (
        lambda: edited(TAB, b"</sheetData>", b'<row r="900000"><c r="A1"/><c><v>1</v></c></row></sheetData>'),
        "row 900000, column 2",
    ),
    "a gap": (lambda: ods([HEADER, ods_row([None], rows=10**6), ["A", 1]]), "row 1000002"),
}
WOULD_GROW = {
    "empty cells and one more": wide_ods,
    "two far corners": lambda: edited(TAB, b"</sheetData>", b'<row><c r="XFD1048576"><v>1</v></c></row></sheetData>'),
    "a repeated text": lambda: ods([HEADER, ods_row(["x" * 30_000], rows=1000, columns=100)]),
}


@pytest.mark.parametrize("bomb", WOULD_GROW)
async def test_a_small_file_that_would_grow_is_refused_by_the_worker(bomb):
    with pytest.raises(Refusal, match=r"memory.*Copy just the table"):
        await sheets.read(WOULD_GROW[bomb](), sheets.kinds()["prices"])


@pytest.mark.parametrize("row", [{"rows": -1}, {"rows": 10**9}, {"columns": 10**9}])
async def test_an_impossible_repeat_is_refused(row):
    with pytest.raises(Refusal, match=r"damaged|Copy just the table"):
        await sheets.read(ods([HEADER, ods_row(["A", 1], **row)]), sheets.kinds()["prices"])


@pytest.mark.parametrize("excess", TOO_MUCH)
def test_past_a_limit_a_file_is_refused(excess):
    content, why = TOO_MUCH[excess]
    [line] = problems(content())
    assert why in line


def test_at_the_limits_a_file_is_read():
    assert len(values(rows(2000), "name")) == 2000
    assert values(with_cell(LAST_ROW, 1), "name") == ["A"]
    assert values(with_cell(1, LAST_COLUMN), "name") == ["A"]


def test_formats_and_pictures_take_no_room():
    def fill(book):
        tab = book.add_worksheet()
        tab.write_row(0, 0, HEADER)
        tab.write_row(1, 0, TABLE[1])
        tab.write_blank(1_000_000, 16_000, None, book.add_format({"bold": True}))

    content = zipped(parts_of(workbook(fill)) | {"xl/media/image1.bmp": bytes(50 * 2**20)})
    assert values(content, "name") == ["A"]
