"""Paints the land: who holds it, its borders and coasts, and the roads between places that do not touch."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw

from bot.pictures.map.box import Box
from bot.pictures.map.heraldry import FOG, INK, NEUTRAL, PAPER, SHALLOWS, Arms, cloth
from bot.pictures.map.layout import Layout
from bot.pictures.map.regions import Region
from bot.pictures.map.strokes import Stencil, pairs, stroke

FOG_BORDER = "#8995a1"
TINT = 190
"""How much of a background an owner's colour covers, out of 255."""


def paint_backdrop(image: Image.Image, backdrop: Image.Image, corners: Box) -> None:
    """Paste the part of a background that is in view."""
    seen = corners.within(image.size)
    width, height = round(seen.size.real), round(seen.size.imag)
    if width and height:
        part = Box(*((c - corners.low) * backdrop.width / corners.size.real for c in seen)).within(backdrop.size)
        source = part.low.real, part.low.imag, part.high.real, part.high.imag
        at = round(seen.low.real), round(seen.low.imag)
        image.paste(backdrop.resize((width, height), Image.Resampling.BILINEAR, source), at)


def paint_shallows(image: Image.Image, regions: Mapping[str, Region], unit: float) -> None:
    """Lighten the sea along the coasts."""
    pen = ImageDraw.Draw(image)
    lines = (line for region in regions.values() for across, line in region if across is None)
    coasts = [pairs(_thinned(line, 0.2 * unit)) for line in lines]
    for colour, reach in zip(SHALLOWS, (0.2 * unit, 0.09 * unit), strict=True):
        for coast in coasts:
            pen.line(coast, colour, round(2 * reach))
            for point in coast[:-1]:
                pen.circle(point, reach, colour)


def paint_land(
    image: Image.Image, regions: Mapping[str, Region], held: Mapping[str, Arms], unit: float, sheer: bool
) -> None:
    """Fill each region with its owner's pattern. On `sheer` land a background shows through."""
    pen, period = ImageDraw.Draw(image), max(round(unit / 6), 10)
    outlines = {place: [point for _, line in land for point in line[1:]] for place, land in regions.items() if land}
    boxes = {place: Box.of(outline, 1) for place, outline in outlines.items()}
    largest = round(max((max(box.size.real, box.size.imag) for box in boxes.values()), default=0))
    cloths = {arms: cloth(arms, period, largest + period + 2) for arms in set(held.values())}
    for place, outline in outlines.items():
        if held[place] in (NEUTRAL, FOG) and not sheer:
            pen.polygon(pairs(outline), held[place].land)
            continue
        low, size = boxes[place].low, boxes[place].size
        left, top = round(low.real), round(low.imag)
        mask = Image.new("L" if sheer else "1", (round(size.real) + 1, round(size.imag) + 1))
        strength = 255 if not sheer else TINT * 2 // 3 if held[place] is NEUTRAL else TINT
        ImageDraw.Draw(mask).polygon(pairs(point - complex(left, top) for point in outline), strength)
        x, y = left % period, top % period
        image.paste(cloths[held[place]].crop((x, y, x + mask.width, y + mask.height)), (left, top), mask)


def paint_borders(image: Image.Image, regions: Mapping[str, Region], held: Mapping[str, Arms], unit: float) -> None:
    """Draw faint borders within an owner's land, and firm ones round it."""
    weight, pen = max(unit / 80, 1.5), ImageDraw.Draw(image)
    for place, region in regions.items():
        for across, line in region:
            if across is None or across not in regions or (place < across and held[place] is not held[across]):
                stroke(image, line, 2.2 * weight, INK)
            elif place < across and held[place] is FOG:
                # Fog covers most of a player's map, and a line this faint needs no smoothing.
                pen.line(pairs(line), FOG_BORDER, round(weight))
            elif place < across:
                stroke(image, line, weight, held[place].ink, 120)


def paint_roads(image: Image.Image, roads: Sequence[tuple[complex, complex]], unit: float) -> None:
    """Draw roads one by one or, if that would cover the picture more than once, all together."""
    view = Box.of([0j, complex(*image.size)], unit / 10)
    roads = [part for ends in roads if (part := view.crossing(*ends))]
    together = sum(abs(end - start) ** 2 for start, end in roads) > image.width * image.height
    for group in [roads] if together else [[ends] for ends in roads]:
        box = Box.of([end for ends in group for end in ends], unit / 10).within(image.size)
        for colour, width, radius in ((INK, 0.045, 0.055), (PAPER, 0.022, 0.041)):
            stencil = Stencil(box)
            for ends in group:
                stencil.line(ends, max(width * unit, 1), rounded=False)
                stencil.dots(ends, radius * unit)
            stencil.print(image, colour)


def road(layout: Layout, start: str, end: str, unit: float) -> tuple[complex, complex]:
    """Return the ends of a road, which stop short of what is written at each place."""
    a, b = layout.points[start], layout.points[end]
    along = (b - a) / (abs(b - a) or 1)
    clear = min(0.4 * unit, 0.36 * abs(b - a))
    # A road that runs across the page passes above the names.
    lift = -0.17j * unit * along.real**8
    return a + along * clear + lift, b - along * clear + lift


def outline(image: Image.Image, region: Region, unit: float, colour: str) -> None:
    """Pick out one region."""
    for ink, width in ((INK, 0.058 * unit), (colour, 0.036 * unit)):
        for _, line in region:
            stroke(image, line, width, ink)


def _thinned(line: Sequence[complex], gap: float) -> list[complex]:
    """Return a line's ends, and as few of its other points as leave them some way apart."""
    kept = [line[0]]
    for point in line[1:-1]:
        if abs(point - kept[-1]) >= gap:
            kept.append(point)
    return [*kept, line[-1]]
