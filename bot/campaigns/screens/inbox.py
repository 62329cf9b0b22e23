"""The umpire's inbox: a summary with one file of all the orders, then a message for each with its Reply."""

from collections.abc import Iterator, Sequence

from bot.campaigns.replies import CALLER, Button, Caller, Look, Reply, Show, said
from bot.campaigns.screens import choices, panels
from bot.campaigns.state.campaign import Campaign
from engine.game import COORDINATOR, FactionId
from engine.inbox import Item
from engine.refusal import NotAllowed, Refusal, WrongStep
from engine.reports import Line, Report, Section, as_text, row
from engine.wording import paragraphs

ITEMS_PER_PAGE = 24


def inbox(campaign: Campaign, caller: Caller, show: Show) -> Reply:
    """Return the whole inbox or, for one faction, its orders with their file."""
    game = campaign.game
    if not game.has_umpire:
        raise Refusal("This campaign has no umpire, so nobody reads orders early. All are shown when the step closes.")
    if not campaign.is_umpire(caller.user):
        raise NotAllowed("Only the umpire reads the inbox. /todo shows your own orders.")
    if not campaign.running:
        raise WrongStep("The inbox is open while the campaign runs. /campaign history has the orders of past rounds.")
    if isinstance(show.faction, int):
        return message_of(campaign, show.faction, with_file=True)
    items = campaign.rules.inbox(game)
    summary = said(*_summary(campaign, items), title=f"📥 Inbox · {game.when}", colour="blue")
    if not items:
        return Reply([summary])
    start = max(0, show.page) * ITEMS_PER_PAGE
    end, last = start + ITEMS_PER_PAGE, panels.panel(campaign, caller)
    if len(items) > end:
        turn = Button(f"{len(items) - end} more orders ▶", Look(campaign.id, Show("inbox", show.page + 1)), "main")
        last = Reply([said(f"That was {end} of {len(items)}.")], [turn])
    text = "\n\n".join(as_text(_report(campaign, item)) for item in items)
    files = {f"orders-{game.round}.txt": f"{campaign.desk.name} · {game.when}\n\n{text}\n".encode()}
    return Reply([summary], files=files, then=[*(_message(campaign, item) for item in items[start:end]), last])


def message_of(campaign: Campaign, faction: FactionId, *, with_file: bool = False) -> Reply:
    for item in campaign.rules.inbox(campaign.game):
        if item.faction == faction:
            return _message(campaign, item, with_file)
    raise Refusal(f"{campaign.game.name(faction)} has no orders in the inbox now.")


def _summary(campaign: Campaign, items: Sequence[Item]) -> Iterator[Line]:
    game = campaign.game
    groups = {
        "📨 To answer": [item.faction for item in items if item.is_waiting],
        "✅ Answered": [item.faction for item in items if item.answered],
        "Moves only": [item.faction for item in items if not (item.text or item.answered)],
        "No orders": sorted(game.factions.keys() - {item.faction for item in items}),
    }
    yield from (row(f"{name} ({len(who)})", game.names(who)) for name, who in groups.items() if who)
    if items and game.sealed:
        yield "Orders can change until the step closes. One that changes needs a new reply."


def _message(campaign: Campaign, item: Item, with_file: bool = False) -> Reply:
    report, buttons = _report(campaign, item), [choices.button(campaign, COORDINATOR, item.reply)]
    if item.file and not with_file:
        buttons.append(Button("📎 Show the file", Look(campaign.id, Show("inbox", faction=item.faction))))
    elif item.file:
        report.photo, report.file = (item.file, None) if item.file.endswith(".jpg") else (None, item.file)
    return Reply([report], buttons)


def _report(campaign: Campaign, item: Item) -> Report:
    profile = campaign.game.factions[item.faction]
    title = f"✅ {profile.name} · answered" if item.answered else f"📨 {profile.name}"
    lines = [*paragraphs(item.text), *["📎 A file is attached, in the inbox."] * bool(item.file)]
    return Report(CALLER, title, lines, [Section("How it stands", item.facts)], profile.colour)
