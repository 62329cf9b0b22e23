import pytest

from tests.sheets.samples import problems, values, xlsx


def weights(*texts, separator=";"):
    rows = [("name", "price", "weight"), *((f"B{index}", "1", f'"{text}"') for index, text in enumerate(texts))]
    return "\n".join(map(separator.join, rows))


@pytest.mark.parametrize(
    "text",
    [
        "1234.5",
        "1234,5",
        "1,234.50",
        "1.234,5",
        "1 234,5",
        "1\u202f234,5",
        "1'234.5",
        "$1,234.5",
        "1234,50 €",
        "+1234.5",
        "1.2345E+03",
    ],
)
def test_a_number_that_can_mean_one_thing_is_read(text):
    assert values(weights(text), "weight") == [1234.5]


def test_signs_and_bare_fractions_are_read():
    assert values(weights("−5", "-$5", ".5", "0,125", "-5E-01"), "weight") == [-5, -5, 0.5, 0.125, -0.5]


@pytest.mark.parametrize("text", ["1,23,4", "1.2.3", "12€50", "5²", "50%", "nan", "inf", "1_000", "e5", ".", "9" * 400])
def test_what_is_not_a_number_is_refused(text):
    assert problems(weights(text))[0].endswith("is not a number.")


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("text", ["1.234", "1,234"])
def test_a_number_that_can_mean_two_things_is_refused(text, separator):
    assert problems(weights(text, "7", separator=separator)) == [
        f"Row 2, column weight: “{text}” could be 1234 or 1.234. Write 1234 or 1.2340."
    ]


def test_the_files_other_numbers_settle_it_unless_they_disagree():
    assert values(weights("1.234", "2,5"), "weight") == [1234, 2.5]
    assert values(weights("1.234", "2.5"), "weight") == [1.234, 2.5]
    assert "could be" in problems(weights("1.234", "2.5", "2,5"))[0]


def test_a_whole_number_has_thousands_only_in_the_style_of_its_file():
    assert values('name,price\nA,"1,000"', "price") == [1000]
    assert values("name;price\nA;1.000", "price") == [1000]
    assert "“1.000” could be 1000 or 1. Write 1000 or 1." in problems("name,price\nA,1.000")[0]
    assert "could be" in problems("name;price\nA;1,200")[0]
    assert "could be" in problems(xlsx([["name", "price"], ["A", "1.200"]]))[0]
