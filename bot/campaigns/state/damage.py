"""What is left of a damaged campaign."""

from collections import Counter
from contextlib import suppress

import msgspec

from bot.campaigns.state.campaign import Campaign, Damaged
from bot.campaigns.state.desk import Desk, new_seed
from bot.campaigns.state.records import decode_entries
from bot.store.queries import LOST, Revision, Store, Stored
from engine.game import FactionId
from engine.ledger import Entry
from engine.rulesets import rule_sets

Books = Counter[tuple[FactionId, str]]


async def remains(store: Store, newest: Stored) -> Campaign:
    """Return a campaign or, if it is damaged, its last sound revision. That can only be gone back to, or deleted."""
    with suppress(Damaged):
        return await Campaign.read(store, newest)
    guild, channel = await store.place(newest.campaign)
    for number in range(newest.number - 1, 0, -1):
        with suppress(Damaged):
            campaign = await Campaign.read(store, await store.revision(newest.campaign, number))
            campaign.number, campaign.lost = newest.number, newest.number - number
            campaign.desk.channel = channel or campaign.desk.channel
            return campaign
    rules = next(iter(rule_sets().values()))
    desk = Desk("the unreadable campaign", rules.key, guild, channel or 0, [], new_seed())
    return Campaign(newest.campaign, newest.number, desk, rules, rules.state(), lost=newest.number)


def book(books: Books, entries: bytes | None) -> None:
    """Add a revision's entries to the sums of the ledger."""
    for entry in decode_entries(entries or b"[]"):
        books[entry.faction, entry.figure] += entry.amount


def balancing(campaign: Campaign, books: Books, reason: str) -> list[Entry]:
    """Return the entries that make the ledger agree with the game."""
    game = campaign.game
    return [
        Entry(game.round, faction, figure.name, amount, has, reason, figure.audience(faction))
        for faction in sorted({*game.factions, *(faction for faction, _ in books)})
        for figure in campaign.rules.figures(campaign.game)
        if (
            amount := (has := game.has(faction, figure) if faction in game.factions else 0)
            - books[faction, figure.name]
        )
    ]


async def whole_revisions(store: Store, campaign: Campaign) -> list[Revision]:
    """Return revisions that hang together, for an export. A lost snapshot is stood in for by the one before it."""
    revisions = (await store.revisions(campaign.id))[: campaign.number]
    if all(revision.snapshot and revision.entries != LOST["entries"] for revision in revisions):
        return revisions
    books: Books = Counter()
    sound = next(revision.snapshot for revision in revisions if revision.snapshot)
    for index, revision in enumerate(revisions):
        sound = revision.snapshot or sound
        revisions[index] = revision._replace(snapshot=sound)
        book(books, revision.entries)
    if missing := balancing(campaign, books, "Entries lost to damage"):
        entries = [*decode_entries(revisions[-1].entries or b"[]"), *missing]
        revisions[-1] = revisions[-1]._replace(entries=msgspec.json.encode(entries))
    return revisions
