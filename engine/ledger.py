"""The books: every figure equals the sum of its entries."""

from msgspec import Struct

from engine.audiences import EVERYONE, Audience, only
from engine.names import key
from engine.refusal import Refusal
from engine.wording import count, numeral


class Figure(Struct, frozen=True):
    """A number kept for each faction. Amounts are whole, so those of a figure with `halves` count halves."""

    name: str
    one: str
    many: str
    private: bool = False
    in_standings: bool = True
    halves: bool = False
    counts: str = ""
    """The things that it is a count of, if it must always agree with them, and so cannot be adjusted."""

    @property
    def label(self) -> str:
        """Its name in a sentence or a list of choices."""
        return self.name.replace("_", " ")

    @property
    def title(self) -> str:
        """Its name as a heading."""
        words = self.many if key(self.many) == key(self.name) else self.name
        return words[0].upper() + words[1:]

    def __call__(self, amount: int) -> str:
        """Return an amount with its unit."""
        return count(self.number(amount), self.one, self.many)

    def number(self, amount: int) -> float:
        """Return an amount as people count it."""
        if not self.halves:
            return amount
        return amount / 2 if amount % 2 else amount // 2

    def amount(self, number: float) -> int:
        """Return the amount that a person's number stands for, or refuse one that falls between two."""
        amount = number * 2 if self.halves else number
        if amount % 1:
            steps = "wholes and halves, such as 2 or 2.5" if self.halves else "whole numbers"
            raise Refusal(f"That is counted in {steps}, so it cannot be {numeral(number)}.")
        return int(amount)

    def audience(self, faction: int) -> Audience:
        """Return who may know a faction's figure."""
        return only(faction) if self.private else EVERYONE


class Entry(Struct, frozen=True, gc=False):
    """One change of one figure."""

    round: int
    faction: int
    figure: str
    amount: int
    balance: int
    reason: str
    audience: Audience
