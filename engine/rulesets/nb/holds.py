"""Goods that are spoken for. They stay in the public figures, so only their owner ever meets a refusal."""

from engine.game import FactionId
from engine.ledger import Figure
from engine.refusal import Refusal
from engine.rulesets.nb.state import (
    BATTLE,
    BENNIES,
    MUSTER,
    OFFENCE,
    TREASURY,
    Army,
    Campaign,
    Declaration,
    Goods,
)

SMALLEST_ARMY = 1


def invasion_fee(campaign: Campaign, faction: FactionId) -> int:
    """Return what declaring an Invasion costs."""
    return campaign.territories(faction) if campaign.settings.invasion_fee else 0


def joining_fee(campaign: Campaign, faction: FactionId) -> int:
    """Return what an outsider pays to join this round's battle."""
    battle = campaign.fight
    return campaign.territories(faction) if battle.kind == "Invasion" and faction not in battle.principals else 0


def can_afford_army(campaign: Campaign, faction: FactionId) -> bool:
    return campaign.has(faction, TREASURY) >= joining_fee(campaign, faction) + SMALLEST_ARMY


def needed_to_declare(campaign: Campaign, faction: FactionId, declaration: Declaration) -> Goods:
    if declaration.target is not None:
        return {TREASURY.name: invasion_fee(campaign, faction) + SMALLEST_ARMY}
    return {BENNIES.name: declaration.bid, TREASURY.name: SMALLEST_ARMY} if declaration.bid else {}


def needed_to_attack(campaign: Campaign, faction: FactionId) -> int:
    return campaign.territories(faction) + SMALLEST_ARMY


def needed_to_field(campaign: Campaign, faction: FactionId, army: Army) -> Goods:
    return {TREASURY.name: army.total + joining_fee(campaign, faction), BENNIES.name: army.extra_loot}


def promised(campaign: Campaign, faction: FactionId) -> Goods:
    """Return what a faction's answer to the open step will cost it."""
    if faction in campaign.declarations:
        return needed_to_declare(campaign, faction, campaign.declarations[faction])
    if campaign.step == OFFENCE and faction == campaign.offensive and (campaign.handed_over or campaign.target):
        return {TREASURY.name: needed_to_attack(campaign, faction)}
    if campaign.step == MUSTER:
        battle = campaign.fight
        if faction in battle.armies:
            return needed_to_field(campaign, faction, battle.armies[faction])
        if faction in battle.principals and faction != battle.defender and faction not in battle.forfeited:
            return {TREASURY.name: SMALLEST_ARMY}
    if campaign.step == BATTLE and faction in campaign.fight.tallies:
        return {BENNIES.name: max(0, -campaign.fight.tallies[faction].bennies_gained)}
    return {}


def on_offer(campaign: Campaign, faction: FactionId, figure: Figure) -> int:
    return sum(offer.gives.get(figure.name, 0) for offer in campaign.offers if offer.maker == faction)


def spare(campaign: Campaign, faction: FactionId, figure: Figure) -> int:
    """Return what a faction can put into an answer, which replaces any earlier one."""
    return campaign.has(faction, figure) - on_offer(campaign, faction, figure)


def require_spare(campaign: Campaign, faction: FactionId, figure: Figure, amount: int, purpose: str) -> None:
    """Refuse an answer that a faction cannot pay for."""
    if amount > spare(campaign, faction, figure):
        offered = on_offer(campaign, faction, figure)
        held = f", with {offered} on offer in a trade. Withdraw the offer first" if offered else ""
        raise Refusal(f"{purpose} takes {figure(amount)}, and you have {campaign.has(faction, figure)}{held}.")
