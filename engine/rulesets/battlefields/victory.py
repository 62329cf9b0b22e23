"""The end, by our house rule."""

from engine.game import Ending, FactionId
from engine.rulesets.battlefields.state import BUDGET, Campaign
from engine.standings import leaders
from engine.wording import count


def rank(campaign: Campaign, faction: FactionId) -> tuple[int, int, int]:
    """Most Battlefields wins, then most Production and Fortification, then the largest Budget."""
    cards = campaign.realms[faction].cards.values()
    return len(cards), sum(card.production + card.fortification for card in cards), campaign.has(faction, BUDGET)


def ending(campaign: Campaign) -> Ending | None:
    rounds, landed = campaign.settings.rounds, len(campaign.landed())
    if landed <= 1:
        why = "Only one faction has Battlefields." if landed else "No Battlefield is left, so the largest Budget wins."
    elif rounds and campaign.round >= rounds:
        why = (
            f"The campaign has run its {count(rounds, 'round')}. "
            "Most Battlefields wins, then most Production and Fortification, then the largest Budget."
        )
    else:
        return None
    return Ending(why, leaders(campaign, rank))
