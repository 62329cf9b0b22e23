"""Nations taking their places on the map, at the start or later."""

from engine.audiences import EVERYONE
from engine.game import SETUP, FactionId
from engine.names import same
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets.numbers import atlas
from engine.rulesets.numbers.enlisting import FIRST_WARCASTER
from engine.rulesets.numbers.land import hand_over
from engine.rulesets.numbers.state import POOL, Campaign, Card, Character, Location, Nation
from engine.table import Table
from engine.wording import count


def admit(campaign: Campaign, faction: FactionId, table: Table) -> None:
    campaign.nations[faction] = Nation(characters={FIRST_WARCASTER: Character(Card())})
    if campaign.step == SETUP:
        return
    capital = _free_capital(campaign)
    _found(campaign, faction, [capital] if capital else [], table)
    news = f"It rules from {capital}." if capital else "No location is free, so the coordinator has to give it one."
    table.tell(Report(EVERYONE, f"🚩 {campaign.name(faction)} enters the war", [news]))


def start(campaign: Campaign, table: Table) -> list[Line]:
    lands = _imported_lands(campaign) if "map" in campaign.shelf else _generated_lands(campaign, table)
    campaign.locations = {place: Location(features=stats.features) for place, stats in campaign.atlas.stats.items()}
    for faction, places in lands.items():
        _found(campaign, faction, places, table)
    for faction in campaign.factions:
        if faction not in lands:
            if (capital := _free_capital(campaign)) is None:
                raise Refusal(f"The sheet leaves no location for {campaign.name(faction)}. Import one that does.")
            _found(campaign, faction, [capital], table)
    pool = count(campaign.settings.starting_pool, "point")
    return [
        f"The map has {count(len(campaign.locations), 'location')}. Each nation has {pool}, and a Warcaster at home.",
        *(f"{campaign.banner(faction)} rules from {nation.capital}." for faction, nation in campaign.nations.items()),
    ]


def _generated_lands(campaign: Campaign, table: Table) -> dict[FactionId, list[str]]:
    seed = table.roll("map", "coast", EVERYONE, sides=1000)
    generated, shares = atlas.generate(len(campaign.factions), campaign.settings.map_share, seed)
    table.shelve("map", generated)
    owned = campaign.settings.starting_locations
    return {faction: share[:owned] for faction, share in zip(campaign.factions, shares, strict=True)}


def _imported_lands(campaign: Campaign) -> dict[FactionId, list[str]]:
    """Return what the sheet gives each faction. The capital comes first: the one marked, or else the richest."""
    factions, lands = campaign.by_name(), dict[FactionId, list[str]]()
    for place, stats in sorted(campaign.atlas.stats.items(), key=lambda item: (not item[1].capital, -item[1].eco)):
        if stats.owner:
            name = same(stats.owner, factions)
            if name is None:
                raise Refusal(
                    f"The sheet gives {place} to {stats.owner}, and no faction has that name. "
                    "Have one join or rename, or import the sheet again."
                )
            lands.setdefault(factions[name], []).append(place)
    return lands


def _free_capital(campaign: Campaign) -> str | None:
    """Return an unowned location: one marked as a capital, or else a settled one, as far from others as can be."""
    owned = [place for place, location in campaign.locations.items() if location.owner is not None]
    distance = dict(campaign.graph.walk(owned))

    def worth(place: str) -> tuple[bool, bool, int, int]:
        stats = campaign.stats(place)
        return stats.capital, stats.inc is not None, distance.get(place, 0), stats.eco

    free = [place for place, location in campaign.locations.items() if location.owner is None]
    return max(free, key=worth, default=None)


def _found(campaign: Campaign, faction: FactionId, places: list[str], table: Table) -> None:
    nation = campaign.nations[faction]
    for place in places:
        hand_over(campaign, table, place, faction, f"Starts with {place}")
    nation.capital, nation.newcomer = next(iter(places), None), True
    next(character for character in nation.characters.values() if character.card).at = nation.capital
    table.pay(faction, POOL, campaign.settings.starting_pool, "Starting pool")
