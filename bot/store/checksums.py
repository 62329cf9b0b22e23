"""Every stored blob ends in a checksum, so that damage is never read as something else."""

from zlib import crc32

SIZE = 4


def with_checksum(content: bytes, owner: int, number: int = 0) -> bytes:
    """Return content as it is stored. The checksum covers whose it is, since a damaged index can point anywhere."""
    return content + checksum(content, owner, number)


def checked(stored: object, owner: int, number: int = 0) -> bytes | None:
    """Return what was stored, or None if it is damaged. SQLite may then give a value of any type."""
    if isinstance(stored, bytes) and stored[-SIZE:] == checksum(content := stored[:-SIZE], owner, number):
        return content
    return None


def checksum(content: bytes, owner: int, number: int) -> bytes:
    return crc32(content, crc32(b"%d %d" % (owner, number))).to_bytes(SIZE)
