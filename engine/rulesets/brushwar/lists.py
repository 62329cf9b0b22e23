"""Lists of units as people write them: `2x T-55`, `T-55 x2` or `2 t55`, on lines or between commas."""

import re
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from engine.fields import Pick
from engine.names import key, suggest
from engine.refusal import Refusal
from engine.rulesets.brushwar.state import Units, Wish
from engine.wording import clipped, listed, quoted

MOST_LINES = 500
LONGEST_TEXT = 50_000
LONGEST_LINE = 120
MOST_OF_ONE = 999
MOST_SUGGESTIONS = 20
MOST_CHOICES = 5
SHORTEST_START = 3

BULLET = re.compile(r"^(?:[-•*–]|\d{1,3}[.)]) ")
# A bare number at the end is never a quantity, or Leopard 2 would be two Leopards. Nor is the X of AMX 30 a times.
QUANTITIES = [
    re.compile(r"(?P<quantity>\d+) ?[xX×*] ?(?P<name>.+)"),
    re.compile(r"[xX×]?(?P<quantity>\d+) (?P<name>.+)"),
    re.compile(r"(?P<name>.+)[xX×*:=–-](?:(?<![a-zA-Z][xX])(?<![–-]) ?|(?<= [–-]) )(?P<quantity>\d+)"),
    re.compile(r"(?P<name>.+) (?P<quantity>\d+) ?[xX×]"),
    re.compile(r"(?P<name>.+)\([xX×]?(?P<quantity>\d+)\)"),
]
QUANTITY_WORDS = {f"{number}{times}": number for number in range(1, MOST_OF_ONE + 1) for times in ("", "x")}
COUNTED = re.compile(r"[*:(] ?\d+\)?$")
COST = re.compile(r" ?(?:[=@·(]| [-–] ) ?\d+ ?(?:p|pts?|points|each)?\)?$", re.IGNORECASE)
CELLS = re.compile(r"(?<=\S)\t(?=\d+\s*$)")
RUN_ON = re.compile(r" (?:and|[&+]) (?=\d+[xX×]? )| (?=\d+[xX×] \S)")

Reading = tuple[str, int]


class Reader:
    """Reads lists against some names, which are given by their keys."""

    def __init__(self, names: Mapping[str, str], where: str) -> None:
        self.names = names
        self.where = where
        self.suggested = 0

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self.names)

    def text(self, text: str) -> list[Wish]:
        """Return each line of a typed or pasted list."""
        if len(text) > LONGEST_TEXT:
            raise Refusal(f"A list can have {LONGEST_TEXT} characters at most, and that one has {len(text)}.")
        lines = text.splitlines()
        if len(lines) + text.count(",") + text.count(";") > MOST_LINES:
            _require_short(sum(1 for piece in re.split("[,;]", ",".join(lines)) if piece.strip()))
        items: list[Wish | str] = []
        for line in lines:
            items += [wish] if (wish := self._plain(line)) else self._items(line)
        _require_short(len(items))
        return [item if isinstance(item, Wish) else self._wish(_readings(item)) for item in items]

    def rows(self, rows: list[Reading]) -> list[Wish]:
        """Return each row of a sheet, in which a name is only ever a name."""
        _require_short(len(rows))
        wishes = ((self._wish([(name[:LONGEST_LINE], quantity)]), quantity) for name, quantity in rows)
        return [replace(wish, name=f"{n}x {wish.name}") if wish.problem else wish for wish, n in wishes]

    def again(self, wish: Wish) -> Wish:
        """Return a line as it reads now, since a name that was unknown may have been added."""
        read = self.text(wish.name) if wish.problem else []
        return read[0] if len(read) == 1 and not read[0].problem else wish

    def units(self, texts: Iterable[str]) -> Units:
        """Return the sum of some lists, or refuse them for all that cannot be read."""
        wishes, units = self.text("\n".join(texts)), Counter[str]()
        if problems := [wish.problem for wish in wishes if wish.problem]:
            raise Refusal(clipped(" ".join(problems), 1500))
        for wish in wishes:
            units[wish.name] += wish.quantity
        return dict(units)

    def _plain(self, line: str) -> Wish | None:
        """Read the usual line at once: a name just as it is spelt, with any count, where both make no other name."""
        if whole := self.names.get(key(line)):
            return Wish(whole, 1) if whole == line else None
        number, _, name = line.partition(" ")
        quantity = QUANTITY_WORDS.get(number)
        if quantity is None:
            name, _, number = line.rpartition(" x")
            quantity = QUANTITY_WORDS.get(f"{number}x")
        return Wish(name, quantity) if quantity and self.names.get(key(name)) == name else None

    def _items(self, line: str) -> list[str]:
        """Return what a line lists, which for a heading such as `Tanks:` is nothing."""
        if "," in line or ";" in line:
            pieces = [piece for piece in re.split("[,;]", line) if piece.strip()]
            items = list(self._rejoined(pieces))
            if len(items) == 2 and items[1].strip().isdecimal() and key(items[1]) not in self.names:
                return [":".join(items)]  # A row of a CSV file.
            return [part for item in items for part in self._parted(item.strip())]
        line = line.strip()
        return self._parted(line) if line and (line[-1] != ":" or line[0].isdecimal()) else []

    def _parted(self, item: str) -> list[str]:
        """Split `2x T-55 3x Technical`, which is what a slash command makes of a paste of several lines."""
        if item[0].isdecimal() and RUN_ON.search(item) and not self._exact(_readings(item)):
            return RUN_ON.split(item)
        return [item]

    def _rejoined(self, pieces: list[str]) -> Iterator[str]:
        """Put back together a name that has commas of its own."""
        start = 0
        while start < len(pieces):
            ends = range(min(len(pieces), start + 4), start + 1, -1)
            end = next((end for end in ends if self._is_one(pieces[start:end])), start + 1)
            yield ",".join(pieces[start:end])
            start = end

    def _is_one(self, pieces: list[str]) -> bool:
        found = self._exact(_readings(",".join(pieces)))
        return any(name.count(",") + name.count(";") >= len(pieces) - 1 for name, _ in found)

    def _exact(self, readings: list[Reading]) -> list[Reading]:
        return [(name, quantity) for text, quantity in readings if (name := self.names.get(key(text)))]

    def _wish(self, readings: list[Reading]) -> Wish:
        line, found = readings[0][0], self._exact(readings)
        if found and found[0][0] == line:
            return self._checked(readings, found[:1])
        if len(readings) > 1 and line[-1] in "0123456789)" and (mark := COUNTED.search(line)):
            # Punctuation does not count in a name, and yet `BMP: 2` is two of something, not a BMP-2.
            whole = self.names.get(key(line))
            if whole and mark[0][0] not in whole:
                return self._checked(readings, self._exact(readings[1:]) or self._loosely(readings[1:]))
        return self._checked(readings, found or self._loosely(readings))

    def _checked(self, readings: list[Reading], found: list[Reading]) -> Wish:
        if len(found) > 1:
            found = list(dict.fromkeys(found))
        if len(found) == 1 and 1 <= found[0][1] <= MOST_OF_ONE:
            return Wish(*found[0])
        return Wish(readings[0][0], 0, self._problem(readings, found))

    def _loosely(self, readings: list[Reading]) -> list[Reading]:
        """Read a line as a plural, as a counted name with its cost after it, or as the start of a name."""
        uncosted = [(COST.sub("", text), n) for text, n in readings[1:] if readings[0][0].endswith(text)]
        singular = [(key(text).removesuffix(end), n) for text, n in (*readings, *uncosted) for end in ("s", "es")]
        return self._exact(singular) or [(name, n) for text, n in readings for name in self._starting(text)]

    def _starting(self, text: str) -> list[str]:
        """Return the names that start so. M1 is no start of M113, since it stops in the middle of a number."""
        start = key(text)
        if len(start) < SHORTEST_START:
            return []
        first = bisect_left(self._in_order, start)
        fitting = self._in_order[first : bisect_left(self._in_order, start + chr(sys.maxunicode), first)]
        names = (self.names[whole] for whole in fitting if not whole[len(start) - 1 : len(start) + 1].isdigit())
        found = list(islice(names, MOST_CHOICES + 1))
        if len(found) == 1:
            # Only Mine plow starts with `mine`, but Surface mines is as likely to be meant.
            holding = (name for whole, name in self.names.items() if start in whole)
            rivals = (name for name in holding if any(key(word).startswith(start) for word in name.split()[1:]))
            found += islice(rivals, MOST_CHOICES)
        return found

    def _problem(self, readings: list[Reading], found: list[Reading]) -> str:
        if len(found) == 1:
            return f"A quantity must be from 1 to {MOST_OF_ONE}, and {found[0][0]} has {clipped(str(found[0][1]), 12)}."
        if found:
            choices = [f"{quantity}x {name}" for name, quantity in found[:MOST_CHOICES]]
            choices += ["others"] * (len(found) > MOST_CHOICES)
            return f"{quoted(readings[0][0])} could be {listed(choices, 'or')}. Which one?"
        name = min((text for text, _ in readings), key=len)
        self.suggested += 1
        near = suggest(name, self.names.values(), 3) if key(name) and self.suggested <= MOST_SUGGESTIONS else []
        return f"There is no {quoted(name)} {self.where}." + (f" Did you mean {listed(near, 'or')}?" if near else "")


def read_own(units: Units, texts: Iterable[str], where: str) -> Units:
    """Return some of a faction's own units, or refuse more than it has."""
    chosen = Reader({key(name): name for name in units}, where).units(texts)
    for name, quantity in chosen.items():
        if quantity > units[name]:
            raise Refusal(f"That comes to {quantity}x {name}, and you have {units[name]}.")
    return chosen


def tick_off(label: str, units: Units, chosen: Mapping[str, int] = {}) -> Pick:
    """Return a field for some of these units. Ticks add up, so 10x and 3x make thirteen."""
    steps = [digit * power for power in (1, 10, 100) for digit in range(1, 10)]
    options = {f"{step}x {name}": f"of your {own}" for name, own in units.items() for step in steps if step <= own}
    ticked = [f"{step}x {name}" for name, n in chosen.items() for step in (n % 10, n % 100 - n % 10, n - n % 100)]
    hint, prefill = "Tick how many of each. Ticks add up.", [option for option in ticked if option in options]
    return Pick("units", label, options, many=True, required=False, hint=hint, prefill=prefill)


def written(units: Iterable[Reading]) -> str:
    return ", ".join(f"{quantity}x {name}" for name, quantity in units)


def being_typed(text: str) -> tuple[str, str]:
    """Split a list before the name at its end, for autocomplete."""
    last = re.split("[,;]", text)[-1]
    name = re.sub(r"^\s*(\d+ ?[x×*] |\d+ )?", "", last)
    return text[: len(text) - len(name)], name


def _readings(piece: str) -> list[Reading]:
    """Return the ways to read a line, the whole of it as one name first."""
    piece = piece[:LONGEST_LINE]
    text = " ".join((CELLS.sub(":", piece) if "\t" in piece else piece).split())
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    readings = [(text, 1)]
    for pattern in QUANTITIES:
        if match := pattern.fullmatch(text):
            readings.append((match["name"].rstrip(), int(match["quantity"])))
    return readings


def _require_short(lines: int) -> None:
    if lines > MOST_LINES:
        raise Refusal(f"A list can have {MOST_LINES} lines at most, and that one has {lines}.")
