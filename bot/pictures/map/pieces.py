"""Counters and figures, as small images to be put on the map."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures.lettering import can_draw
from bot.pictures.map.heraldry import INK, PAPER, Arms
from bot.pictures.map.symbols import FINE, badge, silhouette
from bot.pictures.map.typesetting import lettered
from engine.wording import clipped

# The outline of a counter's end from top to bottom: how far in it lies, and how far down, in the counter's heights.
ENDS = {
    "square": [(0.04, 0.0), (0.04, 1.0)],
    "round": [(0.45 - 0.45 * math.sin(math.pi * i / 12), 0.5 - 0.5 * math.cos(math.pi * i / 12)) for i in range(13)],
    "point": [(0.3, 0.0), (0.0, 0.5), (0.3, 1.0)],
    "notch": [(0.0, 0.0), (0.22, 0.5), (0.0, 1.0)],
    "under": [(0.3, 0.0), (0.0, 1.0)],
    "over": [(0.0, 0.0), (0.3, 1.0)],
}


@lru_cache(maxsize=256)
def counter(arms: Arms, kind: str | None, label: str, height: int, cut_off: bool = False) -> Image.Image:
    """Return an army's counter: its owner's colour and shape, its kind, its label, and whether it is cut off."""
    parts = [silhouette(kind, max(round(height * 0.62), 1))] if kind else []
    if label:
        parts.append(lettered(_drawable(label, 5), max(round(height * 0.62), 1)))
    gap = round(height * 0.06)
    filled = sum(part.width + gap for part in parts) - gap
    width = max(filled + round(height * 0.54), round(height * 1.25))
    left = (width - filled) // 2
    image = Image.new("RGBA", (width + round(height * 0.55) * cut_off, height))
    image.paste(_plate(arms, width, height))
    for part in parts:
        image.paste(arms.lettering, (left, (height - part.height) // 2), part)
        left += part.width + gap
    if cut_off:
        mark = badge("cut off", max(round(height * 0.8), 1))
        image.alpha_composite(mark, (max(image.width - mark.width, 0), (height - mark.height) // 2))
    return image


@lru_cache(maxsize=256)
def tag(text: str, height: int) -> Image.Image:
    """Return a place's figure on a small plate."""
    mask = lettered(_drawable(text, 9), max(round(height * 0.66), 1))
    plain = Arms(PAPER, INK, PAPER, INK, ends=("round", "round"))
    image = _plate(plain, mask.width + round(height * 0.5), max(round(height * 0.86), 1)).copy()
    image.paste(INK, ((image.width - mask.width) // 2, (image.height - mask.height) // 2), mask)
    return image


def _drawable(text: str, longest: int) -> str:
    return clipped("".join(filter(can_draw, text)), longest)


@lru_cache(maxsize=512)
def _plate(arms: Arms, width: int, height: int) -> Image.Image:
    image = Image.new("RGBA", (width * FINE, height * FINE))
    rim = max(round(height * FINE / 15), FINE)
    tall = image.height - rim
    left, right = ([(rim / 2 + x * tall, rim / 2 + y * tall) for x, y in ENDS[end]] for end in arms.ends)
    outline = [*left, *((image.width - x, y) for x, y in reversed(right))]
    pen = ImageDraw.Draw(image)
    pen.polygon(outline, arms.bold)
    pen.line([*outline, *outline[:2]], INK if arms.lettering == INK else PAPER, rim, "curve")
    return image.reduce(FINE)
