"""A drawing in flat colours, as a small file that is quick to write."""

import io

from PIL import Image


def palette_png(image: Image.Image) -> bytes:
    # A palette chosen from a sample is as good as one from every pixel, at a fraction of the cost.
    sample = image.resize((image.width // 5, image.height // 5), Image.Resampling.NEAREST)
    palette, output = sample.quantize(256, Image.Quantize.FASTOCTREE), io.BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(output, "PNG", compress_level=2)
    return output.getvalue()
