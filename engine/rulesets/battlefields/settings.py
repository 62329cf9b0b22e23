"""What the players agree on before they start."""

import re

from engine.fields import Number, Text
from engine.game import SETUP, Game
from engine.names import key
from engine.refusal import Unreadable
from engine.settings import CommonSettings, Setting
from engine.wording import quoted

HEAVIEST = 5
USUAL_ROUNDS = 10
OFF = {"off": None, "0": None}


class Settings(CommonSettings):
    """Every value is saved, so that a later change of defaults leaves running campaigns alone."""

    scope: int = 2
    budget: int = 30
    starting_glory: int = 2
    starting_sacrifice: int = 2
    alert: int = 1
    alert_every: int | None = 2
    rounds: int | None = USUAL_ROUNDS
    material_cap: int = 3
    material_caps: str | None = None

    def cap(self, material: str) -> int:
        """Return the highest Weight that a material can reach."""
        return _read_caps(self.material_caps or "").get(key(material), self.material_cap)


class Caps(Text, frozen=True):
    """Materials, each with its highest Weight."""

    def read(self, text: str) -> str:
        _read_caps(text)
        return text


def settings(game: Game) -> list[Setting]:
    """Describe each setting."""
    caps = Caps("material_caps", "Materials with a cap of their own", 300, examples=("Wood 2, Steel 4",))
    whose = "" if game.step == SETUP else ", for factions that join later"
    endowment = [
        Number("scope", f"The starting Headquarters' Fortification{whose}", 1, 4, examples=("1", "3", "4")),
        Number("budget", f'Starting Budget in U"{whose} (house rule)', 1, 10_000, examples=("15", "30", "60")),
        Number("starting_glory", f"Starting Glory{whose} (house rule)", 0, 999, examples=("2", "6")),
        Number("starting_sacrifice", f"Starting Sacrifice{whose} (house rule)", 0, 999, examples=("2", "6")),
    ]
    alert = Number("alert", "The Alert level in round 1 (house rule)", 1, 50, examples=("1", "2", "4"))
    return [
        *(Setting(field, applies="at once") for field in endowment),
        Setting(alert, applies="never"),
        Setting(Number("alert_every", "Rounds between rises of Alert (house rule)", 1, 99, examples=("1", "3")), OFF),
        Setting(
            Number("rounds", "End after this many rounds (house rule)", 1, 999, examples=("6", "10")), OFF, "at once"
        ),
        Setting(Number("material_cap", "The highest Weight of a material", 1, HEAVIEST, examples=("2", "3", "4"))),
        Setting(caps, {"none": None}),
    ]


def _read_caps(text: str) -> dict[str, int]:
    caps = {}
    for item in filter(None, map(str.strip, text.split(","))):
        if not (match := re.fullmatch(rf"(.+)[ :=]([1-{HEAVIEST}])", item)):
            raise Unreadable(
                f"{quoted(item)} is not a material and a Weight from 1 to {HEAVIEST}. Try Wood 2, Steel 4."
            )
        caps[key(match[1])] = int(match[2])
    return caps
