import pytest

from engine.rulesets.frontline.commands import SetOwner
from engine.standings import leaders
from tests.frontline.positions import CROSSROADS, Front

ARMIES = {"Ann": ("R", "infantry"), "Bob": ("Z", "infantry"), "Cat": ("R", "infantry")}


@pytest.mark.parametrize(
    ("owners", "winners"),
    [
        ({"A": "Red", "B": "Red", "C": "Red", "E": "Blue"}, ["Bob"]),
        ({"A": "Red"}, ["Ann", "Cat"]),
        ({}, ["Ann", "Bob", "Cat"]),
    ],
)
def test_after_the_last_week_most_strongpoints_wins_and_then_most_territories(owners, winners):
    front = Front(ARMIES, owners=owners, cells={"kind": {"E": "factory"}}, weeks=2)
    front.orders().next_week()
    assert front.game.ending is None
    front.orders().next_week()
    assert front.winners() == winners


def test_holding_every_base_ends_the_campaign():
    front = Front({"Ann": ("E", "infantry"), "Bob": ("C", "infantry")}).orders(Ann="Z")
    front.next_week()
    assert "Red holds every base" in front.game.ending.why
    assert front.winners() == ["Ann"]


def test_the_side_that_holds_every_base_wins_against_more_strongpoints():
    cities = dict.fromkeys("ABC", "city")
    front = Front(
        {"Ann": ("E", "infantry"), "Bob": ("C", "infantry")},
        owners=dict.fromkeys(cities, "Blue"),
        cells={"kind": cities},
    )
    front.orders(Ann="Z").next_week()
    assert front.game.ending.why.startswith("Red holds every base. Red wins")
    assert (front.winners(), front.figure("strongpoints")) == (["Ann"], {"Ann": 2, "Bob": 3})


def test_the_war_goes_on_while_nobody_holds_a_base():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("D", "infantry")})
    for base in "RZ":
        front.correct(SetOwner, base, "Nobody")
    front.orders().next_week()
    assert front.game.ending is None


def test_the_ending_gives_the_score():
    front = Front(ARMIES, owners={"A": "Red"}, weeks=1)
    front.orders().next_week()
    assert "Red wins, with 1 strongpoint and 2 territories" in front.game.ending.why


def test_the_standings_follow_the_march_before_its_battles_are_fought():
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("N", "infantry")}
    owners = {"B": "Red", "C": "Blue", "D": "Blue", "E": "Blue", "N": "Red"}
    front = Front(armies, {**CROSSROADS, "N": "C Q", "Q": "N"}, owners, cells={"kind": {"Q": "city"}})
    game = front.orders(Ann="C", Cat="Q").game
    assert game.battles
    assert game.names(leaders(game, front.rules.rank)) == "Ann and Cat"
