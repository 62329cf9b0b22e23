"""Small pieces of English."""

import re
from collections.abc import Iterable


def numeral(number: float) -> str:
    """Return `3`, `3½` or `½`."""
    if abs(number) % 1 == 0.5:
        return f"{'-' * (number < 0)}{int(abs(number)) or ''}½"
    return str(number).removesuffix(".0")


def count(number: float, one: str, many: str = "") -> str:
    """Return `1 round` or `2 rounds`."""
    return f"{numeral(number)} {one if abs(number) == 1 else many or one + 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Return `Ann, Bob and Cat`."""
    *others, last = list(items) or ["nobody"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def possessive(name: str) -> str:
    """Return `Ann's` or `Wizards'`."""
    return f"{name}'" if name.endswith(("s", "S")) else f"{name}'s"


def signed(number: float) -> str:
    """Return `+3` or `−3`."""
    return ("−" if number < 0 else "+") + numeral(abs(number))


def clipped(text: str, longest: int) -> str:
    """Shorten text to fit, marking the cut."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str) -> str:
    """Echo what someone typed, however long it was."""
    return f"“{clipped(' '.join(text.split()), 40)}”"


def paragraphs(text: str) -> list[str]:
    """Return the lines of somebody's prose. A gap stays with the line above it, since an empty line is not shown."""
    return re.split(r"\n(?!\n)", re.sub(r"\n{3,}", "\n\n", text)) if text else []


def inert(text: str) -> str:
    """Return a user's text with an invisible mark in whatever starts like a /command, so that it is not made one."""
    # A web address is passed over, since the mark would break it.
    pattern = r"(https?://[^\s(,;]*)|(?<![\w/:)\]<])/(?=(?!\u200c)[^\s\w]*[a-z])"
    return re.sub(pattern, lambda match: match[1] or "/\u200c", text) if "/" in text else text
