"""Late joiners, retirements, forfeits and void battles."""

import pytest

from engine.audiences import PUBLIC
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline import commands as do
from tests.frontline.positions import CROSSROADS, ROAD, SQUAD, Front, assault, melee, quiet
from tests.support.refusals import not_allowed, wrong_step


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
    assert not_allowed("coordinator") in front.refusal("Dee", do.AssignSide("Dee", "Red", reason="Please"))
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


def test_a_commander_who_is_moved_takes_no_order_to_the_other_side():
    front = quiet()
    front.play("Bob", do.Move("E"))
    assert "dropped, unseen" in front.correct(do.AssignSide, "Bob", "Red")
    assert ("Z → E" in front.status("Ann"), "Bob" in front.awaited()) == (False, True)


def withdraw(front, name):
    front.do(lambda effects: RULES.withdraw(effects.game, front.ids[name], effects))


def test_a_commander_whose_player_has_gone_holds_and_their_team_mates_orders_stand():
    front = quiet()
    for name in ("Ann", "Cat"):
        front.play(name, do.Move("A"))
    withdraw(front, "Ann")
    assert front.orders().places() == {"Ann": "R", "Bob": "Z", "Cat": "A"}


@pytest.mark.parametrize(("position", "kept"), [(assault, False), (melee, True)])
def test_a_sealed_bonus_goes_with_its_player_unless_a_team_mate_fights_on(position, kept):
    front = position()
    front.play("Ann", do.Bonus("Recon"))
    withdraw(front, "Ann")
    assert ("sealed bonus" in front.status("Ann")) == kept


def test_a_retired_commanders_armies_go_and_its_battle_with_them():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Dee": ("Z", "infantry")}, owners={"C": "Blue"})
    front.orders(Ann="C").retire("Bob")
    assert (front.game.step, front.held("Red"), front.places()) == ("Announcement", "CR", {"Ann": "C", "Dee": "Z"})


def test_an_army_left_alone_by_a_forfeit_wins_without_losses():
    front = assault(owners={"N": "Blue"})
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
    assert not RULES.fixtures(front.game, PUBLIC)


def test_a_late_joiner_who_would_see_sealed_orders_is_announced():
    front = with_late_joiner()
    front.play("Ann", do.Hold())
    assert front.calls("GM", do.AssignSide("Dee", "Red", reason="Test")) == {"Dee"}
    assert "Dee now fights for Red, and can see its secrets" in front.told()
    assert "on that side already" in front.refusal("GM", do.AssignSide("Dee", "Red", reason="Test"))


def test_a_late_joiner_has_no_army_or_order_before_they_have_a_side():
    front = with_late_joiner()
    assert "Give Dee a side first" in front.refusal("GM", do.GrantArmy("Dee", "infantry", "A", reason="Test"))
    assert "who has a side" in front.refusal("Dee", do.Raise(units="Squad, 100, Troops"))
    assert wrong_step("Set-up") in front.refusal("Dee", do.AddArmy("infantry"))
    assert "Add an army" not in front.labels("Dee")


def test_losses_entered_before_a_battle_is_voided_do_not_count():
    front = assault().decide("Red", "Ann")
    front.play("Ann", do.Losses(("Veterans",)))
    front.void()
    assert front.finish().army("Ann").points == 1500


async def test_two_team_mates_cannot_settle_a_date_without_their_enemy(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob, cogs.cat])
    await cogs.ann.do("gm start")
    for army in ("Ann Army", "Cat Army", "Bob Army"):
        await (await cogs.ann.do("gm correct")).tap("Move an army", place="Oracle", army=army, reason="On paper")
    await cogs.ann.do("battle date", when="in 2 days")
    assert "still waits for Bob" in await cogs.cat.do("battle accept")
    assert "The date is agreed" in await cogs.bob.tap("Accept the date")


def test_a_battle_is_ready_once_its_bonuses_are_shown():
    front = melee()
    [fixture] = RULES.fixtures(front.game, PUBLIC)
    assert not fixture.ready
    front.play("Ann", do.Bonus("Recon"))
    front.play("Bob", do.Bonus("Extra"))
    assert RULES.fixtures(front.game, PUBLIC)[0].ready


def test_a_forfeit_in_planning_falls_back_at_once_and_the_last_one_gives_a_victory():
    front = melee()
    front.correct(do.GrantArmy, "Cat", "infantry", "R")
    front.next_week()
    front.forfeit("Ann")
    assert (front.game.step, front.places()["Ann"], list(front.game.battles)) == ("Planning", "B", ["C"])
    front.forfeit("Bob")
    assert front.figure("victories") == {"Ann": 0, "Bob": 0, "Cat": 1}


def test_bonuses_are_shown_when_the_last_side_to_choose_forfeits():
    front = melee("Green")
    front.play("Ann", do.Bonus("Recon"))
    front.play("Bob", do.Bonus("Extra"))
    front.forfeit("Cat")
    assert "Red: Recon Move" in front.briefing()


def test_a_late_joiner_who_retires_is_not_waited_for():
    front = with_late_joiner()
    front.retire("Dee")
    assert "The coordinator" not in front.awaited()


def test_a_late_joiner_whose_side_has_no_free_base_gets_no_army():
    front = with_late_joiner()
    front.correct(do.SetOwner, "Z", "Nobody")
    front.correct(do.AssignSide, "Dee", "Blue")
    assert "Dee Army" not in front.places()


def test_a_correction_in_planning_leaves_an_undecided_battle_alone():
    front = melee()
    front.correct(do.GrantArmy, "Cat", "infantry", "R")
    front.next_week()
    front.correct(do.SetWorks, "A", "8")
    assert list(front.game.battles) == ["C"]


def test_an_army_that_forfeited_fights_again_if_it_comes_back():
    front = melee()
    front.forfeit("Ann")
    front.next_week()
    assert "Red · Ann and Cat" in front.orders(Ann="C").briefing()


def test_a_void_battle_is_not_won_by_an_army_whose_way_back_is_taken():
    armies = {"Ann": ("B", "infantry"), "Bob": ("D", "infantry"), "Dee": ("A", "infantry")}
    front = Front(armies, ROAD, {"A": "Blue", "B": "Red", "D": "Blue"}).orders(Ann="C", Bob="C", Dee="B")
    front.void()
    front.finish()
    assert "C" not in front.game.owners
    assert "C" not in front.places().values()
