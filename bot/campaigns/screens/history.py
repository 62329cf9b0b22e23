"""The history and the ledger, a page at a time, newest first."""

from collections.abc import AsyncIterator, Callable
from itertools import groupby
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.campaigns.exports.visible import visible_lines
from bot.campaigns.replies import CALLER, Button, Caller, Look, Reply, Show, said
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.notices import records_for
from bot.campaigns.state.records import Record, newest_first
from bot.store.queries import Store
from engine.audiences import Viewer
from engine.corrections import find_figure
from engine.game import SETUP, Game
from engine.ledger import Account, Entry
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, Strong
from engine.wording import numeral, possessive, signed

T = TypeVar("T")

LINES_PER_PAGE, SHORTEST_EVENT = 20, 2
"""A page of history fits a phone, unless one event alone does not."""
ENTRIES_PER_PAGE, MOST_FIGURE_BUTTONS = 10, 20
MOST_SIDE_ENTRIES = 2000
NOTICES_PER_PAGE = 3


class Event(NamedTuple):
    """What a viewer may read of one revision."""

    round: int
    undone: bool
    lines: list[Line]


async def history(store: Store, campaign: Campaign, viewer: Viewer, show: Show) -> Reply:
    async def events() -> AsyncIterator[Event]:
        undone: set[int] = set()
        after, last = (0, campaign.number) if show.round is None else campaign.desk.span(show.round, campaign.number)
        async for number, record in newest_first(store, campaign.id, last, after):
            undone.update(record.undone)
            if show.round in (None, record.round) and (lines := visible_lines(campaign.game, record, viewer)):
                yield Event(record.round, number in undone, lines)

    page, buttons = await _page(events(), LINES_PER_PAGE, campaign, show, _length)
    sections = [
        Section(_round(campaign.game, round) + " · taken back" * undone, [line for e in run for line in e.lines])
        for (round, undone), run in groupby(reversed(page), lambda event: (event.round, event.undone))
    ]
    return Reply(
        [Report(CALLER, f"History of {campaign.desk.name}", [] if page else ["Nothing here."], sections)], buttons
    )


def addressed_to(campaign: Campaign, user: int, record: Record) -> list[Report]:
    """Return the reports of one revision that go to a person by DM."""
    viewer = campaign.viewer(user)
    return [report for report in record.reports if viewer.is_addressed(report.audience)] + [
        report for reader, report in record.personal if reader == user and viewer.may_know(report.audience)
    ]


async def notices(store: Store, campaign: Campaign, caller: Caller, show: Show) -> Reply:
    """Show what was sent to the caller by DM, so that closed DMs lose nobody anything."""

    async def reports() -> AsyncIterator[Report]:
        async for record in records_for(store, campaign, campaign.viewer(caller.user), NOTICES_PER_PAGE + 1):
            for report in reversed(addressed_to(campaign, caller.user, record)):
                yield replace(report, footer=_round(campaign.game, record.round))

    page, buttons = await _page(reports(), NOTICES_PER_PAGE, campaign, show)
    return Reply(page[::-1] or [said("You have no private notices.")], buttons)


async def ledger(store: Store, campaign: Campaign, viewer: Viewer, show: Show) -> Reply:
    """Show one figure's entries: the one asked for, or else the latest to change. Buttons lead to the others."""
    game, rules = campaign.game, campaign.rules
    faction = game.find(show.faction) if isinstance(show.faction, str) else show.faction or viewer.faction
    if faction not in (None, *game.factions):
        raise Refusal("That faction is no longer in the campaign.")
    side = None if faction is None else game.factions[faction].side or 0
    accounts = {
        figure.account(holder): figure
        for of_side, asked in ((False, faction), (True, side))
        for holder in game.profiles(of_side)
        for figure in rules.figures(game)
        if figure.of_side == of_side and asked in (None, holder)
        if viewer.may_know(figure.audience(holder))
    }

    async def entries(wanted: str | None) -> AsyncIterator[Entry]:
        async for entry in store.entries_back_from(campaign.id, campaign.number, faction, side, wanted):
            if entry.account in accounts and viewer.may_know(entry.audience):
                yield entry

    latest = None if show.figure else await anext(entries(None), None)
    wanted = find_figure(rules, game, show.figure).name if show.figure else latest.figure if latest else None
    show = replace(show, faction=faction, figure=wanted)
    page, buttons = await _page(entries(wanted), ENTRIES_PER_PAGE, campaign, show)
    others = {
        figure.name: figure.title + f": {numeral(figure.number(game.has(account.holder, figure)))}" * bool(faction)
        for account, figure in accounts.items()
        if figure.name != wanted
    }
    for name, label in list(others.items())[:MOST_FIGURE_BUTTONS]:
        buttons.append(Button(label, Look(campaign.id, replace(show, figure=name, page=0))))
    lines: dict[Account, list[Line]] = {account: [] for account in accounts}
    for entry in reversed(page):
        when, amount = f"{game.round_name[0]}{entry.round} · ", Strong(signed(entry.number(entry.amount)))
        lines[entry.account].append((when, amount, f" · {entry.reason} → {numeral(entry.number(entry.balance))}"))
    sections = []
    for account, figure in accounts.items():
        if lines[account] or (faction and figure.name == wanted):
            whose = f"{game.holder_name(account)} · " * (faction is None or figure.of_side)
            now = numeral(figure.number(game.has(account.holder, figure)))
            sections.append(Section(f"{whose}{figure.title}: now {now}", lines[account] or ["No entries."]))
    title = "The ledger" if faction is None else f"{possessive(game.banner(faction))} ledger"
    return Reply([Report(CALLER, title, [] if sections else ["No entries that you can see."], sections)], buttons)


def _length(event: Event) -> int:
    return max(SHORTEST_EVENT, len(event.lines))


async def side_entries(store: Store, campaign: Campaign, side: int) -> list[Entry]:
    """Return a side's latest entries, oldest first."""
    latest = []
    async for entry in store.entries_back_from(campaign.id, campaign.number, 0, side):
        latest.append(entry)
        if len(latest) == MOST_SIDE_ENTRIES:
            break
    return latest[::-1]


def _round(game: Game, round: int) -> str:
    return f"{game.round_name} {round}" if round else SETUP


async def _page(
    items: AsyncIterator[T], room: int, campaign: Campaign, show: Show, size: Callable[[T], int] = lambda item: 1
) -> tuple[list[T], list[Button]]:
    """Return one page and its buttons. Pages count what the viewer sees, so they say nothing of what is hidden."""
    wanted, page, used, shown = max(0, show.page), 0, 0, []
    async for item in items:
        if used and used + size(item) > room:
            page, used = page + 1, 0
        if page > wanted:
            break
        used += size(item)
        if page == wanted:
            shown.append(item)
    turns = [("◀ Older", wanted + 1)] * (page > wanted) + [("Newer ▶", wanted - 1)] * (wanted > 0)
    return shown, [Button(label, Look(campaign.id, replace(show, page=page))) for label, page in turns]
