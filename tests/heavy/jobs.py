"""Jobs that the worker can import."""

import os
import time

KEPT = []


def hold(size, seconds):
    """Fill some memory for good, and return the process's id."""
    KEPT.append(b"x" * size)
    time.sleep(seconds)
    return os.getpid()


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)
