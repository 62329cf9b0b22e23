"""How each owner looks: tints that differ in lightness as well as hue, a pattern for land, and a shape for counters."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from engine.maps.scene import Owner

INK = "#1b2129"
PAPER = "#fbf7ec"
PANEL = "#141c26"
SEA = "#1f3549"
SHALLOWS = ("#243e55", "#2c4a63")
ALARM = "#d81e2c"
GOLD = "#ffd54a"


class Arms(NamedTuple):
    """An owner's look. `ink` is written on its land, and `lettering` on its counters, which are `bold`."""

    land: str
    ink: str
    bold: str
    lettering: str
    pattern: str = "plain"
    ends: tuple[str, str] = ("square", "square")


NEUTRAL = Arms("#ddd6c1", INK, "#6b675c", PAPER)
FOG = Arms("#66727f", "#dfe5ec", "#6b675c", PAPER)
ARMS = {
    "red": Arms("#e0705c", INK, "#b71c1c", PAPER, "rising", ("point", "point")),
    "blue": Arms("#88b5f0", INK, "#1259b8", PAPER, "dots", ("round", "round")),
    "green": Arms("#49af91", INK, "#00664d", PAPER, "upright", ("square", "square")),
    "yellow": Arms("#f8d546", INK, "#ffd000", INK, "grid", ("under", "over")),
    "purple": Arms("#7952a1", PAPER, "#47207a", PAPER, "falling", ("notch", "notch")),
    "orange": Arms("#e89d3f", INK, "#f28500", INK, "waves", ("notch", "point")),
    "brown": Arms("#7d5237", PAPER, "#4f2e16", PAPER, "level", ("under", "under")),
    "white": Arms("#f1fcff", INK, "#ffffff", INK, "lattice", ("square", "round")),
    "black": Arms("#484946", PAPER, "#0c0d10", PAPER, "checks", ("over", "over")),
}

# Each pattern is a tile one unit square: lines through some points, and the width of the pen.
STROKES: dict[str, tuple[float, list[list[tuple[float, float]]]]] = {
    "plain": (0, []),
    "rising": (0.24, [[(-1, 1 + shift), (2, shift - 2)] for shift in (0, 1, 2)]),
    "falling": (0.24, [[(-1, shift - 1), (2, shift + 2)] for shift in (-1, 0, 1)]),
    "upright": (0.32, [[(0.5, -1), (0.5, 2)]]),
    "level": (0.32, [[(-1, 0.5), (2, 0.5)]]),
    "grid": (0.16, [[(0.5, -1), (0.5, 2)], [(-1, 0.5), (2, 0.5)]]),
    "lattice": (0.12, [[(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0)]]),
    "waves": (0.22, [[(-0.5, 0.7), (0, 0.3), (0.5, 0.7), (1, 0.3), (1.5, 0.7)]]),
    "checks": (0.5, [[(0, 0.25), (0.5, 0.25)], [(0.5, 0.75), (1, 0.75)]]),
    "dots": (0, []),
}


def grant(owners: Mapping[int, Owner]) -> dict[int | None, Arms]:
    """Return each owner's arms, and under None the neutral ones. Those who share a colour differ in all else."""
    granted: dict[int | None, Arms] = {None: NEUTRAL}
    looks, colours = list(ARMS.values()), list(ARMS)
    worn = dict.fromkeys(colours, 0)
    for number, owner in owners.items():
        colour = owner.colour
        look = looks[(colours.index(colour) + 4 * worn[colour]) % len(looks)]
        granted[number] = ARMS[colour]._replace(pattern=look.pattern, ends=look.ends)
        worn[colour] += 1
    return granted


def cloth(arms: Arms, period: int, size: int) -> Image.Image:
    """Return a square of an owner's patterned land."""
    tile = _tile(arms, period)
    strip, square = Image.new("RGB", (size, period)), Image.new("RGB", (size, size))
    for offset in range(0, size, period):
        strip.paste(tile, (offset, 0))
    for offset in range(0, size, period):
        square.paste(strip, (0, offset))
    return square


def mixed(colour: str, other: str, part: float) -> tuple[int, ...]:
    """Return a colour with a part of another in it."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return tuple(round(own + (added - own) * part) for own, added in pairs)


@lru_cache(maxsize=128)
def _tile(arms: Arms, period: int) -> Image.Image:
    side = period * 4
    tile = Image.new("RGB", (side, side), arms.land)
    pen = ImageDraw.Draw(tile)
    pale = sum(ImageColor.getrgb(arms.land)) > 550 and arms.pattern != "plain"
    thread = mixed(arms.land, INK, 0.15) if pale else mixed(arms.land, "white", 0.27 if arms.ink == INK else 0.17)
    width, lines = STROKES[arms.pattern]
    for line in lines:
        pen.line([(x * side, y * side) for x, y in line], thread, round(width * side), "curve")
    if arms.pattern == "dots":
        pen.circle((side / 2, side / 2), side * 0.27, mixed(arms.land, "white", 0.42))
    return tile.reduce(4)
