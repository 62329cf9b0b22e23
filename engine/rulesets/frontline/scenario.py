"""The ready scenario, which is ours: a map for two sides, and a roster for each class of army."""

import math
from functools import cache

from msgspec.structs import replace

from engine.maps.graph import linked
from engine.rulesets.frontline.state import Unit
from engine.rulesets.frontline.theatre import SIDE_NAMES, Feature, Theatre

TITLE = "The Meridian Front"

# Turned upside down, the map is the same with the sides exchanged.
ROWS = (
    ("Rust Hills", "Port Meridian", "Dust Bowl", "Keel Works"),
    ("Vigil", "Long Moor", "Necropolis", "Thorn Gap", "Ember Forge"),
    ("Fort Aquila", "Cinder Road", "Glass Plain", "Salt Marsh", "Ice Road", "Wolf Keep"),
    ("Anvil", "Yew Gap", "Oracle", "High Moor", "Zenith"),
    ("Unity Works", "Mirror Lake", "Quayside", "Bone Hills"),
)
FEATURES = {
    ("Fort Aquila", "Wolf Keep"): Feature("base", 100, "HQ"),
    ("Vigil", "Zenith", "Port Meridian", "Quayside"): Feature("city"),
    ("Necropolis", "Oracle"): Feature("city", 250, "Elites"),
    ("Anvil", "Ember Forge"): Feature("factory"),
    ("Keel Works", "Unity Works"): Feature("factory", 250, "Fast Attack"),
}
HOMELANDS = (("Fort Aquila", "Vigil", "Anvil", "Cinder Road"), ("Wolf Keep", "Zenith", "Ember Forge", "Ice Road"))

ROSTER_POINTS = 1500
ROSTERS = {
    "infantry": (
        Unit("Command Squad", 150, "HQ"),
        Unit("Veterans", 200, "Elites", "foot", 1),
        Unit("First Platoon", 300, "Troops", "foot", 2),
        Unit("Second Platoon", 300, "Troops", "foot", 2),
        Unit("Outriders", 150, "Fast Attack", "cavalry"),
        Unit("Gun Teams", 200, "Heavy Support", "foot", 3),
        Unit("Battle Tank", 200, "Heavy Support", "vehicle", 2),
    ),
    "mechanized": (
        Unit("Command Tank", 200, "HQ", "vehicle", 1),
        Unit("Veterans", 200, "Elites", "foot", 1),
        Unit("First Carriers", 275, "Troops", "vehicle", 2),
        Unit("Second Carriers", 275, "Troops", "vehicle", 2),
        Unit("Scout Cars", 150, "Fast Attack", "vehicle", 1),
        Unit("Battle Tank", 200, "Heavy Support", "vehicle", 2),
        Unit("Rocket Battery", 200, "Heavy Support", "vehicle", 0, 4),
    ),
    "airborne": (
        Unit("Jump Command", 175, "HQ", "jump"),
        Unit("Storm Troops", 225, "Elites", "deep strike", 1),
        Unit("First Wing", 275, "Troops", "skimmer", 1),
        Unit("Second Wing", 275, "Troops", "skimmer", 1),
        Unit("Pathfinders", 150, "Troops"),
        Unit("Gunship", 200, "Fast Attack", "flier", 2, 2),
        Unit("Gun Teams", 200, "Heavy Support", "foot", 3),
    ),
}


@cache
def theatre() -> Theatre:
    points = {
        place: (index - len(row) / 2, round(line * math.sqrt(3) / 2, 3))
        for line, row in enumerate(ROWS)
        for index, place in enumerate(row)
    }
    links = {a: [b for b in points if 0 < math.dist(points[a], points[b]) < 1.1] for a in points}
    return Theatre(
        linked(links, points, hexes=True),
        {place: feature for places, feature in FEATURES.items() for place in places},
        SIDE_NAMES[:2],
        {place: side for side, places in enumerate(HOMELANDS, 1) for place in places},
    )


def roster(kind: str, points: int) -> list[Unit]:
    """Return a class's ready roster, scaled to the campaign's size of army."""
    units = [replace(unit, points=unit.points * points // ROSTER_POINTS) for unit in ROSTERS[kind]]
    units[0].points += points - sum(unit.points for unit in units)
    return units
