from engine.rulesets.frontline.commands import Bombard, Bonus, DigIn, Move, SetOwner
from tests.frontline.positions import ROAD, Front


def test_the_worked_example():
    links = {**ROAD, "F": "R", "G": "R", "H": "R"}
    cells = {"kind": {"F": "city", "G": "city", "H": "factory"}}
    armies = {"Ann": ("A", "mechanized"), "Bob": ("C", "infantry"), "Cat": ("R", "mechanized")}
    armies |= {"Eve": ("F", "airborne"), "Fay": ("G", "airborne"), "Dee": ("Z", "infantry")}
    front = Front(armies, links, {"C": "Blue"}, weather=(4,), cells=cells)
    assert "Clear skies" in front.status()
    front.orders(4, 2, 2, Bob=DigIn())
    assert 'Bob digs in at C: 8" and 4" of obstacles, and 2 bunkers' in front.told()

    for place in "FGH":
        front.correct(SetOwner, place, "Red")
    assert "Heavy Rain (rolled 5, then 2)" in front.next_week((5, 2))
    assert front.reserve("Red") == {"Troops": 1000, "Heavy Support": 500}

    assert "A → B → C" in front.play("Ann", Move("C"))
    front.orders(4, 3, 4, 5, Cat="B", Eve="B", Fay="B", Dee="E")
    assert front.places() == {"Ann": "C", "Bob": "C", "Cat": "A", "Eve": "R", "Fay": "B", "Dee": "E"}
    briefing = front.briefing()
    assert "Blue defends, sets up first and has the first turn" in briefing
    assert "Night Fight for the first turn" in briefing
    assert '8" and 4" of tank traps, wire or trenches; 2 bunkers' in briefing

    front.play("Bob", Bonus("Preliminary Bombardment"))
    front.play("Ann", Bonus("Airstrike"))
    assert len(front.army("Ann").units) == 7
    front.dice.script = [6, 2, 5, 6, 1]
    assert "6, 2, 5, 6, 1: 2 hits" in front.play("Bob", Bombard(5))
