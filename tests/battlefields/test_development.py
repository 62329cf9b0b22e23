import pytest

from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War, design, introduce, produce
from tests.support.refusals import cannot_afford, out_of_range, refuses, unreadable


@pytest.fixture
def war():
    return War()


def test_only_what_can_be_afforded_is_offered_with_its_price():
    war = War(alert=1, starting_glory=1, starting_sacrifice=1)
    assert war.labels("Ann")[:5] == [
        "Done",
        'Recruit Minifig · 1 U"',
        'Design a unit · up to 1 U"',
        "New Battlefield · 1 Glory",
        "Add Production · 1 Glory",
    ]
    assert not any("Fortify" in label for label in war.labels("Ann"))
    war.play("Ann", introduce("Forest", "Logging Camp"))
    assert not any("Glory" in label for label in war.labels("Ann"))
    assert "Fortify Forest · 1 Sacrifice" in war.labels("Ann")


def test_a_material_stops_at_its_own_cap():
    war = War(material_caps="wood 1, Steel 4", material_cap=2)
    war.grant("Ann", "Works", "Logging Camp", "Sawmill", "Blast Furnace", "Drop Forge", "Rolling Mill")
    assert (war.weight("Ann", "Wood"), war.weight("Ann", "Steel")) == (1, 3)
    assert "no higher than Weight 1" in war.refusal("Ann", design("Ram", "Wood 2"))
    with refuses(unreadable("Weight")):
        war.set("material_caps", "Wood 9")


def test_an_invention_is_suggested_to_everyone(war):
    war.play("Ann", introduce("Rainbow", "Plasteroid Mine", "ABS", "material"))
    [prompt] = [prompt for prompt in war.rules.prompts(war.game, 2) if prompt.command is c.Introduce]
    assert prompt.fields({})[1].options["Plasteroid Mine"] == "ABS · material"
    war.play("Bob", c.Introduce("Belt", suggestion="Plasteroid Mine"))
    assert war.weight("Bob", "abs") == 1
    assert "already in play as a material" in war.refusal("Cat", introduce("Gym", "Gym", "ABS", "training"))


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (introduce("keep", "Quarry"), "already a Battlefield called Keep"),
        (introduce("Pit", ""), "needs a Facility"),
        (introduce("Pit", "Vat"), "Say which resource"),
        (introduce("Pit", "Vat", "Goo"), "Say which kind"),
        (introduce("Pit", "Barracks", "minifig", "unit"), "only by a Campaign Leader"),
        (introduce("Pit", "Academy", "Hero", "training"), "Heroes cannot be trained"),
        (produce("Keep", "Quarry"), "no Battlefield of yours"),
        (c.Fortify("Castle", weight=4), out_of_range(0, 3)),
        (c.BuildWalls("Castle", "Horses"), "walls need a material"),
        (c.BuildWalls("Castle", weight=1.5), "½ or a whole number"),
        (design("Giant", value=4.5), out_of_range(4)),
        (design("Imp", value=0.3), "in halves"),
        (design("Imp", number=0), out_of_range(1, 200)),
        (design("Imp", size=0), out_of_range(1, 100)),
        (design("Imp", number=31), cannot_afford(31, 30)),
        (design("A, B"), "cannot contain"),
        (design("Imp", "Mithril 2"), "needs a Facility that produces it"),
        (design("Imp", "Wood, Stone"), "name one"),
        (design("Imp", "Medik, Gunner"), "one career"),
        (design("Imp", "Hero"), "arise on Escapades"),
        (c.TakeBack(), "nothing to take back"),
        (c.Promote("Regent"), "still leads you"),
        (c.Refound("Castle"), "still your Headquarters"),
    ],
)
def test_a_bad_purchase_is_refused_with_its_cause(war, command, why):
    assert why in war.refusal("Ann", command)


def test_taking_back_a_purchase_takes_back_what_came_after_it(war):
    war.play("Ann", c.Recruit("Minifig", 2))
    war.play("Ann", introduce("Forest", "Logging Camp"))
    war.play("Ann", design("Cart", "Wood"))
    war.play("Bob", c.Recruit("Minifig"))
    war.play("Ann", c.TakeBack("2"))
    assert (list(war.realm("Ann").cards), war.army("Ann"), war.army("Bob")) == (
        ["Castle"],
        {"Minifig": 2},
        {"Minifig": 1},
    )
    assert [war.figure(figure)["Ann"] for figure in ("budget", "glory", "battlefields")] == [28, 20, 1]
    war.play("Ann", c.Done())
    assert "your purchases stand" in war.refusal("Ann", c.TakeBack())


def test_renaming_the_headquarters_outlasts_a_take_back(war):
    war.play("Ann", produce("Castle", "Quarry"))
    war.play("Ann", c.NameHeadquarters("Palace", "Queen"))
    war.play("Ann", c.TakeBack())
    assert (list(war.realm("Ann").cards), war.card("Palace").name, war.card("Palace").production) == (
        ["Palace"],
        "Palace",
        1,
    )
    assert (war.realm("Ann").court.leader, war.realm("Ann").court.commanders) == ("Queen", 0)


def test_a_training_may_be_invented_with_the_word_training():
    war = War()
    assert "use Pilot training at once" in war.play("Ann", produce("Castle", "Academy", "Pilot Training", "training"))
    assert war.cost("Ann", "budget", design("Ace", "Pilot Training")) == 1
    assert "cannot be trained" in war.refusal("Ann", produce("Castle", "Dojo", "Hero training", "training"))


def test_the_facilities_on_offer_are_those_that_would_add_something(war):
    war.grant("Ann", "Forest", "Logging Camp", "Stable")
    war.play("Bob", produce("Keep", "Stud Farm", "Horses"))
    offered = war.form("Ann", c.Produce)["suggestion"].options
    assert {"Sawmill", "Shipyard"} <= set(offered)
    assert not {"Logging Camp", "Stable", "Stud Farm"} & set(offered)


def test_the_blanks_for_an_invention_follow_only_when_no_facility_is_picked(war):
    assert list(war.form("Ann", c.Introduce)) == ["name", "suggestion"]
    assert not war.form("Ann", c.Introduce, name="Pit", suggestion="Quarry")
    assert list(war.form("Ann", c.Introduce, name="Pit", suggestion=None)) == ["facility", "resource", "kind"]


def test_a_known_facility_is_found_in_any_spelling_and_a_starter_resource_can_change_kind(war):
    war.play("Ann", produce("Castle", "logging  CAMP"))
    war.play("Ann", produce("Castle", "Knacker", "Horses", "material"))
    assert (war.card("Castle").facilities[1].name, war.weight("Ann", "Horses")) == ("Logging Camp", 1)


def test_a_bare_take_back_refunds_the_last_purchase_once(war):
    war.play("Ann", c.Recruit("Minifig", 2))
    war.play("Ann", c.Recruit("Minifig", 3))
    assert [war.cost("Ann", "budget", c.TakeBack()) for _ in range(2)] == [-3, -2]
    assert c.TakeBack not in war.offers("Ann")


def test_finishing_without_a_starting_army_is_confirmed_first(war):
    war.play("Bob", c.Recruit("Minifig"))
    assert [bool(war.warning(name, c.Done())) for name in ("Ann", "Bob")] == [True, False]
    assert not war.to_development().warning("Ann", c.Done())


def test_each_point_of_production_at_the_headquarters_adds_a_commander(war):
    for facility in ("Quarry", "Stable"):
        war.play("Ann", produce("Castle", facility))
    assert war.realm("Ann").court.commanders == 2


def test_done_asks_before_loot_is_lost_and_says_what_carries_over():
    war = War().grant("Bob", "Mill", "Sawmill").raid("Ann", "Mill", plunder="1 loot from Sawmill")
    loss = "Unused loot disappears when Development ends: Wood × 1."
    assert (war.warning("Ann", c.Done()), war.warning("Bob", c.Done())) == (loss, "")
    assert war.play("Ann", c.Done()) == f"You are done. Your Budget, Glory and Sacrifice carry over. {loss}"


def test_done_does_not_ask_about_loot_that_the_faction_produces_anyway():
    war = War().raid("Ann", "Keep", plunder="1 loot from Command Center")
    assert not war.warning("Ann", c.Done())
    assert "Minifigs × 1" in war.play("Ann", c.Done())


def test_nothing_is_said_to_carry_over_from_the_last_round():
    assert War(rounds=1).to_development().play("Ann", c.Done()) == "You are done, and this is the last round."
