"""Each faction's public figures, round by round."""

from msgspec import Struct

from engine.contract import Rules
from engine.game import Game
from engine.ledger import Figure
from engine.reports import Picture
from engine.wording import listed


class Curve(Struct, frozen=True):
    """One faction's values, the last of them at the chart's last round."""

    name: str
    colour: str
    values: list[float]


class Chart(Struct, frozen=True):
    """The curves of each figure. A value stands at the end of its round; the first is from before the first round."""

    last_round: int
    plots: dict[str, list[Curve]]
    round_name: str


def charted(rules: Rules, game: Game) -> list[Figure]:
    return [figure for figure in rules.figures(game) if figure.in_standings and not (figure.private or figure.of_side)]


def mark_round(rules: Rules, game: Game) -> None:
    """Note how the figures stand between two rounds."""
    for faction, profile in game.factions.items():
        profile.before = dict(profile.figures)
        for figure in charted(rules, game):
            profile.trail.setdefault(figure.name, []).append(game.has(faction, figure))


def chart(rules: Rules, game: Game) -> Picture:
    """Return the chart, up to how things stand now."""
    plots: dict[str, list[Curve]] = {}
    for figure in charted(rules, game):
        plots[figure.title] = curves = []
        for faction, profile in game.factions.items():
            amounts = [*profile.trail.get(figure.name, []), game.has(faction, figure)]
            curves.append(Curve(profile.name, profile.colour, [figure.number(amount) for amount in amounts]))
    latest = (
        f"{title}: {listed(f'{curve.name} {curve.values[-1]}' for curve in curves)}." for title, curves in plots.items()
    )
    data = Chart(game.round, plots, game.round_name.lower())
    return Picture("chart", data, f"A chart of each faction by {data.round_name}. Now: {' '.join(latest)}")
