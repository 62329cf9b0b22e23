"""The map as a picture. A side's own shows its pending orders, and the class of its armies."""

from collections.abc import Iterator, Sequence
from typing import cast

from engine.audiences import Viewer, only_side
from engine.maps import scene
from engine.reports import Picture
from engine.rulesets.frontline import outbreak, scenario, sides
from engine.rulesets.frontline.rosters import army_class
from engine.rulesets.frontline.state import FrontlineGame
from engine.rulesets.frontline.supply import EXPANDED
from engine.rulesets.frontline.theatre import Theatre

LEGEND = {"works": "Dug in", "landing zone": "LZ", "large landing zone": "Expanded LZ", "order": "Your side's order"}


def places(game: FrontlineGame) -> Sequence[str]:
    theatre = _theatre(game)
    return theatre.graph.places if theatre else ()


def picture(game: FrontlineGame, viewer: Viewer, around: str | None) -> Picture | None:
    if (theatre := _theatre(game)) is None:
        return None
    if not game.sides:
        colours = sides.colours(theatre.sides)
        owners = {side: scene.Owner(name, colours[name]) for side, name in enumerate(theatre.sides, 1)}
        view = scene.Scene(theatre.graph, "Before the war", owners, _sites(game, theatre, theatre.owners))
        return scene.picture(game, view, "map", around)
    trusted = [side for side in game.sides if viewer.may_know(only_side(side))]
    armies = game.armies.values()
    counters = [
        scene.Army(
            army.place,
            army.side,
            str(army.number),
            cast(scene.ArmyKind, army_class(army)) if army.side in trusted else "army",
            army.cut_off > 0,
            army.name,
        )
        for army in armies
    ]
    moves = [scene.Move(army.route, army.side, army=army.name) for army in armies if army.route]
    moves += [
        scene.Move([army.place, *army.order.path], army.side, pending=True, army=army.name)
        for army in armies
        if army.side in trusted and army.order and army.order.path
    ]
    owners = {number: scene.Owner(side.name, side.colour) for number, side in game.sides.items()}
    sites = _sites(game, theatre, game.owners)
    view = scene.Scene(theatre.graph, game.this_round, owners, sites, counters, moves, LEGEND)
    return scene.picture(game, view, "map", around)


def _theatre(game: FrontlineGame) -> Theatre | None:
    """Return the map, unless it has yet to be generated."""
    if "map" in game.shelf:
        return game.theatre
    return scenario.theatre() if outbreak.plays_the_scenario(game) else None


def _sites(game: FrontlineGame, theatre: Theatre, owners: dict[str, int]) -> dict[str, scene.Site]:
    marks: dict[str, list[scene.Mark]] = {}
    for place, mark in _marks(game):
        marks.setdefault(place, []).append(mark)
    kinds = {place: cast(scene.Kind, theatre.kind(place)) for place in theatre.strongpoints}
    return {
        place: scene.Site(owners.get(place), kinds.get(place), marks.get(place, ()))
        for place in theatre.graph.places
        if place in owners or place in kinds or place in marks
    }


def _marks(game: FrontlineGame) -> Iterator[tuple[str, scene.Mark]]:
    yield from ((place, "battle") for place in game.battles)
    yield from ((place, "works") for place in game.works)
    for place, points in game.landing_zones.items():
        yield place, "large landing zone" if points == EXPANDED else "landing zone"
