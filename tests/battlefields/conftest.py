import pytest

from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War, design


@pytest.fixture
def war():
    """Ann has the Offensive. Bob also holds Mill, at Production 2 and Fortification 1."""
    war = War(budget=40)
    for name in ("Ann", "Bob"):
        war.play(name, design("Spearman", number=6))
        war.correct(c.GrantUnits, name, "Ogre", 1, 3, 3)
        war.correct(c.GrantUnits, name, "Titan", 1, 4, 5)
    war.grant("Bob", "Mill", "Sawmill", "Stable")
    war.play("Bob", c.Fortify("Mill"))
    war.give("Ann", budget=20)
    war.give("Bob", budget=20, sacrifice=20)
    return war.to_offensive("Ann")
