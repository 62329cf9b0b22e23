import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rulesets.brushwar.lists import UnitReader, read_own, tick_off
from engine.rulesets.brushwar.prices import SAMPLE
from tests.support.refusals import cannot_afford, out_of_range, refuses

NAMES = [
    *("T-55", "T-55AM", "Leopard", "Leopard 2", "2S1 Gvozdika", "M113", "AMX-13", "BMP-1", "BMP-2", "Technical"),
    *("Ural 6x6", "4x4 Pickup", "Infantry, militia", "120mm", "20mm", "Zastava Š", "Lynx"),
]


def read(text, names=NAMES):
    return UnitReader(names).text(text)


def pairs(text, names=NAMES):
    return [(wish.name, wish.quantity) for wish in read(text, names)]


@pytest.mark.parametrize(
    "text",
    [
        *("2x T-55", "T-55 x2", "2 t55", "2 x T-55", "2×T–55", "t 55 X 2", "T-55x2", "x2 T-55", "T-55 2x"),
        *("T-55: 2", "T-55 (2)", "T-55\t2", "2\tT-55", "- 2x T-55", "  2   T-55s "),
    ],
)
def test_every_way_of_writing_a_quantity_means_the_same(text):
    assert pairs(text) == [("T-55", 2)]


@pytest.mark.parametrize("separator", [", ", ",", ";", "\n", "\r\n", ",\n\n"])
def test_lines_and_commas_both_separate(separator):
    assert pairs(separator.join(["2x T-55", "Technical", "BMP-1 x3"])) == [("T-55", 2), ("Technical", 1), ("BMP-1", 3)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Leopard 2", [("Leopard 2", 1)]),
        ("2 Leopard", [("Leopard", 2)]),
        ("Leopard x2", [("Leopard", 2)]),
        ("3 leopard 2", [("Leopard 2", 3)]),
        ("Leopard 2 x3", [("Leopard 2", 3)]),
        ("Leopard, 2 T-55", [("Leopard", 1), ("T-55", 2)]),
        ("2S1 Gvozdika", [("2S1 Gvozdika", 1)]),
        ("2 2s1", [("2S1 Gvozdika", 2)]),
        ("ural 6x6", [("Ural 6x6", 1)]),
        ("4x4 pickup, 2x 4x4 Pickup", [("4x4 Pickup", 1), ("4x4 Pickup", 2)]),
        ("Technical, 2x Infantry, militia, M113", [("Technical", 1), ("Infantry, militia", 2), ("M113", 1)]),
        ("zastava s", [("Zastava Š", 1)]),
        ("3 tech", [("Technical", 3)]),
    ],
)
def test_numbers_and_commas_in_a_name_are_part_of_it(text, expected):
    assert pairs(text) == expected


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2x Tecnical", "no “Tecnical” in the price list. Did you mean Technical?"),
        ("2 BMP", "could be 2x BMP-1 or 2x BMP-2"),
        ("1 20mm", "could be 1x 120mm or 1x 20mm"),
        ("Leopard 1", "Did you mean Leopard"),
        ("Technical 3", "Did you mean Technical"),
        ("M11", "Did you mean M113?"),
        ("AMX 30", "There is no “AMX 30”"),
        ("Lynx 2", "Did you mean Lynx"),
        ("-2 T-55", "There is no"),
        ("2.5x T-55", "There is no"),
        ("0x T-55", "from 1 to 999, and T-55 has 0"),
        ("1000x T-55", "from 1 to 999"),
        ("9" * 5000 + "x T-55", "There is no"),
        ("???", "There is no “???”"),
    ],
)
def test_an_unknown_or_ambiguous_line_is_never_guessed(text, why):
    [wish] = read(text)
    assert wish.quantity == 0
    assert why in wish.problem


def test_a_list_past_the_limits_is_refused():
    assert len(read("T-55\n" * 500)) == 500
    with refuses(out_of_range(500, 501)):
        read("T-55," * 501)
    with refuses(out_of_range(50000)):
        read("x" * 50_001)


FORMS = ("{n}x {name}", "{name} x{n}", "{n} {name}", "{n} × {name}")
LINES = st.tuples(st.sampled_from(list(SAMPLE.on_sale.values())), st.integers(1, 999), st.sampled_from(FORMS))


@given(st.lists(LINES, max_size=12), st.sampled_from([", ", "\n"]), st.sampled_from([str, str.lower, str.upper]))
def test_any_list_of_sample_units_reads_back(lines, separator, case):
    text = separator.join(case(form.format(n=n, name=name)) for name, n, form in lines)
    assert pairs(text, SAMPLE.on_sale.values()) == [(name, n) for name, n, _ in lines]


@given(st.sampled_from(NAMES), st.sampled_from(["", "0", "1", "02", "4", "999", "1000", "2x"]), st.sampled_from(FORMS))
def test_a_plain_line_reads_as_it_does_behind_a_bullet(name, n, form):
    line = form.format(n=n, name=name)
    assert pairs(line) == pairs(f"- {line}")


@given(st.text(st.characters() | st.sampled_from("0123 x,\n-T5"), max_size=60))
def test_any_text_gives_only_real_units_or_problems(text):
    assert all(wish.problem or (wish.name in NAMES and 1 <= wish.quantity <= 999) for wish in read(text))


def test_ticks_add_up_to_any_number_that_is_owned():
    assert list(tick_off("", {"T-55": 2}).options) == ["1x T-55", "2x T-55"]
    assert tick_off("", {"Wire": 14}, {"Wire": 13}).prefill == ["3x Wire", "10x Wire"]
    assert read_own({"Wire": 14}, ["10x Wire", "3x Wire"], "here") == {"Wire": 13}
    with refuses(cannot_afford("Wire", 14)):
        read_own({"Wire": 14}, ["10x Wire", "5x Wire"], "here")


SAMPLE_NAMES = SAMPLE.on_sale.values()


@pytest.mark.parametrize("text", ["BMP: 2", "BMP (2)", "BMP\t2", "BMP,2", "BMP*2", "Leopard: 2", "Leopard (1)"])
def test_a_quantity_is_not_taken_for_the_end_of_a_name(text):
    [wish] = read(text, SAMPLE_NAMES)
    assert "Which one?" in wish.problem


def test_a_name_can_end_in_what_looks_like_a_quantity():
    assert pairs("Squad (9), squad (9), 2x Squad (9)", ["Squad (9)"]) == [("Squad (9)", n) for n in (1, 1, 2)]
    assert pairs("Leopard: 2") == [("Leopard", 2)]
    assert pairs("BMP - 2") == [("BMP-2", 1)]


@pytest.mark.parametrize(("text", "rival"), [("2 mine", "Surface mines"), ("mortar", "M1064 mortar")])
def test_a_start_of_one_name_that_is_a_word_of_another_is_not_guessed(text, rival):
    [wish] = read(text, SAMPLE_NAMES)
    assert rival in wish.problem


@pytest.mark.parametrize(
    "text",
    [
        "2x T-55 3x Trench",
        "2 T-55 and 3 trenches",
        "2 T-55S + 3 TRENCHES",
        "T-55,2\nTrench;3",
        "T-55 - 2\nTrench = 3",
        "1. 2x T-55\n2) Trench x3",
        "Tanks:\n2x T-55\nWire:\n3x Trench",
        "2x T-55 (180)\n3x Trench = 30 pts",
        "2x T-55 · 180\n3 Trench @ 10",
    ],
)
def test_lists_as_they_are_pasted_from_elsewhere(text):
    assert pairs(text, SAMPLE_NAMES) == [("T-55", 2), ("Trench", 3)]


def test_a_name_that_looks_like_two_lines_is_one():
    assert pairs("2x Truck 2x MG", ["Truck 2x MG", "Truck", "MG"]) == [("Truck 2x MG", 2)]


def test_only_the_first_twenty_unknown_names_get_suggestions():
    assert ["Did you mean" in wish.problem for wish in read("Tecnical\n" * 21)] == [True] * 20 + [False]


def test_999_of_a_unit_can_be_listed_and_ticked():
    assert pairs("- 999x T-55, 1 Lynx") == [("T-55", 999), ("Lynx", 1)]
    assert tick_off("", {"Wire": 999}, {"Wire": 919}).prefill == ["9x Wire", "10x Wire", "900x Wire"]


def test_a_name_that_is_a_number_is_not_a_quantity_and_a_counted_line_is_not_a_heading():
    assert pairs("Lynx, 120", ["Lynx", "120"]) == [("Lynx", 1), ("120", 1)]
    assert pairs("2x Lynx:") == [("Lynx", 2)]
