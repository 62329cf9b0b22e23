"""The part of a full export that restores it: every revision, and the photos."""

from collections import Counter
from typing import Annotated

import msgspec
import zstandard
from msgspec import Meta, Struct

from bot.campaigns import export
from bot.campaigns.audit import audit
from bot.campaigns.campaign import LARGEST_SNAPSHOT, Campaign
from bot.campaigns.compression import compress, decompress
from bot.campaigns.damage import whole_revisions
from bot.campaigns.records import decode_entries, decode_record
from bot.campaigns.topics import note_topics
from bot.store.queries import Revision, Store
from bot.workers import in_worker
from engine.game import FactionId
from engine.refusal import Refusal

LARGEST_FILE = 10 * 2**20 - 4096
LARGEST_UNPACKED = 256 * 2**20
MOST_REVISIONS = 50_000
MOST_TOPICS = 5000
TOO_LARGE = "This campaign is too large for an export. Its host can copy the database instead."


class Archive(Struct):
    """`revisions` is zstd of a MessagePack list of [entries, record, snapshot]. These differ little, and pack small."""

    revisions: bytes
    files: dict[str, bytes]
    taken_by: int


Row = tuple[bytes | None, bytes, Annotated[bytes, Meta(max_length=LARGEST_SNAPSHOT)]]
Unpacked = tuple[Campaign, list[Revision], dict[str, bytes], int]


async def pack(store: Store, campaign: Campaign, document: export.Document, taken_by: int) -> tuple[bytes, int]:
    """Return a full export, and how many photos had to be left out of it."""
    revisions = await whole_revisions(store, campaign)
    return await in_worker(_pack, document, revisions, await store.files(campaign.id), taken_by)


async def unpack(content: bytes) -> Unpacked:
    """Return the campaign in a full export, its revisions, its files and who took it, or refuse it whole."""
    return await in_worker(_unpack, content)


def _pack(
    document: export.Document, revisions: list[Revision], files: dict[str, bytes], taken_by: int
) -> tuple[bytes, int]:
    shelved = {name: content for name, content in files.items() if name.endswith(".json")}
    archive = Archive(_fold(revisions), shelved, taken_by)
    room = LARGEST_FILE - len(export.write(document | {"archive": archive}))
    if room < 0:
        raise Refusal(TOO_LARGE)
    for name in sorted(files.keys() - shelved.keys(), key=lambda name: len(files[name])):
        room -= len(files[name]) * 4 // 3 + 100
        if room >= 0:
            archive.files[name] = files[name]
    return export.write(document | {"archive": archive}), len(files) - len(archive.files)


def _unpack(content: bytes) -> Unpacked:
    document, intact = export.read(content)
    if not intact:
        raise Refusal("That export has been changed or damaged since it was made. Nothing was restored.")
    if "archive" not in document:
        raise Refusal("That is a player's export, which leaves out the secrets. A restore needs one from /gm export.")
    try:
        archive = msgspec.convert(document["archive"], Archive)
        return *_read(_unfold(archive.revisions), archive.files), archive.files, archive.taken_by
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nothing was restored.") from refusal
    except Exception as error:
        # Anybody can forge a checksum, and a forged state can make a rule set raise anything.
        raise Refusal(f"{export.NOT_AN_EXPORT} Nothing was restored.") from error


def _fold(revisions: list[Revision]) -> bytes:
    unpacked = msgspec.msgpack.encode([(row.entries, row.record, decompress(row.snapshot)) for row in revisions])
    if len(unpacked) > LARGEST_UNPACKED or len(revisions) > MOST_REVISIONS:
        raise Refusal(TOO_LARGE)
    return zstandard.compress(unpacked, level=6)


def _unfold(packed: bytes) -> list[Row]:
    if not 0 <= zstandard.frame_content_size(packed) <= LARGEST_UNPACKED:
        raise ValueError("The archive is too large")
    kind = Annotated[list[Row], Meta(max_length=MOST_REVISIONS)]
    rows: list[Row] = msgspec.msgpack.decode(zstandard.decompress(packed), type=kind)
    return rows


def _read(rows: list[Row], files: dict[str, bytes]) -> tuple[Campaign, list[Revision]]:
    """Return the newest campaign and all the revisions, if each of them reads and the whole hangs together."""
    campaign, revisions = Campaign.parse(0, len(rows), rows[-1][2]), []
    campaign.desk.topics = []
    books: Counter[tuple[FactionId, str]] = Counter()
    for number, (booked, written, snapshot) in enumerate(rows, start=1):
        Campaign.parse(0, number, snapshot)
        record, entries = decode_record(written), decode_entries(booked) if booked is not None else []
        topics = note_topics(campaign.desk, record, entries)
        if not 0 < (record.parent or 1) <= max(1, number - 1) or len(campaign.desk.topics) > MOST_TOPICS:
            raise ValueError("A revision cannot have happened")
        for entry in entries:
            books[entry.faction, entry.figure] += entry.amount
        revisions.append(Revision(number, None, booked, written, compress(snapshot), topics))
    audit(campaign, books, files)
    return campaign, revisions
