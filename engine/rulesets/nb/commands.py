"""Everything that can be asked of an NB campaign."""

from engine.game import Command, Correction, FactionId
from engine.hearing import Response
from engine.rulesets.nb.state import UnitKind


class NameHero(Command, frozen=True):
    name: str
    cost: int | None = None


class AddUnit(Command, frozen=True):
    kind: UnitKind
    name: str
    cost: int | None = None
    size: int | None = None


class RemoveUnit(Command, frozen=True):
    unit: str


class AgreeToUnits(Command, frozen=True):
    """Agree to the starting units of every rival."""


class Invade(Command, frozen=True):
    target: str
    budget: int | None = None


class Bid(Command, frozen=True):
    bennies: int


class Pass(Command, frozen=True):
    """The harmless answer to the open step: no declaration, stay out, or convert my Loot."""

    by_default: bool = False


class Attack(Command, frozen=True):
    target: str


class Handover(Command, frozen=True):
    to: str


class Battlefield(Command, frozen=True):
    budget: int | None = None
    fortification: str | None = None


class FieldArmy(Command, frozen=True):
    """Without a `cost`, one that `fills_up` spends on ordinary units all that it can beside the Reserve's.

    A host whose budget is already set can give the battlefield's `fortification` with it.
    """

    cost: int | None = None
    largest: int = 1
    reserve: tuple[str, ...] = ()
    loot: int = 0
    fills_up: bool = True
    fortification: str | None = None


class Result(Command, frozen=True):
    winner: str
    allies: tuple[str, ...] = ()


class Agree(Response, frozen=True):
    pass


class Dispute(Response, frozen=True):
    pass


class Count(Command, frozen=True):
    """A tally. It also agrees to `result`, as Agree does; 0 agrees to nothing."""

    survivors: int | None
    bennies: int | None = None
    loot: int = 0
    casualties: tuple[str, ...] = ()
    prizes: str = ""
    result: int | None = None
    by_default: bool = False


class ResultWithTally(Count, frozen=True, kw_only=True):
    """A report of who won, alone or as allies, and the reporter's own tally."""

    winners: str | tuple[str, ...]


class Allow(Command, frozen=True):
    """Let an opponent's unusual figures count. A typed command means the only claim that there is."""

    faction: FactionId | None = None


class Refuse(Command, frozen=True):
    faction: FactionId | None = None
    by_default: bool = False


class Wisg(Command, frozen=True):
    about: str
    rivals: tuple[str, ...] = ()
    dice: str = ""


class Train(Command, frozen=True):
    specialty: str
    number: int = 1
    cost: int | None = None


class Retrain(Command, frozen=True):
    unit: str
    specialty: str
    cost: int | None = None


class Promote(Command, frozen=True):
    unit: str
    name: str | None = None
    cost: int | None = None


class Revive(Command, frozen=True):
    unit: str


class Repair(Command, frozen=True):
    unit: str
    inches: int = 1


class Enlarge(Command, frozen=True):
    unit: str
    inches: int = 1
    cost: int | None = None


class OfferTrade(Command, frozen=True):
    partner: str
    give: str = ""
    want: str = ""


class AcceptTrade(Command, frozen=True):
    """A button names the offer by its number, and a typed command by the other party."""

    offer: int | None = None
    partner: str | None = None


class CancelTrade(AcceptTrade, frozen=True):
    """Decline an offer, or withdraw one's own."""


class SetOffensive(Correction, frozen=True):
    faction: str


class GrantUnit(Correction, frozen=True):
    faction: str
    kind: str
    name: str
    cost: int | None = None
    size: int | None = None


class AlterUnit(Correction, frozen=True):
    faction: str
    unit: str
    change: str
    value: str = ""


class SetEscapadeBan(Correction, frozen=True):
    banned: bool
