"""A dark table with index cards on it, for the pictures that show cards."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures.lettering import Footnotes, length, line_of

TABLE, SHADOW, PAPER, RULING = "#2b2d31", "#1c1d20", "#fdf9ec", "#c8dbeb"
INK, PENCIL, CHALK, ALARM = "#26262e", "#686874", "#f2f3f5", "#c4281b"
TALLEST, OVERHANG = 2000, 8
SMALLEST_SCALE = 0.6
"""A table that is still taller than TALLEST is drawn smaller, but never too small to read."""


class Table:
    """The picture as it is being drawn. Its methods take lengths at full size."""

    def __init__(self, width: int, height: int) -> None:
        self.scale = max(SMALLEST_SCALE, min(1, TALLEST * 10 // height / 10))
        self.image = Image.new("RGB", self.scaled(width, height), TABLE)
        self.pen = ImageDraw.Draw(self.image)
        self.footnotes = Footnotes()

    def scaled(self, x: int, y: int) -> tuple[int, int]:
        return round(x * self.scale), round(y * self.scale)

    def box(self, left: int, top: int, right: int, bottom: int, colour: str, radius: int = 0) -> None:
        self.pen.rounded_rectangle((*self.scaled(left, top), *self.scaled(right, bottom)), radius * self.scale, colour)

    def swatch(self, left: int, middle: int, colour: str) -> None:
        self.box(left - 1, middle - 15, left + 29, middle + 15, PENCIL, 8)
        self.box(left + 1, middle - 13, left + 27, middle + 13, colour, 6)

    def blank_card(self, left: int, top: int, right: int, bottom: int, colour: str, heading: int, row: int) -> None:
        self.box(left + 3, bottom - 20, right + 3, bottom + 6, SHADOW, 10)
        self.box(right - 20, top + 6, right + 3, bottom, SHADOW, 10)
        self.box(left, top, right, bottom, PAPER, 10)
        self.box(left, top + heading - 6, right, top + heading, colour)
        for y in range(top + heading + row, bottom, row):
            self.box(left, y, right, y + 1, RULING)

    def write(self, text: str, x: int, middle: int, room: int, size: int, colour: str, bold: bool = False) -> None:
        mask = _line(text, *self.scaled(room, size), bold)
        x, middle = self.scaled(x, middle)
        self.pen.bitmap((x - OVERHANG - 1, middle - mask.height // 2), mask, colour)


@lru_cache(maxsize=512)
def _line(text: str, room: int, size: int, bold: bool) -> Image.Image:
    """Return a line as a mask. To fit its room it is made a little smaller, or else cut short."""
    if (whole := length(text, size, bold)) > room:
        size = max(size * 3 // 4, int(size * room / whole) - 1)
        while length(text, size, bold) > room and len(text) > 2:
            text = text[:-2].rstrip() + "…"
    return line_of(text, size, bold, OVERHANG)
