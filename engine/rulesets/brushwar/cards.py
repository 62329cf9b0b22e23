"""Each warlord's card, and a commander's own forces."""

from engine.audiences import EVERYONE, Viewer, only
from engine.game import SETUP, FactionId
from engine.lists import written
from engine.refusal import NotAllowed, Refusal, WrongStep
from engine.reports import Line, Report, Section, Strong, row
from engine.rulesets.brushwar import briefing, diplomacy, income, views
from engine.rulesets.brushwar.commands import Card, Forces
from engine.rulesets.brushwar.restrictions import bill
from engine.rulesets.brushwar.skills import EFFECTS, FORAGING, LEVELS_PER_RANK, LOOTING, TOP_LEVEL
from engine.rulesets.brushwar.state import OBJECTIVE_VALUE, POINTS, RANK, SKILL_POINTS, BrushWarGame
from engine.rulesets.brushwar.statements import statement
from engine.rulesets.brushwar.titles import FEATS
from engine.wording import count, possessive

TOP_RANK = len(EFFECTS) * TOP_LEVEL // LEVELS_PER_RANK


def cards(game: BrushWarGame, viewer: Viewer, query: Card) -> list[Report]:
    """Return one warlord's card, or everybody's with the viewer's own first."""
    factions = [game.find(query.faction)] if query.faction else list(game.factions)
    if not factions:
        raise Refusal("There are no warlords yet. Players tap Join.")
    return [_card(game, viewer, faction) for faction in sorted(factions, key=lambda f: f != viewer.faction)]


def forces(game: BrushWarGame, viewer: Viewer, query: Forces) -> list[Report]:
    faction = viewer.faction
    if faction is None or faction not in game.living():
        raise NotAllowed("You have no forces in this campaign.")
    if game.step == SETUP:
        raise WrongStep("Forces are bought once the campaign starts. /brushwar shop shows the prices.")
    parts = briefing.forces(game, faction)
    lines = [row(heading, written(units.items())) for heading, units in parts.items()] or ["No units yet."]
    facts = Section("In battle", [row(part, fact) for part, fact in briefing.orders(game, faction)])
    title = f"{possessive(game.banner(faction))} forces"
    reports = [Report(only(faction), title, lines, [facts, briefing.intelligence(game, faction)])]
    if (due := bill(game, faction)).verdicts:
        reports.append(statement(game, faction, due, "🧾 Your list"))
    return reports


def _card(game: BrushWarGame, viewer: Viewer, faction: FactionId) -> Report:
    rank, vassals = game.has(faction, RANK), game.vassals(faction)
    held = f"{count(len(game.land(faction)), 'objective')}, worth {game.has(faction, OBJECTIVE_VALUE)}"
    standing = views.allegiance(game, faction) or held + f" · overlord of {game.names(vassals)}" * bool(vassals)
    lines: list[Line] = [(Strong(f"Rank {rank} of {TOP_RANK}"), f" {'★' * rank}"), standing[0].upper() + standing[1:]]
    lines += [row(f"🎖️ {title}", FEATS[title].grant) for title in game.titles_of(faction)]
    private = viewer.may_know(only(faction))
    sections = [_skills(game, faction), _purse(game, faction), _agreements(game, faction)] if private else []
    audience = only(faction) if private else EVERYONE
    return Report(audience, game.banner(faction), lines, sections, game.factions[faction].colour)


def _skills(game: BrushWarGame, faction: FactionId) -> Section:
    warlord = game.warlords[faction]
    lines: list[Line] = []
    for skill, effects in EFFECTS.items():
        if level := warlord.level(skill):
            gained = "; ".join(effects[level - 1 : level] if skill in (FORAGING, LOOTING) else effects[:level])
            lines.append(row(f"{skill} {level}", gained if warlord.overlord else gained.replace("*", "")))
    if warlord.overlord and lines:
        lines.append("A level with a * does nothing for a vassal.")
    if unspent := game.has(faction, SKILL_POINTS):
        lines.append(f"{SKILL_POINTS(unspent)} to spend after a battle.")
    return Section("🔒 Skills", lines or ["None yet."])


def _agreements(game: BrushWarGame, faction: FactionId) -> Section:
    deals = diplomacy.agreements_of(game, faction)
    return Section("🔒 Agreements", [diplomacy.describe(game, deal, faction) for deal in deals])


def _purse(game: BrushWarGame, faction: FactionId) -> Section:
    rates = f"Basic Income {income.basic_income(game, faction)} · corruption {income.corruption(game, faction)}%"
    transfers = game.warlords[faction].transfers
    lines = [
        f"{POINTS(game.has(faction, POINTS))} · {rates}",
        *(f"{points} to {game.name(vassal)} after each battle" for vassal, points in transfers.items()),
    ]
    return Section("🔒 Purse", lines if faction in game.living() else [])
