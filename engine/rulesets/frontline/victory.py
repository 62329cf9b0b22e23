"""The end of the war. The rule is ours."""

from engine.game import Ending, FactionId
from engine.rulesets.frontline.state import STRONGPOINTS, TERRITORIES, Campaign, SideId
from engine.standings import leaders
from engine.table import Table
from engine.wording import count


def holdings(campaign: Campaign, side: SideId) -> tuple[int, int]:
    """Return a side's cities, factories and bases, and its territories."""
    strongpoints = list(map(campaign.owners.get, campaign.theatre.strongpoints))
    return strongpoints.count(side), list(campaign.owners.values()).count(side)


def rank(campaign: Campaign, faction: FactionId) -> tuple[int, int, int]:
    """Commanders rank with their side, and one that holds every base comes first."""
    side = campaign.side_of(faction)
    return (
        bool(side) and _holds_every_base(campaign, side),
        campaign.has(faction, STRONGPOINTS),
        campaign.has(faction, TERRITORIES),
    )


def recount(campaign: Campaign, table: Table, reason: str) -> None:
    """Bring each commander's figures into line with what their side holds."""
    held = {side: holdings(campaign, side) for side in campaign.sides}
    for faction, sheet in campaign.factions.items():
        if sheet.side is not None:
            for figure, number in zip((STRONGPOINTS, TERRITORIES), held[sheet.side], strict=True):
                table.pay(faction, figure, number - campaign.has(faction, figure), reason)


def describe(campaign: Campaign, side: SideId) -> str:
    strongpoints, territories = holdings(campaign, side)
    return f"{STRONGPOINTS(strongpoints)} and {TERRITORIES(territories)}"


def ending(campaign: Campaign) -> Ending | None:
    holder = campaign.owner(campaign.theatre.bases[0])
    if campaign.commanders(holder) and _holds_every_base(campaign, holder):
        trigger = f"{campaign.side_name(holder)} holds every base."
    elif campaign.round >= campaign.settings.weeks:
        trigger = f"The campaign has run its {count(campaign.settings.weeks, 'week')}."
    else:
        return None
    winners = leaders(campaign, rank)
    sides = [side for side in dict.fromkeys(map(campaign.side_of, winners)) if side]
    verdict = "wins, with" if len(sides) == 1 else "are level, each with"
    score = f" {campaign.side_names(sides)} {verdict} {describe(campaign, sides[0])}." if sides else ""
    return Ending(trigger + score, winners)


def _holds_every_base(campaign: Campaign, side: SideId) -> bool:
    return all(campaign.owner(base) == side for base in campaign.theatre.bases)
