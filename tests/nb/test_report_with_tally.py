"""A result and its reporter's tally, given in one form."""

import pytest

from engine.rulesets.nb.commands import Count, FieldArmy, Result, ResultWithTally
from tests.nb.positions import attacking, declare, declaring, form, leading, muster, offered
from tests.support.refusals import out_of_range
from tests.support.scenes import to_battle, to_muster

LABEL = "Report and tally"


@pytest.fixture
def game():
    return muster(attacking(), "3", Ann=5, Bob=5, Cat=5)


@pytest.mark.parametrize(
    ("winners", "result"),
    [(("Ann",), Result("Ann")), (("Ann", "Cat"), Result("Ann", ("Cat",))), ("Cataclysm", Result("Cataclysm"))],
)
def test_it_does_what_a_report_and_then_a_tally_do(game, winners, result):
    apart = muster(attacking(), "3", Ann=5, Bob=5, Cat=5)
    apart.play("Ann", result)
    apart.play("Ann", Count(4, 1, 2))
    game.play("Ann", ResultWithTally(4, 1, 2, winners=winners))
    assert game.game.fight == apart.game.fight
    assert game.awaited() == {"Bob", "Cat"}


def test_the_winner_and_allies_share_a_place_so_that_the_form_is_one_page(game):
    fields = form(game, "Ann", LABEL)
    assert list(fields) == ["winners", "survivors", "bennies", "loot", "prizes"]
    assert (fields["winners"].many, list(fields["winners"].options)) == (True, ["Ann", "Bob", "Cat", "Cataclysm"])
    assert (fields["winners"].prefill, fields["survivors"].prefill) == (None, None)
    assert not form(muster(attacking(), Ann=5, Bob=5), "Ann", LABEL)["winners"].many


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (ResultWithTally(11, winners="Ann"), out_of_range(0, 10)),
        (ResultWithTally(None, winners="Ann"), "Give your survivors"),
        (ResultWithTally(1, winners=("Ann", "Bob")), "cannot be allies"),
        (ResultWithTally(1, winners=("Ann", "Cataclysm")), "A cataclysm has no winner"),
    ],
)
def test_a_fault_in_either_half_refuses_both(game, command, why):
    assert why in game.refusal("Ann", command)
    assert (game.game.fight.outcome, game.game.fight.tallies) == (None, {})


def test_one_who_has_tallied_is_asked_only_who_won(game):
    game.play("Ann", Count(3))
    assert leading(game, "Ann") == ["Report result"]


def test_a_defender_who_reports_its_own_elimination_is_warned():
    game = muster(declare(declaring(), Ann="Bob"), Ann=5, Bob=5)
    assert "That eliminates you" in game.warning("Bob", ResultWithTally(0, winners="Ann"))


def test_it_is_not_owed_while_a_forfeit_waits_for_an_answer(game):
    game.offer_forfeit("Bob")
    assert game.awaited() == {"Ann", "Cat"}
    assert offered(game, "Ann", LABEL).form


@pytest.mark.parametrize(("winner", "outcome"), [("Ann", "You confirm: Ann wins"), ("Bob", "It is disputed")])
async def test_two_who_fill_it_in_at_once_are_both_heard(war, winner, outcome):
    await to_battle(war)
    first, second = [await player.status().tap("Report the result") for player in (war.ann, war.bob)]
    before = await war.revisions()
    assert "You tally 5 survivors" in await first.fill(winners="Ann", survivors=5)
    assert await war.revisions() == before + 1
    receipt = await second.fill(winners=winner, survivors=1)
    assert "You tally 1 survivor" in receipt
    assert outcome in receipt


async def test_with_a_full_tally_the_winner_is_a_button_that_opens_it(war):
    await to_muster(war)
    await war.bob.do("nb battlefield", fortification="2")
    await war.ann.do("nb army", cost=5, reserve="Hero of Ann")
    await war.bob.do("nb army", cost=5)
    await war.ann.do("gm resolve")
    before = await war.revisions()
    tally = await (await war.ann.status().tap("Report the result")).choose("Bob")
    assert list(tally.fields) == ["survivors", "bennies", "loot", "casualties", "prizes"]
    assert await war.revisions() == before
    receipt = await tally.fill(survivors=2, casualties=["Hero of Ann dead"])
    assert "Hero of Ann dead. You report: Bob wins" in receipt


def test_whoever_confirms_with_a_full_tally_is_still_told_what_was_reported():
    game = muster(attacking(), "3", Ann=5, Bob=FieldArmy(5, reserve=("Hero of Bob",)))
    game.play("Ann", ResultWithTally(4, winners="Ann"))
    fields = form(game, "Bob", "Agree and tally")
    assert len(fields) == 5
    assert "confirms the report: Ann wins" in fields["survivors"].hint
