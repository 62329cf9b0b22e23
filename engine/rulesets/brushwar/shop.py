"""The shop: what a warlord's skills allow, and which skill would unlock the rest."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from engine.audiences import EVERYONE, Viewer, only
from engine.fields import Field, Number, Pick
from engine.game import FactionId
from engine.lists import MOST_OF_ONE
from engine.names import NOTE_MARK, find
from engine.prompts import Answers
from engine.reports import Line, Report, Section, Sheet, row
from engine.rulesets.brushwar.commands import Shop
from engine.rulesets.brushwar.lists import UnitReader
from engine.rulesets.brushwar.prices import CATEGORIES, OURS, Item, PriceList
from engine.rulesets.brushwar.restrictions import missing_skills
from engine.rulesets.brushwar.state import POINTS, BrushWarGame, Wish

MOST_ON_SHOW = 100
LOCKED = "What is missing needs a skill: see /brushwar shop."


def reader(game: BrushWarGame) -> UnitReader:
    return UnitReader(game.prices.on_sale.values())


def read_unit(game: BrushWarGame, text: str) -> Wish:
    """Read one name, as it was typed or as autocomplete showed it."""
    return reader(game).rows([(text.partition(NOTE_MARK)[0], 1)])[0]


def browsing_fields(game: BrushWarGame) -> Iterator[Field]:
    """Ask for a category, if the price list is too long to show at once."""
    if len(game.prices.items) > MOST_ON_SHOW:
        yield category_field(_aisles(game.prices), required=False)


def offers(game: BrushWarGame, faction: FactionId, category: str | None = None) -> tuple[list[str], dict[str, str]]:
    """Return the categories in which a faction's skills allow something, and those items, each with a note."""
    return _offers(game.prices, tuple(sorted(game.warlords[faction].learnt)), category)


def basket_fields(game: BrushWarGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    """Ask for one of the units that the skills allow and how many, and first for a category if there are many."""
    prices, warlord = game.prices, game.warlords[faction]
    categories, on_offer = offers(game, faction, answers.get("category"))
    unit = read_unit(game, answers["unit"]).name if answers.get("unit") else ""
    if len(on_offer) > MOST_ON_SHOW and not unit:
        yield category_field(categories, required=True)
    yield Pick("unit", "What will you buy?", on_offer, hint=LOCKED)
    left = game.has(faction, POINTS) - warlord.orders.spent
    listed = warlord.orders.wanted(unit)
    # A form hides the menu in which the unit was chosen.
    price = f"{prices.item(unit).price} each. " if unit in on_offer else ""
    hint = f"{price}You have {left} left. 0 takes it off your list."
    yield Number(
        "quantity", "How many in all?", 0, MOST_OF_ONE, hint=hint, prefill=listed or 1, examples=("1", "2", "3")
    )


def show(game: BrushWarGame, viewer: Viewer, query: Shop) -> list[Report]:
    prices, faction = game.prices, viewer.faction
    learnt = game.warlords[faction].learnt if faction else []
    aisles = _aisles(prices)
    if query.category:
        headings = {CATEGORIES[name].heading: name for name in aisles}
        category = find(query.category, headings | {name: name for name in aisles}, "category")
        aisles = {category: aisles[category]}
    everything = [item for items in aisles.values() for item in items]
    cut = len(everything) > MOST_ON_SHOW
    most = MOST_ON_SHOW // len(aisles) if cut else MOST_ON_SHOW
    lines: list[Line] = [f"You have {POINTS(game.has(faction, POINTS))}."] if faction and game.round else []
    lines += [OURS] * prices.sample + ["The cheapest of each category are here, and the sheet has them all."] * cut
    shown: dict[str, list[Item]] = {}
    for item in (item for items in aisles.values() for item in items[:most]):
        shown.setdefault(missing_skills(learnt, item), []).append(item)
    kinds = groupby(shown.pop("", []), lambda item: item.kind.heading)
    sections = [
        Section("On sale", [row(heading, *map(_tag, items)) for heading, items in kinds]),
        Section("🔒 With more skills", [row(needs, *map(_tag, shown[needs])) for needs in sorted(shown)]),
    ]
    rows: list[list[str | int]] = [["name", "price", "category", "type", "needs"]]
    rows += ([item.name, item.price, item.category, item.type, missing_skills(learnt, item)] for item in everything)
    audience = only(faction) if faction else EVERYONE
    return [Report(audience, "🛒 Price list", lines, sections, sheets=[Sheet("shop", rows)] * cut)]


def category_field(categories: Iterable[str], *, required: bool) -> Pick:
    return Pick(
        "category", "Which category?", {name: CATEGORIES[name].heading for name in categories}, required=required
    )


def _tag(item: Item) -> str:
    return f"{item.name} ({item.price})"


@lru_cache(maxsize=64)
def _aisles(prices: PriceList) -> dict[str, list[Item]]:
    """Return the items of each category that has any, cheapest first."""
    aisles: dict[str, list[Item]] = {name: [] for name in CATEGORIES}
    for item in sorted(prices.items, key=lambda item: item.price):
        aisles[item.category].append(item)
    return {name: items for name, items in aisles.items() if items}


@lru_cache(maxsize=64)
def _offers(prices: PriceList, learnt: tuple[str, ...], category: str | None) -> tuple[list[str], dict[str, str]]:
    """Autocomplete asks at every keystroke, so this is cached."""
    aisles = (aisle for name, aisle in _aisles(prices).items() if category in (None, name))
    items = [item for aisle in aisles for item in aisle if not missing_skills(learnt, item)]
    notes = {item.name: f"{POINTS(item.price)} · {item.kind.heading}" for item in items}
    return list(dict.fromkeys(item.category for item in items)), notes
