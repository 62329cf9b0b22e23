"""The briefing: all that the builder of the Steel Beasts scenario needs to know."""

from collections.abc import Iterator

from engine.audiences import COORDINATORS, EVERYONE
from engine.game import COORDINATOR, FactionId
from engine.refusal import Refusal
from engine.reports import Report, Section, Sheet, row
from engine.rulesets.brushwar import land, skills
from engine.rulesets.brushwar.commands import TakeBriefing
from engine.rulesets.brushwar.lists import written
from engine.rulesets.brushwar.prices import CATEGORIES
from engine.rulesets.brushwar.state import BATTLE, Campaign, Units, Warlord
from engine.rulesets.brushwar.titles import FEATS
from engine.table import Table
from engine.wording import clipped, listed

LONGEST_SHOWN = 600
WITH_GRENADE_LAUNCHERS = ("IFV infantry", "APC infantry", "non-militia truck infantry")
NON_MILITIA_QUALITY = ("", "", "Regular", "Elite")


def take(campaign: Campaign, actor: FactionId, command: TakeBriefing, table: Table) -> str:
    campaign.require_step(BATTLE, "The briefing")
    if actor != COORDINATOR:
        raise Refusal("The briefing is for the coordinator. /brushwar forces shows your own part of it.")
    table.warn("The briefing shows every force and HQ, so the channel will be told that you have taken it.")
    news = f"The coordinator has seen every force and HQ, to build battle {campaign.battle.number}."
    campaign.battle.briefed = True
    table.note(news)
    table.unseal(Report(EVERYONE, "🔓 The briefing is taken", [news], colour="orange"))
    rows: list[list[str | int | None]] = [["faction", "part", "name", "quantity"]]
    sections = []
    for faction in campaign.living():
        name, parts, facts = campaign.name(faction), forces(campaign, faction), list(orders(campaign, faction))
        if weaker := [rival for rival in campaign.free() if _radius(campaign, rival) < _radius(campaign, faction)]:
            facts.append(("Zone overrides", f"{campaign.names(weaker)}, but never inside their objectives"))
        rows += ([name, part, unit, quantity] for part, units in parts.items() for unit, quantity in units.items())
        rows += ([name, part, fact, None] for part, fact in facts)
        shown = [*((part, written(units.items())) for part, units in parts.items()), *facts]
        sections.append(Section(campaign.banner(faction), [row(p, clipped(text, LONGEST_SHOWN)) for p, text in shown]))
    title = f"📋 Briefing for battle {campaign.battle.number}"
    table.show(Report(COORDINATORS, title, ["60 minutes."], sections, sheets=[Sheet("briefing", rows)]))
    return "Here is the briefing. After the battle, report what changed."


def forces(campaign: Campaign, faction: FactionId) -> dict[str, Units]:
    """Return a faction's units under the headings that have any: its inventory by category, then what comes free."""
    parts: dict[str, Units] = {category.heading: {} for category in CATEGORIES.values()}
    prices = campaign.prices
    for name, quantity in campaign.warlords[faction].inventory.items():
        parts[prices.item(name).kind.heading][name] = quantity
    parts["Free, for one battle"] = free_units(campaign, faction)
    return {heading: units for heading, units in parts.items() if units}


def free_units(campaign: Campaign, faction: FactionId) -> Units:
    level = campaign.warlords[faction].level
    # A vassal holds no land, so the starred RECRUITING 1 gives it nothing.
    units = {
        "untrained infantry squad": len(campaign.land(faction)) * (level(skills.RECRUITING) > 0),
        "airstrike": skills.AIRSTRIKES[level(skills.COMMUNICATIONS)],
    }
    for title in campaign.titles_of(faction):
        units |= FEATS[title].units
    return {name: quantity for name, quantity in units.items() if quantity}


def orders(campaign: Campaign, faction: FactionId) -> Iterator[tuple[str, str]]:
    """Yield what a faction's own skills and choices mean for the scenario."""
    warlord = campaign.warlords[faction]
    if troops := list(_troops(warlord)):
        yield "Troops", "; ".join(troops)
    if removed := removals(warlord):
        yield "Remove", removed
    yield "HQ", land.describe_hq(campaign, faction)
    if warlord.overlord:
        yield "Deploys", f"in the zone of its overlord, {campaign.name(warlord.overlord)}"
    elif campaign.battle.number == 1:
        region = f"{campaign.regions[faction]} and " if faction in campaign.regions else ""
        yield "Deploys", f"in {region}the common centre"
    elif held := campaign.land(faction):
        yield "Deploys", f"within {_radius(campaign, faction)} m of {listed(held)}"
    else:
        yield "Deploys", "where the coordinator allows, having no objective"


def removals(warlord: Warlord) -> str:
    return "; ".join(filter(None, (written(warlord.orders.removals.items()), warlord.orders.clearing)))


def intelligence(campaign: Campaign, faction: FactionId) -> Section:
    """Return the HQs that RECONNAISSANCE 3 has found."""
    found = land.scouted(campaign, faction)
    return Section("🔭 Their HQs", [row(campaign.name(other), land.describe_hq(campaign, other)) for other in found])


def _radius(campaign: Campaign, faction: FactionId) -> int:
    return skills.DEPLOYMENT_METRES[land.reconnaissance(campaign, faction)]


def _troops(warlord: Warlord) -> Iterator[str]:
    trainer, supply, medical = map(warlord.level, (skills.TRAINER, skills.SUPPLY, skills.MEDICAL))
    if trainer:
        yield "militia are Conscript"
    if quality := NON_MILITIA_QUALITY[trainer]:
        yield f"non-militia infantry are {quality}"
    if supply:
        yield f"GLs for {listed(WITH_GRENADE_LAUNCHERS[:supply])}"
    if medical:
        yield "non-militia infantry have a PSG, with a medic of their own quality"
    if medical >= 2:
        yield f"medic vehicles carry {'Elite' if medical == 3 else 'Regular'} medics"
