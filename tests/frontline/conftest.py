import pytest


@pytest.fixture
def fours(monkeypatch):
    """Every d6 is a 4, so the skies are clear, and every smaller die is a 1."""
    monkeypatch.setattr("engine.dice.Dice.draw", lambda dice, name, sides: 4 if sides == 6 else 1)
