import pytest

from engine.rulesets.nb.commands import Bid, Count, FieldArmy, Invade, Pass, Result
from tests.nb.positions import attacking, declare, declaring, fight, finish_round, muster, offensive


def invading(**settings):
    game = declaring(**settings)
    game.give("Bob", territories=3)
    game.give("Cat", territories=2)
    return declare(game, Ann="Bob")


@pytest.mark.parametrize("winner", ["Ann", "Bob", "Cat"])
def test_whoever_wins_an_offense_gains_a_territory_the_offence_and_an_inch_per_participant(winner):
    game = muster(attacking(), Ann=4, Bob=5, Cat=5)
    fight(game, winner)
    assert game.figure("territories") == {"Ann": 1, "Bob": 1, "Cat": 1, "Dee": 1} | {winner: 2}
    assert game.figure("treasury") == {"Ann": 75, "Bob": 75, "Cat": 75, "Dee": 80} | {winner: 78}
    assert offensive(game) == winner


def test_a_tie_for_fewest_survivors_pays_each_in_full():
    game = fight(muster(attacking(), Ann=5, Bob=5, Cat=5), "Bob", Ann=1, Bob=1, Cat=2)
    assert game.figure("bennies") == {"Ann": 3, "Bob": 3, "Cat": 0, "Dee": 0}


def test_bennies_earned_in_battle_are_kept():
    game = fight(muster(attacking(), Ann=5, Bob=5), "Ann", Ann=Count(5, bennies=2), Bob=1)
    assert game.figure("bennies")["Ann"] == 2


@pytest.mark.parametrize("winner", ["Ann", "Cat"])
def test_the_winner_of_an_invasion_takes_all_the_defenders_territory(winner):
    game = fight(muster(invading(), Ann=5, Bob=5, Cat=5), winner)
    assert game.figure("territories")["Bob"] == 0
    assert game.figure("territories")[winner] == {"Ann": 4, "Cat": 5}[winner]


def test_an_eliminated_faction_keeps_what_it_has_and_can_win_land_again():
    game = fight(muster(invading(), Ann=5, Bob=5), "Ann", Bob=0)
    finish_round(game)
    assert (game.figure("treasury")["Bob"], game.figure("bennies")["Bob"]) == (75, 2)
    assert "You bid" in game.play("Bob", Bid(1))
    game.play("Bob", Invade("Dee"))
    fight(muster(declare(game), Bob=FieldArmy(1, reserve=("Hero",)), Dee=1), "Bob")
    assert game.figure("territories")["Bob"] == 1


@pytest.mark.parametrize(("rule", "bonus"), [("all", 2 + 10 + 7 + 5), ("attackers", 2 + 10 + 5), ("fees", 2)])
def test_a_successful_defence_earns_what_the_muster_cost_and_no_territory(rule, bonus):
    game = fight(muster(invading(defence_bonus=rule), Ann=10, Bob=7, Cat=5), "Bob")
    assert game.figure("treasury")["Bob"] == 80 - 7 + 3 + bonus
    assert game.figure("territories") == {"Ann": 1, "Bob": 3, "Cat": 2, "Dee": 1}
    assert offensive(game) == "Bob"


def test_an_allys_win_is_a_successful_defence_and_the_bonus_is_shared():
    game = fight(muster(invading(), Ann=10, Bob=6, Cat=5), "Cat", "Bob", Bob=0)
    # 3 U" for the win and 23 for the defence, each halved, with the odd inches to Bob.
    assert game.figure("treasury")["Bob"] == 74 + 2 + 12
    assert game.figure("treasury")["Cat"] == 73 + 1 + 11
    assert (game.figure("territories")["Bob"], offensive(game)) == (3, "Bob")


def test_a_defender_without_an_army_can_be_saved_by_an_ally():
    game = invading(defence_bonus="fees")
    game.give("Bob", treasury=0)
    fight(muster(game, Ann=4, Cat=5, Dee=Pass()), "Cat", "Bob")
    assert (game.figure("territories")["Bob"], game.figure("treasury")["Bob"]) == (3, 2)


def test_a_principal_leads_its_alliance_and_the_others_split_the_unclaimed_loot():
    game = muster(attacking(), "4", Ann=5, Bob=5, Cat=5, Dee=5)
    game.dice.script = [1, 4]
    fight(game, "Cat", "Ann", "Dee", Ann=Count(5, loot=1))
    assert game.figure("loot") == {"Ann": 1, "Bob": 0, "Cat": 2, "Dee": 3}
    assert game.figure("treasury") == {"Ann": 76, "Bob": 75, "Cat": 76, "Dee": 76}
    assert (game.figure("territories")["Ann"], offensive(game)) == (2, "Ann")
    assert "Cat 1, Dee 4" in finish_round(game)


def test_joiners_alone_are_led_by_the_one_with_most_loot_and_all_share():
    game = muster(attacking(), "3", Ann=5, Bob=5, Cat=5, Dee=5)
    fight(game, "Cat", "Dee", Dee=Count(5, loot=1))
    assert game.figure("loot") == {"Ann": 0, "Bob": 0, "Cat": 2, "Dee": 3}
    assert (game.figure("territories")["Dee"], offensive(game)) == (2, "Dee")


def test_joiners_with_equal_loot_roll_for_the_lead():
    game = muster(attacking(), Ann=5, Bob=5, Cat=5, Dee=5)
    game.dice.script = [2, 3]
    assert offensive(fight(game, "Cat", "Dee")) == "Dee"
    assert "Cat 2, Dee 3" in finish_round(game)


def test_after_a_cataclysm_nothing_is_awarded_nobody_falls_and_the_host_has_the_offence():
    game = fight(muster(invading(), "5", Ann=8, Bob=5), "cataclysm", Ann=Count(1, loot=2), Bob=Count(0, bennies=1))
    assert game.figure("loot") == {"Ann": 2, "Bob": 0, "Cat": 0, "Dee": 0}
    assert game.figure("bennies") == {"Ann": 0, "Bob": 1, "Cat": 0, "Dee": 0}
    assert game.figure("treasury") == {"Ann": 72, "Bob": 75, "Cat": 80, "Dee": 80}
    assert (game.figure("territories")["Bob"], offensive(game)) == (3, "Bob")
    finish_round(game)
    game.give("Cat", bennies=1)
    assert "You bid" in game.play("Cat", Bid(1))


def test_the_fewer_of_two_tallies_earns_a_benny_per_participant():
    game = fight(muster(attacking(), Ann=5, Bob=5), "Ann", Ann=4, Bob=3)
    assert game.figure("bennies") == {"Ann": 0, "Bob": 2, "Cat": 0, "Dee": 0}


@pytest.mark.parametrize(("survivors", "bennies"), [(0, 2), (1, 0)])
def test_a_lone_tally_is_the_fewest_only_with_no_survivors(survivors, bennies):
    game = muster(attacking(), Ann=5, Bob=5)
    game.play("Ann", Result("Ann"))
    game.play("Ann", Count(survivors))
    game.resolve()
    assert game.figure("bennies") == {"Ann": bennies, "Bob": 0, "Cat": 0, "Dee": 0}


def test_a_lone_joiner_keeps_all_of_an_offense_that_the_attacker_forfeited():
    game = attacking()
    game.give("Bob", treasury=0)
    muster(game, Ann=5, Cat=5).forfeit("Ann")
    assert game.figure("territories") == {"Ann": 1, "Bob": 1, "Cat": 2, "Dee": 1}


def test_a_lone_joiner_takes_a_base_that_both_invader_and_defender_gave_up():
    game = muster(invading(), Ann=5, Bob=5, Cat=5)
    game.forfeit("Bob")
    game.forfeit("Ann")
    assert game.figure("territories") == {"Ann": 1, "Bob": 0, "Cat": 5, "Dee": 1}


@pytest.mark.parametrize(
    ("opening", "winners", "facts"),
    [
        (attacking, ["Cat"], ["Ann attacked Bob", "Cat won.", "Cat gains a territory", '3 U" to Cat', "Loot: Cat 1"]),
        (attacking, ["Cat", "Ann"], ["Ann won, allied with Cat", "3 Bennies to Bob"]),
        (invading, ["Ann"], ["Ann invaded Bob", "Bob is eliminated, and Ann takes 3 territories"]),
        (invading, ["Bob"], ["Bob's home base holds", '17 U" to Bob']),
        (invading, ["cataclysm"], ["ended in a cataclysm"]),
    ],
)
def test_the_announcement_tells_who_fought_who_won_and_what_it_earned(opening, winners, facts):
    announcement = finish_round(fight(muster(opening(), Ann=5, Bob=5, Cat=5), *winners, Bob=1))
    assert [fact for fact in facts if fact not in announcement] == []
