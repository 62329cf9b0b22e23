"""Which part of a map is shown, and at what scale."""

import heapq
from typing import NamedTuple

from bot.pictures.map.box import Box
from bot.pictures.map.layout import Layout, lay_out
from engine.maps.graph import Graph
from engine.maps.scene import Scene

WIDTH = 1600
SMALL = 800
"""Still wider than the chronicle's page."""
WIDEST = 3200
TALLEST = 1.05
"""Of the width."""
LEAST_GAP = 100
MOST_GAP = 340
"""The pixels between neighbouring places. The picture grows to keep to the least."""
LARGEST_DISC = 0.125
"""The most of a background's length that one place covers."""
IN_A_CLOSE_LOOK = 31
"""The places on which a close look is centred. Among hexes they lie evenly round the one in the middle."""


class Frame(NamedTuple):
    """A picture's size, and in its pixels a layout, the corners of the background, and the size of a place."""

    size: tuple[int, int]
    layout: Layout
    backdrop: Box | None
    unit: float

    def shown(self, margin: float) -> list[str]:
        """Return the places that are in the picture, or within some pixels of it."""
        box = Box(0j, complex(*self.size))
        return [place for place, point in self.layout.points.items() if box.holds(point, margin)]

    def room(self, place: str) -> float:
        """Return the diameter of the circle that is a place's own."""
        return min(self.layout.room(place), 1.1 * self.unit)


def is_pinned(graph: Graph) -> bool:
    """Tell whether a map's coordinates are the club's own, and so mean something on its background."""
    return bool(graph.points) and not graph.hexes


def frame(scene: Scene, backdrop: tuple[int, int] | None, width: int = WIDTH) -> Frame:
    """Frame the whole map with its background, if it has one of some size, or the part around one place."""
    layout, picture = _placed(scene, backdrop)
    whole = Box.of(layout.points.values(), (0.8 if scene.graph.hexes else 1) * layout.unit)
    unit = layout.unit
    if picture:
        unit = min(unit, LARGEST_DISC * max(picture.size.real, picture.size.imag)) if is_pinned(scene.graph) else unit
        land = Box.of(layout.points.values(), 0.55 * unit)
        # A picture that merely lies behind the map is cropped, rather than have the map shrink to a speck.
        limit = picture if scene.span and is_pinned(scene.graph) else Box.of(land, abs(land.size) / 4)
        whole = Box.of([*land, *map(limit.nearest, picture)])
    view = _around(scene, scene.around, layout, whole) if scene.around else whole
    across = max(view.size.real, view.size.imag / TALLEST)
    if not scene.around:
        width = min(max(width, round(LEAST_GAP * across / unit)), WIDEST)
    scale = width / across if picture else min(width / across, MOST_GAP / unit)
    if picture and not scene.around:
        width = max(round(view.size.real * scale), width * 3 // 4)
    size = width, max(round(view.size.imag * scale), MOST_GAP)
    origin = (view.low + view.high - complex(*size) / scale) / 2
    points = {place: (point - origin) * scale for place, point in layout.points.items()}
    corners = Box(*((corner - origin) * scale for corner in picture)) if picture else None
    return Frame(size, Layout(points, layout.near, layout.unit * scale), corners, min(unit * scale, MOST_GAP))


def _placed(scene: Scene, backdrop: tuple[int, int] | None) -> tuple[Layout, Box | None]:
    """Return the layout, and where the background lies beneath it."""
    graph = scene.graph
    if backdrop is None:
        return lay_out(graph), None
    width, height = backdrop
    if scene.span and is_pinned(graph):
        across, down = width / scene.span[0], height / scene.span[1]
        points = {place: (x * across, y * down) for place, (x, y) in graph.points.items()}
        return lay_out(Graph(graph.neighbours, points), pinned=True), Box(0j, complex(width, height))
    layout = lay_out(graph, pinned=is_pinned(graph))
    land = Box.of(layout.points.values(), 0.8 * layout.unit)
    half = complex(width, height) * max(land.size.real / width, land.size.imag / height) / 2
    middle = (land.low + land.high) / 2
    return layout, Box(middle - half, middle + half)


def _around(scene: Scene, place: str, layout: Layout, whole: Box) -> Box:
    """Return a view of a place and its neighbours that, on a coast, leans inland rather than show the sea."""
    centre, unit = layout.points[place], min(layout.unit, max(2 * layout.room(place), layout.unit / 50))
    neighbours = [layout.points[near] for near in scene.graph.neighbours[place]]
    farthest = max((abs(point - centre) for point in neighbours), default=0)
    reach = min(max(2.6 * unit, farthest + 0.6 * unit), 5 * unit)
    half = complex(reach, 0.9 * reach)
    closest = heapq.nsmallest(IN_A_CLOSE_LOOK, layout.points.values(), key=lambda point: abs(point - centre))
    land = [point for point in closest if abs(point - centre) < 2 * reach]
    wanted = Box.of([centre, *(point for point in neighbours if abs(point - centre) < reach)], 0.6 * unit)
    wanted = Box.of([*wanted, *Box.of([centre], unit)])
    middle = Box.of([wanted.high - half, wanted.low + half]).nearest(sum(land) / len(land))
    middle = Box.of([whole.low + half, whole.high - half]).nearest(middle)
    return Box(whole.nearest(middle - half), whole.nearest(middle + half))
