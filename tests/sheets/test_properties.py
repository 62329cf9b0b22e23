"""No file makes the reader fail, and no sound table is changed by it."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from engine.names import key
from tests.sheets.samples import BRICKS, ods, parts_of, read, values, xlsx, zipped

HEADER = [column.name for column in BRICKS.columns]
TABLE = [HEADER, *BRICKS.example]
WORKBOOKS = [xlsx(TABLE), ods(TABLE)]
SCRAPS = [b"", b"0", b"-1", b"999999999", b"1e999", b"NaN", b'"', b"<", b"/>", b"&#0;", b"\xff", b"<c/>", b"<v/>"]
names = st.text(st.characters(categories=["Lu", "Nd"], max_codepoint=0x4FF), min_size=1, max_size=8).map(
    lambda text: f'B{text}, "big"; =1'
)


def assert_sound_or_explained(content):
    reading = read(content)
    assert reading.rows or reading.problems
    assert all(problem.text for problem in reading.problems)
    for row in () if reading.problems else reading.rows:
        assert list(row.cells) == HEADER
        assert key(row.cells["name"])
        assert type(row.cells["price"]) is int
        assert 0 <= row.cells["price"] <= 1_000_000
        assert row.cells["weight"] is None or -10_000 <= row.cells["weight"] <= 1_000_000


def spliced(content, at, length, scrap):
    at %= len(content)
    return content[:at] + scrap + content[at + length :]


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"\xef\xbb\xbf", b"name,price\n"]), st.binary())
def test_arbitrary_bytes_are_read_or_explained(start, content):
    assert_sound_or_explained(start + content)


@given(st.lists(st.lists(st.text() | st.text("0123456789.,-+e $'"), max_size=7), max_size=4), st.sampled_from(",;\t"))
def test_arbitrary_cells_are_read_or_explained(rows, separator):
    assert_sound_or_explained("\n".join(map(separator.join, [HEADER, *rows])))


@given(st.sampled_from(WORKBOOKS), st.integers(0, 10**6), st.binary(min_size=1, max_size=4))
def test_a_damaged_archive_is_read_or_explained(content, at, scrap):
    assert_sound_or_explained(spliced(content, at, len(scrap), scrap))


@given(st.sampled_from(WORKBOOKS), st.data(), st.integers(0, 10**6), st.integers(0, 5), st.sampled_from(SCRAPS))
def test_a_workbook_with_a_damaged_part_is_read_or_explained(content, data, at, length, scrap):
    parts = parts_of(content)
    name = data.draw(st.sampled_from([name for name in parts if not name.startswith(("docProps", "xl/theme"))]))
    assert_sound_or_explained(zipped(parts | {name: spliced(parts[name], at, length, scrap)}))


@given(
    st.lists(st.tuples(names, st.integers(0, 1_000_000)), min_size=1, max_size=5, unique_by=lambda row: key(row[0])),
    st.sampled_from([",", ";", "\t", xlsx, ods]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_sound_table_is_read_as_written(rows, form, encoding):
    if callable(form):
        content = form([HEADER[:2], *rows])
    else:
        text = io.StringIO()
        grouped = [(name, f"{price:_}".replace("_", "." if form == ";" else ",")) for name, price in rows]
        csv.writer(text, delimiter=form).writerows([HEADER[:2], *grouped])
        content = text.getvalue().encode(encoding)
    assert values(content, "price") == [price for _, price in rows]
    assert [key(name) for name in values(content, "name")] == [key(name) for name, _ in rows]
