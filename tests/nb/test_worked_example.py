from engine.rulesets.nb.commands import Attack, Battlefield, Bid, Count, FieldArmy, Pass, Result, Train
from tests.nb.positions import NAMES, declaring, offensive, units


def test_the_worked_example():
    game = declaring()
    assert game.figure("treasury") == dict.fromkeys(NAMES, 80)
    assert game.figure("territories") == dict.fromkeys(NAMES, 1)
    for name in NAMES:
        game.play(name, Pass())

    game.play("Ann", Attack("Bob"))
    assert game.figure("treasury")["Ann"] == 79
    assert "5 Loot" in game.play("Bob", Battlefield(15, "3x1, 1x2"))
    game.play("Cat", FieldArmy(12))
    assert "6 Loot" in game.status()
    assert game.refusal("Ann", FieldArmy(16)) == 'That army costs 16 U", and the budget is 15.'

    game.play("Ann", FieldArmy(15))
    game.play("Bob", FieldArmy(11))
    game.play("Dee", Pass())
    assert game.figure("treasury") == {"Ann": 64, "Bob": 69, "Cat": 68, "Dee": 80}
    assert game.figure("bennies") == {"Ann": 0, "Bob": 4, "Cat": 0, "Dee": 0}

    game.play("Ann", Result("Ann"))
    game.play("Ann", Count(6, loot=2))
    game.play("Bob", Count(2, bennies=3, loot=1))
    game.play("Cat", Count(0))
    assert game.figure("loot") == {"Ann": 5, "Bob": 1, "Cat": 0, "Dee": 0}

    game.play("Ann", Train("Medic", 2))
    game.play("Ann", Pass())
    game.play("Bob", Pass())
    assert game.figure("treasury") == {"Ann": 70, "Bob": 70, "Cat": 68, "Dee": 80}
    assert game.figure("territories") == {"Ann": 2, "Bob": 1, "Cat": 1, "Dee": 1}
    assert game.figure("bennies") == {"Ann": 0, "Bob": 3, "Cat": 3, "Dee": 0}
    assert offensive(game) == "Ann"
    assert list(units(game, "Ann")) == ["Hero of Ann", "Medic", "Medic 2"]
    assert '2 territories (+1) · 70 U" (−10) · 0 Bennies' in game.announce()

    game.play("Bob", Bid(2))
    game.play("Cat", Bid(3))
    game.resolve()
    assert "Cat's Escapade" in game.status()
    assert game.figure("bennies") == {"Ann": 0, "Bob": 1, "Cat": 0, "Dee": 0}
