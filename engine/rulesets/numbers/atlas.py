"""The map and its locations' printed stats, which are kept on the shelf."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.maps import hexes
from engine.maps.graph import Graph
from engine.refusal import Refusal, Unreadable
from engine.wording import quoted

MOST_LOCATIONS = 500
MOST_POINTS = 10_000
MOST_FEATURES = 3
HIGHEST_CMD = 12
HIGHEST_DEF = 99

Type = Literal["military", "civilian", "wild"]
TYPES: dict[str, Type] = {"military": "military", "civilian": "civilian", "wild": "wild"}


class Allowance(NamedTuple):
    """ALL: the points needed to hold a location, the most that stay without a check, and the hard cap."""

    minimum: int
    calm: int
    cap: int

    def __str__(self) -> str:
        return f"{self.minimum}/{self.calm}/{self.cap}"


class Stats(Struct, frozen=True, omit_defaults=True):
    """A location as printed. `owner` and `capital` say only how the sheet has it start."""

    type: Type
    eco: int
    all: Allowance
    inc: int | None = None
    defence: int = 0
    cmd: int | None = None
    features: tuple[str, ...] = ()
    owner: str = ""
    capital: bool = False


class Atlas(Struct, frozen=True):
    """The graph, and the stats of each of its places."""

    graph: Graph
    stats: dict[str, Stats]


CAPITAL = Stats("military", 8, Allowance(15, 35, 75), inc=20, defence=2)
CITY = Stats("civilian", 10, Allowance(15, 25, 50), inc=10, defence=1, cmd=7)
PROVINCES = (
    Stats("civilian", 6, Allowance(10, 25, 50), inc=10, defence=1, cmd=8),
    Stats("military", 2, Allowance(10, 35, 60), inc=15, defence=2),
    Stats("wild", 2, Allowance(5, 15, 35)),
    CITY,
)


def generate(nations: int, share: int, seed: int) -> tuple[Atlas, list[list[str]]]:
    """Return a map that is the same from every capital, and each nation's share of it, capital first."""
    size = nations * share
    land = hexes.generate(size, nations, seed)
    # Four nations are mirrored, and the locations on the mirrors' lines count towards nobody's share.
    while shortfall := share - len(land.shares[0]):
        size += nations * shortfall
        land = hexes.generate(size, nations, seed)
    stats = dict.fromkeys(land.graph.places, CITY)
    for capital, *provinces in land.shares:
        stats[capital] = CAPITAL
        stats |= {place: PROVINCES[index % len(PROVINCES)] for index, place in enumerate(provinces)}
    return Atlas(land.graph, stats), land.shares


def read_allowance(text: str) -> Allowance:
    """Return the ALL stat that text spells."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not match:
        raise Unreadable(f"{quoted(text)} is not three figures such as 15/25/50.")
    figures = Allowance(*map(int, match.groups()))
    if not 1 <= figures.minimum <= figures.calm <= figures.cap <= MOST_POINTS:
        raise Refusal(f"The figures of ALL go from lowest to highest, between 1 and {MOST_POINTS}, unlike {figures}.")
    return figures
