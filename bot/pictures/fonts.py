"""Finding a font for a character: the one that comes with Warroom, or else one of the host's."""

import importlib.util
import os
from array import array
from functools import cache
from pathlib import Path

USUAL_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
)
MOST_FONTS = 1000
UNICODE = 0x110000


@cache
def own_font(bold: bool) -> Path:
    """Return where matplotlib keeps DejaVu Sans, without the second that it takes to import it."""
    spec = importlib.util.find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Pictures need the DejaVu Sans that comes with matplotlib.")
    return Path(spec.origin).parent / "mpl-data/fonts/ttf" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


def host_font(character: str) -> Path | None:
    """Return the best of the host's fonts that has a character."""
    files, chosen = _index(os.environ.get("FONT_FOLDERS"))
    return files[chosen[ord(character)]]


@cache
def _index(folders: str | None) -> tuple[list[Path | None], "array[int]"]:
    """Return the fonts, and which of them to use for each character. That takes 2 MB, however many there are."""
    found = (
        file
        for folder in (USUAL_FOLDERS if folders is None else filter(None, folders.split(os.pathsep)))
        for file in Path(os.path.expanduser(folder)).rglob("*")  # noqa: PTH111, since Path's fails without a home
        if file.suffix.lower() in (".ttf", ".otf", ".ttc") and "lastresort" not in file.name.lower()
    )
    files, chosen = sorted(found, key=_preference)[:MOST_FONTS], array("H", bytes(2 * UNICODE))
    for number, file in enumerate(files, 1):
        for code in _characters(file):
            chosen[code] = chosen[code] or number
    return [None, *files], chosen


def _preference(file: Path) -> tuple[object, ...]:
    """Put first what looks most like the lettering beside it: upright, bold, and without serifs."""
    name = file.name.lower()
    return "italic" in name or "oblique" in name, "sans" not in name, "bold" not in name, len(name), file


def _characters(file: Path) -> list[int]:
    """Return what a font can draw in one colour at any size. A damaged one can draw nothing."""
    from matplotlib.ft2font import FaceFlags, FT2Font

    try:
        face = FT2Font(str(file))
    except (OSError, RuntimeError):
        return []
    is_plain = face.scalable and FaceFlags.COLOR not in face.face_flags
    return [code for code in face.get_charmap() if code < UNICODE] if is_plain else []
