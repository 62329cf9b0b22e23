"""A campaign as a JSON document, holding what one viewer may see, and the check of its dice."""

import hashlib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from bot.admission import admission
from bot.campaigns.exports.encoded import ASK_THE_HOST, LARGEST_FILE, EncodedCampaign, room_for, too_large
from bot.campaigns.exports.visible import visible_lines
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import FORMAT, Campaign
from bot.campaigns.state.records import Seed, decode_record
from bot.store.queries import Store
from bot.store.sizes import sizes_of
from bot.workers import in_worker
from engine.audiences import Viewer
from engine.dice import Roll, draw, hash_of
from engine.ledger import Entry
from engine.refusal import Refusal
from engine.reports import plain
from engine.standings import in_order, known_figures

Document = dict[str, Any]
NOT_AN_EXPORT = "That is not a Warroom export, or it has been damaged."


class DiceLog(Struct):
    """The part of an export that `verify` reads."""

    rolls: list[Roll]
    seeds: list[Seed]


class Verdict(Struct):
    checked: int = 0
    from_table: list[Roll] = []
    unrevealed: list[Roll] = []
    faults: list[str] = []


async def export(store: Store, campaign: Campaign, caller: Caller) -> bytes:
    """Return the file of what a caller may see."""
    async with admission().admit(caller):
        sizes = await sizes_of(store, campaign.id)
        await admission().reserve(caller, room_for(sizes.records + sizes.entries, "an export"))
        records = [record for n, record in await store.records_after(campaign.id, 0) if n <= campaign.number]
        entries = await store.entries(campaign.id, campaign.number)
        return await in_worker(
            _export, EncodedCampaign.of(campaign), records, entries, caller.user, advice=ASK_THE_HOST
        )


def _export(encoded: EncodedCampaign, records: list[bytes], entries: list[Entry], user: int) -> bytes:
    campaign = encoded.open()
    content = write(document_of(campaign, records, entries, campaign.viewer(user)))
    if len(content) > LARGEST_FILE:
        raise too_large("an export")
    return content


def document_of(
    campaign: Campaign, records: Iterable[bytes], entries: Iterable[Entry], viewer: Viewer, *, reveal: bool = False
) -> Document:
    """Return what a viewer may see. With `reveal`, that includes the live seeds, which must then be replaced."""
    desk, game, rules = campaign.desk, campaign.game, campaign.rules
    history, rolls = [], []
    seeds: dict[int, Seed] = {}
    for record in map(decode_record, records):
        if lines := visible_lines(game, record, viewer):
            history.append({"at": record.at, "round": record.round, "lines": [plain(line) for line in lines]})
        rolls += [roll for roll in record.rolls if viewer.may_know(roll.audience)]
        seeds |= {seed.number: seed for seed in record.seeds}
    if reveal:
        live = {desk.seed_number: desk.seed, **desk.secret_seeds}
        seeds |= {number: Seed(number, hash_of(seed), seed) for number, seed in live.items()}
    return {
        "warroom": FORMAT,
        "name": desk.name,
        "ruleset": desk.ruleset,
        "round": game.round,
        "step": game.step,
        "settings": game.settings,
        "winners": [game.name(faction) for faction in game.ending.winners] if game.ending else None,
        "standings": [
            {"faction": game.name(faction)}
            | {
                figure.name: figure.number(game.has(faction, figure))
                for figure in known_figures(rules, game, faction, viewer)
            }
            for faction in in_order(rules, game)
        ],
        "status": [plain(line) for line in rules.status(game, viewer)],
        "board": {section.heading: [plain(line) for line in section.lines] for section in rules.board(game, viewer)},
        "ledger": [
            {
                "round": entry.round,
                "faction": game.holder_name(entry.account),
                "figure": entry.figure,
                "amount": entry.number(entry.amount),
                "balance": entry.number(entry.balance),
                "reason": entry.reason,
                "audience": entry.audience,
            }
            for entry in entries
            if viewer.may_know(entry.audience)
        ],
        "history": history,
        "rolls": rolls,
        "seeds": list(seeds.values()),
    }


def write(document: Document) -> bytes:
    """Return a document as JSON, with a checksum that shows up damage."""
    plain_data = msgspec.to_builtins(document)
    return msgspec.json.format(msgspec.json.encode(plain_data | {"checksum": _checksum(plain_data)}), indent=1)


def read(content: bytes) -> tuple[Document, bool]:
    """Return the document in a file, and whether its checksum holds."""
    try:
        document = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=Document)
        intact = document.pop("checksum", None) == _checksum(document)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(NOT_AN_EXPORT) from error
    if not isinstance(document.get("warroom"), int):
        raise Refusal(NOT_AN_EXPORT)
    if document["warroom"] > FORMAT:
        raise Refusal("That export was made by a newer Warroom. Upgrade this one first.")
    return document, intact


def verify(content: bytes) -> tuple[Verdict, list[Seed]]:
    """Roll every die of an export again from its revealed seed. Return the verdict, and the seeds relied on."""
    document, intact = read(content)
    try:
        log = msgspec.convert(document, DiceLog)
    except msgspec.ValidationError as error:
        raise Refusal(f"{NOT_AN_EXPORT} {error}") from error
    seeds = {seed.number: seed for seed in log.seeds}
    verdict = Verdict()
    verdict.faults += [f"{s.title} does not match its hash." for s in log.seeds if s.seed and hash_of(s.seed) != s.hash]
    for roll in log.rolls:
        if not (1 <= roll.value <= roll.sides < 2**32 and roll.name.endswith(f"/d{roll.sides}")):
            verdict.faults.append(f"{roll.name} cannot be {roll.value} on a d{roll.sides}.")
        elif roll.seed is None:
            verdict.from_table.append(roll)
        elif roll.seed not in seeds:
            verdict.faults.append(f"{roll.name} names seed {roll.seed}, whose hash was never posted.")
        elif (secret := seeds[roll.seed].seed) is None:
            verdict.unrevealed.append(roll)
        elif (true_value := draw(secret, roll.name, roll.sides)) == roll.value:
            verdict.checked += 1
        else:
            verdict.faults.append(f"{roll.name} is given as {roll.value}, and seed {roll.seed} makes it {true_value}.")
    if not intact:
        verdict.faults.append("The file has been changed since it was exported.")
    return verdict, log.seeds


def _checksum(document: Document) -> str:
    return hashlib.sha256(msgspec.json.encode(document, order="sorted")).hexdigest()
