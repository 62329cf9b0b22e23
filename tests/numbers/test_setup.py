import asyncio

import pytest
from msgspec.structs import astuple

from bot import sheets
from engine.refusal import Refusal
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Allocate,
    Done,
)
from engine.rulesets.numbers.settings import Settings
from engine.rulesets.numbers.sheet import LOCATIONS_SHEET
from tests.numbers.positions import (
    MAP,
    ROWS,
    alter,
    character,
    controlling,
    generated,
    look,
    next_control,
    owner,
    set_up,
)
from tests.support.tabletop import Tabletop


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


def test_the_settings_start_as_the_manual_gives_them():
    assert Tabletop(RULES, ()).game.settings == Settings(
        starting_pool=50, nation_cmd=9, rounds=12, open_war=True, warcasters=None, map_share=5, starting_locations=3
    )


def on_a_sheet(sheet, names):
    game, rows = Tabletop(RULES, names), asyncio.run(sheets.read(sheet, LOCATIONS_SHEET)).rows
    game.do(lambda table: LOCATIONS_SHEET.load(table.game, rows, table))
    return game.start()


def test_a_capital_is_the_one_marked_or_the_richest_and_a_free_one_is_marked_or_has_inc_and_lies_far_off():
    sheet = b"""name,neighbours,type,eco,inc,all,owner,capital
A,B,military,1,,5/5/5,Ann,yes
B,C,military,9,,5/5/5,Ann,
C,D,military,1,,5/5/5,Bob,
D,E,military,2,,5/5/5,Bob,
E,F,military,1,,5/5/5,,yes
F,G,military,9,5,5/5/5,,
G,H,military,1,5,5/5/5,,
H,,military,9,,5/5/5,,
"""
    game = on_a_sheet(sheet, ("Ann", "Bob", "Cat", "Dee"))
    assert [nation.capital for nation in game.game.nations.values()] == ["A", "D", "E", "G"]


def test_a_sheet_gives_def_and_features_and_only_a_civilian_location_has_its_own_cmd():
    sheet = b"""name,neighbours,type,eco,def,cmd,all,spc,owner
A,B,military,1,3,4,5/5/5,"Dock, Crane, Tower",
B,C,civilian,1,,,5/5/5,,
C,D,military,1,,,5/5/5,,Ann
D,,military,1,,,5/5/5,,Bob
"""
    game = on_a_sheet(sheet, ("Ann", "Bob"))
    assert all(fact in look(game, "A") for fact in ("DEF 3", "CMD 9", "Dock, Crane, Tower"))
    assert all(fact in look(game, "B") for fact in ("DEF 0", "CMD 9"))
    with pytest.raises(Refusal, match="3 special features at most"):
        on_a_sheet(sheet.replace(b"Tower", b"Tower, Moat"), ("Ann", "Bob"))


def test_a_generated_share_has_the_stats_in_the_manual():
    campaign = generated(2, starting_locations=5).game
    share = [astuple(campaign.stats(place))[:6] for place in campaign.holdings(1)]
    assert set(share) == {
        ("military", 8, (15, 35, 75), 20, 2, None),
        ("civilian", 6, (10, 25, 50), 10, 1, 8),
        ("military", 2, (10, 35, 60), 15, 2, None),
        ("wild", 2, (5, 15, 35), None, 0, None),
        ("civilian", 10, (15, 25, 50), 10, 1, 7),
    }
