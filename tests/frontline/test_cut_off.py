"""Lines of communication, and the Cut Off table cell by cell, as the text gives it."""

import pytest

from engine.rulesets.frontline.commands import (
    ClearZone,
    Deploy,
    GrantArmy,
    Losses,
    Muster,
    PlaceArmy,
    Reinforce,
    SetCutOff,
    SetOwner,
    SetZone,
    ShowArmy,
)
from tests.frontline.positions import Front, assault
from tests.support.refusals import out_of_range, wrong_step

# The d6 on which the worst happens. "always" and "never" roll no die.
TABLE = {
    # Weeks: was Immobilized, was Stunned, was undamaged, heavy weapon
    1: (5, 6, "never", 6),
    2: (4, 5, 6, 5),
    3: (3, 4, 5, 4),
    4: (2, 3, 4, 3),
    5: ("always", 2, 3, 2),
    6: ("always", "always", 2, "always"),
    7: ("always", "always", "always", "always"),
}
COLUMNS = ("immobilized", "stunned", "", "heavy weapon")
CELLS = [(weeks, column, cell) for weeks, row in TABLE.items() for column, cell in zip(COLUMNS, row, strict=True)]
POCKET = {"B": "Blue", "C": "Red", "D": "Blue"}


def pocket(kind="infantry", owners=POCKET, **settings):
    """Ann is at C, between two of Blue's territories."""
    return Front({"Ann": ("C", kind), "Bob": ("Z", "infantry")}, owners=owners, **settings)


def weeks(front, number):
    for _ in range(number):
        front.orders().next_week()
    return front


def besieged(units, cut_off):
    front = assault(red=Muster(units=units), table_dice=True)
    front.correct(SetCutOff, "Ann", cut_off)
    return front


@pytest.mark.parametrize(("cut_off", "column", "needs"), CELLS)
def test_each_cell_of_the_table(cut_off, column, needs):
    gun = column == "heavy weapon"
    for die in range(1, 7) if isinstance(needs, int) else [None]:
        front = besieged("Unit, 100, Troops, foot, 1" if gun else "Unit, 100, Troops, vehicle", cut_off)
        front.army("Ann").units[0].damage = "" if gun else column
        front.dice.script = [die] if die else []
        front.play("Ann", Deploy())
        fails = needs == "always" if die is None else die >= needs
        outcomes = (
            ("0 of 1 heavy weapon out", "1 of 1 heavy weapon out") if gun else ("fully operational", "Immobilized")
        )
        assert f"Unit · {outcomes[fails]}" in front.told("Ann")
        assert not front.dice.script


@pytest.mark.parametrize("cut_off", TABLE)
def test_the_briefing_gives_the_thresholds(cut_off):
    words = [cell if isinstance(cell, str) else f"on a {cell}+" for cell in TABLE[cut_off]]
    line = "Immobilized, {}; if Stunned, {}; if undamaged, {}. Heavy weapons (S5 and above) are out of ammo {}."
    assert line.format(*words) in besieged("Squad, 100, Troops", cut_off).briefing()


def test_dice_from_the_table_go_to_vehicles_and_then_to_heavy_weapons():
    front = besieged("Gunners, 100, Troops, foot, 2; Tank, 100, Heavy, vehicle, 1, 4; Horse, 50, Fast, cavalry", 2)
    assert out_of_range(4, 3) in front.refusal("Ann", Deploy(dice="6 5 1"))
    front.play("Ann", Deploy(dice="6 5 1 4"))
    for line in ("Tank · Immobilized", "Gunners · 1 of 2 heavy", "Tank · 0 of 1 heavy", "Tank · 4 rounds left"):
        assert line in front.told("Ann")
    assert "Tank" not in front.told("Bob")
    assert "rolled for this battle already" in front.refusal("Ann", Deploy())
    assert "in supply" in front.refusal("Bob", Deploy())


def test_an_army_without_a_roster_gets_thresholds_and_no_rolls():
    front = assault(red=Muster(kind="mechanized", troops=1000))
    front.correct(SetCutOff, "Ann", 3)
    assert "roll at the table. Vehicles start Immobilized" in front.refusal("Ann", Deploy())
    assert "Roll Cut Off dice: Ann" not in front.labels("Ann")


def test_the_count_rises_once_a_week_and_destroys_the_army_at_eight():
    front = pocket()
    assert [weeks(front, 1).army("Ann").cut_off for _ in range(7)] == [1, 2, 3, 4, 5, 6, 7]
    assert "Ann is overrun at C, after 8 weeks cut off" in front.orders().next_week()
    assert front.places() == {"Bob": "Z"}


def test_relief_returns_the_count_to_zero():
    front = weeks(pocket(), 3)
    assert "Ann has been cut off at C for 3 weeks" in front.told()
    assert "Ann is relieved at B" in front.orders(Ann="B").next_week()
    assert front.army("Ann").cut_off == 0


@pytest.mark.parametrize(
    ("owners", "supply", "cut_off"),
    [
        ({"C": "Red", "D": "Blue"}, "neighbour", 0),
        ({"A": "Blue", "C": "Red", "D": "Blue"}, "neighbour", 1),
        ({"A": "Blue", "B": "Red", "C": "Red"}, "neighbour", 0),
        ({"A": "Blue", "B": "Red", "C": "Red"}, "base", 1),
        ({"A": "Red", "C": "Red"}, "base", 0),
    ],
)
def test_a_line_runs_through_friendly_or_neutral_land_to_another_friendly_territory(owners, supply, cut_off):
    assert weeks(pocket(owners=owners, supply=supply), 1).army("Ann").cut_off == cut_off


def test_an_army_on_its_own_base_is_never_cut_off():
    front = pocket(owners={"A": "Blue"})
    front.correct(PlaceArmy, "Ann", "R")
    assert weeks(front, 1).army("Ann").cut_off == 0


def test_a_landing_zone_pauses_the_count_and_lifts_its_effects():
    front = weeks(pocket("airborne"), 2)
    assert "out of ammo" in front.ask("Ann", ShowArmy())
    front.orders(Ann=ClearZone()).next_week()
    assert weeks(front, 2).army("Ann").cut_off == 2
    assert "out of ammo" not in front.ask("Ann", ShowArmy())
    front.correct(SetZone, "C", "None")
    assert weeks(front, 1).army("Ann").cut_off == 3


@pytest.mark.parametrize("cut_off", [True, False])
def test_damage_and_spent_rounds_carry_over_only_while_cut_off(cut_off):
    front = assault(red="mechanized").decide("Red")
    for place in "BNS" * cut_off:
        front.correct(SetOwner, place, "Blue")
    front.play("Ann", Losses(("Veterans",), ("Battle Tank",), ("Scout Cars",), "Rocket 3"))
    front.next_week()
    roster = front.ask("Ann", ShowArmy())
    assert [text in roster for text in ("vehicle · immobilized", "vehicle · stunned", "1 of 4 rounds")] == [cut_off] * 3
    assert front.army("Ann").points == 1300
    if cut_off:
        assert "is cut off, and has no LZ" in front.refusal("Ann", Reinforce(("Veterans",)))


def test_a_landing_zone_repairs_a_surrounded_army():
    front = pocket("airborne")
    front.army("Ann").units[2].damage = "immobilized"
    assert "supplied by its LZ" in front.orders(Ann=ClearZone()).next_week()
    assert "immobilized" not in front.ask("Ann", ShowArmy())


def test_the_rolls_are_offered_once_to_the_commander_of_a_cut_off_army_with_a_roster():
    front = besieged("Tank, 100, Heavy, vehicle", 2)
    assert ("Roll Cut Off dice: Ann" in front.labels("Ann"), "Roll Cut Off dice: Ann" in front.labels("Bob")) == (
        True,
        False,
    )
    assert list(front.fields("Ann", "Roll Cut Off dice: Ann")) == ["dice"]
    front.play("Ann", Deploy(dice="1"))
    assert "Roll Cut Off dice: Ann" not in front.labels("Ann")
    assert wrong_step("Action") in front.finish().refusal("Ann", Deploy())


@pytest.mark.parametrize("cut_off", [1, 7])
def test_no_die_is_asked_for_a_cell_that_is_certain(cut_off):
    assert not besieged("Tank, 100, Heavy, vehicle", cut_off).fields("Ann", "Roll Cut Off dice: Ann")


def test_the_one_army_that_has_rolls_to_make_need_not_be_named():
    front = besieged("Tank, 100, Heavy, vehicle", 7)
    front.correct(GrantArmy, "Ann", "infantry", "C")
    assert "in supply" in front.refusal("Ann", Deploy("Ann Army"))
    front.play("Ann", Deploy())
    assert "Tank · Immobilized" in front.told("Ann")


def test_an_army_overrun_in_an_unplayed_battle_leaves_the_territory_to_its_enemy():
    front = Front({"Ann": ("C", "infantry"), "Bob": ("D", "infantry")}, owners=POCKET)
    front.correct(SetCutOff, "Ann", 7)
    front.orders(Bob="C").finish()
    assert (front.game.battles, front.held("Red")) == ({}, "R")


def test_an_enemys_landing_zone_is_no_help():
    front = besieged("Tank, 100, Heavy, vehicle", 3)
    front.correct(SetZone, "C", "Cleared")
    assert "out of ammo" in front.briefing()
