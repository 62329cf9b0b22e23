"""The part of a full export that restores it: every revision, and the photos."""

import lzma
import re
from collections import Counter
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from bot.campaigns import export
from bot.campaigns.campaign import LARGEST_SNAPSHOT, Campaign
from bot.campaigns.compression import compress, decompress
from bot.campaigns.records import decode_entries, decode_record
from bot.store.queries import Revision, Store, Stored
from bot.workers import in_worker
from engine.charts import chart
from engine.game import COORDINATOR, SETUP
from engine.refusal import Refusal
from engine.standings import standings
from engine.waiting import prompts_of

LARGEST_FILE = 10 * 2**20 - 4096
LARGEST_UNPACKED = 256 * 2**20
MOST_REVISIONS = 50_000
NO_ENTRIES = b"[]"
LAST_MOMENT = 2**33
TOO_LARGE = "This campaign is too large for an export. Its host can copy the database instead."


class Archive(Struct):
    """`revisions` is xz of a JSON list of [entries, record, snapshot]. These differ little, so they pack small."""

    revisions: bytes
    files: dict[str, bytes]
    taken_by: int


Row = tuple[Raw, Raw, Raw]
Unpacked = tuple[Campaign, list[Revision], dict[str, bytes], int]


async def pack(store: Store, campaign: Campaign, document: export.Document, taken_by: int) -> tuple[bytes, int]:
    """Return a full export, and how many photos had to be left out of it."""
    revisions = (await store.revisions(campaign.id))[: campaign.number]
    return await in_worker(_pack, document, revisions, await store.files(campaign.id), taken_by)


async def unpack(content: bytes) -> Unpacked:
    """Return the campaign in a full export, its revisions, its files and who took it, or refuse it whole."""
    return await in_worker(_unpack, content)


def _pack(
    document: export.Document, revisions: list[Revision], files: dict[str, bytes], taken_by: int
) -> tuple[bytes, int]:
    rows = [(Raw(row.entries or NO_ENTRIES), Raw(row.record), Raw(decompress(row.snapshot))) for row in revisions]
    shelved = {name: content for name, content in files.items() if name.endswith(".json")}
    unpacked = msgspec.json.encode(rows)
    if len(unpacked) > LARGEST_UNPACKED or len(rows) > MOST_REVISIONS:
        raise Refusal(TOO_LARGE)
    archive = Archive(lzma.compress(unpacked, preset=1), shelved, taken_by)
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
        unpacked = lzma.LZMADecompressor(memlimit=2**27).decompress(archive.revisions, LARGEST_UNPACKED)
        rows = msgspec.json.decode(unpacked, type=Annotated[list[Row], Meta(max_length=MOST_REVISIONS)])
        if any(len(snapshot) > LARGEST_SNAPSHOT for *_, snapshot in rows):
            raise ValueError("A snapshot is too large")
        revisions = [_revision(number, *row) for number, row in enumerate(rows, start=1)]
        return _audit(revisions, archive.files), revisions, archive.files, archive.taken_by
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nothing was restored.") from refusal
    except Exception as error:
        # Anybody can forge a checksum, and a forged state can make a rule set raise anything.
        raise Refusal(f"{export.NOT_AN_EXPORT} Nothing was restored.") from error


def _revision(number: int, entries: Raw, record: Raw, snapshot: Raw) -> Revision:
    happened = decode_record(record)
    if not 0 < (happened.parent or 1) <= max(1, number - 1):
        raise ValueError("A revision follows one that is not there")
    booked = None if bytes(entries) == NO_ENTRIES else msgspec.json.encode(decode_entries(entries))
    return Revision(number, None, booked, bytes(record), compress(snapshot), happened.is_private)


def _audit(revisions: list[Revision], files: dict[str, bytes]) -> Campaign:
    """Return the newest campaign, if every revision reads and the whole hangs together."""
    books: Counter[tuple[int, str]] = Counter()
    for revision in revisions:
        Campaign.decode(Stored(0, revision.number, revision.snapshot))
        for entry in decode_entries(revision.entries or NO_ENTRIES):
            books[entry.faction, entry.figure] += entry.amount
    campaign = Campaign.decode(Stored(0, revisions[-1].number, revisions[-1].snapshot))
    game, desk = campaign.game, campaign.desk
    game.files.update({name: files[name] for name in game.shelf.values()})
    _try_out(campaign)
    moments = [desk.deadline, desk.remind_at, desk.paused_at, *(date.at for date in desk.dates.values())]
    moments += [desk.pace.deadline(0, announcing) for announcing in (True, False)] if desk.pace else []
    if (
        any(game.has(f, figure) != books[f, figure.name] for f in game.factions for figure in campaign.rules.figures)
        or not set(desk.seats.values()) <= set(game.factions)
        or not all(0 < user < 2**63 for user in campaign.listing.users | campaign.listing.known)
        or not all(re.fullmatch(r"[\w-]+\.\w+", name) for name in files)
        or not re.fullmatch(r"(\d{1,9}:\d{1,9} )*", desk.turns)
        or not 0 < desk.tip <= campaign.number
        or not all(0 <= number < 2**31 for number in (desk.opening, desk.serial, game.round, *game.factions))
        or not all(0 <= (moment or 0) < LAST_MOMENT for moment in moments)
    ):
        raise ValueError("The campaign contradicts itself")
    return campaign


def _try_out(campaign: Campaign) -> None:
    """Draw up all that a restored campaign is about to show, so that what cannot be shown is never stored."""
    rules, game = campaign.rules, campaign.game
    if campaign.running:
        rules.fixtures(game)
    chart(rules, game)
    for faction in (None, *game.factions):
        viewer = game.viewer(faction)
        list(rules.board(game, viewer))
        list(rules.status(game, viewer))
        if game.step != SETUP:
            standings(rules, game, viewer)
    for actor in (COORDINATOR, *game.factions):
        list(prompts_of(rules, game, actor))
