"""The briefing: all that the builder of the Steel Beasts scenario needs to know."""

from collections.abc import Iterator

from engine.audiences import COORDINATORS, EVERYONE
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.lists import written
from engine.refusal import NotAllowed
from engine.reports import Report, Section, Sheet, row
from engine.rulesets.brushwar import land, skills
from engine.rulesets.brushwar.commands import TakeBriefing
from engine.rulesets.brushwar.prices import CATEGORIES
from engine.rulesets.brushwar.state import BATTLE, BrushWarGame, Units, Warlord
from engine.rulesets.brushwar.titles import FEATS
from engine.wording import clipped, listed

LONGEST_SHOWN = 600
WITH_GRENADE_LAUNCHERS = ("IFV infantry", "APC infantry", "non-militia truck infantry")
NON_MILITIA_QUALITY = ("", "", "Regular", "Elite")


def take(game: BrushWarGame, actor: FactionId, command: TakeBriefing, effects: Effects) -> str:
    game.require_step(BATTLE, "The briefing")
    if actor != COORDINATOR:
        raise NotAllowed("The briefing is for the coordinator. /brushwar forces shows your own part of it.")
    effects.warn(
        "The briefing shows every force and HQ, so the channel will be told that you have taken it.", "briefing"
    )
    news = f"The coordinator has seen every force and HQ, to build battle {game.battle.number}."
    game.battle.briefed = True
    effects.note(news)
    effects.unseal(Report(EVERYONE, "🔓 The briefing is taken", [news], colour="orange"))
    rows: list[list[str | int | None]] = [["faction", "part", "name", "quantity"]]
    sections = []
    for faction in game.living():
        name, parts, facts = game.name(faction), forces(game, faction), list(orders(game, faction))
        if weaker := [rival for rival in game.free() if _radius(game, rival) < _radius(game, faction)]:
            facts.append(("Zone overrides", f"{game.names(weaker)}, but never inside their objectives"))
        rows += ([name, part, unit, quantity] for part, units in parts.items() for unit, quantity in units.items())
        rows += ([name, part, fact, None] for part, fact in facts)
        shown = [*((part, written(units.items())) for part, units in parts.items()), *facts]
        sections.append(Section(game.banner(faction), [row(p, clipped(text, LONGEST_SHOWN)) for p, text in shown]))
    title = f"📋 Briefing for battle {game.battle.number}"
    effects.show(Report(COORDINATORS, title, ["60 minutes."], sections, sheets=[Sheet("briefing", rows)]))
    return "Here is the briefing. After the battle, report what changed."


def forces(game: BrushWarGame, faction: FactionId) -> dict[str, Units]:
    """Return a faction's units under the headings that have any: its inventory by category, then what comes free."""
    parts: dict[str, Units] = {category.heading: {} for category in CATEGORIES.values()}
    prices = game.prices
    for name, quantity in game.warlords[faction].inventory.items():
        parts[prices.item(name).kind.heading][name] = quantity
    parts["Free, for one battle"] = free_units(game, faction)
    return {heading: units for heading, units in parts.items() if units}


def free_units(game: BrushWarGame, faction: FactionId) -> Units:
    level = game.warlords[faction].level
    # A vassal holds no land, so the starred RECRUITING 1 gives it nothing.
    units = {
        "untrained infantry squad": len(game.land(faction)) * (level(skills.RECRUITING) > 0),
        "airstrike": skills.AIRSTRIKES[level(skills.COMMUNICATIONS)],
    }
    for title in game.titles_of(faction):
        units |= FEATS[title].units
    return {name: quantity for name, quantity in units.items() if quantity}


def orders(game: BrushWarGame, faction: FactionId) -> Iterator[tuple[str, str]]:
    """Yield what a faction's own skills and choices mean for the scenario."""
    warlord = game.warlords[faction]
    if troops := list(_troops(warlord)):
        yield "Troops", "; ".join(troops)
    if removed := removals(warlord):
        yield "Remove", removed
    yield "HQ", land.describe_hq(game, faction)
    if warlord.overlord:
        yield "Deploys", f"in the zone of its overlord, {game.name(warlord.overlord)}"
    elif game.battle.number == 1:
        region = f"{game.regions[faction]} and " if faction in game.regions else ""
        yield "Deploys", f"in {region}the common centre"
    elif held := game.land(faction):
        yield "Deploys", f"within {_radius(game, faction)} m of {listed(held)}"
    else:
        yield "Deploys", "where the coordinator allows, having no objective"


def removals(warlord: Warlord) -> str:
    return "; ".join(filter(None, (written(warlord.orders.removals.items()), warlord.orders.clearing)))


def intelligence(game: BrushWarGame, faction: FactionId) -> Section:
    """Return the HQs that RECONNAISSANCE 3 has found."""
    found = land.scouted(game, faction)
    return Section("🔭 Their HQs", [row(game.name(other), land.describe_hq(game, other)) for other in found])


def _radius(game: BrushWarGame, faction: FactionId) -> int:
    return skills.DEPLOYMENT_METRES[land.reconnaissance(game, faction)]


def _troops(warlord: Warlord) -> Iterator[str]:
    trainer, supply, medical = map(warlord.level, (skills.TRAINER, skills.SUPPLY, skills.MEDICAL))
    if trainer:
        yield "militia are Conscript"
    if quality := NON_MILITIA_QUALITY[trainer]:
        yield f"non-militia infantry are {quality}"
    if supply:
        yield f"grenade launchers (GLs) for {listed(WITH_GRENADE_LAUNCHERS[:supply])}"
    if medical:
        yield "non-militia infantry have a platoon sergeant's team (PSG), with a medic of their own quality"
    if medical >= 2:
        yield f"medic vehicles carry {'Elite' if medical == 3 else 'Regular'} medics"
