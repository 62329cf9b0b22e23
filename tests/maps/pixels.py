"""Making pictures to upload, and measuring those that come back."""

import io

import numpy as np
from PIL import Image, ImageColor


def upload(size=(800, 400), colour="magenta", mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, "PNG")
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content)).convert("RGB")


def share_of(image, colour):
    return (np.abs(np.asarray(image, dtype=int) - ImageColor.getrgb(colour)).max(axis=2) < 10).mean()
