"""What a battle costs, kept so that a defence can earn it and a voided battle can return it."""

from engine.game import FactionId
from engine.ledger import Figure
from engine.rulesets.nb.state import FIGURES, Battle, Payment
from engine.table import Table

ARMY = "Army"
JOINING_FEE = "Fee to join an Invasion"


def pay_toward(battle: Battle, table: Table, faction: FactionId, figure: Figure, amount: int, purpose: str) -> None:
    """Charge a faction for a battle. A negative amount is an award that depends on the battle being fought."""
    if amount:
        table.charge(faction, figure, amount, purpose)
        battle.payments.append(Payment(faction, figure.name, amount, purpose))


def refund(battle: Battle, table: Table) -> None:
    """Return every payment, and take back every award as far as it is still there."""
    for payment in battle.payments:
        if payment.faction in table.game.factions:
            figure = FIGURES[payment.figure]
            amount = max(payment.amount, -table.game.has(payment.faction, figure))
            table.pay(payment.faction, figure, amount, f"Battle voided: {payment.purpose}")
