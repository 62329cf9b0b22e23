"""The part of a full export that restores it: every revision, and the photos."""

import asyncio
import lzma
import re
import zlib
from collections import Counter

import msgspec
from msgspec import Raw, Struct

from bot.campaigns import export
from bot.campaigns.campaign import Campaign
from bot.campaigns.records import decode_record
from bot.store.queries import Revision, Store, Stored
from engine.refusal import Refusal
from engine.waiting import debts

LARGEST_FILE = 10 * 2**20 - 4096
LARGEST_UNPACKED = 256 * 2**20


class Archive(Struct):
    """`revisions` is xz of a JSON list of [record, snapshot]. Snapshots differ little, so together they pack small."""

    revisions: bytes
    files: dict[str, bytes]
    taken_by: int


Unpacked = tuple[Campaign, list[Revision], dict[str, bytes], int]


async def pack(store: Store, campaign: Campaign, document: export.Document, taken_by: int) -> tuple[bytes, int]:
    """Return a full export, and how many photos had to be left out of it."""
    revisions = (await store.revisions(campaign.id))[: campaign.number]
    return await asyncio.to_thread(_pack, document, revisions, await store.files(campaign.id), taken_by)


async def unpack(content: bytes) -> Unpacked:
    """Return the campaign in a full export, its revisions, its files and who took it, or refuse it whole."""
    return await asyncio.to_thread(_unpack, content)


def _pack(
    document: export.Document, revisions: list[Revision], files: dict[str, bytes], taken_by: int
) -> tuple[bytes, int]:
    pairs = [(Raw(revision.record), Raw(zlib.decompress(revision.snapshot))) for revision in revisions]
    shelved = {name: content for name, content in files.items() if name.endswith(".json")}
    archive = Archive(lzma.compress(msgspec.json.encode(pairs), preset=1), shelved, taken_by)
    room = LARGEST_FILE - len(export.write(document | {"archive": archive}))
    if room < 0:
        raise Refusal("This campaign is too large for a Discord file. Its host can copy the database instead.")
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
        unpacked = lzma.LZMADecompressor(memlimit=2**27).decompress(archive.revisions, LARGEST_UNPACKED)
        pairs = msgspec.json.decode(unpacked, type=list[tuple[Raw, Raw]])
        revisions = [
            Revision(number, None, bytes(record), zlib.compress(snapshot, 1))
            for number, (record, snapshot) in enumerate(pairs, start=1)
        ]
        return _audit(revisions, archive.files), revisions, archive.files, archive.taken_by
    except (msgspec.DecodeError, lzma.LZMAError, RecursionError, LookupError, ValueError, AssertionError) as error:
        raise Refusal(f"{export.NOT_AN_EXPORT} Nothing was restored.") from error


def _audit(revisions: list[Revision], files: dict[str, bytes]) -> Campaign:
    """Return the newest campaign, if every revision reads and the whole hangs together."""
    books: Counter[tuple[int, str]] = Counter()
    for revision in revisions:
        Campaign.decode(Stored(0, revision.number, revision.snapshot))
        record = decode_record(revision.record)
        if not 0 < (record.parent or 1) <= max(1, revision.number - 1):
            raise ValueError("A revision follows one that is not there")
        for entry in record.entries:
            books[entry.faction, entry.figure] += entry.amount
    campaign = Campaign.decode(Stored(0, revisions[-1].number, revisions[-1].snapshot))
    game, desk = campaign.game, campaign.desk
    game.files.update({name: files[name] for name in game.shelf.values()})
    debts(campaign.rules, game)
    if (
        any(game.has(f, figure) != books[f, figure.name] for f in game.factions for figure in campaign.rules.figures)
        or not set(desk.seats.values()) <= set(game.factions)
        or not all(0 < user < 2**63 for user in campaign.listing.users | campaign.listing.known)
        or not all(re.fullmatch(r"[\w-]+\.\w+", name) for name in files)
        or not 0 < desk.tip <= campaign.number
    ):
        raise ValueError("The campaign contradicts itself")
    return campaign
