"""Uploaded photos, made small enough to keep and stripped of where they were taken."""

import io

from engine.refusal import Refusal

LARGEST_UPLOAD = 25 * 2**20
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1600
UNREADABLE = "I cannot read that file as a picture. Send a JPEG, PNG, WebP, AVIF or GIF."


def shrink(upload: bytes) -> bytes:
    """Return a picture as an upright JPEG, on white, whose only metadata is the size that it came in."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(upload), formats=("JPEG", "PNG", "WEBP", "GIF", "AVIF")) as image:
            sides = sorted(image.size)
            # A JPEG can be decoded at a fraction of its size, which is what the limit then applies to.
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            upright = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError as error:
        raise Refusal(f"That picture has more than {MOST_PIXELS // 10**6} megapixels. Send a smaller one.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal(UNREADABLE) from error
    width, height = sides if upright.width < upright.height else reversed(sides)
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    photo, output = Image.new("RGB", upright.size, "white"), io.BytesIO()
    photo.paste(upright, mask=upright if upright.mode == "RGBA" else None)
    photo.save(output, "JPEG", quality=80, comment=f"{width} {height}")
    return output.getvalue()


def original_size(photo: bytes) -> tuple[int, int]:
    """Return the width and height that a photo had before `shrink`."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(photo), formats=("JPEG",)) as image:
            width, height = map(int, image.info["comment"].split())
    except (OSError, ValueError, KeyError) as error:
        raise Refusal(UNREADABLE) from error
    return width, height
