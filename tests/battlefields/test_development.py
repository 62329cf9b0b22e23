import pytest

from engine.refusal import Refusal
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import Walls
from tests.battlefields.positions import War, design, introduce, produce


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


def test_fortification_costs_its_current_level_and_at_least_one(war):
    war.grant("Ann", "Field")
    assert [war.cost("Ann", "sacrifice", c.Fortify("Field")) for _ in range(4)] == [1, 1, 2, 3]
    assert (war.card("Field").walls, war.card("Field").hazard_dice) == (Walls("Junk", 0.5), 3)


def test_starting_walls_need_no_material_only_up_to_the_scope_and_only_at_the_start(war):
    war.play("Ann", c.Fortify("Castle"))
    assert (war.card("Castle").walls.weight, war.card("Castle").hazard_dice) == (2, 1)
    assert "Stone of Weight 3" in war.refusal("Ann", c.BuildWalls("Castle", "Stone", 3))
    war.to_development().play("Ann", c.BuildWalls("Castle", weight=1))
    assert war.card("Castle").hazard_dice == 2
    assert "Stone of Weight 1" in war.refusal("Ann", c.BuildWalls("Castle", "Stone"))


def test_a_material_stops_at_its_own_cap():
    war = War(material_caps="wood 1, Steel 4", material_cap=2)
    war.grant("Ann", "Works", "Logging Camp", "Sawmill", "Blast Furnace", "Drop Forge", "Rolling Mill")
    assert (war.weight("Ann", "Wood"), war.weight("Ann", "Steel")) == (1, 3)
    assert "no higher than Weight 1" in war.refusal("Ann", design("Ram", "Wood 2"))
    with pytest.raises(Refusal, match="not a material and a Weight"):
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
        (c.Fortify("Castle", weight=4), "from 0 to 3"),
        (c.BuildWalls("Castle", "Horses"), "walls need a material"),
        (c.BuildWalls("Castle", weight=1.5), "½ or a whole number"),
        (design("Giant", value=4.5), 'worth 4 U" at most'),
        (design("Imp", value=0.3), "in halves"),
        (design("Imp", number=0), "from 1 to 200"),
        (design("Imp", size=0), "from 1 to 100"),
        (design("Imp", number=31), 'costs 31 U", and you have 30 U"'),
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


def test_halves_are_kept_in_the_budget(war):
    assert 'for 1½ U"' in war.play("Ann", design("Rat", number=3, value=0.5))
    assert war.figure("budget")["Ann"] == 28.5


def test_a_known_name_recruits_more_of_the_same_and_cannot_mean_another_unit(war):
    war.play("Ann", design("Knight", value=2))
    assert war.cost("Ann", "budget", design("knight", number=2)) == 4
    assert war.cost("Ann", "budget", c.Recruit("Knight")) == 2
    assert war.army("Ann") == {"Knight": 4}
    assert "a different unit called Knight" in war.refusal("Ann", design("Knight", value=3))


def test_a_unit_from_the_army_is_a_component_and_saves_its_value(war):
    war.correct(c.GrantUnits, "Ann", "Horse", 2, 1, 2, "Horses")
    assert war.cost("Ann", "budget", design("Rider", "Minifigs, Army: Horse", number=2, value=2.5)) == 3
    assert war.army("Ann") == {"Rider": 2}
    assert "Horses: a Stable" in war.refusal("Ann", c.Recruit("Rider"))


def test_a_retrained_specialist_loses_the_old_career(war):
    war.grant("Ann", "School", "Field Hospital", "Gunnery Range")
    war.play("Ann", design("Doc", "Medik", number=2))
    assert war.cost("Ann", "budget", c.Upgrade("Doc", name="Gunner", needs=("Gunner",))) == 0
    assert [unit.recipe.training for unit in war.realm("Ann").units.values()] == ["Medik", "Gunner"]


def test_an_upgrade_costs_the_value_gained_and_a_downgrade_or_disbanding_nothing(war):
    war.play("Ann", design("Knight", number=2, value=2))
    assert war.cost("Ann", "budget", c.Upgrade("Knight", 2, value=3.5)) == 3
    assert "At Alert 4" in war.refusal("Ann", c.Upgrade("Knight", 2, value=5))
    assert war.cost("Ann", "budget", c.Upgrade("Knight", name="Squire", value=1)) == 0
    assert war.cost("Ann", "budget", c.Disband("Knight")) == 0
    assert war.army("Ann") == {"Squire": 1}


def test_a_repair_costs_the_value_restored_and_needs_the_material(war):
    war.correct(c.GrantUnits, "Ann", "Tank", 2, 4, 3, "Steel 1")
    war.attack("Ann", c.Assault("Keep"), "Tank").report("Bob", attackers="1 Tank damaged 3")
    assert war.army("Ann") == {"Tank": 1, "Tank (3 damage)": 1}
    assert "Steel of Weight 1" in war.refusal("Ann", c.Repair("Tank"))
    war.play("Ann", produce("Castle", "Drop Forge"))
    assert war.cost("Ann", "budget", c.Repair("Tank", inches=0.5)) == 0.5
    assert war.cost("Ann", "budget", c.Repair("Tank")) == 2.5
    assert war.army("Ann") == {"Tank": 2}


def test_a_gift_arrives_when_development_ends_under_a_name_of_its_own(war):
    war.play("Ann", design("Knight", number=3, value=2))
    war.play("Bob", design("Knight"))
    assert war.cost("Ann", "budget", c.Give("Knight", "Bob", 2)) == 0
    war.resolve()
    assert (war.army("Ann"), war.army("Bob")) == ({"Knight": 1}, {"Knight": 1, "Knight 2": 2})


def test_a_hero_who_is_given_away_cannot_return_to_the_giver(war):
    war.correct(c.GrantUnits, "Ann", "Robin", 1, 2, 1, "Hero")
    war.play("Ann", c.Give("Robin", "Bob"))
    assert war.to_offensive("Ann").cost("Ann", "budget", c.Escapade("Keep", "Robin")) == 2


def test_gifts_on_their_way_count_toward_an_armys_limit():
    war = War(budget=200)
    for name in ("Ann", "Cat"):
        war.play(name, c.Recruit("Minifig", 150))
    war.play("Ann", c.Give("Minifig", "Bob", 150))
    assert "200 of one unit at most" in war.refusal("Cat", c.Give("Minifig", "Bob", 51))


def test_one_great_leader_is_taken_at_the_start_whatever_the_alert():
    war = War(alert=1)
    emperor = design("Emperor", "Great Leader", value=3)
    assert war.cost("Ann", "budget", emperor) == 3
    assert "A faction has one" in war.refusal("Ann", design("Pope", "Great Leader"))
    assert "unique" in war.refusal("Ann", c.NameHeadquarters(rank="Great Leader"))
    war.play("Bob", c.NameHeadquarters(rank="Great Leader"))
    assert "A faction has one" in war.refusal("Bob", emperor)
    assert "only taken at the start" in war.to_development().refusal("Cat", emperor)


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
    assert (list(war.realm("Ann").cards), war.card("Palace").production) == (["Palace"], 1)
    assert (war.realm("Ann").court.leader, war.realm("Ann").court.commanders) == ("Queen", 0)


def test_a_training_may_be_invented_with_the_word_training():
    war = War()
    assert "use Pilot training at once" in war.play("Ann", produce("Castle", "Academy", "Pilot Training", "training"))
    assert war.cost("Ann", "budget", design("Ace", "Pilot Training")) == 1
    assert "cannot be trained" in war.refusal("Ann", produce("Castle", "Dojo", "Hero training", "training"))
