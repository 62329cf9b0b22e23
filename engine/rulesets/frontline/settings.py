"""What the players agree on before they start."""

from typing import Literal

from engine.fields import Flag, Number, Pick
from engine.game import SETUP, Game
from engine.maps.graph import MOST_PLACES
from engine.settings import TABLE_DICE, CommonSettings, Setting

MOST_SIDES = 6
MOST_POINTS = 100_000
SUPPLY = {"neighbour": "Any other friendly territory", "base": "One of the side's bases"}


class Settings(CommonSettings):
    """Every value is saved, so that a later change of defaults leaves running campaigns alone."""

    army_points: int = 1500
    weeks: int = 10
    supply: Literal["neighbour", "base"] = "neighbour"
    city_yield: int = 500
    factory_yield: int = 500
    table_dice: bool = False
    weather: bool = True
    sides: int = 2
    map_size: int | None = None


def settings(game: Game) -> list[Setting]:
    """Describe each setting. Those that shape the map go once it is drawn."""
    lasting = [
        Setting(Number("army_points", "Most points in one army", 100, MOST_POINTS, examples=("1000", "1500", "2000"))),
        Setting(
            Number("weeks", "Weeks that the campaign lasts", 1, 999, examples=("6", "10", "16")), applies="at once"
        ),
        Setting(Pick("supply", "What a line of communication must reach", SUPPLY)),
        Setting(Number("city_yield", "Troops from a city each week", 0, MOST_POINTS, examples=("250", "500"))),
        Setting(
            Number("factory_yield", "Heavy Support from a factory each week", 0, MOST_POINTS, examples=("250", "500"))
        ),
        Setting(Flag("weather", "Weather is rolled each week")),
        TABLE_DICE,
    ]
    if game.step != SETUP or "map" in game.shelf:
        return lasting
    size = Number("map_size", "Territories on a generated map", 7, MOST_PLACES, examples=("20", "40", "75"))
    return [
        *lasting,
        Setting(Number("sides", "Sides in the war", 2, MOST_SIDES, examples=("2", "3", "4", "6"))),
        Setting(size, {"auto": None}),
    ]
