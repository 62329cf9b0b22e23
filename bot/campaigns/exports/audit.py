"""Whether a campaign that came from a file hangs together."""

import re
from collections.abc import Iterable

from bot.campaigns.state.campaign import Campaign
from bot.times.pace import Calendar, deadline_of
from engine.audiences import PUBLIC
from engine.charts import chart
from engine.game import ANNOUNCEMENT, COORDINATOR
from engine.ledger import Books, Entry
from engine.standings import standings
from engine.waiting import prompts_of

LAST_MOMENT = 2**33


def audit(campaign: Campaign, books: Books, files: dict[str, bytes]) -> None:
    """Raise an error if a campaign contradicts itself or the sums of its ledger, or cannot be shown."""
    game, desk = campaign.game, campaign.desk
    game.files.update({name: files[name] for name in game.shelf.values()})
    _try_out(campaign)
    moments = [desk.deadline, desk.remind_at, desk.paused_at, *(date.at for date in desk.dates.values())]
    moments += [date.agreed_at for date in desk.dates.values()]
    moments += [date.proposal.at for date in desk.dates.values() if date.proposal]
    if desk.pace:
        steps = ["", ANNOUNCEMENT, *(desk.pace.steps if isinstance(desk.pace, Calendar) else ())]
        moments += [deadline_of(desk.pace, step, 0) for step in steps]
    if (
        books != game.balances()
        or not set(desk.seats.values()) <= set(game.factions)
        or not all(0 < user < 2**63 for user in campaign.listing.users | campaign.listing.known)
        or not all(re.fullmatch(r"[\w -]+\.\w+", name) for name in files)
        or not all(0 <= number < 2**31 for change in desk.round_changes for number in change)
        or game.factions.keys() & game.retired.keys()
        or not all(0 <= holder < 2**31 and "\0" not in name for _, holder, name, _ in campaign.listing.holders)
        or "\0" in desk.name + game.step
        or not 0 < desk.tip <= campaign.number
        or not all(
            0 <= number < 2**31
            for number in (
                *(date.sequence for date in desk.dates.values()),
                desk.opening,
                desk.serial,
                game.round,
                *game.factions,
            )
        )
        or not all(0 <= (moment or 0) < LAST_MOMENT for moment in moments)
    ):
        raise ValueError("The campaign contradicts itself")


def audit_rows(entries: Iterable[Entry], readers: Iterable[str]) -> None:
    """Raise an error if a revision's entries or readers would not fit their columns."""
    if not all(re.fullmatch(r"[a-z]{1,20}( [0-9]{1,10})?", reader) for reader in readers) or not all(
        all(0 <= number < 2**31 for number in (entry.round, entry.holder))
        and max(abs(entry.amount), abs(entry.balance)) < 2**40
        and "\0" not in entry.figure + entry.reason + entry.audience
        for entry in entries
    ):
        raise ValueError("A revision cannot be stored")


def _try_out(campaign: Campaign) -> None:
    """Draw up all that a restored campaign is about to show, so that what cannot be shown is never stored."""
    rules, game = campaign.rules, campaign.game
    if campaign.running:
        rules.fixtures(game, PUBLIC)
    chart(rules, game)
    for faction in (None, *game.factions):
        viewer = game.viewer(faction)
        list(rules.board(game, viewer))
        list(rules.status(game, viewer))
        if game.round:
            standings(rules, game, viewer)
    for actor in (COORDINATOR, *game.factions):
        list(prompts_of(rules, game, actor))
