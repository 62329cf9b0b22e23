"""Files that are heavy to read."""

import io
from base64 import b64decode, b64encode

import msgspec
import zstandard
from PIL import Image

from bot.campaigns import export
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
    document, _ = export.read(content)
    rows = msgspec.msgpack.decode(zstandard.decompress(b64decode(document["archive"]["revisions"])))
    for row in rows[:records]:
        row[1] += b" " * size
    document["archive"]["revisions"] = b64encode(zstandard.compress(msgspec.msgpack.encode(rows))).decode()
    return export.write(document)
