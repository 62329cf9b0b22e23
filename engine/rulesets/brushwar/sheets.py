"""The spreadsheets of a Brush War: a club's prices and objectives, and a commander's purchase list."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.effects import Effects
from engine.game import ANNOUNCEMENT, SETUP
from engine.lists import MOST_OF_ONE
from engine.maps.sheets import NAME, X, Y, check_map, read_graph
from engine.names import key
from engine.refusal import Refusal, WrongStep
from engine.reports import Line
from engine.rulesets.brushwar import land, rounds
from engine.rulesets.brushwar.objectives import GENERATED, MOST_OBJECTIVES, Theatre
from engine.rulesets.brushwar.prices import CATEGORIES, MOST_ITEMS, SAMPLE, Item, PriceList
from engine.rulesets.brushwar.state import PURCHASES, BrushWarGame
from engine.sheets import Column, Row, SheetKind
from engine.wording import clipped, count, listed

UNIT = Column("name", aliases=("unit", "item", "vehicle"))
QUANTITY_HEADINGS = ("qty", "number", "count", "amount", "how many")


def load_prices(game: BrushWarGame, rows: Sequence[Row], effects: Effects) -> list[Line]:
    cells = (row.cells for row in rows)
    items = [Item(cell["name"], cell["price"], cell["category"], cell["type"] or cell["name"]) for cell in cells]
    on_sale = {key(item.name) for item in items}
    known = {} if game.step == SETUP else game.prices.known
    effects.shelve("prices", PriceList(items, [item for name, item in known.items() if name not in on_sale]))
    prices, stocked = [item.price for item in items], Counter(item.category for item in items)
    return [
        f"{count(len(items), 'item')}, at {min(prices)} to {max(prices)} Points.",
        " · ".join(f"{kind.heading} {stocked[name]}" for name, kind in CATEGORIES.items() if stocked[name]),
    ]


def load_objectives(game: BrushWarGame, rows: Sequence[Row], effects: Effects) -> list[Line]:
    """Take in a map. In a running campaign, each objective keeps the owner that its name had."""
    if game.step not in (SETUP, PURCHASES) and (game.step != ANNOUNCEMENT or game.battle.decisive):
        raise WrongStep("Objectives can be imported before the start or between battles.")
    values = {row.cells["name"]: row.cells["value"] for row in rows}
    spelt = {key(name): name for name in values}
    if missing := [name for name in game.owners if key(name) not in spelt]:
        raise Refusal(f"The sheet lacks {clipped(listed(missing), 300)}, which are held. Make them neutral first.")
    regions: dict[str, list[str]] = {}
    region_names: dict[str, str] = {}
    for row in rows:
        if region := row.cells["region"]:
            regions.setdefault(region_names.setdefault(key(region), region), []).append(row.cells["name"])
    effects.shelve("objectives", theatre := Theatre(read_graph(rows), values, regions))
    game.owners = {spelt[key(name)]: owner for name, owner in game.owners.items()}
    land.revalue(game, effects, "New objective values")
    starts = listed(f"{region} ({theatre.worth(objectives)})" for region, objectives in theatre.starts.items())
    return [
        f"{count(len(values), 'objective')}, worth {theatre.worth(values)} in all.",
        f"Starting regions: {clipped(starts, 500)}."
        if theatre.starts
        else "No starting regions: all start without land.",
        *rounds.shortfall(game),
        *rounds.head_start(game),
    ]


def _generated_rows() -> Iterator[tuple[str, int, str | None, float, float]]:
    regions = {name: region for region, names in GENERATED.regions.items() for name in names}
    for name, value in GENERATED.values.items():
        yield name, value, regions.get(name), *GENERATED.graph.points[name]


HEADINGS = {category.heading: name for name, category in CATEGORIES.items()}
PRICES = SheetKind(
    name="prices",
    about="Brush War's price list. The template's prices are our own samples",
    columns=[
        UNIT,
        Column("price", "whole", aliases=("cost", "points")),
        Column("category", choices=tuple(CATEGORIES), spellings=HEADINGS, aliases=("class",)),
        Column("type", required=False),
    ],
    example=[(item.name, item.price, item.category, item.type) for item in SAMPLE.items],
    most_rows=MOST_ITEMS,
    check=check_map,  # Without neighbours or coordinates, this finds just the names that are given twice.
    load=load_prices,
)
OBJECTIVES = SheetKind(
    name="objectives",
    about="Brush War's objectives, with their values and starting regions",
    columns=[
        NAME,
        Column("value", "whole", aliases=("points", "worth"), low=1, high=100_000),
        Column("region", required=False, aliases=("starting region", "start"), longest=32),
        X,
        Y,
    ],
    example=list(_generated_rows()),
    most_rows=MOST_OBJECTIVES,
    check=check_map,
    load=load_objectives,
)
PURCHASE_LIST = SheetKind(
    name="purchases",
    about="A Brush War commander's list, for /brushwar buy",
    columns=[UNIT, Column("quantity", "whole", required=False, aliases=QUANTITY_HEADINGS, high=MOST_OF_ONE)],
    example=[("T-55", 2), ("Technical", 3)],
    most_rows=MOST_ITEMS,
)
