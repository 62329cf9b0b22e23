"""What things cost, and paying for them."""

from engine.game import FactionId
from engine.ledger import Figure
from engine.refusal import Refusal
from engine.rulesets.battlefields.state import BUDGET, Campaign, Card
from engine.table import Table
from engine.wording import numeral

NEW_HERO, RETURNING_HERO = 2, 1


def production_price(card: Card) -> int:
    return max(1, card.production)


def fortification_price(card: Card) -> int:
    return max(1, card.fortification)


def inches(value: float) -> str:
    """Return `2½ U"`."""
    return f"{numeral(value)} {BUDGET.many}"


def budget(campaign: Campaign, faction: FactionId) -> float:
    """Return a faction's Budget in Unit Inches."""
    return BUDGET.number(campaign.has(faction, BUDGET))


def spend(table: Table, faction: FactionId, figure: Figure, price: float, what: str) -> None:
    """Pay a price, or refuse it as more than the faction has."""
    amount, held = figure.amount(price), table.game.has(faction, figure)
    if amount > held:
        raise Refusal(f"{what} costs {figure(amount)}, and you have {figure(held)}.")
    table.charge(faction, figure, amount, what)


def require_halves(number: float, low: float, high: float, what: str) -> None:
    """Refuse a number that is out of its range, or neither a whole nor a half."""
    if not low <= number <= high or number % 0.5:
        raise Refusal(f"{what} must be from {numeral(low)} to {numeral(high)}, in halves, not {numeral(number)}.")
