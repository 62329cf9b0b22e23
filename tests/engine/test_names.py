import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.names import clean, find, find_all, key, numbered, suggest
from engine.refusal import Refusal
from tests.support.refusals import refuses, unreadable

NAMES = {name: name for name in ("King's Own", "Kingfishers", "Crème Brûlée", "Blood, Sweat", "Iron Legion", "🦖")}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("king’s own", "King's Own"),
        ("  KINGS   OWN ", "King's Own"),
        ("kingf", "Kingfishers"),
        ("creme", "Crème Brûlée"),
        ("ir leg", "Iron Legion"),
        ("legion", "Iron Legion"),
        ("🦖", "🦖"),
    ],
)
def test_a_name_is_found_whatever_its_case_accents_or_punctuation(typed, meant):
    assert find(typed, NAMES, "faction") == meant


def test_a_whole_name_beats_a_longer_one_that_starts_with_it():
    assert find("medic", {"Medic 2": 2, "Medic": 1}, "unit") == 1


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("king", "could be King's Own or Kingfishers"),
        ("Iorn Legion", "Did you mean Iron Legion?"),
        ("?", "Choose from"),
    ],
)
def test_an_ambiguous_or_misspelt_name_is_never_guessed(typed, why):
    with pytest.raises(Refusal) as refusal:
        find(typed, NAMES, "faction")
    assert why in str(refusal.value)


def test_a_list_may_hold_a_name_with_a_comma():
    assert find_all(["iron, blood, sweat; iron"], NAMES, "faction") == ["Iron Legion", "Blood, Sweat"]


def test_suggestions_put_the_names_that_start_with_the_text_first():
    assert suggest("k", ["Dark", "Knights", "Orcs"], 25) == ["Knights", "Dark"]


def test_a_taken_name_gets_the_first_free_number():
    assert numbered("medic", ["Medic", "Medic 2", "Medic 4"]) == "medic 3"


def test_cleaning_drops_invisible_characters_and_refuses_what_is_left_blank():
    assert clean(" Iron\u202e \n Legion\x00", "A name") == "Iron Legion"
    for blank in ("", "   ", "\u200b", "\u3164", "***"):
        with refuses(unreadable()):
            clean(blank, "A name")


@given(st.text(max_size=40))
def test_any_name_that_is_accepted_can_be_found_again(text):
    try:
        name = clean(text, "A name")
    except Refusal:
        return
    assert key(name)
    assert find(text, {name: 1}, "faction") == 1
