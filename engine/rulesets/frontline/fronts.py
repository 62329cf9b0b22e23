"""Where a large war's armies start on a generated map: spread along the front, each a short march from an enemy."""

from itertools import combinations

from engine.maps.hexes import HexMap

FEWEST_POSTS, MOST_POSTS = 3, 4
MOST_CANDIDATES = 16
CONTACT = 3
"""Armies this far apart meet in the second week, even on foot."""


def roads_to_posts(land: HexMap, armies: int) -> list[list[int]]:
    """Return the road from a side's base to each of its posts, as indexes into its share, which suit every side.

    The posts that are chosen each face a different enemy post if they can, and do not touch each other.
    """
    graph, (own, *others) = land.graph, land.shares
    index_of = {place: index for index, place in enumerate(own)}
    depth = dict(graph.walk(place for share in others for place in share))
    roads = {
        index_of[place]: [index_of[step] for step in road]
        for place in own
        if depth[place] <= CONTACT and (road := graph.path(own[0], place, through=index_of.__contains__))
    }
    candidates = sorted(roads, key=lambda index: abs(depth[own[index]] - 2))[:MOST_CANDIDATES]
    steps = {index: graph.distances(own[index]) for index in candidates}

    def is_head_on(index: int, enemy: str) -> bool:
        """Tell whether one way is shorter than any other, so that two armies cannot march past each other."""
        gap = steps[index][enemy]
        return gap <= CONTACT and sum(steps[index][near] < gap for near in graph.neighbours[enemy]) == 1

    def worth(posts: tuple[int, ...]) -> tuple[int, ...]:
        enemies = [share[index] for share in others for index in posts]
        nearest = {index: min(enemies, key=steps[index].__getitem__) for index in posts}
        gaps = [steps[index][enemy] for index, enemy in nearest.items()]
        facing = {enemy for index, enemy in nearest.items() if steps[index][enemy] <= CONTACT}
        head_on = {enemy for index, enemy in nearest.items() if is_head_on(index, enemy)}
        apart = [steps[one][own[other]] for one, other in combinations(posts, 2)]
        return len(facing), min([*apart, 2]), len(head_on), -sum(gaps), sum(apart)

    wanted = max(FEWEST_POSTS, armies // 2)
    choices = list(combinations(candidates, min(wanted, armies, MOST_POSTS, len(candidates))))
    return [roads[index] for index in max(choices, key=worth)] if candidates else []
