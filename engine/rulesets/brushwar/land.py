"""Who holds which objective, and where each HQ stands."""

from collections import Counter
from collections.abc import Iterable

from engine.audiences import EVERYONE, Viewer
from engine.effects import Effects
from engine.fields import Pick
from engine.game import FactionId
from engine.names import find_all
from engine.refusal import Refusal
from engine.rulesets.brushwar.commands import PlaceHq
from engine.rulesets.brushwar.skills import RECONNAISSANCE, TOP_LEVEL
from engine.rulesets.brushwar.state import BATTLE, OBJECTIVE_VALUE, PURCHASES, BrushWarGame
from engine.wording import clipped, listed

NEUTRAL = "Neutral"


def values_held(game: BrushWarGame) -> Counter[FactionId]:
    held: Counter[FactionId] = Counter()
    values = game.theatre.values
    for objective, owner in game.owners.items():
        held[owner] += values[objective]
    return held


def revalue(game: BrushWarGame, effects: Effects, reason: str) -> None:
    """Bring the books into line with the land."""
    held = values_held(game)
    for faction, warlord in game.warlords.items():
        effects.pay(faction, OBJECTIVE_VALUE, held[faction] - game.has(faction, OBJECTIVE_VALUE), reason)
        if faction in held:
            warlord.reprieved = False


def hand_over(game: BrushWarGame, objectives: Iterable[str], owner: FactionId | None) -> None:
    for objective in objectives:
        if owner is None:
            game.owners.pop(objective, None)
        else:
            game.owners[objective] = owner


def deal_region(game: BrushWarGame, faction: FactionId, effects: Effects) -> str:
    """Roll for one of the regions in which nobody holds anything, and say how it fell."""
    regions, name = game.theatre.starts, game.banner(faction)
    vacant = [region for region, objectives in regions.items() if game.owners.keys().isdisjoint(objectives)]
    if not vacant:
        return f"{name} starts without land, since no starting region is vacant."
    roll = effects.roll("starting region", faction, EVERYONE, sides=len(vacant)) if len(vacant) > 1 else 1
    region = game.regions[faction] = vacant[roll - 1]
    hand_over(game, regions[region], faction)
    revalue(game, effects, "Starting region")
    return f"{name} starts in {region}: {clipped(describe(game, regions[region]), 300)}."


def describe(game: BrushWarGame, objectives: Iterable[str]) -> str:
    values = game.theatre.values
    return listed(f"{objective} ({values[objective]})" for objective in objectives)


def find_objectives(game: BrushWarGame, texts: Iterable[str]) -> list[str]:
    return find_all(texts, {name: name for name in game.theatre.values}, "objective")


def offered(game: BrushWarGame, objectives: Iterable[str] | None = None) -> dict[str, str]:
    """Return some objectives, or all, as options with their values and owners."""
    values, owners = game.theatre.values, game.owners
    return {
        name: f"{values[name]} · {game.name(owners[name]) if name in owners else NEUTRAL}"
        for name in sorted(values if objectives is None else objectives)
    }


def hq_sites(game: BrushWarGame, faction: FactionId) -> list[str]:
    """Return where an HQ may stand. In the first battle it is mobile."""
    return game.land(game.bloc(faction)) if game.battle.number > 1 else []


def hq_of(game: BrushWarGame, faction: FactionId) -> str | None:
    """Return the objective that was chosen, else the last one, else the bloc's most valuable."""
    warlord, sites = game.warlords[faction], hq_sites(game, faction)
    usual = max(sites, key=game.theatre.values.__getitem__, default=None)
    return next((site for site in (warlord.orders.hq, warlord.hq) if site in sites), usual)


def describe_hq(game: BrushWarGame, faction: FactionId) -> str:
    return hq_of(game, faction) or ("mobile" if game.battle.number == 1 else "in no objective")


def hq_field(game: BrushWarGame, faction: FactionId) -> Pick:
    sites = offered(game, hq_sites(game, faction))
    return Pick("objective", "Where does your HQ deploy?", sites, prefill=hq_of(game, faction))


def find_hq_site(game: BrushWarGame, faction: FactionId, text: str) -> str:
    if game.battle.number == 1:
        raise Refusal("In the first battle every HQ is mobile, so there is nothing to place.")
    objective, sites = game.theatre.graph.find(text, "objective"), hq_sites(game, faction)
    if objective not in sites:
        choice = f"Choose {clipped(listed(sites, 'or'), 300)}." if sites else "It holds none."
        raise Refusal(f"The HQ must be in an objective that {game.name(game.bloc(faction))} holds. {choice}")
    return objective


def place_hq(game: BrushWarGame, faction: FactionId, command: PlaceHq, effects: Effects) -> str:
    orders = game.acting(faction, PURCHASES, "Placing an HQ").orders
    orders.hq = find_hq_site(game, faction, command.objective)
    return f"Your HQ will deploy in {orders.hq}."


def reconnaissance(game: BrushWarGame, faction: FactionId) -> int:
    """Return a level of RECONNAISSANCE, none of which applies to a vassal."""
    warlord = game.warlords[faction]
    return 0 if warlord.overlord else warlord.level(RECONNAISSANCE)


def scouted(game: BrushWarGame, faction: FactionId) -> list[FactionId]:
    """Return the others whose HQs a faction has been told of, which is once they are locked."""
    if game.step != BATTLE or reconnaissance(game, faction) < TOP_LEVEL:
        return []
    return [other for other in game.living() if other != faction]


def known_hqs(game: BrushWarGame, viewer: Viewer) -> list[str]:
    if viewer.faction not in game.living() or game.step not in (PURCHASES, BATTLE):
        return []
    known = (hq_of(game, faction) for faction in (viewer.faction, *scouted(game, viewer.faction)))
    return [site for site in known if site]
