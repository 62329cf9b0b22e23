"""A question is asked only if it has several answers, and they matter."""

import pytest

from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.state import BATTLE, SKILLS
from tests.brushwar.positions import War


def fields(war, name, command):
    prompts = [prompt for prompt in RULES.prompts(war.game, war.ids[name]) if prompt.command is command]
    return {field.name: field for prompt in prompts for field in prompt.fields({})}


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
    assert list(fields(with_titles(**holders), "Red", c.Losses)) == asked


def test_a_vassal_is_asked_only_for_its_units():
    war = War()
    war.serves("Red", "Blue")
    war.owns("Red", "T-55")
    assert list(fields(war.to(BATTLE), "Red", c.Losses)) == ["units"]


def test_the_full_hour_and_an_hqs_destroyer_are_asked_only_while_their_titles_are_vacant():
    vacant, taken = with_titles(), with_titles(cautious="Red", executioner="Blue")
    assert [list(fields(war, "GM", c.FileReport)) for war in (vacant, taken)] == [["full_hour", "absent"], ["absent"]]
    assert [list(fields(war, "GM", c.ReportHq)) for war in (vacant, taken)] == [["warlord", "by"], ["warlord"]]


def test_an_hq_is_placed_only_among_several_objectives():
    war = War()
    assert not fields(war, "Red", c.PlaceHq)
    war.holds("Red", "Farm")
    assert list(fields(war, "Red", c.PlaceHq)["objective"].options) == ["Farm", "Redhome"]


@pytest.mark.parametrize(
    ("skills", "asked"),
    [({"looting": 3}, False), ({"looting": 1, "supply": 1}, False), ({"looting": 2, "supply": 1}, True)],
)
def test_a_wound_of_two_levels_asks_which_only_if_there_is_a_choice(skills, asked):
    war = War()
    war.knows("Red", **skills)
    war.fight(overruns={"Red": ""}).to(SKILLS)
    assert bool(fields(war, "Red", c.Forget)) == asked
    assert "Red" in war.awaited()
    assert "You lower" in war.status("Red")


@pytest.mark.parametrize(
    ("points", "many"),
    [(1, {"once": False}), (2, {"once": True, "twice": False}), (4, {"once": True, "twice": True, "thrice": False})],
)
def test_the_skills_form_offers_only_rises_that_the_points_pay_for(points, many):
    war = War().to(SKILLS)
    war.give("Red", skill_points=points)
    assert {name: field.many for name, field in fields(war, "Red", c.Learn).items()} == many
