"""What players see of a Brush War, built up from what each may know."""

from collections import Counter
from collections.abc import Iterator

from engine.audiences import Viewer, only
from engine.game import SETUP, FactionId
from engine.maps import scene
from engine.reports import Line, Picture, Section, Strong, row
from engine.rulesets.brushwar import battle, briefing, diplomacy, fates, land, titles, training, victory
from engine.rulesets.brushwar.lists import written
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    OBJECTIVE_VALUE,
    POINTS,
    PURCHASES,
    SKILL_POINTS,
    SKILLS,
    TITLES,
    Campaign,
)
from engine.wording import clipped, count, listed

HEADINGS = ("The battle", "Kills and losses", "Fates", "Titles")
BAR = 10


def status(campaign: Campaign, viewer: Viewer) -> list[Line]:
    steps = {SETUP: _set_up, PURCHASES: _purchases, BATTLE: _battle, FATES: _fates, TITLES: _titles, SKILLS: _skills}
    faction = viewer.faction if viewer.faction in campaign.living() else None
    lines = list(steps.get(campaign.step, _aftermath)(campaign, faction))
    if faction:
        lines += (diplomacy.describe(campaign, deal, faction) for deal in diplomacy.agreements_of(campaign, faction))
    return lines


def board(campaign: Campaign, viewer: Viewer) -> list[Section]:
    neutral = [objective for objective in campaign.theatre.values if objective not in campaign.owners]
    holdings = {campaign.banner(faction): campaign.land(faction) for faction in campaign.free()}
    sections = [
        Section(f"{holder} · {campaign.theatre.worth(objectives)}", [land.describe(campaign, objectives)])
        for holder, objectives in (holdings | {land.NEUTRAL: neutral}).items()
        if objectives
    ]
    for faction, warlord in campaign.warlords.items():
        if viewer.may_know(only(faction)):
            skills = ", ".join(f"{skill} {level}" for skill, level in sorted(Counter(warlord.learnt).items()))
            owned = {"Units": written(warlord.inventory.items()), "Skills": skills}
            sections.append(Section(f"🔒 {campaign.name(faction)}", [row(*part) for part in owned.items() if part[1]]))
    return sections


def picture(campaign: Campaign, viewer: Viewer, around: str | None) -> Picture:
    theatre, hqs = campaign.theatre, land.known_hqs(campaign, viewer)
    looted = {name for name, capture in campaign.battle.captures.items() if capture.looted and capture.bloc}
    sites = {
        name: scene.Site(
            campaign.owners.get(name),
            "objective",
            ["hq"] if name in hqs else ["looted"] if name in looted else [],
            str(value),
        )
        for name, value in theatre.values.items()
    }
    owners = {f: scene.Owner(campaign.name(f), campaign.factions[f].colour) for f in campaign.free()}
    title = f"After battle {campaign.fought}" if campaign.fought else "Before the first battle"
    return scene.picture(campaign, scene.Scene(theatre.graph, title, owners, sites, legend={"figure": "Value"}), around)


def results(campaign: Campaign) -> list[Section]:
    return [*campaign.recorded(HEADINGS), race(campaign)]


def race(campaign: Campaign) -> Section:
    """Return how near each bloc is to the mark."""
    mark = campaign.settings.victory_points
    lines: list[Line] = []
    for faction in sorted(campaign.free(), key=lambda faction: -campaign.has(faction, OBJECTIVE_VALUE)):
        value, vassals = campaign.has(faction, OBJECTIVE_VALUE), campaign.vassals(faction)
        filled = min(BAR, value * BAR // mark)
        lines.append(
            (
                f"{'▰' * filled}{'▱' * (BAR - filled)} ",
                Strong(f"{value} {campaign.banner(faction)}"),
                f" with {campaign.names(vassals)}" if vassals else "",
            )
        )
    return Section(f"The race to {mark}", lines)


def remark(campaign: Campaign, faction: FactionId) -> str:
    grade = campaign.ending and campaign.ending.winners and victory.grade(campaign, faction, campaign.ending.winners)
    return " · ".join(filter(None, (grade or "", *campaign.titles_of(faction), allegiance(campaign, faction))))


def allegiance(campaign: Campaign, faction: FactionId) -> str:
    warlord = campaign.warlords[faction]
    if warlord.overlord:
        return f"vassal of {campaign.name(warlord.overlord)}"
    return "eliminated" if warlord.fallen else "one battle to gain land" * warlord.reprieved


def _set_up(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    settings, theatre, prices = campaign.settings, campaign.theatre, campaign.prices
    yield f"Each starts with {POINTS(settings.starting_points)}. Objectives worth {settings.victory_points} win."
    whose = "imported" if "objectives" in campaign.shelf else "generated"
    yield f"{count(len(theatre.values), f'{whose} objective')}, worth {theatre.worth(theatre.values)} in all."
    yield f"{count(len(prices.items), 'item')} on sale, at {'our own sample' if prices.sample else 'imported'} prices."
    if prices.sample or whose == "generated":
        yield "The coordinator can bring the club's own with /gm import."


def _purchases(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    yield f"Buy in secret for battle {campaign.battle.number}. You can change your list until the last one is sent."
    if faction is None:
        return
    orders = campaign.warlords[faction].orders
    if orders.sent or orders.wishes:
        label = "🔒 Your sealed list: " if orders.sent else "🛒 Your basket: "
        left = campaign.has(faction, POINTS) - orders.quoted - sum(orders.gifts.values())
        yield (label, orders.brief, ". ", Strong(f"{POINTS(left)} left."))
    if orders.gifts:
        yield f"🎁 Gifts: {listed(f'{points} to {campaign.name(to)}' for to, points in orders.gifts.items())}."
    yield f"⛺ Your HQ: {land.describe_hq(campaign, faction)}."


def _battle(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    fight = campaign.battle
    if not fight.filed:
        yield (Strong(f"Battle {fight.number}"), " is next. The coordinator takes the briefing, and later reports.")
    yield from (clipped(line, 400) for line in battle.account(campaign))
    yield from (row(campaign.name(other), battle.totals(tally)) for other, tally in fight.tallies.items() if tally)
    if faction:
        yield f"⛺ Your HQ: {land.describe_hq(campaign, faction)}."
        if found := briefing.intelligence(campaign, faction).lines:
            yield from ("🔭 Their HQs:", *found)
        if (tally := fight.tallies.get(faction)) and tally.units:
            yield f"🔒 You lost {clipped(written(tally.units.items()), 400)}."


def _fates(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    for loser in fates.losers(campaign):
        choice = fates.captors(campaign, loser)
        outlook = f"can become a vassal of {campaign.names(choice, 'or')}, or die" if choice else "has no captor"
        yield (Strong(campaign.name(loser)), f" has lost the last objective, and {outlook}.")
    if absent := fates.absent_vassals(campaign):
        yield f"Absent vassals, whom the coordinator may eliminate: {campaign.names(absent)}."


def _titles(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    yield "A warlord can take two titles in a campaign, and each title is taken once."
    for other in campaign.free():
        if earned := titles.earned(campaign, other):
            yield (Strong(campaign.name(other)), f" may claim {listed(earned)}.")
    if faction in campaign.battle.claims:
        yield f"🔒 You claim {listed(campaign.battle.claims[faction] or ['nothing'])}."


def _skills(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    yield "Choose skills in secret. Income follows."
    if faction is None:
        return
    if faction in campaign.battle.overrun:
        levels = count(training.to_lose(campaign, faction), "level")
        yield f"🩸 Your wound costs 3: Skill Points first, and then {levels}."
    if faction in campaign.battle.picks:
        yield f"🔒 You {training.describe(campaign, faction)}."
    else:
        yield f"You have {SKILL_POINTS(campaign.has(faction, SKILL_POINTS))}."


def _aftermath(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    yield from race(campaign).lines
