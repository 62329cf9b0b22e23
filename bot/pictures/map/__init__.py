"""Draws an engine.maps.scene.Scene."""

import io
from typing import Any

import msgspec
from PIL import Image

from bot.pictures import Drawing
from bot.pictures.lettering import Footnotes
from bot.pictures.map import arrows, labels, regions, terrain
from bot.pictures.map.box import Box
from bot.pictures.map.frame import SMALL, WIDTH, frame, is_pinned
from bot.pictures.map.heraldry import ALARM, FOG, GOLD, SEA, grant
from bot.pictures.map.legend import Margins
from bot.pictures.png import palette_png
from engine.maps.scene import Army, Scene, Site
from engine.wording import count

MOST_FOOTNOTES = 120
CLOSER = "/campaign map with the around option shows one part closely."
PLAIN = Site()
Pieces = dict[str, list[labels.Piece]]


def draw(data: Any, background: bytes | None, width: int = WIDTH) -> Drawing:
    """Return the picture of a scene, which may have been through JSON."""
    scene = msgspec.convert(msgspec.to_builtins(data), Scene, str_keys=True)
    painting = Painting(scene, Image.open(io.BytesIO(background)) if background else None, width)
    image, output = painting.paint(), io.BytesIO()
    if not background:
        return Drawing(palette_png(image), painting.notes())
    image.save(output, "JPEG", quality=88, subsampling=0)
    return Drawing(output.getvalue(), painting.notes(), "jpg")


def draw_small(data: Any, background: bytes | None) -> Drawing:
    return draw(data, background, SMALL)


class Painting:
    """One drawing of one scene."""

    def __init__(self, scene: Scene, backdrop: Image.Image | None, width: int = WIDTH) -> None:
        self.scene, self.backdrop = scene, backdrop
        self.frame = frame(scene, backdrop.size if backdrop else None, width)
        self.arms = grant(scene.owners)
        self.lands = self._regions()
        self.held = {place: self.arms[scene.sites.get(place, PLAIN).owner] for place in self.lands}
        self.held |= dict.fromkeys(scene.fogged & self.lands.keys(), FOG)
        self.roads = [] if scene.graph.hexes else regions.unbordered(scene.graph, self.lands, self.frame.unit)
        self.footnotes = Footnotes()
        self.unlabelled = 0

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.frame.size, SEA)
        shown = [place for place in self.frame.shown(0) if self._is_whole(place)]
        margins = Margins(self.scene, set(shown), self.arms, image.width, bool(self.roads), self.footnotes)
        self._paint_ground(image)
        pieces = self.arrange(shown)
        self._paint_action(image, pieces)
        self._label(image, pieces)
        return margins.surround(image)

    def notes(self) -> list[str]:
        """Return the lines for the embed: what each number stands for, and what could not be shown."""
        notes = self.footnotes.lines
        lines = [" · ".join(notes[start : start + 6]) for start in range(0, min(len(notes), MOST_FOOTNOTES), 6)]
        if missing := self.unlabelled + max(len(notes) - MOST_FOOTNOTES, 0):
            lines.append(f"There is no room to name {count(missing, 'place')}. {CLOSER}")
        elif self.frame.unit < self.frame.size[0] / 16 and not self.scene.around:
            lines.append(CLOSER)
        return lines

    def _regions(self) -> dict[str, regions.Region]:
        graph, layout = self.scene.graph, self.frame.layout
        places = self.frame.shown(layout.unit)
        if graph.hexes:
            return {place: regions.hexagon(place, layout) for place in places}
        if self.backdrop and is_pinned(graph):
            # The club's picture has borders of its own.
            return {place: regions.disc(layout.points[place], 0.49 * self.frame.room(place)) for place in places}
        has_links = any(graph.neighbours.values())
        return {place: regions.territory(place, layout, graph, has_links) for place in places}

    def _is_whole(self, place: str) -> bool:
        return Box(0j, complex(*self.frame.size)).holds(self.frame.layout.points[place], -0.4 * self.frame.room(place))

    def _paint_ground(self, image: Image.Image) -> None:
        layout, unit = self.frame.layout, self.frame.unit
        if self.backdrop and self.frame.backdrop:
            terrain.paint_backdrop(image, self.backdrop, self.frame.backdrop)
        else:
            terrain.paint_shallows(image, self.lands, unit)
        terrain.paint_land(image, self.lands, self.held, unit, sheer=self.backdrop is not None)
        terrain.paint_borders(image, self.lands, self.held, unit)
        if self.roads:
            terrain.paint_roads(image, [terrain.road(layout, *link, unit) for link in self.roads], unit)

    def _paint_action(self, image: Image.Image, pieces: Pieces) -> None:
        scene, unit = self.scene, self.frame.unit
        for place, site in scene.sites.items():
            if "battle" in site.marks and place in self.lands:
                terrain.outline(image, self.lands[place], unit, ALARM)
        if scene.around:
            terrain.outline(image, self.lands[scene.around], unit, GOLD)
        moves = scene.moves if unit >= labels.LEAST_ROOM else ()
        for move, line in arrows.courses(moves, self.frame.layout.points, pieces, unit):
            arrows.draw_arrow(image, line, self.arms[move.owner], unit, move.pending)

    def arrange(self, places: list[str]) -> Pieces:
        armies: dict[str, list[Army]] = {}
        for army in self.scene.armies:
            armies.setdefault(army.place, []).append(army)
        pieces: Pieces = {}
        for place in places:
            if (room := self.frame.room(place)) < labels.LEAST_ROOM:
                self.unlabelled += 1
            else:
                site = self.scene.sites.get(place, PLAIN)
                pieces[place] = labels.arrange(place, site, armies.get(place, ()), self.arms, room, self.footnotes)
        return pieces

    def _label(self, image: Image.Image, pieces: Pieces) -> None:
        crossed = {place for move in self.scene.moves for place in move.path[:-1]}
        crossed.update(place for road in self.roads for place in road)
        for place, own in pieces.items():
            arms = self.held[place]
            is_bare = place not in crossed and (self.scene.graph.hexes or arms is FOG) and not self.backdrop
            labels.put(image, own, self.frame.layout.points[place], arms.ink, None if is_bare else arms.land)
