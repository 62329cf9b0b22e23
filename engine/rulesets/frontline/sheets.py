"""The spreadsheets that Frontline reads: the coordinator's map, and a player's roster."""

from collections import Counter
from collections.abc import Sequence

from engine.effects import Effects
from engine.game import SETUP
from engine.maps.graph import MOST_PLACES
from engine.maps.sheets import NAME, NEIGHBOURS, X, Y
from engine.names import LONGEST_NAME
from engine.refusal import WrongStep
from engine.reports import Line
from engine.rulesets.frontline import scenario, theatre
from engine.rulesets.frontline.rosters import LONGEST_UNIT_NAME, MOST_UNITS, MOST_WEAPONS, MOVES, ROLES, SLOTS
from engine.rulesets.frontline.settings import MOST_POINTS
from engine.rulesets.frontline.sides import show_colours
from engine.rulesets.frontline.state import FrontlineGame
from engine.sheets import Column, Row, SheetKind
from engine.wording import count, listed


def load_map(game: FrontlineGame, rows: Sequence[Row], effects: Effects) -> list[Line]:
    if game.step != SETUP:
        raise WrongStep("The map is fixed once the campaign starts. /gm correct changes who holds what.")
    land = theatre.read(rows)
    effects.shelve("map", land)
    show_colours(game)
    kinds, held = Counter(map(land.kind, land.graph.places)), Counter(land.owners.values())
    cities, factories = count(kinds["city"], "city", "cities"), count(kinds["factory"], "factory", "factories")
    return [
        f"{len(rows)} territories, with {cities}, {factories} and {kinds['base']} bases.",
        listed(f"{name} starts with {held[side]}" for side, name in enumerate(land.sides, 1)) + ".",
    ]


MAP = SheetKind(
    name="map",
    about="Frontline's territories, and which lie next to which",
    columns=[
        NAME,
        NEIGHBOURS,
        Column("kind", required=False, choices=theatre.KINDS, aliases=("type",)),
        Column("yield", "whole", required=False, aliases=("income",), high=MOST_POINTS),
        Column("slot", required=False, choices=tuple(SLOTS)),
        Column("owner", required=False, aliases=("side",), longest=LONGEST_NAME),
        X,
        Y,
    ],
    example=[
        ["Fort Aquila", "Vigil, Anvil", "base", None, None, "Imperium", 0, 1],
        ["Vigil", "Anvil, Necropolis", "city", None, None, "Imperium", 1, 0],
        ["Anvil", "Salt Marsh", "factory", None, None, None, 1, 2],
        ["Necropolis", "Salt Marsh, Ember Forge", "city", 250, "Elites", None, 2, 0],
        ["Salt Marsh", "Zenith", "plain", None, None, None, 2, 2],
        ["Ember Forge", "Zenith, Wolf Keep", "factory", None, None, None, 3, 0],
        ["Zenith", "Wolf Keep", "city", None, None, "Rebels", 3, 2],
        ["Wolf Keep", None, "base", None, None, "Rebels", 4, 1],
    ],
    most_rows=MOST_PLACES,
    check=theatre.check,
    load=load_map,
)

ROSTER = SheetKind(
    name="roster",
    about="One Frontline army's units, for /frontline muster",
    columns=[
        Column("name", aliases=("unit",), longest=LONGEST_UNIT_NAME),
        Column("points", "whole", aliases=("pts", "cost"), low=1, high=MOST_POINTS),
        Column("slot", choices=tuple(SLOTS), spellings=ROLES, aliases=("role", "foc")),
        Column("moves", required=False, choices=MOVES, aliases=("movement",)),
        Column("heavy weapons", "whole", required=False, high=MOST_WEAPONS),
        Column("ammunition", "whole", required=False, aliases=("ammo",), high=MOST_WEAPONS),
    ],
    example=[
        [unit.name, unit.points, unit.slot, unit.moves, unit.heavy_weapons, unit.ammunition]
        for unit in scenario.ROSTERS["mechanized"]
    ],
    most_rows=MOST_UNITS,
    army_lists=True,
)
