"""Names for generated places: short, easy to say, and quick to tell apart."""

import hashlib

STARTS = (
    "Alder Amber Ash Bar Bel Birch Black Bram Briar Cald Clay Cold Crow Dag Deep Dun East Elder Elm Ever Fair Fal Fox "
    "Frost Gale Glen Gold Grey Hart Hawk High Holly Iron Ivy Jade Kel King Lark Long Mar Mist New Nor Oak Otter Pine "
    "Quar Raven Red Rook Salt Star Stone Tarn Thorn Ul Vane West Wolf Yar"
)
ENDS = (
    "bank bury by cliff combe crest dale don fell fen field ford gate hall haven helm hill holm hurst keep ley march "
    "mere moor peak port reach ridge rock shaw stead ton vale wall watch wick"
)


def chance(seed: object, subject: object) -> float:
    """Return a number from 0 up to 1 that looks random, and depends on nothing but its arguments."""
    return int.from_bytes(hashlib.blake2b(f"{seed}/{subject}".encode(), digest_size=6).digest(), "big") / 2**48


def place_names(number: int, seed: object = 0) -> list[str]:
    """Return up to 2,160 distinct names. The first 60 all start differently, so a few letters find one."""
    starts, ends = (sorted(words.split(), key=lambda word: chance(seed, word)) for words in (STARTS, ENDS))
    pairs = ((start, ends[(index + lap) % len(ends)]) for lap in range(len(ends)) for index, start in enumerate(starts))
    return [_join(*pair) for pair, _ in zip(pairs, range(number), strict=False)]


def _join(start: str, end: str) -> str:
    return start + (end[1:] if start[-1] == end[0] else end)
