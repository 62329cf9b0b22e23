"""What things cost, and paying for them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from engine.effects import Effects
from engine.game import FactionId
from engine.ledger import Figure
from engine.refusal import CannotAfford, OutOfRange
from engine.rulesets.battlefields.state import BUDGET, BattlefieldsGame, Card
from engine.wording import numeral

N = TypeVar("N", int, float)
NEW_HERO, RETURNING_HERO = 2, 1
USUAL_QUEST_LOOT = 3


def production_price(card: Card) -> int:
    return max(1, card.production)


def fortification_price(card: Card) -> int:
    return max(1, card.fortification)


def inches(value: float) -> str:
    """Return `2½ U"`."""
    return f"{numeral(value)} {BUDGET.many}"


def price_tag(show: Callable[[N], str], prices: Iterable[N]) -> str:
    """Return `2 Glory` for a button, or `from 2 Glory` if some of its choices cost more."""
    distinct = set(prices)
    return f"{'from ' * (len(distinct) > 1)}{show(min(distinct))}"


def budget(game: BattlefieldsGame, faction: FactionId) -> float:
    """Return a faction's Budget in Unit Inches."""
    return BUDGET.number(game.has(faction, BUDGET))


def spend(effects: Effects, faction: FactionId, figure: Figure, price: float, what: str) -> None:
    """Pay a price, or refuse it as more than the faction has."""
    amount, held = figure.amount(price), effects.game.has(faction, figure)
    if amount > held:
        raise CannotAfford(f"{what} costs {figure(amount)}, and you have {figure(held)}.")
    effects.charge(faction, figure, amount, what)


def require_halves(number: float, low: float, high: float, what: str) -> None:
    """Refuse a number that is out of its range, or neither a whole nor a half."""
    if not low <= number <= high or number % 0.5:
        raise OutOfRange(f"{what} must be from {numeral(low)} to {numeral(high)}, in halves, not {numeral(number)}.")
