import pytest

from tests.frontline.positions import Front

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
