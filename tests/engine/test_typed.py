"""Reading a typed command beside its prompt."""

from engine import typed
from engine.fields import Number, Pick
from engine.game import Command
from engine.prompts import Prompt


class Losses(Command, frozen=True):
    army: str | int | None = None
    units: tuple[str, ...] = ()
    kills: int = 0


def prompt(number, name, units=("Tank",), **traits):
    def form(answers):
        yield Pick("units", "Units", dict.fromkeys(["Jeep", *units], ""), many=True, required=False, prefill=[*units])
        yield Number("kills", "Kills", 0, 99, prefill=7)

    return Prompt(name, Losses, form, {"army": number}, names={"army": name}, **traits)


FIRST, SECOND = prompt(1, "First Army", revises=True), prompt(2, "Second Army")


def test_a_subject_is_found_by_its_number_or_the_start_of_its_name():
    assert typed.prompts_for(Losses("sec"), [FIRST, SECOND]) == [SECOND]
    assert typed.prompts_for(Losses(1), [FIRST, SECOND]) == [FIRST]
    assert typed.prompts_for(Losses(), [FIRST, SECOND]) == [FIRST, SECOND]
    assert typed.prompts_for(Losses("Third"), [FIRST, SECOND]) == []


def test_naming_only_the_subject_asks_for_the_form():
    assert typed.needs_form(Losses("First"), ["army"], FIRST)
    assert typed.needs_form(Losses(), ["settle"], FIRST)
    assert not typed.needs_form(Losses("First"), ["army", "kills"], FIRST)


def test_what_is_left_out_comes_from_the_answer_that_stands():
    assert typed.completed(Losses(units=("",), kills=12), ["kills"], FIRST) == Losses(None, ("Tank",), 12)
    assert typed.completed(Losses(units=("Jeep",)), ["units"], FIRST) == Losses(None, ("Jeep",), 7)


def test_a_typed_zero_is_not_left_out():
    assert typed.completed(Losses(), ["kills"], FIRST).kills == 0


def test_a_first_answer_takes_nothing_from_its_forms_suggestions():
    assert typed.completed(Losses(kills=12), ["kills"], SECOND) == Losses(kills=12)


def test_none_empties_a_list_unless_something_is_called_so():
    for offer in (FIRST, SECOND):
        assert typed.completed(Losses(units=("None",)), ["units"], offer).units == ()
    assert typed.completed(Losses(units=("nobody",)), ["units"], prompt(1, "Crew", ["Nobody"])).units == ("nobody",)
