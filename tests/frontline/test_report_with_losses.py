"""A result and its reporter's losses, given in one form."""

import pytest

from engine.rulesets.frontline.commands import GrantArmy, Losses, Muster, ResultWithLosses
from tests.frontline.positions import assault
from tests.support.refusals import not_found

LABEL = "Report and enter losses"


def test_it_does_what_a_report_and_then_losses_do():
    front, apart = assault(), assault().decide("Blue", "Ann")
    apart.play("Ann", Losses(("Veterans",)))
    front.play("Ann", front.prompt("Ann", LABEL).build({"winner": "Blue", "destroyed": ["Veterans"]}))
    assert front.game.battles == apart.game.battles
    assert "Veterans" not in front.told("Bob") + front.status("Bob")


@pytest.mark.parametrize(("winner", "unit", "unknown"), [("Red", "Titan", "Titan"), ("Green", "Veterans", "Green")])
def test_a_fault_in_either_half_refuses_both(winner, unit, unknown):
    front = assault()
    assert not_found(unknown) in front.refusal("Ann", ResultWithLosses((unit,), winner=winner))
    assert (front.game.battles["C"].outcome, front.game.battles["C"].tallies) == (None, {})


def test_losing_a_whole_army_still_wants_a_second_look():
    front = assault(Muster(units="Forlorn Hope, 100, Troops"))
    assert "destroyed for good" in front.warning("Ann", ResultWithLosses(("Forlorn Hope",), winner="Red"))


def test_damage_is_asked_if_either_result_could_leave_the_army_cut_off():
    supplied = assault("mechanized")
    assert list(supplied.fields("Ann", LABEL)) == ["winner", "destroyed"]
    # At C it has B behind it. If it falls back to B, it has nothing.
    exposed = assault("mechanized", owners={"A": "Blue"})
    assert list(exposed.fields("Ann", LABEL)) == ["winner", "destroyed", "immobilized", "stunned", "fired"]


def test_five_slots_of_points_follow_the_winner_on_a_page_of_their_own():
    front = assault(Muster(kind="infantry", hq=100, elites=100, troops=500, fast_attack=100, heavy_support=100))
    assert list(front.fields("Ann", LABEL)) == ["winner"]
    assert len(front.prompt("Ann", LABEL).unanswered({"winner": "Red"})) == 5


def test_a_second_army_in_the_battle_still_owes_its_losses():
    front = assault()
    front.correct(GrantArmy, "Ann", "infantry", "C")
    front.play("Ann", front.prompt("Ann", f"{LABEL}: Ann").build({"winner": "Red"}))
    assert [move for move in front.moves("Ann") if move.endswith("!")] == ["Losses: Ann Army!"]


async def at_salt_marsh(cogs):
    """Bob attacks Cat. Dee is on Bob's side, and Ann only coordinates."""
    ann, bob, cat, dee = cogs.players
    await cogs.set_up("frontline", players=[bob, cat, dee])
    await ann.do("gm start")
    await bob.do("frontline move", to="Glass Plain")
    await cat.do("frontline move", to="Salt Marsh")
    await ann.do("gm resolve")
    await ann.do("gm announce")
    await bob.do("frontline move", to="Salt Marsh")
    await ann.do("gm resolve")
    await bob.do("frontline bonus", bonus="Airstrike")
    await cat.do("frontline bonus", bonus="Preliminary")


@pytest.mark.parametrize(("winner", "outcome"), [("Red", "You confirm"), ("Blue", "It is disputed")])
async def test_two_who_fill_it_in_at_once_are_both_heard(cogs, fours, winner, outcome):
    await at_salt_marsh(cogs)
    first, second = [await player.status().tap("Report the result") for player in (cogs.bob, cogs.cat)]
    before = await cogs.revisions()
    assert "Bob Army: loses Veterans" in await first.fill(winner="Red", destroyed=["Veterans"])
    assert await cogs.revisions() == before + 1
    receipt = await second.fill(winner=winner, destroyed=["Battle Tank"])
    assert outcome in receipt
    assert "Cat Army: loses Battle Tank" in receipt


async def test_only_the_absent_commanders_own_side_is_shown_the_roster(cogs, fours):
    await at_salt_marsh(cogs)
    coordinators = await cogs.ann.do("battle report", faction="Bob")
    assert not any("losses" in label for label in coordinators.labels)
    assert "Veterans" not in await coordinators.tap("Report result")
    allys = await cogs.dee.do("battle report", faction="Bob")
    assert "Bob Army: loses Veterans" in await allys.tap(LABEL, winner="Red", destroyed=["Veterans"])
    assert "Veterans" not in "".join([*cogs.posts(), cogs.status(), await cogs.ann.history()])
