"""What the warlords agree on before they start."""

from engine.fields import Flag, Number
from engine.game import Game
from engine.settings import CommonSettings, Setting


class Settings(CommonSettings):
    """Every value is saved, so that a later change of defaults leaves running campaigns alone."""

    victory_points: int = 750
    starting_points: int = 750
    basic_income: int = 100
    corruption: int = 25
    vehicle_limit: int = 5
    last_battle: int | None = None
    skills_before_income: bool = True
    gift_tax: bool = False


def settings(game: Game) -> list[Setting]:
    """Describe each setting."""
    return [
        Setting(
            Number("victory_points", "Objective value that wins", 1, 1_000_000, examples=("250", "500", "750")),
            applies="at once",
        ),
        Setting(
            Number("starting_points", "Points that a new warlord starts with", 0, 1_000_000, examples=("500", "750")),
            applies="at once",
        ),
        Setting(Number("basic_income", "Basic Income after each battle", 0, 100_000, examples=("50", "100"))),
        Setting(Number("corruption", "Per cent of savings lost after a battle", 0, 100, examples=("0", "10", "25"))),
        Setting(Number("vehicle_limit", "Most vehicles of one type", 1, 999, examples=("3", "5", "10"))),
        Setting(
            Number("last_battle", "After this battle, most objective value wins", 1, 999, examples=("6", "10")),
            {"off": None, "0": None},
            "at once",
        ),
        Setting(Flag("skills_before_income", "A new skill pays at once, not from the next battle")),
        Setting(Flag("gift_tax", "Gifts in transit suffer corruption")),
    ]
