"""How snapshots are compressed."""

import threading

from zstandard import ZstdCompressor, ZstdDecompressor


class _Contexts(threading.local):
    """A context costs more to make than a small snapshot does to compress, and cannot be shared between threads."""

    def __init__(self) -> None:
        self.compressor, self.decompressor = ZstdCompressor(level=1), ZstdDecompressor()


_contexts = _Contexts()


def compress(content: bytes) -> bytes:
    return _contexts.compressor.compress(content)


def decompress(content: bytes) -> bytes:
    return _contexts.decompressor.decompress(content)
