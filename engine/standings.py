"""The league table."""

from collections.abc import Callable
from typing import TypeVar

from engine.audiences import Viewer
from engine.contract import Rules
from engine.game import FactionId, Game
from engine.ledger import Figure
from engine.reports import Line, Section, Strong
from engine.wording import listed, signed

G = TypeVar("G", bound=Game)


def leaders(game: G, rank: Callable[[G, FactionId], tuple[int, ...]]) -> list[FactionId]:
    """Return the factions that share first place."""
    best = max((rank(game, faction) for faction in game.factions), default=None)
    return [faction for faction in game.factions if rank(game, faction) == best]


def would_win(rules: Rules, game: Game) -> list[FactionId]:
    """Return who wins a campaign that ends now."""
    return rules.winners(game) if rules.winners else leaders(game, rules.rank)


def in_order(rules: Rules, game: Game) -> list[FactionId]:
    """Return the factions, leaders first."""
    return sorted(game.factions, key=lambda faction: rules.rank(game, faction), reverse=True)


def places(rules: Rules, game: Game) -> dict[FactionId, int]:
    """Return each faction's place, leaders first. Those who tie share one."""
    ranks = {faction: rules.rank(game, faction) for faction in game.factions}
    ordered = sorted(ranks, key=ranks.__getitem__, reverse=True)
    return {faction: 1 + sum(other > ranks[faction] for other in ranks.values()) for faction in ordered}


def known_figures(rules: Rules, game: Game, faction: FactionId, viewer: Viewer) -> list[Figure]:
    """Return those of a faction's standing figures that a viewer may know."""
    standing = (figure for figure in rules.figures(game) if figure.in_standings and not figure.of_side)
    return [figure for figure in standing if viewer.may_know(figure.audience(faction))]


def standings(rules: Rules, game: Game, viewer: Viewer) -> Section:
    """Return each faction's place and figures, with this round's changes. Team-mates who stand alike share a row."""
    rows: dict[tuple[FactionId, int, str, str], list[FactionId]] = {}
    for faction, place in places(rules, game).items():
        figures = " · ".join(
            _with_change(game, faction, figure) for figure in known_figures(rules, game, faction, viewer)
        )
        rows.setdefault((game.allies(faction)[0], place, rules.remark(game, faction), figures), []).append(faction)
    lines: list[Line] = list(rules.team_standings(game))
    for (_, place, remark, figures), factions in rows.items():
        lines += [
            (Strong(f"{place} · {listed(map(game.banner, factions))}"), f" · {remark}" if remark else ""),
            figures,
        ]
    return Section("Standings", lines)


def _with_change(game: Game, faction: FactionId, figure: Figure) -> str:
    now = game.has(faction, figure)
    change = now - game.factions[faction].before.get(figure.name, 0)
    return f"{figure(now)} ({signed(figure.number(change))})" if change else figure(now)
