"""A question is asked only if it has several answers, and they matter."""

import pytest

from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.state import BATTLE, SKILLS
from tests.brushwar.positions import War


def with_titles(**holders):
    war = War()
    for title, holder in holders.items():
        war.play("GM", c.SetTitle(title, holder, reason="Test"))
    return war.to(BATTLE)


@pytest.mark.parametrize(
    ("holders", "asked"),
    [
        ({}, ["kills", "personnel"]),
        ({"butcher": "Blue"}, ["kills", "personnel"]),
        ({"destroyer": "Blue"}, ["personnel"]),
        ({"destroyer": "Blue", "butcher": "Green"}, []),
        ({"cruel": "Red", "pillager": "Red"}, []),
    ],
)
def test_kills_and_personnel_are_asked_only_while_they_could_earn_a_title(holders, asked):
    assert list(with_titles(**holders).fields("Red", c.Losses)) == asked


def test_a_vassal_is_asked_only_for_its_units():
    war = War()
    war.serves("Red", "Blue")
    war.owns("Red", "T-55")
    assert list(war.to(BATTLE).fields("Red", c.Losses)) == ["units"]


def test_the_full_hour_and_an_hqs_destroyer_are_asked_only_while_their_titles_are_vacant():
    vacant, taken = with_titles(), with_titles(cautious="Red", executioner="Blue")
    assert [list(war.fields("GM", c.FileReport)) for war in (vacant, taken)] == [["full_hour", "absent"], ["absent"]]
    assert [list(war.fields("GM", c.ReportHq)) for war in (vacant, taken)] == [["warlord", "by"], ["warlord"]]


def test_an_hq_is_placed_only_among_several_objectives():
    war = War()
    assert not war.fields("Red", c.PlaceHq)
    war.holds("Red", "Farm")
    assert list(war.fields("Red", c.PlaceHq)["objective"].options) == ["Farm", "Redhome"]


@pytest.mark.parametrize(
    ("skills", "asked"),
    [({"looting": 3}, False), ({"looting": 1, "supply": 1}, False), ({"looting": 2, "supply": 1}, True)],
)
def test_a_wound_of_two_levels_asks_which_only_if_there_is_a_choice(skills, asked):
    war = War()
    war.knows("Red", **skills)
    war.fight(overruns={"Red": ""}).to(SKILLS)
    assert bool(war.fields("Red", c.Forget)) == asked
    assert "Red" in war.awaited()
    assert "You lower" in war.status("Red")


@pytest.mark.parametrize(
    ("points", "many"),
    [(1, {"once": False}), (2, {"once": True, "twice": False}), (4, {"once": True, "twice": True, "thrice": False})],
)
def test_the_skills_form_offers_only_rises_that_the_points_pay_for(points, many):
    war = War().to(SKILLS)
    war.give("Red", skill_points=points)
    assert {name: field.many for name, field in war.fields("Red", c.Learn).items()} == many


def test_a_form_opens_with_the_usual_answer_or_the_last_one():
    def prefilled(name, command):
        return {field.name: field.prefill for field in war.fields(name, command).values()}

    war = War().to(BATTLE)
    war.owns("Red", "2 T-55")
    assert prefilled("GM", c.FileReport) == {"full_hour": True, "absent": []}
    assert prefilled("Red", c.Losses) == {"units": [], "kills": 0, "personnel": 0}
    war.play("Red", c.Losses(("T-55",), 3, 4))
    war.play("GM", c.FileReport(False, "Green"))
    assert prefilled("GM", c.FileReport) == {"full_hour": False, "absent": ["Green"]}
    assert prefilled("Red", c.Losses) == {"units": ["1x T-55"], "kills": 3, "personnel": 4}


def test_a_report_requires_nothing_that_may_not_have_happened():
    war = War().to(BATTLE)
    war.owns("Red", "T-55")
    fields = war.fields("GM", c.ReportObjectives) | war.fields("GM", c.ReportHq) | war.fields("GM", c.FileReport)
    fields |= war.fields("Red", c.Losses)
    assert not any(fields[name].required for name in ("taken", "looted", "by", "absent", "units"))


def test_a_commander_sends_a_list_that_is_begun_or_else_buys_nothing():
    war = War()
    war.play("Red", c.Basket("T-55"))
    war.play("Blue", c.Give("Red", 5))
    assert [war.labels(name)[1] for name in ("Red", "Blue")] == ["Send my list", "Buy nothing"]
