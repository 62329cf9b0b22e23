"""What players see of a Brush War, built up from what each may know."""

from collections import Counter
from collections.abc import Iterator

from engine.audiences import Viewer, only
from engine.game import SETUP, FactionId
from engine.lists import written
from engine.maps import scene
from engine.reports import Line, Picture, Section, Strong, row
from engine.rulesets.brushwar import (
    battle,
    briefing,
    diplomacy,
    fates,
    income,
    land,
    losses,
    statements,
    titles,
    training,
    victory,
    vouching,
)
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    OBJECTIVE_VALUE,
    POINTS,
    PURCHASES,
    SKILLS,
    TITLES,
    BrushWarGame,
    Orders,
)
from engine.standings import leaders
from engine.wording import clipped, count, listed

HEADINGS = ("The battle", "Losses", "Fates", "Titles")
BAR = 10


def status(game: BrushWarGame, viewer: Viewer) -> list[Line]:
    steps = {SETUP: _set_up, PURCHASES: _purchases, BATTLE: _battle, FATES: _fates, TITLES: _titles, SKILLS: _skills}
    faction = viewer.faction if viewer.faction in game.living() else None
    lines = list(steps.get(game.step, _race)(game, faction))
    if game.step in (TITLES, SKILLS) and victory.ending(game):
        lines.append("That battle was the last. Its titles and skills settle the final ranks.")
    if faction:
        lines += (diplomacy.describe(game, deal, faction) for deal in diplomacy.offers_to(game, faction))
    return lines


def board(game: BrushWarGame, viewer: Viewer) -> list[Section]:
    neutral = [objective for objective in game.theatre.values if objective not in game.owners]
    holdings = {game.banner(faction): game.land(faction) for faction in game.free()}
    sections = [
        Section(f"{holder} · {game.theatre.worth(objectives)}", [land.describe(game, objectives)])
        for holder, objectives in (holdings | {land.NEUTRAL: neutral}).items()
        if objectives
    ]
    for faction, warlord in game.warlords.items():
        if viewer.may_know(only(faction)):
            skills = ", ".join(f"{skill} {level}" for skill, level in sorted(Counter(warlord.learnt).items()))
            owned = {"Units": written(warlord.inventory.items()), "Skills": skills}
            sections.append(Section(f"🔒 {game.name(faction)}", [row(*part) for part in owned.items() if part[1]]))
    return sections


def picture(game: BrushWarGame, viewer: Viewer, around: str | None) -> Picture:
    theatre, hqs = game.theatre, land.known_hqs(game, viewer)
    looted = {name for name, capture in game.battle.captures.items() if capture.looted and capture.bloc}
    sites = {
        name: scene.Site(
            game.owners.get(name),
            "objective",
            ["hq"] if name in hqs else ["looted"] if name in looted else [],
            str(value),
        )
        for name, value in theatre.values.items()
    }
    owners = {f: scene.Owner(game.name(f), game.factions[f].colour) for f in game.free()}
    title = f"After battle {game.fought}" if game.fought else "Before the first battle"
    drawn = scene.Scene(theatre.graph, title, owners, sites, legend={"figure": "Value"})
    return scene.picture(game, drawn, "objectives", around)


def results(game: BrushWarGame, viewer: Viewer) -> list[Section]:
    mark, ahead = game.settings.victory_points, leaders(game, victory.rank)
    short = max(0, mark - game.has(ahead[0], OBJECTIVE_VALUE))
    lead = f"{game.names(ahead)} {'leads' if len(ahead) == 1 else 'are level'}, with {short} to go."
    race = Section(f"The race to {mark}", [] if victory.ending(game) else [lead])
    return [*game.recorded(HEADINGS), race, *([income.statement(game, viewer.faction)] if viewer.faction else [])]


def remark(game: BrushWarGame, faction: FactionId) -> str:
    grade = game.ending and game.ending.winners and victory.grade(game, faction, game.ending.winners)
    return " · ".join(filter(None, (grade or "", *game.titles_of(faction), allegiance(game, faction))))


def allegiance(game: BrushWarGame, faction: FactionId) -> str:
    warlord = game.warlords[faction]
    if warlord.overlord:
        return f"vassal of {game.name(warlord.overlord)}"
    return "eliminated" if warlord.fallen else "one battle to gain land" * warlord.reprieved


def _set_up(game: BrushWarGame, faction: FactionId | None) -> Iterator[Line]:
    settings, theatre, prices = game.settings, game.theatre, game.prices
    yield f"Each starts with {POINTS(settings.starting_points)}. Objectives worth {settings.victory_points} win."
    whose = "imported" if "objectives" in game.shelf else "generated"
    yield f"{count(len(theatre.values), f'{whose} objective')}, worth {theatre.worth(theatre.values)} in all."
    yield f"{count(len(prices.items), 'item')} on sale, at {'our own sample' if prices.sample else 'imported'} prices."
    if prices.sample or whose == "generated":
        yield "The coordinator can bring the club's own with /gm import."


def _purchases(game: BrushWarGame, faction: FactionId | None) -> Iterator[Line]:
    orders = game.warlords[faction].orders if faction else Orders()
    if faction and (orders.sent or orders.wishes):
        yield f"🔒 {statements.gist(game, faction)}"
    else:
        yield "Buy units with your Points. Lists are secret, and can be changed until the last one is in."
        if faction:
            yield income.advice(game, faction)
    if orders.gifts:
        yield f"🎁 Gifts: {listed(f'{points} to {game.name(to)}' for to, points in orders.gifts.items())}."
    if faction and (site := land.hq_of(game, faction)):
        yield f"🔒 Your HQ will deploy in {site}."


def _battle(game: BrushWarGame, faction: FactionId | None) -> Iterator[Line]:
    fight, account = game.battle, list(battle.account(game))
    yield from (clipped(line, 400) for line in account)
    if not account:
        yield (Strong(f"Fight battle {fight.number}."), " The coordinator builds it, and then reports the result.")
    if fight.filed and losses.awaited(game) and faction not in losses.awaited(game):
        yield losses.IF_SILENT
    if faction is None:
        yield from (
            losses.totals(game, other, tally)
            for other, tally in fight.tallies.items()
            if tally and other not in fight.absent
        )
        return
    if (tally := fight.tallies.get(faction)) and faction not in fight.absent:
        yield f"🔒 {losses.own_losses(game, faction, tally)}"
    if not fight.filed and (site := land.hq_of(game, faction)):
        yield f"🔒 Your HQ deploys in {site}."
    if not fight.filed and (found := briefing.intelligence(game, faction).lines):
        yield from ("🔭 Their HQs:", *found)


def _fates(game: BrushWarGame, faction: FactionId | None) -> Iterator[Line]:
    for loser in fates.losers(game):
        choice = fates.captors(game, loser)
        outlook = f"can become a vassal of {game.names(choice, 'or')}, or die" if choice else "has nobody to submit to"
        yield (Strong(game.name(loser)), f" has lost the last objective, and {outlook}.")
    if absent := fates.absent_vassals(game):
        yield f"Absent vassals, who are eliminated unless the coordinator spares them: {game.names(absent)}."


def _titles(game: BrushWarGame, faction: FactionId | None) -> Iterator[Line]:
    if faction and faction in game.battle.claims:
        yield f"🔒 {titles.describe(game, faction)}"
    elif faction and (earned := titles.earned(game, faction)):
        yield f"You have earned a title. It is for good, and you have room for {titles.room(game, faction)}."
        yield from (row(f"🎖️ {title}", titles.FEATS[title].deed, titles.FEATS[title].grant) for title in earned)
    for other in game.free():
        if other != faction and (earned := titles.earned(game, other)):
            yield (Strong(game.name(other)), f" may claim {listed(earned)}.")
    if vouching.candidates(game):
        yield vouching.standing(game)


def _skills(game: BrushWarGame, faction: FactionId | None) -> Iterator[Line]:
    if faction in game.battle.picks:
        yield f"🔒 {training.describe(game, faction)}"
        return
    yield "A Skill Point raises a skill by one level. Skills are chosen in secret, and income follows."
    if faction in game.battle.overrun:
        levels = training.to_lose(game, faction)
        rest = f" first, and then {count(levels, 'level')}" if levels else ""
        yield f"🩸 Your wound costs {training.WOUND}: Skill Points{rest}."
        if levels:
            yield f"As it stands: {training.describe(game, faction)}"


def _race(game: BrushWarGame, faction: FactionId | None) -> Iterator[Line]:
    """Yield how near each bloc is to the mark, and a faction's own income."""
    mark = game.settings.victory_points
    yield f"The race to {mark} in objective value:"
    for bloc in sorted(game.free(), key=lambda bloc: -game.has(bloc, OBJECTIVE_VALUE)):
        value, vassals = game.has(bloc, OBJECTIVE_VALUE), game.vassals(bloc)
        bar = ("▰" * min(BAR, value * BAR // mark)).ljust(BAR, "▱")
        yield (
            f"{bar} ",
            Strong(f"{value} {game.banner(bloc)}"),
            f" with {game.names(vassals)}" * bool(vassals),
        )
    if faction and (paid := income.statement(game, faction)).lines:
        yield from ((Strong(paid.heading),), *paid.lines)
