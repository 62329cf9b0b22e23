"""Asserting on a refusal without pinning its sentence: `assert cannot_afford(4, 3) in game.refusal(...)`."""

import re
from contextlib import contextmanager
from functools import partial

import pytest

from engine import refusal


class Why:
    """A kind of refusal, and the figures or names that it must give, whole and in this order."""

    def __init__(self, kind, *facts):
        self.kind, self.facts = kind.__name__, facts

    def __repr__(self):
        return f"{self.kind}{self.facts}"

    def fits(self, kind, text):
        facts = (rf"(?<![\w-])(?<!\d\.){re.escape(str(fact))}(?!\w|\.\d)" for fact in self.facts)
        return kind == self.kind and bool(re.search(".*".join(facts), text, re.DOTALL))


class Said(str):
    """The text of an answer. If it is a refusal it has a `kind`, and `in` finds a Why as well as words."""

    def __new__(cls, text, kind=""):
        said = super().__new__(cls, text)
        said.kind = kind
        return said

    def __contains__(self, part):
        return part.fits(self.kind, self) if isinstance(part, Why) else super().__contains__(part)

    def __repr__(self):
        return f"{self.kind}({super().__repr__()})" if self.kind else super().__repr__()


def refusal_of(function, *arguments):
    """Call a function that should refuse, and return what it says."""
    with pytest.raises(refusal.Refusal) as caught:
        function(*arguments)
    return Said(str(caught.value), caught.typename)


@contextmanager
def refuses(why):
    """Expect a block to refuse."""
    with pytest.raises(refusal.Refusal) as caught:
        yield
    said = Said(str(caught.value), caught.typename)
    assert why in said, f"{said!r} is not {why!r}"


wrong_step = partial(Why, refusal.WrongStep)
not_allowed = partial(Why, refusal.NotAllowed)
not_found = partial(Why, refusal.NotFound)
ambiguous = partial(Why, refusal.Ambiguous)
unreadable = partial(Why, refusal.Unreadable)
out_of_range = partial(Why, refusal.OutOfRange)
cannot_afford = partial(Why, refusal.CannotAfford)
