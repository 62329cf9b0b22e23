"""The part of a full export that restores it: every revision, and the photos.

The worker writes the file, and checks one that is sent. Snapshots pass to and from it folded, since a long campaign's
would not fit in both processes at once.
"""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import msgpack  # type: ignore[import-untyped]
import msgspec
import zstandard
from msgspec import Struct

from bot.admission import admission
from bot.campaigns.exports import export
from bot.campaigns.exports.audit import audit
from bot.campaigns.exports.encoded import (
    ASK_THE_HOST,
    LARGEST_FILE,
    LARGEST_HISTORY,
    EncodedCampaign,
    room_for,
    too_large,
)
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.compression import compress, decompress
from bot.campaigns.state.damage import whole_revisions
from bot.campaigns.state.records import decode_entries, decode_record
from bot.campaigns.state.topics import note_topics
from bot.store.queries import Revision, Store
from bot.store.sizes import sizes_of
from bot.workers import borrow_memory, in_thread, in_worker
from engine.audiences import Viewer
from engine.game import OVER, FactionId
from engine.refusal import Refusal

LARGEST_UNPACKED = 256 * 2**20
LARGEST_STORED = 80 * 2**20
"""Of all the revisions. Snapshots compress to under a third, so play meets LARGEST_UNPACKED first."""
LARGEST_BESIDE_WORKER = 8 * 2**20
"""Revisions are held twice on their way through the database. More than this need the worker's share of memory."""
LARGEST_WINDOW = 8 * 2**20
LARGEST_PART = 3 * 2**20
"""Of one record, snapshot or file. The bot's own process will read each of these whole."""
MOST_GROWTH = 200
"""How many times larger than its export a campaign may be once it is stored. Played ones are under 20 times."""
MOST_REVISIONS = 50_000
MOST_TOPICS = 5000
AN_EXPORT = "an export"
NOTHING_RESTORED = "Nothing was restored."
OVERGROWN = "That export unpacks to far more than a campaign of its size can hold."


class Archive(Struct):
    """`revisions` is zstd of a MessagePack list of [entries, record, snapshot]. These differ little, and pack small."""

    revisions: bytes
    files: dict[str, bytes]
    taken_by: int


Row = tuple[bytes | None, bytes, bytes]


async def pack(store: Store, campaign: Campaign, caller: Caller) -> tuple[bytes, int]:
    """Return a full export, and how many photos had to be left out of it."""
    async with admission().admit(caller):
        sizes = await sizes_of(store, campaign.id)
        await admission().reserve(caller, room_for(sizes.records + sizes.entries, AN_EXPORT))
        if (stored := sizes.records + sizes.entries + sizes.snapshots) > LARGEST_STORED:
            raise too_large(AN_EXPORT)
        files, room = {}, LARGEST_FILE * 3 // 4
        for name in sorted(sizes.files, key=lambda name: (not _is_shelved(name), sizes.files[name])):
            if (room := room - sizes.files[name]) >= 0:
                files[name] = await store.file(campaign.id, name) or b""
            elif _is_shelved(name):
                raise too_large(AN_EXPORT)
        give_back = await _make_way(stored)
        try:
            folded = await in_thread(_fold, await whole_revisions(store, campaign))
        finally:
            give_back()
        content, kept = await in_worker(
            _pack, EncodedCampaign.of(campaign), folded, files, caller.user, advice=ASK_THE_HOST
        )
    return content, len(sizes.files) - kept


async def unpack(caller: Caller, content: bytes) -> tuple[Campaign, list[Revision], dict[str, bytes], int]:
    """Return the campaign in a full export, its revisions, its files and who took it, or refuse it whole."""
    async with admission().admit(caller):
        await admission().reserve(caller, LARGEST_HISTORY)
        encoded, archive, topics, stored = await in_worker(_check, content, advice=NOTHING_RESTORED)
        give_back = await _make_way(stored)
        try:
            revisions = await in_thread(_to_store, archive.revisions, topics)
        finally:
            admission().once_answered(caller, give_back)
    return encoded.open(), revisions, archive.files, archive.taken_by


async def _make_way(stored: int) -> Callable[[], None]:
    """Wait until the bot may hold so many bytes of revisions. Return what to call once it has let go of them."""
    return await borrow_memory() if stored > LARGEST_BESIDE_WORKER else lambda: None


def _is_shelved(name: str) -> bool:
    return name.endswith(".json")


def _pack(encoded: EncodedCampaign, folded: bytes, files: dict[str, bytes], taken_by: int) -> tuple[bytes, int]:
    """Return the export, and how many of the files, which come smallest first, are in it."""
    campaign = encoded.open()
    records, entries = (row[1] for row in _unfold(folded)), (row[0] for row in _unfold(folded) if row[0])
    document = export.document_of(campaign, records, entries, Viewer(hindsight=True), reveal=campaign.game.step != OVER)
    shelved = {name: content for name, content in files.items() if _is_shelved(name)}
    archive = Archive(folded, shelved, taken_by)
    room = LARGEST_FILE - len(export.write(document | {"archive": archive}))
    if room < 0:
        raise too_large(AN_EXPORT)
    for name in [name for name in files if name not in shelved]:
        room -= len(files[name]) * 4 // 3 + 100
        if room >= 0:
            archive.files[name] = files[name]
    return export.write(document | {"archive": archive}), len(archive.files)


def _check(content: bytes) -> tuple[EncodedCampaign, Archive, list[int], int]:
    """Return the campaign in an export, its archive, the topics of each revision, and the size of all as stored."""
    document, intact = export.read(content)
    if not intact:
        raise Refusal(f"That export has been changed or damaged since it was made. {NOTHING_RESTORED}")
    if "archive" not in document:
        raise Refusal("That is a player's export, which leaves out the secrets. A restore needs one from /gm export.")
    try:
        archive = msgspec.convert(document.pop("archive"), Archive)
        document.clear()
        room = min(MOST_GROWTH * len(content), LARGEST_STORED)
        campaign, topics, stored = _read(_unfold(archive.revisions), archive.files, room)
        return EncodedCampaign.of(campaign), archive, topics, stored
    except Refusal as refusal:
        raise Refusal(f"{refusal} {NOTHING_RESTORED}") from refusal
    except MemoryError:
        raise
    except Exception as error:
        # Anybody can forge a checksum, and a forged state can make a rule set raise anything.
        raise Refusal(f"{export.NOT_AN_EXPORT} {NOTHING_RESTORED}") from error


def _fold(revisions: list[Revision]) -> bytes:
    """Pack revisions one by one, since all their snapshots together may be larger than the memory."""

    def pieces() -> Iterator[bytes]:
        yield msgpack.Packer().pack_array_header(len(revisions))
        for row in revisions:
            yield msgpack.packb((row.entries, row.record, decompress(row.snapshot)))

    sizes = list(map(len, pieces()))
    if sum(sizes) > LARGEST_UNPACKED or max(sizes) > LARGEST_PART or len(revisions) > MOST_REVISIONS:
        raise too_large(AN_EXPORT)
    packer = zstandard.ZstdCompressor(level=6).compressobj(sum(sizes))
    return b"".join([*map(packer.compress, pieces()), packer.flush()])


def _unfold(packed: bytes) -> Iterator[Row]:
    stream = zstandard.ZstdDecompressor(max_window_size=LARGEST_WINDOW).stream_reader(io.BytesIO(packed))
    unpacker = msgpack.Unpacker(stream, max_buffer_size=LARGEST_PART)
    if (rows := unpacker.read_array_header()) > MOST_REVISIONS:
        raise Refusal(f"That export has over {MOST_REVISIONS:,} revisions, which is the limit.")
    for _ in range(rows):
        try:
            yield msgspec.convert(unpacker.unpack(), Row, builtin_types=[bytes])
        except msgpack.BufferFull:
            raise Refusal(OVERGROWN) from None
        if unpacker.tell() > LARGEST_UNPACKED:
            raise Refusal(OVERGROWN)


def _to_store(folded: bytes, topics: list[int]) -> list[Revision]:
    # Each is copied, since what zstandard returns keeps all the memory that its snapshot took uncompressed.
    return [
        Revision(number, None, booked, written, bytes(memoryview(compress(snapshot))), topics[number - 1])
        for number, (booked, written, snapshot) in enumerate(_unfold(folded), start=1)
    ]


def _read(rows: Iterable[Row], files: dict[str, bytes], room: int) -> tuple[Campaign, list[int], int]:
    """Return the newest campaign, each revision's topics and their stored size, if all read and hang together."""
    bits: list[int] = []
    history = snapshots = 0
    topics: list[str] = []
    books: Counter[tuple[FactionId, str]] = Counter()
    for number, (booked, written, snapshot) in enumerate(rows, start=1):
        history += len(booked or b"") + len(written)
        snapshots += len(compress(snapshot))
        if history > LARGEST_HISTORY or history + snapshots > room:
            raise Refusal(OVERGROWN)
        campaign = Campaign.parse(0, number, snapshot)
        campaign.desk.topics = topics
        record, entries = decode_record(written), decode_entries(booked) if booked is not None else []
        bits.append(note_topics(campaign.desk, record, entries))
        topics = campaign.desk.topics
        if not 0 < (record.parent or 1) <= max(1, number - 1) or len(topics) > MOST_TOPICS:
            raise ValueError("A revision cannot have happened")
        for entry in entries:
            books[entry.faction, entry.figure] += entry.amount
    if not bits:
        raise ValueError("There is no campaign")
    if any(len(content) > LARGEST_PART for content in files.values()):
        raise Refusal(OVERGROWN)
    audit(campaign, books, files)
    return campaign, bits, history + snapshots
