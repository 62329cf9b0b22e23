"""End every blob in a checksum, and name a draft's command without its module."""

import re
from zlib import crc32

import msgspec
import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0002"
down_revision = "0001"

# Each table's key, the part of it that the checksum covers, and its blobs.
TABLES = {
    "revisions": (("campaign_id", "number"), 2, ("entries", "record", "snapshot")),
    "files": (("campaign_id", "name"), 1, ("content",)),
    "campaigns": (("id",), 1, ("delivery",)),
    "drafts": (("id",), 1, ("content",)),
}
JSON = ("entries", "record", "delivery")


def upgrade() -> None:
    connection = op.get_bind()
    for table, (key, covered, blobs) in TABLES.items():
        where = " AND ".join(f"{column} = :{column}" for column in key)
        read = sa.text(f"SELECT {', '.join(blobs)} FROM {table} WHERE {where}")
        write = sa.text(f"UPDATE {table} SET {', '.join(f'{blob} = :{blob}' for blob in blobs)} WHERE {where}")
        # A row at a time, since a table can be larger than the host's memory.
        for place in connection.execute(sa.text(f"SELECT {', '.join(key)} FROM {table}")).all():
            start = crc32(b"%d %d" % (*place[:covered], 0)[:2])
            row = connection.execute(read, place._asdict()).one()._asdict()
            connection.execute(write, place._asdict() | {blob: _marked(blob, row[blob], start) for blob in blobs})


def _marked(column: str, content: bytes | None, start: int) -> bytes | None:
    """Return a blob with its checksum. One that is plainly damaged already is emptied, which fails any check."""
    if content is None:
        return None
    if not (isinstance(content, bytes) and content):
        return b""
    if content.startswith(b'{"type":"Pending"'):
        content = re.sub(rb'"kind":"(?:engine\.rulesets\.(\w+\.))?[\w.]*\.(\w+)"', rb'"kind":"\1\2"', content, count=1)
    try:
        if column in JSON:
            msgspec.json.decode(content)
        elif column == "snapshot":
            for line in zstandard.decompress(content).split(b"\n", 1):
                msgspec.json.decode(line)
    except (ValueError, MemoryError, zstandard.ZstdError):
        return b""
    return content + crc32(content, start).to_bytes(4)
