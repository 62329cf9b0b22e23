import pytest

from engine.rulesets.nb.commands import (
    AddUnit,
    Allow,
    AlterUnit,
    Battlefield,
    Count,
    Enlarge,
    FieldArmy,
    OfferTrade,
    Pass,
    Promote,
    Repair,
    Result,
    Retrain,
    Revive,
    Train,
)
from tests.nb.positions import attacking, fight, finish_round, form, leading, muster, ranges, set_up, units
from tests.support.refusals import cannot_afford, out_of_range, wrong_step

EVERYTHING = FieldArmy(3, reserve=("Hero, Medic, Tank",))


def equipped(**settings):
    game = set_up(**settings)
    game.play("Ann", AddUnit("Specialist", "Medic"))
    game.play("Ann", AddUnit("Specialist", "Cook"))
    game.play("Ann", AddUnit("MOC", "Tank", cost=6, size=4))
    return attacking(game.start())


def spoils(*casualties, survivors=5, **settings):
    """Ann has won 5 Loot with an army of three minifigs, her Hero, her Medic and her Tank."""
    game = muster(equipped(**settings), "5", Ann=EVERYTHING, Bob=5)
    return fight(game, "Ann", Ann=Count(survivors, casualties=casualties))


def test_each_ordinary_survivor_can_become_a_specialist_for_one_loot():
    game = spoils()
    assert out_of_range(1, 2, 3) in game.refusal("Ann", Train("Pilot", 3))
    game.play("Ann", Train("Pilot", 2))
    assert (game.figure("loot")["Ann"], units(game, "Ann")["Pilot 2"].price) == (3, 1)
    assert "no ordinary survivors" in game.refusal("Ann", Train("Pilot"))


def test_no_more_survivors_are_trained_than_there_were_ordinary_units():
    assert out_of_range(1, 3, 4) in spoils("Hero dead", survivors=6).refusal("Ann", Train("Pilot", 4))


def test_done_asks_first_only_if_it_wastes_loot_or_ends_a_trade():
    assert "5 Loot is thrown away" in spoils(loot_value=0).warning("Ann", Pass())
    game = spoils()
    assert not game.warning("Ann", Pass())
    assert not game.warning("Bob", OfferTrade("Ann", "9 U", "1 Loot"))
    game.play("Bob", OfferTrade("Ann", "9 U", "1 Loot"))
    assert 'Bob offers Ann 9 U" for 1 Loot' in game.warning("Ann", Pass())


def test_a_surviving_specialist_takes_one_step_a_round():
    game = spoils()
    game.play("Ann", Retrain("Medic", "Sniper"))
    game.play("Ann", Train("Pilot"))
    assert game.figure("loot")["Ann"] == 3
    for unit in ("Sniper", "Pilot", "Cook"):
        assert "survived this battle, once a round" in game.refusal("Ann", Promote(unit))


def test_a_new_hero_costs_two_to_field_unless_stated():
    for cost, price in ((None, 2), (4, 4)):
        game = spoils()
        game.play("Ann", Promote("Medic", "Doc", cost))
        assert (units(game, "Ann")["Doc"].kind, units(game, "Ann")["Doc"].price) == ("Hero", price)


def test_a_dead_specialist_and_a_destroyed_moc_are_gone():
    assert list(units(spoils("Medic dead", "Tank destroyed"), "Ann")) == ["Hero of Ann", "Cook"]


def test_a_dead_hero_cannot_be_fielded_until_revived_in_any_later_spoils():
    game = spoils("hero")
    finish_round(game)
    attacking(game).play("Bob", Battlefield())
    assert "is dead" in game.refusal("Ann", FieldArmy(1, reserve=("Hero",)))
    fight(muster(game, "2", Ann=1, Bob=1), "Ann").play("Ann", Revive("Hero"))
    assert (units(game, "Ann")["Hero of Ann"].dead, game.figure("loot")["Ann"]) == (False, 1)


def test_with_no_survivors_every_reserve_unit_fielded_has_fallen():
    assert {name: unit.dead for name, unit in units(spoils(survivors=0), "Ann").items()} == {
        "Hero of Ann": True,
        "Cook": False,
    }


@pytest.mark.parametrize(
    ("tally", "why"),
    [
        (Count(2), "Which fell?"),
        (Count(5, casualties=("Tank destroyed, Tank damaged 1",)), "more than one fate"),
        (Count(5, casualties=("Tank damaged 2, Tank damaged 1",)), "more than one fate"),
    ],
)
def test_a_tally_that_contradicts_itself_is_refused(tally, why):
    assert why in muster(equipped(), Ann=EVERYTHING, Bob=5).refusal("Ann", tally)


def test_a_moc_is_repaired_or_enlarged_at_one_loot_an_inch():
    game = spoils("Tank damaged 3")
    assert out_of_range(1, 3, 4) in game.refusal("Ann", Repair("Tank", 4))
    game.play("Ann", Repair("Tank", 2))
    game.play("Ann", Enlarge("Tank", 2))
    tank = units(game, "Ann")["Tank"]
    assert (tank.size, tank.damage, tank.price, game.figure("loot")["Ann"]) == (6, 1, 8, 1)
    assert cannot_afford(2, "Loot", 1) in game.refusal("Ann", Enlarge("Tank", 2))


def test_a_captured_moc_costs_its_effective_size_ignores_the_size_limit_and_can_be_won_back():
    game = spoils("Tank damaged 1", "Tank captured by Bob")
    assert ("Tank" in units(game, "Ann"), units(game, "Bob")["Tank"].price) == (False, 3)
    finish_round(game)
    muster(attacking(game), Ann=1, Bob=FieldArmy(0, reserve=("Tank",)))
    assert game.figure("treasury")["Bob"] == 72
    fight(game, "Ann", Bob=Count(0, casualties=("Tank captured",)))
    assert ("Tank" in units(game, "Bob"), units(game, "Ann")["Tank"].price) == (False, 6)


def test_an_ordinary_moc_can_be_captured_and_is_ordinary_again_when_won_back():
    game = attacking()
    game.give("Bob", territories=2)
    muster(game, Ann=5, Bob=5)
    assert out_of_range(1, 2, 3) in game.refusal("Ann", Count(5, prizes="Buggy 3"))
    fight(game, "Ann", Ann=Count(5, prizes="Buggy 2")).play("Bob", Allow())
    finish_round(game)
    assert units(game, "Ann")["Buggy"].price == 2
    muster(attacking(game), Ann=FieldArmy(1, reserve=("Buggy",)), Bob=5)
    fight(game, "Bob", Ann=Count(1, casualties=("Buggy captured by Bob",)))
    assert "Buggy" not in {*units(game, "Ann"), *units(game, "Bob")}


@pytest.mark.parametrize(("value", "treasury"), [(1, 74), (3, 84)])
def test_loot_that_is_not_spent_is_converted_by_default(value, treasury):
    game = spoils(loot_value=value)
    game.resolve()
    assert (game.figure("treasury")["Ann"], game.figure("loot")["Ann"], game.game.step) == (treasury, 0, "Announcement")


def test_a_faction_without_loot_is_not_awaited_and_can_pass_harmlessly():
    game = spoils()
    assert game.awaited() == {"Ann"}
    assert game.play("Cat", Pass()) == "You have no Loot to convert."


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Revive("Hero"), "not a dead Hero"),
        (Repair("Tank"), "not a damaged MOC"),
        (Enlarge("Medic"), "not a MOC"),
        (Enlarge("Tank", 0), out_of_range(5, 99, 4)),
        (Enlarge("Tank", 96), out_of_range(5, 99, 100)),
        (Promote("Medic", cost=1), 'at least 2 U"'),
        (Enlarge("Tank", 2, cost=7), 'at least 8 U"'),
        (Train("Pilot", 0), out_of_range(1, 2, 0)),
    ],
)
def test_an_upgrade_that_does_not_fit_its_unit_is_refused(command, why):
    assert why in spoils().refusal("Ann", command)


@pytest.mark.parametrize("command", [Train("Pilot"), Promote("Medic"), Enlarge("Tank")])
def test_upgrades_are_made_only_in_the_spoils(command):
    assert wrong_step("Spoils") in equipped().refusal("Ann", command)


def test_a_faction_that_did_not_fight_has_no_survivors_to_train():
    game = spoils()
    game.give("Cat", loot=1)
    assert "no ordinary survivors" in game.refusal("Cat", Train("Pilot"))


def test_a_specialist_made_a_hero_costs_one_loot_and_takes_no_second_step():
    game = spoils()
    game.play("Ann", Promote("Medic"))
    assert game.figure("loot")["Ann"] == 4
    assert "once a round" in game.refusal("Ann", Retrain("Medic", "Sniper"))


def test_an_enlarged_moc_can_be_given_a_cost_unless_it_is_captured():
    game = spoils()
    game.play("Ann", Enlarge("Tank", 1, cost=9))
    assert units(game, "Ann")["Tank"].price == 9
    game = spoils("Tank captured by Bob")
    game.give("Bob", loot=2)
    assert "effective size" in game.refusal("Bob", Enlarge("Tank", 1, cost=9))
    game.play("Bob", Enlarge("Tank", 1))
    assert units(game, "Bob")["Tank"].price == 5


def test_the_spoils_offer_only_the_upgrades_that_have_a_unit_to_take_them():
    game = spoils("Hero dead", "Tank damaged 2")
    offered = {label: list(form(game, "Ann", label)["unit"].options) for label in game.labels("Ann")[1:-2]}
    assert offered == {
        "Make a Hero": ["Medic"],
        "Change a specialty": ["Medic"],
        "Revive a Hero": ["Hero of Ann"],
        "Repair a MOC": ["Tank"],
        "Enlarge a MOC": ["Tank"],
    }
    assert ranges(game, "Ann", "Train Specialists")["number"] == (1, 3, 1)
    assert leading(fight(muster(attacking(), "1", Ann=1, Bob=1), "Ann", Ann=0), "Ann") == ['Turn my Loot into U"']


def test_a_faction_is_shown_the_loot_that_it_has_left():
    game = spoils()
    game.play("Ann", Train("Pilot"))
    assert "You have 4 Loot" in game.status("Ann")
    assert "You have" not in game.status("Bob")


def test_an_offer_of_loot_holds_it_back_from_upgrades_and_lapses_when_it_is_converted():
    game = spoils()
    game.give("Bob", loot=1)
    game.play("Ann", OfferTrade("Cat", "4 Loot"))
    assert "4 on offer" in game.refusal("Ann", Train("Pilot", 2))
    game.play("Ann", Pass())
    assert (game.game.step, game.game.offers) == ("Spoils", [])


def test_the_announcement_tells_of_casualties_and_upgrades():
    game = spoils("Hero dead", "Medic dead", "Tank damaged 1", "Tank captured by Bob")
    game.play("Ann", Train("Pilot"))
    announcement = finish_round(game)
    for fact in ("lost a Hero", "Medic was killed", 'took 1" of damage', "Bob captured Tank", "trained Pilot"):
        assert fact in announcement


def test_a_damaged_moc_can_take_only_the_damage_that_leaves_it_an_inch():
    game = spoils("Tank damaged 2")
    finish_round(game)
    muster(attacking(game), Ann=FieldArmy(0, reserve=("Tank",)), Bob=1)
    fates = ["Tank destroyed", "Tank captured by Bob", "Tank damaged 1"]
    assert list(form(game, "Ann", "Tally")["casualties"].options) == fates
    assert "Tank damaged 1" in game.play("Ann", Count(1, casualties=("Tank damaged 1",)))
    assert form(game, "Ann", "Change my tally")["casualties"].prefill == ["Tank damaged 1"]
    game.play("GM", AlterUnit("Ann", "Tank", "damage", "3", reason="Test"))
    game.play("GM", Result("Ann"))
    game.resolve()
    assert units(game, "Ann")["Tank"].damage == 3


def test_a_moc_captured_from_one_of_several_enemies_may_be_as_large_as_any_could_field():
    game = attacking()
    game.give("Cat", territories=3)
    muster(game, Ann=5, Bob=FieldArmy(0, reserve=("Hero",)), Cat=5)
    assert "prizes" in form(game, "Ann", "Tally")
    assert out_of_range(1, 1, 3) in game.refusal("Ann", Count(5, prizes="Buggy 3 from Bob"))
    fight(game, "Ann", Ann=Count(5, prizes="Buggy 3")).play("Cat", Allow())
    buggy = units(game, "Ann")["Buggy"]
    assert (buggy.price, buggy.builder) == (3, None)
