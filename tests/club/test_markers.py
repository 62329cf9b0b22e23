"""Orders, and markers that move, meet and retreat, on a road of seven places with a spur: A-B-C-D-E-F-G, and D-H."""

import pytest

from engine.game import ANNOUNCEMENT
from engine.rulesets.club.book import WORKBOOK
from engine.rulesets.club.book.tabs import tabs_of
from engine.rulesets.club.commands import (
    ClearOrders,
    FinishOrders,
    Move,
    PlaceMarker,
    Result,
    Retreat,
    SendOrders,
    Settle,
    Unplayed,
)
from engine.rulesets.club.rulebook import MarkerRule, Rulebook
from engine.rulesets.club.state import GAMES, ORDERS
from tests.club.campaigns import POINTS, War, road
from tests.support.refusals import not_allowed, not_found, out_of_range, wrong_step


def test_a_row_with_no_owner_gives_everyone_a_marker_on_a_holding_of_theirs():
    war = War({"Ann": "", "Bob": ""}, owners={"A": "Ann", "G": "Bob"}, markers=[MarkerRule("Army")])
    assert war.places == {"Ann": "A", "Bob": "G"}


def test_a_faction_with_no_holding_starts_as_far_as_can_be_from_the_others():
    war = War({"Ann": "", "Bob": ""}, owners={"A": "Ann"}, markers=[MarkerRule("Army")])
    assert war.places == {"Ann": "A", "Bob": "G"}


def test_a_late_joiner_gets_the_deal_and_markers():
    war = War({"Ann": "", "Bob": ""}, owners={"A": "Ann", "B": "Bob"}, markers=[MarkerRule("Army")])
    war.set("deal", 1)
    war.march()
    war.admit("Cat")
    assert (war.owners["G"], war.places["Cat"]) == ("Cat", "G")


def test_nothing_moves_until_every_faction_has_given_its_orders():
    war = War({"Ann": "A", "Bob": "G"})
    war.play("Ann", Move("Army", "B"))
    assert (war.places["Ann"], war.awaited()) == ("A", {"Bob"})
    assert "to B" in war.status("Ann")
    assert "to B" not in war.status("Bob") + war.status()
    war.play("Bob", FinishOrders())
    assert (war.places, war.game.step) == ({"Ann": "B", "Bob": "G"}, ANNOUNCEMENT)
    assert wrong_step("Orders") in war.refusal("Ann", Move("Army", "C"))


def test_a_faction_is_awaited_until_each_marker_has_an_order_and_those_given_outlast_the_deadline():
    war = War({"Ann": "A", "Bob": "G"}, markers=[MarkerRule("Army", "Ann", "A"), MarkerRule("Scouts", "Ann", "C")])
    assert "Still to order: Scouts" in war.play("Ann", Move("Army", "B"))
    assert war.awaited() == {"Ann", "Bob"}
    war.resolve()
    assert [marker.place for marker in war.game.markers] == ["B", "C"]


def test_orders_can_be_changed_or_cleared():
    war = War({"Ann": "B", "Bob": "G"})
    war.play("Ann", Move("Army", "A"))
    war.play("Ann", ClearOrders())
    assert war.awaited() == {"Ann", "Bob"}
    war.play("Ann", Move("Army", "A"))
    war.march(Ann="C")
    assert war.places["Ann"] == "C"


def test_a_move_is_refused_with_its_cause():
    war = War({"Ann": "A", "Bob": "G"})
    assert out_of_range("C", 2, "A", 1, "B") in war.refusal("Ann", Move("Army", "C"))
    assert not_found() in war.refusal("Ann", Move("Navy", "B"))
    assert not_found() in war.refusal("Ann", Move("Army", "Atlantis"))


@pytest.mark.parametrize(("umpire", "is_shown"), [("off", True), ("on", False)])
def test_prose_is_shown_to_all_at_the_close_unless_there_is_an_umpire(umpire, is_shown):
    war = War({"Ann": "", "Bob": ""}, markers=[], umpire=umpire)
    war.play("Ann", SendOrders("Burn the mill.", b"%PDF-", "pdf"))
    assert "Burn" not in war.told("Bob") + war.status("Bob") + war.status()
    war.resolve()
    assert war.game.step != ORDERS
    assert ("Burn the mill." in war.told("Bob"), any(report.file for report in war.reports)) == (is_shown, is_shown)


def test_orders_are_bounded():
    war = War({"Ann": "A", "Bob": "G"})
    assert out_of_range(4000, 4001) in war.refusal("Ann", SendOrders("x" * 4001))
    assert war.refusal("Ann", SendOrders(" \n"))
    assert war.play("Ann", SendOrders("x" * 4000))


def test_enemies_that_meet_make_a_game_whose_winner_holds_the_place_and_whose_loser_goes_back():
    war = War({"Ann": "B", "Bob": "D"})
    war.march(Ann="C", Bob="C")
    assert (war.game.step, war.titles) == (GAMES, ["Ann v Bob at C"])
    war.fight("Bob", "Ann")
    assert (war.places, war.owners, war.points) == ({"Ann": "B", "Bob": "C"}, {"C": "Bob"}, {"Ann": 0, "Bob": 3})


@pytest.mark.parametrize(("die", "place"), [(1, "B"), (2, "C")])
def test_markers_that_swap_fight_at_one_end_by_dice(die, place):
    war = War({"Ann": "B", "Bob": "C"})
    war.dice.script = [die]
    war.march(Ann="C", Bob="B")
    assert (war.places, war.titles) == ({"Ann": place, "Bob": place}, [f"Ann v Bob at {place}"])


def test_a_marker_that_follows_another_does_not_meet_it():
    war = War({"Ann": "B", "Bob": "C"})
    war.march(Ann="C", Bob="D")
    assert (war.places, war.titles) == ({"Ann": "C", "Bob": "D"}, [])


def test_a_fast_marker_stops_where_it_meets_an_enemy_and_goes_back_one_place():
    war = War({"Ann": "", "Bob": ""}, markers=[MarkerRule("Army", "Ann", "A", 3), MarkerRule("Army", "Bob", "C")])
    war.march(Ann="D")
    assert war.titles == ["Ann v Bob at C"]
    war.fight("Bob", "Ann")
    assert war.places == {"Ann": "B", "Bob": "C"}


@pytest.mark.parametrize(
    ("moves", "after"),
    [({"Ann": "C"}, {"Ann": "B", "Bob": "C"}), ({"Ann": "C", "Bob": "C"}, {"Ann": "B", "Bob": "D"})],
)
def test_attackers_who_drew_go_back_and_no_holding_moves(moves, after):
    war = War({"Ann": "B", "Bob": after["Bob"]}, owners={"C": "Bob"}, capture="on")
    war.march(**moves)
    war.fight("Ann", "Bob", "draw")
    assert (war.places, war.owners) == (after, {"C": "Bob"})


def test_the_coordinator_places_a_loser_that_came_from_nowhere():
    war = War({"Ann": "C", "Bob": "D"})
    war.march(Ann="D")
    war.fight("Ann", "Bob")
    assert (war.game.step, war.awaited()) == (GAMES, {"The coordinator"})
    assert not_allowed() in war.refusal("Bob", Retreat(2, "Army", "G"))
    war.play("GM", Retreat(2, "Army", "F"))
    assert (war.places, war.game.step) == ({"Ann": "D", "Bob": "F"}, ANNOUNCEMENT)


def test_a_loser_whose_way_back_is_taken_goes_by_default_to_the_nearest_free_place_its_own_first():
    war = War({"Ann": "C", "Bob": "D", "Cat": "B"}, owners={"H": "Ann"})
    war.march(Ann="D", Cat="C")
    war.fight("Bob", "Ann")
    assert war.awaited() == {"The coordinator"}
    war.resolve()
    assert war.places == {"Ann": "H", "Bob": "D", "Cat": "C"}


@pytest.mark.parametrize(("capture", "owners"), [("on", {"B": "Ann", "C": "Ann"}), ("off", {"C": "Bob"})])
def test_with_capture_on_entering_unopposed_takes_a_place(capture, owners):
    markers = [MarkerRule("Army", "Ann", "A", 2), MarkerRule("Army", "Bob", "G")]
    war = War({"Ann": "", "Bob": ""}, owners={"C": "Bob"}, markers=markers, capture=capture)
    war.march(Ann="C")
    assert war.owners == owners
    assert war.figure("holdings") == {name: list(owners.values()).count(name) for name in ("Ann", "Bob")}


def test_team_mates_neither_fight_nor_capture_from_each_other():
    war = War({"Ann": "B", "Bob": "G", "Cat": "D"}, owners={"C": "Cat"}, teams="Red, Blue", capture="on")
    war.march(Ann="C", Cat="C")
    assert (war.game.teams[1], war.titles, war.owners) == (war.game.teams[3], [], {"C": "Cat"})


def test_three_that_meet_play_one_game_which_the_coordinator_enters():
    war = War({"Ann": "C", "Bob": "E", "Cat": "H"})
    war.march(Ann="D", Bob="D", Cat="D")
    assert (war.titles, war.awaited()) == (["Ann v Bob v Cat at D"], {"The coordinator"})
    assert not_allowed() in war.refusal("Ann", Result("Bob", "win"))
    war.play("GM", Settle(1, "Cat won"))
    assert (war.places, war.owners) == ({"Ann": "C", "Bob": "E", "Cat": "D"}, {"D": "Cat"})


def test_when_one_of_three_forfeits_the_other_two_play():
    war = War({"Ann": "C", "Bob": "E", "Cat": "H"})
    war.march(Ann="D", Bob="D", Cat="D")
    war.forfeit("Cat")
    assert (war.titles, war.places["Cat"], war.awaited()) == (["Ann v Bob at D"], "H", {"Ann", "Bob"})


def test_a_win_by_forfeit_keeps_the_field_and_takes_no_holding():
    war = War({"Ann": "B", "Bob": "D"})
    war.march(Ann="C", Bob="C")
    war.forfeit("Bob")
    assert (war.places, war.owners, war.points["Ann"]) == ({"Ann": "C", "Bob": "D"}, {}, 3)


def test_a_void_game_sends_the_attacker_back():
    war = War({"Ann": "B", "Bob": "C"})
    war.march(Ann="C")
    war.void()
    assert war.places == {"Ann": "B", "Bob": "C"}


def test_markers_wait_for_a_game_that_is_carried_over_and_still_know_their_way_back():
    war = War({"Ann": "B", "Bob": "C"})
    war.march(Ann="C")
    war.play("GM", Unplayed("all", "carry over"))
    war.announce()
    assert "until its game" in war.refusal("Ann", Move("Army", "B"))
    war.march()
    assert war.titles == ["Ann v Bob at C (round 1)"]
    war.fight("Bob", "Ann")
    assert war.places == {"Ann": "B", "Bob": "C"}


def test_without_a_games_step_enemies_share_a_place_and_nobody_takes_it():
    war = War({"Ann": "B", "Bob": "D"}, steps="orders", capture="on")
    war.march(Ann="C", Bob="C")
    assert (war.places, war.titles, war.owners) == ({"Ann": "C", "Bob": "C"}, [], {})


def test_a_marker_that_the_coordinator_moves_loses_an_order_that_is_now_out_of_reach():
    war = War({"Ann": "A", "Bob": "G"})
    war.play("Ann", Move("Army", "B"))
    war.play("GM", PlaceMarker("Ann", "Army", "E", reason="Misplaced"))
    assert "now holds" in war.told("Ann")
    assert "now holds" not in war.told("Bob")
    war.march()
    assert war.places["Ann"] == "E"


def test_a_retired_faction_leaves_no_marker():
    war = War({"Ann": "B", "Bob": "C", "Cat": "G"})
    war.march(Ann="C")
    war.retire("Bob")
    assert (war.places, war.titles) == ({"Ann": "C", "Cat": "G"}, [])


def test_a_new_rulebook_adds_and_removes_markers_from_the_next_round():
    war = War({"Ann": "A", "Bob": "G"}, owners={"C": "Ann", "E": "Bob"})
    book = Rulebook(markers=(MarkerRule("Army", "Ann", "D", 2), MarkerRule("Scouts")))
    war.do(lambda effects: WORKBOOK.load(effects.game, {"markers": tabs_of(book)["markers"]}, effects))
    assert len(war.game.markers) == 2
    war.next_round()
    after = [(war.game.name(m.owner), m.name, m.place, m.move) for m in war.game.markers]
    assert after == [("Ann", "Army", "A", 2), ("Ann", "Scouts", "C", 1), ("Bob", "Scouts", "E", 1)]


@pytest.mark.parametrize(
    ("markers", "row", "column"),
    [
        ([MarkerRule("Army", "Ann", "Z")], 2, "place"),
        ([MarkerRule("Army", "", "A")], 2, "place"),
        ([MarkerRule("Army", "Ann"), MarkerRule("Army", "Bob"), MarkerRule("army", "ann")], 4, "name"),
        ([MarkerRule("Army", "Ann"), MarkerRule("Army")], 3, "name"),
        ([MarkerRule(f"Army {number}") for number in range(26)], 27, "name"),
    ],
)
def test_a_fault_in_the_markers_tab_is_found(markers, row, column):
    problems = WORKBOOK.check(tabs_of(Rulebook((POINTS,), holdings=road({}), markers=tuple(markers))))
    assert [(problem.tab, problem.row, problem.column) for problem in problems] == [("markers", row, column)]


def test_markers_need_a_map():
    [problem] = WORKBOOK.check(tabs_of(Rulebook((POINTS,), markers=(MarkerRule("Army"),))))
    assert "need a map" in problem.text


def test_the_winner_of_a_carried_over_game_defends_the_place_in_the_next():
    war = War({"Ann": "C", "Bob": "E", "Cat": "H"})
    war.march(Ann="D", Bob="D")
    war.play("GM", Unplayed("all", "carry over"))
    war.announce()
    war.fight("Ann", "Bob")
    war.march(Cat="D")
    war.fight("Ann", "Cat", "draw")
    assert war.places == {"Ann": "D", "Bob": "E", "Cat": "H"}
