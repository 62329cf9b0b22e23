"""The commands that bring each of the demo's campaigns to where it opens."""

from typing import Any

PLAYERS = {"Ann": "Iron Legion", "Bob": "Pirate Fleet", "Cat": "Dino Riders", "Dee": "Space Wizards"}
Move = tuple[str, str, dict[str, Any]]
NB_FIRST_ROUND: list[Move] = [
    ("Ann", "gm set", {"setting": "first_offensive", "value": "Iron Legion"}),
    ("Ann", "gm start", {}),
    *((player, "nb pass", {}) for player in PLAYERS),
    ("Ann", "nb attack", {"target": "Pirate Fleet"}),
    ("Bob", "nb battlefield", {"budget": 15, "fortification": "3x1, 1x2"}),
    ("Ann", "nb army", {"cost": 15}),
    ("Bob", "nb army", {"cost": 11}),
    ("Cat", "nb army", {"cost": 12}),
    ("Dee", "nb pass", {}),
    ("Ann", "nb result", {"winner": "Iron Legion"}),
    ("Ann", "nb tally", {"survivors": 6, "loot": 2}),
    ("Bob", "nb tally", {"survivors": 2, "bennies": 3, "loot": 1}),
    ("Cat", "nb tally", {"survivors": 0}),
    ("Ann", "nb upgrade specialist", {"specialty": "Medic", "number": 2}),
    ("Ann", "nb pass", {}),
    ("Bob", "nb pass", {}),
    ("Ann", "gm announce", {"story": "The Legion stormed the log cabin at dawn. The dinosaurs did not enjoy it."}),
]
UMPIRED_OPENING: list[Move] = [
    ("Ann", "gm people found", {"faction": PLAYERS["Ann"]}),
    *((player, "campaign join", {"faction": faction}) for player, faction in PLAYERS.items() if player != "Ann"),
    ("Ann", "gm pace", {"schedule": "48h"}),
    ("Ann", "gm start", {}),
    ("Bob", "club orders", {"text": "We dig in, and send a spy to count the Wizards' wagons."}),
    ("Cat", "club orders", {"text": "Spend 2 Supplies on fodder. The herd must be fit to charge next week."}),
]


def opening_moves(key: str) -> list[Move]:
    """Start a campaign. NB's first round is played too, so that there are Bennies to bid."""
    create: Move = (
        "Ann",
        "gm create",
        {"ruleset": key, "name": "The Brik Wars" if key == "nb" else "The Club Campaign"},
    )
    if key == "umpired":
        return [create, *UMPIRED_OPENING]
    return [
        create,
        *((player, "campaign join", {"faction": faction}) for player, faction in PLAYERS.items()),
        ("Ann", "gm pace", {"schedule": "48h"}),
        *(NB_FIRST_ROUND if key == "nb" else [("Ann", "gm start", {})]),
    ]
