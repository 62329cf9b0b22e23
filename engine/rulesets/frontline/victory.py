"""The end of the war. The rule is ours."""

from engine.game import Ending, FactionId
from engine.rulesets.frontline.state import Campaign, SideId
from engine.standings import leaders
from engine.wording import count


def holdings(campaign: Campaign, side: SideId) -> tuple[int, int]:
    """Return a side's cities, factories and bases, and its territories."""
    strongpoints = list(map(campaign.owners.get, campaign.theatre.strongpoints))
    return strongpoints.count(side), list(campaign.owners.values()).count(side)


def rank(campaign: Campaign, faction: FactionId) -> tuple[int, int]:
    """Commanders rank with their side."""
    side = campaign.side_of(faction)
    return holdings(campaign, side) if side else (-1, -1)


def describe(campaign: Campaign, side: SideId) -> str:
    strongpoints, territories = holdings(campaign, side)
    return f"{count(strongpoints, 'strongpoint')}, {count(territories, 'territory', 'territories')}"


def ending(campaign: Campaign) -> Ending | None:
    holder, *others = {campaign.owner(base) for base in campaign.theatre.bases}
    if holder and not others:
        trigger = f"{campaign.side_name(holder)} holds every base."
    elif campaign.round >= campaign.settings.weeks:
        trigger = f"The campaign has run its {count(campaign.settings.weeks, 'week')}."
    else:
        return None
    winners = leaders(campaign, rank)
    sides = [side for side in dict.fromkeys(map(campaign.side_of, winners)) if side]
    verdict = f"{campaign.side_names(sides)} {'is' if len(sides) == 1 else 'are'} first"
    return Ending(f"{trigger} By cities, factories and bases, then by territories, {verdict}.", winners)
