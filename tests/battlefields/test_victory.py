"""The end of the campaign."""

import pytest

from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War, design, introduce


def test_the_campaign_ends_when_one_faction_has_battlefields(war):
    for card in ("Tower", "Mill", "Keep"):
        war.assault("Ann", card, "Ann")
    assert war.game.step == "Announcement"
    war.announce()
    assert war.winners() == ["Ann"]


@pytest.mark.parametrize(
    ("purchases", "winners"),
    [
        ({}, ["Ann", "Bob", "Cat"]),
        ({"Ann": [design("Imp", value=0.5)]}, ["Bob", "Cat"]),
        ({"Ann": [design("Imp"), c.Fortify("Castle")]}, ["Ann"]),
        ({"Ann": [c.Fortify("Castle")] * 2, "Bob": [introduce("Pit", "Quarry")]}, ["Bob"]),
    ],
)
def test_most_battlefields_wins_then_bricks_on_cards_then_budget(purchases, winners):
    war = War(rounds=1).to_development()
    for name, commands in purchases.items():
        for command in commands:
            war.play(name, command)
    war.resolve()
    war.announce()
    assert war.winners() == winners


def test_development_says_who_attacks_next_or_that_nobody_will():
    war = War(rounds=2).to_development()
    assert "Bob has the next Offensive" in war.status()
    assert "last round" not in War(rounds=2).to_offensive("Ann").status()
    assert "This is the last round" in war.to_offensive("Bob").status()
    war.resolve()
    assert "The campaign ends with this round" in war.status()


def test_with_no_battlefield_left_the_largest_budget_wins():
    war = War()
    war.correct(c.AlterCard, "Castle", "remove")
    war.correct(c.AlterCard, "Tower", "remove")
    war.raid("Ann", "Keep", damage="Battlefield destroyed").announce()
    assert war.winners() == ["Cat"]


def test_a_campaign_with_its_rounds_off_goes_on():
    war = War(rounds="off")
    for _ in range(11):
        war.to_development()
    assert (war.game.round, war.game.ending) == (11, None)
    assert "last round" not in war.to_offensive("Ann").status()
