"""What the coordinator can mend, and the orders that this makes illegal."""

import pytest

from engine.rulesets.frontline import RULES
from engine.rulesets.frontline import commands as do
from tests.frontline.positions import SQUAD, Front, assault, quiet
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import out_of_range


@pytest.mark.parametrize(
    ("order", "correction", "why"),
    [
        (do.Move("A"), (do.PlaceArmy, "Ann", "D"), "does not lead on from D"),
        (do.Move("C"), (do.PlaceArmy, "Ann", "B"), "does not lead on from B"),
        (do.Move("A"), (do.PlaceArmy, "Bob", "R"), "pinned by the battle of R"),
        (do.Reinforce(units="Wing, 100, Troops"), (do.AdjustReserve, "Red", "Troops", -9999), "has 0 to spare"),
        (do.Reinforce(units="Wing, 100, Troops"), (do.SetCutOff, "Ann", 1), "is cut off"),
        (do.ClearZone(), (do.AlterRoster, "Ann", "Horde, 900, Troops"), "Only airborne"),
        (do.ClearZone(), (do.SetZone, "R", "Cleared"), "not as it was"),
    ],
)
def test_a_correction_turns_an_illegal_order_into_a_hold_and_tells_only_its_side(order, correction, why):
    front = Front({"Ann": ("R", do.Muster(units="Wing, 100, Troops, jump")), "Bob": ("Z", SQUAD), "Dee": ("Z", SQUAD)})
    front.fund(Troops=100)
    front.play("Ann", order)
    front.correct(*correction)
    assert why in front.told("Ann")
    assert "void" not in front.told("Bob")
    assert (front.army("Ann").order.kind, "Ann" in front.awaited()) == ("hold", False)


def test_a_smaller_reserve_voids_no_more_orders_than_it_must():
    front = quiet(SQUAD)
    front.fund(Troops=200)
    for name in ("Cat", "Ann"):
        front.play(name, do.Reinforce(units="Squad, 100, Troops"))
    front.fund(Troops=-100)
    assert (front.orders().army("Ann").points, front.army("Cat").points) == (200, 100)


@pytest.mark.parametrize(
    "correction",
    [(do.SetOwner, "R", "Nobody"), (do.AdjustReserve, "Red", "Troops", -1), (do.GrantArmy, "Ann", "infantry", "A")],
)
def test_a_correction_voids_a_levy_that_has_lost_its_base_its_funds_or_its_reason(correction):
    front = quiet()
    front.correct(do.RemoveArmy, "Ann")
    front.fund(Troops=100)
    front.play("Ann", do.Raise(name="Levy", units="Squad, 100, Troops"))
    front.correct(*correction)
    assert "Levy will not be raised" in front.told("Ann")
    assert "Levy" not in front.orders().places()


def test_holdings_are_counted_at_the_start_after_a_correction_and_at_results():
    front = Front({"Ann": ("R", "infantry"), "Bob": ("Z", "infantry")}, cells={"kind": {"A": "city"}})
    assert [entry.reason for entry in front.entries if not entry.of_side] == ["The homeland"] * 4
    front.correct(do.SetOwner, "A", "Red")
    assert front.figure("strongpoints") == {"Ann": 2, "Bob": 1}
    assert front.orders(Bob="E").figure("territories") == {"Ann": 2, "Bob": 2}


def test_all_that_is_not_a_figure_can_be_corrected():
    front = quiet()
    front.correct(do.SetWorks, "A", '8", 4', 2)
    front.correct(do.GrantArmy, "Bob", "airborne", "E")
    front.correct(do.AlterRoster, "Cat", "Tank, 150, Heavy, vehicle", "squad; Unknown")
    assert (front.game.works["A"].obstacles, front.game.works["A"].bunkers) == ([8, 4], 2)
    assert (front.army("Bob Army").place, front.army("Cat").points) == ("E", 150)
    assert "Tank" not in front.told("Bob")
    front.correct(do.SetWorks, "A")
    assert not front.game.works
    assert out_of_range(0, 7) in front.refusal("GM", do.SetCutOff("Ann", 8, reason="Test"))
    assert out_of_range(1, 72) in front.refusal("GM", do.SetWorks("A", "0", reason="Test"))


def test_corrections_are_offered_once_the_war_has_begun():
    assert not list(RULES.corrections(EngineHarness(RULES, ["Ann", "Bob"]).game))
    offered = {prompt.command for prompt in RULES.corrections(quiet().game)}
    assert offered == {command for command in RULES.plays if issubclass(command, do.Correction)}


@pytest.mark.parametrize(
    ("correction", "values", "why"),
    [
        (do.SetWorks, ("A", "2 " * 201), out_of_range(0, 200, 201)),
        (do.SetWorks, ("A", "", -1), out_of_range(0, 200, -1)),
        (do.AdjustReserve, ("Red", "Troops", 100_001), out_of_range(-100000, 100000, 100001)),
        (do.AlterRoster, ("Ann",), "Name units to add or to remove"),
        (do.AssignSide, (99, "Red"), "has retired"),
    ],
)
def test_a_bad_correction_is_refused(correction, values, why):
    assert why in quiet().refusal("GM", correction(*values, reason="Test"))


def test_a_commander_can_be_granted_armies_up_to_twelve():
    front, grant = quiet(), do.GrantArmy("Bob", "infantry", "Z", reason="Test")
    for _ in range(11):
        assert front.calls("GM", grant) == {"Bob"}
    assert out_of_range(12) in front.refusal("GM", grant)


def test_only_its_side_is_told_what_a_corrected_reserve_holds():
    front = quiet()
    front.fund(Troops=300)
    front.fund(Troops=-100, Elites=-100)
    assert front.reserve("Red") == {"Troops": 200}
    assert ("has 200 Troops" in front.told("Cat"), "has 200 Troops" in front.told("Bob")) == (True, False)


def test_a_roster_can_have_a_unit_removed_a_lost_one_restored_and_its_damage_repaired():
    front = assault().decide("Red")
    front.play("Ann", do.Losses(("Veterans, Outriders",)))
    front.finish().army("Ann").units[-1].damage = "stunned"
    front.correct(do.AlterRoster, "Ann", remove="Gun Teams")
    front.correct(do.AlterRoster, "Ann", add="Veterans, 200, Elites")
    army = front.army("Ann")
    assert (army.points, [unit.name for unit in army.lost]) == (1150, ["Outriders"])
    assert "Ann now has Command Squad (150)" in front.told("Ann")
    assert "stunned" in front.ask("Ann", do.ShowArmy())
    front.correct(do.AlterRoster, "Ann", repair=True)
    assert "stunned" not in front.ask("Ann", do.ShowArmy())


def test_a_territory_given_to_nobody_is_neutral_and_open_to_a_line():
    front = Front({"Ann": ("C", "infantry"), "Bob": ("Z", "infantry")}, owners={"B": "Blue", "D": "Blue"})
    front.correct(do.SetOwner, "B", "Nobody")
    assert front.orders().army("Ann").cut_off == 0


def test_an_army_put_among_enemies_has_a_battle_and_its_commanders_are_called():
    front = assault()
    assert front.calls("GM", do.PlaceArmy("Bob", "D", reason="Test")) == set()
    assert front.game.step == "Announcement"
    assert front.calls("GM", do.PlaceArmy("Bob", "C", reason="Test")) == {"Ann", "Bob"}
    assert "A meeting engagement" in front.briefing()


def test_a_correction_leaves_legal_orders_and_levies_alone():
    armies = {"Ann": ("R", "airborne"), "Bob": ("Z", "mechanized"), "Cat": ("R", SQUAD), "Dee": ("Z", SQUAD)}
    front = Front(armies)
    front.correct(do.RemoveArmy, "Cat")
    front.fund(Troops=100)
    front.play("Ann", do.ClearZone())
    front.play("Bob", do.Move("D"))
    front.play("Cat", do.Raise(name="Levy", units="Squad, 100, Troops"))
    front.correct(do.SetWorks, "A", "8")
    assert front.awaited() == {"Dee"}
    assert front.orders().places() == {"Ann": "R", "Bob": "D", "Dee": "Z", "Levy": "R"}
    assert front.game.landing_zones == {"R": 500}


def test_a_hold_is_never_void():
    front = quiet()
    front.play("Ann", do.Hold())
    front.correct(do.GrantArmy, "Bob", "infantry", "A")
    front.correct(do.PlaceArmy, "Ann", "A")
    assert "void" not in front.told("Ann")
