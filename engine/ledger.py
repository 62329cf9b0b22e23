"""The books: every figure equals the sum of its entries."""

from msgspec import Struct

from engine.audiences import EVERYONE, Audience, only
from engine.wording import count


class Figure(Struct, frozen=True):
    """A number kept for each faction."""

    name: str
    one: str
    many: str
    private: bool = False
    in_standings: bool = True

    def __call__(self, amount: int) -> str:
        """Return an amount with its unit."""
        return count(amount, self.one, self.many)

    def audience(self, faction: int) -> Audience:
        """Return who may know a faction's figure."""
        return only(faction) if self.private else EVERYONE


class Entry(Struct, frozen=True):
    """One change of one figure."""

    round: int
    faction: int
    figure: str
    amount: int
    balance: int
    reason: str
    audience: Audience
