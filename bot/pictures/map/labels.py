"""What is written at each place: its symbols above its name, and its armies below.

All of it stays within a circle that reaches halfway to the closest other place, so nothing can collide.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from bot.pictures.lettering import Footnotes, can_draw
from bot.pictures.map.heraldry import Arms
from bot.pictures.map.pieces import counter, tag
from bot.pictures.map.symbols import badge, emblem
from bot.pictures.map.typesetting import NARROW, breadth, lettered
from engine.maps.scene import Army, Site

# In diameters of the circle.
NAME_SIZE = 0.185
NAME_WIDTH = 0.89
ROW_HEIGHT = 0.27

LEAST_ROOM = 30
SMALLEST_TYPE = 10
NARROWEST = 0.72
MOST_COUNTERS = 3

Row = Callable[[int], Sequence[Image.Image]]
"""Makes a row of pieces at some height."""


class Piece(NamedTuple):
    """An image, and its top left corner as measured from the place. Lettering is a mask."""

    image: Image.Image
    left: int
    top: int
    armies: Sequence[Army] = ()
    """Those that it stands for, if it is a counter."""

    @property
    def middle(self) -> complex:
        return complex(self.left + self.image.width / 2, self.top + self.image.height / 2)


def arrange(
    name: str, site: Site, armies: Sequence[Army], arms: Mapping[int | None, Arms], room: float, footnotes: Footnotes
) -> list[Piece]:
    """Return the pieces for one place, within a circle `room` pixels across."""
    lines = (_name(name, room) if can_draw(name) else None) or _name(footnotes.number(name), room, smallest=1) or []
    pitch = round(lines[0].height * 0.8) if lines else 0
    half = pitch * len(lines) // 2
    pieces = [
        Piece(line, -line.width // 2, -half + pitch * index + (pitch - line.height) // 2)
        for index, line in enumerate(lines)
    ]
    if site.kind or site.marks or site.figure:
        pieces += _row(lambda height: _symbols(site, arms[site.owner].ink, height), room, half, above=True)
    if armies:
        stacks = _stacks(armies)
        counters = _row(lambda height: list(_counters(stacks, arms, height)), room, half + 1, above=False)
        pieces += [piece._replace(armies=stack) for piece, stack in zip(counters, stacks, strict=False)]
    return pieces


def put(image: Image.Image, pieces: Sequence[Piece], at: complex, ink: str, halo: str | None) -> None:
    """Put a place's pieces on the map. A halo keeps lettering clear of whatever runs beneath."""
    placed = [(piece.image, round(at.real) + piece.left, round(at.imag) + piece.top) for piece in pieces]
    for part, x, y in placed:
        if part.mode == "L" and halo:
            spread = max(part.height // 14, 1)
            blur = part.crop((-spread, 0, part.width + spread, part.height)).filter(ImageFilter.BoxBlur(spread))
            image.paste(halo, (x - spread, y), ImageChops.add(blur, blur, scale=0.25))
    for part, x, y in placed:
        image.paste(ink if part.mode == "L" else part, (x, y), part)


@lru_cache(maxsize=512)
def _name(name: str, room: float, smallest: int = SMALLEST_TYPE) -> list[Image.Image] | None:
    """Return a name on one line or two, in the largest type that fits, or None if that is too small to read."""
    full = max(round(NAME_SIZE * room), SMALLEST_TYPE)
    settings = [([name], full)]
    if breaks := [match.end() for match in re.finditer(r"[ -](?=.)", name)]:
        middle = min(breaks, key=lambda index: abs(2 * index - len(name)))
        settings.append(([name[:middle].rstrip(), name[middle:]], round(full * 0.82)))
    best: tuple[int, list[str], float] = (0, [], 0)
    for lines, most in settings:
        filling = (NAME_WIDTH * room - 2) / (max(map(breadth, lines)) or 1)
        if (size := min(most, int(filling / NARROWEST))) > best[0]:
            best = size, lines, min(NARROW, filling / size)
    size, lines, narrow = best
    return [lettered(line, size, narrow) for line in lines] if size >= smallest else None


def _row(make: Row, room: float, clear: int, above: bool) -> list[Piece]:
    """Return a row, as large as fits between the name and the circle."""
    height = round(ROW_HEIGHT * room)
    while height >= 4:
        images, gap = make(height), round(height / 12)
        width = sum(image.width + gap for image in images) - gap
        if math.hypot(width / 2, clear + height) <= room / 2:
            pieces, left = [], -width // 2
            for image in images:
                top = (height - image.height) // 2 + (-clear - height if above else clear)
                pieces.append(Piece(image, left, top))
                left += image.width + gap
            return pieces
        # Solve for the height at which a row of these proportions would just touch the circle.
        slope = width / 2 / height
        square = slope**2 + 1
        fitting = (math.sqrt(max(square * room**2 / 4 - (slope * clear) ** 2, 0)) - clear) / square
        height = min(height - 1, int(fitting))
    return []


def _symbols(site: Site, ink: str, height: int) -> list[Image.Image]:
    symbols = [emblem(site.kind, round(height * 0.92), ink)] if site.kind else []
    if site.figure:
        symbols.append(tag(site.figure, height))
    return symbols + [badge(mark, height) for mark in dict.fromkeys(site.marks)]


def _stacks(armies: Sequence[Army]) -> list[list[Army]]:
    """Return what each counter stands for: one army or, in a crowd, all of one owner's."""
    stacks: dict[int, list[Army]] = {}
    for index, army in enumerate(armies):
        stacks.setdefault(army.owner if len(armies) > MOST_COUNTERS else index, []).append(army)
    return list(stacks.values())


def _counters(stacks: Sequence[Sequence[Army]], arms: Mapping[int | None, Arms], height: int) -> Iterator[Image.Image]:
    for stack in stacks:
        first, cut_off = stack[0], any(army.cut_off for army in stack)
        label = first.label if len(stack) == 1 else f"×{len(stack)}"
        has_symbol = not label or (len(stack) == 1 and len(stacks) < MOST_COUNTERS and first.kind != "army")
        yield counter(arms[first.owner], first.kind if has_symbol else None, label, height, cut_off)
