"""The channel's status message, and each person's private panel of choices."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bot.campaigns.commands import importing, joining, progress
from bot.campaigns.commands.emergencies import proxy_choices
from bot.campaigns.replies import CALLER, Button, Caller, Look, Reply, Show
from bot.campaigns.screens import arrangements, choices, moves
from bot.campaigns.screens.guide import tip
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import Desk
from bot.campaigns.writing.playing import require_authority
from engine.audiences import EVERYONE, PUBLIC, Viewer
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, SETUP, Command, FactionId
from engine.prompts import Prompt
from engine.reports import Line, Moment, Report, Section, Span, Strong, plain
from engine.standings import known_figures
from engine.waiting import awaited_by_debt, debts_of, prompts_of, tasks
from engine.wording import clipped, listed

BUTTONS_PER_PAGE, BUTTONS_PER_ROW = 20, 5
COORDINATORS_MENU = "desk"
"""The id of that view, as buttons already sent have it."""
STYLES = ("main", "go", "aside")
"""The order in which buttons stand."""


def look(campaign: Campaign, label: str, view: str) -> Button:
    return Button(label, Look(campaign.id, Show(view)))


def my_choices(campaign_id: int) -> Button:
    return Button("My choices", Look(campaign_id, Show("choices")), "main")


def status(campaign: Campaign) -> Reply:
    """Return the status message, which is the same for everyone."""
    step = campaign.game.step
    report = Report(EVERYONE, _title(campaign), list(_situation(campaign, PUBLIC)), list(_sections(campaign)), "blue")
    nobody = Caller(0)
    leading = [p for p in choices.pressing(campaign, nobody) if p.command in _leading(step)]
    buttons = [*moves.buttons(campaign), *(choices.button(campaign, None, prompt) for prompt in leading)]
    views = [] if step == OVER else [replace(my_choices(campaign.id), style="aside" if buttons else "main")]
    if campaign.game.round:
        views += [look(campaign, "Map", "board")] * campaign.rules.has_map(campaign.game)
        views.append(look(campaign, "Standings", "standings"))
    views.append(look(campaign, "Chronicle", "chronicle") if step == OVER else look(campaign, "Rules", "rules"))
    return Reply([report], [*buttons, *(replace(view, row=-(-len(buttons) // BUTTONS_PER_ROW)) for view in views)])


def _leading(step: str) -> tuple[type[Command], ...]:
    return (joining.Join, importing.Import, progress.Start) if step == SETUP else (progress.Announce,)


def panel(campaign: Campaign, caller: Caller, proxy: FactionId | None = None, page: int = 0, said: str = "") -> Reply:
    """Return how things stand for one person, with their buttons. It leaves out what a receipt has just `said`."""
    desk, game = campaign.desk, campaign.game
    if proxy is not None:
        require_authority(campaign, caller.user, proxy)
    faction = proxy or desk.seats.get(caller.user)
    viewer = game.viewer(proxy) if proxy else campaign.viewer(caller.user)
    prompts = [] if faction is None else choices.offered(campaign, faction)
    duties = (
        list(prompts_of(campaign.rules, game, COORDINATOR))
        if proxy is None and caller.user in desk.coordinators
        else []
    )
    told = [actor for actor, own in ((faction, prompts), (COORDINATOR, duties)) if any(prompt.owed for prompt in own)]
    lines = list(_owed_lines(campaign, [*prompts, *duties]))
    if viewer.umpire and (awaited := [f for f in campaign.run_by_umpire if debts_of(campaign.rules, game, f)]):
        lines.append(("👉 ", Strong(f"You answer for {game.names(awaited)}.")))
    lines += [line for line in _situation(campaign, viewer) if not _repeats(line, said)]
    sections: list[Section] = []
    if faction is not None and campaign.is_frozen(faction):
        sections.append(Section("Frozen", ["Your answer cannot be changed until it is played."]))
    if faction is not None and game.round:
        figures = (figure(game.has(faction, figure)) for figure in known_figures(campaign.rules, game, faction, viewer))
        sections.append(Section(game.banner(faction), [" · ".join(figures)]))
    sections += _sections(campaign, told)
    if proxy is None:
        buttons = _own_buttons(campaign, caller, prompts, duties, page)
    else:
        buttons = paged(campaign, choices.buttons(campaign, caller, proxy, prompts), Show("choices", page, proxy))
        buttons += [look(campaign, "Map", "board")] * (campaign.is_umpire(caller.user) and campaign.rules.has_map(game))
        buttons.append(replace(my_choices(campaign.id), style="aside"))
    colour = game.factions[faction].colour if faction else None
    return Reply([Report(CALLER, _title(campaign), lines, sections, colour)], buttons)


def _own_buttons(
    campaign: Campaign, caller: Caller, prompts: list[Prompt], duties: list[Prompt], page: int
) -> list[Button]:
    desk = campaign.desk
    offers = [(desk.seats[caller.user], prompt) for prompt in prompts] + [(COORDINATOR, duty) for duty in duties]
    buttons = [choices.button(campaign, *offer) for offer in offers if not choices.is_tucked_away(*offer)]
    buttons += choices.buttons(campaign, caller, None, choices.pressing(campaign, caller))
    if campaign.rules.rulebook and campaign.game.step == SETUP and caller.user in desk.coordinators:
        buttons.insert(0, replace(look(campaign, "Rulebook", "rulebook"), style="main"))
    if umpires := campaign.running and campaign.is_umpire(caller.user):
        waiting = sum(item.is_waiting for item in campaign.rules.inbox(campaign.game))
        label = f"📥 Inbox: {waiting} to answer" if waiting else "📥 Inbox"
        buttons.insert(0, replace(look(campaign, label, "inbox"), style="main"))
    if campaign.rules.has_map(campaign.game) and (umpires or any(prompt.owed for prompt in prompts)):
        buttons.append(look(campaign, "Map", "board"))
    buttons += [proxy_choices(campaign, faction) for faction in campaign.proxies_of(caller.user) if campaign.running]
    buttons = paged(campaign, sorted(buttons, key=lambda button: STYLES.index(button.style)), Show("choices", page))
    if any(map(campaign.viewer(caller.user).is_addressed, desk.written_to)):
        buttons.append(look(campaign, "📬 My notices", "notices"))
    buttons.append(look(campaign, "More…", "more"))
    if caller.user in desk.coordinators:
        buttons.append(look(campaign, "Coordinator…", COORDINATORS_MENU))
    return buttons


def paged(campaign: Campaign, buttons: list[Button], show: Show) -> list[Button]:
    """Return one page of buttons, with another that turns to the next, and round again."""
    if len(buttons) <= BUTTONS_PER_PAGE:
        return buttons
    page = show.page % -(-len(buttons) // BUTTONS_PER_PAGE)
    turn = Button("Other choices ▶", Look(campaign.id, replace(show, page=page + 1)))
    return [*buttons[page * BUTTONS_PER_PAGE :][:BUTTONS_PER_PAGE], turn]


def _repeats(line: Line, said: str) -> bool:
    """Tell whether a line's words have just been said, whatever sign stands before them."""
    return re.sub(r"^\W+(?=\w)", "", plain(line)) in said


def _title(campaign: Campaign) -> str:
    return f"{campaign.desk.name} · {campaign.game.when}"


def _situation(campaign: Campaign, viewer: Viewer) -> Iterator[Line]:
    game = campaign.game
    if game.ending:
        yield ("🏆 ", Strong(game.names(game.ending.winners))) if game.ending.winners else "Nobody won."
        return
    if game.has_umpire and not (viewer.faction or viewer.umpire):
        yield ("⚖️ Umpired by ", *people(campaign.desk, campaign.desk.coordinators), ", who sees everything.")
    yield from campaign.rules.status(game, viewer)
    if campaign.desk.computers and viewer.faction and tip(campaign):
        yield f"💡 {tip(campaign)}"


def _owed_lines(campaign: Campaign, prompts: list[Prompt]) -> Iterator[Line]:
    if owed := [prompt for prompt in prompts if prompt.owed]:
        yield ("👉 ", Strong(f"Your move: {listed(tasks(owed))}."))
    if campaign.desk.deadline and (defaults := dict.fromkeys(prompt.default.text for prompt in owed if prompt.default)):
        yield clipped(f"At the deadline: {'; '.join(defaults)}.", 300)


def _sections(campaign: Campaign, told: Collection[FactionId | None] = ()) -> Iterator[Section]:
    game, desk = campaign.game, campaign.desk
    if game.step == SETUP:
        yield Section("Factions", roll_call(campaign) or ["None yet."])
        yield Section("Next", [("Players tap Join. Then ", *people(desk, desk.coordinators), " taps Start.")])
    elif game.step != OVER:
        yield Section("Waiting for", list(_awaited(campaign, told)))
        yield Section("When", list(_times(campaign)))


def roll_call(campaign: Campaign) -> list[Line]:
    """Return each faction with its members, leader first."""
    game, desk = campaign.game, campaign.desk
    stand_ins = dict.fromkeys(desk.computers, "the computer") | dict.fromkeys(campaign.run_by_umpire, "the umpire")
    return [
        (
            Strong(game.banner(faction)),
            " · ",
            *([stand_ins[faction]] if faction in stand_ins else people(desk, desk.members(faction))),
            " · away" * (faction in campaign.away),
        )
        for faction in game.factions
    ]


def people(desk: Desk, users: list[int]) -> list[Span]:
    spans: list[Span] = [span for user in users for span in (", ", desk.person(user))]
    return spans[1:] or ["nobody"]


def _awaited(campaign: Campaign, told: Collection[FactionId | None]) -> Iterator[Line]:
    """Say who is awaited, but for those who have been told already."""
    game = campaign.game
    by_debt = awaited_by_debt(campaign.rules, game)
    for owed, actors in by_debt.items():
        if others := [actor for actor in actors if actor not in told]:
            yield (Strong(game.names(others)), f" to {owed}")
    if game.step == ANNOUNCEMENT:
        yield (Strong("The coordinator"), " to announce the results")
    elif not by_debt:
        yield (Strong("The coordinator"), " to resolve the step" if campaign.desk.held else " to resume the campaign")


def _times(campaign: Campaign) -> Iterator[Line]:
    desk = campaign.desk
    if desk.paused_at is not None:
        yield "⏸️ Paused. Answers are taken, but no step closes by itself."
    elif desk.deadline:
        never_closes = campaign.game.has_umpire and campaign.game.step == ANNOUNCEMENT
        yield ("⏰ The umpire is reminded: " if never_closes else "⏰ Deadline: ", Moment(desk.deadline))
    yield from arrangements.date_lines(campaign)
