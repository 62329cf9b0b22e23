"""The deal on a map: each hand together, and far from the others."""

from collections.abc import Collection
from itertools import islice

from engine.maps.graph import Graph

EFFORT = 2400
"""Divided by the free places and by the hands, this is how many deals are compared."""
Hands = list[list[str]]


def deal_land(graph: Graph, free: list[str], owned: Collection[str], hands: int, share: int) -> Hands:
    """Return the best of several deals: that with the fewest stray places, and then with the fewest borders."""

    def faults(deal: Hands) -> tuple[int, int]:
        taken = {*owned, *(place for hand in deal for place in hand)}
        strays = sum(len(hand) - len(graph.reachable(hand[:1], hand.__contains__)) for hand in deal)
        return strays, sum(_borders(graph, place, hand, taken) for hand in deal for place in hand)

    turns = range(min(len(free), 1 + EFFORT // (len(free) * hands)))
    return min((_deal(graph, free[turn:] + free[:turn], owned, hands, share) for turn in turns), key=faults)


def _deal(graph: Graph, free: list[str], owned: Collection[str], hands: int, share: int) -> Hands:
    """Give each hand the free place farthest from all the others, and then in turn the safest one beside it."""
    left, dealt = dict.fromkeys(free), Hands()
    for _ in range(hands):
        steps = dict(graph.walk([*owned, *(hand[0] for hand in dealt)] or free[:1]))
        roomy = (
            place
            for place in sorted(left, key=lambda place: -steps.get(place, len(steps)))
            if len(list(islice(graph.walk([place], left.__contains__), share))) == share
        )
        dealt.append([next(roomy, next(iter(left)))])
        del left[dealt[-1][0]]

    def beside(hand: list[str]) -> list[str]:
        return [near for place in hand for near in graph.neighbours[place] if near in left]

    for _ in range(share - 1):
        # Whoever has the fewest free neighbours goes first, so as not to be shut in.
        for hand in sorted(dealt, key=lambda hand: len(beside(hand))):
            taken = graph.neighbours.keys() - left
            choices = beside(hand) or [next((p for p, _ in graph.walk(hand) if p in left), next(iter(left)))]
            hand.append(min(choices, key=lambda place: _borders(graph, place, hand, taken)))
            del left[hand[-1]]
    return dealt


def _borders(graph: Graph, place: str, hand: list[str], taken: Collection[str]) -> int:
    return sum(near in taken and near not in hand for near in graph.neighbours[place])
