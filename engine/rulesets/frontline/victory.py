"""The end of the war. The rule is ours."""

from engine.effects import Effects
from engine.game import Ending, FactionId
from engine.rulesets.frontline.state import STRONGPOINTS, TERRITORIES, FrontlineGame, SideId
from engine.standings import leaders
from engine.wording import count


def holdings(game: FrontlineGame, side: SideId) -> tuple[int, int]:
    """Return a side's cities, factories and bases, and its territories."""
    strongpoints = list(map(game.owners.get, game.theatre.strongpoints))
    return strongpoints.count(side), list(game.owners.values()).count(side)


def rank(game: FrontlineGame, faction: FactionId) -> tuple[int, int, int]:
    """Commanders rank with their side, and one that holds every base comes first."""
    side = game.side_of(faction)
    return (
        bool(side) and _holds_every_base(game, side),
        game.has(faction, STRONGPOINTS),
        game.has(faction, TERRITORIES),
    )


def recount(game: FrontlineGame, effects: Effects, reason: str) -> None:
    """Bring each commander's figures into line with what their side holds."""
    held = {side: holdings(game, side) for side in game.sides}
    for faction, profile in game.factions.items():
        if profile.side is not None:
            for figure, number in zip((STRONGPOINTS, TERRITORIES), held[profile.side], strict=True):
                effects.pay(faction, figure, number - game.has(faction, figure), reason)


def describe(game: FrontlineGame, side: SideId) -> str:
    strongpoints, territories = holdings(game, side)
    return f"{STRONGPOINTS(strongpoints)} and {TERRITORIES(territories)}"


def ending(game: FrontlineGame) -> Ending | None:
    holder = game.owner(game.theatre.bases[0])
    if game.commanders(holder) and _holds_every_base(game, holder):
        trigger = f"{game.side_name(holder)} holds every base."
    elif game.round >= game.settings.weeks:
        trigger = f"The campaign has run its {count(game.settings.weeks, 'week')}."
    else:
        return None
    winners = leaders(game, rank)
    sides = [side for side in dict.fromkeys(map(game.side_of, winners)) if side]
    verdict = "wins, with" if len(sides) == 1 else "are level, each with"
    score = f" {game.side_names(sides)} {verdict} {describe(game, sides[0])}." if sides else ""
    return Ending(trigger + score, winners)


def _holds_every_base(game: FrontlineGame, side: SideId) -> bool:
    return all(game.owner(base) == side for base in game.theatre.bases)
