"""The settings of a club's campaign."""

import re

from engine.fields import Flag, Number, Pick, Text, read_choice
from engine.game import Game
from engine.names import clean, key
from engine.notation import roll_expression
from engine.refusal import Refusal
from engine.settings import HOUSE_RULES, CommonSettings, Setting

STEPS = ("orders", "games", "spoils")
PAIRINGS = {
    "free": "Players arrange their own games",
    "random": "Drawn at random, without rematches",
    "swiss": "By the standings, without rematches",
    "by hand": "The coordinator sets them",
    "map": "Markers that meet make the games",
}
STAKES = {
    "none": "No holding is fought over",
    "named": "The players name one, and the winner takes it",
    "drawn": "Two are drawn, and the winner picks first",
    "claim": "Each win is a try at a holding, in the Spoils",
}
INCOMES = {"each round": "As each round opens, from round 2", "after each game": "After each of its owner's games"}
MOST_TEAMS = 16
MOST_EXTRA_GAMES = 20
NONE = {"off": None, "none": None}


class Settings(CommonSettings):
    """Every value is saved, so that a later change of defaults leaves running campaigns alone."""

    rounds: int | None = 6
    steps: str = "games, spoils"
    pairing: str = "free"
    extra_games: int = 2
    deal: int = 0
    income: str = "each round"
    stakes: str = "none"
    claim_roll: str | None = None
    claim_near: int = 4
    claim_far: int = 7
    claim_step: int = 1
    teams: str | None = None
    umpire: bool = False
    fog: bool = False
    capture: bool = False

    @property
    def team_names(self) -> list[str]:
        return self.teams.split(", ") if self.teams else []


class Steps(Text, frozen=True):
    def read(self, text: str) -> str:
        chosen = {read_choice(word, STEPS, "step") for word in re.findall(r"[^\s,;+&]+", text) if word != "and"}
        if not chosen:
            raise Refusal("A round needs at least one of orders, games and spoils.")
        return ", ".join(step for step in STEPS if step in chosen)


class Income(Pick, frozen=True):
    def read(self, text: str) -> str:
        spellings = {"round": "each round", "game": "after each game", "eachgame": "after each game"}
        return spellings.get(key(text)) or read_choice(text, self.options, "choice")


class Roll(Text, frozen=True):
    def read(self, text: str) -> str:
        roll_expression(text, lambda sides: 1)
        return text


class Teams(Text, frozen=True):
    def read(self, text: str) -> str:
        names = [clean(name, "A team's name") for name in re.split("[,;\n]", text) if name.strip()]
        if not 2 <= len(names) <= MOST_TEAMS or len(set(map(key, names))) < len(names):
            raise Refusal(f"Give from 2 to {MOST_TEAMS} different names with commas between them, or none.")
        return ", ".join(names)


OWN = (
    Setting(Number("rounds", "End after this many rounds", 1, 999, examples=("3", "6", "9")), NONE, "at once"),
    Setting(Steps("steps", "The steps of a round", suggestions=("games", "games, spoils", "orders, games"))),
    Setting(Pick("pairing", "How opponents are found", PAIRINGS)),
    Setting(
        Number(
            "extra_games",
            "Self-arranged games that earn awards, each round",
            0,
            MOST_EXTRA_GAMES,
            examples=("0", "1", "2"),
        ),
        {"off": 0, "none": 0},
    ),
    Setting(Number("deal", "Holdings dealt to each new faction", 0, 100, examples=("0", "1", "3")), applies="at once"),
    Setting(Income("income", "When holdings pay", INCOMES)),
    Setting(Pick("stakes", "How holdings are fought over", STAKES)),
    Setting(Roll("claim_roll", "The dice for a try at a holding", suggestions=("2d6", "d6")), NONE),
    Setting(Number("claim_near", "What a try needs next to one's own land", 0, 1000, examples=("4",))),
    Setting(Number("claim_far", "What a try needs elsewhere", 0, 1000, examples=("7",))),
    Setting(Number("claim_step", "How much more each later try needs", 0, 1000, examples=("0", "1"))),
    Setting(Teams("teams", "The teams' names", 600, ("Order, Chaos",)), NONE, "at once"),
    Setting(Flag("umpire", "The coordinator holds no seat, and sees everything"), applies="never"),
    Setting(Flag("fog", "A faction sees only what is near its markers and holdings"), applies="never"),
    Setting(Flag("capture", "A marker that enters a place unopposed takes it")),
)
SETTINGS = (*OWN, HOUSE_RULES)
"""Those of the settings tab."""


def settings(game: Game) -> tuple[Setting, ...]:
    return OWN
