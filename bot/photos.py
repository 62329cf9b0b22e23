"""Uploaded photos, made small enough to keep and stripped of where they were taken. This is for the worker alone."""

import io
from typing import TYPE_CHECKING, Any

from bot.workers import give_back_memory
from engine.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

LARGEST_UPLOAD = 25 * 2**20
LONGEST_SIDE = 1600
BAND = 32
"""The rows of a reduced picture that are made at a time."""
UNREADABLE = "I cannot read that file as a picture. Send a JPEG, PNG, WebP, AVIF or GIF."
SEND_LESS = "Send a picture with fewer pixels, or save it as a JPEG that is not progressive."


def shrink(upload: bytes) -> bytes:
    """Return a picture as an upright JPEG, on white, whose only metadata is the size that it came in."""
    from PIL import ExifTags, Image, ImageOps

    give_back_memory()  # Or the copy in which the upload came would count towards the worker's cap.
    # The worker's cap is the limit. Pillow's own would refuse a phone's JPEG that is decoded at an eighth of its size.
    Image.MAX_IMAGE_PIXELS = None
    try:
        with Image.open(io.BytesIO(upload), formats=("JPEG", "PNG", "WEBP", "GIF", "AVIF")) as image:
            sides = sorted(image.size)
            across, down = (side * LONGEST_SIDE // sides[1] or 1 for side in image.size)
            image.draft("RGB", (across, down))
            photo = _reduced(_decoded_webp(image) if image.format == "WEBP" else image)
            photo.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
            image.close()  # Leaving the block would not free its pixels.
        ImageOps.exif_transpose(photo, in_place=True)
    except (OSError, ValueError, SyntaxError, RuntimeError, OverflowError, EOFError) as error:
        raise Refusal(UNREADABLE) from error
    width, height = sides if photo.width < photo.height else reversed(sides)
    photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    output = io.BytesIO()
    photo.save(output, "JPEG", quality=80, comment=f"{width} {height}")
    return output.getvalue()


def _decoded_webp(image: Any) -> "Picture":
    """Return a WebP's pixels where its decoder left them. Pillow would make a fourth copy, too many for a photo."""
    from PIL import Image

    pixels, *_ = image._get_next()
    return Image.frombuffer(image.rawmode, image.size, pixels, "raw", image.rawmode, 0, 1)


def _reduced(image: "Picture") -> "Picture":
    """Return a picture on white, at under twice the size wanted. It goes band by band, so as never to be held twice."""
    from PIL import Image

    factor = max(image.size) // LONGEST_SIDE or 1
    reduced = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)), "white")
    for top in range(0, image.height, BAND * factor):
        band = image.crop((0, top, image.width, min(top + BAND * factor, image.height)))
        if band.mode == "I;16":  # A scanner's 16-bit grey, which `convert` would clip to white.
            band = band.point(lambda grey: grey / 257)
        band = band.convert("RGBA" if image.has_transparency_data else "RGB").reduce(factor)
        reduced.paste(band, (0, top // factor), band if band.mode == "RGBA" else None)
    return reduced


def original_size(photo: bytes) -> tuple[int, int]:
    """Return the width and height that a photo had before `shrink`."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(photo), formats=("JPEG",)) as image:
            width, height = map(int, image.info["comment"].split())
    except (OSError, ValueError, KeyError) as error:
        raise Refusal(UNREADABLE) from error
    return width, height
