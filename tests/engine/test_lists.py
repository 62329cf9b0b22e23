"""The one grammar of lists. tests/brushwar/test_lists.py tries it on a price list."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.fields import Pick, Text, TextList
from engine.lists import Item, Reader, being_typed, split, written
from engine.refusal import Refusal

NAMES = [
    *("Spearman", "Archers", "Battery", "Wolf", "T-72", "2S1", "Medic", "Medic 2", "Lynx", "Wing", "X-wing"),
    *("Infantry, militia", "Tom and 2 Dogs", "1. Company", "3 Kings", "Kings", "Tank (2 damage)", "Tank 2 damage"),
]
FORMS = ("{n} {name}", "{n}x {name}", "{n} × {name}", "{name} x{n}", "{name} ×{n}", "{name} ({n})", "{name}: {n}")
LAYOUTS = (("", ", "), ("", ";"), ("", "\n"), ("- ", "\r\n"), ("• ", "\n"), ("* ", "\n"), ("2) ", "\n"))


def pairs(text, names=NAMES, **options):
    return [(item.name, item.quantity) for item in Reader(names, "here", **options).read(text)]


@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.integers(4, 999), st.sampled_from(FORMS)), max_size=8),
    st.sampled_from(LAYOUTS),
    st.booleans(),
)
def test_any_spelling_in_any_layout_reads_the_same(items, layout, counted):
    bullet, separator = layout
    text = separator.join(bullet + form.format(n=n, name=name) for name, n, form in items)
    assert pairs(text, counted=counted) == [(name, n) for name, n, _ in items]


WORDS = st.sampled_from(["Tank", "x", "X2", "2", "2x", "T-72", "and", "(3)", "Lynx", "4x4", "lost", "Ü", "×"])
NEW_NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@given(st.lists(st.tuples(NEW_NAMES, st.integers(5, 999)), max_size=6), st.booleans())
def test_what_is_written_reads_back_whatever_the_names(items, counted):
    assert pairs(written(items), [name for name, _ in items], counted=counted) == items


@given(st.text(st.characters() | st.sampled_from("0123 x,\n-T7:(•"), max_size=60), st.booleans())
def test_any_text_gives_only_real_names_or_problems(text, counted):
    items = Reader(NAMES, "here", counted=counted, remark="lost").items(text)
    assert all(item.problem or (item.name in NAMES and 0 <= (item.quantity or 0) <= 999) for item in items)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_wins_over_a_quantity(name):
    assert pairs(name) == pairs(f"- {name}") == [(name, None)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "3 spearmen, 1 Archer, 2 Batteries, Wolves x4",
            [("Spearman", 3), ("Archers", 1), ("Battery", 2), ("Wolf", 4)],
        ),
        ("3 sp, 2 inf mil", [("Spearman", 3), ("Infantry, militia", 2)]),
        ("medic 2, Medic (2), 3 kings", [("Medic 2", None), ("Medic", 2), ("3 Kings", None)]),
        ("2 X-wing, 2x wing", [("X-wing", 2), ("Wing", 2)]),
        ("Lynx, 2; Wolf, 0", [("Lynx", 2), ("Wolf", 0)]),
        ("1. 2 Lynx and 3 Wolves, and 4 Kings", [("Lynx", 2), ("Wolf", 3), ("Kings", 4)]),
    ],
)
def test_plurals_starts_and_rows(text, expected):
    assert pairs(text) == expected


def test_an_ambiguous_or_unknown_item_is_refused_with_its_cause():
    with pytest.raises(Refusal, match=r"“2 med” could be 2x Medic or 2x Medic 2.*no “Lynks” here. Did you mean Lynx"):
        pairs("2 med, Wolf, 3 Lynks")
    with pytest.raises(Refusal, match="no “Spearman 3”"):
        pairs("Spearman 3")


def test_where_every_item_needs_a_quantity_a_bare_number_is_one():
    assert pairs("Medic 2, Medic 2 3, 4lynx+5 Wolf 6 Kings", counted=True) == [
        *(("Medic", 2), ("Medic 2", 3), ("Lynx", 4), ("Wolf", 5), ("Kings", 6))
    ]
    with pytest.raises(Refusal, match="Say how many"):
        pairs("Lynx", counted=True)


def test_a_remark_is_kept_apart_from_the_name():
    reader = Reader([*NAMES, "Paradise lost"], "here", remark="lost")
    assert reader.read("Lynx x2 lost, 1 × Tom and 2 Dogs lost", "Paradise lost") == [
        *(Item("Lynx", 2, "lost"), Item("Tom and 2 Dogs", 1, "lost"), Item("Paradise lost"))
    ]


@pytest.mark.parametrize(
    ("text", "limit"),
    [("Lynx," * 501, "500 lines"), ("2x Lynx " * 501, "500 lines"), (" " * 50_001, "50000"), ("1000 Lynx", "to 999")],
    ids=["commas", "run on", "characters", "quantity"],
)
def test_the_limits(text, limit):
    with pytest.raises(Refusal, match=limit):
        pairs(text)


def test_a_list_of_new_names_is_split_the_same_way():
    assert split("- Buggy 2;\r\n• 1. Company,, -3") == ["Buggy 2", "1. Company", "-3"]


def test_autocomplete_finds_the_name_being_typed():
    assert being_typed("2x T-55; 3 Tec", quantities=True) == ("2x T-55; 3 ", "Tec")
    assert being_typed("2S", quantities=True) == ("", "2S")
    assert being_typed("Mill, 2 × Gu", quantities=False) == ("Mill, ", "2 × Gu")


def test_a_list_is_a_kind_of_field_whatever_its_length():
    fields = [TextList("", "", 20), Pick("", "", {}, many=True), Text("", "", 4000), Pick("", "", {})]
    assert [field.is_list for field in fields] == [True, True, False, False]
