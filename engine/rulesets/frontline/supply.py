"""Resources, lines of communication, and the Cut Off table."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.rulesets.frontline.state import NOBODY, Army, Campaign, Damage, SideId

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


def yields(campaign: Campaign) -> dict[str, tuple[int, str]]:
    """Return the weekly points, and their slot, of each territory that yields any."""
    usual = {"city": campaign.settings.city_yield, "factory": campaign.settings.factory_yield}
    return {
        place: (points, feature.slot or ("Heavy Support" if feature.kind == "factory" else "Troops"))
        for place, feature in campaign.theatre.features.items()
        if (points := usual.get(feature.kind, 0) if feature.points is None else feature.points)
    }


def income(campaign: Campaign) -> dict[SideId, Counter[str]]:
    """Return what each side's territories yield in a week, by slot."""
    earned: dict[SideId, Counter[str]] = {side: Counter() for side in campaign.sides}
    for place, (points, slot) in yields(campaign).items():
        if side := campaign.owner(place):
            earned[side][slot] += points
    return earned


def landing_zone(campaign: Campaign, army: Army) -> int:
    """Return the points that an LZ of its side can bring an army each week, or 0 if it is not on one."""
    return campaign.landing_zones.get(army.place, 0) if campaign.owner(army.place) == army.side else 0


def hardship(campaign: Campaign, army: Army) -> Hardship | None:
    """Return an army's row of the table, unless it is supplied or an LZ lifts the effects."""
    return CUT_OFF[army.cut_off] if army.cut_off and not landing_zone(campaign, army) else None


def can_be_reached(campaign: Campaign, army: Army) -> bool:
    """Tell whether reinforcements can come overland."""
    beside = map(campaign.owners.get, campaign.theatre.graph.neighbours[army.place])
    return not army.cut_off and (army.side in beside or _is_at_base(campaign, army))


def isolated(campaign: Campaign) -> set[int]:
    """Return the numbers of the armies that can trace no line of communication."""
    neighbours, owners = campaign.theatre.graph.neighbours, campaign.owners
    to_base = campaign.settings.supply == "base"
    regions: dict[SideId, dict[str, Sequence[str]]] = {side: {} for side in campaign.sides}
    return {
        army.number
        for army in campaign.armies.values()
        if (to_base or army.side not in map(owners.get, neighbours[army.place]))
        and not _is_at_base(campaign, army)
        and not any(
            source != army.place
            for place in neighbours[army.place]
            for source in _sources(campaign, army.side, place, regions[army.side])
        )
    }


def describe(row: Hardship) -> str:
    """Return a row of the table as thresholds. A high roll is bad."""
    words = {ALWAYS: "always", NEVER: "never"}
    immobilized, stunned, undamaged, weapons = (words.get(needs, f"on a {needs}+") for needs in row)
    return (
        f"Vehicles start Immobilized: if they were Immobilized, {immobilized}; if Stunned, {stunned}; "
        f"if undamaged, {undamaged}. Heavy weapons are out of ammo {weapons}."
    )


def _is_at_base(campaign: Campaign, army: Army) -> bool:
    return campaign.owner(army.place) == army.side and campaign.theatre.kind(army.place) == "base"


def _sources(campaign: Campaign, side: SideId, start: str, known: dict[str, Sequence[str]]) -> Sequence[str]:
    """Return the sources of supply that a line from a place can reach. Each stretch of open land is walked once."""
    owners, open_to = campaign.owners, (side, NOBODY)
    if owners.get(start, NOBODY) not in open_to:
        return []
    if start not in known:
        theatre = campaign.theatre
        region = theatre.graph.reachable([start], lambda place: owners.get(place, NOBODY) in open_to)
        sources = region.intersection(theatre.bases) if campaign.settings.supply == "base" else region
        known |= dict.fromkeys(region, tuple(place for place in sources if owners.get(place) == side))
    return known[start]
