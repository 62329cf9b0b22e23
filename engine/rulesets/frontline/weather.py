"""The weather chart, and how far it lets each class of army go."""

from typing import NamedTuple

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.rulesets.frontline.rosters import SPEED
from engine.rulesets.frontline.state import FrontlineGame
from engine.wording import count

WHOLE_BATTLE = 99


class Pace(NamedTuple):
    """An army moves `best` territories on a d6 of `needs` or more, and `otherwise` if not."""

    best: int
    needs: int = 1
    otherwise: int = 0

    @property
    def sure(self) -> int:
        """How far it goes whatever the die."""
        return self.best if self.needs == 1 else self.otherwise

    def __str__(self) -> str:
        if self.needs == 1:
            return f"moves {self.best}" if self.best else "cannot move"
        return f"moves {self.best} on a {self.needs}+, otherwise {self.otherwise or 'stays put'}"


class Weather(NamedTuple):
    """A row of the chart. `night` counts the turns of Night Fight."""

    sign: str
    name: str
    infantry: Pace
    mechanized: Pace
    airborne: Pace
    night: int = 0
    deep_strike: bool = True

    def pace(self, army_class: str) -> Pace:
        pace: Pace = getattr(self, army_class)
        return pace

    def __str__(self) -> str:
        return f"{self.sign} {self.name}"


# fmt: off
CHART = (
    #                                           Infantry       Mechanized     Airborne       Night Fight, Deep Strike
    Weather("☀️", "Clear skies",                Pace(1),       Pace(2),       Pace(3)),
    Weather("🌦️", "Light Rain",                 Pace(1),       Pace(2),       Pace(3, 3, 1)),
    Weather("🌧️", "Heavy Rain",                 Pace(1),       Pace(2, 4, 1), Pace(3, 5, 1), 1),
    Weather("⛈️", "Severe Thunderstorm",        Pace(1),       Pace(2, 5, 1), Pace(1)),
    Weather("🌫️", "Heavy Fog",                  Pace(1),       Pace(2, 5, 1), Pace(1),       2),
    Weather("🌪️", "Tropical/Winter/Sand Storm", Pace(1, 4, 0), Pace(2, 6, 1), Pace(1, 4, 0), 4,            False),
    Weather("☄️", "Apocalyptic Weather",        Pace(1, 6, 0), Pace(1, 5, 0), Pace(0),       WHOLE_BATTLE, False),
)
# fmt: on


def roll(game: FrontlineGame, effects: Effects) -> str:
    """Roll the week's weather, and return the dice in words."""
    first = effects.roll("weather", "week", EVERYONE)
    game.weather = effects.roll("weather", "week", EVERYONE, index=1) if first >= 5 else 0
    return f"rolled {first}, then {game.weather}" if game.weather else f"rolled {first}"


def on_the_march(weather: Weather) -> list[str]:
    return [f"{name.capitalize()} {weather.pace(name)}." for name in SPEED]


def in_battle(weather: Weather) -> list[str]:
    turns = {1: "the first turn", WHOLE_BATTLE: "the whole battle"}.get(weather.night)
    night = f"Night Fight for {turns or 'the first ' + count(weather.night, 'turn')}."
    return [night] * bool(weather.night) + ["No Deep Strike."] * (not weather.deep_strike)
