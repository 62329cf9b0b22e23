"""Choosing whom to fight, and for how much."""

from collections.abc import Iterable

from engine.fields import Pick
from engine.game import FactionId
from engine.refusal import Refusal, require_within
from engine.rulesets.nb.state import TERRITORIES, TREASURY, Battle, Campaign
from engine.wording import possessive


def find_target(campaign: Campaign, faction: FactionId, text: str, verb: str) -> FactionId:
    """Return the rival that text names, if it can be attacked or invaded."""
    target = campaign.find(text)
    if target not in campaign.targets(faction):
        problem = "That is your own faction" if target == faction else f"{campaign.name(target)} has no land"
        raise Refusal(f"{problem}. You can {verb} {campaign.names(campaign.targets(faction), 'or')}.")
    return target


def require_budget(campaign: Campaign, budget: int) -> None:
    require_within(budget, 1, campaign.settings.max_budget, 'The U" budget')


def pick_by_strength(campaign: Campaign, name: str, label: str, factions: Iterable[FactionId], hint: str = "") -> Pick:
    """Return a field that offers factions, each with its strength."""
    notes = {
        called: f"{TERRITORIES(campaign.territories(faction))} · {TREASURY(campaign.has(faction, TREASURY))}"
        for called, faction in campaign.by_name(factions).items()
    }
    return Pick(name, label, notes, hint=hint)


def battle_title(campaign: Campaign, battle: Battle) -> str:
    host = campaign.name(battle.host)
    if battle.attacker is None:
        return f"{possessive(host)} Escapade"
    return f"{campaign.whose(battle.attacker)} {battle.kind} against {host}"
