"""Self-played campaigns, in which every point is followed from where it comes to where it goes."""

from collections import Counter

from engine.game import SETUP
from engine.rulesets.numbers.state import ECO, LOCATIONS, TROOPS

SOURCES = ("Starting pool", "Income")
SINKS = ("Destroyed at", "Lost beyond", "Lost at", "The nation collapsed", "Retired")
TRANSFERS = ("Added to", "Ransom for")
REASONS = (*SOURCES, *SINKS, *TRANSFERS, "Correction")


def audit(campaigns):
    seen = set()
    for play in campaigns:
        expected = 0
        for effects in play.moves():
            game, flows = effects.game, Counter()
            for entry in effects.entries:
                if entry.figure in ("pool", "troops"):
                    [reason] = [reason for reason in REASONS if entry.reason.startswith(reason)]
                    assert entry.amount > 0 if reason in SOURCES else entry.amount < 0 or reason not in SINKS
                    flows[reason] += entry.amount
            seen |= flows.keys()
            assert not any(flows[reason] for reason in TRANSFERS)
            expected += flows.total()
            pools = sum(faction.figures.get("pool", 0) for faction in game.factions.values())
            assert pools + sum(location.points for location in game.locations.values()) == expected
            assert all(place.points >= 0 and (place.owner or not place.points) for place in game.locations.values())
            for faction, nation in game.nations.items() if game.step != SETUP else ():
                places = game.holdings(faction)
                assert game.has(faction, LOCATIONS) == len(places)
                assert game.has(faction, ECO) == sum(game.stats(place).eco for place in places)
                assert game.has(faction, TROOPS) == sum(game.locations[place].points for place in places)
                assert all(game.locations[each.at].owner == faction for each in nation.characters.values() if each.at)
    assert seen == set(REASONS)
