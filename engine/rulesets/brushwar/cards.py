"""Each warlord's card, and a commander's own forces."""

from engine.audiences import EVERYONE, Viewer, only
from engine.game import SETUP, FactionId
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, Strong, row
from engine.rulesets.brushwar import briefing, diplomacy, income, views
from engine.rulesets.brushwar.commands import Card, Forces
from engine.rulesets.brushwar.lists import written
from engine.rulesets.brushwar.restrictions import bill
from engine.rulesets.brushwar.skills import EFFECTS, FORAGING, LEVELS_PER_RANK, LOOTING, TOP_LEVEL
from engine.rulesets.brushwar.state import OBJECTIVE_VALUE, POINTS, RANK, SKILL_POINTS, Campaign
from engine.rulesets.brushwar.statements import statement
from engine.rulesets.brushwar.titles import FEATS
from engine.wording import count, possessive

TOP_RANK = len(EFFECTS) * TOP_LEVEL // LEVELS_PER_RANK


def cards(campaign: Campaign, viewer: Viewer, query: Card) -> list[Report]:
    """Return one warlord's card, or everybody's with the viewer's own first."""
    factions = [campaign.find(query.faction)] if query.faction else list(campaign.factions)
    if not factions:
        raise Refusal("There are no warlords yet. Players tap Join.")
    return [_card(campaign, viewer, faction) for faction in sorted(factions, key=lambda f: f != viewer.faction)]


def forces(campaign: Campaign, viewer: Viewer, query: Forces) -> list[Report]:
    faction = viewer.faction
    if faction is None or faction not in campaign.living():
        raise Refusal("You have no forces in this campaign.")
    if campaign.step == SETUP:
        raise Refusal("Forces are bought once the campaign starts. /brushwar shop shows the prices.")
    parts = briefing.forces(campaign, faction)
    lines = [row(heading, written(units.items())) for heading, units in parts.items()] or ["No units yet."]
    facts = Section("In battle", [row(part, fact) for part, fact in briefing.orders(campaign, faction)])
    title = f"{possessive(campaign.banner(faction))} forces"
    reports = [Report(only(faction), title, lines, [facts, briefing.intelligence(campaign, faction)])]
    if (due := bill(campaign, faction)).verdicts:
        reports.append(statement(campaign, faction, due, "🧾 Your list"))
    return reports


def _card(campaign: Campaign, viewer: Viewer, faction: FactionId) -> Report:
    rank, vassals = campaign.has(faction, RANK), campaign.vassals(faction)
    held = f"{count(len(campaign.land(faction)), 'objective')}, worth {campaign.has(faction, OBJECTIVE_VALUE)}"
    standing = views.allegiance(campaign, faction) or held + f" · overlord of {campaign.names(vassals)}" * bool(vassals)
    lines: list[Line] = [(Strong(f"Rank {rank} of {TOP_RANK}"), f" {'★' * rank}"), standing[0].upper() + standing[1:]]
    lines += [row(f"🎖️ {title}", FEATS[title].grant) for title in campaign.titles_of(faction)]
    private = viewer.may_know(only(faction))
    sections = (
        [_skills(campaign, faction), _purse(campaign, faction), _agreements(campaign, faction)] if private else []
    )
    audience = only(faction) if private else EVERYONE
    return Report(audience, campaign.banner(faction), lines, sections, campaign.factions[faction].colour)


def _skills(campaign: Campaign, faction: FactionId) -> Section:
    warlord = campaign.warlords[faction]
    lines: list[Line] = []
    for skill, effects in EFFECTS.items():
        if level := warlord.level(skill):
            gained = "; ".join(effects[level - 1 : level] if skill in (FORAGING, LOOTING) else effects[:level])
            lines.append(row(f"{skill} {level}", gained if warlord.overlord else gained.replace("*", "")))
    if warlord.overlord and lines:
        lines.append("A level with a * does nothing for a vassal.")
    if unspent := campaign.has(faction, SKILL_POINTS):
        lines.append(f"{SKILL_POINTS(unspent)} to spend after a battle.")
    return Section("🔒 Skills", lines or ["None yet."])


def _agreements(campaign: Campaign, faction: FactionId) -> Section:
    deals = diplomacy.agreements_of(campaign, faction)
    return Section("🔒 Agreements", [diplomacy.describe(campaign, deal, faction) for deal in deals])


def _purse(campaign: Campaign, faction: FactionId) -> Section:
    rates = (
        f"Basic Income {income.basic_income(campaign, faction)} · corruption {income.corruption(campaign, faction)}%"
    )
    transfers = campaign.warlords[faction].transfers
    lines = [
        f"{POINTS(campaign.has(faction, POINTS))} · {rates}",
        *(f"{points} to {campaign.name(vassal)} after each battle" for vassal, points in transfers.items()),
    ]
    return Section("🔒 Purse", lines if faction in campaign.living() else [])
