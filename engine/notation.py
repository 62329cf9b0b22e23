"""Dice notation: sums of terms such as `2d6+1`, `4d6kh3`, `d3`, `d66` and `d6*2`."""

import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import product

from engine.refusal import OutOfRange, Unreadable, require_within
from engine.wording import quoted

LONGEST_EXPRESSION = 100
LONGEST_LABEL = 100
MOST_DICE = 200
MOST_SIDES = 1000
MOST_COMBINATIONS = 20_000
FACTOR = re.compile(r"([0-9]*)d([0-9]+|%)(?:k([hl]?)([0-9]+))?|([0-9]+)")
SPELLINGS = str.maketrans({"x": "*", "×": "*", "−": "-", "–": "-"})
DIGIT_DICE = ("66", "666")
"""These are a d6 for each digit, as in wargames' tables."""
TERM = r"(?:[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]+)?|[0-9]+)"
DICE = rf"(?P<dice>{TERM}(?: ?[-+*x×−–] ?{TERM})*)"
# What goes on with the sum is no label, so that `2d6 3`, `2d6 d3` or `2d6 plus 1` is refused and not rolled in part.
MORE_DICE = (
    r"(?:(?:and|then) )?[0-9]*d[0-9%]|[xk][hl]? ?[0-9]|(?:plus|minus|times|add|less) d?[0-9]"
    r"|(?:keep|drop|discard) (?:the )?(?:[0-9]|high|low|best|worst)"
)
LABEL = r"(?:[(\"']?[^\W\d]|[0-9]+(?:st|nd|rd|th)\b|[0-9]\+(?! ?d?[0-9])).*"
LABEL_AFTER = re.compile(rf"{DICE}[\s,:#]+(?P<label>(?!{MORE_DICE}){LABEL})", re.IGNORECASE)
LABEL_BEFORE = re.compile(rf"(?P<label>[^\W\d][^0-9]*?)[\s,:]+{DICE}", re.IGNORECASE)


def split_label(text: str) -> tuple[str, str]:
    """Return the dice in `2d6+1 morale`, and the words that say what they are for."""
    if len(text) > LONGEST_EXPRESSION + LONGEST_LABEL:
        raise OutOfRange(f"A roll and its label can have {LONGEST_EXPRESSION + LONGEST_LABEL} characters at most.")
    if match := LABEL_AFTER.fullmatch(text.strip()) or LABEL_BEFORE.fullmatch(text.strip()):
        return match["dice"], match["label"]
    return text.strip(), ""


def roll_expression(text: str, die: Callable[[int], int]) -> tuple[int, str]:
    """Return an expression's total and its working. `die` rolls one die of so many sides."""
    terms: list[list[int]] = []
    working = ""
    for sign, factor in _factors(text):
        value, shown = _roll_factor(factor, die)
        if sign == "*":
            terms[-1].append(value)
        else:
            terms.append([-value if sign == "-" else value])
        working += {"": "", "+": " + ", "-": " − ", "*": " × "}[sign] + shown
    return sum(map(math.prod, terms)), working


@lru_cache(maxsize=128)
def outcomes(text: str) -> tuple[int, ...]:
    """Return every total that an expression can come to, lowest first, if they are few enough for a table."""

    def combine(one: set[int], other: set[int], how: Callable[[int, int], int] = operator.add) -> set[int]:
        if (
            len(one) * len(other) > MOST_COMBINATIONS
            or len(totals := {how(a, b) for a in one for b in other}) > MOST_SIDES
        ):
            raise OutOfRange(f"{quoted(text)} has too many results for a table. The limit is {MOST_SIDES}.")
        return totals

    terms: list[set[int]] = []
    for sign, factor in _factors(text):
        lowest, highest = (_roll_factor(factor, die)[0] for die in (lambda sides: 1, lambda sides: sides))
        values = set(range(lowest, highest + 1))
        if factor[2] in DIGIT_DICE:
            faces = {int("".join(digits)) for digits in product("123456", repeat=len(factor[2]))}
            values = reduce(combine, [faces] * (lowest // min(faces)))
        terms.append(combine(terms.pop() if sign == "*" else {-1 if sign == "-" else 1}, values, operator.mul))
    return tuple(sorted(reduce(combine, terms)))


def _factors(text: str) -> list[tuple[str, re.Match[str]]]:
    """Return an expression's numbers and dice, each with the sign before it."""
    if len(text) > LONGEST_EXPRESSION:
        raise OutOfRange(f"A roll can have {LONGEST_EXPRESSION} characters at most, and that one has {len(text)}.")
    pieces = [piece.strip() for piece in re.split(r"([-+*])", text.lower().translate(SPELLINGS))]
    factors = [match for piece in pieces[::2] if (match := FACTOR.fullmatch(piece))]
    if len(factors) < len(pieces[::2]):
        raise Unreadable(f"I cannot read {quoted(text)} as dice. Try 2d6+1, 4d6kh3, d3 or d6*2.")
    require_within(sum(int(factor[1] or 1) for factor in factors if factor[2]), 1, MOST_DICE, "The number of dice")
    return list(zip(["", *pieces[1::2]], factors, strict=True))


def _roll_factor(factor: re.Match[str], die: Callable[[int], int]) -> tuple[int, str]:
    number, sides, end, keep, constant = factor.groups()
    if constant:
        return int(constant), constant
    faces = 100 if sides == "%" else int(sides)
    require_within(faces, 2, MOST_SIDES, "The number of sides")
    require_within(int(number or 1), 1, MOST_DICE, "The number of dice")
    dice = [_in_digits(len(sides), die) if sides in DIGIT_DICE else die(faces) for _ in range(int(number or 1))]
    if keep is None:
        return sum(dice), str(dice)
    require_within(int(keep), 1, len(dice), "The number of dice kept")
    dice.sort(reverse=end != "l")
    kept, dropped = dice[: int(keep)], dice[int(keep) :]
    return sum(kept), f"{kept} (dropped {', '.join(map(str, dropped)) or 'none'})"


def _in_digits(digits: int, die: Callable[[int], int]) -> int:
    return int("".join(str(die(6)) for _ in range(digits)))
