"""What the players agree on before they start."""

from typing import Literal

from engine.fields import Flag, Number, Pick, Text
from engine.game import Game
from engine.settings import CommonSettings, Setting

DEFENCE_BONUSES = {
    "all": "Joining fees and every army",
    "attackers": "The same, less the defenders' own",
    "fees": "Joining fees only",
}
OFF = {"off": None, "0": None}
LARGEST_BUDGET = 10_000


class Settings(CommonSettings):
    """Every value is saved, so that a later change of defaults leaves running campaigns alone."""

    max_budget: int = 20
    battles: int = 5
    treasury: int | None = None
    first_offensive: str | None = None
    end_rounds: int | None = 8
    end_last_standing: bool = True
    end_on_invasion: bool = False
    end_territories: int | None = None
    end_empty_treasuries: int | None = None
    invasion_fee: bool = False
    defence_bonus: Literal["all", "attackers", "fees"] = "all"
    offensive_may_bid: bool = False
    escapade_territory: bool = False
    loot_value: int = 1

    @property
    def starting_treasury(self) -> int:
        return self.max_budget * (self.battles - 1) if self.treasury is None else self.treasury


def settings(game: Game) -> list[Setting]:
    """Describe each setting."""
    return [
        Setting(Number("max_budget", 'Most U" one army may cost', 1, LARGEST_BUDGET, examples=("5", "10", "20", "50"))),
        Setting(
            Number("battles", "Battles that each player expects to fight", 2, 100, examples=("2", "5", "8")),
            applies="never",
        ),
        Setting(
            Number("treasury", 'Starting U" (auto: max_budget × (battles − 1))', 1, 1_000_000, examples=("10", "100")),
            {"auto": None, "off": None},
            "never",
        ),
        Setting(
            Text("first_offensive", "Who has the offence first", suggestions=list(game.by_name())),
            {"rolled": None},
            "never",
        ),
        Setting(Number("end_rounds", "End after this many rounds", 1, 999, examples=("4", "8", "12")), OFF, "at once"),
        Setting(Flag("end_last_standing", "End when only one faction has land"), applies="at once"),
        Setting(Flag("end_on_invasion", "End on a successful Invasion"), applies="at once"),
        Setting(
            Number("end_territories", "End when somebody has this many territories", 2, 999, examples=("3", "5")),
            OFF,
            "at once",
        ),
        Setting(
            Number("end_empty_treasuries", "End when this many treasuries are empty", 1, 24, examples=("1", "2")),
            {**OFF, "on": 1},
            "at once",
        ),
        Setting(Flag("invasion_fee", 'An invader pays U" equal to their territories')),
        Setting(Pick("defence_bonus", "What a successful defence earns", DEFENCE_BONUSES)),
        Setting(Flag("offensive_may_bid", "The Offensive Player may bid on an Escapade")),
        Setting(Flag("escapade_territory", "Winning an Escapade gives a territory")),
        Setting(Number("loot_value", 'U" for each Loot converted', 0, 100, examples=("1", "2"))),
    ]
