"""Everything that can be asked of a Numbers' Game campaign."""

from engine.game import Command, Correction, OpenCommand, Plan, Query
from engine.hearing import Response
from engine.rulesets.numbers.state import BUILD, CHILL_OUT, EXTORT, FIGHT_CALAMITY, INVESTIGATE, MOBILISE, SUPPRESS_RIOT

IN_BULK = {
    "suppress_riot": SUPPRESS_RIOT,
    "fight_calamity": FIGHT_CALAMITY,
    "extort": EXTORT,
    "chill_out": CHILL_OUT,
    "mobilise": MOBILISE,
    "build": BUILD,
    "investigate": INVESTIGATE,
}
"""The order that each of Queue's lists gives."""


class Allocate(Command, frozen=True):
    """Negative points take back some that were added in this step."""

    location: str
    points: int


class AllocateAll(OpenCommand, frozen=True):
    """Add points at several locations, and finish the step. A large nation first says `where`."""

    where: tuple[str, ...] = ()


class Spread(Command, frozen=True):
    """Share the pool evenly among my locations, and finish the step."""


class Enlist(Command, frozen=True):
    """Add a character, or change the one called `name` or `replaces`. Stats left out stay as they are.

    `profile` gives SPD, MAT, DEF and ARM in one text, so that a whole Warcaster fits in one form.
    One that is `new` changes nobody.
    """

    name: str = ""
    warcaster: bool | None = None
    replaces: str | None = None
    spd: int | None = None
    mat: int | None = None
    defence: int | None = None
    arm: int | None = None
    hp: int | None = None
    cmd: int | None = None
    warjack_points: int | None = None
    profile: str = ""
    new: bool | None = None


class Dismiss(Command, frozen=True):
    character: str


class Deploy(Command, frozen=True):
    characters: tuple[str, ...]
    location: str


class GiveOrder(Plan, frozen=True):
    """One order, which is played at once if the Activation is waiting for it, and otherwise queued."""

    location: str
    order: str = ""
    to: str | None = None
    points: int | None = None
    characters: tuple[str, ...] = ()
    feature: str = ""
    dice: str = ""


class March(GiveOrder, frozen=True):
    """A move, by its own button. So a typed order has only one form to start from.

    A `route` names both ends, in place of `location` and `to`.
    """

    location: str = ""
    route: str = ""


class Queue(Plan, frozen=True):
    """Orders for many locations at once. With `clear`, they replace the whole queue.

    A form's lists are `whole`, so an order that is left off them is taken back. Typed ones add to the queue.
    """

    suppress_riot: tuple[str, ...] = ()
    fight_calamity: tuple[str, ...] = ()
    extort: tuple[str, ...] = ()
    chill_out: tuple[str, ...] = ()
    mobilise: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    investigate: tuple[str, ...] = ()
    clear: bool = False
    whole: bool | None = None


class QueueAndFinish(Queue, frozen=True):
    """The same lists, which may all be empty, and then Done."""


class Done(Plan, frozen=True):
    """Finish the open step. Locations with nothing queued take no order, unless `by_turns` has the bot ask."""

    by_turns: bool = False


class React(Command, frozen=True):
    reaction: str
    to: str | None = None
    dice: str = ""


class Result(Command, frozen=True):
    destroyed: int | None = None
    survivors: int | None = None
    fallen: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    dice: str = ""
    stationary: tuple[str, ...] = ()
    grievous: tuple[str, ...] = ()
    overpowered: tuple[str, ...] = ()


class Agree(Response, frozen=True):
    pass


class Dispute(Response, frozen=True):
    pass


class Casualty(Command, frozen=True):
    """Roll, owning up to what the result left out. `power`, the weapon's P&S, can stand in for `overpowered`."""

    stationary: bool = False
    grievous: bool = False
    overpowered: bool = False
    power: int | None = None
    dice: str = ""


class Ransom(Command, frozen=True):
    pay: bool


class ThrowCheck(Command, frozen=True):
    """Dice from the table for a location's check in the coming Maintenance."""

    location: str
    dice: str


class Inspect(Query, frozen=True):
    location: str


class Briefing(Query, frozen=True):
    pass


class Calamity(Command, frozen=True):
    location: str
    what: str


class PlaceSecret(Command, frozen=True):
    location: str
    secret: str


class AlterLocation(Correction, frozen=True):
    location: str
    change: str
    value: str


class AlterCharacter(Correction, frozen=True):
    faction: str
    character: str
    change: str
    location: str | None = None
    value: str = ""


class SetOpenWar(Correction, frozen=True):
    step: int
