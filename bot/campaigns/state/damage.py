"""What is left of a damaged campaign."""

from collections import Counter
from contextlib import suppress

from bot.campaigns.state.campaign import Campaign, Damaged
from bot.campaigns.state.desk import Desk, new_seed
from bot.store.queries import Revision, Store, Stored
from engine.effects import balancing
from engine.ledger import Entry, book
from engine.rulesets import rule_sets

LOST_ENTRIES = "Entries lost to damage"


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


async def missing_entries(store: Store, campaign: Campaign, reason: str = LOST_ENTRIES) -> list[Entry]:
    """Return the entries that make the stored ledger agree with the game, having dropped any damaged rows."""
    game = campaign.game
    if not campaign.lost and Counter(await store.sums(campaign.id, campaign.number)) == game.balances():
        return []
    await store.drop_damaged_entries(campaign.id)
    books = Counter(await store.sums(campaign.id, campaign.number))
    return balancing(books, game, campaign.rules.figures(game), reason)


async def whole_revisions(store: Store, campaign: Campaign) -> list[Revision]:
    """Return revisions that hang together, for an export. A lost snapshot is stood in for by the one before it."""
    game, revisions = campaign.game, (await store.revisions(campaign.id))[: campaign.number]
    sound = next(revision.snapshot for revision in revisions if revision.snapshot)
    for index, revision in enumerate(revisions):
        sound = revision.snapshot or sound
        revisions[index] = revision._replace(snapshot=sound)
    books = book(Counter(), (entry for revision in revisions for entry in revision.entries))
    missing = balancing(books, game, campaign.rules.figures(game), LOST_ENTRIES)
    revisions[-1] = revisions[-1]._replace(entries=[*revisions[-1].entries, *missing])
    return revisions
