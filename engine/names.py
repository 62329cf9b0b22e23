"""Names as people type them: cleaning new ones, and finding which one was meant."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from rapidfuzz import fuzz, process

from engine.refusal import Ambiguous, NotFound, OutOfRange, Unreadable
from engine.wording import listed, quoted

T = TypeVar("T")

LONGEST_NAME = 32
LONGEST_REASON = 300
LONGEST_LIST = 4000
NOTE_MARK = " · "
ASCII_MARKS = re.compile(r"[^a-z0-9$+<=>|~]")
JOINERS = "\u200c\u200d"  # Invisible, but emoji and several scripts need them.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.


def clean(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    """Return text as one tidy line, or refuse it as empty or too long."""
    tidy = clean_prose(" ".join(text.split()), what, longest)
    if not key(tidy):
        raise Unreadable(f"{what} needs at least one letter or digit.")
    return tidy


def clean_prose(text: str, what: str, longest: int) -> str:
    """Return text with its line breaks, and each line tidy, or refuse it as too long."""
    tidy = "\n".join(map(_tidy, text.splitlines())).strip()
    if len(tidy) > longest:
        raise OutOfRange(f"{what} can have {longest} characters at most, and that one has {len(tidy)}.")
    return tidy


def _tidy(line: str) -> str:
    if not line.isprintable():
        kept = (c for c in line if c.isspace() or c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        line = "".join(kept)
    return unicodedata.normalize("NFC", " ".join(line.split()))


def clean_reason(text: str) -> str:
    """Return the reason given for a correction."""
    return clean(text, "A reason", LONGEST_REASON)


@lru_cache(maxsize=8192)
def key(text: str) -> str:
    """Return what is left of a name without its case, accents, spaces and punctuation."""
    if text.isascii():
        return ASCII_MARKS.sub("", text.lower())
    folded = re.sub("[\u0300-\u036f\ufe0f]", "", unicodedata.normalize("NFKD", text).casefold())
    kinds = ((c, unicodedata.category(c)) for c in folded if c not in BLANKS)
    return "".join(c for c, kind in kinds if kind[0] in "LMNS" and kind != "Sk")


def same(text: str, names: Iterable[str]) -> str | None:
    """Return the name that text spells in full, if there is one."""
    wanted = key(text)
    return next((name for name in names if key(name) == wanted), None)


def meant(text: str, names: Collection[str]) -> list[str]:
    """Return the name that text gives in full, or else those that it starts."""
    if text in names:
        return [text]
    if name := same(text, names):
        return [name]
    # After a paste, Discord's client sends an autocomplete's whole label in place of its value.
    if (labelled := text.partition(NOTE_MARK)[0]) in names:
        return [labelled]
    return starting(text, names) if key(text) else []


def find(text: str, named: Mapping[str, T], what: str) -> T:
    """Return what text names, in full or by a start that only one name has. A misspelling is never guessed."""
    fitting = meant(text, named)
    if len(fitting) == 1:
        return named[fitting[0]]
    if fitting:
        raise Ambiguous(f"{quoted(text)} could be {_some(fitting)}. Which one?")
    problem = f"There is no {what} called {quoted(text)}."
    if near := _near(text, named, 3):
        raise NotFound(f"{problem} Did you mean {listed(near, 'or')}?")
    raise NotFound(f"{problem} Choose from {_some(list(named))}." if named else problem)


def find_all(texts: Iterable[str], named: Mapping[str, T], what: str) -> list[T]:
    """Return what each text names, once each. A text may list several names, and a name may hold a comma."""
    found: list[T] = []
    for text in texts:
        if len(text) > LONGEST_LIST:
            raise OutOfRange(f"A list can have {LONGEST_LIST} characters at most, and that one has {len(text)}.")
        pieces = [piece for piece in re.split(r"[,;\n]", text) if piece.strip()]
        while pieces:
            runs = range(min(len(pieces), 4), 1, -1)
            length = next((length for length in runs if same(",".join(pieces[:length]), named)), 1)
            item = find(",".join(pieces[:length]).strip(), named, what)
            if item not in found:
                found.append(item)
            del pieces[:length]
    return found


def suggest(text: str, names: Collection[str], most: int) -> list[str]:
    """Return the names to offer while someone is typing, best first."""
    wanted, keys = key(text), _keys(tuple(names))
    holding = (name for name, whole in zip(names, keys, strict=True) if wanted in whole)
    first = starting(text, names, most)
    if len(first) == most:
        return first
    fitting = dict.fromkeys([*first, *islice(holding, most)])
    return list(fitting)[:most] or _near(text, names, most)


def starting(text: str, names: Collection[str], most: int | None = None) -> list[str]:
    """Return the names that start with text or, failing that, whose words start with its words, in order."""
    wanted, words = key(text), [key(word) for word in text.split()[:8]]

    def has_words(name: str) -> bool:
        rest = map(key, name.split())
        return all(any(word.startswith(start) for word in rest) for start in words)

    # Splitting a name is slow, so only those that hold every word somewhere are tried.
    holding = list(zip(names, _keys(tuple(names)), strict=True))
    for word in words:
        holding = [(name, whole) for name, whole in holding if word in whole]
    begun = (name for name, whole in holding if whole.startswith(wanted))
    return list(islice(begun, most)) or list(islice((name for name, _ in holding if has_words(name)), most))


def numbered(name: str, taken: Collection[str]) -> str:
    """Return `Medic`, or `Medic 2` if that is taken."""
    keys = {key(other) for other in taken}
    candidates = [name, *(f"{name} {number}" for number in range(2, len(keys) + 2))]
    return next(candidate for candidate in candidates if key(candidate) not in keys)


@lru_cache(maxsize=32)
def _keys(names: tuple[str, ...]) -> list[str]:
    """Return the keys of some names. Autocomplete asks for the same ones at every keystroke."""
    return list(map(key, names))


def _near(text: str, names: Collection[str], most: int) -> list[str]:
    in_order = tuple(names)
    matches = process.extract(key(text[:100]), _keys(in_order), scorer=fuzz.ratio, limit=most, score_cutoff=60)
    return [in_order[index] for _, _, index in matches]


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= 12 else [*names[:10], f"{len(names) - 10} others"], "or")
