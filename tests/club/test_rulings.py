"""The umpire's list of changes."""

import pytest
from msgspec.structs import replace

from engine.refusal import Refusal
from engine.rulesets.club.book import changes
from engine.rulesets.club.commands import Move, Rule
from engine.rulesets.club.rulebook import FigureRule
from tests.club.campaigns import POINTS, War

GOLD = FigureRule("Gold", "5", most=20, seen_by="owner")


@pytest.fixture
def war():
    return War({"Ann": "A", "Bob": "G"}, {"A": "Ann", "G": "Bob"}, figures=(POINTS, GOLD), umpire="on", fog="on")


@pytest.mark.parametrize(
    ("text", "ann", "bob"),
    [
        ("Ann: Gold +2", 7, 5),
        ("ann:gold−2", 3, 5),
        ("- Ann: +2 Gold", 7, 5),
        ("Ann: loses 2 gold; gains 4 gold; Bob: Gold = 9", 7, 9),
        ("Ann\tGold\t+2\r\nBob\tGold\t-1", 7, 4),
        ("Ann, Bob: Gold +1, Gold +1", 7, 7),
        ("everyone: Gold -9", 0, 0),
        ("Bob: Gold +99", 5, 20),
    ],
)
def test_figures_change_and_stop_at_their_bounds(war, text, ann, bob):
    war.play("GM", Rule(text))
    assert war.figure("gold") == {"Ann": ann, "Bob": bob}


@pytest.mark.parametrize("change", [": Army to E", ": army -> e", "\tArmy\tE"])
def test_a_marker_goes_anywhere_and_takes_nothing(war, change):
    war.play("GM", Rule(f"Ann{change}\nBob: Army off the map"))
    assert (war.places, war.owners) == ({"Ann": "E", "Bob": ""}, {"A": "Ann", "G": "Bob"})


def test_a_new_marker_takes_orders_and_outlasts_a_change_of_rulebook(war):
    war.play("GM", Rule("Ann: new Scouts at B moving 2, new Fort in A"))
    war.do(lambda effects: changes.change(effects.game, replace(effects.game.written, awards=()), effects))
    war.next_round()
    war.play("Ann", Move("Scouts", "D"))
    war.resolve()
    assert {m.name: m.place for m in war.game.markers_of(1)} == {"Army": "A", "Scouts": "D", "Fort": "A"}


def test_a_faction_gets_no_more_than_25_markers(war):
    war.play("GM", Rule("\n".join(f"Ann: new Fleet {number} at A" for number in range(24))))
    assert "25 markers at most" in war.refusal("GM", Rule("Ann: new Scouts at A"))


def test_holdings_change_hands_in_the_order_of_the_list(war):
    war.play("GM", Rule("Ann: takes G, loses A\nBob: takes A"))
    assert war.owners == {"G": "Ann", "A": "Bob"}


@pytest.mark.parametrize(
    "line",
    [
        "Gold +1",
        "Ann:",
        "Ann: Gold 1",
        "Ann: Gold +1.5",
        "Ann: Gold +1,000",
        "Ann: Gold +9999999",
        "Ann: holdings +1",
        "Ann: loses G",
        "Ann: takes A",
        "Ann: Navy to B",
        "Ann: Army to Z",
        "Ann: new army at B",
        "Ann: new Scouts at Z",
        "Ann: new Scouts at B moving 0",
        "Zed: Gold +1",
        ": Gold +1",
    ],
)
def test_a_fault_is_named_by_its_line(war, line):
    with pytest.raises(Refusal, match=r"^Nothing was changed.\nLine 2: "):
        war.play("GM", Rule(f"Bob: Gold +1\n{line}"))
    assert war.figure("gold") == {"Ann": 5, "Bob": 5}


def test_only_an_umpire_has_the_list(war):
    with pytest.raises(Refusal, match="Only an umpire"):
        war.play("Ann", Rule("Ann: Gold +1"))
    with pytest.raises(Refusal):
        War({"Ann": "A", "Bob": "G"}).play("GM", Rule("Ann: Points +1"))
