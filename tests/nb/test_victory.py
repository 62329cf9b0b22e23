import pytest

from engine.rulesets.nb.commands import AddUnit, Count, FieldArmy, Pass
from tests.nb.positions import attacking, declare, declaring, fight, finish_round, muster, set_up
from tests.support.refusals import refuses, wrong_step


def after_offense(game, winner="Ann", **armies):
    fight(muster(attacking(game), **{"Ann": 5, "Bob": 5} | armies), winner)
    assert game.game.ending is None
    finish_round(game)
    return game


def after_invasion(game, winner):
    finish_round(fight(muster(declare(game, Ann="Bob"), Ann=5, Bob=5), winner))
    return game


def test_the_campaign_ends_after_its_rounds():
    game = after_offense(declaring(end_rounds=2))
    assert game.game.ending is None
    assert after_offense(game).winners() == ["Ann"]
    assert "This campaign is over" in game.refusal("Ann", Pass())


def test_the_last_round_is_announced_as_the_last():
    game = declaring(end_rounds=2)
    assert "last round" not in game.told()
    assert "last round" in after_offense(game).told()


def test_the_campaign_ends_when_one_faction_has_land_unless_that_is_off():
    assert after_invasion(declaring(["Ann", "Bob"]), "Ann").winners() == ["Ann"]
    assert after_invasion(declaring(["Ann", "Bob"], end_last_standing="off"), "Ann").game.ending is None


def test_a_successful_invasion_can_end_the_campaign():
    assert after_invasion(declaring(end_on_invasion="on"), "Ann").winners() == ["Ann"]
    assert after_invasion(declaring(end_on_invasion="on"), "Bob").game.ending is None
    assert after_invasion(declaring(), "Ann").game.ending is None


def test_a_number_of_territories_can_end_the_campaign():
    game = after_offense(declaring(end_territories=3))
    assert game.game.ending is None
    assert after_offense(game).winners() == ["Ann"]


@pytest.mark.parametrize(("setting", "ends"), [("on", True), ("1", True), ("2", False), ("off", False)])
def test_empty_treasuries_can_end_the_campaign(setting, ends):
    game = after_offense(declaring(treasury=10, end_empty_treasuries=setting), Bob=10)
    assert (game.game.ending is not None) == ends


def test_a_tie_goes_to_the_larger_reserve():
    game = set_up(end_rounds=1)
    game.play("Cat", AddUnit("Specialist", "Medic"))
    assert after_offense(game.start(), "cataclysm").winners() == ["Cat"]


def test_a_dead_hero_does_not_count_and_a_full_tie_is_shared():
    game = muster(attacking(declaring(end_rounds=1)), Ann=FieldArmy(1, reserve=("Hero",)), Bob=1)
    finish_round(fight(game, "cataclysm", Ann=Count(1, casualties=("Hero of Ann dead",))))
    assert game.winners() == ["Bob", "Cat", "Dee"]
    assert "share the victory" in game.told()


def test_a_round_cannot_be_announced_before_it_is_played():
    with refuses(wrong_step("Announcement")):
        declaring().announce()


def test_the_campaign_goes_on_while_two_factions_have_land():
    assert after_invasion(declaring(["Ann", "Bob", "Cat"]), "Ann").game.ending is None


def test_a_campaign_can_have_no_last_round():
    assert after_offense(declaring(end_rounds="off")).game.ending is None


@pytest.mark.parametrize(("winner", "tied"), [("Ann", False), ("cataclysm", True)])
def test_the_reserve_is_named_in_the_verdict_only_if_it_broke_a_tie(winner, tied):
    assert ("Reserve" in after_offense(declaring(["Ann", "Bob"], end_rounds=1), winner).game.ending.why) == tied
