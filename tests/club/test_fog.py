"""What the fog hides, on the road A-B-C-D-E-F-G with its spur D-H."""

import pytest
from msgspec.structs import replace

from engine import referee
from engine.audiences import EVERYONE, NO_ONE, PUBLIC
from engine.game import ANNOUNCEMENT, Ending
from engine.rulesets.club.book import WORKBOOK, changes
from engine.rulesets.club.commands import Give, Move, Retreat, SetOwner, Take
from engine.rulesets.club.rulebook import HOLDINGS, FigureRule, MarkerRule
from engine.rulesets.club.state import SPOILS
from engine.standings import in_order
from tests.club.campaigns import POINTS, War, road


def seen_by(war, viewer):
    scene = war.rules.picture(war.game, viewer, None).data
    owners = {place: war.game.name(site.owner) for place, site in scene.sites.items() if site.owner}
    return scene.sight, owners, [army.place for army in scene.armies], [move.path for move in scene.moves]


def test_a_faction_sees_its_own_places_and_their_neighbours_and_everyone_else_bare_terrain():
    owners = {"G": "Ann", "C": "Bob", "D": "Bob", "F": "Cat"}
    war = War({"Ann": "B", "Bob": "C", "Cat": "E"}, owners=owners, fog="on")
    war.play("Ann", Move("Army", "A"))
    war.play("Bob", Move("Army", "B"))
    assert seen_by(war, war.game.viewer(1)) == (
        ["A", "B", "C", "F", "G"],
        {"C": "Bob", "F": "Cat", "G": "Ann"},
        ["B", "C"],
        [["B", "A"]],
    )
    for viewer in (PUBLIC, war.game.viewer(None, coordinator=True)):
        assert seen_by(war, viewer) == ([], {}, [], [])


def test_the_umpire_sees_everything_and_the_pending_moves():
    war = War({"Ann": "A", "Bob": "G"}, owners={"E": "Bob"}, fog="on", umpire="on")
    war.play("Ann", Move("Army", "B"))
    assert seen_by(war, war.game.viewer(None, coordinator=True)) == (None, {"E": "Bob"}, ["A", "G"], [["A", "B"]])


def test_who_fights_and_who_won_is_public_and_where_is_secret():
    war = War({"Ann": "C", "Bob": "E", "Cat": "A"}, fog="on")
    war.march(Ann="D", Bob="D")
    assert war.titles == ["Ann v Bob"]
    assert "Ann v Bob is at D" in war.told("Bob")
    assert "Ann v Bob is at D" in war.status("Ann")
    war.fight("Bob", "Ann")
    war.announce()
    assert "Bob beat Ann" in war.told()
    assert "Bob holds D" in war.told("Ann")
    assert " D" not in war.told("Cat").replace(" Draw", "")


def test_two_games_of_the_same_pair_are_told_apart_without_their_places():
    markers = [MarkerRule(*marker) for marker in (("I", "Ann", "A"), ("II", "Ann", "F"))]
    markers += [MarkerRule(*marker) for marker in (("I", "Bob", "B"), ("II", "Bob", "G"))]
    war = War({"Ann": "", "Bob": ""}, markers=markers, fog="on")
    war.play("Ann", Move("I", "B"))
    war.play("Ann", Move("II", "G"))
    war.resolve()
    assert war.titles == ["Ann v Bob", "Ann v Bob (2)"]
    assert war.labels("Ann")[:2] == ["Report Ann v Bob", "Report Ann v Bob (2)"]


def test_the_dice_and_not_the_coordinator_place_a_loser_with_no_way_back():
    war = War({"Ann": "F", "Bob": "G"}, fog="on")
    war.march(Ann="G")
    war.fight("Ann", "Bob")
    assert (war.places, war.game.step) == ({"Ann": "G", "Bob": "F"}, ANNOUNCEMENT)


def test_an_umpire_places_a_loser_with_no_way_back_and_the_round_does_not_wait_for_that():
    war = War({"Ann": "F", "Bob": "G"}, fog="on", umpire="on")
    war.march(Ann="G")
    war.fight("Ann", "Bob")
    assert (war.places, war.game.step) == ({"Ann": "G", "Bob": "G"}, ANNOUNCEMENT)
    assert "Place Bob's Army" in war.labels("GM")
    war.play("GM", Retreat(2, "Army", "B"))
    war.announce()
    assert war.places == {"Ann": "G", "Bob": "B"}


def test_a_loser_whom_the_umpire_has_not_placed_goes_to_the_nearest_free_place_as_the_next_round_opens():
    war = War({"Ann": "F", "Bob": "G"}, fog="on", umpire="on")
    war.march(Ann="G")
    war.fight("Ann", "Bob")
    war.announce()
    assert war.places == {"Ann": "G", "Bob": "F"}


def test_the_number_of_holdings_and_whatever_they_pay_are_secret_and_rank_only_at_the_end():
    holdings = [replace(place, figure="Gold", income="2") for place in road({"F": "Bob", "G": "Bob", "A": "Ann"})]
    figures = (FigureRule(HOLDINGS, rank=1), FigureRule("Gold"), replace(POINTS, rank=2))
    war = War({"Ann": "A", "Bob": "G"}, holdings=holdings, figures=figures, fog="on")
    war.next_round()
    assert war.figure("gold") == {"Ann": 2, "Bob": 4}
    assert all(entry.audience != EVERYONE for entry in war.entries)
    assert (in_order(war.rules, war.game), war.game.factions[2].trail.keys()) == ([1, 2], {"points"})
    assert war.rules.winners(war.game) == [2]


def test_the_deal_and_the_meeting_dice_are_nobodys_to_see():
    war = War({"Ann": "B", "Bob": "C"}, deal=1, fog="on")
    war.dice.script = [1]
    war.march(Ann="C", Bob="B")
    assert [roll.audience for roll in war.rolls] == [NO_ONE, NO_ONE]


@pytest.mark.parametrize("stakes", ["named", "drawn"])
def test_no_holding_is_named_or_drawn(stakes):
    war = War({"Ann": "B", "Bob": "D"}, stakes=stakes, fog="on")
    war.march(Ann="C", Bob="C")
    war.fight("Ann", "Bob")
    assert (war.owners, war.game.prizes) == ({"C": "Ann"}, [])


@pytest.mark.parametrize(("owner", "after"), [("Bob", "Ann"), ("", "Ann"), ("Cat", "Cat")])
def test_a_try_into_the_fog_is_never_refused_and_fails_if_the_holding_was_not_open_to_it(owner, after):
    settings = {"steps": "orders, games, spoils", "stakes": "claim", "fog": "on"}
    war = War({"Ann": "A", "Bob": "C", "Cat": "E"}, owners={"G": owner}, **settings)
    war.march(Ann="B", Bob="B")
    war.fight("Ann", "Bob")
    assert war.game.step == SPOILS
    assert war.play("Ann", Take("G")) == "Sealed: you try for G. It needs no roll."
    assert war.owners["G"] == after
    assert "take G" not in war.told().replace("takes", "take")


def test_a_gift_or_a_correction_of_a_holding_is_told_only_to_those_concerned():
    war = War({"Ann": "A", "Bob": "C", "Cat": "E"}, owners={"G": "Ann"}, fog="on")
    war.play("Ann", Give("Bob", holding="G"))
    accounts = {war.play("GM", SetOwner("G", "Ann", reason="Oops")) for _ in range(2)}
    assert len(accounts) == 1
    assert "made a holding Ann's" in war.told()
    assert "gives Bob G" in war.told("Bob")
    assert "G is no longer yours" in war.told("Bob")
    assert " G" not in war.told("Cat").replace(" Give", "")


def test_the_workbook_hides_who_starts_where_and_an_import_of_it_changes_nothing():
    war = War({"Ann": "A", "Bob": "G"}, owners={"C": "Ann", "H": "Cat"}, fog="on")
    tabs, book = WORKBOOK.export(war.game), war.game.written
    assert {row.cells["owner"] for row in tabs["holdings"]} | {row.cells["place"] for row in tabs["markers"]} == {None}
    assert "same as" in war.do(lambda effects: WORKBOOK.load(effects.game, tabs, effects))[0]
    war.do(lambda effects: referee.cut_short(war.rules, effects, Ending("Over", [])))
    assert [row.cells["place"] for row in WORKBOOK.export(war.game)["markers"]] == ["A", "G"]
    assert war.game.written == book


def test_everyone_is_told_how_a_changed_rulebook_widens_somebodys_sight_but_not_where_a_marker_is():
    war = War({"Ann": "A", "Bob": "G"}, fog="on")
    book = war.game.written
    holdings = (replace(book.holdings[0], neighbours=("G",)), *book.holdings[1:])
    spying = replace(book, holdings=holdings, markers=(*book.markers, MarkerRule("Spy", "Ann", "F")))
    war.do(lambda effects: changes.change(effects.game, spying, effects))
    told = war.told("Bob")
    assert "Sight will reach across 1 new border: A to G." in told
    assert "will give more sight to Ann." in told
    assert " F" not in told.partition("From round 2")[2]
