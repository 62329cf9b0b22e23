from engine.rulesets.nb.commands import Attack, Handover, Pass, SetOffensive
from tests.nb.positions import declare, declaring, offensive


def test_an_attack_costs_the_attackers_territories_and_the_target_hosts():
    game = declaring()
    game.give("Ann", territories=3)
    declare(game).play("Ann", Attack("Cat"))
    assert game.figure("treasury")["Ann"] == 77
    assert game.awaited() == {"Cat"}


def test_only_the_offensive_player_attacks_and_cannot_pass():
    game = declare(declaring())
    assert "who is Ann" in game.refusal("Bob", Attack("Cat"))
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
