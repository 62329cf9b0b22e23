"""How soon ten players come to blows, if each simply marches on the nearest enemy."""

from contextlib import suppress
from statistics import mean

import pytest

from engine.dice import Dice
from engine.refusal import Refusal
from engine.rulesets.frontline import RULES, scenario
from engine.rulesets.frontline.commands import Move, Result
from engine.rulesets.frontline.supply import income
from engine.waiting import debts
from tests.frontline.test_theatre import outlook
from tests.support.engine_harness import EngineHarness

SEEDS = range(12)


def begun(seed, players=10, **settings):
    war = EngineHarness(RULES, [f"Player {letter}" for letter in "ABCDEFGHIJKL"[:players]], **settings)
    war.dice = Dice(f"seed {seed}", 1, {})
    return war.start()


def march(war):
    """Play a week's Planning, and return the armies in each battle."""
    for name, faction in war.game.by_name().items():
        foes = set(war.game.factions) - set(war.game.allies(faction))
        for leaning in RULES.leanings(war.game, faction, list(foes)):
            with suppress(Refusal):
                war.play(name, Move(leaning.answers["to"]))
                break
    if war.game.step == "Planning":
        war.resolve()
    return [battle.armies for battle in war.game.battles.values()]


def two_weeks(war):
    """Return the armies in each battle of the first two weeks. The first week's are drawn, without losses."""
    first = march(war)
    for place in war.game.battles:
        war.play("GM", Result("draw", battle=place))
    while war.game.step == "Action":
        war.resolve()
        for actor, owed in debts(RULES, war.game).items():
            war.play(war.game.name(actor), owed[0].build({}))
    war.announce()
    return first + march(war)


@pytest.mark.parametrize("settings", [{}, {"weather": "off"}, {"map_size": 75}, {"sides": 3}, {"sides": 5}], ids=str)
def test_ten_players_are_in_several_battles_by_the_second_week(settings):
    wars = [two_weeks(begun(seed, **settings)) for seed in SEEDS]
    assert min(map(len, wars)) >= 2
    assert mean(map(len, wars)) >= 4
    assert mean(len(set().union(*battles)) for battles in wars) >= 6


@pytest.mark.parametrize("sides", range(2, 7))
@pytest.mark.parametrize("size", [7, "auto", 75])
def test_a_front_is_fair_and_every_army_starts_at_home_and_in_supply(sides, size):
    war = begun(1, players=12, sides=sides, map_size=size, supply="base")
    game = war.game
    assert all(outlook(game.theatre, side) == outlook(game.theatre, 1) for side in game.sides)
    assert all(points == income(game)[1] for points in income(game).values())
    assert all(game.owners[army.place] == army.side for army in game.armies.values())
    war.resolve()
    assert not any(army.cut_off for army in war.game.armies.values())


def test_a_smaller_war_keeps_the_ready_map():
    assert begun(1, players=7).game.theatre.graph.places == scenario.theatre().graph.places


def test_without_weather_none_is_rolled_or_shown_from_the_next_week():
    war = begun(1, players=2)
    war.set("weather", "off")
    war.resolve()
    war.rolls.clear()
    assert "skies" not in war.announce() + war.status()
    assert (war.rolls, war.game.weather) == ([], 0)
    assert "Change the weather" not in [prompt.label for prompt in RULES.corrections(war.game)]
