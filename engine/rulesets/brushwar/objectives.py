"""The objectives that are fought over, and the ones we generate for a club that imports none."""

import cmath
import math
from collections.abc import Iterable

from msgspec import Struct

from engine.maps.gazetteer import place_names
from engine.maps.graph import Graph, linked
from engine.names import key

MOST_OBJECTIVES = 500
REGIONS = ("North", "North-east", "South-east", "South", "South-west", "North-west")
NO_REGION = ("neutral", "none", "nobody", "unowned", "common", "centre", "center", "central", "na", "")
"""What a sheet may call the common area, in which nobody starts."""
HEART = 120
# Each of the six sectors has one objective on each ring: distance, turn from the sector's axis, value, and is it home.
RINGS = ((1.4, 0.0, 90, False), (2.5, 0.5, 60, False), (3.7, -0.16, 30, True), (3.9, 0.16, 20, True))


class Theatre(Struct, frozen=True):
    """Where the objectives lie, what each is worth, and those of each starting region."""

    graph: Graph
    values: dict[str, int]
    regions: dict[str, list[str]]

    @property
    def starts(self) -> dict[str, list[str]]:
        """The regions that are dealt to factions."""
        return {region: objectives for region, objectives in self.regions.items() if key(region) not in NO_REGION}

    def worth(self, objectives: Iterable[str]) -> int:
        return sum(self.values[objective] for objective in objectives)


def generate() -> Theatre:
    """Return six equal starting regions of 50, round a rich common centre."""
    names = iter(place_names(1 + len(REGIONS) * len(RINGS), "Brush War"))
    heart = next(names)
    values, points = {heart: HEART}, {heart: (0.0, 0.0)}
    regions: dict[str, list[str]] = {region: [] for region in REGIONS}
    for distance, turn, value, home in RINGS:
        for sector, region in enumerate(REGIONS):
            name, point = next(names), cmath.rect(distance, math.tau * ((sector + turn) / len(REGIONS) - 0.25))
            values[name], points[name] = value, (round(point.real, 2), round(point.imag, 2))
            if home:
                regions[region].append(name)
    return Theatre(linked(dict.fromkeys(values, ()), points), values, regions)


GENERATED = generate()
