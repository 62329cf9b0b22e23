from engine.game import ANNOUNCEMENT
from engine.rulesets.brushwar.commands import Give, Learn, Losses
from engine.rulesets.brushwar.state import BATTLE, SKILLS
from tests.brushwar.positions import War

PRICES = [
    ("Medium tank", 180, "tank"),
    ("Heavy tank", 210, "tank"),
    ("Mortar", 60, "mortar"),
    ("Howitzer", 150, "howitzer"),
    ("Technical", 20, "technical"),
]


def test_the_worked_example():
    war = War(battle=4, prices=PRICES)
    war.knows("Red", foraging=1, looting=2)
    war.give("Red", points=200)
    war.holds("Red", "Mill")
    war.holds("Green", "Farm")
    war.owns("Red", "4 Technical")

    war.fight(takes={"Red": "Fort"}, losses={"Red": Losses()}).to(SKILLS)
    assert war.figure("skill_points")["Red"] == 2
    war.play("Red", Learn(("Black Market", "Artillery")))
    war.to(ANNOUNCEMENT)
    assert war.points("Red") == 150 + 125 + 250

    war.next_round()
    war.give("Blue", points=100)
    seen_by_blue = war.told("Blue"), war.status("Blue")
    assert war.buys("Red", "Medium tank, Mortar, Howitzer, Heavy tank, Technical") == [1, 1, 0, 0, 1]
    war.play("Red", Give("Blue", 65))
    assert (war.told("Blue"), war.status("Blue")) == seen_by_blue
    war.to(BATTLE)
    assert (war.points("Red"), war.points("Blue")) == (200, 100)
    assert war.warlord("Red").inventory == {"Technical": 5, "Medium tank": 1, "Mortar": 1}
    assert "Gift" not in war.told("Blue")

    war.fight(loots={"Blue": "Farm"}).to(SKILLS)
    assert war.figure("skill_points")["Red"] == 1
    war.to(ANNOUNCEMENT)
    assert war.points("Blue") == 75 + 100 + 80 + 65
    assert "Farm" not in war.game.owners
    assert war.points("Red") == 525
