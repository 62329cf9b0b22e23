import pytest

from engine.refusal import Refusal
from engine.rulesets.numbers.commands import (
    Agree,
    AlterCharacter,
    Briefing,
    Deploy,
    Dispute,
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
    next_control,
    ordering,
    owner,
    put,
    script,
    view,
)


def points(game):
    return [at(game, place).points for place in ("Mill", "Ford", "Bastion")]


def in_battle(game=None, **details):
    game = attack(game or ordering(), **details)
    game.play(game.game.name(game.game.attack.defender), React("Confront"))
    return game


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
    game = ordering()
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
    assert "no character in this battle called “Vex”" in game.refusal("Bob", Result(0, 0, fallen=("Vex",)))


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


def test_a_result_is_bounded_and_confirmed_by_the_other_side():
    game = in_battle()
    assert "from 0 to 20, not 21" in game.refusal("Ann", Result(21, 0))
    assert "from 0 to 15, not -1" in game.refusal("Ann", Result(0, -1))
    assert "those who fought" in game.refusal("Cat", Result(0, 0))
    game.play("Ann", Result(5, 5))
    assert "your own report" in game.refusal("Ann", Agree())
    game.play("Ann", Result(6, 5))
    assert "report has changed" in game.refusal("Bob", Agree(1))
    game.play("Bob", Result(6, 5))
    assert points(game) == [10, 14, 25]


@pytest.mark.parametrize("objection", [Dispute(), Result(1, 1)])
def test_a_dispute_waits_for_the_coordinator_and_has_no_default(objection):
    game = in_battle()
    game.play("Ann", Result(20, 15))
    game.play("Bob", objection)
    assert (game.resolve(), game.awaited()) == ([], {"The coordinator"})
    game.play("GM", Result(3, 4))
    assert points(game) == [9, 17, 25]


def test_a_report_stands_in_silence_unless_it_could_end_a_nation():
    game = in_battle()
    game.play("Ann", Result(20, 15))
    game.resolve()
    assert owner(game, "Ford") == "Ann"
    game = in_battle(points=20, origin="Keep", target="Citadel")
    game.play("Ann", Result(20, 20))
    assert (game.resolve(), game.awaited()) == ([], {"Cat"})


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
        with pytest.raises(Refusal, match="follows the map"):
            game.adjust("Ann", figure, 1)


@pytest.mark.parametrize(("objection", "insister"), [(Dispute(), "Ann"), (Result(1, 1), "Bob")])
def test_reporting_again_does_not_wipe_out_a_dispute(objection, insister):
    game = in_battle()
    game.play("Ann", Result(15, 15))
    game.play("Bob", objection)
    game.play(insister, Result(14, 15))
    assert (game.resolve(), game.awaited()) == ([], {"The coordinator"})
    game.play("Bob" if insister == "Ann" else "Ann", Agree())
    assert owner(game, "Ford") == "Ann"


@pytest.mark.parametrize(
    ("destroyed", "survivors", "outlook"),
    [
        (10, 15, "Bob holds Ford"),
        (11, 10, "Ann takes Ford"),
        (11, 9, "both sides leave, and Bob keeps Ford by a CMD check (58%)"),
    ],
)
def test_whoever_confirms_a_report_sees_what_it_will_do(destroyed, survivors, outlook):
    game = in_battle()
    game.play("Ann", Result(destroyed, survivors))
    assert f"If that stands, {outlook}." in game.status("Bob")


def test_the_defender_is_told_what_a_withdrawal_would_do():
    assert "Withdraw gives Ford to the attacker" in attack(ordering(), 10).status("Bob")
    assert "too few to stay, and Bob keeps Ford by a CMD check (58%)" in attack(ordering(), 9).status("Bob")
    game = ordering()
    alter(game, "Fen", owner="Bob", points=6)
    assert "Fen, being wild, goes to Ann" in attack(game, 4, target="Fen").status("Bob")


def test_a_defender_who_repeats_the_report_with_their_own_dice_confirms_it():
    game = in_battle()
    game.play("Ann", Result(11, 9))
    game.play("Bob", Result(11, 9, dice="4 4"))
    assert (owner(game, "Ford"), game.game.step) == ("Ann", "Announcement")
    game = in_battle()
    game.play("Bob", Result(11, 9))
    game.play("Ann", Result(11, 9, dice="4 4"))
    assert game.awaited() == {"The coordinator"}
