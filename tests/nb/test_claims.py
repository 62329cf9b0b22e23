"""No unusual figure counts on its owner's word alone."""

import json

import pytest

from engine import saves
from engine.rulesets.nb.commands import Allow, Battlefield, Count, FieldArmy, Pass, Refuse, Train
from tests.nb.positions import alerted, attacking, fight, muster, units
from tests.support.refusals import ambiguous, out_of_range

GREEDY = Count(9, bennies=50, prizes="Buggy 1")


def fortified(level):
    """Only the Fortification can still hold up Ann's attack on Bob."""
    game = attacking()
    game.play("Bob", Battlefield(None, str(level)))
    for name, command in (("Ann", FieldArmy(5)), ("Bob", FieldArmy(5)), ("Cat", Pass()), ("Dee", Pass())):
        game.play(name, command)
    return game


def claimed(*winners):
    """Ann, with an army of 5 U", has tallied more than is usual of everything."""
    return fight(muster(attacking(), "9", Ann=5, Bob=5, Cat=5), *winners, Ann=GREEDY, Bob=1)


def test_fortification_ten_needs_nobodys_word():
    assert fortified(10).game.battle.loot == 10


@pytest.mark.parametrize("judge", ["Ann", "GM"])
def test_more_fortification_counts_once_the_attacker_or_the_coordinator_allows_it(judge):
    game = fortified(11)
    assert (game.game.step, game.awaited()) == ("Muster", {"Ann"})
    assert "Fortification 11" in game.warning(judge, Allow())
    game.play(judge, Allow())
    assert game.game.battle.loot == 11


@pytest.mark.parametrize("name", ["Bob", "Cat"])
def test_neither_the_host_nor_an_outsider_allows_fortification(name):
    assert "No opponent's claim" in fortified(999).refusal(name, Allow())


def test_fortification_that_meets_with_silence_places_ten_loot():
    game = attacking()
    assert "needs the word of Ann or the coordinator" in game.play("Bob", Battlefield(None, "999"))
    assert "10 Loot so far" in game.status()
    assert muster(game, "999", Ann=5, Bob=5).game.battle.loot == 10


def test_a_claim_that_is_changed_is_asked_about_again():
    game = attacking()
    assert "Ann" in alerted(game, "Bob", Battlefield(None, "12"))
    game.play("Ann", Allow())
    assert not alerted(game, "Bob", Battlefield(10))
    assert "12 Loot so far" in game.status()
    assert alerted(game, "Bob", Battlefield(None, "999")) == {"Ann"}
    assert "10 Loot so far" in game.status()


@pytest.mark.parametrize(("ruling", "loot"), [(Allow(), 30), (Refuse(), 10)])
def test_a_claim_that_an_opponent_refuses_goes_to_the_coordinator(ruling, loot):
    game = fortified(30)
    game.play("Ann", Refuse())
    assert game.awaited() == {"The coordinator"}
    assert "refused by Ann, so the coordinator decides" in game.told("Bob")
    game.play("GM", ruling)
    assert game.game.battle.loot == loot


def test_a_tally_within_the_usual_figures_needs_nobodys_word():
    game = fight(muster(attacking(), Ann=FieldArmy(5, reserve=("Hero",)), Bob=7), "Ann", Ann=Count(6, 5), Bob=1)
    assert game.figure("bennies")["Ann"] == 5


@pytest.mark.parametrize("tally", [Count(6), Count(5, bennies=6), Count(5, prizes="Buggy 1")])
def test_a_tally_beyond_them_waits_for_an_opponent_who_has_already_agreed_to_the_result(tally):
    assert fight(muster(attacking(), Ann=5, Bob=5), "Ann", Ann=tally).awaited() == {"Bob"}


def test_a_tally_that_meets_with_silence_is_cut_to_the_usual_figures():
    game = claimed("Ann")
    assert "counts as 5 survivors, a gain of 5 Bennies and no captured MOC" in game.status()
    game.resolve()
    assert (game.figure("bennies")["Ann"], list(units(game, "Ann"))) == (5, ["Hero of Ann"])
    assert out_of_range(1, 5, 6) in game.refusal("Ann", Train("Medic", 6))


def test_a_tally_that_is_allowed_counts_in_full():
    game = claimed("Ann")
    assert "9 survivors, a gain of 50 Bennies and a captured Buggy" in game.warning("Bob", Allow())
    game.play("Bob", Allow())
    game.play("Ann", Train("Medic", 9))
    assert (game.figure("bennies")["Ann"], "Buggy" in units(game, "Ann")) == (50, True)


def test_an_ally_cannot_allow_a_claim_even_before_the_alliance_is_reported():
    assert "No opponent's claim" in claimed("Ann", "Cat").refusal("Cat", Allow())
    game = muster(attacking(), Ann=5, Bob=5, Cat=5)
    game.play("Ann", GREEDY)
    game.play("Cat", Allow())
    assert fight(game, "Ann", "Cat", Ann=GREEDY).awaited() == {"Bob"}


def test_a_typed_ruling_does_not_guess_between_two_claims():
    game = fight(muster(attacking(), Ann=5, Bob=5, Cat=5), "Ann", Ann=GREEDY, Cat=GREEDY)
    assert ambiguous("Ann", "Cat") in game.refusal("Bob", Allow())


def test_an_army_of_eleven_inches_has_no_five_hundred_survivors():
    assert out_of_range(0, 22, 500) in muster(attacking(), Ann=11, Bob=5).refusal("Ann", Count(500))


def test_a_battle_saved_with_its_ruling_and_payments_in_words_keeps_both():
    game = claimed("Ann")
    game.play("Bob", Allow())
    saved = json.loads(saves.save(game.game))
    words = {"attack": "Fee to attack", "army": "Army", "underdog": "Underdog Bennies"}
    saved["battle"]["payments"] = [[*payment[:3], words[payment[3]]] for payment in saved["battle"]["payments"]]
    claim = '9 survivors, a gain of 50 Bennies and a captured Buggy (1")'
    saved["battle"]["rulings"] = {"1": {"claim": claim, "judge": 2, "word": "allowed"}}
    assert saves.load(game.rules, json.dumps(saved).encode(), 0) == game.game
