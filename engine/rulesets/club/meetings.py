"""Markers moving together, the games that their meetings make, and who stays when one is over."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from engine.audiences import COORDINATORS, only
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.maps import marching
from engine.reports import Report
from engine.rulesets.club import holdings, markers, stakes
from engine.rulesets.club.state import Battle, ClubGame, Marker


class News(NamedTuple):
    """A sentence about the map, and who is told it under fog."""

    text: str
    factions: Collection[FactionId]


def is_held_up(game: ClubGame, marker: Marker) -> bool:
    """Tell whether a marker must stay for a game that has been carried over."""
    return any(battle.place == marker.place and marker.owner in battle.seats for battle in game.pending if battle.place)


def forget_routes(game: ClubGame) -> None:
    """Only a marker that waits for its game still knows its way back."""
    for marker in game.markers:
        marker.route = marker.route if marker.route and is_held_up(game, marker) else []


def move(game: ClubGame, effects: Effects) -> list[News]:
    """Carry out the sealed moves together, with any captures."""
    if not (graph := game.rulebook.graph):
        return []
    forget_routes(game)
    fielded = dict(enumerate(marker for marker in game.markers if marker.place))
    pieces = {number: marching.Piece(marker.place, game.side_of(marker.owner)) for number, marker in fielded.items()}
    ways = {n: graph.path(m.place, m.to) for n, m in fielded.items() if m.to not in ("", m.place)}
    paths = {number: way[1:] for number, way in ways.items() if way}
    steps, unopposed = marching.march(pieces, paths, effects, dice_for=game.map_audience)
    news = []
    for number, way in steps.items():
        marker, name = fielded[number], markers.title(game, fielded[number])
        if way:
            marker.route, marker.place = [marker.place, *way], way[-1]
        short = f", and meets the enemy on its way to {marker.to}" * (marker.place != marker.to)
        did = f"moves from {marker.route[0]} to {marker.place}" if way else f"is still at {marker.place}"
        news.append(News(f"{name} {did}{short}.", [marker.owner]))
    for marker in game.markers:
        marker.to = ""
    if game.settings.capture:
        news += _capture(game, effects, [(fielded[number].owner, place) for number, place in unopposed])
    return news


def make_games(game: ClubGame, effects: Effects) -> list[Battle]:
    """Make a game wherever enemies stand together, and none is waiting already."""
    pieces = [marching.Piece(marker.place, game.side_of(marker.owner)) for marker in game.markers if marker.place]
    places = marching.contested(pieces) - {battle.place for battle in game.pending}
    players = {place: sorted({marker.owner for marker in game.markers if marker.place == place}) for place in places}
    battles, times = [], Counter[tuple[FactionId, ...]]()
    # By their players first, so that neither the games' order nor their numbers say where they are or who attacked.
    for place in sorted(places, key=lambda place: (players[place], place)):
        battles.append(battle := game.new_battle(players[place]))
        times[tuple(battle.seats)] += 1
        number = times[tuple(battle.seats)]
        battle.place, battle.label = place, f"({number})" * (number > 1) if game.is_fogged else f"at {place}"
    game.pending += battles
    for battle in battles:
        stakes.draw(game, effects, battle)
    return battles


def settle(game: ClubGame, effects: Effects, battle: Battle) -> list[str]:
    """Leave a game's place to its winner, and send the others back. Return what everyone may be told of that.

    Without a winner, whoever was there first stays. A win by forfeit keeps the field, and takes no holding.
    """
    if not battle.place:
        return []
    there = [marker for marker in game.markers if marker.place == battle.place and marker.owner in battle.seats]
    outcomes = {faction: None if battle.void else seat.outcome for faction, seat in battle.seats.items()}
    stay = [faction for faction, outcome in outcomes.items() if outcome in ("win", "bye")]
    if not stay:
        defending = {game.side_of(marker.owner) for marker in there if not _came_from(marker)}
        stay = [f for f, outcome in outcomes.items() if outcome in ("draw", None) and game.side_of(f) in defending]
    news = []
    if winners := [faction for faction in stay if outcomes[faction] == "win" and faction in game.factions]:
        owner = game.owners.get(battle.place)
        if owner is None or game.side_of(owner) not in map(game.side_of, winners):
            holdings.move(game, effects, battle.place, winners[0], "Won")
            if owner is not None and owner not in battle.seats:
                news.append(News(f"{game.name(owner)} loses {battle.place}.", [owner]))
        news.append(News(f"{game.name(game.owners[battle.place])} holds {battle.place}.", battle.seats))
    news += [_send_back(game, effects, marker) for marker in there if marker.owner not in stay]
    markers.void_lapsed_orders(game, effects)
    return _tell(game, effects, news)


def leave(game: ClubGame, effects: Effects, battle: Battle, faction: FactionId) -> None:
    """Take one faction out of a game of several, which the others go on to play."""
    del battle.seats[faction]
    game.forfeits = [forfeit for forfeit in game.forfeits if forfeit.battle != str(battle.id)]
    there = [marker for marker in game.markers_of(faction) if marker.place == battle.place]
    announce(game, effects, _tell(game, effects, [_send_back(game, effects, marker) for marker in there]))


def announce(game: ClubGame, effects: Effects, lines: list[str]) -> None:
    """Post retreats that no battle report tells of."""
    if lines:
        effects.tell(Report(game.map_audience, "🏳️ A retreat", lines))


def _capture(game: ClubGame, effects: Effects, entered: list[tuple[FactionId, str]]) -> list[News]:
    """Give each place to the last side to have entered it unopposed."""
    owners, staked, news = dict(game.owners), holdings.at_stake(game), []
    for faction, place in entered:
        if place not in staked and (place not in owners or game.side_of(owners[place]) != game.side_of(faction)):
            owners[place] = faction
    for place in dict.fromkeys(place for _, place in entered):
        if (earlier := game.owners.get(place)) != owners.get(place):
            holdings.move(game, effects, place, owners[place], "Captured")
            news.append(News(f"{game.name(owners[place])} takes {place}.", [owners[place]]))
            news += [] if earlier is None else [News(f"{game.name(earlier)} loses {place}.", [earlier])]
    return news


def _came_from(marker: Marker) -> str:
    return marker.route[-2] if marker.route[-1:] == [marker.place] else ""


def _send_back(game: ClubGame, effects: Effects, marker: Marker) -> News:
    """Under fog with no umpire, the dice place a marker that cannot go back: the coordinator must not learn of it."""
    name, back = markers.title(game, marker), _came_from(marker)
    if back in game.rulebook.holding and back not in markers.hostile_places(game, marker.owner):
        marker.place = back
        return News(f"{name} goes back to {back}.", [marker.owner])
    if game.is_fogged and not game.has_umpire:
        marker.place = markers.nearest_free(game, effects, marker)
        return News(f"{name} has no way back, and retreats to {marker.place}.", [marker.owner])
    marker.beaten = True
    if game.is_fogged:
        return News(f"{name} has no way back, so the umpire places it.", [marker.owner])
    effects.call(COORDINATOR)
    return News(f"{name} has no way back, so the coordinator places it.", [marker.owner])


def _tell(game: ClubGame, effects: Effects, news: list[News]) -> list[str]:
    if not game.is_fogged:
        return [text for text, _ in news]
    for faction in game.factions:
        if lines := [text for text, factions in news if faction in factions]:
            effects.tell(Report(only(faction), "🔒 After the game", lines))
    # After every game, since a ping in the channel may stand in for this.
    if game.has_umpire:
        how = ["Place it under My choices, or it goes to the nearest free place when play moves on."]
        lines = [*(text for text, _ in news), *how * any(marker.beaten for marker in game.markers)]
        effects.tell(Report(COORDINATORS, "🔒 After the game", lines or ["No marker moves."]))
    return []
