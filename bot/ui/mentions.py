"""Commands that can be clicked where a message names them. What users write has been made `inert` on its way in."""

import re
from collections.abc import Iterable, Mapping

NAMED = re.compile(r"(?<![^\s(])/([a-z]+(?: [a-z]+){0,2})(?![\w/-])")
_ids: dict[str, int] = {}
"""For each command's whole name, such as `gm start`, the id of its first word. A process runs one bot."""


def learn(names: Iterable[str], ids: Mapping[str, int]) -> None:
    """Note the bot's commands, and the ids that Discord has given their first words."""
    _ids.clear()
    _ids.update({name: ids[first] for name in names if (first := name.split()[0]) in ids})


def linked(text: str) -> str:
    """Return escaped text with each command in it as a mention."""
    return NAMED.sub(_mention, text) if "/" in text else text


def _mention(match: re.Match[str]) -> str:
    words = match[1].split()
    for length in range(len(words), 0, -1):
        if (name := " ".join(words[:length])) in _ids:
            return f"</{name}:{_ids[name]}>{match[1].removeprefix(name)}"
    return match[0]
