"""Lists as people write them: `3 Spearman`, `3x Spearman` or `Spearman x3`, on lines or between commas."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.names import LONGEST_LIST, key, starting, suggest
from engine.refusal import OutOfRange, Refusal
from engine.wording import clipped, listed, quoted

MOST_ITEMS = 500
LONGEST_PASTE = 50_000
LONGEST_ITEM = 120
MOST_OF_ONE = 999
MOST_COMMAS_IN_A_NAME = 3
MOST_SUGGESTIONS = 20
MOST_CHOICES = 5

BULLET = re.compile(r"^(?:[-*–] |• ?)")
NUMBERING = re.compile(r"^(?:\d{1,3}[.)] |and (?=\d))")
# A bare number at the end is no quantity, or Leopard 2 would be two Leopards. Nor is the X of AMX 30 a times.
QUANTITIES = [
    re.compile(r"(?P<quantity>\d+) ?[xX×*] ?(?P<name>.+)"),
    re.compile(r"[xX×]?(?P<quantity>\d+) (?P<name>.+)"),
    re.compile(r"(?P<name>.+)[xX×*:=–-](?:(?<![a-zA-Z][xX])(?<![–-]) ?|(?<= [–-]) )(?P<quantity>\d+)"),
    re.compile(r"(?P<name>.+) (?P<quantity>\d+) ?[xX×]"),
    re.compile(r"(?P<name>.+)\([xX×]?(?P<quantity>\d+)\)"),
]
BARE_QUANTITIES = [re.compile(r"(?P<name>.+) (?P<quantity>\d+)"), re.compile(r"(?P<quantity>\d+)(?P<name>[^\W\dxX].*)")]
MARKED_QUANTITY = re.compile(r"[*:(] ?\d+\)?$")
COST = re.compile(r" ?(?:[=@·(]| [-–] ) ?\d+ ?(?:p|pts?|points|each)?\)?$", re.IGNORECASE)
CELLS = re.compile(r"(?<=\S)\t(?=\d+\s*$)")
RUN_ON = re.compile(r" (?:and|[&+]) (?=\d+[xX×]? )| (?=\d+[xX×] \S)")
BARE_RUN_ON = re.compile(r"(?: and| ?[&+]) ?(?=\d)|(?<!\d)(?<![\d ][x×]) (?=\d+ ?[^\W\d])", re.IGNORECASE)
PLURALS = [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("y", "ies"), ("men", "man"), ("man", "men"), ("ves", "f")]
"""An ending as it may be typed, and as the name may have it."""


class Item(NamedTuple):
    """A name, and its quantity if it has one. One that cannot be read has what was typed as its name, and a problem."""

    name: str
    quantity: int | None = None
    remark: str = ""
    problem: str = ""


@lru_cache(maxsize=32)
def _index(names: tuple[str, ...]) -> tuple[Collection[str], Mapping[str, str]]:
    """Return some names, and the same by their keys. A price list is asked for at every order."""
    return dict.fromkeys(names), {key(name): name for name in names}


class Reader:
    """Reads lists of some names. `where` ends a refusal: There is no “Tank” in your Army.

    In a `counted` list every item needs a quantity, so a bare number is one too: `Rocket 2`, `5u`.
    `remark` is a pattern for the words that may end an item, such as `lost`.
    """

    def __init__(
        self,
        names: Iterable[str],
        where: str,
        *,
        fewest: int = 0,
        most: int = MOST_OF_ONE,
        counted: bool = False,
        remark: str = "",
    ) -> None:
        self.names, self.by_key = _index(tuple(names))
        self.where, self.fewest, self.most, self.counted = where, fewest, most, counted
        self.remark = re.compile(f"(.+) ({remark})", re.IGNORECASE) if remark else None
        self.suggested = 0

    def read(self, *texts: str) -> list[Item]:
        """Return the items of some lists, or refuse them for all that cannot be read."""
        items = self.items("\n".join(texts))
        if problems := [item.problem for item in items if item.problem]:
            raise Refusal(clipped(" ".join(problems), 1500))
        return items

    def items(self, text: str) -> list[Item]:
        """Return every item of a list, whether or not it can be read."""
        lines = split(text, "\n", LONGEST_PASTE)
        require_few(len(split(text, longest=LONGEST_PASTE)))
        pieces = [part for line in lines for piece in self._pieces(line) for part in self._parted(piece)]
        require_few(len(pieces))
        return [self.choose(self._readings(piece)) for piece in pieces]

    def choose(self, readings: list[Item]) -> Item:
        """Return the one way of reading an item that names something. The first is the whole item as a name."""
        typed = readings[0].name
        found = list(dict.fromkeys(self._fitting(readings)))
        if len(found) != 1:
            return Item(typed, problem=self._problem(readings, found))
        name, quantity, *_ = found[0]
        if quantity is None and self.counted:
            return Item(typed, problem=f"Say how many, as in: 1 {name}.")
        if quantity is not None and not self.fewest <= quantity <= self.most:
            limits = f"A quantity must be from {self.fewest} to {self.most}"
            return Item(typed, problem=f"{limits}, and {name} has {clipped(str(quantity), 12)}.")
        return found[0]

    def starting(self, text: str) -> list[str]:
        """Return the names that text may be short for."""
        return starting(text, self.names, MOST_CHOICES + 1) if key(text) else []

    def _pieces(self, line: str) -> Iterator[str]:
        """Split a line at its commas, but not within a name or a row such as `T-55,2`. `Tanks:` is a heading."""
        pieces = [piece for piece in re.split("[,;]", line) if piece.strip()]
        if pieces == [line] and line[-1] == ":" and not line[0].isdecimal() and line not in self.names:
            return
        while pieces:
            lengths = range(min(len(pieces), MOST_COMMAS_IN_A_NAME + 1), 1, -1)
            length = next((length for length in lengths if self._is_one(pieces[:length])), 1)
            piece = ",".join(pieces[:length]).strip()
            del pieces[:length]
            if pieces and pieces[0].strip().isdecimal() and not self._named(pieces[0]):
                piece += f":{pieces.pop(0)}"
            yield piece

    def _is_one(self, pieces: list[str]) -> bool:
        found = self._exact(self._readings(",".join(pieces)))
        return any(item.name.count(",") + item.name.count(";") >= len(pieces) - 1 for item in found)

    def _parted(self, piece: str) -> list[str]:
        """Split `2x T-55 3x Technical`, which is what a slash command makes of a paste of several lines."""
        run_on = BARE_RUN_ON if self.counted else RUN_ON
        if piece[0].isdecimal() and run_on.search(rest := NUMBERING.sub("", piece)):
            return [piece] if self._exact(self._readings(piece)) else run_on.split(rest)
        return [piece]

    def _readings(self, piece: str) -> list[Item]:
        """Return the ways to read an item, the whole of it as one name first."""
        text, remark = " ".join(CELLS.sub(":", piece).split())[:LONGEST_ITEM], ""
        if text not in self.names:
            text = NUMBERING.sub("", BULLET.sub("", text))
        if self.remark and not self._named(text) and (match := self.remark.fullmatch(text)):
            text, remark = match[1], match[2]
        matches = (pattern.fullmatch(text) for pattern in QUANTITIES + BARE_QUANTITIES * self.counted)
        return [
            Item(text, None, remark),
            *(Item(match["name"].rstrip(), int(match["quantity"]), remark) for match in matches if match),
        ]

    def _fitting(self, readings: list[Item]) -> list[Item]:
        """Return the readings that name something: as it is spelt, or else in full, or else loosely."""
        whole, *numbered = readings
        if self.counted:
            return self._in_full(numbered) or self._loosely(numbered, whole.name) or self._exact([whole])
        if self._is_spelt(whole.name):
            return self._exact([whole])
        name, mark = self._named(whole.name), MARKED_QUANTITY.search(whole.name)
        # Punctuation does not count in a name, and yet `BMP: 2` is two of something, not a BMP-2.
        as_name = [] if numbered and name and mark and mark[0][0] not in name else [whole]
        return self._exact(as_name) + self._in_full(numbered) or self._loosely(as_name + numbered, whole.name)

    def _in_full(self, readings: list[Item]) -> list[Item]:
        return self._exact([item for item in readings if self._is_spelt(item.name)] or readings)

    def _loosely(self, readings: list[Item], typed: str) -> list[Item]:
        """Read an item as a plural, as a quantity and a name with its cost after it, or as the start of a name."""
        costed = (item for item in readings if item.quantity is not None and typed.endswith(item.name))
        singulars = [
            item._replace(name=key(item.name).removesuffix(plural) + singular)
            for item in (*readings, *(item._replace(name=COST.sub("", item.name)) for item in costed))
            for plural, singular in PLURALS
            if key(item.name).endswith(plural)
        ]
        return self._exact(singulars) or [
            item._replace(name=name) for item in readings for name in self.starting(item.name)
        ]

    def _exact(self, readings: list[Item]) -> list[Item]:
        return [item._replace(name=name) for item in readings if (name := self._named(item.name))]

    def _named(self, text: str) -> str:
        return text if text in self.names else self.by_key.get(key(text), "")

    def _is_spelt(self, text: str) -> bool:
        return self._named(text).casefold() == text.casefold() != ""

    def _problem(self, readings: list[Item], found: list[Item]) -> str:
        if found:
            choices = [f"{1 if item.quantity is None else item.quantity}x {item.name}" for item in found]
            choices[MOST_CHOICES:] = ["others"] * (len(found) > MOST_CHOICES)
            return f"{quoted(readings[0].name)} could be {listed(choices, 'or')}. Which one?"
        name = min((item.name for item in readings), key=len)
        self.suggested += 1
        near = suggest(name, self.names, 3) if key(name) and self.suggested <= MOST_SUGGESTIONS else []
        return f"There is no {quoted(name)} {self.where}." + (f" Did you mean {listed(near, 'or')}?" if near else "")


def split(text: str, separators: str = ",;\n", longest: int = LONGEST_LIST) -> list[str]:
    """Return the items of any list as they were typed, without their bullets."""
    if len(text) > longest:
        raise OutOfRange(f"A list can have {longest} characters at most, and that one has {len(text)}.")
    pieces = re.split(f"[{separators}]", "\n".join(text.splitlines()))
    return [item for piece in pieces if (item := BULLET.sub("", piece.strip()).strip())]


def written(items: Iterable[tuple[str, int]]) -> str:
    """Return names and their quantities as a list that reads back the same."""
    return ", ".join(f"{quantity}x {name}" for name, quantity in items)


def being_typed(text: str, *, quantities: bool) -> tuple[str, str]:
    """Split a list before the name at its end, for autocomplete."""
    last = re.split("[,;]", text)[-1].lstrip()
    name = re.sub(r"^(\d+ ?[x×*] |\d+ )", "", last) if quantities else last
    return text[: len(text) - len(name)], name


def require_few(items: int) -> None:
    """Refuse a list of too many items."""
    if items > MOST_ITEMS:
        raise OutOfRange(f"A list can have {MOST_ITEMS} lines at most, and that one has {items}.")
