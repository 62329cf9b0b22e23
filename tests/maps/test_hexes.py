"""Generated maps: their size, their names and their fairness."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.maps.graph import MOST_PLACES
from engine.maps.hexes import generate, smallest_size
from engine.names import key
from engine.refusal import Refusal

SIDES = range(2, 9)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(SIDES), st.integers(0, 120), st.integers(0, 999))
def test_the_map_looks_the_same_from_every_home(sides, extra, seed):
    size = smallest_size(sides) + extra
    world = generate(size, sides, seed)
    graph = world.graph
    assert size <= len(graph.places) < size + sides
    assert len(graph.parts()) == 1
    shared_out = [place for share in world.shares for place in share]
    assert len(set(shared_out)) == len(shared_out)
    assert set(shared_out) <= set(graph.places)

    rank = {place: index for share in world.shares for index, place in enumerate(share)}
    outlooks = []
    for share in world.shares:
        steps = graph.distances(share[0])
        everything = sorted((steps[p], rank.get(p, -1), len(graph.neighbours[p])) for p in graph.places)
        outlooks.append(([steps[place] for place in share], everything))
    assert all(outlook == outlooks[0] for outlook in outlooks)
    assert not set(world.homes) & set(graph.neighbours[world.homes[0]])


@pytest.mark.parametrize("sides", SIDES)
def test_features_lie_as_far_from_one_home_as_from_another(sides):
    world = generate(75, sides)
    features = world.spread(3)
    assert len({*world.homes, *(place for places in features for place in places)}) == 4 * sides
    for places in features:
        assert len({world.graph.distances(home)[place] for home, place in zip(world.homes, places, strict=True)}) == 1


def test_a_small_map_gives_the_features_that_it_has_room_for():
    assert len(generate(8, 2).spread(10)) == 3


@pytest.mark.parametrize("sides", SIDES)
def test_neighbours_lie_side_by_side(sides):
    graph = generate(200, sides).graph
    for place, neighbours in graph.neighbours.items():
        assert all(0.7 < math.dist(graph.points[place], graph.points[near]) < 1.25 for near in neighbours)


@pytest.mark.parametrize("sides", [2, 7])
def test_the_largest_map_has_distinct_short_names(sides):
    places = generate(MOST_PLACES, sides).graph.places
    assert MOST_PLACES - sides < len({key(place) for place in places}) == len(places) <= MOST_PLACES
    assert max(map(len, places)) <= 10


def test_the_seed_alone_decides_the_map():
    assert generate(40, 3, seed=5) == generate(40, 3, seed=5) != generate(40, 3, seed=6)


@pytest.mark.parametrize(("size", "sides", "words"), [(6, 2, "7 to 2000"), (2001, 2, "7 to 2000"), (75, 9, "2 to 8")])
def test_impossible_maps_are_refused(size, sides, words):
    with pytest.raises(Refusal, match=words):
        generate(size, sides)
