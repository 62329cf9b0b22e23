"""Late joiners, retirements, forfeits, void battles and corrections."""

import pytest

from engine.rulesets.frontline import RULES
from engine.rulesets.frontline import commands as do
from tests.frontline.positions import CROSSROADS, ROAD, Front, assault

SQUAD = do.Muster(units="Squad, 100, Troops")


def quiet(ann="infantry"):
    return Front({"Ann": ("R", ann), "Bob": ("Z", "infantry"), "Cat": ("R", SQUAD)})


def with_late_joiner():
    front = quiet().orders()
    front.admit("Dee")
    front.next_week()
    return front


def test_a_late_joiner_sees_no_sides_secrets_until_the_coordinator_gives_them_one():
    front = with_late_joiner()
    front.play("Dee", do.ChooseSide("Red"))
    front.play("Dee", SQUAD)
    assert "Red's orders" not in front.status("Dee")
    assert "Only a coordinator" in front.refusal("Dee", do.AssignSide("Dee", "Red", reason="Please"))
    assert "The coordinator" in front.awaited()
    front.correct(do.AssignSide, "Dee", "Red")
    assert "Red's orders" in front.status("Dee")
    assert (front.army("Dee Army").place, front.army("Dee Army").points) == ("R", 100)
    assert "Dee" in front.awaited()


def test_by_default_a_late_joiner_goes_to_the_smallest_side_whatever_they_wished():
    front = with_late_joiner()
    front.play("Dee", do.ChooseSide("Red"))
    front.resolve()
    assert front.army("Dee Army").place == "Z"


def test_a_commander_cannot_change_sides_but_by_a_public_correction():
    front = quiet()
    assert "Only the coordinator can move you" in front.refusal("Cat", do.ChooseSide("Blue"))
    front.correct(do.AssignSide, "Cat", "Blue")
    assert "Cat now fights for Blue, and can see its secrets" in front.told()
    assert "R: Red and Blue meet" in front.orders().status()


def test_a_retired_commanders_armies_go_and_its_battle_with_them():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Dee": ("Z", "infantry")}, owners={"C": "Blue"})
    front.orders(Ann="C").retire("Bob")
    assert (front.game.step, front.held("Red"), front.places()) == ("Announcement", "CR", {"Ann": "C", "Dee": "Z"})


def test_an_army_left_alone_by_a_forfeit_wins_without_losses():
    front = assault()
    front.forfeit("Bob")
    assert "was not fought" in front.refusal("Ann", do.Losses())
    assert "Red takes C by forfeit" in front.next_week()
    assert front.places() == {"Ann": "C", "Bob": "D"}


def test_a_team_mate_fights_on_after_a_forfeit():
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("N", "infantry")}
    front = Front(armies, CROSSROADS, {"D": "Blue"}).orders(Ann="C", Cat="C")
    front.forfeit("Ann")
    assert front.decide("Red", "Bob", "Cat").finish().places() == {"Ann": "B", "Bob": "D", "Cat": "C"}


def test_a_void_battle_costs_nothing_even_to_an_army_with_no_way_back():
    front = assault(links=ROAD)
    front.correct(do.SetOwner, "B", "Blue")
    front.void()
    assert (front.finish().places(), front.figure("victories")) == ({"Ann": "A", "Bob": "C"}, {"Ann": 0, "Bob": 0})


@pytest.mark.parametrize(("how", "places"), [("void", ("B", "R", "C")), ("forfeit", ("C", "R", "D"))])
def test_a_battle_left_over_and_called_off_in_planning_frees_its_armies_at_once(how, places):
    armies = {"Ann": ("B", "infantry"), "Cat": ("R", "infantry"), "Bob": ("C", "infantry")}
    front = Front(armies, owners={"D": "Blue"}).orders(Ann="C")
    front.next_week()
    front.void() if how == "void" else front.forfeit("Bob")
    assert (tuple(front.places().values()), front.awaited()) == (places, {"Ann", "Bob", "Cat"})
    assert not RULES.fixtures(front.game)


@pytest.mark.parametrize(
    ("order", "correction", "why"),
    [
        (do.Move("A"), (do.PlaceArmy, "Ann", "D"), "does not lead on from D"),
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


def test_a_correction_voids_a_levy_whose_base_is_lost():
    front = quiet()
    front.correct(do.RemoveArmy, "Ann")
    front.fund(Troops=100)
    front.play("Ann", do.Raise(units="Squad, 100, Troops"))
    front.correct(do.SetOwner, "R", "Nobody")
    assert "Ann Army will not be raised" in front.told("Ann")
    assert "Ann Army" not in front.orders().places()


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
    assert "from 0 to 7" in front.refusal("GM", do.SetCutOff("Ann", 8, reason="Test"))
    assert "from 1 to 72" in front.refusal("GM", do.SetWorks("A", "0", reason="Test"))


async def test_two_team_mates_cannot_settle_a_date_without_their_enemy(club):
    await club.set_up("frontline", players=[club.ann, club.bob, club.cat])
    await club.ann.do("gm start")
    for army in ("Ann Army", "Cat Army", "Bob Army"):
        await (await club.ann.do("gm correct")).tap("Move an army", place="Oracle", army=army, reason="On paper")
    await club.ann.do("battle date", when="in 2 days")
    assert "The date is agreed" not in await club.cat.tap("Accept the date")
    assert "The date is agreed" in await club.bob.tap("Accept the date")
