"""Names in other scripts. The host's font is made here, so that no test depends on what is installed."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.axes import Axes
from PIL import Image, features

from bot import pictures
from bot.pictures.lettering import can_draw, length, line_of
from engine.charts import Chart, Curve
from engine.maps.graph import linked
from engine.maps.scene import Owner, Scene
from engine.reports import Picture


@pytest.fixture
def _block_font(tmp_path, monkeypatch):
    """A host whose one sound font draws 龍 and ก as a solid block, one em wide."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (1000, 800), (1000, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap({ord("龍"): "block", ord("ก"): "block"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "block": (1000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular"})
    builder.setupPost()
    builder.save(tmp_path / "block.ttf")
    (tmp_path / "a.ttf").write_bytes(b"damaged")
    monkeypatch.setenv("FONT_FOLDERS", str(tmp_path))


def chart_of(*names):
    return Picture("chart", Chart(1, {"Points": [Curve(name, "red", [0, 1]) for name in names]}, "round"), "")


@pytest.mark.usefixtures("_block_font")
def test_a_name_is_set_in_the_hosts_font_where_ours_lacks_it():
    assert length("龍 A", 50) == pytest.approx(50 + length(" A", 50), abs=1)
    assert line_of("龍 A", 50).crop((3, 14, 49, 49)).getextrema() == (255, 255)


@pytest.mark.usefixtures("_block_font")
def test_only_a_name_that_no_font_has_gets_a_number():
    scene = Scene(linked({"龍": (), "城": ()}), owners={1: Owner("龍 Army", "red")})
    assert pictures.draw(Picture("map", scene, ""), None).notes == ["#1 is 城"]
    one, two = (pictures.draw(chart_of(name, "城"), None) for name in ("龍", "龍龍"))
    assert one.notes == two.notes == ["#1 is 城"]
    ink = [Image.open(io.BytesIO(drawing.content)).convert("L").histogram()[:60] for drawing in (one, two)]
    assert sum(ink[1]) - sum(ink[0]) > 300


@pytest.mark.usefixtures("_block_font")
@pytest.mark.parametrize("shapes", [True, False])
def test_scripts_that_join_or_run_back_are_drawn_only_if_pillow_can_shape_them(monkeypatch, shapes):
    monkeypatch.setattr(features, "check_feature", lambda name: shapes)
    assert [can_draw(name) for name in ("龍", "ก", "חיפה", "חיפה 龍")] == [True, shapes, shapes, False]


@pytest.mark.skipif(not features.check_feature("raqm"), reason="Pillow has no FriBiDi here")
def test_hebrew_runs_from_right_to_left():
    line = line_of("לי", 100)
    # Lamed, the first letter, is the only one that stands above the rest.
    assert line.crop((0, 0, line.width, 40)).getbbox()[0] >= length("\N{HEBREW LETTER YOD}", 100)


def test_each_of_64_factions_has_its_own_marker_on_the_chart(monkeypatch):
    lines, plot = [], Axes.plot
    monkeypatch.setattr(Axes, "plot", lambda *args, **style: lines.extend(plot(*args, **style)) or lines[-1:])
    pictures.draw(chart_of(*map(str, range(64))), None)
    assert len({(line.get_marker(), line.get_fillstyle()) for line in lines}) == 64
