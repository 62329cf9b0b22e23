"""Lists, links and sections as people lay them out. No filled cell is dropped without a word."""

import pytest

from bot.sheets import kinds, reader
from engine.maps.sheets import read_graph

LINKS = {("Ash", "Birch"), ("Ash", "Cedar"), ("Birch", "Cedar"), ("Birch", "Dale"), ("Cedar", "Dale")}
MAPS = {
    "a cell each": "name,kind,neighbours,,\nAsh,base,Birch,Cedar,\nBirch,,Cedar,Dale,\nCedar,,Dale,,\nDale,base,,,",
    "past the header": "name,kind,neighbours\nAsh,base,Birch,Cedar\nBirch,,Cedar,Dale\nCedar,,Dale\nDale,base",
    "numbered": "name,Neighbour 1,Neighbour 2,kind\nAsh,Birch,Cedar,base\nBirch,Cedar,Dale,\nCedar,Dale,,\nDale,,,base",
    "a link to a row": "name,kind,link\nAsh,base,Birch\nash,,Cedar\nBirch,,Cedar\nBirch,,Dale\nCedar,,Dale\nDale,base,",
    "from and to": "From,To,Kind\nAsh,Birch,\nAsh,Cedar,Base\nBirch,Cedar,\nDale,Birch,base\nDale,Cedar,base",
}
MAPS["source and target"] = MAPS["from and to"].replace("From,To", "Source,Target")


def read(text, kind):
    return reader.read(text if isinstance(text, bytes) else text.encode(), kinds()[kind])


@pytest.mark.parametrize("layout", MAPS)
def test_a_map_keeps_all_five_links(layout):
    reading = read(MAPS[layout], "map")
    assert not reading.problems
    neighbours = read_graph(reading.rows).neighbours
    assert {(one, other) for one in neighbours for other in neighbours[one] if one < other} == LINKS
    assert {row.cells["name"] for row in reading.rows if row.cells["kind"] == "base"} == {"Ash", "Dale"}


def test_a_place_that_is_only_linked_to_is_named():
    assert "Places with no row of their own: Cedar." in read(MAPS["from and to"], "map").notes


def test_rows_of_one_place_that_contradict_each_other_are_refused():
    [problem] = read("name,kind,link\nAsh,base,Birch\nAsh,city,Birch\nBirch,base,", "map").problems
    assert (problem.row, problem.text) == (3, "“Ash” is also the name in row 2.")


def test_a_cell_under_no_heading_is_named():
    reading = read("name,,price,category\nT-55,old,50,tank\nT-72,,90,tank", "prices")
    assert not reading.problems
    assert "Left out for want of a heading, some cells of: row 2." in reading.notes


def test_a_section_row_is_no_error_and_gives_its_rows_their_category():
    text = "name,price,category,type\nOdds and ends,,,\nWire,1,wire,\nTanks,,,\nT-55,50,,\nBMP-1,40,IFVs,"
    reading = read(text, "prices")
    assert not reading.problems
    assert [row.cells["category"] for row in reading.rows] == ["wire", "tank", "ifv"]
    assert "Left out as a section's title: rows 2 and 4." in reading.notes


def test_sections_can_take_the_place_of_the_category_column():
    reading = read("unit,price\nTanks,\nT-55,50\nInfantry trucks,\nUral,5", "prices")
    assert (reading.problems, [row.cells["category"] for row in reading.rows]) == ([], ["tank", "truck"])
    [problem] = read("unit,price\nT-55,50\nInfantry trucks,\nUral,5", "prices").problems
    assert (problem.row, problem.column) == (1, "category")


def test_a_unit_without_a_price_is_not_taken_for_a_title():
    [problem] = read("name,price,category\nTanks\nT-55,50\nT-62\nT-72,90", "prices").problems
    assert (problem.row, problem.column) == (4, "price")


def test_accents_in_a_list_alone_are_asked_about():
    assert "“Vìž”" in read("name,kind,neighbours\nAsh,base,Věž\nVez,base,".encode("cp1250"), "map").doubt


def test_a_category_can_be_spelt_as_the_shop_heads_it():
    reading = read("name,price,category\nT-55,50,Tanks\nUral,5,Infantry trucks\nBM-21,90,rocket artillery", "prices")
    assert [row.cells["category"] for row in reading.rows] == ["tank", "truck", "rocket"]
    [problem] = read("name,price,category\nUral,5,Infantry truks", "prices").problems
    assert "Did you mean truck" in problem.text
