"""The league table: who stands where, as rows to draw and as text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from engine.audiences import Audience, Viewer
from engine.colours import COLOURS
from engine.contract import Rules
from engine.game import OVER, FactionId, Game
from engine.ledger import Figure
from engine.reports import LONGEST_ALT, Line, Picture, Report, Section, Strong
from engine.wording import clipped, signed

G = TypeVar("G", bound=Game)
K = TypeVar("K")

AS_TEXT = "/campaign standings text:True has all of it."


class Cell(Struct, frozen=True, array_like=True):
    """One figure: as it is drawn, as it is said, and how it has changed this round."""

    number: str
    words: str
    change: float


class Row(Struct, frozen=True, omit_defaults=True):
    """A faction, a side or a team. A side's members have no place of their own, and a team has no colour."""

    name: str
    cells: Sequence[Cell | None]
    place: int = 0
    climbed: int = 0
    colour: str = ""
    remark: str = ""


class Standings(Struct, frozen=True):
    """What one viewer may know. The first column is the figure that decides."""

    columns: list[str]
    teams: list[Row]
    rows: list[Row]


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
    """Return each faction's place, leaders first. Those who tie share one, and a side takes up only one."""
    ranks = {faction: rules.rank(game, faction) for faction in game.factions}
    entrants = {faction: (game.allies(faction)[0], rank) for faction, rank in ranks.items()}
    placed = _placed({entrant: entrant[1] for entrant in entrants.values()})
    return {faction: placed[entrants[faction]] for faction in sorted(ranks, key=ranks.__getitem__, reverse=True)}


def team_places(rules: Rules, game: Game) -> dict[str, int]:
    """Return the place of each team that has members, which goes by the sum of their ranks."""
    ranks = {team: [rules.rank(game, faction) for faction in members] for team, members in rules.teams(game).items()}
    return _placed({team: tuple(map(sum, zip(*rows, strict=True))) for team, rows in ranks.items() if rows})


def mark_places(rules: Rules, game: Game) -> None:
    """Note the places from which the next movement is counted. While all are level, there are none."""
    placed, teams = places(rules, game), team_places(rules, game)
    game.places = placed if len(set(placed.values())) > 1 else {}
    game.team_places = teams if len(set(teams.values())) > 1 else {}


def known_figures(rules: Rules, game: Game, faction: FactionId, viewer: Viewer) -> list[Figure]:
    """Return those of a faction's standing figures that a viewer may know."""
    standing = (figure for figure in rules.figures(game) if figure.in_standings and not figure.of_side)
    return [figure for figure in standing if viewer.may_know(figure.audience(faction))]


def standings(rules: Rules, game: Game, viewer: Viewer) -> Standings:
    """Return each team's and faction's place and figures, with this round's changes."""
    known = {faction: known_figures(rules, game, faction, viewer) for faction in game.factions}
    figures = [figure for figure in rules.figures(game) if any(figure in own for own in known.values())]
    # A secret figure decides nothing until the end.
    figures.sort(key=lambda figure: (figure.private and game.step != OVER, not figure.decides, figure.decides))

    def cells(factions: Sequence[FactionId], deciding: bool | None = None) -> list[Cell | None]:
        return [
            _cell(game, factions, figure)
            if deciding in (None, bool(figure.decides)) and all(figure in known[faction] for faction in factions)
            else None
            for figure in figures
        ]

    def rows() -> Iterator[Row]:
        placed = places(rules, game)
        for faction, place in placed.items():
            own, allies = game.factions[faction], game.allies(faction)
            climbed = game.places.get(faction, place) - place
            if own.side is None or any(placed[ally] != place for ally in allies):
                yield Row(own.name, cells([faction]), place, climbed, own.colour, rules.remark(game, faction))
            elif faction == allies[0]:
                side = game.sides[own.side]
                yield Row(side.name, cells([faction], deciding=True), place, climbed, side.colour)
                yield from (Row(game.name(ally), cells([ally], deciding=False)) for ally in allies)

    members = rules.teams(game)
    teams = [
        Row(team, cells(members[team], deciding=True), place, game.team_places.get(team, place) - place)
        for team, place in team_places(rules, game).items()
    ]
    return Standings([figure.title for figure in figures], teams, list(rows()))


def in_words(table: Standings) -> Section:
    """Return the standings as text, a line for each row."""
    return Section("Standings", [_line(row) for row in (*table.teams, *table.rows)])


def drawn(table: Standings, audience: Audience, title: str = "Standings") -> Report:
    """Return the standings as a picture, whose text takes its place if it cannot be shown."""
    words = in_words(table).lines
    alt = " ".join(f"{_spoken(row)}." for row in (*table.teams, *table.rows))
    if len(alt) > LONGEST_ALT // 2:
        alt = f"{clipped(alt, LONGEST_ALT - 2 * len(AS_TEXT))} {AS_TEXT}"
    return Report(audience, title, colour="yellow", picture=Picture("standings", table, alt, words=words))


def _placed(ranks: Mapping[K, tuple[int, ...]]) -> dict[K, int]:
    order, first = sorted(ranks, key=ranks.__getitem__, reverse=True), dict[tuple[int, ...], int]()
    return {entrant: first.setdefault(ranks[entrant], place) for place, entrant in enumerate(order, 1)}


def _cell(game: Game, factions: Sequence[FactionId], figure: Figure) -> Cell:
    now = sum(game.has(faction, figure) for faction in factions)
    before = sum(game.factions[faction].before.get(figure.name, 0) for faction in factions)
    return Cell(figure.brief(now), figure(now), figure.number(now - before))


def _facts(row: Row) -> list[str]:
    moved = [f"{'up' if row.climbed > 0 else 'down'} {abs(row.climbed)}"] * bool(row.climbed)
    figures = (c.words + f" ({signed(c.change)})" * bool(c.change) for c in row.cells if c and (c.number or c.change))
    return [*figures, *moved, *[row.remark] * bool(row.remark)]


def _line(row: Row) -> Line:
    mark = COLOURS[row.colour].dot if row.colour else "🚩"
    name = Strong(f"{row.place} · {mark} {row.name}") if row.place else f"↳ {row.name}"
    return (name, *(f" · {fact}" for fact in _facts(row)))


def _spoken(row: Row) -> str:
    return ", ".join([f"Place {row.place}: {row.name}" if row.place else f"With {row.name}", *_facts(row)])
