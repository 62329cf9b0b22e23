"""What the players agree on before they start."""

from engine.fields import Flag, Number
from engine.game import Game
from engine.settings import TABLE_DICE, CommonSettings, Setting


class Settings(CommonSettings):
    """Every value is saved, so that a later change of defaults leaves running campaigns alone."""

    starting_pool: int = 50
    nation_cmd: int = 9
    rounds: int = 12
    open_war: bool = True
    warcasters: int | None = None
    map_share: int = 5
    starting_locations: int = 3
    table_dice: bool = False


SETTINGS = (
    Setting(
        Number(
            "starting_pool", "Points for each nation that enters the war (house)", 0, 10_000, examples=("50", "100")
        ),
        applies="at once",
    ),
    Setting(
        Number("nation_cmd", "The CMD of nations and their military locations (house)", 2, 12, examples=("7", "9"))
    ),
    Setting(Number("rounds", "End after this many rounds (house)", 1, 999, examples=("6", "12")), applies="at once"),
    Setting(Flag("open_war", "Open War changes income after the first attack")),
    Setting(
        Number("warcasters", "Warcasters per nation (auto: the map's locations ÷ 4)", 1, 125, examples=("1", "3")),
        {"auto": None},
    ),
    Setting(
        Number("map_share", "Locations per nation on a generated map (house)", 4, 60, examples=("4", "5")),
        applies="never",
    ),
    Setting(
        Number("starting_locations", "How many of those it starts with (house)", 1, 60, examples=("1", "3", "5")),
        applies="never",
    ),
    TABLE_DICE,
)


def settings(game: Game) -> tuple[Setting, ...]:
    """Describe each setting."""
    return SETTINGS
