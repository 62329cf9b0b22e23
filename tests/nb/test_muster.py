import pytest

from engine.refusal import Refusal
from engine.rulesets.nb.commands import AddUnit, AlterUnit, Battlefield, FieldArmy, Invade, Pass
from engine.rulesets.nb.fortification import fortification_level
from tests.nb.positions import alerted, attacking, declare, declaring, form, leading, muster, ranges, set_up
from tests.support.refusals import cannot_afford, not_allowed, out_of_range, wrong_step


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
    assert not_allowed("Bob") in game.refusal("Ann", Battlefield(10))
    assert "Bob has yet to set the budget" in game.refusal("Ann", FieldArmy(5))
    assert out_of_range(1, 20, 21) in game.refusal("Bob", Battlefield(21))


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
    assert cannot_afford(7, 6) in game.refusal("Ann", FieldArmy(7))
    assert cannot_afford(7, 6) in game.refusal("Cat", FieldArmy(6))


def test_extra_loot_is_paid_for_before_underdog_bennies_arrive():
    game = attacking()
    game.give("Bob", bennies=2)
    game.play("Bob", Battlefield())
    game.play("Ann", FieldArmy(10))
    assert cannot_afford(3, "Bennies", 2) in game.refusal("Bob", FieldArmy(4, loot=3))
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
    assert game.game.step == "Announcement"
    assert (game.figure("territories")["Ann"], game.figure("treasury")["Ann"]) == (2, 75)
    assert set(game.figure("bennies").values()) == {0}


def test_a_lowered_budget_voids_the_armies_above_it():
    game = attacking()
    game.play("Bob", Battlefield(20, "3"))
    game.play("Ann", FieldArmy(15))
    assert "Fortification 3" in game.play("Bob", Battlefield(10))
    assert "Ann" in game.awaited()
    assert "Your army is void" in game.told("Ann")


def test_the_muster_asks_the_host_first_and_then_everyone():
    game = attacking()
    assert [leading(game, name) for name in ("Ann", "Bob", "Cat")] == [[], ["Build the battlefield"], []]
    assert alerted(game, "Bob", Battlefield(10)) == {"Ann", "Cat", "Dee"}
    assert [leading(game, name) for name in ("Bob", "Cat")] == [["Field an army"], ["Join the battle", "Stay out"]]
    assert alerted(game, "Bob", Battlefield(12)) == set()
    game.play("Bob", FieldArmy(1))
    game.play("Cat", Pass())
    assert (game.awaited(), leading(game, "Bob"), leading(game, "Cat")) == ({"Ann", "Dee"}, [], [])


def test_a_faction_that_stayed_out_can_still_join():
    game = attacking()
    game.play("Bob", Battlefield())
    game.play("Cat", Pass())
    assert "Staying out: Cat" in game.status()
    game.play("Cat", FieldArmy(3))
    assert "Staying out" not in game.status()


@pytest.mark.parametrize(("treasury", "asked"), [(2, False), (3, True)])
def test_an_outsider_is_asked_to_an_invasion_only_if_it_has_the_fee_and_an_inch(treasury, asked):
    game = declaring()
    game.give("Cat", territories=2, treasury=treasury)
    declare(game, Ann="Bob").play("Bob", Battlefield())
    assert ("Cat" in game.awaited()) == asked


def test_the_army_form_offers_what_the_budget_the_treasury_and_the_size_limit_allow():
    game = declaring()
    game.give("Cat", territories=2, treasury=9, bennies=3)
    declare(game, Ann="Bob").play("Bob", Battlefield(15))
    assert ranges(game, "Ann", "Field an army") == {"cost": (0, 15, None)}
    assert ranges(game, "Cat", "Join the battle") == {"cost": (0, 7, None), "largest": (1, 2, 1), "loot": (0, 3, 0)}
    game.play("Cat", FieldArmy(4, 2, ("Hero",), 1))
    assert {name: field.prefill for name, field in form(game, "Cat", "Change my army").items()} == {
        "cost": 4,
        "reserve": ["Hero of Cat"],
        "largest": 2,
        "loot": 1,
    }


def test_the_host_is_asked_for_the_budget_unless_the_invader_set_it():
    assert ranges(attacking(), "Bob", "Build the battlefield") == {"budget": (1, 20, 20)}
    game = declaring()
    game.play("Ann", Invade("Bob", 8))
    assert list(form(declare(game), "Bob", "Build the battlefield")) == ["fortification"]
    assert "Fortification 2" in game.play("Bob", Battlefield(8, "2"))


def test_the_default_battlefield_has_the_full_budget_and_no_fortification():
    game = attacking()
    game.resolve()
    assert 'Budget 20 U" · 0 Loot' in game.status()


@pytest.mark.parametrize("command", [Battlefield(), FieldArmy(1)])
def test_the_battlefield_and_the_armies_are_fixed_once_the_muster_closes(command):
    assert wrong_step("Muster") in muster(attacking(), Ann=1, Bob=1).refusal("Bob", command)


def test_a_faction_that_forfeited_fields_nothing():
    game = attacking()
    game.forfeit("Bob")
    assert "forfeited" in game.refusal("Bob", FieldArmy(1))
    assert (game.labels("Bob"), game.awaited()) == (["Trade"], {"Ann", "Cat", "Dee"})


@pytest.mark.parametrize(
    ("figure", "left", "stands"),
    [("treasury", 8, True), ("treasury", 7, False), ("bennies", 2, True), ("bennies", 1, False)],
)
def test_a_correction_voids_an_army_that_can_no_longer_be_paid_for(figure, left, stands):
    game = declare(declaring(), Ann="Bob")
    game.give("Cat", bennies=3)
    game.play("Bob", Battlefield())
    game.play("Cat", FieldArmy(5, reserve=("Hero",), loot=2))
    game.give("Cat", **{figure: left})
    assert ("Cat" not in game.awaited()) == stands


@pytest.mark.parametrize(("change", "value"), [("remove", ""), ("dead", ""), ("cost", "16")])
def test_a_correction_of_a_reserve_unit_voids_an_army_that_it_makes_illegal(change, value):
    game = attacking()
    game.play("Bob", Battlefield())
    game.play("Ann", FieldArmy(5, reserve=("Hero",)))
    assert alerted(game, "GM", AlterUnit("Ann", "Hero", change, value, reason="Test")) == {"Ann"}
    assert "Ann" in game.awaited()


def test_the_channel_is_told_the_loot_the_underdog_and_the_armies():
    post = muster(attacking(), "2", Ann=FieldArmy(8, reserve=("Hero",)), Bob=9).told().split("To the table")[1]
    for fact in ("Place 2 Loot", "Bob is the Underdog, and receives 1 Benny", 'Ann · 10 U" with Hero of Ann'):
        assert fact in post


@pytest.mark.parametrize(("forfeits", "bennies"), [(False, 6), (True, 0)])
def test_a_defender_without_an_army_is_the_underdog_to_all_of_the_attackers_unless_it_forfeited(forfeits, bennies):
    game = attacking()
    game.give("Bob", treasury=0)
    game.forfeit("Bob") if forfeits else game.play("Bob", Battlefield())
    game.play("Ann", FieldArmy(6))
    game.play("Cat", FieldArmy(1))
    game.resolve()
    assert game.figure("bennies")["Bob"] == bennies


def test_a_changed_battlefield_keeps_what_is_not_changed():
    game = attacking()
    game.play("Bob", Battlefield(12, "3"))
    assert [field.prefill for field in form(game, "Bob", "Change the battlefield").values()] == [12, 3]
    game.play("Bob", Battlefield(None, "4"))
    assert 'Budget 12 U" · 4 Loot' in game.status()


def test_equal_armies_have_no_underdog():
    assert "Underdog" not in muster(attacking(), Ann=5, Bob=5).told()


@pytest.mark.parametrize(
    ("treasury", "reserve", "cost", "total"),
    [(80, [], 20, 20), (80, ["Hero of Bob"], 18, 20), (7, ["Hero of Bob"], 5, 7), (2, ["Hero of Bob"], 0, 2)],
)
def test_the_army_form_as_it_opens_makes_room_for_a_ticked_hero(treasury, reserve, cost, total):
    game = attacking()
    game.give("Bob", treasury=treasury)
    game.play("Bob", Battlefield())
    game.play("Bob", FieldArmy(form(game, "Bob", "Field an army")["cost"].prefill, reserve=tuple(reserve)))
    army = game.game.battle.armies[game.ids["Bob"]]
    assert (army.cost, army.total) == (cost, total)
    assert form(game, "Bob", "Change my army")["cost"].prefill == cost


def test_the_army_form_leaves_out_a_hero_who_costs_more_than_the_budget():
    game = attacking()
    game.play("Bob", Battlefield(1))
    assert {name: field.prefill for name, field in form(game, "Bob", "Field an army").items()} == {"cost": 1}
