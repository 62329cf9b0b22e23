import pytest

from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War, design


@pytest.fixture
def war():
    """Ann has the Offensive. Bob also holds Mill, at Production 2 and Fortification 1."""
    war = War(budget=40)
    for name in ("Ann", "Bob"):
        war.play(name, design("Spearman", number=6))
        war.play(name, design("Ogre", value=3, size=3))
        war.play(name, design("Titan", value=4, size=5))
    war.grant("Bob", "Mill", "Sawmill", "Stable")
    war.play("Bob", c.Fortify("Mill"))
    war.give("Ann", budget=20)
    war.give("Bob", budget=20, sacrifice=20)
    return war.to_offensive("Ann")
