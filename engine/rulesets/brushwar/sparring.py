"""How the computer arms itself in practice."""

from collections.abc import Iterator, Sequence

from engine.game import FactionId
from engine.prompts import Leaning
from engine.rulesets.brushwar.commands import Buy
from engine.rulesets.brushwar.restrictions import missing_skills
from engine.rulesets.brushwar.state import POINTS, PURCHASES, Campaign

FIGHTING = ("tank", "ifv", "pc", "technical")


def leanings(campaign: Campaign, faction: FactionId, foes: Sequence[FactionId]) -> Iterator[Leaning]:
    """Spend up to half the purse on a pair each of the two dearest vehicles that the warlord lacks and may buy."""
    warlord, most = campaign.warlords[faction], campaign.has(faction, POINTS) // 8
    if campaign.step == PURCHASES:
        prices = {
            item.name: item.price
            for item in campaign.prices.items
            if item.category in FIGHTING and item.price <= most and not missing_skills(warlord.learnt, item)
        }
        new = sorted((name for name in prices if name not in warlord.inventory), key=prices.__getitem__)
        yield Leaning(Buy, {"units": ", ".join(f"2x {name}" for name in new[-2:])})
