"""What a drawn map shows, read from its pixels, its notes and its alt text."""

import io
import subprocess
import sys
from typing import get_args

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from bot import photos
from bot.pictures.lettering import Footnotes
from bot.pictures.map import Painting, draw
from bot.pictures.map.heraldry import ARMS, NEUTRAL, SEA, grant
from bot.pictures.map.labels import LEAST_ROOM, arrange
from engine.colours import COLOURS
from engine.game import Game
from engine.maps.graph import linked
from engine.maps.hexes import generate
from engine.maps.scene import Army, ArmyKind, Kind, Mark, Move, Owner, Scene, Site, picture
from tests.maps.pixels import opened, share_of, upload
from tests.maps.scenes import countryside, hex_war
from tests.support.refusals import not_found, refuses

OWNERS = {number: Owner(colour.title(), colour) for number, colour in enumerate(COLOURS)}
RED, BLUE = 0, 1
ROAD = linked({"Ash": ["Birch"], "Birch": ["Cedar"], "Cedar": []})
SKIRMISH = Scene(
    ROAD,
    "Week 2",
    {RED: OWNERS[RED], BLUE: OWNERS[BLUE]},
    {"Ash": Site(RED, "base"), "Birch": Site(RED, "city", ["battle"], "50")},
    [Army("Birch", RED, "R1", "infantry"), Army("Birch", BLUE, "B1", "airborne", True, "The Hawks")],
    [Move(["Cedar", "Birch"], BLUE)],
    {"figure": "worth"},
)

names = st.text("Wil -éЖω東", min_size=1, max_size=32).map(str.strip).filter(bool)
owners = st.sampled_from(list(OWNERS))
marks = st.lists(st.sampled_from(get_args(Mark)), max_size=8)
sites = st.builds(
    Site, st.none() | owners, st.sampled_from([None, *get_args(Kind)]), marks, st.text("19/東", max_size=12)
)


def armies_at(places):
    army = st.builds(
        Army, places, owners, st.text("W1東", max_size=8), st.sampled_from(get_args(ArmyKind)), st.booleans()
    )
    return st.lists(army, max_size=12)


@st.composite
def scenes(pick):
    places = pick(st.lists(names, min_size=1, max_size=10, unique=True))
    place = st.sampled_from(places)
    links = {name: [near for near in pick(st.lists(place, max_size=3)) if near != name] for name in places}
    axis = st.sampled_from([0, 0.001, 1, 2, 3, 50, 100, -40, 1e7])
    points = pick(
        st.just([]) | st.lists(st.tuples(axis, axis), min_size=len(places), max_size=len(places), unique=True)
    )
    moves = st.lists(st.builds(Move, st.lists(place, max_size=4), owners, st.booleans()), max_size=3)
    return Scene(
        linked(links, dict(zip(places, points, strict=False))),
        pick(st.just("") | names),
        OWNERS,
        pick(st.dictionaries(place, sites)),
        pick(armies_at(place)),
        pick(moves),
        around=pick(st.none() | place),
        span=pick(st.sampled_from([None, (100, 100), (4000, 3)])),
    )


@settings(max_examples=40)
@given(scenes(), st.sampled_from([None, (800, 400), (3, 1600), (1600, 1)]))
def test_any_scene_is_drawn_within_the_limits(scene, background):
    drawing = draw(scene, background and photos.shrink(upload(background)))
    width, height = Image.open(io.BytesIO(drawing.content)).size
    assert 1200 <= width <= 3200
    assert height < 2.5 * width
    assert len(drawing.content) < 8 * 2**20


@given(names, sites, armies_at(st.just("")), st.integers(LEAST_ROOM, 374))
def test_what_is_written_at_a_place_keeps_to_its_circle_and_clear_of_itself(name, site, armies, room):
    inked = np.zeros((2 * room, 2 * room), int)
    for image, left, top, _ in arrange(name, site, armies, grant(OWNERS), room, Footnotes()):
        mask = np.asarray(image if image.mode == "L" else image.getchannel("A")) > 128
        inked[room + top :, room + left :][: image.height, : image.width] += mask
    rows, columns = np.nonzero(inked)
    assert np.hypot(rows + 0.5 - room, columns + 0.5 - room).max(initial=0) <= room / 2 + 1
    assert inked.max() <= 1


@pytest.mark.parametrize("sides", range(2, 9))
def test_no_two_places_circles_overlap(sides):
    frame = Painting(Scene(generate(75, sides).graph), None).frame
    points = frame.layout.points
    for place, point in points.items():
        assert all(frame.room(place) + frame.room(p) <= 2.001 * abs(point - points[p]) for p in points if p != place)


def test_land_takes_its_owners_colour_and_the_picture_is_opaque():
    world = generate(20, 2)
    scene = Scene(world.graph, "", OWNERS, dict.fromkeys(world.shares[0], Site(RED)))
    drawing = draw(scene, None)
    assert not Image.open(io.BytesIO(drawing.content)).has_transparency_data
    assert share_of(opened(drawing.content), ARMS["red"].land) > 0.1
    assert share_of(opened(drawing.content), NEUTRAL.land) > 0.1
    assert share_of(opened(drawing.content), ARMS["blue"].land) < 0.01


def test_everything_that_can_stand_on_a_map_changes_the_map_itself_in_its_own_way():
    bare = Scene(generate(7, 2).graph, owners={RED: OWNERS[RED]})
    here, there = bare.graph.places[:2]
    at_here = [Site(RED), Site(figure="5"), *(Site(kind=kind) for kind in get_args(Kind))]
    at_here += [Site(marks=[mark]) for mark in get_args(Mark)]
    variants = [bare, *(replace(bare, sites={here: site}) for site in at_here)]
    variants += [replace(bare, armies=[Army(here, RED, kind=kind)]) for kind in get_args(ArmyKind)]
    variants += [replace(bare, armies=[Army(here, RED, cut_off=True)])]
    variants += [replace(bare, moves=[Move([here, there], RED, pending)]) for pending in (False, True)]
    paintings = [Painting(scene, None) for scene in variants]
    assert len({hash(painting.paint().crop((0, 0, *painting.frame.size)).tobytes()) for painting in paintings}) == len(
        variants
    )


def test_only_names_that_the_font_lacks_get_a_number_and_a_line():
    places = ["Αθήνα", "Київ", "Đà Nẵng", "東京"]
    scene = Scene(linked(dict.fromkeys(places, ())), owners={1: Owner("🐉 Dragons", "red")})
    assert draw(scene, None).notes == ["#1 is 🐉 Dragons · #2 is 東京"]


def test_a_large_map_says_how_to_look_closer_and_a_close_look_is_legible():
    scene = hex_war(600)
    assert "around" in draw(scene, None).notes[0]
    close = replace(scene, around=scene.graph.places[300])
    frame = Painting(close, None).frame
    assert {close.around, *scene.graph.neighbours[close.around]} <= set(frame.shown(0))
    assert len(frame.shown(0)) < 40
    assert frame.room(close.around) > frame.size[0] / 6
    assert not draw(close, None).notes


@pytest.mark.parametrize("graph", [generate(300, 3).graph, countryside(75, coordinates=False)], ids=["hexes", "links"])
def test_a_close_look_holds_the_place_and_its_neighbours_and_on_a_coast_leans_inland(graph):
    in_view = {place: Painting(Scene(graph, around=place), None).frame.shown(-100) for place in graph.places[::3]}
    assert all({place, *graph.neighbours[place]} <= set(shown) for place, shown in in_view.items())
    cape = min(in_view, key=lambda place: len(in_view[place]))
    assert share_of(opened(draw(Scene(graph, around=cape), None).content), SEA) < 0.2


@pytest.mark.parametrize(("span", "spot"), [((800, 400), (200, 100)), ((100, 100), (25, 25))])
def test_places_stand_on_a_background_where_their_coordinates_say(span, spot):
    points = {"Mill": spot, "Ford": (3 * spot[0], 3 * spot[1])}
    scene = Scene(linked({"Mill": ["Ford"], "Ford": []}, points), sites={"Mill": Site()}, span=span)
    background = photos.shrink(upload())
    frame = Painting(scene, Image.open(io.BytesIO(background))).frame
    assert frame.size == (1600, 800)
    assert frame.layout.points == pytest.approx({"Mill": 400 + 200j, "Ford": 1200 + 600j})
    assert share_of(opened(draw(scene, background).content), "magenta") > 0.7


def test_an_order_that_leads_far_out_of_a_close_look_is_drawn_to_the_edge():
    graph = linked({"Mill": ["Moon"], "Moon": [], "Ford": []}, {"Mill": (0, 0), "Ford": (0, 0.001), "Moon": (1e7, 0)})
    scene = Scene(graph, owners=OWNERS, moves=[Move(["Mill", "Moon"], BLUE, pending=True)], around="Ford")
    image = opened(draw(scene, photos.shrink(upload())).content)
    assert share_of(image.crop((image.width - 100, 0, *image.size)), ARMS["blue"].bold) > 0


def test_a_scene_draws_the_same_after_json_and_when_drawn_again():
    busy = [hex_war(20, sides, 6, seed=sides) for sides in (2, 3, 4, 5)]
    together = [draw(msgspec.json.decode(msgspec.json.encode(scene)), None) for scene in busy]
    assert together == [draw(scene, None) for scene in busy]


def test_the_font_is_found_without_importing_matplotlib():
    script = "import sys, bot.pictures.map as m; m.labels.can_draw('A'); sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_alt_text_tells_how_things_stand():
    assert picture(Game(settings=None), SKIRMISH, "map").alt == (
        "Week 2: a map of 3 places. Red holds 2 and Blue holds none. Battle at Birch. Cut off at Birch. "
        "Red has forces at Birch. Blue has forces at Birch. Move: Cedar to Birch."
    )
    assert len(picture(Game(settings=None), hex_war(600, 8, 200), "map").alt) <= 1024


def test_the_alt_text_of_a_close_look_tells_what_is_there_and_next_to_it():
    assert picture(Game(settings=None), SKIRMISH, "map", "bir").alt == (
        "Week 2: the map around Birch. Birch (held by Red, City, Battle, worth 50, Infantry R1 of Red, "
        "The Hawks of Blue cut off). Next to it: Ash (held by Red, Base); Cedar (Neutral)."
    )
    with refuses(not_found("Yew")):
        picture(Game(settings=None), SKIRMISH, "map", "Yew")


def test_an_upload_is_shrunk_onto_white_and_remembers_its_size():
    photo = photos.shrink(upload((2000, 500), (0, 0, 0, 0), "RGBA"))
    assert Image.open(io.BytesIO(photo)).size == (1600, 400)
    assert Image.open(io.BytesIO(photo)).getpixel((5, 5)) == (255, 255, 255)
    assert photos.original_size(photo) == (2000, 500)


def test_a_photo_taken_on_its_side_is_measured_upright():
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.new("L", (6400, 3200)).save(file, "JPEG", exif=exif)
    assert photos.original_size(photos.shrink(file.getvalue())) == (3200, 6400)
