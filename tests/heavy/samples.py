"""Heavy files, and jobs that the worker can import."""

import io
import os
import time

from PIL import Image

PHONE, A2 = (8064, 6048), (4961, 7016)
KEPT = []


def picture(size, kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, "olive").save(file, kind, **options)
    return file.getvalue()


def hold(size, seconds):
    """Fill some memory for good, and return the process's id."""
    KEPT.append(b"x" * size)
    time.sleep(seconds)
    return os.getpid()


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)
