"""Figures, awards, tables and the standings."""

import pytest

from engine.rulesets.club import figures
from engine.rulesets.club.book.checks import check
from engine.rulesets.club.book.tabs import tabs_of
from engine.rulesets.club.commands import AddTicks, Give, JoinTeam, RollFor, RollTable, Spend
from engine.rulesets.club.rulebook import Award, FigureRule, RoundRule, TableRow
from tests.club.campaigns import POINTS, THREE_ONE, Club
from tests.support.refusals import cannot_afford, not_allowed, out_of_range

TWO = ("Ann", "Bob")
INJURIES = [
    TableRow("Injuries", "d66", "11-36", "Bruised"),
    TableRow("Injuries", "d66", "41-65", "Doctor", "Gold", "-d6"),
    TableRow("Injuries", "d66", "66+", "Famous", "Gold", "5"),
]
WEATHER = [TableRow("Weather", "2d6", "2-6", "Rain"), TableRow("Weather", "2d6", "7+", "Sun")]


def places(club):
    return {club.game.name(faction): place for faction, place in figures.places(club.game).items()}


def test_each_round_is_paid_from_round_two_and_stops_at_nought_and_at_the_most():
    club = Club([FigureRule("Fuel", "5", "-3"), FigureRule("Gold", "1", "4", most=7)], [], TWO).start()
    seen = []
    for _ in range(3):
        seen.append((club.figure("fuel")["Ann"], club.figure("gold")["Ann"]))
        club.next_round()
    assert seen == [(5, 1), (2, 5), (0, 7)]


def test_a_start_is_rolled_for_each_faction_and_a_late_joiner_gets_no_back_pay():
    club = Club([FigureRule("Gold", "d6*10", "1")], [Award("round", "Gold", "100")], TWO)
    club.dice.script = [2, 5, 3]
    club.start().next_round()
    club.resolve()
    club.admit("Eve")
    club.announce()
    assert club.figure("gold") == {"Ann": 20 + 2 + 300, "Bob": 50 + 2 + 300, "Eve": 30 + 1 + 100}


def test_played_comes_as_well_as_the_outcome_and_score_for_each_point():
    awards = [
        *THREE_ONE,
        Award("loss", "Points", "1"),
        Award("played", "Points", "10"),
        Award("score", "Points", "100"),
    ]
    club = Club(awards=awards).start()
    club.fight("Ann", "Bob", "loss", "2-7")
    club.fight("Cat", "Dee", "draw")
    assert club.points == {"Ann": 211, "Bob": 713, "Cat": 11, "Dee": 11}


def test_most_per_round_counts_times_for_each_faction_and_starts_again():
    club = Club(awards=[Award("tick", "Points", "5", name="Story", most_per_round=1)]).start()
    club.fight("Ann", "Bob", ticks=["story"])
    club.fight("Cat", "Ann", ticks=["story"], theirs=["story"])
    club.fight("Bob", "Dee")
    club.play("Bob", AddTicks(("Story",), "Ann"))
    club.play("Bob", AddTicks(("Story",), "Dee"))
    assert club.points == {"Ann": 5, "Bob": 5, "Cat": 5, "Dee": 0}
    club.next_round()
    club.fight("Ann", "Dee", ticks=["story"])
    assert club.points["Ann"] == 10


def test_each_point_scored_is_a_time():
    club = Club(awards=[Award("score", "Points", "2", most_per_round=10)]).start()
    club.fight("Ann", "Bob", score="7-1")
    club.fight("Ann", "Cat", score="7-1")
    assert club.points["Ann"] == 20


def test_an_award_can_be_for_paired_games_or_for_extra_ones():
    awards = [Award("win", "Points", "3", games="paired"), Award("win", "Points", "1", games="extra")]
    club = Club(awards=awards, pairing="by hand").start()
    club.pair("Ann v Bob, Cat v Dee")
    club.fight("Ann", "Bob")
    club.fight("Cat", "Bob")
    assert club.points == {"Ann": 3, "Bob": 0, "Cat": 1, "Dee": 0}


@pytest.mark.parametrize(("more", "earned"), [([], 3), ([Award("bye", "Points", "2")], 2)])
def test_a_bye_or_a_win_by_forfeit_earns_the_byes_awards_or_else_the_wins(more, earned):
    awards = [*THREE_ONE, Award("played", "Points", "10"), Award("loss", "Points", "1"), *more]
    club = Club(awards=awards, names=("Ann", "Bob", "Cat"), pairing="by hand").start()
    club.pair("Ann v Bob")
    club.forfeit("Bob")
    assert club.points == {"Ann": earned, "Bob": 0, "Cat": earned}


def test_an_award_rolls_its_table_with_d66_as_tens_and_units():
    club = Club([FigureRule("Gold", "10")], [Award("loss", table="Injuries")], tables=INJURIES).start()
    club.dice.script = [4, 1, 3, 3, 6, 6, 6]
    for winner, loser in (("Ann", "Bob"), ("Ann", "Cat"), ("Bob", "Dee")):
        club.fight(winner, loser)
    assert club.figure("gold") == {"Ann": 10, "Bob": 7, "Cat": 10, "Dee": 15}
    assert "Injuries 41: Doctor" in club.told()


def test_a_player_rolls_only_a_table_that_changes_no_figure():
    club = Club([FigureRule("Gold", "10")], [], TWO, tables=INJURIES + WEATHER).start()
    club.dice.script = [3, 3, 3, 4, 6, 6, 1, 1]
    assert club.play("Ann", RollTable("weather", 2)) == "Weather 6: Rain · Weather 7: Sun"
    assert not_allowed("Injuries") in club.refusal("Ann", RollTable("Injuries"))
    assert not_allowed() in club.refusal("Ann", RollFor("Injuries", ("Ann",)))
    assert out_of_range(20, 21) in club.refusal("Ann", RollTable("Weather", 21))
    club.play("GM", RollFor("Injuries", ("everyone",)))
    assert club.figure("gold") == {"Ann": 15, "Bob": 10}


def test_a_secret_figure_and_its_table_are_told_only_to_their_owner():
    awards = [Award("loss", table="Injuries"), Award("win", "Gold", "777")]
    club = Club([FigureRule("Gold", seen_by="owner")], awards, tables=INJURIES).start()
    club.dice.script = [6, 6]
    club.fight("Ann", "Bob")
    assert ["777" in club.told(name) for name in ("Ann", "Bob", None)] == [True, False, False]
    assert ["Famous" in club.told(name) for name in ("Ann", "Bob", None)] == [False, True, False]
    assert {roll.audience for roll in club.rolls} == {"faction 2"}


def test_the_standings_go_by_rank_then_wins_then_score_difference_and_ties_share_a_place():
    names = ("Ann", "Bob", "Cat", "Dee", "Eve", "Fay")
    club = Club([FigureRule("Fame", rank=2), POINTS], [], names).start()
    club.give("Fay", points=1)
    club.give("Eve", fame=9)
    club.fight("Ann", "Eve", score="5-4")
    club.fight("Bob", "Eve", score="9-1")
    assert places(club) == {"Fay": 1, "Eve": 2, "Bob": 3, "Ann": 4, "Cat": 5, "Dee": 5}


def test_a_secret_figure_ranks_only_at_the_end():
    club = Club([FigureRule("Plot", seen_by="owner", rank=1), FigureRule("Points", rank=2)], names=TWO)
    club.set("rounds", 1)
    club.start().fight("Ann", "Bob")
    club.give("Bob", plot=1)
    assert places(club) == {"Ann": 1, "Bob": 2}
    club.next_round()
    assert (club.winners(), places(club)) == (["Bob"], {"Bob": 1, "Ann": 2})


def test_a_round_posts_its_text_and_may_have_its_own_pairing():
    club = Club(rounds=[RoundRule(2, "Ambush", "750 points.", "random")]).start()
    assert not club.pairs
    assert "Ambush\n    750 points." in club.next_round()
    assert len(club.pairs) == 2
    club.next_round()
    assert not club.pairs


def test_a_round_without_games_goes_straight_to_its_announcement():
    assert Club(steps="spoils").start().game.step == "Announcement"


def test_a_teams_standing_is_the_sum_of_its_factions():
    club = Club(teams="Order, Chaos")
    club.set("rounds", 1)
    for name in ("Ann", "Dee"):
        club.play(name, JoinTeam("chaos"))
    club.start()
    club.give("Ann", points=5)
    club.give("Bob", points=3)
    club.give("Cat", points=3)
    assert "1 · 🚩 Order · 6 Points" in club.next_round() + club.told()
    assert club.winners() == ["Bob", "Cat"]
    assert club.game.allies(1) == [1]


def test_a_faction_spends_and_gives_only_what_it_has():
    club = Club([FigureRule("Gold", "10", most=12)], [], TWO).start()
    club.play("Ann", Spend("gold", 4, "A lasgun"))
    assert club.entries[-1].reason == "Spent: A lasgun"
    assert cannot_afford(7, 6) in club.refusal("Ann", Spend("gold", 7, "More"))
    assert out_of_range() in club.refusal("Ann", Spend("gold", -1, "A refund"))
    assert out_of_range() in club.refusal("Ann", Give("Bob", "gold", -1))
    assert out_of_range("Bob", 2) in club.refusal("Ann", Give("Bob", "gold", 3))
    club.play("Ann", Give("Bob", "gold", 2))
    assert club.figure("gold") == {"Ann": 4, "Bob": 12}


def test_a_gift_does_not_find_out_a_secret_figure():
    def receipt(balance):
        club = Club([FigureRule("Gold", "10", most=12, seen_by="owner")], [], TWO).start()
        club.give("Bob", gold=balance)
        return club.warning("Ann", Give("Bob", "gold", 5)), club.play("Ann", Give("Bob", "gold", 5))

    assert receipt(1) == receipt(12)


@pytest.mark.parametrize("seen_by", ["everyone", "owner"])
def test_an_adjustment_stops_at_the_most(seen_by):
    club = Club([FigureRule("Points", "8", most=10, seen_by=seen_by)]).start()
    club.adjust("Ann", "points", 5)
    assert club.points["Ann"] == 10
    assert "It stops at 10." in club.told()
    assert ("now 10" in club.told()) == (seen_by == "everyone")


def test_a_table_for_a_d100_can_end_at_double_nought():
    rows = [TableRow("Loot", "d100", "01-95", "Dust."), TableRow("Loot", "d100", "96-00", "Gold.")]
    club = Club(tables=rows).start()
    assert not list(check(tabs_of(club.game.rulebook)))
    club.dice.script = [100]
    assert club.play("Ann", RollTable("Loot")) == "Loot 100: Gold."
