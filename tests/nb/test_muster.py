import pytest

from engine.refusal import Refusal
from engine.rulesets.nb.commands import AddUnit, Battlefield, FieldArmy, Invade, Pass
from engine.rulesets.nb.fortification import fortification_level
from tests.nb.positions import attacking, declare, declaring, muster, set_up


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("3x1, 1x2", 5),
        ("5", 5),
        ("3x1 and 1x2", 5),
        ("3 × 1 + 1*2", 5),
        ("3X1;1x2", 5),
        ("3x½, 1x0.5", 2),
        ("3x1/2", 1),
        ("2.9", 2),
        ("", 0),
    ],
)
def test_fortification_is_cover_times_structure_summed_and_rounded_down(text, level):
    assert fortification_level(text) == level


@pytest.mark.parametrize("text", ["lots", "-1", "1,5x2", "3x", "3x1/0", "1000", "1x1 " * 200])
def test_an_unreadable_fortification_is_refused(text):
    with pytest.raises(Refusal):
        fortification_level(text)


def test_only_the_host_builds_and_armies_wait_for_the_budget():
    game = attacking()
    assert "that is Bob" in game.refusal("Ann", Battlefield(10))
    assert "Bob has yet to set the budget" in game.refusal("Ann", FieldArmy(5))
    assert "from 1 to 20, not 21" in game.refusal("Bob", Battlefield(21))


def test_an_invaders_budget_stands():
    game = declaring()
    game.play("Ann", Invade("Bob", 8))
    game.resolve()
    assert "set the budget at 8" in game.refusal("Bob", Battlefield(20))
    assert "the budget is 8" in game.refusal("Ann", FieldArmy(9))


def test_each_joiner_adds_a_loot_and_pays_its_territories_only_in_an_invasion():
    for game, left in ((declaring(), 75), (declaring(), 72)):
        game.give("Cat", territories=3)
        game = attacking(game) if left == 75 else declare(game, Ann="Bob")
        muster(game, "2", Ann=5, Bob=5, Cat=5)
        assert (game.game.battle.loot, game.figure("treasury")["Cat"]) == (3, left)


def test_outsiders_stay_out_by_default_and_principals_have_no_default():
    game = attacking()
    game.resolve()
    game.resolve()
    assert game.awaited() == {"Ann", "Bob"}
    assert "cannot stay out" in game.refusal("Bob", Pass())


def test_an_army_is_open_and_replaceable_and_paid_for_at_the_close():
    game = attacking()
    game.play("Bob", Battlefield())
    game.play("Cat", FieldArmy(9))
    game.play("Ann", FieldArmy(9))
    game.play("Ann", FieldArmy(4))
    assert 'Ann · 4 U"' in game.status()
    assert game.figure("treasury")["Ann"] == 79
    game.play("Cat", Pass())
    muster(game, Bob=4)
    assert game.figure("treasury") == {"Ann": 75, "Bob": 76, "Cat": 80, "Dee": 80}


def test_reserve_units_are_paid_for_and_reserve_mocs_ignore_the_size_limit():
    game = set_up()
    game.play("Ann", AddUnit("MOC", "Tank", cost=6, size=4))
    attacking(game.start()).play("Bob", Battlefield(10))
    assert 'costs 11 U" (8 of it for the Reserve)' in game.refusal("Ann", FieldArmy(3, reserve=("tank, hero",)))
    assert "Size Limit is 1" in game.refusal("Ann", FieldArmy(3, largest=2))
    assert muster(game, Ann=FieldArmy(2, reserve=("tank, hero",)), Bob=1).figure("treasury")["Ann"] == 69


@pytest.mark.parametrize(("territories", "limit"), [(0, 1), (1, 1), (3, 3)])
def test_the_size_limit_is_the_territories_and_at_least_one(territories, limit):
    game = attacking()
    game.give("Cat", territories=territories)
    game.play("Bob", Battlefield())
    assert "You field" in game.play("Cat", FieldArmy(9, largest=limit))
    assert f"Size Limit is {limit}" in game.refusal("Cat", FieldArmy(9, largest=limit + 1))


def test_an_army_costs_at_least_one_and_fits_the_treasury_with_any_fee():
    game = declare(declaring(treasury=6), Ann="Bob")
    game.play("Bob", Battlefield())
    assert "at least 1" in game.refusal("Ann", FieldArmy(0))
    assert "negative" in game.refusal("Ann", FieldArmy(-1, reserve=("Hero",)))
    assert 'takes 7 U", and you have 6' in game.refusal("Ann", FieldArmy(7))
    assert 'with the fee to join, takes 7 U"' in game.refusal("Cat", FieldArmy(6))


def test_extra_loot_is_paid_for_before_underdog_bennies_arrive():
    game = attacking()
    game.give("Bob", bennies=2)
    game.play("Bob", Battlefield())
    game.play("Ann", FieldArmy(10))
    assert "takes 3 Bennies, and you have 2" in game.refusal("Bob", FieldArmy(4, loot=3))
    muster(game, Bob=FieldArmy(4, loot=2))
    assert (game.game.battle.loot, game.figure("bennies")["Bob"]) == (2, 6)


@pytest.mark.parametrize(("ann", "bob", "bennies"), [(10, 7, 3), (7, 7, 0), (7, 10, 0)])
def test_only_the_defender_is_an_underdog_and_only_against_the_attacker(ann, bob, bennies):
    game = muster(attacking(), Ann=ann, Bob=bob, Cat=20, Dee=1)
    assert game.figure("bennies") == {"Ann": 0, "Bob": bennies, "Cat": 0, "Dee": 0}


def test_a_defender_with_an_empty_treasury_fields_nothing_and_the_unopposed_army_wins_with_no_bennies():
    game = declaring()
    game.give("Bob", treasury=0)
    muster(attacking(game), "2", Ann=5)
    assert game.game.step == "Spoils"
    assert (game.figure("territories")["Ann"], game.figure("treasury")["Ann"], game.figure("loot")["Ann"]) == (2, 75, 2)
    assert set(game.figure("bennies").values()) == {0}


def test_a_lowered_budget_voids_the_armies_above_it():
    game = attacking()
    game.play("Bob", Battlefield(20, "3"))
    game.play("Ann", FieldArmy(15))
    assert "Fortification 3" in game.play("Bob", Battlefield(10))
    assert "Ann" in game.awaited()
    assert "Your army is void" in game.told("Ann")
