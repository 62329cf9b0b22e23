import pytest

from engine.audiences import PUBLIC
from engine.refusal import Refusal
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Agree,
    AlterCharacter,
    Briefing,
    Deploy,
    Enlist,
    GiveOrder,
    React,
    Result,
)
from tests.numbers.positions import (
    alter,
    at,
    attack,
    character,
    controlling,
    fight,
    form,
    in_battle,
    move,
    next_control,
    order,
    ordering,
    owner,
    points,
    put,
    script,
    view,
)
from tests.support.refusals import not_found, wrong_step


@pytest.mark.parametrize(
    ("destroyed", "survivors", "rolls", "holder", "left"),
    [
        pytest.param(10, 15, (), "Bob", [20, 10, 25], id="the minimum holds against any survivors"),
        pytest.param(0, 0, (), "Bob", [5, 20, 25], id="the attack is wiped out"),
        pytest.param(11, 10, (), "Ann", [5, 10, 34], id="the minimum takes over, and the remainder falls back"),
        pytest.param(11, 9, (7,), "Bob", [14, 0, 34], id="both leave, and a passed check keeps it"),
        pytest.param(11, 9, (8,), "Ann", [14, 0, 34], id="both leave, and a failed check loses it"),
    ],
)
def test_the_outcomes_of_15_points_against_20_where_10_hold(destroyed, survivors, rolls, holder, left):
    game = fight(attack(ordering()), destroyed, survivors, *rolls)
    assert (owner(game, "Ford"), points(game)) == (holder, left)
    assert game.figure("troops") == {"Ann": 50 - 15 + survivors, "Bob": 50 - destroyed, "Cat": 25}


def test_the_defender_chooses_where_to_fall_back_and_loses_what_the_cap_turns_away():
    game = attack(ordering())
    assert "that is Bastion or Port" in game.refusal("Bob", React("Withdraw", "Fen"))
    assert "waiting for your reaction" in game.refusal("Ann", React("Withdraw"))
    game.play("Bob", React("Withdraw", "Port"))
    assert (owner(game, "Ford"), points(game), at(game, "Port").points) == ("Ann", [5, 15, 25], 20)
    assert game.figure("troops")["Bob"] == 45
    assert "Bob withdraws without a battle" in game.told()
    assert "A battle of" not in game.told()


def test_a_withdrawal_from_too_few_attackers_leaves_it_to_a_check():
    game = attack(ordering(), 9)
    script(game, 7)
    game.play("Bob", React("Withdraw"))
    assert (owner(game, "Ford"), points(game)) == ("Bob", [20, 0, 45])


def test_a_wild_location_fails_the_check_and_points_with_nowhere_to_go_are_lost():
    game = ordering()
    alter(game, "Ford", owner="Cat")
    alter(game, "Fen", owner="Bob", points=6)
    fight(attack(game, 4, target="Fen"), 2, 4)
    assert (owner(game, "Fen"), at(game, "Fen").points, game.figure("troops")["Bob"]) == ("Ann", 0, 30)
    assert "Bob loses 4 points with nowhere to go" in game.told()


def test_a_defender_without_points_is_not_asked():
    game = ordering()
    alter(game, "Ford", points=0)
    assert (owner(attack(game), "Ford"), game.game.step) == ("Ann", "Announcement")


@pytest.mark.parametrize(("roll", "riot"), [(7, False), (8, True)])
def test_a_rioting_location_checks_once_before_the_battle(roll, riot):
    game = ordering()
    alter(game, "Ford", riot="yes")
    script(attack(game), roll)
    game.play("Bob", React("Confront"))
    assert (at(game, "Ford").riot, game.game.step) == (riot, "Battle")
    game.play("GM", Result(0, 0))
    assert len(game.rolls) == 2


def test_table_dice_serve_for_the_riot_and_for_holding_on():
    game = ordering(table_dice="on")
    alter(game, "Ford", riot="yes")
    attack(game).play("Bob", React("Confront", dice="1 1"))
    game.play("GM", Result(20, 0, dice="6 6"))
    assert (at(game, "Ford").riot, owner(game, "Ford")) == (False, "Ann")


def test_the_briefing_gives_the_size_the_characters_allowed_and_the_walls():
    game = ordering()
    put(game, "Bob", "Marrow", "Ford")
    put(game, "Ann", "Vex", "Mill")
    game.play("GM", AlterCharacter("Bob", "Marrow", "wounded now", reason="Test"))
    with pytest.raises(Refusal, match="No attack"):
        view(game, Briefing())
    briefing = view(in_battle(game), Briefing())
    assert briefing in game.told()
    assert "A battle of 15 points" in briefing
    assert "Marrow: wounded Warcaster, SPD 5, MAT 6, DEF 14, ARM 15, 12 HP" in briefing
    assert "2 walls or trenches" in briefing
    assert not_found("Vex") in game.refusal("Bob", Result(0, 0, fallen=("Vex",)))


def test_characters_go_with_their_points_but_a_warcaster_leaves_a_lost_location_for_his_capital():
    game = controlling()
    game.play("Bob", Enlist("Scout"))
    game.play("Bob", Deploy(("Scout",), "Ford"))
    game.resolve()
    put(game, "Bob", "Marrow", "Ford")
    put(game, "Ann", "Vex", "Mill")
    fight(attack(game, characters=("Vex",)), 15, 15, to="Port")
    assert [character(game, name).at for name in ("Vex", "Scout", "Marrow")] == ["Ford", "Port", "Bastion"]


@pytest.mark.parametrize(("roll", "locations"), [(9, 1), (10, 0)])
def test_a_nation_that_loses_its_capital_checks_its_own_cmd(roll, locations):
    game = fight(attack(ordering(), 20, "Keep", "Citadel"), 10, 20, roll)
    assert game.figure("locations")["Cat"] == locations
    assert (owner(game, "Farm"), at(game, "Farm").points) == (("Cat", 15) if locations else (None, 0))
    assert character(game, "Tam").at is None


def test_the_last_nation_standing_wins():
    game = ordering()
    game.retire("Bob")
    next_control(fight(attack(game, 20, "Keep", "Citadel"), 20, 20, 12))
    assert game.winners() == ["Ann"]


def test_the_defender_is_told_what_a_withdrawal_would_do():
    assert "Withdraw gives Ford to the attacker" in attack(ordering(), 10).status("Bob")
    assert "too few to stay, and Bob keeps Ford by a CMD check (58%)" in attack(ordering(), 9).status("Bob")
    game = ordering()
    alter(game, "Fen", owner="Bob", points=6)
    assert "Fen, being wild, goes to Ann" in attack(game, 4, target="Fen").status("Bob")


def test_a_reaction_is_the_defenders_in_its_step_and_is_confront_by_default():
    assert wrong_step("Reaction") in ordering(table_dice="on").refusal("Bob", React("Confront"))
    game = attack(ordering(table_dice="on"))
    assert game.awaited() == {"Bob"}
    assert "leave the dice out" in game.refusal("Bob", React("Confront", dice="1 1"))
    game.resolve()
    assert game.game.step == "Battle"


def test_the_defender_is_asked_for_a_refuge_only_if_there_are_two_and_for_dice_only_in_a_riot():
    game = attack(ordering(table_dice="on"))
    refuge = form(game, "Bob", "Confront")["to"]
    assert (list(refuge.options), refuge.prefill) == (["Bastion", "Port"], "Bastion")
    assert "dice" not in form(game, "Bob", "Confront")
    alter(game, "Port", owner="Cat")
    alter(game, "Ford", riot="yes")
    assert list(form(game, "Bob", "Withdraw")) == ["dice"]


def test_a_location_that_cannot_confront_withdraws_unasked_if_it_has_one_refuge():
    game = ordering()
    alter(game, "Port", owner="Cat")
    alter(game, "Ford", effect="Chill Out", riot="yes")
    attack(game, rolls=(7,))
    assert (owner(game, "Ford"), points(game), at(game, "Ford").riot) == ("Ann", [5, 15, 45], False)


@pytest.mark.parametrize(("capital", "holder"), [("Bastion", "Ann"), ("Ford", "Bob")])
def test_a_withdrawal_is_the_default_unless_it_could_cost_the_capital(capital, holder):
    game = ordering()
    alter(game, "Ford", effect="Chill Out")
    alter(game, capital, capital="yes")
    assert "Confront" not in attack(game).labels("Bob")
    game.resolve()
    assert owner(game, "Ford") == holder


@pytest.mark.parametrize(
    ("reaction", "changes", "expected"),
    [
        ("Withdraw", {}, ""),
        ("Withdraw", {"Ford": {"capital": "yes"}}, "Ford will fall, and you may be out of the war"),
        ("Confront", {"Ford": {"capital": "yes"}}, ""),
        ("Withdraw", {"Port": {"owner": "Cat"}, "Bastion": {"owner": "Cat"}}, "20 points will be lost."),
        ("Confront", {"Port": {"owner": "Cat"}, "Bastion": {"owner": "Cat"}}, ""),
    ],
)
def test_a_ruinous_withdrawal_asks_for_a_second_look(reaction, changes, expected):
    game = ordering()
    for place, change in changes.items():
        alter(game, place, **change)
    warned = attack(game).warning("Bob", React(reaction))
    assert expected in warned if expected else not warned


def test_a_nation_that_loses_its_last_location_is_out_without_a_check_or_a_warcasters_roll():
    game = ordering()
    alter(game, "Farm", owner="nobody")
    fight(attack(game, 20, "Keep", "Citadel"), 20, 20, fallen=("Tam",))
    assert (game.game.step, game.rolls) == ("Announcement", [])
    assert "Cat is out of the war" in game.told()
    assert "Ann took Citadel from Cat.\n    💀 Cat is out of the war." in next_control(game, 2)


def test_a_report_that_takes_a_last_location_waits_for_its_victim():
    game = ordering()
    for place in ("Port", "Bastion"):
        alter(game, place, owner="Cat")
    in_battle(game).play("Ann", Result(20, 15))
    assert (game.resolve(), game.awaited()) == ([], {"Bob"})


def test_nobody_lends_cmd_to_a_location_that_both_sides_have_left():
    game = ordering()
    put(game, "Bob", "Marrow", "Ford")
    assert "CMD check (58%)" in attack(game, 9).status()
    fight(game, 20, 9, 8)
    assert (owner(game, "Ford"), character(game, "Marrow").at) == ("Ann", "Bastion")


def test_a_capital_that_is_held_calls_for_no_check():
    game = fight(attack(ordering(), 20, "Keep", "Citadel"), 20, 0, 9)
    assert (len(game.rolls), character(game, "Tam").at) == (2, "Citadel")
    assert "Cat held Citadel against Ann" in game.announce()


def test_the_other_queues_are_not_played_once_one_nation_is_left():
    game = ordering()
    game.retire("Bob")
    game.play("Ann", move("Keep", "Citadel", 20))
    order(game, "Mill", "Build")
    fight(game, 20, 20, 12)
    assert (game.game.step, at(game, "Mill").built) == ("Announcement", 0)


def test_each_attack_is_a_fixture_of_its_own_that_needs_a_date_until_it_is_reported():
    game = ordering()
    game.play("Bob", move("Ford", "Mill", 1))
    [first] = RULES.fixtures(in_battle(game).game, PUBLIC)
    game.play("Ann", Result(0, 15))
    assert (first.reported, RULES.fixtures(game.game, PUBLIC)[0].reported) == (False, True)
    game.play("Bob", Agree())
    assert RULES.fixtures(game.game, PUBLIC)[0].id != first.id


def test_a_withdrawal_leaves_a_remainder_of_0_even_where_1_point_holds():
    game = ordering()
    alter(game, "Ford", all="1/25/50")
    attack(game, 1).play("Bob", React("Withdraw"))
    assert (owner(game, "Ford"), points(game)) == ("Ann", [19, 1, 45])


def test_points_with_nowhere_to_go_are_lost_even_if_the_location_stays_loyal():
    game = ordering()
    for place in ("Port", "Bastion"):
        alter(game, place, owner="Cat")
    fight(attack(game), 11, 9, 7)
    assert (owner(game, "Ford"), game.figure("troops")["Bob"]) == ("Bob", 0)
    assert "Ford stays loyal" in game.told()


def test_a_location_already_over_its_cap_takes_nobody_in_and_keeps_its_own():
    game = ordering()
    alter(game, "Port", points=30)
    attack(game).play("Bob", React("Withdraw", "Port"))
    assert (at(game, "Port").points, game.figure("troops")["Bob"]) == (30, 55)
    assert "Its cap costs 20 points" in game.told()


def test_a_collapsed_nations_queue_goes_with_it():
    game = ordering()
    game.play("Cat", GiveOrder("Farm", "Build"))
    fight(attack(game, 20, "Keep", "Citadel"), 20, 20, 12)
    assert game.game.nations[game.ids["Cat"]].queue == []
