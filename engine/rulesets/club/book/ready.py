"""The ready rulebooks, and the manual's examples. They are data, as any club's own is."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.rulesets.club.rulebook import (
    HOLDINGS,
    Award,
    FigureRule,
    Holding,
    MarkerRule,
    RoundRule,
    Rulebook,
    TableRow,
)


class Book(NamedTuple):
    title: str
    about: str
    rulebook: Rulebook
    settings: Mapping[str, str]


POINTS = FigureRule("Points", rank=1)

LEAGUE = Book(
    "League",
    "Six rounds of paired games for any wargame, with points for a win.",
    Rulebook((POINTS,), (Award("win", "Points", "2"), Award("draw", "Points", "1"))),
    {"rounds": "6", "steps": "games", "pairing": "swiss", "extra_games": "0"},
)

MARCHES = (
    # Name, kind, x, y, and the neighbours that come later in the list.
    ("Gull Point", "Port", 60, 70, "Saltings, Rook Wood"),
    ("Saltings", "Marsh", 210, 40, "Highgate, Rook Wood, Millbrook"),
    ("Highgate", "Town", 370, 70, "Cold Fell, Millbrook, Abbey Vale"),
    ("Cold Fell", "Hills", 520, 40, "Ironpit, Abbey Vale, Wolf Pass"),
    ("Ironpit", "Mine", 680, 80, "Wolf Pass"),
    ("Rook Wood", "Forest", 130, 190, "Millbrook, Westwatch, Barley Down"),
    ("Millbrook", "Farm", 290, 180, "Abbey Vale, Barley Down, Crownhold"),
    ("Abbey Vale", "Farm", 450, 190, "Wolf Pass, Crownhold, Hangman's Heath"),
    ("Wolf Pass", "Hills", 610, 190, "Hangman's Heath, Eastwatch"),
    ("Westwatch", "Town", 50, 320, "Barley Down, Eel Fen"),
    ("Barley Down", "Farm", 210, 310, "Crownhold, Eel Fen, Twin Fords"),
    ("Crownhold", "City", 370, 310, "Hangman's Heath, Twin Fords, Old Barrows"),
    ("Hangman's Heath", "Heath", 530, 320, "Eastwatch, Old Barrows, Thornwood"),
    ("Eastwatch", "Town", 690, 310, "Thornwood"),
    ("Eel Fen", "Marsh", 130, 440, "Twin Fords, Smugglers' Cove, Long Acre"),
    ("Twin Fords", "River", 290, 430, "Old Barrows, Long Acre, Southmarket"),
    ("Old Barrows", "Hills", 450, 440, "Thornwood, Southmarket, Burnt Moor"),
    ("Thornwood", "Forest", 610, 430, "Burnt Moor, Silverdeep"),
    ("Smugglers' Cove", "Port", 60, 560, "Long Acre"),
    ("Long Acre", "Farm", 220, 570, "Southmarket, Last Light"),
    ("Southmarket", "Town", 370, 550, "Burnt Moor, Last Light"),
    ("Burnt Moor", "Heath", 530, 570, "Silverdeep, Last Light"),
    ("Silverdeep", "Mine", 680, 550, ""),
    ("Last Light", "Cape", 375, 670, ""),
)
TRIBUTE = {"City": "2", "Town": "1", "Port": "1", "Mine": "1"}

TERRITORIES = Book(
    "Territories",
    "A war for a map of 24 places, for any wargame. Each win is a try at a place, and the largest realm wins.",
    Rulebook(
        (FigureRule(HOLDINGS, rank=1), FigureRule("Glory", rank=2)),
        (Award("win", "Glory", "2"), Award("draw", "Glory", "1")),
        holdings=tuple(
            Holding(name, kind, "", "", "Glory" * (kind in TRIBUTE), TRIBUTE.get(kind, ""), near, float(x), float(y))
            for name, kind, x, y, names in MARCHES
            for near in [tuple(filter(None, names.split(", ")))]
        ),
    ),
    {"rounds": "6", "pairing": "swiss", "extra_games": "0", "deal": "2", "stakes": "claim", "claim_roll": "2d6"},
)

ESCALATION = Book(
    "An escalation league",
    "Nine rounds with a rising points limit, pairings by hand, and a list challenge.",
    Rulebook(
        (POINTS,),
        (
            Award("win", "Points", "3"),
            Award("draw", "Points", "2"),
            Award("loss", "Points", "1"),
            Award("tick", "Points", "1", name="List challenge"),
        ),
        tuple(
            RoundRule(number + 1, f"{500 * (number // 3 + 1)} points", f"List challenge: {challenge}.")
            for number, challenge in enumerate(
                (
                    "no unit twice",
                    "no vehicles or monsters",
                    "a unit that you painted this month",
                    "half of your points in basic troops",
                    "only one character",
                    "a unit that you have never fielded",
                    "nothing that costs over 200 points",
                    "a third of your points in reserve",
                    "every model painted",
                )
            )
        ),
    ),
    {"rounds": "9", "steps": "games", "pairing": "by hand", "extra_games": "0"},
)

NARRATIVE = Book(
    "A narrative league",
    "Freely arranged games, with points for the round's warzone, for reports and for stories.",
    Rulebook(
        (POINTS,),
        (
            Award("win", "Points", "2"),
            Award("tick", "Points", "2", name="Warzone"),
            Award("tick", "Points", "1", name="Report"),
            Award("tick", "Points", "1", name="Story", most_per_round=1),
        ),
        tuple(
            RoundRule(number, f"Warzone: {place}", "Fight here for 2 more points.")
            for number, place in enumerate(("the docks", "the ash wastes", "the foundry", "the citadel"), 1)
        ),
    ),
    {"rounds": "4", "steps": "games", "pairing": "free", "extra_games": "3"},
)

TURF = ("Still", "Scrapyard", "Fighting pit", "Market", "Pump house", "Tunnels", "Shrine")
PAYING_TURF = TURF[:4]
QUARTERS = ("North", "South", "East", "West", "Upper", "Lower", "Old", "New")
INJURIES = (
    ("11-26", "Shaken, but fit for the next game.", "", ""),
    ("31-46", "Laid up. Misses the next game.", "", ""),
    ("51-56", "Needs a doctor.", "Credits", "-d6*10"),
    ("61-65", "Dead.", "Reputation", "-1"),
    ("66", "A scar to be proud of.", "Reputation", "1"),
)

GANG_WAR = Book(
    "A gang war",
    "Gangs with credits and reputation fight over territory cards, and roll injuries on a d66 table.",
    Rulebook(
        (FigureRule("Reputation", "1", rank=1), FigureRule("Credits", "100"), FigureRule(HOLDINGS, rank=2)),
        (Award("win", "Reputation", "2"), Award("draw", "Reputation", "1"), Award("loss", table="Injuries")),
        holdings=tuple(
            Holding(f"{quarter} {kind.lower()}", kind, figure="Credits" * pays, income="d6*10" * pays)
            for kind in TURF
            for quarter in QUARTERS
            for pays in [kind in PAYING_TURF]
        ),
        tables=tuple(TableRow("Injuries", "d66", *injury) for injury in INJURIES),
    ),
    {
        "rounds": "6",
        "pairing": "random",
        "extra_games": "1",
        "deal": "3",
        "income": "after each game",
        "stakes": "drawn",
    },
)

NODES = Book(
    "A node campaign",
    "Each warband secretly orders one move, and sees only what is next to it. Those that collide fight.",
    Rulebook(
        (POINTS,),
        (Award("win", "Points", "3"), Award("draw", "Points", "1")),
        holdings=tuple(
            Holding(place.name, place.kind, neighbours=place.neighbours, x=place.x, y=place.y)
            for place in TERRITORIES.rulebook.holdings
        ),
        markers=(MarkerRule("Warband"),),
    ),
    {"rounds": "8", "steps": "orders, games", "pairing": "map", "extra_games": "0", "fog": "on"},
)

READY = {"league": LEAGUE, "territories": TERRITORIES}
EXAMPLES = {"escalation": ESCALATION, "narrative": NARRATIVE, "gangs": GANG_WAR, "nodes": NODES}
