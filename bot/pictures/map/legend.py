"""The title above a map, and the legend below it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import get_args

from PIL import Image, ImageDraw

from bot.pictures.lettering import Footnotes
from bot.pictures.map.arrows import draw_arrow
from bot.pictures.map.heraldry import FOG, GOLD, INK, NEUTRAL, PANEL, PAPER, Arms, cloth
from bot.pictures.map.pieces import counter, tag
from bot.pictures.map.symbols import badge, emblem
from bot.pictures.map.terrain import paint_roads
from bot.pictures.map.typesetting import breadth, lettered
from engine.maps.scene import ArmyKind, Kind, Mark, Scene
from engine.wording import clipped

Entry = tuple[Image.Image, str]
NARROW = 0.92


class Margins:
    """The panels above and below a map, for just what is in view. Their type grows with the picture."""

    def __init__(
        self,
        scene: Scene,
        shown: Collection[str],
        arms: Mapping[int | None, Arms],
        width: int,
        has_roads: bool,
        footnotes: Footnotes,
    ) -> None:
        self.scene, self.shown, self.arms, self.width, self.footnotes = scene, shown, arms, width, footnotes
        self.type = round(16 + width / 85)
        self.icon = round(self.type * 1.3)
        self.pitch = round(self.type * 1.75)
        self.rows = self._wrapped(chain(self._owners(), self._symbols(has_roads)))
        around = f"Around {footnotes.label(scene.around)}" if scene.around else ""
        self.title = " · ".join(filter(None, [footnotes.label(scene.title), around]))
        self.above = round(self.type * 2.5) if self.title else 0
        self.below = len(self.rows) * self.pitch + self.type if self.rows else 0

    def surround(self, land: Image.Image) -> Image.Image:
        """Return the finished picture."""
        image = Image.new("RGB", (self.width, self.above + land.height + self.below), None)
        image.paste(PANEL, (0, 0, self.width, self.above))
        image.paste(land, (0, self.above))
        image.paste(PANEL, (0, self.above + land.height, *image.size))
        if self.title:
            size = min(round(self.type * 1.45), int((self.width - 2 * self.type) / breadth(self.title) / NARROW))
            title = lettered(self.title, max(size, 1), NARROW)
            image.paste(PAPER, (self.type, (self.above - title.height) // 2), title)
            # No thinner, or the sample from which the palette is chosen could miss its colour.
            image.paste(GOLD, (0, self.above - max(self.type // 10, 5), self.width, self.above))
        for index, row in enumerate(self.rows):
            middle = self.above + land.height + (self.type + self.pitch) // 2 + index * self.pitch
            for left, part in row:
                ink = PAPER if part.mode == "L" else part
                image.paste(ink, (left, middle - part.height // 2), None if part.mode == "RGB" else part)
        return image

    def _wrapped(self, entries: Iterator[Entry]) -> list[list[tuple[int, Image.Image]]]:
        rows: list[list[tuple[int, Image.Image]]] = []
        left = self.width
        for symbol, words in entries:
            text = lettered(clipped(words, 44), self.type, NARROW)
            indent = symbol.width + self.type // 3
            if left + indent + text.width > self.width - self.type:
                rows.append([])
                left = self.type
            rows[-1] += [(left, symbol), (left + indent, text)]
            left += indent + text.width + self.type
        return rows

    def _owners(self) -> Iterator[Entry]:
        scene = self.scene
        held = Counter(site.owner for site in scene.sites.values() if site.owner is not None)
        fielded = {army.owner for army in scene.armies}
        for number, owner in scene.owners_in_sight.items():
            name = self.footnotes.label(owner.name)
            yield self._swatch(self.arms[number], number in fielded), f"{clipped(name, 32)} · {held[number]}"
        fogged = len(scene.fogged)
        if scene.owners and (neutral := len(scene.graph.neighbours) - fogged - held.total()):
            yield self._swatch(NEUTRAL, False), f"{scene.word('neutral')} · {neutral}"
        if fogged:
            yield self._swatch(FOG, False), f"{scene.word('fog')} · {fogged}"

    def _swatch(self, arms: Arms, with_counter: bool) -> Image.Image:
        swatch = Image.new("RGB", (round(self.icon * (2.4 if with_counter else 1.4)), self.icon))
        swatch.paste(cloth(arms, self.icon // 2, swatch.width))
        ImageDraw.Draw(swatch).rectangle((0, 0, swatch.width - 1, swatch.height - 1), outline=PAPER, width=2)
        if with_counter:
            piece = counter(arms, "army", "", round(self.icon * 0.7))
            swatch.paste(piece, (swatch.width - piece.width - self.icon // 6, (self.icon - piece.height) // 2), piece)
        return swatch

    def _symbols(self, has_roads: bool) -> Iterator[Entry]:
        scene, size = self.scene, self.icon
        sites = [site for place, site in scene.sites.items() if place in self.shown]
        armies = [army for army in scene.armies if army.place in self.shown]
        present: set[str] = {symbol for site in sites for symbol in (site.kind, *site.marks) if symbol}
        present |= {army.kind for army in armies} | {"cut off" for army in armies if army.cut_off}
        for kind in get_args(Kind):
            if kind in present:
                yield emblem(kind, round(size * 0.85), PAPER), scene.word(kind)
        if "figure" in scene.legend and (figure := next((site.figure for site in sites if site.figure), "")):
            yield tag(figure, size), scene.word("figure")
        for kind in get_args(ArmyKind):
            if kind in present:
                label = next(army.label for army in armies if army.kind == kind) if kind == "army" else ""
                yield counter(NEUTRAL, None if label else kind, label, size), scene.word(kind)
        for mark in (*get_args(Mark), "cut off"):
            if mark in present:
                yield badge(mark, size), scene.word(mark)
        for symbol, pending in (("move", False), ("order", True)):
            if any(m.pending == pending and any(place in self.shown for place in m.path) for m in scene.moves):
                sample = Image.new("RGB", (2 * size, size), PANEL)
                line = [complex(0.15, 0.5) * size, complex(1.9, 0.5) * size]
                draw_arrow(sample, line, Arms(PAPER, INK, PAPER, INK), 3 * size, pending)
                yield sample, scene.word(symbol)
        if has_roads:
            sample = Image.new("RGB", (2 * size, size), PANEL)
            paint_roads(sample, [(complex(0.2, 0.5) * size, complex(1.8, 0.5) * size)], 3.5 * size)
            yield sample, "Neighbours"
