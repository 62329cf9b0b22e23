"""How the computer arms itself in practice, and how chance reports a battle."""

from collections.abc import Iterator, Sequence

from engine.game import COORDINATOR, FactionId
from engine.prompts import Leaning
from engine.rulesets.brushwar import vouching
from engine.rulesets.brushwar.commands import Buy, ReportBattle, SendList, Vouch
from engine.rulesets.brushwar.restrictions import missing_skills
from engine.rulesets.brushwar.state import POINTS, PURCHASES, BrushWarGame

FIGHTING = ("tank", "ifv", "pc", "technical")
TRIES_AT_A_REPORT = 20


def leanings(game: BrushWarGame, faction: FactionId, foes: Sequence[FactionId]) -> Iterator[Leaning]:
    """Send the list that has been begun, or else a sound one. As the coordinator, say that all came, and trust all."""
    if faction == COORDINATOR:
        came = {f"{what}_{other}": None for other in game.factions for what in ("absent", "fought")}
        yield from [Leaning(ReportBattle, came)] * TRIES_AT_A_REPORT
        yield Leaning(Vouch, {"factions": list(game.by_name(vouching.candidates(game)))})
    elif game.step == PURCHASES:
        begun = game.warlords[faction].orders.wishes
        yield Leaning(SendList) if begun else Leaning(Buy, {"units": _shopping_list(game, faction)})


def _shopping_list(game: BrushWarGame, faction: FactionId) -> str:
    """Spend up to half the purse on a pair each of the two dearest vehicles that the warlord lacks and may buy."""
    warlord, most = game.warlords[faction], game.has(faction, POINTS) // 8
    prices = {
        item.name: item.price
        for item in game.prices.items
        if item.category in FIGHTING and item.price <= most and not missing_skills(warlord.learnt, item)
    }
    new = sorted((name for name in prices if name not in warlord.inventory), key=prices.__getitem__)
    return ", ".join(f"2x {name}" for name in new[-2:])
