"""Who holds which objective, and where each HQ stands."""

from collections import Counter
from collections.abc import Iterable

from engine.audiences import EVERYONE, Viewer
from engine.fields import Pick
from engine.game import FactionId
from engine.names import find_all
from engine.refusal import Refusal
from engine.rulesets.brushwar.commands import PlaceHq
from engine.rulesets.brushwar.skills import RECONNAISSANCE, TOP_LEVEL
from engine.rulesets.brushwar.state import BATTLE, OBJECTIVE_VALUE, PURCHASES, Campaign
from engine.table import Table
from engine.wording import clipped, listed

NEUTRAL = "Neutral"


def values_held(campaign: Campaign) -> Counter[FactionId]:
    held: Counter[FactionId] = Counter()
    values = campaign.theatre.values
    for objective, owner in campaign.owners.items():
        held[owner] += values[objective]
    return held


def revalue(campaign: Campaign, table: Table, reason: str) -> None:
    """Bring the books into line with the land."""
    held = values_held(campaign)
    for faction, warlord in campaign.warlords.items():
        table.pay(faction, OBJECTIVE_VALUE, held[faction] - campaign.has(faction, OBJECTIVE_VALUE), reason)
        if faction in held:
            warlord.reprieved = False


def hand_over(campaign: Campaign, objectives: Iterable[str], owner: FactionId | None) -> None:
    for objective in objectives:
        if owner is None:
            campaign.owners.pop(objective, None)
        else:
            campaign.owners[objective] = owner


def deal_region(campaign: Campaign, faction: FactionId, table: Table) -> str:
    """Roll for one of the regions in which nobody holds anything, and say how it fell."""
    regions, name = campaign.theatre.starts, campaign.banner(faction)
    vacant = [region for region, objectives in regions.items() if campaign.owners.keys().isdisjoint(objectives)]
    if not vacant:
        return f"{name} starts without land, since no starting region is vacant."
    roll = table.roll("starting region", faction, EVERYONE, sides=len(vacant)) if len(vacant) > 1 else 1
    region = campaign.regions[faction] = vacant[roll - 1]
    hand_over(campaign, regions[region], faction)
    revalue(campaign, table, "Starting region")
    return f"{name} starts in {region}: {clipped(describe(campaign, regions[region]), 300)}."


def describe(campaign: Campaign, objectives: Iterable[str]) -> str:
    values = campaign.theatre.values
    return listed(f"{objective} ({values[objective]})" for objective in objectives)


def find_objectives(campaign: Campaign, texts: Iterable[str]) -> list[str]:
    return find_all(texts, {name: name for name in campaign.theatre.values}, "objective")


def offered(campaign: Campaign, objectives: Iterable[str] | None = None) -> dict[str, str]:
    """Return some objectives, or all, as options with their values and owners."""
    values, owners = campaign.theatre.values, campaign.owners
    return {
        name: f"{values[name]} · {campaign.name(owners[name]) if name in owners else NEUTRAL}"
        for name in sorted(values if objectives is None else objectives)
    }


def hq_sites(campaign: Campaign, faction: FactionId) -> list[str]:
    """Return where an HQ may stand. In the first battle it is mobile."""
    return campaign.land(campaign.bloc(faction)) if campaign.battle.number > 1 else []


def hq_of(campaign: Campaign, faction: FactionId) -> str | None:
    """Return the objective that was chosen, else the last one, else the bloc's most valuable."""
    warlord, sites = campaign.warlords[faction], hq_sites(campaign, faction)
    usual = max(sites, key=campaign.theatre.values.__getitem__, default=None)
    return next((site for site in (warlord.orders.hq, warlord.hq) if site in sites), usual)


def describe_hq(campaign: Campaign, faction: FactionId) -> str:
    return hq_of(campaign, faction) or ("mobile" if campaign.battle.number == 1 else "in no objective")


def hq_field(campaign: Campaign, faction: FactionId) -> Pick:
    sites = offered(campaign, hq_sites(campaign, faction))
    return Pick("objective", "Where does your HQ deploy?", sites, prefill=hq_of(campaign, faction))


def find_hq_site(campaign: Campaign, faction: FactionId, text: str) -> str:
    if campaign.battle.number == 1:
        raise Refusal("In the first battle every HQ is mobile, so there is nothing to place.")
    objective, sites = campaign.theatre.graph.find(text, "objective"), hq_sites(campaign, faction)
    if objective not in sites:
        choice = f"Choose {clipped(listed(sites, 'or'), 300)}." if sites else "It holds none."
        raise Refusal(f"The HQ must be in an objective that {campaign.name(campaign.bloc(faction))} holds. {choice}")
    return objective


def place_hq(campaign: Campaign, faction: FactionId, command: PlaceHq, table: Table) -> str:
    orders = campaign.acting(faction, PURCHASES, "Placing an HQ").orders
    orders.hq = find_hq_site(campaign, faction, command.objective)
    return f"Your HQ will deploy in {orders.hq}."


def reconnaissance(campaign: Campaign, faction: FactionId) -> int:
    """Return a level of RECONNAISSANCE, none of which applies to a vassal."""
    warlord = campaign.warlords[faction]
    return 0 if warlord.overlord else warlord.level(RECONNAISSANCE)


def scouted(campaign: Campaign, faction: FactionId) -> list[FactionId]:
    """Return the others whose HQs a faction has been told of, which is once they are locked."""
    if campaign.step != BATTLE or reconnaissance(campaign, faction) < TOP_LEVEL:
        return []
    return [other for other in campaign.living() if other != faction]


def known_hqs(campaign: Campaign, viewer: Viewer) -> list[str]:
    if viewer.faction not in campaign.living() or campaign.step not in (PURCHASES, BATTLE):
        return []
    known = (hq_of(campaign, faction) for faction in (viewer.faction, *scouted(campaign, viewer.faction)))
    return [site for site in known if site]
