"""Files that are heavy to read."""

import io
from base64 import b64decode, b64encode
from random import Random

import msgspec
import zstandard
from PIL import Image

from bot.campaigns.exports import export
from tests.sheets.samples import ods, ods_row

PHONE, A2 = (8064, 6048), (4961, 7016)


def picture(size, kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, "olive").save(file, kind, **options)
    return file.getvalue()


def wide_ods():
    """2.5 KB that calamine would make gigabytes of: 5,000 rows, each of 16,000 empty cells and one more."""
    row = ods_row([None], columns=16_000).removesuffix("</table:table-row>") + ods_row(["A"]).partition(">")[2]
    return ods([row] * 5000)


def padded(content, size, records=1):
    """Return a full export with white space after its first records, and a checksum to match."""
    rows = rows_of(content)
    for row in rows[:records]:
        row[1] += b" " * size
    return _with_rows(content, rows)


def lengthened(content, revisions):
    """Return a full export with more revisions, each of 200 KB that are stored in a fifth of that, as in play."""
    rows = rows_of(content)
    _, record, snapshot = rows[-1]
    filler = b'{"filler":"%s",' % Random(1).randbytes(40_000).hex().encode()
    snapshot = snapshot.replace(b"{", filler, 1).ljust(200_000)
    return _with_rows(content, [*rows, *[(None, record, snapshot)] * revisions]).ljust(2**20)


def rows_of(content):
    folded = b64decode(export.read(content)[0]["archive"]["revisions"])
    return msgspec.msgpack.decode(zstandard.decompress(folded))


def _with_rows(content, rows):
    document, _ = export.read(content)
    document["archive"]["revisions"] = b64encode(zstandard.compress(msgspec.msgpack.encode(rows), 6)).decode()
    return export.write(document)
