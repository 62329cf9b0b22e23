"""Everything that can be asked of a Brush War campaign."""

from typing import Literal

from engine.game import Command, Correction, OpenCommand, Query
from engine.names import key
from engine.typed import NOTHING

Names = str | tuple[str, ...]
"""One name where a form allows no more, or else several."""


def each(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names


def named(names: Names) -> list[str]:
    """Return each name, but for a `none` that stands for no name at all."""
    return [name for name in each(names) if key(name) not in NOTHING]


class Buy(Command, frozen=True):
    """Replace the list and send it. `rows` come from a sheet, as names and quantities."""

    units: str = ""
    rows: tuple[tuple[str, int | None], ...] = ()


class Basket(Command, frozen=True):
    """Set how many of one unit are on the list. `category` only narrows a long menu."""

    unit: str
    quantity: int = 1
    category: str = ""


class FillList(OpenCommand, frozen=True):
    """Put these kinds of unit on the list in place of others, each in the number that its answer gives."""

    units: tuple[str, ...] = ()
    category: str = ""


class SendList(Command, frozen=True):
    """Send the list as it stands, even empty."""


class Give(Command, frozen=True):
    to: str
    points: int


class Transfer(Command, frozen=True):
    vassal: str
    points: int
    automatic: bool = False


class PlaceHq(Command, frozen=True):
    objective: str


class RemoveObstacles(Command, frozen=True):
    units: tuple[str, ...] = ()
    note: str = ""


class Propose(Command, frozen=True):
    partner: str
    terms: str


class Reply(Command, frozen=True):
    """Accept an agreement, or else decline, withdraw or break it. `number` counts those between the two."""

    partner: str
    answer: Literal["accept", "end"]
    number: int | None = None


class TakeBriefing(Command, frozen=True):
    """The coordinator's look at every force, to build the scenario."""


class ReportBattle(OpenCommand, frozen=True):
    """Replace the whole report, and file it. Its answers say what each faction did and suffered."""

    looted: tuple[str, ...] = ()
    early: bool = False


class ReportObjectives(Command, frozen=True):
    """Add to what a faction captured or, if these are the `whole` of it, replace that."""

    faction: str
    taken: tuple[str, ...] = ()
    looted: tuple[str, ...] = ()
    whole: bool = False


class ReportHq(Command, frozen=True):
    warlord: str
    by: str = ""


class StrikeHq(Command, frozen=True):
    """Take a destroyed HQ out of the report."""

    warlord: str


class ClearReport(Command, frozen=True):
    """Start the battle report again."""


class FileReport(Command, frozen=True):
    """Report the result. A faction that has forfeited is absent, unless it is among those who `fought`."""

    full_hour: bool = True
    absent: Names = ()
    fought: Names = ()


class Losses(Command, frozen=True):
    """A commander's own account of the battle."""

    units: tuple[str, ...] = ()
    kills: int = 0
    personnel: int = 0


class WaiveLosses(Command, frozen=True):
    """The coordinator goes on without the losses that are still owed."""


class Vouch(Command, frozen=True):
    """The coordinator's word on whose own figures are true."""

    factions: Names = ()


class Fate(Command, frozen=True):
    choice: Literal["confederate", "refuse"]
    overlord: str = ""


class Judge(Command, frozen=True):
    """The coordinator's word on an absent vassal."""

    vassal: str
    verdict: Literal["spare", "eliminate"]


class Withdraw(Command, frozen=True):
    """A vassal leaves the war."""


class Claim(Command, frozen=True):
    titles: Names = ()


class Learn(Command, frozen=True):
    """Skills to raise by one, two or three levels. With none, points are saved and a wound takes the newest levels."""

    once: Names = ()
    twice: Names = ()
    thrice: Names = ()


class Forget(Learn, frozen=True):
    """Skills that a wound lowers by one, two or three levels."""


class Shop(Query, frozen=True):
    category: str = ""


class Forces(Query, frozen=True):
    """One's own inventory, free units and list."""


class Card(Query, frozen=True):
    faction: str = ""


class SetOwner(Correction, frozen=True):
    objectives: tuple[str, ...]
    owner: str


class AdjustUnits(Correction, frozen=True):
    faction: str
    units: str
    remove: bool = False


class SetSkill(Correction, frozen=True):
    faction: str
    skill: str
    level: int


class SetTitle(Correction, frozen=True):
    title: str
    holder: str


class SetAllegiance(Correction, frozen=True):
    faction: str
    allegiance: str


class SetHq(Correction, frozen=True):
    faction: str
    objective: str
