"""The limits in the manual, each from both sides."""

import pytest

from engine.refusal import Refusal
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War, design, introduce, produce
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import out_of_range


@pytest.fixture
def war():
    return War(alert=50, budget=1000, starting_glory=999, starting_sacrifice=999)


def test_gifts_on_their_way_count_toward_an_armys_limit():
    war = War(budget=200)
    for name in ("Ann", "Cat"):
        war.play(name, c.Recruit("Minifig", 150))
    war.play("Ann", c.Give("Minifig", "Bob", 150))
    assert out_of_range(200) in war.refusal("Cat", c.Give("Minifig", "Bob", 51))


def test_a_faction_gains_a_fifty_first_battlefield_only_by_conquest(war):
    for number in range(48):
        war.grant("Ann", f"Field {number}")
    assert c.Introduce in war.offers("Ann")
    war.play("Ann", introduce("Fiftieth", "Quarry"))
    assert c.Introduce not in war.offers("Ann")
    assert "with 50 Battlefields" in war.refusal("Ann", introduce("More", "Quarry"))
    assert "with 50 Battlefields" in war.wrong(c.GrantCard, "Ann", "More")


@pytest.mark.parametrize(("command", "points"), [(produce("Castle", "Quarry"), 11), (c.Fortify("Castle"), 10)])
def test_a_card_holds_twelve_bricks_of_each_kind(war, command, points):
    for _ in range(points):
        assert type(command) in war.offers("Ann")
        war.play("Ann", command)
    assert type(command) not in war.offers("Ann")
    assert out_of_range(12) in war.refusal("Ann", command)


def test_an_army_holds_200_of_a_unit(war):
    war.play("Ann", c.Recruit("Minifig", 200))
    assert out_of_range(200) in war.refusal("Ann", c.Recruit("Minifig"))
    assert out_of_range(200) in war.wrong(c.GrantUnits, "Ann", "Minifig")
    war.play("Ann", c.Give("Minifig", "Cat", 200))
    war.play("Bob", c.Recruit("Minifig"))
    assert "gave Minifig to Ann" in war.play("Bob", c.Give("Minifig", "Ann"))


def test_an_army_holds_100_different_units(war):
    for number in range(100):
        war.play("Ann", design(f"Imp {number}"))
    war.play("Ann", design("Imp 7"))
    assert out_of_range("Army", 100) in war.refusal("Ann", design("Ogre"))
    assert out_of_range("Army", 100) in war.to_offensive("Ann").refusal("Ann", c.Escapade("Keep", "Robin"))


def test_a_development_holds_200_purchases(war):
    for _ in range(200):
        war.play("Ann", c.Recruit("Minifig"))
    assert out_of_range(200) in war.refusal("Ann", c.Disband("Minifig"))


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (design("Imp", value=100.5), out_of_range("½", 100)),
        (design("Imp", value=1.25), "in halves"),
        (design("Imp", "Minifigs," * 13), out_of_range(12)),
        (design("Imp", "x" * 9999), out_of_range(4000, 9999)),
        (design("Imp", "Wood 6"), out_of_range(1, 5)),
        (design("Imp", "Wood 5"), "no higher than Weight 3"),
        (design("Imp", "Horses 2"), "Only a material has a Weight"),
        (design("Emperor", "Great Leader", number=2), out_of_range(1, 1, 2)),
    ],
)
def test_a_unit_beyond_a_limit_is_refused(war, command, why):
    assert why in war.refusal("Ann", command)


@pytest.mark.parametrize(("setting", "lowest", "highest"), [("scope", 1, 4), ("material_cap", 1, 5)])
def test_the_chapters_settings_keep_to_its_ranges(setting, lowest, highest):
    war = War(starting_glory=0, starting_sacrifice=0)
    for value in (lowest, highest):
        war.set(setting, value)
    for value in (lowest - 1, highest + 1):
        with pytest.raises(Refusal, match=f"{lowest} to {highest}"):
            war.set(setting, value)


def test_the_names_that_a_faction_starts_with_fit_however_long_its_own():
    war = EngineHarness(RULES, ["W" * 32, "Bob"])
    realm = war.game.realms[1]
    assert max(len(realm.court.leader), len(realm.headquarters.name)) <= 32
