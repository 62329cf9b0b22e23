"""A club's holdings as index cards, in a row for each faction."""

from typing import Any

import msgspec

from bot.pictures import Drawing
from bot.pictures.index_cards import CHALK, INK, PENCIL, Table
from bot.pictures.png import palette_png
from engine.colours import COLOURS
from engine.rulesets.club.views import Hand
from engine.wording import count

CARD_WIDTH, CARD_HEIGHT = 300, 132
MARGIN, GAP, PAD, BANNER, HEADING, LINE = 24, 16, 14, 56, 54, 36
MOST_CARDS = 192


def draw(data: Any, background: bytes | None) -> Drawing:
    hands = msgspec.convert(data, list[Hand])
    share = next(most for most in range(MOST_CARDS, 0, -1) if sum(len(h.cards[:most]) for h in hands) <= MOST_CARDS)
    abreast = min(4, max(2, *(len(hand.cards[:share]) for hand in hands)))
    width = abreast * (CARD_WIDTH + GAP) + 2 * MARGIN - GAP
    heights = [BANNER + -(-len(hand.cards[:share]) // abreast) * (CARD_HEIGHT + GAP) for hand in hands]
    # Discord shrinks a tall picture to a sliver, so a long table is laid out in columns.
    columns = min(len(hands), max(1, round((sum(heights) / width) ** 0.5)))
    corners, filled = [], [MARGIN // 2] * columns
    for height in heights:
        column = filled.index(min(filled))
        corners.append((MARGIN + column * width, filled[column]))
        filled[column] += height
    table = Table(columns * width, max(filled) + MARGIN // 2)
    for hand, (left, top) in zip(hands, corners, strict=True):
        colour, label = f"#{COLOURS[hand.colour].rgb:06x}", table.footnotes.label
        table.swatch(left, top + BANNER // 2, colour)
        table.write(label(hand.faction), left + 42, top + BANNER // 2, width - 90, 32, CHALK, bold=True)
        for place, card in enumerate(hand.cards[:share]):
            x, y = left + place % abreast * (CARD_WIDTH + GAP), top + BANNER + place // abreast * (CARD_HEIGHT + GAP)
            table.blank_card(x, y, x + CARD_WIDTH, y + CARD_HEIGHT, colour, HEADING, LINE + 4)
            table.write(label(card.name), x + PAD, y + HEADING // 2 - 2, CARD_WIDTH - 2 * PAD, 29, INK, bold=True)
            for number, line in enumerate(card.lines):
                middle = y + HEADING + LINE // 2 + 3 + number * LINE
                table.write(label(line), x + PAD, middle, CARD_WIDTH - 2 * PAD, 25, PENCIL)
    more = [f"{h.faction} has {count(len(h.cards) - share, 'more card')}." for h in hands if len(h.cards) > share]
    return Drawing(palette_png(table.image), [*table.footnotes.lines, *more])
