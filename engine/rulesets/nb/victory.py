"""The Game End."""

from engine.game import Ending, FactionId
from engine.rulesets.nb.state import TERRITORIES, TREASURY, Campaign
from engine.standings import leaders
from engine.wording import count


def rank(campaign: Campaign, faction: FactionId) -> tuple[int, int]:
    """Most territories wins, then most units in the Reserve, where a dead Hero does not count."""
    return campaign.territories(faction), sum(not unit.dead for unit in campaign.reserves[faction])


def winners(campaign: Campaign) -> list[FactionId]:
    return leaders(campaign, rank)


def ending(campaign: Campaign) -> Ending | None:
    """Check the end triggers, at the end of a round."""
    trigger = _trigger(campaign)
    if trigger is None:
        return None
    most = max(map(campaign.territories, campaign.factions))
    tied = sum(campaign.territories(faction) == most for faction in campaign.factions) > 1
    return Ending(
        f"{trigger} Most territories wins{', then most units in the Reserve' if tied else ''}.", winners(campaign)
    )


def _trigger(campaign: Campaign) -> str | None:
    settings = campaign.settings
    land = [campaign.territories(faction) for faction in campaign.factions]
    broke = [faction for faction in campaign.factions if not campaign.has(faction, TREASURY)]
    if settings.end_last_standing and sum(map(bool, land)) <= 1:
        return "Only one faction has land."
    if settings.end_on_invasion and campaign.conquered is not None:
        return f"The Invasion of {campaign.name(campaign.conquered)} succeeded."
    if settings.end_territories and max(land) >= settings.end_territories:
        return f"A faction has reached {TERRITORIES(settings.end_territories)}."
    if settings.end_empty_treasuries and len(broke) >= settings.end_empty_treasuries:
        return f'{campaign.names(broke)} ran out of U".'
    if settings.end_rounds and campaign.round >= settings.end_rounds:
        return f"The campaign has run its {count(settings.end_rounds, 'round')}."
    return None
