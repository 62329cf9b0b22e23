"""Reading a sheet of six columns, at a usual size and ten times that, and refusing files past the limits."""

import csv
import io
from dataclasses import replace
from functools import partial

from benchmarks.timing import Floor, medians, show
from bot.sheets import reader, writer
from engine.reports import Sheet
from tests.sheets.samples import BRICKS, ods, workbook, xlsx

KIND = replace(BRICKS, most_rows=2000)
HEADER = [column.name for column in KIND.columns]


def table(rows):
    return [
        HEADER,
        *([f"Brick {n}", 7 * n, "tank", n / 4, "yes", f"Brick {n + 1}, Brick {n + 2}"] for n in range(rows)),
    ]


def text(rows):
    content = io.StringIO()
    csv.writer(content).writerows(rows)
    return content.getvalue().encode()


def reading(content, sound):
    assert bool(reader.read(content, KIND).problems) != sound
    return partial(reader.read, content, KIND)


async def run(folder):
    formats = {"CSV": text, "XLSX": xlsx, "ODS": ods}
    cases = {(name, rows): reading(save(table(rows)), True) for name, save in formats.items() for rows in (200, 2000)}
    refused = {
        "a cell in the last row and column": workbook(lambda book: book.add_worksheet().write("XFD1048576", 1)),
        "5 MB of empty lines": b"name,price" + b"\n" * 5_000_000,
        "100,000 rows": text(table(100_000))[:5_000_000],
    }
    cases |= {name: reading(content, False) for name, content in refused.items()}
    took = await medians({**cases, "write": partial(writer.write, [Sheet("Bricks", table(200))])}, rounds=7, each=1)
    floor = (await medians({"floor": Floor(folder)}))["floor"]
    met = [show("the floor", floor, floor)]
    for name in formats:
        met.append(show(f"read: {name}, 200 rows", took[name, 200], floor))
        met.append(show(f"read: {name}, 2,000 rows", took[name, 2000], took[name, 200], "200 rows", target=15))
    met += [show(f"refuse: {name}", took[name], floor) for name in refused]
    return [*met, show("write: XLSX, 200 rows", took["write"], floor)]
