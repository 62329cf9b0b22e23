"""Ways across a map, and reading one from a sheet."""

import msgspec
import pytest

from engine.maps.graph import Graph, linked
from engine.maps.sheets import check_map, read_graph
from engine.refusal import Refusal
from engine.sheets import Row

# Ash - Birch - Cedar - Dale
#  |                     |
# Elm - Fir - Gorse - Hazel      Isle
WOOD = linked(
    {
        "Ash": ["Birch", "Elm"],
        "Birch": ["Cedar", "Ash"],
        "Cedar": ["Dale"],
        "Dale": [],
        "Elm": ["Fir"],
        "Fir": ["Gorse"],
        "Gorse": ["Hazel"],
        "Hazel": ["Dale"],
        "Isle": [],
    }
)


def test_a_link_works_both_ways_and_counts_once():
    assert WOOD.neighbours["Dale"] == ("Cedar", "Hazel")
    assert WOOD.neighbours["Ash"] == ("Birch", "Elm")


def test_distances_stop_at_the_limit():
    assert WOOD.distances("Ash", 2) == {"Ash": 0, "Birch": 1, "Elm": 1, "Cedar": 2, "Fir": 2}


def test_a_path_is_the_shortest_that_is_open():
    assert WOOD.path("Ash", "Dale") == ["Ash", "Birch", "Cedar", "Dale"]
    assert WOOD.path("Ash", "Dale", lambda place: place != "Cedar") == ["Ash", "Elm", "Fir", "Gorse", "Hazel", "Dale"]
    assert WOOD.path("Ash", "Dale", lambda place: place not in ("Cedar", "Fir")) is None
    assert WOOD.path("Ash", "Isle") is None
    assert WOOD.path("Ash", "Ash") == ["Ash"]


def test_the_ends_of_a_path_need_not_be_passable():
    assert WOOD.path("Ash", "Cedar", lambda place: place == "Birch") == ["Ash", "Birch", "Cedar"]


def test_what_is_reachable_lies_along_passable_places():
    assert WOOD.reachable(["Ash", "Isle"], {"Elm", "Fir", "Dale"}.__contains__) == {"Ash", "Isle", "Elm", "Fir"}


def test_a_place_is_found_as_typed():
    assert [WOOD.find(text) for text in ("GORSE", "ced", "élm")] == ["Gorse", "Cedar", "Elm"]
    with pytest.raises(Refusal, match=r"no territory called “Hazle”\. Did you mean Hazel"):
        WOOD.find("Hazle", "territory")


def test_a_graph_survives_the_shelf():
    assert msgspec.json.decode(msgspec.json.encode(WOOD), type=Graph) == WOOD


def sheet(*lines):
    padded = ((*line, None, None)[:4] for line in lines)
    cells = ({"name": name, "neighbours": near.split(), "x": x, "y": y} for name, near, x, y in padded)
    return [Row(number, row) for number, row in enumerate(cells, start=2)]


def test_a_sheet_may_spell_a_neighbour_loosely_and_give_a_link_once():
    rows = sheet(("Évreux", "caen", 0, 0), ("Caen", "", 3, 0), ("Rouen", "EVREUX", 0, 4.5))
    assert not list(check_map(rows))
    graph = read_graph(rows)
    assert graph.neighbours == {"Évreux": ("Caen", "Rouen"), "Caen": ("Évreux",), "Rouen": ("Évreux",)}
    assert graph.points == {"Évreux": (0, 0), "Caen": (3, 0), "Rouen": (0, 4.5)}


def test_a_sheet_without_a_neighbours_column_needs_no_links():
    rows = [Row(2, {"name": "Mill", "x": None, "y": None}), Row(3, {"name": "Ford", "x": None, "y": None})]
    assert not list(check_map(rows))
    assert read_graph(rows) == Graph({"Mill": (), "Ford": ()})


@pytest.mark.parametrize(
    ("lines", "row", "column", "words"),
    [
        ([("Caen", "Rouen"), ("Rouen", ""), ("caen", "Rouen")], 4, "name", "also the name in row 2"),
        ([("Caen", "Roen"), ("Rouen", "")], 2, "neighbours", "No row is named “Roen”. Did you mean Rouen?"),
        ([("Caen", "Caen Rouen"), ("Rouen", "")], 2, "neighbours", "its own neighbour"),
        ([("Caen", "Rouen " * 41), ("Rouen", "")], 2, "neighbours", "40 neighbours at most, and this one has 41"),
        ([("Sark", ""), ("Caen", "Rouen"), ("Rouen", "")], 2, "neighbours", "No way leads from Caen to Sark"),
        ([("Caen", "Rouen", 1, 1), ("Rouen", "")], 3, "x", "for every place, or for none"),
        ([("Caen", "Rouen", 1, 1), ("Rouen", "", 2)], 3, "y", "for every place, or for none"),
        ([("Caen", "Rouen", 1, 1), ("Rouen", "", 1, 1)], 3, "x", "Row 2 has the same x and y"),
    ],
)
def test_each_fault_in_a_sheet_is_named_once_with_its_cell(lines, row, column, words):
    [problem] = check_map(sheet(*lines))
    assert (problem.row, problem.column) == (row, column)
    assert words in problem.text
