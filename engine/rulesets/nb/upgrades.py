"""Saved states of older shapes, as plain data, brought up to date."""

import re
from typing import Any

PURPOSES = {
    "Fee to attack": "attack",
    "Fee to invade": "invasion",
    "Escapade bid": "bid",
    "Fee to join an Invasion": "joining",
    "Army": "army",
    "Extra Loot": "extra loot",
    "Underdog Bennies": "underdog",
}
FIGURE = re.compile(
    r"Fortification (?P<fortification>\d+)|(?P<survivors>\d+) survivor|a gain of (?P<bennies>\d+)"
    r'|a captured (?P<name>.+?) \((?P<prize>\d+)"\)'
)


def keep_facts_not_words(game: dict[str, Any]) -> None:
    """Replace the sentences by which a battle knew what a payment was for, and what a ruling had allowed."""
    battle = game.get("battle") or {}
    for payment in battle.get("payments", []):
        payment[-1] = PURPOSES[payment[-1]]
    for ruling in battle.get("rulings", {}).values():
        ruling["figures"] = [
            (f"prize {match['name']}" if match["name"] else match.lastgroup, int(match[match.lastgroup or 0]))
            for match in FIGURE.finditer(ruling.pop("claim"))
        ]
