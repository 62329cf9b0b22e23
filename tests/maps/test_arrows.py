from itertools import combinations

import pytest

from bot.pictures.map import Painting, arrows
from engine.maps.hexes import generate
from engine.maps.scene import Army, Move, Owner, Scene

GRAPH = generate(24, 2, 0).graph
HERE = next(place for place in GRAPH.places if len(GRAPH.neighbours[place]) == 6)
ARMIES = [Army(HERE, 1, name, name=name) for name in "ABC"]


def drawn(moves):
    """Return each arrow's line, the middle of each counter, and the distance between two places."""
    painting = Painting(Scene(GRAPH, owners={1: Owner("Red", "red")}, armies=ARMIES, moves=moves), None)
    pieces, points, unit = painting.arrange([HERE]), painting.frame.layout.points, painting.frame.unit
    counters = {piece.armies[0].name: points[HERE] + piece.middle for piece in pieces[HERE] if piece.armies}
    return {move.army: line for move, line in arrows.courses(moves, points, pieces, unit)}, counters, unit


@pytest.mark.parametrize("there", GRAPH.neighbours[HERE])
def test_an_order_starts_at_its_own_counter(there):
    lines, counters, _ = drawn([Move([HERE, there], 1, True, name) for name in "CA"])
    assert {name: line[0] for name, line in lines.items()} == {name: counters[name] for name in "AC"}


@pytest.mark.parametrize("there", GRAPH.neighbours[HERE])
@pytest.mark.parametrize("pending", [True, False])
def test_arrows_on_one_road_lie_apart(there, pending):
    lines, _, unit = drawn([Move([HERE, there] if pending else [there, HERE], 1, pending, name) for name in "ABC"])
    far_ends = [line[-1 if pending else 0] for line in lines.values()]
    assert min(abs(one - other) for one, other in combinations(far_ends, 2)) > 0.15 * unit


@pytest.mark.parametrize("there", GRAPH.neighbours[HERE])
def test_an_arrow_does_not_end_under_another_armys_counter(there):
    lines, counters, unit = drawn([Move([there, HERE], 1, False, name) for name in "ABC"])
    heads = {name: tip + (back - tip) / abs(back - tip) * 0.1 * unit for name, (*_, back, tip) in lines.items()}
    gaps = [abs(head - counters[other]) for name, head in heads.items() for other in counters if other != name]
    assert min(gaps) > abs(counters["A"] - counters["B"]) / 2
