"""Smooth lines. Only their masks are drawn at twice the size, which is far cheaper than drawing the picture so."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures.map.box import Box


class Stencil:
    """Lines and shapes of one colour, within a box."""

    def __init__(self, box: Box) -> None:
        self.corner = round(box.low.real), round(box.low.imag)
        self.origin = complex(*self.corner)
        self.mask = Image.new("L", (2 * max(round(box.size.real), 1), 2 * max(round(box.size.imag), 1)))
        self.pen = ImageDraw.Draw(self.mask)

    def line(self, points: Sequence[complex], width: float, strength: int = 255, rounded: bool = True) -> None:
        self.pen.line(self._doubled(points), strength, round(2 * width))
        if rounded:
            self.dots(points, width / 2 - 0.25, strength)

    def dots(self, points: Iterable[complex], radius: float, strength: int = 255) -> None:
        for centre in self._doubled(points):
            self.pen.circle(centre, max(2 * radius, 0), strength)

    def shape(self, points: Iterable[complex]) -> None:
        self.pen.polygon(self._doubled(points), 255)

    def print(self, image: Image.Image, colour: str) -> None:
        image.paste(colour, self.corner, self.mask.reduce(2))

    def _doubled(self, points: Iterable[complex]) -> list[tuple[float, float]]:
        return pairs(2 * (point - self.origin) for point in points)


def pairs(points: Iterable[complex]) -> list[tuple[float, float]]:
    """Return points as Pillow takes them."""
    return [(point.real, point.imag) for point in points]


def stroke(image: Image.Image, points: Sequence[complex], width: float, colour: str, strength: int = 255) -> None:
    """Draw a short line. Each shape is traced once: hexes have few, and a map is drawn again and again."""
    start = points[0]
    shape = tuple(complex(round(point.real - start.real), round(point.imag - start.imag)) for point in points)
    mask, (left, top) = _traced(shape, round(width * 2) / 2, strength)
    image.paste(colour, (round(start.real) + left, round(start.imag) + top), mask)


@lru_cache(maxsize=512)
def _traced(points: tuple[complex, ...], width: float, strength: int) -> tuple[Image.Image, tuple[int, int]]:
    stencil = Stencil(Box.of(points, width / 2 + 1))
    stencil.line(points, width, strength, rounded=strength == 255)
    return stencil.mask.reduce(2), stencil.corner
