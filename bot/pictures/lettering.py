"""The typeface of every picture, and what to do about names that it cannot draw."""

import importlib.util
import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

NO_SUCH_CHARACTER = "\U0010ffff"
RIGHT_TO_LEFT = ("R", "AL", "AN")


@lru_cache(maxsize=256)
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Return the typeface at a size in pixels."""
    return ImageFont.truetype(_font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)


def can_draw(text: str) -> bool:
    """Tell whether text would come out right. Hebrew and Arabic would not: letters are set singly, left to right."""
    return all(map(_can_draw, text))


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


def _font_file(bold: bool) -> Path:
    """Return where matplotlib keeps DejaVu Sans, without the second that it takes to import it."""
    spec = importlib.util.find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Pictures need the DejaVu Sans that comes with matplotlib.")
    return Path(spec.origin).parent / "mpl-data/fonts/ttf" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


@lru_cache(maxsize=4096)
def _can_draw(character: str) -> bool:
    if unicodedata.bidirectional(character) in RIGHT_TO_LEFT:
        return False
    faces = (font(24), font(24, bold=True))
    return all(bytes(face.getmask(character)) != bytes(face.getmask(NO_SUCH_CHARACTER)) for face in faces)
