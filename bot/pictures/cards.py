"""Battlefield cards as index cards on a table, with a brick for each point of Production and Fortification."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from PIL import Image, ImageDraw

from bot.pictures import Drawing
from bot.pictures.index_cards import ALARM, CHALK, INK, PAPER, PENCIL, TALLEST, Table
from bot.pictures.map.heraldry import mixed
from bot.pictures.png import palette_png
from engine.colours import COLOURS
from engine.rulesets.battlefields.hands import Hand
from engine.rulesets.battlefields.state import Card
from engine.wording import count, numeral

GLORY, SACRIFICE, IDLE = "#fac01c", "#c9241e", "#cdcbc3"

# The lettering is sized for a phone, which shows this width in about 330 points.
WIDTH, MARGIN, GAP, PAD = 960, 24, 20, 18
CARD_WIDTH = (WIDTH - 2 * MARGIN - GAP) // 2
BANNER, HEADING, ROW, FOOT = 64, 62, 68, 12
BRICK_WIDTH, BRICK_HEIGHT, STUD = 46, 28, 7
MOST_CARDS = 48
ZOOM = 3
"""Bricks are drawn this much larger and then reduced, which smooths their edges."""


class _Place(NamedTuple):
    """Where a card lies or, with none, its hand's banner."""

    hand: Hand
    card: Card | None
    left: int
    top: int
    height: int


def draw(data: Any, background: bytes | None) -> Drawing:
    hands = msgspec.convert(data, list[Hand])
    share = _share(hands)
    places = list(_lay_out(hands, share, MARGIN))
    # Discord shrinks a tall picture to a sliver, so a long table is laid out as two.
    if len(hands) > 1 and _bottom(places) > TALLEST:
        splits = (
            [*_lay_out(hands[:n], share, MARGIN), *_lay_out(hands[n:], share, WIDTH + MARGIN)]
            for n in range(1, len(hands))
        )
        places = min(splits, key=_bottom)
    canvas = _Canvas(max(place.left for place in places) + CARD_WIDTH + MARGIN, _bottom(places) + MARGIN)
    for hand, card, left, top, tall in places:
        if card is None:
            canvas.banner(hand, left, top, WIDTH - 2 * MARGIN if len(hand.cards) > 1 else CARD_WIDTH)
        else:
            canvas.card(card, _colour_of(hand), left, top, tall)
    notes = [
        f"{hand.faction} has {count(len(hand.cards) - share, 'more card')}."
        for hand in hands
        if len(hand.cards) > share
    ]
    return Drawing(palette_png(canvas.image), [*canvas.footnotes.lines, *notes])


def _share(hands: list[Hand]) -> int:
    """Return how many cards of each hand there is room for."""
    fits = (most for most in range(MOST_CARDS, 0, -1) if sum(min(most, len(h.cards)) for h in hands) <= MOST_CARDS)
    return next(fits, 1)


def _bottom(places: list[_Place]) -> int:
    return max(place.top + place.height for place in places)


def _lay_out(hands: list[Hand], share: int, edge: int) -> Iterator[_Place]:
    """Place the banners and cards, two cards abreast. Two hands of one card, or none, lie side by side."""
    top, beside = MARGIN // 2, None
    for hand in hands:
        cards, narrow = hand.cards[:share], len(hand.cards) <= 1
        left, y = (edge + CARD_WIDTH + GAP, beside) if narrow and beside is not None else (edge, top)
        beside = y if narrow and left == edge else None
        yield _Place(hand, None, left, y, BANNER + (0 if cards else ROW // 2))
        y += BANNER if cards else BANNER + ROW // 2
        for first in range(0, len(cards), 2):
            pair = cards[first : first + 2]
            tall = max(map(_height, pair))
            for column, card in enumerate(pair):
                yield _Place(hand, card, left + column * (CARD_WIDTH + GAP), y, tall)
            y += tall + GAP
        top = max(top, y)


def _height(card: Card) -> int:
    return HEADING + ROW * max(2, len(set(card.facilities)) + bool(card.fortification)) + FOOT


class _Canvas(Table):
    """The table, with what Battlefields puts on it."""

    def banner(self, hand: Hand, left: int, top: int, width: int) -> None:
        middle = top + BANNER // 2
        self.swatch(left, middle, _colour_of(hand))
        self.write(self.footnotes.label(hand.faction), left + 42, middle, width - 42, 34, CHALK, bold=True)
        if not hand.cards:
            self.write("No Battlefields", left + 42, middle + 42, width - 42, 27, IDLE)

    def card(self, card: Card, colour: str, left: int, top: int, tall: int) -> None:
        right, bottom = left + CARD_WIDTH, top + tall
        self.blank_card(left, top, right, bottom, colour, HEADING, ROW)
        room, middle = CARD_WIDTH - 2 * PAD, top + HEADING // 2 - 2
        if card.headquarters:
            self.box(right - PAD - 62, middle - 18, right - PAD, middle + 18, INK, 8)
            self.write("HQ", right - PAD - 52, middle, 62, 25, PAPER, bold=True)
            room -= 72
        self.write(self.footnotes.label(card.name), left + PAD, middle, room, 32, INK, bold=True)
        y = top + HEADING
        for facility, number in Counter(card.facilities).items():
            resource = self.footnotes.label(facility.resource) + " training" * (facility.kind == "training")
            note = f"{resource} · disrupted" if facility.disrupted else resource
            brick = IDLE if facility.disrupted else GLORY
            title = f"{number} × " * (number > 1) + self.footnotes.label(facility.name)
            self.row(left, y, brick, number, title, note, facility.disrupted)
            y += ROW
        if card.fortification:
            title = f"Fortification {card.fortification}"
            self.row(left, y, SACRIFICE, card.fortification, title, self._defenses(card), card.patch is not None)

    def row(self, left: int, top: int, colour: str, bricks: int, title: str, note: str, alarm: bool) -> None:
        """Draw some bricks, stacked as a wall of two courses, and what they stand for."""
        brick, x = _brick(colour, self.scale), left + PAD
        upper = bricks // 2
        lower = bricks - upper
        step = min(BRICK_WIDTH, 2 * BRICK_WIDTH // max(1, lower - 1))
        base = top + (ROW - BRICK_HEIGHT - STUD + (BRICK_HEIGHT - 2 if upper else 0)) // 2 + 1
        for place in range(lower):
            self.image.paste(brick, self.scaled(x + place * step, base), brick)
        for place in range(upper):
            shift = step // 2 if lower > upper else 0
            self.image.paste(brick, self.scaled(x + place * step + shift, base - BRICK_HEIGHT + 1), brick)
        x += (lower - 1) * step + BRICK_WIDTH + 14
        room = left + CARD_WIDTH - PAD // 2 - x
        self.write(title, x, top + 20, room, 27, INK, bold=True)
        self.write(note, x, top + 49, room, 26, ALARM if alarm else PENCIL)

    def _defenses(self, card: Card) -> str:
        walls = f"{self.footnotes.label(card.walls.material) or 'Walls'} {numeral(card.walls.weight)}"
        notes = [walls] if card.walls.weight else []
        if card.patch:
            notes.append("patched" if card.patch.weight else "breached")
        if card.hazard_dice:
            notes.append(f"Hazard {card.hazard_dice}")
        return " · ".join(notes)


@lru_cache
def _brick(colour: str, scale: float) -> Image.Image:
    """Return a brick of two studs, seen from the side."""
    width, stud, bottom = BRICK_WIDTH * ZOOM, STUD * ZOOM, (BRICK_HEIGHT + STUD) * ZOOM
    edge = mixed(colour, "black", 0.38)
    image = Image.new("RGBA", (width, bottom), (*edge, 0))
    pen = ImageDraw.Draw(image)
    for centre in (width // 4, width * 3 // 4):
        pen.rounded_rectangle((centre - stud, 0, centre + stud, 2 * stud), 2 * ZOOM, colour, edge, ZOOM + 1)
    pen.rounded_rectangle((0, stud, width - 1, bottom - 1), 2 * ZOOM, colour, edge, ZOOM + 1)
    pen.rectangle((3 * ZOOM, stud + 3 * ZOOM, width - 3 * ZOOM, stud + 6 * ZOOM), mixed(colour, "white", 0.4))
    pen.rectangle((2 * ZOOM, bottom - 6 * ZOOM, width - 2 * ZOOM, bottom - 2 * ZOOM), mixed(colour, "black", 0.12))
    return image.resize((round(width * scale / ZOOM), round(bottom * scale / ZOOM)), Image.Resampling.BOX)


def _colour_of(hand: Hand) -> str:
    return f"#{COLOURS[hand.colour].rgb:06x}"
