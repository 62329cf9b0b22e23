"""Where places are put, with coordinates or without."""

import statistics
from itertools import combinations

import pytest

from bot.pictures.map.layout import lay_out
from bot.pictures.map.regions import territory, unbordered
from engine.maps.gazetteer import place_names
from engine.maps.graph import Graph, linked
from engine.maps.hexes import generate
from tests.maps.scenes import countryside

NAMES = place_names(120)
SHAPES = {
    "pair": linked({"A": ["B"], "B": []}),
    "chain": linked({name: NAMES[index + 1 : index + 2] for index, name in enumerate(NAMES)}),
    "ring": linked({name: [NAMES[index - 1]] for index, name in enumerate(NAMES)}),
    "star": linked({name: NAMES[:1] * bool(index) for index, name in enumerate(NAMES)}),
    "tree": linked({name: [NAMES[(index - 1) // 3]] * bool(index) for index, name in enumerate(NAMES)}),
    "all linked": linked({name: NAMES[:index] for index, name in enumerate(NAMES[:30])}),
    "no links": linked(dict.fromkeys(NAMES, ())),
    "one far off": linked(dict.fromkeys(NAMES, ()), {n: (i % 9, i // 9 if i else 1e7) for i, n in enumerate(NAMES)}),
    "a crowded town": linked(
        dict.fromkeys(NAMES, ()), {n: (i**3 * (-1) ** i, i % 7 * i**2) for i, n in enumerate(NAMES)}
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_place_gets_room_whatever_the_maps_shape(shape):
    layout = lay_out(SHAPES[shape])
    assert min(abs(a - b) for a, b in combinations(layout.points.values(), 2)) > 0.55 * layout.unit


@pytest.mark.parametrize("size", [20, 75, 300])
def test_hexes_are_put_back_together_from_their_neighbours_alone(size):
    graph = Graph(generate(size, 2).graph.neighbours)
    layout = lay_out(graph)
    for place, neighbours in graph.neighbours.items():
        assert set(layout.near[place][: len(neighbours)]) == set(neighbours)


def test_most_links_of_an_uneven_map_become_borders():
    graph = countryside(100, coordinates=False)
    layout = lay_out(graph)
    lands = {place: territory(place, layout, graph, has_links=True) for place in graph.places}
    links = sum(map(len, graph.neighbours.values())) / 2
    assert len(unbordered(graph, lands, layout.unit)) < 0.15 * links


def test_every_link_is_a_border_or_a_road_and_no_other_places_touch():
    graph = countryside(60, seed=3)
    layout = lay_out(graph)
    lands = {place: territory(place, layout, graph, has_links=True) for place in graph.places}
    touching = {frozenset((place, across)) for place, land in lands.items() for across, _ in land if across}
    roads = set(map(frozenset, unbordered(graph, lands, layout.unit)))
    assert touching | roads == {frozenset((a, b)) for a, neighbours in graph.neighbours.items() for b in neighbours}


def test_coordinates_keep_the_maps_shape():
    graph = countryside(60)
    points = lay_out(graph).points
    given, drawn = zip(*((complex(*graph.points[place]), points[place]) for place in graph.places), strict=True)
    assert statistics.correlation([p.real for p in given], [p.real for p in drawn]) > 0.99
    assert statistics.correlation([p.imag for p in given], [p.imag for p in drawn]) > 0.99
