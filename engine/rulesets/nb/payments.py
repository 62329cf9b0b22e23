"""What a battle costs, kept so that a defence can earn it and a voided battle can return it."""

from collections.abc import Callable

from engine.effects import Effects
from engine.game import FactionId
from engine.ledger import Figure
from engine.rulesets.nb.state import FIGURES, Battle, Payment, Purpose

ARMY: Purpose = "army"
JOINING_FEE: Purpose = "joining"
EXTRA_LOOT: Purpose = "extra loot"
UNDERDOG: Purpose = "underdog"
REASONS: dict[Purpose, str] = {
    "attack": "Fee to attack",
    "invasion": "Fee to invade",
    "bid": "Escapade bid",
    JOINING_FEE: "Fee to join an Invasion",
    ARMY: "Army",
    EXTRA_LOOT: "Extra Loot",
    UNDERDOG: "Underdog Bennies",
}
"""What the ledger calls each payment."""


def pay_toward(
    battle: Battle, effects: Effects, faction: FactionId, figure: Figure, amount: int, purpose: Purpose
) -> None:
    """Charge a faction for a battle. A negative amount is an award that depends on the battle being fought."""
    if amount:
        effects.charge(faction, figure, amount, REASONS[purpose])
        battle.payments.append(Payment(faction, figure.name, amount, purpose))


def paid(battle: Battle, faction: FactionId, purpose: Purpose) -> int:
    """Return what a faction has paid for one purpose."""
    return sum(
        payment.amount for payment in battle.payments if (payment.faction, payment.purpose) == (faction, purpose)
    )


def refund(battle: Battle, effects: Effects, why: str, which: Callable[[Payment], bool] = lambda _: True) -> None:
    """Return payments, and take back awards as far as they are still there."""
    for payment in list(filter(which, battle.payments)):
        battle.payments.remove(payment)
        if payment.faction in effects.game.factions:
            figure = FIGURES[payment.figure]
            amount = max(payment.amount, -effects.game.has(payment.faction, figure))
            effects.pay(payment.faction, figure, amount, f"{why}: {REASONS[payment.purpose]}")
