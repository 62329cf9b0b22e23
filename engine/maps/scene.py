"""What stands on a map. A rule set builds a Scene from what its viewer may know, and returns `picture(...)` of it.

scene = Scene(
    graph,
    title="Week 3",
    owners={1: Owner("Blue", "blue")},
    sites={"Ashford": Site(owner=1, kind="city", marks=("works",))},
    armies=[Army("Ashford", owner=1, label="B1", kind="mechanized")],
    moves=[Move(["Elmdale", "Ashford"], owner=1)],
    legend={"works": "Dug in"},
)
return picture(game, scene, "map", around)
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, structs

from engine.game import Game
from engine.maps.graph import Graph
from engine.reports import LONGEST_ALT, Picture
from engine.wording import clipped, count, listed

Kind = Literal["base", "capital", "city", "town", "factory", "fort", "wild", "objective"]
Mark = Literal["battle", "works", "landing zone", "large landing zone", "riot", "calamity", "hq", "looted"]
ArmyKind = Literal["army", "infantry", "mechanized", "airborne", "character"]


class Owner(Struct, frozen=True):
    """A faction or a side, with a colour from engine.colours. The drawing adds a pattern of its own."""

    name: str
    colour: str


class Site(Struct, frozen=True, omit_defaults=True):
    """What is at one place. `figure` is a few characters to print with its name, such as a value or a garrison."""

    owner: int | None = None
    kind: Kind | None = None
    marks: Sequence[Mark] = ()
    figure: str = ""


class Army(Struct, frozen=True, omit_defaults=True):
    """A counter in its owner's colour. About three characters of `label` fit on it; `name` is for the alt text."""

    place: str
    owner: int
    label: str = ""
    kind: ArmyKind = "army"
    cut_off: bool = False
    name: str = ""


class Move(Struct, frozen=True, omit_defaults=True):
    """An arrow along a path, its start included: solid for a move made, dashed for a `pending` order."""

    path: Sequence[str]
    owner: int
    pending: bool = False
    army: str = ""
    """The name of the Army that moves. An order starts at its counter, and a move made ends there."""


class Scene(Struct, frozen=True, omit_defaults=True):
    """A map and all that is on it. Owners go by any numbers, such as factions' or sides'."""

    graph: Graph
    title: str = ""
    owners: dict[int, Owner] = {}
    sites: dict[str, Site] = {}
    """A place that is left out is plain and neutral."""
    armies: Sequence[Army] = ()
    moves: Sequence[Move] = ()
    legend: dict[str, str] = {}
    """The rule set's own words for any kind, mark or kind of army, or for "cut off", "move", "order" or "neutral".

    The legend lists just what is on the map. Under "figure", say what the figures are.
    """
    sight: Sequence[str] | None = None
    """Under fog, the places that are seen. The rest are drawn as fog, and nothing must be given for them."""
    around: str | None = None
    span: tuple[int, int] | None = None
    """The place to look at, and the background's size in the map's coordinates. `picture` sets both."""

    @property
    def fogged(self) -> set[str]:
        """The places that are not seen."""
        return set() if self.sight is None else self.graph.neighbours.keys() - set(self.sight)

    @property
    def owners_in_sight(self) -> dict[int, Owner]:
        """Every owner or, under fog, those of whom something is seen."""
        seen = {site.owner for site in self.sites.values()} | {army.owner for army in self.armies}
        return {number: owner for number, owner in self.owners.items() if self.sight is None or number in seen}

    def word(self, symbol: str) -> str:
        """Return what the legend calls something."""
        return self.legend.get(symbol) or ("HQ" if symbol == "hq" else symbol.capitalize())


def picture(game: Game, scene: Scene, shelved_as: str, around: str | None = None) -> Picture:
    """Return a scene as a picture with alt text, whole or around a place as typed, over the club's own background.

    If the game's shelf has something under `shelved_as`, that has the scene's graph in its field `graph`.
    """
    if around:
        scene = structs.replace(scene, around=scene.graph.find(around))
    sentences = _describe_around(scene, scene.around) if scene.around else _describe(scene)
    alt = clipped(" ".join(sentences), LONGEST_ALT)
    shelved = ("graph", game.shelf[shelved_as]) if shelved_as in game.shelf else None
    if game.backdrop is None:
        return Picture("map", scene, alt, None, shelved)
    return Picture("map", structs.replace(scene, span=game.backdrop.span), alt, game.backdrop.file, shelved)


def _describe(scene: Scene) -> Iterator[str]:
    places = count(len(scene.graph.neighbours), "place")
    yield f"{scene.title}: a map of {places}." if scene.title else f"A map of {places}."
    held = Counter(site.owner for site in scene.sites.values())
    if scene.sight is not None:
        yield f"Fog hides all but {_some(scene.sight)}." if scene.sight else "Fog hides all that is on it."
    if owners := scene.owners_in_sight:
        holders = listed(f"{owner.name} holds {held[number] or 'none'}" for number, owner in owners.items())
        yield f"{'In sight, ' * (scene.sight is not None)}{holders}."
    marked: dict[str, list[str]] = {"battle": []}
    for place, site in scene.sites.items():
        for mark in site.marks:
            marked.setdefault(mark, []).append(place)
    marked["cut off"] = [army.place for army in scene.armies if army.cut_off]
    yield from (f"{scene.word(mark)} at {_some(where)}." for mark, where in marked.items() if where)
    for number, owner in owners.items():
        if where := [army.place for army in scene.armies if army.owner == number]:
            yield f"{owner.name} has forces at {_some(where)}."
    for symbol, pending in (("order", True), ("move", False)):
        if ways := [f"{m.path[0]} to {m.path[-1]}" for m in scene.moves if m.pending == pending and len(m.path) > 1]:
            yield f"{scene.word(symbol)}: {_some(ways)}."


def _describe_around(scene: Scene, centre: str) -> Iterator[str]:
    yield f"{scene.title}: the map around {centre}." if scene.title else f"The map around {centre}."
    yield f"{_describe_place(scene, centre)}."
    if neighbours := scene.graph.neighbours[centre]:
        yield f"Next to it: {'; '.join(_describe_place(scene, place) for place in neighbours)}."


def _describe_place(scene: Scene, place: str) -> str:
    if scene.sight is not None and place not in scene.sight:
        return f"{place} (in the fog)"
    site = scene.sites.get(place, Site())
    facts = [scene.word("neutral") if site.owner is None else f"held by {scene.owners[site.owner].name}"]
    facts += [scene.word(symbol) for symbol in (site.kind, *site.marks) if symbol]
    if site.figure:
        facts.append(f"{scene.legend.get('figure', '')} {site.figure}".strip())
    for army in scene.armies:
        if army.place == place:
            name = army.name or f"{scene.word(army.kind)} {army.label}".strip()
            facts.append(f"{name} of {scene.owners[army.owner].name}{' cut off' if army.cut_off else ''}")
    return f"{place} ({', '.join(facts)})"


def _some(items: Sequence[str], most: int = 6) -> str:
    distinct = list(dict.fromkeys(items))
    return listed(distinct if len(distinct) <= most else [*distinct[: most - 1], f"{len(distinct) - most + 1} more"])
