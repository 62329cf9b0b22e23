"""Purchases and Restrictions: what a list buys, worked from top to bottom."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.game import FactionId
from engine.lists import MOST_OF_ONE
from engine.names import key
from engine.rulesets.brushwar import skills
from engine.rulesets.brushwar.prices import Item, PriceList
from engine.rulesets.brushwar.state import BrushWarGame, Units, Wish
from engine.wording import listed


class Verdict(Struct, frozen=True):
    """How many of a line are bought, at what price each, and why the rest are ignored."""

    wish: Wish
    bought: int = 0
    price: int = 0
    reason: str = ""


class Bill(NamedTuple):
    """A whole list's verdicts and cost, and the Points that are left after it and after any gifts."""

    verdicts: list[Verdict]
    cost: int
    left: int


class Limit(NamedTuple):
    """The most that an inventory may hold of what is counted together, and any skill level that allows more."""

    counted: tuple[str, str]
    most: int
    what: str
    raised_by: str = ""


class Terms(NamedTuple):
    """An item's price, why a warlord cannot buy it if that is so, and the limits that it counts toward."""

    price: int
    why_not: str
    limits: list[Limit]


def missing_skills(learnt: Sequence[str], item: Item) -> str:
    """Return the skill levels that an item's category and price need and a warlord lacks, if there are any."""
    needs = filter(None, (item.kind.needs, (skills.BLACK_MARKET, bisect_left(skills.PRICE_CAP, item.price))))
    lacking = [f"{skill} {level}" for skill, level in needs if learnt.count(skill) < level]
    return listed(lacking) if lacking else ""


def limits(learnt: Sequence[str], vehicle_limit: int, item: Item) -> Iterator[Limit]:
    level = learnt.count
    if item.category == "uav":
        most = skills.UAV_LIMIT[level(skills.COMMUNICATIONS)]
        yield Limit(("category", "uav"), most, "UAVs", f"{skills.COMMUNICATIONS} 2" * (most < 2))
    if item.category.startswith("vbied"):
        now = level(skills.DEMOLITION)
        more = f"{skills.DEMOLITION} {now + 1}" * (now < skills.TOP_LEVEL)
        yield Limit(("category", "vbied"), skills.VBIED_LIMIT[now], "VBIEDs", more)
    if item.kind.vehicle:
        truck = item.category == "truck"
        extra = skills.EXTRA_TRUCKS[level(skills.RECRUITING)] * truck
        more = f"{skills.RECRUITING} 3" * (truck and not extra)
        yield Limit(("type", key(item.type)), vehicle_limit + extra, item.type, more)


def bill(game: BrushWarGame, faction: FactionId) -> Bill:
    """Work through a faction's list. What is invalid or unaffordable is skipped, and costs nothing."""
    warlord = game.warlords[faction]
    left = purse = game.purse(faction)
    terms = _terms(game.prices, tuple(sorted(warlord.learnt)), game.settings.vehicle_limit)
    held = _held(warlord.inventory if warlord.orders.wishes else {}, terms)
    verdicts = []
    for wish in warlord.orders.wishes:
        price, why_not, bounds = Terms(0, wish.problem, []) if wish.problem else terms[wish.name]
        if why_not:
            verdicts.append(Verdict(wish, 0, 0, why_not))
            continue
        bought, reason = wish.quantity, ""
        for limit in bounds:
            if (room := limit.most - held[limit.counted]) < bought:
                more = f" {limit.raised_by} allows more." if limit.raised_by else ""
                bought, reason = max(0, room), f"Your limit for {limit.what} is {limit.most}.{more}"
        if bought * price > left:
            bought, reason = left // price, f"One costs {price}, and only {left % price} would be left."
        for limit in bounds:
            held[limit.counted] += bought
        verdicts.append(Verdict(wish, bought, price, reason))
        left -= bought * price
    return Bill(verdicts, purse - left, left)


def most_of(game: BrushWarGame, faction: FactionId, name: str) -> int:
    """Return how many of a unit a faction could buy, if it bought nothing else."""
    warlord = game.warlords[faction]
    terms = _terms(game.prices, tuple(sorted(warlord.learnt)), game.settings.vehicle_limit)
    (price, _, bounds), held = terms[name], _held(warlord.inventory, terms)
    purse = game.purse(faction)
    room = [limit.most - held[limit.counted] for limit in bounds]
    return max(0, min(MOST_OF_ONE, purse // price if price else MOST_OF_ONE, *room))


def _held(inventory: Units, terms: Mapping[str, Terms]) -> dict[tuple[str, str], int]:
    """Return how much an inventory counts toward each limit."""
    held: dict[tuple[str, str], int] = defaultdict(int)
    for name, quantity in inventory.items():
        for limit in terms[name].limits:
            held[limit.counted] += quantity
    return held


class _TermsByName(dict[str, Terms]):
    """The terms that one set of skills gets, each worked out when it is first asked for."""

    def __init__(self, prices: PriceList, learnt: Sequence[str], vehicle_limit: int) -> None:
        self.prices, self.learnt, self.vehicle_limit = prices, learnt, vehicle_limit

    def __missing__(self, name: str) -> Terms:
        item = self.prices.item(name)
        lacking = missing_skills(self.learnt, item)
        why_not = lacking and f"It needs {lacking}."
        if key(name) not in self.prices.on_sale:
            why_not = "It is no longer in the price list."
        self[name] = Terms(item.price, why_not, list(limits(self.learnt, self.vehicle_limit, item)))
        return self[name]


_terms = lru_cache(maxsize=64)(_TermsByName)
