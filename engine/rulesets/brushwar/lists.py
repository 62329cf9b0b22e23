"""Lists of units: a purchase list, which keeps the lines that cannot be read, and some of a faction's own."""

import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from engine.fields import Pick
from engine.lists import LONGEST_ITEM, MOST_CHOICES, Item, Reader, require_few
from engine.names import key
from engine.refusal import CannotAfford
from engine.rulesets.brushwar.state import Units, Wish

SHORTEST_START = 3


class UnitReader(Reader):
    """A bare name is one unit. Nobody knows a whole price list, so a short name must leave no doubt."""

    def __init__(self, names: Iterable[str], where: str = "in the price list") -> None:
        super().__init__(names, where, fewest=1)

    def text(self, text: str) -> list[Wish]:
        """Return each line of a typed or pasted list."""
        return list(map(_wish, self.items(text)))

    def rows(self, rows: list[tuple[str, int]]) -> list[Wish]:
        """Return each row of a sheet, in which a name is only ever a name."""
        require_few(len(rows))
        wishes = ((_wish(self.choose([Item(name[:LONGEST_ITEM], n)])), n) for name, n in rows)
        return [replace(wish, name=f"{n}x {wish.name}") if wish.problem else wish for wish, n in wishes]

    def again(self, wish: Wish) -> Wish:
        """Return a line as it reads now, since a name that was unknown may have been added."""
        read = self.text(wish.name) if wish.problem else []
        return read[0] if len(read) == 1 and not read[0].problem else wish

    def units(self, texts: Iterable[str]) -> Units:
        """Return the sum of some lists."""
        units = Counter[str]()
        for item in self.read(*texts):
            units[item.name] += item.quantity or 1
        return dict(units)

    def starting(self, text: str) -> list[str]:
        """Return the names that start so. M1 is no start of M113, since it stops in the middle of a number."""
        start = key(text)
        if len(start) < SHORTEST_START:
            return []
        first = bisect_left(self._in_order, start)
        fitting = self._in_order[first : bisect_left(self._in_order, start + chr(sys.maxunicode), first)]
        names = (self.by_key[whole] for whole in fitting if not whole[len(start) - 1 : len(start) + 1].isdigit())
        found = list(islice(names, MOST_CHOICES + 1))
        if len(found) == 1:
            # Only Mine plow starts with `mine`, but Surface mines is as likely to be meant.
            holding = (name for whole, name in self.by_key.items() if start in whole)
            rivals = (name for name in holding if any(key(word).startswith(start) for word in name.split()[1:]))
            found += islice(rivals, MOST_CHOICES)
        return found

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self.by_key)


def read_own(units: Units, texts: Iterable[str], where: str) -> Units:
    """Return some of a faction's own units, or refuse more than it has."""
    chosen = UnitReader(units, where).units(texts)
    for name, quantity in chosen.items():
        if quantity > units[name]:
            raise CannotAfford(f"That comes to {quantity}x {name}, and you have {units[name]}.")
    return chosen


def tick_off(label: str, units: Units, chosen: Mapping[str, int] = {}) -> Pick:
    """Return a field for some of these units. Ticks add up, so 10x and 3x make thirteen."""
    steps = [digit * power for power in (1, 10, 100) for digit in range(1, 10)]
    options = {f"{step}x {name}": f"of your {own}" for name, own in units.items() for step in steps if step <= own}
    ticked = [f"{step}x {name}" for name, n in chosen.items() for step in (n % 10, n % 100 - n % 10, n - n % 100)]
    hint, prefill = "Tick how many of each. Ticks add up.", [option for option in ticked if option in options]
    return Pick("units", label, options, many=True, required=False, hint=hint, prefill=prefill)


def _wish(item: Item) -> Wish:
    return Wish(item.name, 0 if item.problem else item.quantity or 1, item.problem)
