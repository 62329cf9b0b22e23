"""The start of the war: sides are fixed, the map is drawn, and the armies go to their bases."""

from collections import Counter

from engine.audiences import EVERYONE
from engine.game import FactionId
from engine.refusal import Refusal
from engine.reports import Line, row
from engine.rulesets.frontline import scenario, theatre
from engine.rulesets.frontline.ground import field_army, free_bases
from engine.rulesets.frontline.rosters import describe_units, total_points
from engine.rulesets.frontline.sides import colours, side_names, teams
from engine.rulesets.frontline.state import Campaign, Draft, Side, SideId
from engine.rulesets.frontline.victory import recount
from engine.table import Table
from engine.wording import listed

PLACES_PER_SIDE = 12
PLACES_PER_ARMY = 3


def plays_the_scenario(campaign: Campaign) -> bool:
    """Tell whether the war would be fought on the ready map."""
    sides = sum(map(bool, teams(campaign).values()))
    return "map" not in campaign.shelf and campaign.settings.map_size is None and sides <= 2


def start(campaign: Campaign, table: Table) -> list[Line]:
    manned = {name: team for name, team in teams(campaign).items() if team}
    if len(manned) < 2:
        raise Refusal(f"Everybody has chosen {next(iter(manned))}. Somebody has to take another side.")
    if len({len(drafts) for drafts in campaign.drafts.values()}) > 1:
        strengths = (f"{name} {sum(len(campaign.drafts[f]) for f in team)}" for name, team in manned.items())
        table.warn(f"Some commanders have taken more armies than others. The sides have: {listed(strengths)}.")
    worn = colours(side_names(campaign))
    if "map" in campaign.shelf:
        numbers = [campaign.theatre.sides.index(name) + 1 for name in manned]
    else:
        table.shelve("map", _draw_map(campaign, len(manned), table))
        numbers = list(range(1, len(manned) + 1))
    campaign.owners = {place: side for place, side in campaign.theatre.owners.items() if side in numbers}
    for side, (name, team) in zip(numbers, manned.items(), strict=True):
        campaign.sides[side] = Side(name, worn[name])
        for faction in team:
            enlist(campaign, faction, side, table)
    recount(campaign, table, "The homeland")
    return [row(campaign.flag(side), campaign.names(campaign.commanders(side))) for side in campaign.sides]


def enlist(campaign: Campaign, faction: FactionId, side: SideId, table: Table) -> None:
    """Put a commander on a side, and any armies that they have drafted at its bases in turn."""
    sheet = campaign.factions[faction]
    sheet.side, sheet.colour = side, campaign.sides[side].colour
    campaign.wishes.pop(faction, None)
    for army in campaign.armies_of(faction):
        army.side = side
    bases, crowds = free_bases(campaign, side), Counter(army.place for army in campaign.armies.values())
    drafts = campaign.drafts.pop(faction, [])
    for draft in drafts if bases else []:
        _fit(campaign, faction, draft, table)
        crowds[field_army(campaign, faction, draft, min(bases, key=crowds.__getitem__)).place] += 1


def _draw_map(campaign: Campaign, sides: int, table: Table) -> theatre.Theatre:
    if plays_the_scenario(campaign):
        return scenario.theatre()
    armies = sum(map(len, campaign.drafts.values()))
    size = campaign.settings.map_size or max(PLACES_PER_SIDE * sides, PLACES_PER_ARMY * armies)
    return theatre.generate(size, sides, table.roll("map", "coast", EVERYONE, sides=1000))


def _fit(campaign: Campaign, faction: FactionId, draft: Draft, table: Table) -> None:
    """Trim a roster from before army_points was lowered. To refuse the start would give it away."""
    limit = campaign.settings.army_points
    if total_points(draft.units) <= limit:
        return
    while len(draft.units) > 1 and total_points(draft.units) > limit:
        draft.units.pop()
    draft.units[0].points = min(draft.units[0].points, limit)
    text = f"Armies now have {limit} points at most, so {draft.name} has only {describe_units(draft.units)}."
    table.whisper(faction, "Your roster was too large", text)
