import msgspec
import pytest

from engine.fields import Number
from engine.names import LONGEST_NAME
from engine.refusal import Refusal
from engine.rulesets.nb import RULES
from engine.rulesets.nb.commands import AddUnit, NameHero, RemoveUnit
from tests.nb.positions import declaring, offensive, set_up, units
from tests.support.refusals import out_of_range, wrong_step


def test_the_default_settings():
    assert msgspec.structs.asdict(RULES.state().settings) == {
        "max_budget": 20,
        "battles": 5,
        "treasury": None,
        "first_offensive": None,
        "end_rounds": 8,
        "end_last_standing": True,
        "end_on_invasion": False,
        "end_territories": None,
        "end_empty_treasuries": None,
        "invasion_fee": False,
        "defence_bonus": "all",
        "offensive_may_bid": False,
        "escapade_territory": False,
        "loot_value": 1,
        "house_rules": None,
    }


def test_the_treasury_is_the_budget_times_one_battle_fewer():
    assert declaring(max_budget=30, battles=4).figure("treasury")["Bob"] == 90


def test_the_treasury_can_be_set_outright():
    assert declaring(max_budget=30, treasury=55).figure("treasury")["Bob"] == 55


def test_the_first_offensive_player_is_rolled_and_ties_roll_again():
    game = set_up(first_offensive="rolled")
    game.dice.script = [2, 6, 6, 1, 3, 4]
    assert offensive(game.start()) == "Cat"
    assert "Ann 2, Bob 6, Cat 6, Dee 1; then Bob 3, Cat 4" in game.told()


def test_a_first_offensive_player_who_never_joined_stops_the_start():
    with pytest.raises(Refusal, match=r"first_offensive.*no faction called “Zed”"):
        declaring(first_offensive="Zed")


def test_a_campaign_needs_two_factions():
    with pytest.raises(Refusal, match="needs 2 factions"):
        declaring(["Ann"])


def test_everyone_starts_with_a_hero_who_costs_two_and_no_bennies():
    game = declaring()
    assert [(unit.kind, unit.price) for unit in units(game, "Bob").values()] == [("Hero", 2)]
    assert set(game.figure("bennies").values()) == {0}


def test_the_reserve_is_filled_before_the_start_and_not_after():
    game = set_up()
    game.play("Bob", NameHero("Redbeard", 3))
    game.play("Bob", AddUnit("Specialist", "Medic"))
    game.play("Bob", AddUnit("Specialist", "Cook"))
    game.play("Bob", AddUnit("MOC", "Galleon", cost=6, size=4))
    game.play("Bob", RemoveUnit("cook"))
    assert {name: unit.price for name, unit in units(game, "Bob").items()} == {"Redbeard": 3, "Medic": 1, "Galleon": 6}
    assert "needs a size" in game.refusal("Bob", AddUnit("MOC", "Raft", cost=1))
    assert "one Hero" in game.refusal("Bob", RemoveUnit("Redbeard"))
    assert wrong_step("Set-up") in game.start().refusal("Bob", AddUnit("Specialist", "Spy"))


def test_no_faction_can_be_called_cataclysm():
    with pytest.raises(Refusal, match="its own meaning"):
        set_up(["Ann", "CATACLYSM"])


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (AddUnit("Hero", "Second"), "one Hero"),
        (AddUnit("Specialist", "Medic", size=2), "Only a MOC has a size"),
        (AddUnit("MOC", "Tank", size=0), out_of_range(1, 99, 0)),
        (AddUnit("MOC", "Tank", size=100), out_of_range(1, 99, 100)),
        (NameHero("Redbeard", 0), out_of_range(1, 999, 0)),
        (NameHero("Redbeard", 1000), out_of_range(1, 999, 1000)),
    ],
)
def test_a_starting_unit_is_held_to_its_limits(command, why):
    assert why in set_up().refusal("Bob", command)


@pytest.mark.parametrize("command", [NameHero("Redbeard"), RemoveUnit("Hero")])
def test_the_starting_reserve_is_not_changed_after_the_start(command):
    assert wrong_step("Set-up") in declaring().refusal("Bob", command)


def test_a_reserve_holds_five_hundred_units():
    game = set_up()
    game.game.reserves[game.ids["Bob"]] *= 499
    game.play("Bob", AddUnit("Specialist", "Medic"))
    assert out_of_range(500) in game.refusal("Bob", AddUnit("Specialist", "Cook"))


def test_a_hero_keeps_its_name_when_only_its_cost_changes():
    game = set_up()
    game.play("Bob", NameHero("Hero of Bob", 3))
    assert 'Hero of Bob (Hero, 3 U")' in game.status("Bob")


def test_the_settings_have_the_ranges_in_the_manual():
    fields = [setting.field for setting in RULES.settings(RULES.state())]
    assert {field.name: (field.low, field.high) for field in fields if isinstance(field, Number)} == {
        "max_budget": (1, 10_000),
        "battles": (2, 100),
        "treasury": (1, 1_000_000),
        "end_rounds": (1, 999),
        "end_territories": (2, 999),
        "end_empty_treasuries": (1, 24),
        "loot_value": (0, 100),
    }


def test_a_faction_with_the_longest_name_has_a_hero_too():
    name = "N" * LONGEST_NAME
    assert list(units(declaring(["Ann", name]), name)) == ["Hero"]
