"""The map, as far as a viewer sees it."""

import re
from collections.abc import Iterable, Sequence

from engine.audiences import Viewer, only
from engine.effects import Effects
from engine.game import FactionId
from engine.maps import scene
from engine.reports import Line, Picture, Report
from engine.rulesets.club import holdings
from engine.rulesets.club.state import ClubGame, Marker

MAP = "map"
"""The shelf's name for the graph, which stored pictures then leave out."""
UNOWNED = "Nobody's"


def shelve_map(game: ClubGame, effects: Effects) -> None:
    if graph := game.rulebook.graph:
        effects.shelve(MAP, {"graph": graph})


def picture(game: ClubGame, viewer: Viewer, around: str | None) -> Picture:
    graph, sight, owners = game.rulebook.graph, game.sight(viewer), game.owners_seen_by(viewer)
    assert graph
    staked, seen = at_stake(game, viewer), game.markers_seen_by(viewer)
    # Under fog, those who pass a battlefield later cannot tell that it was one.
    fought = {b.place for b in game.played if b.was_fought and (sight is None or viewer.faction in b.seats)}
    fought = fought - {""} if sight is None else fought & sight
    sites = {
        name: scene.Site(owners.get(name), marks=("battle",) if name in staked or name in fought else ())
        for name in sorted({*owners, *staked, *fought})
    }
    moves = [
        scene.Move(m.route, m.owner, army=m.name)
        for m in seen
        if m.route and (sight is None or m.owner == viewer.faction)
    ]
    for marker in seen:
        if marker.to not in ("", marker.place) and viewer.may_know(only(marker.owner)):
            moves.append(scene.Move(graph.path(marker.place, marker.to) or [], marker.owner, True, marker.name))
    drawn = scene.Scene(
        graph,
        game.this_round * bool(game.round),
        {faction: scene.Owner(profile.name, profile.colour) for faction, profile in game.factions.items()},
        sites,
        [scene.Army(marker.place, marker.owner, _initials(marker), name=marker.name) for marker in seen],
        moves,
        {"battle": "A game" if game.markers else "At stake", "army": "Marker"},
        sight=None if sight is None else sorted(sight),
    )
    return scene.picture(game, drawn, MAP, around)


def at_stake(game: ClubGame, viewer: Viewer) -> set[str]:
    sight = game.sight(viewer)
    return holdings.at_stake(game) if sight is None else holdings.at_stake(game) & sight


def send_map(game: ClubGame, effects: Effects, faction: FactionId, title: str, lines: Sequence[Line]) -> None:
    """Send a faction some secret news, with what it now sees."""
    view = picture(game, game.viewer(faction), None) if game.rulebook.graph else None
    effects.tell(Report(only(faction), title, lines, picture=view))


def facts(game: ClubGame, viewer: Viewer, places: Iterable[str]) -> dict[str, str]:
    """Return a few words on who holds each place and who stands there."""
    sight, owners, seen = game.sight(viewer), game.owners_seen_by(viewer), game.markers_seen_by(viewer)

    def whose(faction: FactionId, own: str) -> str:
        return own if faction == viewer.faction else game.whose(faction)

    def words(place: str) -> str:
        if sight is not None and place not in sight:
            return "In the fog"
        here = [f"{whose(marker.owner, 'Your')} {marker.name}" for marker in seen if marker.place == place]
        return " · ".join([whose(owners[place], "Yours") if place in owners else UNOWNED, *here])

    return {place: words(place) for place in places}


def _initials(marker: Marker) -> str:
    """Return `W` for Warband, and `F12` for Fleet 12."""
    return "".join(re.findall(r"\d+|\b[^\W\d]", marker.name))[:3].upper()
