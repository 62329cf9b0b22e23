import math
from io import BytesIO

import msgspec
import pytest
from PIL import Image, ImageColor, ImageDraw

from bot.pictures import cards, index_cards
from bot.pictures.lettering import font
from engine.rulesets.battlefields.hands import Hand
from engine.rulesets.battlefields.state import Card, Facility

SAWMILL = Facility("Sawmill", "Wood", "material")


def drawn(*hands):
    drawing = cards.draw(msgspec.to_builtins(hands), None)
    return Image.open(BytesIO(drawing.content)), drawing


def area(card, colour):
    image, _ = drawn(Hand("Ann", "blue", [card]))
    # The file's palette holds each colour only nearly.
    wanted = ImageColor.getrgb(colour)
    return sum(pixels for pixels, found in image.convert("RGB").getcolors() if math.dist(found, wanted) < 12)


@pytest.mark.parametrize("bricks", [0, 2, 3, 4])
def test_a_card_shows_a_brick_for_each_point(bricks):
    glory, sacrifice = area(Card("Mill", (SAWMILL,)), cards.GLORY), area(Card("Mill", (), 1), cards.SACRIFICE)
    card = Card("Mill", (SAWMILL,) * bricks, bricks)
    assert min(glory, sacrifice) > 500
    assert area(card, cards.GLORY) == pytest.approx(bricks * glory, rel=0.1)
    assert area(card, cards.SACRIFICE) == pytest.approx(bricks * sacrifice, rel=0.15)


def test_like_facilities_share_a_row():
    alike, _ = drawn(Hand("Ann", "blue", [Card("Mill", (SAWMILL,) * 6)]))
    assert alike.size == drawn(Hand("Ann", "blue", [Card("Mill", (SAWMILL,))]))[0].size


def test_a_long_table_is_drawn_smaller_but_never_below_three_fifths():
    widths = [drawn(Hand("Ann", "blue", [Card("Mill")] * number))[0].width for number in (2, 20, 48)]
    assert widths[0] > widths[1] > widths[2] == 0.6 * widths[0]


def test_a_disrupted_facility_has_a_grey_brick():
    assert not area(Card("Mill", (Facility("Sawmill", "Wood", "material", True),)), cards.GLORY)


def test_names_that_the_font_lacks_become_footnotes():
    _, drawing = drawn(Hand("龍の国", "red", [Card("城", (SAWMILL,))]), Hand("Bob", "blue", []))
    assert drawing.notes == ["#1 is 龍の国", "#2 is 城"]


def test_the_largest_campaign_fits_discord_and_says_what_is_left_out():
    mills = tuple(Facility(f"Mill {number}", "Wood", "material") for number in range(12))
    hand = Hand("W" * 32, "red", [Card("W" * 32, mills, 12)] * 50)
    image, drawing = drawn(*[hand] * 16)
    assert len(drawing.content) < 8 * 2**20
    assert max(image.size) < 2**15
    assert drawing.notes[0].endswith("has 47 more cards.")


@pytest.mark.parametrize("text", ["Jungle", "Ẩn Ỵ", "fjord", ""])
def test_a_line_keeps_all_its_ink(text):
    whole = Image.new("L", (400, 200))
    ImageDraw.Draw(whole).text((100, 100), text, 255, font(32, True), "lm")
    mask = index_cards._line(text, 300, 32, True)
    assert sum(mask.tobytes()) == sum(whole.tobytes())
