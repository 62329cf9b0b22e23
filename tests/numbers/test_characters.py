import pytest

from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    AlterCharacter,
    Deploy,
    Dismiss,
    Enlist,
)
from engine.rulesets.numbers.state import Card, Character
from tests.numbers.positions import (
    alter,
    character,
    controlling,
    form,
    generated,
    ordering,
    set_up,
    tap,
)
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import out_of_range, wrong_step


def test_characters_deploy_in_control_where_there_is_inc_and_only_once():
    game = controlling()
    game.play("Bob", Enlist("Scout"))
    assert "Port has none" in game.refusal("Bob", Deploy(("Scout",), "Port"))
    game.play("Bob", Deploy(("Scout",), "Ford"))
    assert character(game, "Scout").at == "Ford"
    assert "moves only with" in game.refusal("Bob", Deploy(("Scout",), "Bastion"))
    assert "off the map" in game.refusal("Bob", Dismiss("Scout"))
    game.resolve()
    assert wrong_step("Control") in game.refusal("Bob", Deploy(("Marrow",), "Ford"))


@pytest.mark.parametrize(("settings", "most"), [({"map_share": 4}, 2), ({"map_share": 5}, 3), ({"warcasters": 5}, 5)])
def test_a_nation_has_a_warcaster_for_every_four_locations_on_the_map_rounded_up(settings, most):
    game = generated(2, **settings)
    for number in range(most - 1):
        game.play("Amber", Enlist(f"Caster {number}", warcaster=True))
    assert f"can have {most} Warcasters" in game.refusal("Amber", Enlist("One more", spd=5))


def test_a_nation_keeps_one_warcaster_and_his_stats_are_checked():
    game = set_up()
    assert "at least one Warcaster" in game.refusal("Ann", Dismiss("Supreme"))
    assert out_of_range("CMD", 2, 12) in game.refusal("Ann", Enlist("Supreme Commander", cmd=13))
    assert "Only a Warcaster's stats" in game.refusal("Ann", Enlist("Scout", warcaster=False, spd=7))


def test_a_whole_warcaster_fits_in_one_form_that_opens_with_his_stats():
    game = controlling()
    fields = form(game, "Ann", "Edit a character", replaces="Vex")
    prefilled = {name: field.prefill for name, field in fields.items() if name != "replaces"}
    assert prefilled == {"name": "Vex", "profile": "6 7 15 15", "hp": 17, "cmd": 8, "warjack_points": 6}
    game.play("Ann", Enlist("Vex", profile="5, 8/14 18"))
    assert character(game, "Vex").card == Card(5, 8, 14, 18, 17, 8, 6)
    for profile, why in {"5 8 14": "four figures", "5 8 14 31": "ARM must be", "5 x 14 18": "MAT: “x”"}.items():
        assert why in game.refusal("Ann", Enlist("Vex", profile=profile))


@pytest.mark.parametrize(
    ("stat", "low", "high"),
    [("spd", 1, 20), ("mat", 1, 20), ("defence", 1, 30), ("arm", 1, 30), ("hp", 1, 99), ("warjack_points", 0, 50)],
)
def test_a_warcasters_stats_have_their_ranges(stat, low, high):
    assert f"from {low} to {high}," in set_up().refusal("Ann", Enlist("Supreme Commander", **{stat: high + 1}))


def test_a_renamed_character_stays_where_he_is_and_what_he_is():
    game = controlling()
    game.play("Ann", Enlist("Scout"))
    assert "already has a character called Scout" in game.refusal("Ann", Enlist("scout", replaces="Vex"))
    assert "another kind" in game.refusal("Ann", Enlist("Scout", warcaster=True))
    game.play("Ann", Enlist("Rex", warcaster=True, replaces="Vex"))
    assert list(game.game.nations[game.ids["Ann"]].characters) == ["Rex", "Scout"]
    assert (character(game, "Rex").at, character(game, "Scout").card) == ("Keep", None)


def test_there_is_one_warcaster_until_the_map_is_known():
    game = EngineHarness(RULES, ("Ann", "Bob"))
    assert "1 Warcaster until the map is known" in game.refusal("Ann", Enlist("Vex", warcaster=True))
    assert "Add a Warcaster" not in game.labels("Ann")
    assert "Add a Warcaster" in set_up().labels("Ann")


def test_a_nation_has_200_characters_at_most():
    game = set_up()
    game.game.nations[game.ids["Ann"]].characters |= {f"Scout {number}": Character() for number in range(198)}
    game.play("Ann", Enlist("Cook"))
    assert out_of_range(200) in game.refusal("Ann", Enlist("Smith"))


def test_characters_change_before_the_start_in_allocation_and_in_control_only():
    for game in (set_up(), set_up().start(), controlling()):
        game.play("Ann", Enlist("Scout"))
        assert "Dismiss a character" in game.labels("Ann")
        game.play("Ann", Dismiss("Scout"))
        assert "Dismiss a character" not in game.labels("Ann")
    for command in (Enlist("Scout"), Dismiss("Vex")):
        assert wrong_step("Control") in ordering().refusal("Ann", command)


def test_dismissal_is_offered_only_for_those_who_can_go():
    game = controlling()
    for name in ("Scout", "Cook"):
        game.play("Bob", Enlist(name))
    game.play("Bob", Deploy(("Scout",), "Ford"))
    assert list(form(game, "Bob", "Dismiss a character")["character"].options) == ["Cook"]
    game.play("Bob", Dismiss("Cook"))
    assert "Dismiss a character" not in game.labels("Bob")


def test_a_wounded_warcaster_keeps_1_hp_and_cannot_be_dismissed():
    game = controlling()
    game.play("Ann", Enlist("Frail", hp=5))
    game.play("GM", AlterCharacter("Ann", "Frail", "wounded now", reason="Test"))
    assert "unhurt and free" in game.refusal("Ann", Dismiss("Frail"))
    assert ", 1 HP" in game.play("Ann", Enlist("Frail"))


def test_deploy_offers_the_free_characters_and_the_locations_with_inc():
    game = controlling()
    assert "Deploy" not in game.labels("Bob")
    for name in ("Scout", "Cook"):
        game.play("Bob", Enlist(name))
    game.play("GM", AlterCharacter("Bob", "Cook", "lost", reason="Test"))
    fields = form(game, "Bob", "Deploy")
    assert [list(field.options) for field in fields.values()] == [["Scout"], ["Ford", "Bastion"]]
    assert "Not deployed: Scout.\n👤 Sitting this round out: Cook." in game.status("Bob")
    assert "Say whom" in game.refusal("Bob", Deploy((), "Ford"))
    for place in ("Ford", "Bastion"):
        alter(game, place, inc="none")
    assert "Deploy" not in game.labels("Bob")


def test_the_buttons_add_each_kind_and_the_limit_binds_only_warcasters():
    game = set_up()
    tap(game, "Ann", "Add a Warcaster", name="Vex")
    assert "Add a Warcaster" not in game.labels("Ann")
    tap(game, "Ann", "Add a character", name="Scout")
    assert [character(game, name).card is not None for name in ("Vex", "Scout")] == [True, False]
    game.play("Ann", Dismiss("Vex"))
    assert "Add a Warcaster" in game.labels("Ann")


def test_a_character_is_described_by_where_he_is_and_a_wound_to_come():
    game = controlling()
    assert "not deployed" in game.play("Ann", Enlist("Scout"))
    assert "wounded" not in game.play("Ann", Enlist("Vex"))
    account = game.play("GM", AlterCharacter("Ann", "Vex", "wounded next", reason="Test"))
    assert "at Keep · wounded in round 2" in account
