import pytest
from msgspec.structs import astuple

from engine.refusal import Refusal
from engine.rulesets.numbers import RULES
from engine.rulesets.numbers.commands import (
    Allocate,
    Done,
)
from engine.rulesets.numbers.settings import Settings
from tests.numbers.positions import (
    alter,
    controlling,
    generated,
    next_control,
    ordering,
    owner,
    set_up,
)
from tests.support.engine_harness import EngineHarness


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
    assert EngineHarness(RULES, ()).game.settings == Settings(
        starting_pool=50, nation_cmd=9, rounds=12, open_war=True, warcasters=None, map_share=5, starting_locations=3
    )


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


def test_a_late_nation_is_proclaimed_and_only_it_takes_part_in_its_allocation():
    game = ordering()
    game.resolve()
    game.admit("Dee")
    assert "Dee enters the war\n  It rules from Fen." in game.told()
    game.announce()
    assert "for new nations" in game.refusal("Ann", Done())
    assert ["to hold" in game.status(name) for name in ("Dee", "Ann")] == [True, False]


@pytest.mark.parametrize(
    ("setting", "low", "high"),
    [
        ("starting_pool", 0, 10000),
        ("nation_cmd", 2, 12),
        ("rounds", 1, 999),
        ("warcasters", 1, 125),
        ("map_share", 4, 60),
        ("starting_locations", 1, 60),
    ],
)
def test_a_setting_keeps_to_the_range_in_the_manual(setting, low, high):
    with pytest.raises(Refusal, match=f"from {low} to {high},"):
        EngineHarness(RULES, (), **{setting: high + 1})


def test_before_the_start_the_status_says_which_map_will_be_used():
    assert "A fair map is drawn" in EngineHarness(RULES, ()).status()
    assert "The club's map has 8 locations" in set_up().status()


@pytest.mark.parametrize("nations", range(2, 9))
@pytest.mark.parametrize("share", [4, 5, 9])
def test_every_nation_gets_its_whole_share_of_a_generated_map(nations, share):
    game = generated(nations, map_share=share, starting_locations=60)
    eco = sum((8, 6, 2, 2, 10, 6, 2, 2, 10)[:share])
    assert ({*game.figure("locations").values()}, {*game.figure("eco").values()}) == ({share}, {eco})
