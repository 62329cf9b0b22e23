"""The colours that factions and reports can take."""

from typing import NamedTuple


class Colour(NamedTuple):
    """A colour, and the emoji that stands for it in text."""

    dot: str
    rgb: int


COLOURS = {
    "red": Colour("🔴", 0xDD2E44),
    "blue": Colour("🔵", 0x55ACEE),
    "green": Colour("🟢", 0x78B159),
    "yellow": Colour("🟡", 0xFDCB58),
    "purple": Colour("🟣", 0xAA8ED6),
    "orange": Colour("🟠", 0xF4900C),
    "brown": Colour("🟤", 0xC1694F),
    "white": Colour("⚪", 0xE6E7E8),
    "black": Colour("⚫", 0x31373D),
}
