"""Reports are confirmed and disputed alike in every rule set that has a hearing."""

from types import SimpleNamespace

import pytest

from engine import referee
from engine.dice import Dice
from engine.effects import Effects
from engine.game import COORDINATOR, Command, Faction, Game
from engine.hearing import Claim, Hearing, Response, Which
from engine.rulesets.battlefields import commands as battlefields
from engine.rulesets.nb import commands as nb
from engine.rulesets.numbers import commands as numbers
from tests.battlefields.positions import War
from tests.nb.positions import attacking, muster
from tests.numbers.positions import attack, ordering


def nb_battle():
    game = muster(attacking(), Ann=5, Bob=5)
    for name in ("Ann", "Bob"):
        game.play(name, nb.Count(1))
    return game, nb, nb.Result("Ann"), nb.Result("Bob")


def numbers_battle():
    game = attack(ordering())
    game.play("Bob", numbers.React("Confront"))
    return game, numbers, numbers.Result(15, 14), numbers.Result(1, 1)


def battlefields_battle():
    game = War()
    game.grant("Bob", "Mill")
    game.attack("Ann", battlefields.Assault("Mill"))
    return game, battlefields, battlefields.Result("Ann"), battlefields.Result("Bob")


@pytest.fixture(params=[nb_battle, numbers_battle, battlefields_battle])
def battle(request):
    """Ann has fought Bob and reported a win. `loss` is another account of it."""
    game, commands, win, loss = request.param()
    game.play("Ann", win)
    return SimpleNamespace(game=game, agree=commands.Agree, dispute=commands.Dispute, loss=loss)


def warning(game, name, command):
    def play(effects):
        referee.play(game.rules, effects, game.ids[name], command)
        return effects.warning

    return game.do(play)


def test_a_first_report_stands_in_silence(battle):
    battle.game.resolve()
    assert battle.game.game.step != "Battle"


def test_a_changed_report_does_not_stand_in_silence(battle):
    battle.game.play("Ann", battle.loss)
    assert (battle.game.resolve(), battle.game.awaited()) == ([], {"Bob"})


def test_a_first_report_is_confirmed_without_a_question(battle):
    assert warning(battle.game, "Bob", battle.agree()) == ""


def test_a_changed_report_is_shown_before_a_typed_agreement_counts(battle):
    battle.game.play("Ann", battle.loss)
    assert "It is now" in battle.game.refusal("Bob", battle.agree(1))
    assert "as it now stands" in warning(battle.game, "Bob", battle.agree())


def test_a_rival_report_is_a_dispute_of_which_the_first_reporter_hears(battle):
    battle.game.play("Bob", battle.loss)
    assert "Bob reports instead" in battle.game.told("Ann")
    assert battle.game.awaited() == {"The coordinator"}


def test_a_dispute_outlasts_a_new_report_until_the_disputer_agrees(battle):
    battle.game.play("Bob", battle.dispute())
    battle.game.play("Ann", battle.loss)
    assert (battle.game.resolve(), battle.game.awaited()) == ([], {"The coordinator"})
    battle.game.play("Bob", battle.agree(2))
    assert battle.game.game.step != "Battle"


def test_the_coordinator_settles_a_dispute_in_public(battle):
    battle.game.play("Bob", battle.dispute())
    battle.game.play("GM", battle.loss)
    assert "The coordinator settles the result" in battle.game.told()
    assert battle.game.game.step != "Battle"


def test_a_button_for_a_report_that_a_forfeit_voided_does_not_confirm_the_next():
    game = muster(attacking(), Ann=5, Bob=5, Cat=5)
    game.play("Cat", nb.Result("Bob"))
    game.forfeit("Cat")
    game.play("Ann", nb.Result("Ann"))
    assert "It is now: Ann wins" in game.refusal("Bob", nb.Agree(1))


class Answer(Response, frozen=True):
    battle: int = 0


def test_a_battles_secret_name_is_on_its_buttons_and_in_nothing_public():
    game = Game(settings=None, factions={1: Faction("Ann", "red"), 2: Faction("Bob", "blue")})
    effects, battle = Effects(game, Dice("", 0, {})), SimpleNamespace(outcome=None, reports=0)
    which = Which(7, "Ann's game with Bob", "Hidden Ford")
    hearing = Hearing(game, battle, (1, 2), lambda _: ["Ann wins."], lambda *_: False, which=which)
    hearing.report(Claim(reporter=1), effects)
    agree, *_ = hearing.prompts(2, lambda _: [], Command, Answer, Answer)
    assert (agree.label, agree.id, agree.default.command) == ("Agree: Hidden Ford", "Answer:7:1", Answer(1, 7))
    hearing.dispute(2, 1, effects)
    [settle] = hearing.prompts(COORDINATOR, lambda _: [], Command, Answer, Answer)
    assert not hearing.is_decided()
    hearing.agree(2, 1, effects)
    assert hearing.is_decided()
    assert "Ford" not in str([agree.owed, agree.default.text, settle.owed, effects.notes, effects.reports])
