"""Everything that can be asked of a Frontline campaign.

An `army` or a `battle` is a name as typed, a number from a button, or None for the only one that could be meant.
"""

from engine.game import Command, Correction, LedgerQuery, Plan, Query
from engine.hearing import Response
from engine.sheets import Row

Named = str | int | None


class BySlot(Command, frozen=True, kw_only=True):
    """Points in each slot, for an army without a roster."""

    hq: int = 0
    elites: int = 0
    troops: int = 0
    fast_attack: int = 0
    heavy_support: int = 0


class Forces(BySlot, frozen=True, kw_only=True):
    """Units as typed or as rows of a sheet, or points per slot with the `kind` of army."""

    units: str = ""
    rows: tuple[Row, ...] = ()
    kind: str = ""


class ChooseSide(Command, frozen=True):
    side: str


class Muster(Forces, frozen=True):
    """Give an army its roster or its name. A `kind` alone takes that class's ready roster."""

    army: Named = None
    name: str = ""


class AddArmy(Command, frozen=True):
    kind: str
    name: str = ""


class DropArmy(Command, frozen=True):
    army: Named = None


class Move(Command, frozen=True):
    to: str
    via: tuple[str, ...] = ()
    army: Named = None
    dice: str = ""


class DigIn(Command, frozen=True):
    army: Named = None
    dice: str = ""


class Reinforce(Forces, frozen=True):
    replace: tuple[str, ...] = ()
    army: Named = None


class ClearZone(Command, frozen=True):
    """Clear an LZ, or expand the one that is there."""

    army: Named = None


class Hold(Command, frozen=True):
    army: Named = None


class HoldTheRest(Command, frozen=True):
    """Hold with every army that has no order or, with no army, raise none this week."""


class Raise(Forces, frozen=True):
    base: str = ""
    name: str = ""


class Bonus(Plan, frozen=True):
    bonus: str
    battle: Named = None


class Bombard(Command, frozen=True):
    units: int
    dice: str = ""
    battle: Named = None


class Deploy(Command, frozen=True):
    army: Named = None
    dice: str = ""


class Result(Command, frozen=True):
    winner: str
    battle: Named = None


class Agree(Response, frozen=True):
    battle: Named = None


class Dispute(Response, frozen=True):
    battle: Named = None


class Defer(Command, frozen=True):
    battle: Named = None


class Losses(BySlot, frozen=True):
    destroyed: tuple[str, ...] = ()
    immobilized: tuple[str, ...] = ()
    stunned: tuple[str, ...] = ()
    fired: str = ""
    army: Named = None


class ResultWithLosses(Losses, frozen=True, kw_only=True):
    """A report of who won an army's battle, and that army's losses in it."""

    winner: str


class AgreeWithLosses(Losses, frozen=True, kw_only=True):
    """An agreement to the report that `result` numbers, and an army's losses in that battle."""

    result: int


class Retreat(Command, frozen=True):
    to: str
    army: Named = None


class ShowOrders(Query, frozen=True):
    around: str | None = None


class ShowArmy(Query, frozen=True):
    army: Named = None


class ShowReserve(LedgerQuery, frozen=True):
    pass


class ShowWeather(Query, frozen=True):
    pass


class ShowBriefing(Query, frozen=True):
    battle: Named = None


class AssignSide(Correction, frozen=True):
    faction: str | int
    side: str


class SetOwner(Correction, frozen=True):
    place: str
    side: str


class SetWorks(Correction, frozen=True):
    place: str
    obstacles: str = ""
    bunkers: int = 0


class SetZone(Correction, frozen=True):
    place: str
    zone: str


class SetWeather(Correction, frozen=True):
    weather: str


class AdjustReserve(Correction, frozen=True):
    side: str
    slot: str
    amount: int


class PlaceArmy(Correction, frozen=True):
    army: str
    place: str


class SetCutOff(Correction, frozen=True):
    army: str
    weeks: int


class GrantArmy(Correction, frozen=True):
    faction: str
    kind: str
    place: str


class RemoveArmy(Correction, frozen=True):
    army: str


class AlterRoster(Correction, frozen=True):
    army: str
    add: str = ""
    remove: str = ""
    repair: bool = False
