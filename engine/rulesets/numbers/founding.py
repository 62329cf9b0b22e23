"""Nations taking their places on the map, at the start or later."""

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import SETUP, FactionId
from engine.names import same
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets.numbers import atlas
from engine.rulesets.numbers.enlisting import FIRST_WARCASTER
from engine.rulesets.numbers.land import hand_over
from engine.rulesets.numbers.state import POOL, Card, Character, Location, Nation, NumbersGame
from engine.wording import count


def admit(game: NumbersGame, faction: FactionId, effects: Effects) -> None:
    game.nations[faction] = Nation(characters={FIRST_WARCASTER: Character(Card())})
    if game.step == SETUP:
        return
    capital = _free_capital(game)
    _found(game, faction, [capital] if capital else [], effects)
    news = f"It rules from {capital}." if capital else "No location is free, so the coordinator has to give it one."
    effects.tell(Report(EVERYONE, f"🚩 {game.name(faction)} enters the war", [news]))


def start(game: NumbersGame, effects: Effects) -> list[Line]:
    lands = _imported_lands(game) if "map" in game.shelf else _generated_lands(game, effects)
    game.locations = {place: Location(features=stats.features) for place, stats in game.atlas.stats.items()}
    for faction, places in lands.items():
        _found(game, faction, places, effects)
    for faction in game.factions:
        if faction not in lands:
            if (capital := _free_capital(game)) is None:
                raise Refusal(f"The sheet leaves no location for {game.name(faction)}. Import one that does.")
            _found(game, faction, [capital], effects)
    pool = count(game.settings.starting_pool, "point")
    return [
        f"The map has {count(len(game.locations), 'location')}. Each nation has {pool}, and a Warcaster at home.",
        *(f"{game.banner(faction)} rules from {nation.capital}." for faction, nation in game.nations.items()),
    ]


def _generated_lands(game: NumbersGame, effects: Effects) -> dict[FactionId, list[str]]:
    seed = effects.roll("map", "coast", EVERYONE, sides=1000)
    generated, shares = atlas.generate(len(game.factions), game.settings.map_share, seed)
    effects.shelve("map", generated)
    owned = game.settings.starting_locations
    return {faction: share[:owned] for faction, share in zip(game.factions, shares, strict=True)}


def _imported_lands(game: NumbersGame) -> dict[FactionId, list[str]]:
    """Return what the sheet gives each faction. The capital comes first: the one marked, or else the richest."""
    factions, lands = game.by_name(), dict[FactionId, list[str]]()
    for place, stats in sorted(game.atlas.stats.items(), key=lambda item: (not item[1].capital, -item[1].eco)):
        if stats.owner:
            name = same(stats.owner, factions)
            if name is None:
                raise Refusal(
                    f"The sheet gives {place} to {stats.owner}, and no faction has that name. "
                    "Have one join or rename, or import the sheet again."
                )
            lands.setdefault(factions[name], []).append(place)
    return lands


def _free_capital(game: NumbersGame) -> str | None:
    """Return an unowned location: one marked as a capital, or else a settled one, as far from others as can be."""
    owned = [place for place, location in game.locations.items() if location.owner is not None]
    distance = dict(game.graph.walk(owned))

    def worth(place: str) -> tuple[bool, bool, int, int]:
        stats = game.stats(place)
        return stats.capital, stats.inc is not None, distance.get(place, 0), stats.eco

    free = [place for place, location in game.locations.items() if location.owner is None]
    return max(free, key=worth, default=None)


def _found(game: NumbersGame, faction: FactionId, places: list[str], effects: Effects) -> None:
    nation = game.nations[faction]
    for place in places:
        hand_over(game, effects, place, faction, f"Starts with {place}")
    nation.capital, nation.newcomer = next(iter(places), None), True
    next(character for character in nation.characters.values() if character.card).at = nation.capital
    effects.pay(faction, POOL, game.settings.starting_pool, "Starting pool")
