import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import load_workbook

from bot.sheets import kinds
from bot.sheets.templates import template
from bot.sheets.writer import write
from engine.reports import Sheet
from engine.rulesets import rule_sets
from tests.sheets.samples import BRICKS, parts_of, read


def cells_of(content):
    return load_workbook(io.BytesIO(content)).get_sheet_by_index(0, load_merged_cells=False).to_python()


@pytest.mark.parametrize(
    "name", ["=1+1", "{=1+1}", "+1", "@SUM(A1)", "007", "mailto:ann", "<r><t>a</t></r>", "<r>&</r>"]
)
def test_text_stays_text(name):
    content = write([Sheet("Force", [["name", "count", "note"], [name, 2, None]])])
    assert cells_of(content) == [["name", "count", "note"], [name, 2, ""]]
    tab = parts_of(content)["xl/worksheets/sheet1.xml"]
    assert b"<f" not in tab
    assert b"<hyperlink" not in tab


@settings(max_examples=50)
@given(
    st.lists(st.text() | st.sampled_from(["History", "a", "A", "'a/b'", "x" * 40, "🔥" * 20]), min_size=1, max_size=4)
)
def test_any_names_make_tabs_that_excel_accepts(names):
    tabs = load_workbook(io.BytesIO(write([Sheet(name, [["a"]]) for name in names]))).sheet_names
    assert len({tab.lower() for tab in tabs} - {"history"}) == len(names)
    assert all(0 < len(tab.encode("utf-16-le")) <= 62 for tab in tabs)


@pytest.mark.parametrize("kind", [BRICKS, *kinds().values()], ids=lambda kind: kind.name)
def test_every_template_passes_its_own_check(kind):
    reading = read(write(template(kind)), kind)
    assert not reading.problems
    written = [len(sheet.rows) - 1 for sheet in template(kind)[:-1]]
    assert (list(map(len, reading.tabs.values())) or [len(reading.rows)]) == written


def test_no_two_kinds_share_a_name():
    owners = [rules for key, rules in rule_sets().items() if key == rules.key]
    assert len(kinds()) == sum(len(rules.kinds) + len(rules.templates) for rules in owners)
