"""Setting a line of text in any script, and what to do about names that no font can draw."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, features

from bot.pictures.fonts import host_font, own_font

NO_SUCH_CHARACTER = "\U0010ffff"
RIGHT_TO_LEFT = ("R", "AL", "AN")
SQUARE = ("W", "F", "H")
"""The widths of Chinese, Japanese and Korean, whose characters need no joining or reordering."""
BASELINE, LINE_HEIGHT = 1.02, 1.3
"""In sizes of type, from the top of a line."""


@lru_cache(maxsize=256)
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Return the usual typeface at a size in pixels."""
    return ImageFont.truetype(own_font(bold), size, layout_engine=ImageFont.Layout.BASIC)


def is_plain(text: str) -> bool:
    """Tell whether text comes out right in the usual typeface, with its letters set singly from left to right."""
    return text.isascii() or all(_is_own(character) and not _runs_back(character) for character in text)


def can_draw(text: str) -> bool:
    """Tell whether text would come out right, with the host's fonts to help."""
    if any(map(_runs_back, text)):
        # The order of such a line is worked out as a whole, so it cannot be set in parts.
        return _can_shape() and all(map(_is_own, text))
    return all(_is_own(character) or _is_hosts(character) for character in text)


def length(text: str, size: int, bold: bool = False) -> float:
    """Return how wide a line is, in pixels."""
    return sum(face.getlength(run) for run, face in _runs(text, size, bold))


def line_of(text: str, size: int, bold: bool = False, margin: int = 0) -> Image.Image:
    """Return a line as a mask, with its capitals in the middle. A margin keeps the ink that overhangs it."""
    width, height = round(length(text, size, bold)) + 2 * margin + 2, round(size * LINE_HEIGHT) + 2 * margin
    mask, left = Image.new("L", (width, height)), margin + 1.0
    for run, face in _runs(text, size, bold):
        # Or a Hebrew word at the start would turn round the English that follows it.
        is_mixed = face.layout_engine == ImageFont.Layout.RAQM and "L" in map(unicodedata.bidirectional, run)
        at = round(left), margin + round(size * BASELINE)
        ImageDraw.Draw(mask).text(at, run, 255, face, "ls", direction="ltr" if is_mixed else None)
        left += face.getlength(run)
    return mask


class Footnotes:
    """Gives a number to each name that cannot be drawn. `lines` explain them, as the notes of a Drawing."""

    def __init__(self) -> None:
        self._numbers: dict[str, str] = {}

    def label(self, name: str) -> str:
        """Return what to draw for a name: itself, or its number, such as `#1`."""
        return name if can_draw(name) else self.number(name)

    def number(self, name: str) -> str:
        """Return a name's number, giving it one if it has none."""
        return self._numbers.setdefault(name, f"#{len(self._numbers) + 1}")

    @property
    def lines(self) -> list[str]:
        return [f"{number} is {name}" for name, number in self._numbers.items()]


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """Cut a line where its font changes. A mark or a joiner stays with its letter."""
    if is_plain(text):
        return [(text, font(size, bold))]
    runs: list[tuple[str, Path]] = []
    for character in text:
        file = (None if _is_own(character) else host_font(character)) or own_font(bold)
        if runs and (file == runs[-1][1] or unicodedata.category(character) in ("Mn", "Mc", "Cf")):
            runs[-1] = runs[-1][0] + character, runs[-1][1]
        else:
            runs.append((character, file))
    return [(run, _shaping(file, size)) for run, file in runs]


@lru_cache(maxsize=16)
def _shaping(file: Path, size: int) -> ImageFont.FreeTypeFont:
    """Return a font that joins and orders its letters, if Pillow can. Few are kept, since some are large."""
    return ImageFont.truetype(file, size)


def _can_shape() -> bool:
    return bool(features.check_feature("raqm"))


def _runs_back(character: str) -> bool:
    return unicodedata.bidirectional(character) in RIGHT_TO_LEFT


def _is_hosts(character: str) -> bool:
    return (_can_shape() or unicodedata.east_asian_width(character) in SQUARE) and host_font(character) is not None


@lru_cache(maxsize=4096)
def _is_own(character: str) -> bool:
    faces = (font(24), font(24, bold=True))
    return all(bytes(face.getmask(character)) != bytes(face.getmask(NO_SUCH_CHARACTER)) for face in faces)
