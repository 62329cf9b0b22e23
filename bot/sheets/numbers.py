"""Numbers as they are written around the world: 1,234.5, 1.234,5, 1 234,5 and 1'234.5."""

import re
import unicodedata
from collections.abc import Iterable

from engine.refusal import Refusal
from engine.wording import quoted

LONGEST_NUMBER = 40
CURRENCY = re.compile(r"^([-+]?) ?¤ ?| ?¤$")
SPELLINGS = {
    point: re.compile(
        rf"""[-+]? (?=[{point}]?\d)
        (\d* | [1-9]\d{{0,2}} (?P<group>[{other}\ '’]) \d{{3}} ((?P=group)\d{{3}})*)
        ([{point}]\d*)? (e[-+]?\d{{1,2}})?""",
        re.VERBOSE,
    )
    for point, other in (".,", ",.")
}


def readings(text: str) -> dict[str, float]:
    """Return a text's value under each decimal mark with which it makes sense. A currency sign is passed over."""
    if len(text) > LONGEST_NUMBER:
        return {}
    if text.isdecimal():
        return dict.fromkeys(SPELLINGS, float(text))
    signs = ((sign, unicodedata.category(sign)) for sign in " ".join(text.lower().split()).replace("−", "-"))
    plain = CURRENCY.sub(r"\1", "".join("¤" if kind == "Sc" else sign for sign, kind in signs if kind != "Cf"))
    return {
        point: float(re.sub(rf"[^-e\d{point}]", "", plain).replace(",", "."))
        for point, spelling in SPELLINGS.items()
        if spelling.fullmatch(plain)
    }


class Notation:
    """How one file writes its numbers. `settled` holds each ambiguous one that the file itself explained."""

    def __init__(self, texts: Iterable[str], separator: str) -> None:
        marks = {mark for found in map(readings, texts) if len(found) == 1 for mark in found}
        self.shown = marks.pop() if len(marks) == 1 else None
        self.customary = None if len(marks) > 1 else "," if separator == ";" else "."
        self.settled: dict[str, float] = {}

    def read(self, text: str, whole: bool) -> float:
        """Return a number, or refuse one that could be either of two."""
        found = readings(text)
        if not found:
            raise Refusal(f"{quoted(text)} is not a number.")
        small, large = min(found.values(), key=abs), max(found.values(), key=abs)
        if small == large:
            return small
        if self.shown:
            value = found[self.shown]
        elif whole and self.customary and found[self.customary] == large:
            value = large
        else:
            fraction = f"{small:.0f}" if small.is_integer() else f"{small:.4f}"
            raise Refusal(f"{quoted(text)} could be {large:.0f} or {small:g}. Write {large:.0f} or {fraction}.")
        self.settled[text] = value
        return value
