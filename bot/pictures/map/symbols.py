"""The symbols for kinds of place, marks and armies. Each is drawn on a square of 100, with y downward."""

import cmath
import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures.lettering import font
from bot.pictures.map.heraldry import ALARM, GOLD, INK, PAPER

FINE = 3
"""How many times larger a symbol is drawn than it is shown."""

Shape = tuple[float, ...]
"""Three numbers are a circle's centre and radius, four a rectangle's corners, and more a polygon's."""


def _star(points: int, outer: float, inner: float, y: float = 50) -> Shape:
    spokes = (cmath.rect(inner if step % 2 else outer, math.pi * (step / points - 0.5)) for step in range(2 * points))
    return tuple(value for spoke in spokes for value in (50 + spoke.real, y + spoke.imag))


def _mirrored(shape: Shape) -> Shape:
    return tuple(value if index % 2 else 100 - value for index, value in enumerate(shape))


SWORD = [(4, 4, 22, 8, 76, 64, 64, 76, 8, 22), (52, 80, 80, 52, 88, 60, 60, 88), (68, 77, 77, 68, 98, 89, 89, 98)]
WING = (50, 0, 58, 12, 58, 34, 100, 60, 100, 72, 58, 60, 56, 80, 72, 92, 72, 100, 50, 95)

# What is filled in, and what is then cut out of it.
SHAPES: dict[str, tuple[list[Shape], list[Shape]]] = {
    "base": ([(50, 50, 50)], [_star(5, 42, 17, 51)]),
    "capital": ([(8, 76, 0, 22, 28, 48, 50, 6, 72, 48, 100, 22, 92, 76), (8, 83, 92, 96)], []),
    "city": (
        [(0, 44, 28, 96), (33, 4, 67, 96), (72, 30, 100, 96)],
        [*((42, y, 58, y + 9) for y in (16, 36, 56)), (9, 56, 19, 66), (81, 42, 91, 52), (81, 62, 91, 72)],
    ),
    "town": ([(50, 10, 98, 54, 84, 54, 84, 96, 16, 96, 16, 54, 2, 54)], [(41, 64, 59, 96)]),
    "factory": (
        [(0, 96, 0, 56, 34, 34, 34, 56, 68, 34, 68, 56, 75, 56, 78, 4, 95, 4, 100, 96)],
        [(x, 68, x + 15, 80) for x in (12, 41, 70)],
    ),
    "fort": (
        [(8, 8, 92, 44), (18, 44, 82, 96)],
        [(27, 8, 40, 24), (60, 8, 73, 24), (39, 72, 61, 96), (50, 72, 11)],
    ),
    "wild": ([(50, 0, 78, 40, 65, 40, 92, 78, 58, 78, 58, 98, 42, 98, 42, 78, 8, 78, 35, 40, 22, 40)], []),
    "objective": ([(50, 6, 94, 50, 50, 94, 6, 50)], [(50, 50, 14)]),
    "battle": ([*SWORD, *map(_mirrored, SWORD)], []),
    "works": ([(2, 14, 98, 84)], [(24, 14, 39, 38), (61, 14, 76, 38), (26, 54, 74, 64)]),
    "riot": (
        [(50, 68, 32), (19, 62, 28, 28, 38, 42, 52, -4, 74, 34, 82, 64)],
        [(50, 82, 13), (38, 78, 52, 52, 63, 80)],
    ),
    "calamity": ([(66, 0, 16, 58, 44, 58, 34, 100, 86, 38, 56, 38)], []),
    "hq": ([(14, 0, 27, 100), (27, 4, 94, 4, 76, 31, 94, 58, 27, 58)], []),
    "looted": ([(50, 64, 36), (26, 2, 74, 2, 58, 34, 42, 34)], [(30, 23, 70, 29)]),
    "cut off": ([(6, 22, 22, 6, 94, 78, 78, 94), (94, 22, 78, 6, 6, 78, 22, 94)], []),
    "army": ([(12, 4, 88, 4, 88, 52, 76, 78, 50, 98, 24, 78, 12, 52)], []),
    "infantry": ([(50, 30, 25), (16, 30, 84, 39), (8, 98, 14, 72, 34, 61, 66, 61, 86, 72, 92, 98)], []),
    "mechanized": (
        [(15, 70, 15), (85, 70, 15), (15, 55, 85, 85), (18, 49, 26, 22, 58, 22, 68, 49), (58, 28, 100, 38)],
        [(x, 70, 6) for x in (18, 39, 61, 82)],
    ),
    "airborne": ([WING, _mirrored(WING)], []),
    "character": ([_star(5, 54, 23, 55)], []),
}
LETTERS = {"landing zone": "LZ", "large landing zone": "LZ+"}
BADGES = {
    "battle": (ALARM, PAPER),
    "cut off": (GOLD, INK),
    "riot": ("#ff8a1f", INK),
    "calamity": (INK, GOLD),
    "works": (INK, PAPER),
    "looted": (INK, PAPER),
}


@lru_cache(maxsize=512)
def silhouette(symbol: str, size: int) -> Image.Image:
    """Return a symbol as a mask."""
    side = size * FINE
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    for shapes, colour in zip(SHAPES[symbol], (255, 0), strict=True):
        for shape in shapes:
            numbers = [number * side / 100 for number in shape]
            if len(numbers) == 3:
                pen.circle(numbers[:2], numbers[2], colour)
            elif len(numbers) == 4:
                pen.rectangle(numbers, colour)
            else:
                pen.polygon(numbers, colour)
    return mask.reduce(FINE)


@lru_cache(maxsize=512)
def emblem(kind: str, size: int, ink: str) -> Image.Image:
    """Return the symbol for a kind of place or army, in one colour."""
    image = Image.new("RGBA", (size, size), ink)
    image.putalpha(silhouette(kind, size))
    return image


@lru_cache(maxsize=512)
def badge(mark: str, size: int) -> Image.Image:
    """Return a mark on its disc."""
    side = size * FINE
    ground, ink = BADGES.get(mark, (PAPER, INK))
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, side - 1, side - 1), ground, INK if ink == INK else PAPER, max(round(side / 16), 1))
    if letters := LETTERS.get(mark):
        pen.text((side / 2, side / 2), letters, ink, font(max(round(side / len(letters)), 1), bold=True), "mm")
    else:
        inner = max(round(side * 0.58), 1)
        image.paste(ink, ((side - inner) // 2,) * 2, silhouette(mark, inner))
    return image.reduce(FINE)
