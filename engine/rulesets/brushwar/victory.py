"""Winning the campaign."""

from engine.game import Ending, FactionId
from engine.rulesets.brushwar.state import OBJECTIVE_VALUE, RANK, Campaign
from engine.standings import leaders


def rank(campaign: Campaign, faction: FactionId) -> tuple[int, int]:
    """Blocs stand by objective value, each vassal after its overlord, and the eliminated last."""
    warlord = campaign.warlords[faction]
    if warlord.fallen:
        return -1, 0
    return campaign.has(campaign.bloc(faction), OBJECTIVE_VALUE), int(warlord.overlord is None)


def grade(campaign: Campaign, faction: FactionId, winners: list[FactionId]) -> str:
    if faction in winners:
        return "Major victory"
    return "Minor victory" if campaign.warlords[faction].overlord in winners else "Defeat"


def ending(campaign: Campaign) -> Ending | None:
    free, settings = campaign.free(), campaign.settings
    if not free:
        return Ending("No warlord is left standing, so it is a draw.", [])
    winners = leaders(campaign, rank)
    name, value = campaign.names(winners), campaign.has(winners[0], OBJECTIVE_VALUE)
    if len(winners) == 1 and value >= settings.victory_points:
        why = f"{name} holds objectives worth {value}, and {settings.victory_points} were needed."
    elif len(free) == 1:
        why = f"{name} is the last warlord standing."
    elif settings.last_battle and campaign.fought >= settings.last_battle:
        why = f"Battle {campaign.fought} was the last, and the most objective value is {value}."
    else:
        return None
    if vassals := [vassal for winner in winners for vassal in campaign.vassals(winner)]:
        why += f" Minor victory: {campaign.names(vassals)}."
    highest = leaders(campaign, lambda game, faction: (game.has(faction, RANK),))
    if score := campaign.has(highest[0], RANK):
        why += f" Highest rank: {campaign.names(highest)}, at {score}."
    return Ending(why, winners)
