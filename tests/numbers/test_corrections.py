import pytest

from engine.audiences import PUBLIC
from engine.refusal import Refusal
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Allocate,
    AlterCharacter,
    AlterLocation,
    Enlist,
    GiveOrder,
    Queue,
    React,
    Result,
    SetOpenWar,
)
from tests.numbers.positions import (
    alter,
    at,
    attack,
    character,
    controlling,
    fell,
    fight,
    in_battle,
    income,
    look,
    move,
    next_control,
    order,
    ordering,
    owner,
    paused,
    points,
    put,
    script,
    set_up,
)
from tests.support.refusals import not_allowed, out_of_range, unreadable, wrong_step


@pytest.mark.parametrize(("quitter", "holder", "left"), [("Ann", "Bob", [20, 20, 25]), ("Bob", "Ann", [5, 15, 45])])
def test_a_forfeit_is_a_withdrawal_by_either_side(quitter, holder, left):
    game = in_battle()
    game.forfeit(quitter)
    assert (owner(game, "Ford"), points(game), game.game.step) == (holder, left, "Announcement")


def test_a_voided_attack_gives_the_order_back_and_starts_no_war():
    game = in_battle()
    game.void()
    assert (game.game.step, game.awaited()) == ("Activation", {"Ann"})
    game.play("Ann", GiveOrder("Mill", "Mobilise"))
    assert points(game) == [20, 20, 25]
    assert "Open War" not in next_control(game)


def test_retiring_a_defender_calls_the_attack_off_and_empties_its_land():
    game = in_battle()
    game.retire("Bob")
    assert (owner(game, "Ford"), points(game), game.awaited()) == (None, [20, 0, 0], {"Ann"})


def test_a_correction_voids_a_report_or_a_queued_order_that_no_longer_fits():
    game = in_battle()
    game.play("Cat", GiveOrder("Farm", "Build"))
    game.play("Ann", Result(20, 15))
    alter(game, "Ford", points=12)
    alter(game, "Farm", owner="nobody")
    assert game.awaited() == {"Ann", "Bob"}
    assert "Farm: Build DEF +1. Farm is no longer yours." in game.told("Cat")


def test_corrections_reach_every_stat_and_the_books_follow():
    game = ordering()
    alter(
        game, "Port", owner="Cat", eco=9, inc=3, cmd=11, all="1/2/3", spc="Dock, Crane", type="civilian", **{"def": 4}
    )
    stats = game.game.stats("Port")
    assert (stats.eco, stats.inc, stats.cmd, stats.all, stats.defence) == (9, 3, 11, (1, 2, 3), 4)
    assert (game.figure("eco"), game.figure("troops")["Cat"]) == ({"Ann": 15, "Bob": 14, "Cat": 19}, 30)
    for figure in ("locations", "eco", "troops"):
        with pytest.raises(Refusal, match="counted from"):
            game.adjust("Ann", figure, 1)


def test_a_forfeit_before_the_reaction_still_makes_the_one_riot_check():
    for reacted in (False, True):
        game = ordering()
        alter(game, "Ford", riot="yes")
        script(attack(game), 8)
        if reacted:
            game.play("Bob", React("Confront"))
        [fixture] = RULES.fixtures(game.game, PUBLIC)
        assert fixture.ready == reacted
        game.forfeit("Ann")
        assert (len(game.rolls), game.told().count("riots on")) == (2, 1)
        assert "was given up" in game.announce()


def test_a_defenders_forfeit_sets_a_reported_result_aside():
    game = in_battle()
    game.play("Bob", Result(5, 0))
    game.forfeit("Bob")
    assert (owner(game, "Ford"), points(game)) == ("Ann", [5, 15, 45])


def test_voiding_a_later_attack_leaves_the_war_on():
    game = ordering()
    game.play("Bob", move("Ford", "Mill", 1))
    fight(attack(game, 1), 0, 1).void()
    assert game.awaited() == {"Bob"}
    assert "Open War, step 1" in next_control(game)


@pytest.mark.parametrize(
    ("place", "change", "step"),
    [
        ("Mill", {"points": 15}, "Battle"),
        ("Mill", {"points": 14}, "Activation"),
        ("Ford", {"owner": "Cat"}, "Activation"),
    ],
)
def test_an_attack_is_called_off_when_its_points_or_its_enemy_are_gone(place, change, step):
    game = in_battle()
    alter(game, place, **change)
    assert (game.game.step, "called off" in game.told()) == (step, step == "Activation")


def test_a_report_is_void_only_if_its_points_or_its_characters_were_not_there():
    game = ordering()
    put(game, "Bob", "Marrow", "Ford")
    in_battle(game).play("Ann", Result(12, 15, removed=("Marrow",)))
    alter(game, "Ford", points=12)
    assert game.awaited() == {"Bob"}
    correction = AlterCharacter("Bob", "Marrow", "place", "Port", reason="Test")
    assert paused(game, "GM", correction).called == [game.ids["Ann"], game.ids["Bob"]]
    game.play("GM", correction)
    assert game.awaited() == {"Ann", "Bob"}
    assert all("result is void" in game.told(name) for name in ("Ann", "Bob"))


def test_a_void_order_leaves_the_queue_and_the_others_stay():
    game = ordering()
    game.play("Ann", Queue(build=("Mill, Keep",)))
    alter(game, "Mill", acted="yes")
    game.resolve()
    assert (game.game.step, at(game, "Mill").built, at(game, "Keep").built) == ("Announcement", 0, 1)
    assert game.told("Ann").count("order cannot be played") == 1


def test_a_nation_is_no_longer_asked_once_it_has_nothing_left_to_order():
    game = in_battle()
    game.void()
    alter(game, "Keep", acted="yes")
    assert game.awaited() == {"Ann"}
    alter(game, "Mill", acted="yes")
    assert game.game.step == "Announcement"


def test_a_nation_given_land_during_the_orders_takes_its_turn():
    game = controlling()
    for place in ("Citadel", "Farm"):
        alter(game, place, owner="nobody")
    game.resolve()
    alter(game, "Fen", owner="Cat")
    assert at(order(game, "Fen", "Build"), "Fen").built == 1


@pytest.mark.parametrize("mishap", ["owner retired", "enemy retired", "landless", "removed"])
def test_a_warcasters_roll_is_dropped_when_he_or_either_nation_is_gone(mishap):
    game = controlling()
    game.play("Ann", Enlist("Spare", warcaster=True))
    game.resolve()
    alter(fell(game), "Port", riot="no")
    assert game.game.step == "Aftermath"
    if mishap == "removed":
        game.play("GM", AlterCharacter("Ann", "Vex", "remove", reason="Test"))
    elif mishap == "landless":
        for place in ("Keep", "Mill"):
            alter(game, place, owner="nobody")
    else:
        game.retire("Ann" if mishap == "owner retired" else "Bob")
    assert game.game.step == "Announcement"


def test_a_location_given_to_nobody_loses_its_points_characters_and_troubles():
    game = ordering()
    alter(game, "Keep", riot="yes", shaken="yes", effect="Extort", owner="Ann")
    assert character(game, "Vex").at == "Keep"
    alter(game, "Keep", owner="nobody")
    keep = at(game, "Keep")
    assert (keep.points, keep.riot, keep.shaken, keep.effect, character(game, "Vex").at) == (0, False, False, "", None)


def test_none_clears_a_calamity_an_effect_the_features_or_inc():
    game = ordering()
    alter(game, "Mill", calamity="A flood", effect="Mobilise", spc="A, B, C")
    mill = at(game, "Mill")
    assert (mill.calamity, mill.effect, mill.features) == ("A flood", "Mobilise", ("A", "B", "C"))
    alter(game, "Mill", calamity="none", effect="none", spc="none", inc="None")
    mill = at(game, "Mill")
    assert (mill.calamity, mill.effect, mill.features, game.game.stats("Mill").inc) == ("", "", (), None)


def test_a_corrected_def_replaces_what_was_built_and_a_location_made_wild_stops_rioting():
    game = order(ordering(), "Keep", "Build")
    alter(game, "Keep", riot="yes", type="civilian", **{"def": 0})
    assert ("DEF 0" in look(game, "Keep"), at(game, "Keep").riot) == (True, True)
    alter(game, "Keep", type="wild")
    alter(game, "Mill", type="military")
    assert (at(game, "Keep").riot, at(game, "Mill").riot) == (False, False)


def test_an_unowned_locations_eco_is_in_nobodys_books_and_a_capital_can_be_moved():
    game = ordering()
    alter(game, "Fen", eco=0)
    alter(game, "Mill", capital="yes")
    assert game.figure("eco") == {"Ann": 15, "Bob": 18, "Cat": 10}
    assert [game.game.is_capital(place) for place in ("Mill", "Keep", "Fen")] == [True, False, False]


def test_points_corrected_away_cannot_be_taken_back_into_the_pool():
    game = controlling()
    game.play("Ann", Allocate("Mill", 10))
    alter(game, "Mill", points=4)
    assert "which is 4" in game.refusal("Ann", Allocate("Mill", -5))


@pytest.mark.parametrize(
    ("place", "change", "value", "why"),
    [
        ("Fen", "points", "5", "Fen is unowned"),
        ("Mill", "points", "-1", out_of_range(0, 10000)),
        ("Mill", "spc", "A, B, C, D", out_of_range(0, 3)),
        ("Mill", "cmd", "1", out_of_range(2, 12)),
        ("Mill", "def", "100", out_of_range(0, 99)),
        ("Mill", "eco", "none", unreadable("none")),
        ("Mill", "all", "5/10", unreadable("5/10", 15, 25, 50)),
        ("Mill", "all", "0/10/20", "between 1 and 10000"),
        ("Mill", "all", "5/10/10001", "between 1 and 10000"),
        ("Keep", "capital", "no", "keeps its capital"),
    ],
)
def test_a_correction_keeps_to_a_locations_limits(place, change, value, why):
    assert why in ordering().refusal("GM", AlterLocation(place, change, value, reason="Test"))


def test_the_figures_of_all_may_be_equal_and_the_wild_cannot_be_made_to_riot():
    game = ordering()
    for figure in (1, 10_000):
        alter(game, "Fen", owner="Ann", all=f"{figure}/{figure}/{figure}", shaken="yes")
        assert game.game.stats("Fen").all == (figure,) * 3
    assert "never riots" in game.refusal("GM", AlterLocation("Fen", "riot", "yes", reason="Test"))


@pytest.mark.parametrize(
    ("changes", "place", "barred_until", "wounded_in"),
    [
        (["place"], None, 0, ()),
        (["barred now"], None, 1, ()),
        (["wounded now", "lost"], None, 2, ()),
        (["lost", "place"], None, 2, ()),
        (["lost", "free"], None, 0, ()),
        (["wounded next", "wounded now"], "Keep", 0, (1, 2)),
        (["wounded next"], "Keep", 0, (2,)),
        (["wounded now", "free"], "Keep", 0, ()),
    ],
)
def test_a_character_is_corrected_in_round_1(changes, place, barred_until, wounded_in):
    game = controlling()
    for change in changes:
        game.play("GM", AlterCharacter("Ann", "Vex", change, reason="Test"))
    vex = character(game, "Vex")
    assert (vex.at, vex.barred_until, vex.wounded_in) == (place, barred_until, wounded_in)


def test_a_character_put_on_the_map_is_free_and_only_a_warcaster_is_wounded():
    game = controlling()
    game.play("Ann", Enlist("Scout"))
    game.play("GM", AlterCharacter("Ann", "Scout", "lost", reason="Test"))
    put(game, "Ann", "Scout", "Mill")
    assert character(game, "Scout").barred_until == 0
    assert "Only a Warcaster" in game.refusal("GM", AlterCharacter("Ann", "Scout", "wounded now", reason="Test"))
    assert not_allowed("Ford", "Ann") in game.refusal(
        "GM", AlterCharacter("Ann", "Scout", "place", "Ford", reason="Test")
    )


@pytest.mark.parametrize(("step", "expected"), [(0, 15), (1, 30), (9, 3)])
def test_open_war_goes_on_from_a_corrected_step_and_0_is_peace(step, expected):
    game = fight(attack(ordering()), 0, 15)
    assert out_of_range(0, 9) in game.refusal("GM", SetOpenWar(10, reason="Test"))
    game.play("GM", SetOpenWar(step, reason="Test"))
    next_control(game)
    assert income(game, "Ann") == expected


def test_nothing_is_corrected_before_the_start():
    game = set_up()
    assert not list(RULES.corrections(game.game))
    for correction in (
        AlterLocation("Mill", "eco", "1", reason="Test"),
        AlterCharacter("Ann", "Supreme", "free", reason="Test"),
        SetOpenWar(1, reason="Test"),
    ):
        assert wrong_step("Corrections") in game.refusal("GM", correction)


def test_the_attacker_of_a_voided_attack_plays_before_the_next_nation():
    game = ordering()
    game.play("Bob", GiveOrder("Port", "Build"))
    in_battle(game).void()
    game.play("Ann", GiveOrder("Mill", "Mobilise"))
    assert game.told().index("Mill mobilises") < game.told().index("Port builds")
    assert "was called off" in game.announce()


def test_a_nation_given_land_during_a_fight_does_not_hold_it_up():
    game = controlling()
    for place in ("Citadel", "Farm"):
        alter(game, place, owner="nobody")
    game.resolve()
    alter(in_battle(game), "Fen", owner="Cat")
    assert game.awaited() == {"Ann", "Bob"}


def test_a_new_owner_cannot_take_back_what_the_old_one_added():
    game = controlling()
    game.play("Ann", Allocate("Mill", 5))
    alter(game, "Mill", owner="Bob")
    assert "owner is now Bob" in game.told()
    assert "which is 0" in game.refusal("Bob", Allocate("Mill", -1))


def test_voiding_the_first_attack_leaves_a_corrected_open_war_on():
    game = in_battle()
    game.play("GM", SetOpenWar(2, reason="Test"))
    game.void()
    assert "Open War, step 3" in next_control(game)


def test_a_retired_nation_leaves_no_characters_behind():
    game = controlling()
    game.retire("Cat")
    assert list(game.game.nations) == list(game.game.factions)


def test_a_characters_correction_asks_whose_and_then_offers_that_nations_own():
    [prompt] = [prompt for prompt in RULES.corrections(controlling().game) if prompt.command is AlterCharacter]
    assert [field.name for field in prompt.fields({})] == ["faction"]
    fields = {field.name: field for field in prompt.fields({"faction": "Cat"})}
    assert [list(fields[name].options) for name in ("character", "location")] == [["Tam"], ["Citadel", "Farm"]]
    assert not fields["location"].required
