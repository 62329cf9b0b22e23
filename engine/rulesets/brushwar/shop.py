"""The shop: what a warlord's skills allow, and which skill would unlock the rest."""

from collections.abc import Iterator
from functools import lru_cache

from engine.audiences import EVERYONE, Viewer, only
from engine.fields import Field, Number, Pick
from engine.game import FactionId
from engine.names import find, key
from engine.prompts import Answers
from engine.reports import Line, Report, Section, Sheet
from engine.rulesets.brushwar.commands import Shop
from engine.rulesets.brushwar.lists import MOST_OF_ONE
from engine.rulesets.brushwar.prices import CATEGORIES, OURS, Item, PriceList
from engine.rulesets.brushwar.restrictions import bill, missing_skills
from engine.rulesets.brushwar.state import POINTS, Campaign

MOST_ON_SHOW = 100


def browsing_fields(campaign: Campaign, *, required: bool = False) -> Iterator[Field]:
    """Ask for a category, if the shop is too large to show at once."""
    if len(campaign.prices.items) > MOST_ON_SHOW:
        options = {name: CATEGORIES[name].heading for name in _aisles(campaign.prices)}
        yield Pick("category", "Which category?", options, required=required)


def basket_fields(campaign: Campaign, faction: FactionId, answers: Answers) -> Iterator[Field]:
    """Ask for a unit and then how many, and first for a category if the shop is large."""
    prices, warlord = campaign.prices, campaign.warlords[faction]
    yield from browsing_fields(campaign, required=True)
    label = "What will you buy? (Sample prices, our own)" if prices.sample else "What will you buy?"
    yield Pick("unit", label, _offers(prices, tuple(sorted(warlord.learnt)), answers.get("category")))
    listed = sum(wish.quantity for wish in warlord.orders.wishes if wish.name == answers.get("unit"))
    hint = f"{_reminder(campaign, faction, answers.get('unit', ''))}The total for your list. 0 takes it off."
    yield Number("quantity", "How many?", 0, MOST_OF_ONE, hint=hint, prefill=listed or 1, examples=("0", "1", "2"))


def show(campaign: Campaign, viewer: Viewer, query: Shop) -> list[Report]:
    prices, faction = campaign.prices, viewer.faction
    learnt = campaign.warlords[faction].learnt if faction else []
    aisles = _aisles(prices)
    if query.category:
        headings = {CATEGORIES[name].heading: name for name in aisles}
        category = find(query.category, headings | {name: name for name in aisles}, "category")
        aisles = {category: aisles[category]}
    everything = [item for items in aisles.values() for item in items]
    cut = len(everything) > MOST_ON_SHOW
    most = MOST_ON_SHOW // len(aisles) if cut else MOST_ON_SHOW
    lines: list[Line] = [f"You have {POINTS(campaign.has(faction, POINTS))}."] if faction and campaign.round else []
    lines += [OURS] * prices.sample + ["The cheapest of each category are here, and the sheet has them all."] * cut
    sections = [
        Section(CATEGORIES[name].heading, [f"{item.name} · {_tag(learnt, item)}" for item in items[:most]])
        for name, items in aisles.items()
    ]
    rows: list[list[str | int]] = [["name", "price", "category", "type", "needs"]]
    rows += ([item.name, item.price, item.category, item.type, missing_skills(learnt, item)] for item in everything)
    audience = only(faction) if faction else EVERYONE
    return [Report(audience, "🛒 The shop", lines, sections, sheets=[Sheet("shop", rows)] * cut)]


def _reminder(campaign: Campaign, faction: FactionId, unit: str) -> str:
    """Return what the form hides from view: the chosen unit's price and what is left, or what it needs."""
    warlord = campaign.warlords[faction]
    if (item := campaign.prices.known.get(key(unit))) is None:
        return ""
    if lacking := missing_skills(warlord.learnt, item):
        return f"🔒 It needs {lacking}. "
    return f"{item.price} each, with {bill(campaign, faction).left} left. "


def _tag(learnt: list[str], item: Item) -> str:
    lacking = missing_skills(learnt, item)
    return f"{item.price} · 🔒 {lacking}" if lacking else str(item.price)


@lru_cache(maxsize=64)
def _aisles(prices: PriceList) -> dict[str, list[Item]]:
    """Return the items of each category that has any, cheapest first."""
    aisles: dict[str, list[Item]] = {name: [] for name in CATEGORIES}
    for item in sorted(prices.items, key=lambda item: item.price):
        aisles[item.category].append(item)
    return {name: items for name, items in aisles.items() if items}


@lru_cache(maxsize=64)
def _offers(prices: PriceList, learnt: tuple[str, ...], category: str | None) -> dict[str, str]:
    """Return a note for each item, with those that can be bought first. Autocomplete asks at every keystroke."""
    items = [item for name, aisle in _aisles(prices).items() if category in (None, name) for item in aisle]
    lacking = {item.name: missing_skills(learnt, item) for item in items}
    return {
        item.name: f"{POINTS(item.price)} · {f'🔒 {lacking[item.name]}' if lacking[item.name] else item.kind.heading}"
        for item in sorted(items, key=lambda item: bool(lacking[item.name]))
    }
