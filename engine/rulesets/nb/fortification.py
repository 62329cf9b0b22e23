"""A battlefield's Fortification level, from a number or from its structures."""

import math
import re
from fractions import Fraction

from engine.lists import split
from engine.refusal import Unreadable, require_within
from engine.wording import quoted

LONGEST_LIST = 400
HIGHEST_LEVEL = 999
AMOUNT = r"(?:[0-9]+/[1-9][0-9]*|[0-9]*\.[0-9]+|[0-9]+)"
SPELLINGS = str.maketrans({"×": "x", "*": "x", "½": ".5", "¼": ".25", "¾": ".75"})


def fortification_level(text: str) -> int:
    """Return the sum of cover × structure level over the structures, rounded down."""
    items = ",".join(split(text, longest=LONGEST_LIST))
    tidy = re.sub(r" ?x ?", "x", " ".join(items.lower().translate(SPELLINGS).split()))
    terms = [term for term in re.split(r"[ ,+&]|and", tidy) if term]
    # A bare number among structures is refused: `1,5x2` may be a decimal comma.
    pattern = rf"{AMOUNT}(?:x{AMOUNT})?" if len(terms) == 1 else rf"{AMOUNT}x{AMOUNT}"
    if not all(re.fullmatch(pattern, term) for term in terms):
        raise Unreadable(
            f"I cannot read {quoted(text)} as a Fortification level. Give one number, such as 5, "
            "or each structure as cover x structure level, such as 3x1, 1x2, 2x0.5."
        )
    level = math.floor(sum(math.prod(map(Fraction, term.split("x"))) for term in terms))
    require_within(level, 0, HIGHEST_LEVEL, "The Fortification level")
    return level
