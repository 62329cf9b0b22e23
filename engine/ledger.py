"""The books: every figure equals the sum of its entries."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from engine.audiences import EVERYONE, Audience, only, only_side
from engine.names import key
from engine.refusal import OutOfRange
from engine.wording import count, numeral


class Account(NamedTuple):
    """One figure of one holder, which is a faction or a side."""

    of_side: bool
    holder: int
    figure: str


Books = Counter[Account]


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
    of_side: bool = False
    """Whether it is kept for each side instead. Then its holder is a side, and it is not in the standings."""
    most: int | None = None
    """The amount at which payments and adjustments stop."""
    decides: int = 0
    """1 if the standings go by it, 2 if it breaks their ties, and so on. That is the order of their columns."""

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

    def brief(self, amount: int) -> str:
        """Return an amount for a column that is headed by its title."""
        return numeral(self.number(amount))

    def number(self, amount: int) -> float:
        """Return an amount as people count it."""
        return _number(amount, self.halves)

    def amount(self, number: float) -> int:
        """Return the amount that a person's number stands for, or refuse one that falls between two."""
        amount = number * 2 if self.halves else number
        if amount % 1:
            steps = "wholes and halves, such as 2 or 2.5" if self.halves else "whole numbers"
            raise OutOfRange(f"That is counted in {steps}, so it cannot be {numeral(number)}.")
        return int(amount)

    def audience(self, holder: int) -> Audience:
        """Return who may know a holder's figure."""
        if not self.private:
            return EVERYONE
        return only_side(holder) if self.of_side else only(holder)

    def account(self, holder: int) -> Account:
        return Account(self.of_side, holder, self.name)

    def entry(self, round: int, holder: int, amount: int, balance: int, reason: str) -> "Entry":
        audience = self.audience(holder)
        return Entry(round, holder, self.name, amount, balance, reason, audience, self.of_side, self.halves)


class Entry(Struct, frozen=True, gc=False, omit_defaults=True):
    """One change of one figure. It can be read without the figure, which the game may since have dropped."""

    round: int
    holder: int
    figure: str
    amount: int
    balance: int
    reason: str
    audience: Audience
    of_side: bool = False
    halves: bool = False

    @property
    def account(self) -> Account:
        return Account(self.of_side, self.holder, self.figure)

    def number(self, amount: int) -> float:
        """Return its amount, or its balance, as people count it."""
        return _number(amount, self.halves)


def book(books: Books, entries: Iterable[Entry]) -> Books:
    """Add entries to the sums of a ledger, and return those."""
    for entry in entries:
        books[entry.account] += entry.amount
    return books


def _number(amount: int, halves: bool) -> float:
    if not halves:
        return amount
    return amount / 2 if amount % 2 else amount // 2
