"""The weather chart, cell by cell, as the text gives it."""

import pytest

from engine.rulesets.frontline.commands import DigIn, Move, SetWeather, ShowWeather
from tests.frontline.positions import APOCALYPSE, FOG, RAIN, SHOWERS, STORM, THUNDER, Front, assault
from tests.support.refusals import unreadable

# Territories moved at full speed on a d6 of 1 to 6. One digit means that no die is rolled.
MOVES = {
    "Clear skies": ((4,), "1", "2", "3"),
    "Light Rain": (SHOWERS, "1", "2", "113333"),
    "Heavy Rain": (RAIN, "1", "111222", "111133"),
    "Severe Thunderstorm": (THUNDER, "1", "111122", "1"),
    "Heavy Fog": (FOG, "1", "111122", "1"),
    "Tropical/Winter/Sand Storm": (STORM, "000111", "111112", "000111"),
    "Apocalyptic Weather": (APOCALYPSE, "000001", "000011", "0"),
}
CELLS = [
    (name, dice, kind, cell)
    for name, (dice, *cells) in MOVES.items()
    for kind, cell in zip(("infantry", "mechanized", "airborne"), cells, strict=True)
]


def marching(kind, weather):
    return Front({"Ann": ("R", kind), "Bob": ("Z", "infantry")}, weather=weather)


@pytest.mark.parametrize(("name", "weather", "kind", "cell"), CELLS)
def test_each_class_moves_as_the_chart_says(name, weather, kind, cell):
    best = int(max(cell))
    assert name in marching(kind, weather).refusal("Ann", Move("RABCD"[best + 1]))
    for die, distance in enumerate(cell if best else "", 1):
        front = marching(kind, weather).orders(*[die] * (len(cell) > 1), Ann="RABC"[best])
        assert front.places()["Ann"] == "RABC"[int(distance)]


@pytest.mark.parametrize(
    ("name", "night", "deep_strike"),
    [
        ("Clear skies", None, True),
        ("Light Rain", None, True),
        ("Heavy Rain", "the first turn", True),
        ("Severe Thunderstorm", None, True),
        ("Heavy Fog", "the first 2 turns", True),
        ("Tropical/Winter/Sand Storm", "the first 4 turns", False),
        ("Apocalyptic Weather", "the whole battle", False),
    ],
)
def test_the_briefing_gives_night_fight_and_deep_strike(name, night, deep_strike):
    front = assault()
    front.correct(SetWeather, name)
    for text in (front.briefing(), front.ask(None, ShowWeather())):
        assert f"Night Fight for {night}." in text if night else "Night Fight" not in text
        assert ("No Deep Strike" not in text) == deep_strike


@pytest.mark.parametrize("die", range(1, 7))
def test_only_a_five_or_six_brings_weather(die):
    front = marching("infantry", (die, 4) if die >= 5 else (die,))
    assert ("Heavy Fog" if die >= 5 else "Clear skies") in front.status()
    assert not front.dice.script


def test_no_die_is_rolled_if_failing_could_not_shorten_the_move():
    assert marching("airborne", RAIN).orders(Ann="A").places()["Ann"] == "A"


def test_a_weather_roll_is_shown_only_to_the_armys_side():
    front = marching("mechanized", RAIN).orders(3, Ann="B")
    assert "needs a 4+ against the weather, rolls 3, and gets no farther than A" in front.told("Ann")
    assert "against the weather" not in front.told("Bob")
    assert front.rolls[-1].audience == "side 1"
    assert "rolls 4, and keeps its pace" in marching("mechanized", RAIN).orders(4, Ann="B").told("Ann")


@pytest.mark.parametrize("order", [Move("B", dice="6"), DigIn(dice="6 6 3")])
def test_dice_that_no_opponent_saw_are_refused_unless_the_coordinator_allows_them(order):
    assert "table_dice" in marching("mechanized", RAIN).refusal("Ann", order)


def test_an_own_die_that_beats_the_weather_is_labelled_to_the_enemy_once_orders_close():
    front = marching("mechanized", RAIN)
    front.set("table_dice", "on")
    front.play("Ann", Move("B", dice="6"))
    assert "own dice" not in front.told("Bob")
    assert "Ann beats the weather with a 6 (its commander's own dice)" in front.orders().told("Bob")


def test_an_own_die_is_not_labelled_to_an_enemy_who_stopped_the_army_before_it_mattered():
    front = Front({"Ann": ("R", "mechanized"), "Bob": ("A", "infantry")}, weather=RAIN, table_dice="on")
    assert "own dice" not in front.orders(Ann=Move("B", dice="6")).told("Bob")


def test_an_own_die_is_entered_once_and_one_that_fails_is_labelled_to_its_side_alone():
    front = marching("mechanized", RAIN)
    front.set("table_dice", "on")
    assert "needs no die" in front.refusal("Ann", Move("A", dice="6"))
    assert unreadable() in front.refusal("Ann", Move("B", dice="7"))
    front.play("Ann", Move("B", dice="3"))
    assert "rolled before" in front.refusal("Ann", Move("B", dice="6"))
    assert front.orders().places()["Ann"] == "A"
    assert "rolls 3 (its commander's own dice)" in front.told("Ann")
    assert "own dice" not in front.told()


def test_a_grounded_army_is_not_offered_a_move():
    assert "Move" not in marching("airborne", APOCALYPSE).labels("Ann")


def test_the_second_weather_die_is_a_roll_of_its_own():
    assert [roll.value for roll in marching("infantry", FOG).rolls] == [5, 4]
