"""Who plays whom, as a matching of least cost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from engine.game import FactionId

REPEAT, TEAM_MATES, HIGHER_BYE = 10**13, 10**10, 10**7
"""What is avoided, worst first. Each outweighs all that follows it, in a field of 64."""


def match(
    order: Sequence[FactionId], met: Counter[frozenset[FactionId]], teams: Mapping[FactionId, str]
) -> list[list[FactionId]]:
    """Pair factions with their neighbours in an order, and give the last a bye, but repeat as little as can be.

    `met` counts the earlier games of each pair, and the earlier byes of each faction alone.
    """
    import rustworkx

    costs: dict[tuple[int, int], int] = {}
    for (high, first), (low, second) in combinations(enumerate(order), 2):
        are_mates = first in teams and teams[first] == teams.get(second)
        costs[high, low] = met[frozenset((first, second))] * REPEAT + are_mates * TEAM_MATES + (low - high) ** 2
    bye = len(order)
    for place, faction in enumerate(order if bye % 2 else ()):
        costs[place, bye] = met[frozenset([faction])] * REPEAT + (bye - place) * HIGHER_BYE
    graph, ceiling = rustworkx.PyGraph[None, int](), max(costs.values(), default=0) + 1
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    pairs = sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    return sorted(([order[place] for place in pair if place != bye] for pair in pairs), key=len, reverse=True)
