import pytest

from bot import sheets
from engine.refusal import Refusal
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import Allocate, Deploy, Dismiss, Done, Enlist, Spread
from engine.rulesets.numbers.sheet import LOCATIONS_SHEET
from engine.selfplay import NAMES
from tests.numbers.positions import MAP, ROWS, alter, at, character, controlling, next_control, owner, set_up
from tests.support.tabletop import Tabletop


def generated(nations, **settings):
    game = Tabletop(RULES, NAMES[:nations], **settings)
    game.dice.script = [77]
    return game.start()


@pytest.mark.parametrize("nations", range(2, 9))
def test_a_generated_map_looks_the_same_from_every_capital(nations):
    campaign = generated(nations).game
    outlooks = [
        sorted(
            (steps, repr(campaign.stats(place)), campaign.locations[place].owner == faction)
            for place, steps in campaign.graph.distances(nation.capital).items()
        )
        for faction, nation in campaign.nations.items()
    ]
    assert len(campaign.locations) >= 5 * nations
    assert all(outlook == outlooks[0] for outlook in outlooks)
    assert [len(campaign.holdings(faction)) for faction in campaign.factions] == [3] * nations


def test_the_sheet_gives_out_the_land_and_a_warcaster_starts_at_each_capital():
    game = controlling()
    assert game.figure("locations") == {"Ann": 2, "Bob": 3, "Cat": 2}
    assert game.figure("eco") == {"Ann": 15, "Bob": 18, "Cat": 10}
    assert [character(game, name).at for name in ("Vex", "Marrow", "Tam")] == ["Keep", "Bastion", "Citadel"]


def test_a_faction_that_the_sheet_leaves_out_gets_an_unowned_location_if_there_is_one():
    assert owner(set_up(("Ann", "Bob", "Cat", "Dee")).start(), "Fen") == "Dee"
    with pytest.raises(Refusal, match="no location for Eve"):
        set_up(("Ann", "Bob", "Cat", "Dee", "Eve")).start()


def test_an_owner_who_has_not_joined_stops_the_start():
    with pytest.raises(Refusal, match="gives Citadel to Cat, and no faction has that name"):
        set_up(("Ann", "Bob")).start()


def test_the_map_cannot_be_replaced_in_play():
    with pytest.raises(Refusal, match="set once the campaign starts"):
        controlling().do(lambda table: LOCATIONS_SHEET.load(table.game, ROWS, table))


@pytest.mark.parametrize(
    ("right", "wrong", "why"),
    [
        (b"5/15/35", b"5/15", "not three figures"),
        (b"5/15/35", b"35/15/5", "lowest to highest"),
        (b"5/10/20,Cat,", b"5/10/20,Cat,yes", "Cat already has a capital"),
        (b"A cellar", b"x;" * 20, "20 secrets"),
        (b"Bastion,Port,", b"Bastion,Prot,", "No row is named"),
    ],
)
async def test_a_faulty_sheet_is_refused(right, wrong, why):
    with pytest.raises(Refusal, match=why):
        await sheets.read(MAP.replace(right, wrong), LOCATIONS_SHEET)


def test_the_starting_pool_ignores_inc_but_not_the_cap():
    game = set_up().start()
    game.play("Bob", Allocate("Ford", 30))
    game.play("Bob", Allocate("Port", 10))
    assert "your pool has 10" in game.refusal("Bob", Allocate("Ford", 11))
    game.play("Bob", Allocate("Ford", -30))
    assert "10 more points, since its cap is 20" in game.refusal("Bob", Allocate("Port", 11))
    assert game.figure("pool")["Bob"] == 40


def test_spreading_fills_minimums_first_and_never_invites_a_check():
    game = set_up().start()
    game.play("Bob", Spread())
    assert [at(game, place).points for place in ("Bastion", "Ford", "Port")] == [23, 17, 10]
    game = set_up(starting_pool=200).start()
    game.resolve()
    assert [at(game, place).points for place in ("Bastion", "Ford", "Port")] == [35, 25, 10]


def test_a_pool_too_small_for_every_minimum_is_spread_alike_for_all():
    game = generated(3, starting_locations=5)
    game.resolve()
    for faction in game.game.factions:
        garrisons = [(game.game.stats(place).eco, at(game, place).points) for place in game.game.holdings(faction)]
        assert sorted(garrisons)[2:] == [(6, 10), (8, 15), (10, 15)]


def test_control_adds_up_to_inc_in_all():
    game = controlling()
    game.play("Bob", Allocate("Ford", 6))
    assert "4 more points, since its INC is 10" in game.refusal("Bob", Allocate("Ford", 5))
    assert "it has no INC" in game.refusal("Bob", Allocate("Port", 1))
    assert "only what you added to Ford in this step, which is 6" in game.refusal("Bob", Allocate("Ford", -7))
    assert "does not belong to Bob" in game.refusal("Bob", Allocate("Mill", 1))
    assert (at(game, "Ford").points, game.figure("pool")["Bob"]) == (26, 12)


def test_characters_deploy_in_control_where_there_is_inc_and_only_once():
    game = controlling()
    game.play("Bob", Enlist("Scout"))
    assert "Port has none" in game.refusal("Bob", Deploy(("Scout",), "Port"))
    game.play("Bob", Deploy(("Scout",), "Ford"))
    assert character(game, "Scout").at == "Ford"
    assert "moves only with" in game.refusal("Bob", Deploy(("Scout",), "Bastion"))
    assert "off the map" in game.refusal("Bob", Dismiss("Scout"))
    game.resolve()
    assert "belongs to the Control step" in game.refusal("Bob", Deploy(("Marrow",), "Ford"))


@pytest.mark.parametrize(("settings", "most"), [({"map_share": 4}, 2), ({"map_share": 5}, 3), ({"warcasters": 5}, 5)])
def test_a_nation_has_a_warcaster_for_every_four_locations_on_the_map_rounded_up(settings, most):
    game = generated(2, **settings)
    for number in range(most - 1):
        game.play("Amber", Enlist(f"Caster {number}", warcaster=True))
    assert f"can have {most} Warcasters" in game.refusal("Amber", Enlist("One more", spd=5))


def test_a_nation_keeps_one_warcaster_and_his_stats_are_checked():
    game = set_up()
    assert "at least one Warcaster" in game.refusal("Ann", Dismiss("Supreme"))
    assert "CMD must be from 2 to 12" in game.refusal("Ann", Enlist("Supreme Commander", cmd=13))
    assert "Only a Warcaster's stats" in game.refusal("Ann", Enlist("Scout", warcaster=False, spd=7))


def test_a_late_nation_gets_a_capital_and_spreads_its_pool_alone():
    game = controlling()
    game.resolve()
    game.resolve()
    game.admit("Dee")
    game.announce()
    assert (game.game.step, game.awaited(), owner(game, "Fen")) == ("Allocation", {"Dee"}, "Dee")
    assert "for new nations" in game.refusal("Ann", Allocate("Keep", 1))
    game.play("Dee", Allocate("Fen", 15))
    game.play("Dee", Done())
    assert game.figure("pool") == {"Ann": 30, "Bob": 36, "Cat": 45, "Dee": 38}


def test_a_late_nation_on_a_full_map_waits_to_be_given_land():
    game = controlling()
    alter(game, "Fen", owner="Cat")
    game.resolve()
    game.resolve()
    game.admit("Dee")
    game.announce()
    assert game.awaited() == {"Ann", "Bob", "Cat"}
    alter(game, "Fen", owner="Dee", capital="yes")
    next_control(game)
    assert (game.game.step, game.awaited()) == ("Allocation", {"Dee"})


def test_a_newcomer_is_told_what_all_means_and_that_the_warcaster_is_a_stand_in():
    game = set_up()
    game.play("Bob", Enlist("Marrow", replaces="Supreme Commander"))
    assert ["stand-in" in game.status(name) for name in ("Ann", "Bob")] == [True, False]
    assert "15 points hold it" in game.start().status("Ann")


def test_adding_points_is_offered_only_while_there_are_some_to_add_or_take_back():
    game = controlling()
    game.give("Ann", pool=0)
    game.play("Bob", Allocate("Bastion", 18))
    assert ["Add points" in game.labels(name) for name in ("Ann", "Bob")] == [False, True]
