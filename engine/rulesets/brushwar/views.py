"""What players see of a Brush War, built up from what each may know."""

from collections import Counter
from collections.abc import Iterator

from engine.audiences import Viewer, only
from engine.game import SETUP, FactionId
from engine.maps import scene
from engine.reports import Line, Picture, Section, Strong, row
from engine.rulesets.brushwar import (
    battle,
    briefing,
    diplomacy,
    fates,
    land,
    losses,
    statements,
    titles,
    training,
    victory,
    vouching,
)
from engine.rulesets.brushwar.lists import written
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    OBJECTIVE_VALUE,
    POINTS,
    PURCHASES,
    SKILLS,
    TITLES,
    Campaign,
    Orders,
)
from engine.standings import leaders
from engine.wording import clipped, count, listed

HEADINGS = ("The battle", "Losses", "Fates", "Titles")
BAR = 10


def status(campaign: Campaign, viewer: Viewer) -> list[Line]:
    steps = {SETUP: _set_up, PURCHASES: _purchases, BATTLE: _battle, FATES: _fates, TITLES: _titles, SKILLS: _skills}
    faction = viewer.faction if viewer.faction in campaign.living() else None
    lines = list(steps.get(campaign.step, _race)(campaign, faction))
    if campaign.step in (TITLES, SKILLS) and victory.ending(campaign):
        lines.append("That battle was the last. Its titles and skills settle the final ranks.")
    if faction:
        lines += (diplomacy.describe(campaign, deal, faction) for deal in diplomacy.offers_to(campaign, faction))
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
    drawn = scene.Scene(theatre.graph, title, owners, sites, legend={"figure": "Value"})
    return scene.picture(campaign, drawn, "objectives", around)


def results(campaign: Campaign) -> list[Section]:
    mark, ahead = campaign.settings.victory_points, leaders(campaign, victory.rank)
    short = max(0, mark - campaign.has(ahead[0], OBJECTIVE_VALUE))
    lead = f"{campaign.names(ahead)} {'leads' if len(ahead) == 1 else 'are level'}, with {short} to go."
    return [*campaign.recorded(HEADINGS), Section(f"The race to {mark}", [] if victory.ending(campaign) else [lead])]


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
    orders = campaign.warlords[faction].orders if faction else Orders()
    if faction and (orders.sent or orders.wishes):
        yield f"🔒 {statements.gist(campaign, faction)}"
    else:
        yield "Lists are secret, and can be changed until the last commander is done."
    if orders.gifts:
        yield f"🎁 Gifts: {listed(f'{points} to {campaign.name(to)}' for to, points in orders.gifts.items())}."
    if faction and (site := land.hq_of(campaign, faction)):
        yield f"🔒 Your HQ will deploy in {site}."


def _battle(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    fight, account = campaign.battle, list(battle.account(campaign))
    yield from (clipped(line, 400) for line in account)
    if not account:
        yield (Strong(f"Fight battle {fight.number}."), " Then the coordinator reports the result.")
    if fight.filed and losses.awaited(campaign):
        yield losses.IF_SILENT
    if faction is None:
        yield from (
            losses.totals(campaign, other, tally)
            for other, tally in fight.tallies.items()
            if tally and other not in fight.absent
        )
        return
    if (tally := fight.tallies.get(faction)) and faction not in fight.absent:
        yield f"🔒 {losses.own_losses(campaign, faction, tally)}"
    if not fight.filed and (site := land.hq_of(campaign, faction)):
        yield f"🔒 Your HQ deploys in {site}."
    if not fight.filed and (found := briefing.intelligence(campaign, faction).lines):
        yield from ("🔭 Their HQs:", *found)


def _fates(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    for loser in fates.losers(campaign):
        choice = fates.captors(campaign, loser)
        outlook = (
            f"can become a vassal of {campaign.names(choice, 'or')}, or die" if choice else "has nobody to submit to"
        )
        yield (Strong(campaign.name(loser)), f" has lost the last objective, and {outlook}.")
    if absent := fates.absent_vassals(campaign):
        yield f"Absent vassals, who are eliminated unless the coordinator spares them: {campaign.names(absent)}."


def _titles(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    if faction and faction in campaign.battle.claims:
        yield f"🔒 {titles.describe(campaign, faction)}"
    elif faction and (earned := titles.earned(campaign, faction)):
        yield f"You have earned a title. It is for good, and you have room for {titles.room(campaign, faction)}."
        yield from (row(f"🎖️ {title}", titles.FEATS[title].grant) for title in earned)
    for other in campaign.free():
        if other != faction and (earned := titles.earned(campaign, other)):
            yield (Strong(campaign.name(other)), f" may claim {listed(earned)}.")
    if vouching.candidates(campaign):
        yield vouching.standing(campaign)


def _skills(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    if faction in campaign.battle.picks:
        yield f"🔒 {training.describe(campaign, faction)}"
        return
    yield "Skills are chosen in secret. Income follows."
    if faction in campaign.battle.overrun:
        levels = training.to_lose(campaign, faction)
        rest = f" first, and then {count(levels, 'level')}" if levels else ""
        yield f"🩸 Your wound costs {training.WOUND}: Skill Points{rest}."
        if levels:
            yield f"As it stands: {training.describe(campaign, faction)}"


def _race(campaign: Campaign, faction: FactionId | None) -> Iterator[Line]:
    """Yield how near each bloc is to the mark."""
    mark = campaign.settings.victory_points
    yield f"The race to {mark}:"
    for bloc in sorted(campaign.free(), key=lambda bloc: -campaign.has(bloc, OBJECTIVE_VALUE)):
        value, vassals = campaign.has(bloc, OBJECTIVE_VALUE), campaign.vassals(bloc)
        bar = ("▰" * min(BAR, value * BAR // mark)).ljust(BAR, "▱")
        yield (
            f"{bar} ",
            Strong(f"{value} {campaign.banner(bloc)}"),
            f" with {campaign.names(vassals)}" * bool(vassals),
        )
