"""A club's own rules, as data. Each part is a tab of the workbook, and each struct is one of its rows."""

import re
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.ledger import Figure
from engine.maps.graph import Graph, linked

HOLDINGS = "holdings"
"""The figure that counts a faction's holdings. A row of that name can rank it."""

Amount = str
"""A whole number or dice, such as `-2` or `d6*10`."""


class FigureRule(Struct, frozen=True, omit_defaults=True):
    name: str
    start: Amount = "0"
    each_round: Amount = "0"
    most: int | None = None
    seen_by: Literal["everyone", "owner"] = "everyone"
    rank: int | None = None

    @property
    def figure(self) -> Figure:
        name = self.name.lower()
        one = re.sub("(?<=[^aeiosu])s$", "", self.name)
        is_private, counts = self.seen_by == "owner", HOLDINGS * (name == HOLDINGS)
        return Figure(name, one, self.name, is_private, counts=counts, most=self.most, decides=self.rank or 0)


class Award(Struct, frozen=True, omit_defaults=True):
    when: Literal["win", "draw", "loss", "played", "bye", "score", "tick", "round"]
    figure: str = ""
    amount: Amount = ""
    table: str = ""
    name: str = ""
    games: Literal["all", "paired", "extra"] = "all"
    most_per_round: int | None = None


class RoundRule(Struct, frozen=True, omit_defaults=True):
    round: int
    title: str = ""
    text: str = ""
    pairing: str = ""
    stakes: str = ""


class Holding(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: str = ""
    owner: str = ""
    note: str = ""
    figure: str = ""
    income: Amount = ""
    neighbours: tuple[str, ...] = ()
    x: float | None = None
    y: float | None = None


class TableRow(Struct, frozen=True, omit_defaults=True):
    table: str
    dice: str
    roll: str
    text: str
    figure: str = ""
    amount: Amount = ""


MOST_MARKERS, FARTHEST_MOVE = 25, 99


class MarkerRule(Struct, frozen=True, omit_defaults=True):
    name: str
    owner: str = ""
    place: str = ""
    move: int = 1


class Rulebook(Struct, frozen=True, omit_defaults=True, dict=True):
    """A row names a figure in any case, and a table or a neighbour exactly as its own row spells it."""

    figures: tuple[FigureRule, ...] = ()
    awards: tuple[Award, ...] = ()
    rounds: tuple[RoundRule, ...] = ()
    holdings: tuple[Holding, ...] = ()
    tables: tuple[TableRow, ...] = ()
    markers: tuple[MarkerRule, ...] = ()

    @cached_property
    def figure_rules(self) -> dict[str, FigureRule]:
        """Every figure's rule under its name in lower case, with the number of holdings if there are any."""
        rules = {rule.name.lower(): rule for rule in self.figures}
        return rules | {HOLDINGS: rules.get(HOLDINGS, FigureRule(HOLDINGS))} if self.holdings else rules

    @cached_property
    def kept(self) -> dict[str, Figure]:
        """The figures as the ledger keeps them, under the same names."""
        return {name: rule.figure for name, rule in self.figure_rules.items()}

    @cached_property
    def ranking(self) -> list[Figure]:
        """The figures that order the standings, the weightiest first."""
        ranked = [(rule.rank, name) for name, rule in self.figure_rules.items() if rule.rank is not None]
        return [self.kept[name] for _, name in sorted(ranked, key=lambda pair: pair[0])]

    @cached_property
    def ticks(self) -> list[str]:
        return list(dict.fromkeys(award.name for award in self.awards if award.when == "tick"))

    @cached_property
    def holding(self) -> dict[str, Holding]:
        return {holding.name: holding for holding in self.holdings}

    @cached_property
    def table(self) -> dict[str, list[TableRow]]:
        tables: dict[str, list[TableRow]] = {}
        for row in self.tables:
            tables.setdefault(row.table, []).append(row)
        return tables

    @cached_property
    def graph(self) -> Graph | None:
        """The map, if the holdings have neighbours."""
        if not any(holding.neighbours for holding in self.holdings):
            return None
        points = {h.name: (h.x, h.y) for h in self.holdings if h.x is not None and h.y is not None}
        return linked({holding.name: holding.neighbours for holding in self.holdings}, points)

    @cached_property
    def fogged(self) -> "Rulebook":
        """The same under fog, where the number of holdings is secret, and so is any figure that they pay into."""
        secret = {HOLDINGS, *(holding.figure.lower() for holding in self.holdings)}
        rules = (replace(r, seen_by="owner") if name in secret else r for name, r in self.figure_rules.items())
        return replace(self, figures=tuple(rules))

    def round(self, number: int) -> RoundRule:
        return next((rule for rule in self.rounds if rule.round == number), RoundRule(number))
