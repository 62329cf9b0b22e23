"""Named dice, which anyone can check once their seed is revealed."""

import hashlib
import hmac

from msgspec import Struct

from engine.audiences import Audience
from engine.refusal import Refusal, require_within


class Roll(Struct, frozen=True, gc=False):
    """One die. `seed` is the number of the seed it was drawn from, or None if it was thrown at the table."""

    name: str
    round: int
    sides: int
    value: int
    seed: int | None
    audience: Audience


def hash_of(seed: str) -> str:
    """Return the hash that is posted before a seed is used."""
    return hashlib.sha256(seed.encode()).hexdigest()


def proof(digest: str) -> str:
    """Return the part of a hash that is posted: 128 bits, so that two seeds with one proof take 2**64 tries to find."""
    return digest[:32]


def draw(seed: str, name: str, sides: int) -> int:
    """Return the result of the named die under a seed."""
    # Numbers from the last, partial run of `sides` would favour the low faces, so they are drawn again.
    fair = 2**64 - 2**64 % sides
    attempt = 0
    while (number := int.from_bytes(hmac.digest(seed.encode(), f"{name}#{attempt}".encode(), "sha256")[:8])) >= fair:
        attempt += 1
    return number % sides + 1


class Dice:
    """The live seed and the dice already rolled, which keep their results whatever is undone."""

    def __init__(self, seed: str, number: int, rolled: dict[str, Roll]) -> None:
        self.seed = seed
        self.number = number
        self.rolled = rolled

    def roll(self, name: str, round: int, sides: int, audience: Audience, thrown: int | None = None) -> Roll:
        """Roll the named die, or take its result from the table."""
        if thrown is not None:
            require_within(thrown, 1, sides, f"A d{sides}")
            if name in self.rolled:
                raise Refusal("Those dice have been rolled before, and keep their results. Leave your own out.")
            self.rolled[name] = Roll(name, round, sides, thrown, None, audience)
        elif name not in self.rolled:
            self.rolled[name] = Roll(name, round, sides, self.draw(name, sides), self.number, audience)
        return self.rolled[name]

    def draw(self, name: str, sides: int) -> int:
        """Return a new die's result."""
        return draw(self.seed, name, sides)
