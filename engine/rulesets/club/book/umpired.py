"""The rulebooks that have an umpire: the ready one, and the manual's two examples."""

from msgspec.structs import replace

from engine.rulesets.club.book.ready import TERRITORIES, Book
from engine.rulesets.club.rulebook import HOLDINGS, Award, FigureRule, Holding, MarkerRule, Rulebook, TableRow

FORTUNES = (
    ("1", "Fever in the camp.", "Supplies", "-2"),
    ("2", "Rain spoils the stores.", "Supplies", "-1"),
    ("3-4", "A quiet week.", "", ""),
    ("5", "Foragers come back laden.", "Supplies", "1"),
    ("6", "A rich convoy is taken.", "Supplies", "3"),
)

UMPIRED = Book(
    "An umpired war",
    "Secret orders and armies on a fogged map of 24 places. An umpire, who does not play, reads and rules on them.",
    Rulebook(
        (FigureRule(HOLDINGS, rank=1), FigureRule("Glory", rank=2), FigureRule("Supplies", "5", "1", seen_by="owner")),
        (Award("win", "Glory", "2"), Award("draw", "Glory", "1")),
        holdings=tuple(replace(place, figure=place.figure and "Supplies") for place in TERRITORIES.rulebook.holdings),
        tables=tuple(TableRow("Fortunes", "d6", *fortune) for fortune in FORTUNES),
        markers=(MarkerRule("Army"),),
    ),
    {"rounds": "6", "steps": "orders, games", "pairing": "map", "extra_games": "0", "deal": "1"}
    | dict.fromkeys(("umpire", "fog", "capture"), "on"),
)

ARMS = ("Orion", "Lyra", "Draco", "Cygnus", "Hydra")
SYSTEMS = {(arm, number): f"{name} {number}" for arm, name in enumerate(ARMS) for number in range(1, 11)}
"""Five rows of ten. Each system leads to the next in its row, and two in three to the row below."""
SURVEYS = (
    ("2-4", "An ion storm batters the fleet.", "Ships", "-1"),
    ("5-9", "Nothing but dust.", "", ""),
    ("10-11", "A seam of rare metals.", "Credits", "d6"),
    ("12", "A derelict cruiser, still sound.", "Ships", "1"),
)

GALAXY = Book(
    "An umpired galaxy",
    "Fifty systems, with secret fleets and holdings. The umpire reads orders, moves fleets, rolls and reports.",
    Rulebook(
        (
            FigureRule(HOLDINGS, rank=1),
            FigureRule("Credits", "10", seen_by="owner", rank=2),
            FigureRule("Ships", "6", seen_by="owner"),
        ),
        holdings=tuple(
            Holding(name, "System", "", "", "Credits", "1", near, number * 100.0 + arm % 2 * 40, arm * 130.0 + 60)
            for (arm, number), name in SYSTEMS.items()
            for ways in [[(arm, number + 1), *[(arm + 1, number)] * bool((arm + number) % 3)]]
            for near in [tuple(SYSTEMS[way] for way in ways if way in SYSTEMS)]
        ),
        tables=tuple(TableRow("Survey", "2d6", *survey) for survey in SURVEYS),
        markers=(MarkerRule("Home Fleet", move=2), MarkerRule("Scouts", move=3)),
    ),
    {"rounds": "10", "steps": "orders", "extra_games": "0", "deal": "2", "umpire": "on", "fog": "on"},
)

EVENTS = (
    ("1", "Bread riots.", "Stability", "-2"),
    ("2", "The harvest fails.", "Treasury", "-3"),
    ("3", "A scandal at court.", "Stability", "-1"),
    ("4", "Volunteers flock to the colours.", "Troops", "1"),
    ("5", "Trade flourishes.", "Treasury", "3"),
    ("6", "A golden age.", "Stability", "2"),
)

NATIONS = Book(
    "A game of nations",
    "Each turn a nation writes a few actions, and has a random event. The umpire rules, and changes its figures.",
    Rulebook(
        (
            FigureRule("Prestige", rank=1),
            FigureRule("Treasury", "10", "2", seen_by="owner", rank=2),
            FigureRule("Stability", "5", most=10, seen_by="owner"),
            FigureRule("Troops", "3", seen_by="owner"),
        ),
        (Award("round", table="Events"),),
        tables=tuple(TableRow("Events", "d6", *event) for event in EVENTS),
    ),
    {"rounds": "8", "steps": "orders", "extra_games": "0", "umpire": "on"},
)

READY = {"umpired": UMPIRED}
EXAMPLES = {"galaxy": GALAXY, "nations": NATIONS}
