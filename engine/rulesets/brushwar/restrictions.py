"""Purchases and Restrictions: what a list buys, worked from top to bottom."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.game import FactionId
from engine.names import key
from engine.rulesets.brushwar import skills
from engine.rulesets.brushwar.prices import Item
from engine.rulesets.brushwar.state import POINTS, Campaign, Wish
from engine.wording import listed


class Verdict(NamedTuple):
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


def missing_skills(learnt: Sequence[str], item: Item) -> str:
    """Return the skill levels that an item's category and price need and a warlord lacks, if there are any."""
    needs = filter(None, (item.kind.needs, (skills.BLACK_MARKET, bisect_left(skills.PRICE_CAP, item.price))))
    lacking = [f"{skill} {level}" for skill, level in needs if learnt.count(skill) < level]
    return listed(lacking) if lacking else ""


def limits(campaign: Campaign, faction: FactionId, item: Item) -> Iterator[Limit]:
    level = campaign.warlords[faction].level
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
        yield Limit(("type", key(item.type)), campaign.settings.vehicle_limit + extra, item.type, more)


def bill(campaign: Campaign, faction: FactionId) -> Bill:
    """Work through a faction's list. What is invalid or unaffordable is skipped, and costs nothing."""
    warlord, prices = campaign.warlords[faction], campaign.prices
    left = purse = campaign.has(faction, POINTS) - sum(warlord.orders.gifts.values())
    held: Counter[tuple[str, str]] = Counter()
    for name, quantity in warlord.inventory.items() if warlord.orders.wishes else ():
        for limit in limits(campaign, faction, prices.item(name)):
            held[limit.counted] += quantity

    def judge(wish: Wish) -> Verdict:
        if wish.problem or key(wish.name) not in prices.on_sale:
            return Verdict(wish, reason=wish.problem or "It is no longer in the price list.")
        item = prices.item(wish.name)
        if lacking := missing_skills(warlord.learnt, item):
            return Verdict(wish, reason=f"It needs {lacking}.")
        bought, reason, bounds = wish.quantity, "", list(limits(campaign, faction, item))
        for limit in bounds:
            if (room := max(0, limit.most - held[limit.counted])) < bought:
                more = f" {limit.raised_by} allows more." if limit.raised_by else ""
                bought, reason = room, f"Your limit for {limit.what} is {limit.most}.{more}"
        if bought * item.price > left:
            bought, reason = left // item.price, f"One costs {item.price}, and only {left % item.price} would be left."
        for limit in bounds:
            held[limit.counted] += bought
        return Verdict(wish, bought, item.price, reason)

    verdicts = []
    for wish in warlord.orders.wishes:
        verdicts.append(verdict := judge(wish))
        left -= verdict.bought * verdict.price
    return Bill(verdicts, purse - left, left)
