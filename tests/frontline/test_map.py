"""What the map shows, and to whom."""

from engine.maps.scene import Site
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline.commands import DigIn, Move, SetCutOff, SetWorks, SetZone
from tests.frontline.positions import Front, assault
from tests.support.engine_harness import EngineHarness


def scene(front, name=None):
    return RULES.picture(front.game, front.game.viewer(front.ids[name] if name else None), None).data


def test_a_sides_own_map_adds_its_classes_and_its_pending_moves():
    front = Front({"Ann": ("R", "mechanized"), "Bob": ("Z", "airborne"), "Cat": ("R", "infantry")})
    front.play("Ann", Move("B"))
    front.play("Cat", DigIn())
    assert [(move.path, move.pending) for move in scene(front, "Cat").moves] == [(["R", "A", "B"], True)]
    assert [army.kind for army in scene(front, "Cat").armies] == ["mechanized", "infantry", "army"]
    assert scene(front, "Bob").moves == scene(front).moves == []
    assert [army.kind for army in scene(front).armies] == ["army"] * 3


def test_the_public_map_has_owners_kinds_battles_works_zones_moves_and_cut_off_armies():
    front = assault(cells={"kind": {"N": "city"}})
    front.correct(SetWorks, "S", "8")
    front.correct(SetZone, "A", "Cleared")
    front.correct(SetZone, "D", "Expanded")
    front.correct(SetCutOff, "Ann", 1)
    assert scene(front).sites == {
        "R": Site(1, "base"),
        "A": Site(1, marks=["landing zone"]),
        "B": Site(1),
        "C": Site(2, marks=["battle"]),
        "D": Site(2, marks=["large landing zone"]),
        "Z": Site(2, "base"),
        "N": Site(None, "city"),
        "S": Site(None, marks=["works"]),
    }
    assert [(move.path, move.pending) for move in scene(front).moves] == [(["B", "C"], False)]
    assert [army.cut_off for army in scene(front).armies] == [True, False]


def test_the_ready_map_can_be_seen_at_set_up_and_a_generated_one_cannot():
    cogs = EngineHarness(RULES, ["Ann", "Bob"])
    assert len(RULES.places(cogs.game)) == 24
    assert scene(cogs).owners[scene(cogs).sites["Wolf Keep"].owner].name == "Blue"
    cogs.set("map_size", 40)
    assert (RULES.places(cogs.game), RULES.picture(cogs.game, cogs.game.viewer(None), None)) == ((), None)


def test_the_march_is_posted_with_a_map_only_if_it_ends_in_a_battle():
    assert assault().reports[-1].picture.data.sites["C"].marks == ["battle"]
    march = Front({"Ann": ("R", "infantry"), "Bob": ("Z", "infantry")}).orders(Ann="A").reports[-1]
    assert (march.picture, march.sections[1].lines) == (None, ["Ann: R → A"])


def test_the_opening_map_shows_the_armies_at_their_bases():
    front = Front({"Ann": ("C", "infantry"), "Bob": ("D", "infantry")})
    [scene] = [report.picture.data for report in front.reports if report.picture]
    assert scene.title == "Week 1"
    assert [(army.name, army.place) for army in scene.armies] == [("Ann", "R"), ("Bob", "Z")]
