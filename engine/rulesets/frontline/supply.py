"""Resources, lines of communication, and the Cut Off table."""

from collections import Counter
from typing import NamedTuple

from engine.rulesets.frontline.state import Army, ArmyId, Damage, FrontlineGame, SideId

CLEARED, EXPANDED = 500, 1000
"""The points that an LZ brings in a week."""
WEEKS_TO_DESTRUCTION = 8
ALWAYS, NEVER = 1, 7


class Hardship(NamedTuple):
    """The d6 on which a vehicle starts a battle Immobilized, by its damage, and on which a heavy weapon is dry."""

    immobilized: int
    stunned: int
    undamaged: int
    heavy_weapons: int

    def vehicle(self, damage: Damage) -> int:
        return {"immobilized": self.immobilized, "stunned": self.stunned, "": self.undamaged}[damage]


# fmt: off
CUT_OFF = {
    #           Immobilized Stunned Undamaged Heavy weapons
    1: Hardship(5,          6,      NEVER,    6),
    2: Hardship(4,          5,      6,        5),
    3: Hardship(3,          4,      5,        4),
    4: Hardship(2,          3,      4,        3),
    5: Hardship(ALWAYS,     2,      3,        2),
    6: Hardship(ALWAYS,     ALWAYS, 2,        ALWAYS),
    7: Hardship(ALWAYS,     ALWAYS, ALWAYS,   ALWAYS),
}
# fmt: on


def yields(game: FrontlineGame) -> dict[str, tuple[int, str]]:
    """Return the weekly points, and their slot, of each territory that yields any."""
    usual = {"city": game.settings.city_yield, "factory": game.settings.factory_yield}
    return {
        place: (points, feature.slot or ("Heavy Support" if feature.kind == "factory" else "Troops"))
        for place, feature in game.theatre.features.items()
        if (points := usual.get(feature.kind, 0) if feature.points is None else feature.points)
    }


def income(game: FrontlineGame) -> dict[SideId, Counter[str]]:
    """Return what each side's territories yield in a week, by slot."""
    earned: dict[SideId, Counter[str]] = {side: Counter() for side in game.sides}
    for place, (points, slot) in yields(game).items():
        if side := game.owner(place):
            earned[side][slot] += points
    return earned


def landing_zone(game: FrontlineGame, army: Army) -> int:
    """Return the points that an LZ of its side can bring an army each week, or 0 if it is not on one."""
    return game.landing_zones.get(army.place, 0) if game.owner(army.place) == army.side else 0


def hardship(game: FrontlineGame, army: Army) -> Hardship | None:
    """Return an army's row of the table, unless it is supplied or an LZ lifts the effects."""
    return CUT_OFF[army.cut_off] if army.cut_off and not landing_zone(game, army) else None


def can_be_reached(game: FrontlineGame, army: Army) -> bool:
    """Tell whether reinforcements can come overland."""
    beside = map(game.owners.get, game.theatre.graph.neighbours[army.place])
    return not army.cut_off and (army.side in beside or army.place in game.bases(army.side))


def is_secure(game: FrontlineGame, side: SideId, place: str) -> bool:
    """Tell whether an army in a territory would plainly be in supply, whatever comes of this week's battles."""
    around = [place, *game.theatre.graph.neighbours[place]]
    safe = [near for near in around if game.owner(near) == side and near not in game.battles]
    by_neighbour = game.settings.supply == "neighbour"
    return any(game.theatre.kind(near) == "base" or (by_neighbour and near != place) for near in safe)


def isolated(game: FrontlineGame) -> set[ArmyId]:
    """Return the armies that can trace no line of communication."""
    return {army.number for side in game.sides for army in _isolated(game, side)}


def describe(row: Hardship) -> str:
    """Return a row of the table as thresholds. A high roll is bad."""
    words = {ALWAYS: "always", NEVER: "never"}
    immobilized, stunned, undamaged, weapons = (words.get(needs, f"on a {needs}+") for needs in row)
    return (
        f"Vehicles start Immobilized: if they were Immobilized, {immobilized}; if Stunned, {stunned}; "
        f"if undamaged, {undamaged}. Heavy weapons (S5 and above) are out of ammo {weapons}."
    )


def _isolated(game: FrontlineGame, side: SideId) -> list[Army]:
    graph, bases = game.theatre.graph, game.bases(side)
    friendly = {place for place, owner in game.owners.items() if owner == side}
    hostile = game.owners.keys() - friendly
    afield = [army for army in game.armies_on(side) if army.place not in bases]
    if game.settings.supply == "base":
        supplied = graph.reachable(bases, lambda place: place not in hostile)
        return [army for army in afield if supplied.isdisjoint(graph.neighbours[army.place])]

    def has_line(start: str) -> bool:
        seen, ring = {start}, set(graph.neighbours[start])
        while ring and ring.isdisjoint(friendly):
            seen |= ring
            ring = {beyond for place in ring - hostile for beyond in graph.neighbours[place]} - seen
        return bool(ring)

    return [army for army in afield if not has_line(army.place)]
