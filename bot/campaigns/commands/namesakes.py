"""Renaming the factions that bear an erased person's name, in all that a campaign has stored."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from engine.names import LONGEST_NAME, key, numbered

MADE_NAMES = (("Hero of ", ""), ("Leader of ", ""), ("", " HQ"), ("", " Army"))
"""What rule sets put before and after a faction's name, to name something of its own."""
SHORTEST_CUT = 16
"""They may cut a long name short to make room."""
NOT_PROSE = {
    "audience",
    "background",
    "colour",
    "figure",
    "kind",
    "opened",
    "photo",
    "rolls",
    "seeds",
    "shelved",
    "type",
}
Change = Callable[[str], str]


class Namesakes:
    """A name can also be a word of the rules or a place on the map, so in a game only what is surely a name changes."""

    def __init__(self, history: Iterable[Campaign], user: UserId) -> None:
        own: set[str] = set()
        theirs: set[int] = set()
        borne: dict[tuple[int, str], None] = {}
        others: set[str] = set()
        for campaign in history:
            desk, game = campaign.desk, campaign.game
            own.add(desk.names.get(user, ""))
            others.update(name for other, name in desk.names.items() if other != user)
            theirs.update(seats[user] for seats in (desk.seats, desk.dormant, desk.left) if user in seats)
            borne |= {(faction, game.name(faction)): None for faction in game.factions}
            if (request := desk.applications.get(user)) and request.faction is None:
                borne[0, request.name] = None
        taken = {name for _, name in borne}
        self.renamed: dict[str, str] = {}
        for faction, name in sorted(borne, key=lambda bearer: not bearer[0]):
            if faction in (0, *theirs) and any(_bears(name, person) for person in own):
                self.renamed.setdefault(name, numbered(f"Faction {faction or 'unnamed'}", taken))
        cut = {old[:end].strip(): new for old, new in self.renamed.items() for end in range(SHORTEST_CUT, len(old))}
        made = {
            f"{before}{old}{after}": f"{before}{new}{after}"
            for old, new in (cut | {name: name for name in taken} | self.renamed).items()
            for before, after in MADE_NAMES
        }
        # A name of digits alone cannot be told from a figure.
        worded = {old: new for old, new in self.renamed.items() if any(map(str.isalpha, old))}
        self._in_name, self._in_prose = _replacer(made, taken | others), _replacer(made | worded, taken | others)

    def in_game(self, game: dict[str, Any]) -> dict[str, Any]:
        renamed: dict[str, Any] = _each_text(game, self._in_state, {"posted": self._in_prose})
        for profile in renamed.get("factions", {}).values():
            profile["name"] = self.name(profile["name"])
        if "retired" in game:
            renamed["retired"] = {faction: self.name(name) for faction, name in game["retired"].items()}
        if "events" in game:
            renamed["events"] = {heading: self.in_record(events) for heading, events in game["events"].items()}
        return renamed

    def in_record(self, data: Any) -> Any:
        """Return a record, or a revision's entries, with the new names."""
        match data:
            case {"type": "person"}:
                return data
            case {"data": drawn, "alt": alt}:
                words = {"words": self.in_record(data["words"])} if "words" in data else {}
                return data | words | {"data": _each_text(drawn, self._in_picture), "alt": self._in_prose(alt)}
            case dict():
                return {field: value if field in NOT_PROSE else self.in_record(value) for field, value in data.items()}
            case list():
                return list(map(self.in_record, data))
            case str():
                return self._in_prose(data)
        return data

    def name(self, name: str) -> str:
        return self.renamed.get(name, name)

    def _in_state(self, text: str) -> str:
        return self._in_prose(text) if " " in text and text.endswith((".", "!")) else self._in_name(text)

    def _in_picture(self, text: str) -> str:
        return self.renamed.get(text) or self._in_state(text)


def _bears(faction: str, person: str) -> bool:
    """Tell whether a faction has somebody's name, as the Join form suggests it or as some of its words."""
    words = person.split()
    within = words and re.search(rf"(?<!\w){re.escape(' '.join(words))}(?!\w)", faction, re.IGNORECASE)
    return bool(within) or key(faction) == key(person[:LONGEST_NAME])


def _replacer(changes: dict[str, str], spared: Collection[str]) -> Change:
    """Return what replaces whole words. The longest match wins, so that Ann Marie outlives Ann."""
    longest_first = sorted(filter(None, {*changes, *spared}), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return lambda text: pattern.sub(lambda found: changes.get(found[0], found[0]), text)


def _each_text(data: Any, change: Change, by_field: Mapping[str, Change] = {}) -> Any:
    match data:
        case dict():
            return {
                change(field): value if field == "colour" else _each_text(value, by_field.get(field, change), by_field)
                for field, value in data.items()
            }
        case list():
            return [_each_text(value, change, by_field) for value in data]
        case str():
            return change(data)
    return data
