"""Bold, narrow lettering. A map has thousands of letters and few different ones, so each is rendered only once."""

import math
from functools import lru_cache
from itertools import accumulate, pairwise

from PIL import Image, ImageDraw

from bot.pictures.lettering import BASELINE, LINE_HEIGHT, font, is_plain, length, line_of

NARROW = 0.86
"""DejaVu Sans is broad, and reads better on a map for being narrowed."""
NARROWING_STEPS = 50
MEASURED_AT = 200


def breadth(text: str) -> float:
    """Return how wide text is at a size of one pixel, before it is narrowed."""
    if not is_plain(text):
        return length(text, MEASURED_AT, bold=True) / MEASURED_AT
    return sum(map(_advance, pairwise(f"{text} ")))


@lru_cache(maxsize=512)
def lettered(text: str, size: int, narrow: float = NARROW) -> Image.Image:
    """Return a line of text as a mask, with its capitals in the middle. It is shared, so it must not be changed."""
    narrow = int(narrow * NARROWING_STEPS + 1e-6) / NARROWING_STEPS
    if not is_plain(text):
        wide = line_of(text, size, bold=True)
        return wide.resize((max(round(wide.width * narrow), 1), wide.height), Image.Resampling.BICUBIC)
    *starts, end = accumulate((_advance(pair) * size * narrow for pair in pairwise(f"{text} ")), initial=1)
    mask = Image.new("L", (round(end) + 1, round(size * LINE_HEIGHT)))
    pen = ImageDraw.Draw(mask)
    for letter, start in zip(text, starts, strict=True):
        glyph, left, top = _glyph(letter, size, narrow)
        pen.bitmap((round(start + left), round(size * BASELINE) + top), glyph, 255)
    return mask


@lru_cache(maxsize=8192)
def _advance(pair: tuple[str, str]) -> float:
    """Return how far the second of two letters starts after the first, kerning included."""
    face = font(MEASURED_AT, bold=True)
    return (face.getlength("".join(pair)) - face.getlength(pair[1])) / MEASURED_AT


@lru_cache(maxsize=8192)
def _glyph(letter: str, size: int, narrow: float) -> tuple[Image.Image, float, int]:
    """Return a letter's mask, and its corner as measured from where it stands on the baseline."""
    face = font(size, bold=True)
    left, top, right, bottom = map(int, face.getbbox(letter, anchor="ls"))
    width, height = max(math.ceil((right - left) * narrow), 1), max(bottom - top, 1)
    wide = Image.new("L", (math.ceil(width / narrow) + 1, height))
    ImageDraw.Draw(wide).text((-left, -top), letter, 255, face, "ls")
    return wide.resize((width, height), Image.Resampling.BICUBIC, (0, 0, width / narrow, height)), left * narrow, top
