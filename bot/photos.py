"""Uploaded photos, made small enough to keep and stripped of where they were taken."""

import io

from engine.refusal import Refusal

LARGEST_UPLOAD = 25 * 2**20
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1600


def shrink(upload: bytes) -> bytes:
    """Return a picture as an upright JPEG without metadata."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(upload), formats=("JPEG", "PNG", "WEBP", "GIF", "AVIF")) as image:
            # A JPEG can be decoded at a fraction of its size, which is what the limit then applies to.
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            photo = ImageOps.exif_transpose(image).convert("RGB")
    except Image.DecompressionBombError as error:
        raise Refusal(f"That picture has more than {MOST_PIXELS // 10**6} megapixels. Send a smaller one.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("I cannot read that file as a picture. Send a JPEG, PNG, WebP, AVIF or GIF.") from error
    photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    photo.info.clear()
    output = io.BytesIO()
    photo.save(output, "JPEG", quality=80)
    return output.getvalue()
