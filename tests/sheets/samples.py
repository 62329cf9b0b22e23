"""A kind of sheet with every kind of column, and files of it in each format."""

import io
from dataclasses import replace
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook

from bot.sheets import reader
from bot.sheets.findings import problem_lines
from engine.names import key
from engine.refusal import Refusal
from engine.sheets import Column, Problem, SheetKind


def named_once(rows):
    first = {}
    for row in rows:
        if first.setdefault(key(row.cells["name"]), row.number) != row.number:
            yield Problem(row.number, "name", f"{row.cells['name']} is listed twice.")


def shelve_bricks(game, rows, table):
    table.shelve("bricks", [row.cells["name"] for row in rows])
    if any(row.cells["name"] == "Forbidden" for row in rows):
        raise Refusal("That brick is forbidden.")
    if any(row.cells["name"] == "Risky" for row in rows):
        table.warn("That brick is risky.")
    return [f"The bricks cost {sum(row.cells['price'] for row in rows)} in all."]


BRICKS = SheetKind(
    name="bricks",
    about="What bricks cost.",
    columns=[
        Column("name", aliases=["unit"]),
        Column("price", "whole", aliases=["cost"]),
        Column("category", required=False, choices=["tank", "buried mine"]),
        Column("weight", "number", required=False, low=-10_000),
        Column("rare", "flag", required=False),
        Column("fits", "list", required=False),
    ],
    example=[("=1+1", 1200, "tank", 1.234, "yes", "Plate, Tile"), ("Plate", 5, None, None, None, None)],
    most_rows=2000,
    check=named_once,
    load=shelve_bricks,
)
BASKET = replace(BRICKS, name="basket", load=None)


def read(content, kind=BRICKS):
    return reader.read(content.encode() if isinstance(content, str) else content, kind)


def values(content, column, kind=BRICKS):
    reading = read(content, kind)
    assert not reading.problems
    return [row.cells[column] for row in reading.rows]


def problems(content, kind=BRICKS):
    return problem_lines(read(content, kind).problems)


def workbook(fill):
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True, "strings_to_formulas": False, "default_date_format": "d-mmm"}) as book:
        fill(book)
    return content.getvalue()


def xlsx(rows=None, **tabs):
    def fill(book):
        for name, table in (tabs or {"Sheet1": rows}).items():
            tab = book.add_worksheet(name)
            for number, row in enumerate(table):
                tab.write_row(number, 0, row)

    return workbook(fill)


def zipped(parts):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def parts_of(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods_row(cells, rows=1, columns=1):
    def cell(value):
        opening = f'<table:table-cell table:number-columns-repeated="{columns}"'
        if value in (None, ""):
            return f"{opening}/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value={quoteattr(str(value))}'
        return f"{opening} office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    return f'<table:table-row table:number-rows-repeated="{rows}">{"".join(map(cell, cells))}</table:table-row>'


def ods(rows):
    """Return an ODS file of rows, each a list of cells or already XML."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = "".join(row if isinstance(row, str) else ods_row(row) for row in rows)
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Sheet1">'
        f"{table}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
