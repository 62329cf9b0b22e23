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
from bot.campaigns.exports.audit import audit, audit_rows
from bot.campaigns.exports.encoded import (
    ASK_THE_HOST,
    LARGEST_FILE,
    LARGEST_HISTORY,
    EncodedCampaign,
    room_for,
    too_large,
)
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import FORMAT, Campaign
from bot.campaigns.state.compression import compress, decompress
from bot.campaigns.state.damage import whole_revisions
from bot.campaigns.state.notices import readers_of
from bot.campaigns.state.records import decode_record
from bot.store.queries import Revision, Store
from bot.store.sizes import ENTRY_SIZE, sizes_of
from bot.workers import borrow_memory, in_thread, in_worker
from engine.audiences import Viewer
from engine.game import OVER
from engine.ledger import Books, Entry, book
from engine.refusal import OutOfRange, Refusal
from migrations.format1 import upgrade_export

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
AN_EXPORT = "an export"
NOTHING_RESTORED = "Nothing was restored."
OVERGROWN = "That export unpacks to far more than a campaign of its size can hold."


class Archive(Struct):
    """`revisions` is zstd of a MessagePack list of [entries, record, snapshot]. These differ little, and pack small."""

    revisions: bytes
    files: dict[str, bytes]
    taken_by: int


Row = tuple[bytes | None, bytes, bytes]
_decode_entries = msgspec.json.Decoder(list[Entry]).decode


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
            folded = await in_thread(_fold_revisions, await whole_revisions(store, campaign))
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
        encoded, archive, readers, stored = await in_worker(_check, content, advice=NOTHING_RESTORED)
        give_back = await _make_way(stored)
        try:
            revisions = await in_thread(_to_store, archive.revisions, readers)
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
    records = (row[1] for row in _unfold(folded))
    entries = (entry for row in _unfold(folded) for entry in _decode_entries(row[0] or b"[]"))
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


def _check(content: bytes) -> tuple[EncodedCampaign, Archive, list[set[str]], int]:
    """Return the campaign in an export, its archive, the readers of each revision, and the size of all as stored."""
    document, intact = export.read(content)
    if not intact:
        raise Refusal(f"That export has been changed or damaged since it was made. {NOTHING_RESTORED}")
    if "archive" not in document:
        raise Refusal("That is a player's export, which leaves out the secrets. A restore needs one from /gm export.")
    try:
        archive = msgspec.convert(document.pop("archive"), Archive)
        is_old = document["warroom"] < FORMAT
        document.clear()
        if is_old:
            folded = archive.revisions
            archive.revisions = _fold(lambda: upgrade_export(_unfold(folded)))
        room = min(MOST_GROWTH * len(content), LARGEST_STORED)
        campaign, readers, stored = _read(_unfold(archive.revisions), archive.files, room)
        return EncodedCampaign.of(campaign), archive, readers, stored
    except Refusal as refusal:
        raise Refusal(f"{refusal} {NOTHING_RESTORED}") from refusal
    except MemoryError:
        raise
    except Exception as error:
        # Anybody can forge a checksum, and a forged state can make a rule set raise anything.
        raise Refusal(f"{export.NOT_AN_EXPORT} {NOTHING_RESTORED}") from error


def _fold_revisions(revisions: list[Revision]) -> bytes:
    def rows() -> Iterator[Row]:
        for each in revisions:
            yield msgspec.json.encode(each.entries) if each.entries else None, each.record, decompress(each.snapshot)

    return _fold(rows)


def _fold(rows: Callable[[], Iterator[Row]]) -> bytes:
    """Pack rows one by one, since all their snapshots together may be larger than the memory. They are read twice."""
    sizes = [len(msgpack.packb(row)) for row in rows()]
    if sum(sizes) > LARGEST_UNPACKED or max(sizes) > LARGEST_PART or len(sizes) > MOST_REVISIONS:
        raise too_large(AN_EXPORT)
    header = msgpack.Packer().pack_array_header(len(sizes))
    packer = zstandard.ZstdCompressor(level=6).compressobj(len(header) + sum(sizes))
    return b"".join([packer.compress(header), *map(packer.compress, map(msgpack.packb, rows())), packer.flush()])


def _unfold(packed: bytes) -> Iterator[Row]:
    stream = zstandard.ZstdDecompressor(max_window_size=LARGEST_WINDOW).stream_reader(io.BytesIO(packed))
    unpacker = msgpack.Unpacker(stream, max_buffer_size=LARGEST_PART)
    if (rows := unpacker.read_array_header()) > MOST_REVISIONS:
        raise OutOfRange(f"That export has over {MOST_REVISIONS:,} revisions, which is the limit.")
    for _ in range(rows):
        try:
            yield msgspec.convert(unpacker.unpack(), Row, builtin_types=[bytes])
        except msgpack.BufferFull:
            raise Refusal(OVERGROWN) from None
        if unpacker.tell() > LARGEST_UNPACKED:
            raise Refusal(OVERGROWN)


def _to_store(folded: bytes, readers: list[set[str]]) -> list[Revision]:
    # Each is copied, since what zstandard returns keeps all the memory that its snapshot took uncompressed.
    return [
        Revision(n, None, _decode_entries(booked or b"[]"), written, bytes(memoryview(compress(state))), readers[n - 1])
        for n, (booked, written, state) in enumerate(_unfold(folded), start=1)
    ]


def _read(rows: Iterable[Row], files: dict[str, bytes], room: int) -> tuple[Campaign, list[set[str]], int]:
    """Return the newest campaign, each revision's readers and their stored size, if all read and hang together."""
    readers: list[set[str]] = []
    history = snapshots = 0
    books: Books = Counter()
    for number, (booked, written, snapshot) in enumerate(rows, start=1):
        record, entries = decode_record(written), _decode_entries(booked or b"[]")
        readers.append(readers_of(record))
        history += len(written) + ENTRY_SIZE * (len(entries) + len(readers[-1]))
        history += sum(len(entry.reason + entry.figure + entry.audience) for entry in entries)
        snapshots += len(compress(snapshot))
        if history > LARGEST_HISTORY or history + snapshots > room:
            raise Refusal(OVERGROWN)
        campaign = Campaign.parse(0, number, snapshot)
        if not 0 < (record.parent or 1) <= max(1, number - 1):
            raise ValueError("A revision cannot have happened")
        audit_rows(entries, readers[-1])
        book(books, entries)
    if not readers:
        raise ValueError("There is no campaign")
    if any(len(content) > LARGEST_PART for content in files.values()):
        raise Refusal(OVERGROWN)
    audit(campaign, books, files)
    return campaign, readers, history + snapshots
