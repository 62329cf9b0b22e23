from engine import referee
from engine.reports import plain
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Enlist,
    GiveOrder,
    Inspect,
)
from tests.numbers.positions import (
    alter,
    controlling,
    look,
    move,
    next_control,
    order,
    ordering,
    set_up,
)
from tests.support.engine_harness import EngineHarness
from tests.support.refusals import refuses, wrong_step


def scene(game, name=None):
    return RULES.picture(game.game, game.game.viewer(game.ids.get(name)), None).data


def test_the_map_shows_a_queued_move_to_its_nation_alone_and_an_attack_to_all():
    game = ordering()
    game.play("Ann", GiveOrder("Keep", "Build"))
    game.play("Ann", move("Mill", "Ford", 15))
    assert [[move.pending for move in scene(game, name).moves] for name in ("Ann", "Bob", None)] == [[True], [], []]
    game.resolve()
    assert [move.pending for move in scene(game).moves] == [False]
    assert [place for place, site in scene(game).sites.items() if "battle" in site.marks] == ["Ford"]


def test_the_map_shows_capitals_troubles_and_deployed_characters():
    game = controlling()
    game.play("Ann", Enlist("Scout"))
    alter(game, "Mill", riot="yes", calamity="A flood")
    sites = scene(game).sites
    assert [sites[place].kind for place in ("Keep", "Mill", "Fen")] == ["capital", "town", "wild"]
    assert (sites["Mill"].marks, sites["Fen"].owner) == (["riot", "calamity"], None)
    assert [army.place for army in scene(game).armies] == ["Keep", "Bastion", "Citadel"]


def test_there_is_no_map_until_one_is_imported_and_no_location_until_the_start():
    game = EngineHarness(RULES, ("Ann", "Bob"))
    assert (RULES.picture(game.game, game.game.viewer(None), None), RULES.places(game.game)) == (None, [])
    game = set_up()
    assert len(scene(game).sites) == len(RULES.places(game.game)) == 8
    with refuses(wrong_step("Locations")):
        look(game, "Mill")


def test_the_board_lists_each_nations_land_and_characters_and_then_the_unowned():
    game = controlling()
    sections = RULES.board(game.game, game.game.viewer(None))
    names = [[plain(line).split(" · ")[0] for line in section.lines] for section in sections]
    assert (names[0], names[-2]) == (["👑 Keep", "Mill", "👤 Vex"], ["Fen"])


def test_the_board_and_the_map_say_what_it_takes_to_seize_a_location():
    game = controlling().game
    assert "5 to seize" in plain(RULES.board(game, game.viewer(None))[-2].lines[0])
    sites = RULES.picture(game, game.viewer(None), None).data.sites
    assert (sites["Fen"].figure, sites["Mill"].figure) == ("5+", "20")


def test_a_location_shows_its_owner_and_whether_it_has_cmd_and_takes_characters():
    game = controlling()
    facts = ("Ann", "capital", "can deploy", "CMD 9 · 83%", "Unowned", "No CMD")
    assert [fact in look(game, "Keep") for fact in facts] == [True] * 4 + [False] * 2
    assert [fact in look(game, "Fen") for fact in facts] == [False] * 4 + [True] * 2


def test_secrets_are_open_to_all_once_the_campaign_is_over():
    game = ordering(rounds=1)
    assert "cellar" not in look(game, "Mill") + look(game, "Mill", "Ann")
    next_control(game)
    assert "A tunnel below it" in look(game, "Mill")


def test_a_nation_without_land_is_marked_as_out_of_the_war():
    assert RULES.remark(set_up().game, 3) == ""
    game = ordering()
    for place in ("Citadel", "Farm"):
        alter(game, place, owner="nobody")
    assert [RULES.remark(game.game, faction) for faction in game.game.factions] == ["", "", "out of the war"]


def test_a_locations_secrets_are_addressed_to_the_nation_that_found_them():
    game = order(ordering(), "Mill", "Investigate")
    ann, bob = (game.game.viewer(game.ids[name]) for name in ("Ann", "Bob"))
    assert [bob.may_know(report.audience) for report in referee.ask(RULES, game.game, ann, Inspect("Mill"))] == [
        True,
        False,
    ]
