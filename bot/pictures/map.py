"""Draws a map's scene."""

import cmath
import io
import math
from typing import Any

import msgspec
from PIL import Image, ImageDraw

from bot.pictures import Drawing
from bot.pictures.lettering import Footnotes, font
from engine.colours import COLOURS
from engine.maps.scene import Scene, Site

WIDTH = 800


def draw(data: Any, background: bytes | None) -> Drawing:
    scene = msgspec.convert(msgspec.to_builtins(data), Scene, str_keys=True)
    graph, footnotes = scene.graph, Footnotes()
    ring = {place: cmath.rect(1, math.tau * i / len(graph.places)) for i, place in enumerate(graph.places)}
    points = {place: complex(*point) for place, point in graph.points.items()} or ring
    centre = sum(points.values()) / len(points)
    scale = 0.45 * WIDTH / (max(abs(point - centre) for point in points.values()) or 1)
    image = Image.new("RGB", (WIDTH, WIDTH), "#1d2b3a")
    pen = ImageDraw.Draw(image)
    for place, point in points.items():
        at = (point - centre) * scale + complex(WIDTH, WIDTH) / 2
        owner = scene.sites.get(place, Site()).owner
        colour = "#999999" if owner is None else f"#{COLOURS[scene.owners[owner].colour].rgb:06x}"
        pen.circle((at.real, at.imag), 8, colour)
        pen.text((at.real, at.imag + 10), footnotes.label(place), "white", font(12), "mt")
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=1)
    return Drawing(output.getvalue(), footnotes.lines)
