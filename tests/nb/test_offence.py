import pytest

from engine import corrections, referee
from engine.refusal import Refusal
from engine.rulesets.nb.commands import Attack, Handover, OfferTrade, Pass, SetOffensive
from engine.rulesets.nb.state import TERRITORIES, TREASURY
from tests.nb.positions import alerted, attacking, declare, declaring, fight, finish_round, form, muster, offensive
from tests.support.refusals import cannot_afford, not_allowed, wrong_step


def test_an_attack_costs_the_attackers_territories_and_the_target_hosts():
    game = declaring()
    game.give("Ann", territories=3)
    declare(game).play("Ann", Attack("Cat"))
    assert game.figure("treasury")["Ann"] == 77
    assert game.awaited() == {"Cat"}


def test_only_the_offensive_player_attacks_and_cannot_pass():
    game = declare(declaring())
    assert not_allowed("Ann") in game.refusal("Bob", Attack("Cat"))
    assert "cannot pass" in game.refusal("Ann", Pass())


def test_the_offence_is_handed_over_once_and_the_receiver_has_no_default():
    game = declare(declaring())
    game.play("Ann", Handover("Cat"))
    assert "only once" in game.refusal("Cat", Handover("Dee"))
    assert game.resolve() == []
    assert game.awaited() == {"Cat"}


def test_nobody_receives_the_offence_without_the_fee_and_an_army():
    game = declaring()
    game.give("Bob", treasury=1)
    game.give("Cat", treasury=2)
    declare(game)
    assert 'Bob lacks the U"' in game.refusal("Ann", Handover("Bob"))
    assert "Cat has the offence" in game.play("Ann", Handover("Cat"))


def test_an_eliminated_faction_can_receive_the_offence_and_attacks_for_nothing():
    game = declaring()
    game.give("Bob", territories=0, treasury=1)
    declare(game).play("Ann", Handover("Bob"))
    game.play("Bob", Attack("Ann"))
    assert (game.game.step, game.figure("treasury")["Bob"]) == ("Muster", 1)


def test_the_default_hands_the_offence_to_the_able_faction_that_has_waited_longest():
    game = declaring()
    for name in ("Dee", "Cat", "Bob", "Ann"):
        game.play("GM", SetOffensive(name, reason="Test"))
    game.give("Dee", treasury=0)
    declare(game).resolve()
    assert offensive(game) == "Cat"


def test_a_holder_without_a_target_must_hand_over():
    game = declaring(["Ann", "Bob"], end_last_standing="off")
    game.give("Bob", territories=0)
    assert declare(game).labels("Ann") == ["Hand over the offence", "Trade"]


def test_with_nobody_else_able_the_holder_must_attack():
    game = declaring(["Ann", "Bob"])
    game.give("Bob", treasury=1)
    assert "you must attack" in declare(game).refusal("Ann", Handover("Bob"))
    assert game.resolve() == []


def test_the_campaign_ends_when_nobody_can_attack():
    game = declaring(["Ann", "Bob"], treasury=1)
    game.give("Bob", territories=2)
    assert declare(game).winners() == ["Bob"]
    assert "Nobody is able to attack" in game.told()


def test_the_holder_is_offered_rivals_with_land_to_attack_and_able_ones_to_hand_over_to():
    game = declaring()
    game.give("Bob", territories=0)
    game.give("Cat", treasury=1)
    declare(game)
    assert list(form(game, "Ann", "Attack")["target"].options) == ["Cat", "Dee"]
    assert list(form(game, "Ann", "Hand over the offence")["to"].options) == ["Bob", "Dee"]
    assert "You have it already" in game.refusal("Ann", Handover("Ann"))
    assert alerted(game, "Ann", Handover("Dee")) == {"Dee"}


def test_a_holder_needs_its_fee_and_an_inch_to_attack():
    game = declaring()
    game.give("Ann", territories=2, treasury=2)
    assert cannot_afford(3, 2) in declare(game).refusal("Ann", Attack("Bob"))
    assert "Attack" not in game.labels("Ann")


def test_the_offence_can_be_handed_over_again_in_a_later_round():
    game = declare(declaring())
    game.play("Ann", Handover("Cat"))
    game.play("Cat", Attack("Bob"))
    assert "Ann handed the offence to Cat" in finish_round(fight(muster(game, Cat=1, Bob=1), "Cat"))
    assert "Dee has the offence" in declare(game).play("Cat", Handover("Dee"))


def test_an_attack_is_proclaimed_and_nobody_passes_on_the_battle():
    game = muster(attacking(), Ann=1, Bob=1)
    assert "Ann attacks Bob" in game.told()
    assert wrong_step("Battle") in game.refusal("Ann", Pass())


def test_nobody_else_hands_the_offence_over():
    assert not_allowed("Ann") in declare(declaring()).refusal("Bob", Handover("Cat"))
    assert wrong_step("Offence") in declaring().refusal("Ann", Handover("Cat"))


def test_the_offence_can_go_back_to_the_faction_that_held_it_last():
    game = declaring(["Ann", "Bob"])
    game.play("GM", SetOffensive("Bob", reason="Test"))
    declare(game).resolve()
    assert offensive(game) == "Ann"


@pytest.mark.parametrize(
    ("name", "figure", "amount", "step"),
    [("Ann", TREASURY, -79, "Offence"), ("Bob", TERRITORIES, -1, "Offence"), ("Ann", TREASURY, -78, "Muster")],
)
def test_a_correction_before_the_step_closes_voids_an_attack_that_can_no_longer_be_made(name, figure, amount, step):
    game = declare(declaring())

    def attack_and_correct(effects):
        referee.play(game.rules, effects, game.ids["Ann"], Attack("Bob"))
        corrections.adjust(game.rules, effects, [game.ids[name]], figure, amount, "Test")

    game.do(attack_and_correct)
    assert (game.game.step, "attack is void" in game.told("Ann")) == (step, step == "Offence")


def test_an_attacks_fee_and_an_inch_are_held_back_until_the_step_closes():
    game = declare(declaring())

    def attack_and_offer(effects):
        for command in (Attack("Bob"), OfferTrade("Cat", "79 U")):
            referee.play(game.rules, effects, game.ids["Ann"], command)

    with pytest.raises(Refusal, match="78 to spare"):
        game.do(attack_and_offer)
