"""Each kind of picture is a module here with a `draw(data, background)`, imported when it is first needed."""

import importlib
from collections.abc import Sequence
from typing import NamedTuple

from engine.reports import Picture


class Drawing(NamedTuple):
    """An image file, and lines for its embed, such as the names that the font could not draw."""

    content: bytes
    notes: Sequence[str] = ()
    suffix: str = "png"


def draw(picture: Picture, background: bytes | None, small: bool = False) -> Drawing:
    """Draw a picture. A kind that has a `draw_small` can do it faster, for a page that holds many."""
    module = importlib.import_module(f"{__name__}.{picture.kind}")
    drawer = getattr(module, "draw_small", module.draw) if small else module.draw
    drawing: Drawing = drawer(picture.data, background)
    return drawing
