"""Everything that can be asked of a Battlefields campaign."""

from engine.game import Command, Correction, Query
from engine.hearing import Response


class NameHeadquarters(Command, frozen=True):
    """Name the starting Headquarters and its Campaign Leader. What is left out stays as it is."""

    name: str | None = None
    leader: str | None = None
    rank: str | None = None


class Assault(Command, frozen=True):
    target: str


class Escapade(Command, frozen=True):
    target: str
    hero: str | None = None


class Quest(Command, frozen=True):
    name: str
    defender: str
    hero: str | None = None
    loot: float | None = None


class Pass(Command, frozen=True):
    """Leave the Offensive unused, or call the attack off before the battle."""


class Deploy(Command, frozen=True):
    """`some` overrides the numbers in `units`, and `edge` rushes units that could have been in the garrison."""

    units: tuple[str, ...] = ()
    some: str = ""
    edge: tuple[str, ...] = ()
    hero: str | None = None


class SendAll(Command, frozen=True):
    """Field every unit up to a Size, which is what that costs, with any garrison."""

    size: int


class Garrison(Command, frozen=True):
    """Field every unit that the Fortification takes, and rush none."""


class Result(Command, frozen=True):
    """A battle report. What it leaves out is intact, and bricks left out follow from the casualties."""

    winner: str = ""
    attackers: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    plunder: tuple[str, ...] = ()
    attacker_glory: int | None = None
    attacker_sacrifice: int | None = None
    defender_glory: int | None = None
    defender_sacrifice: int | None = None
    attackers_damaged: tuple[str, ...] = ()
    defenders_damaged: tuple[str, ...] = ()


class Agree(Response, frozen=True):
    pass


class Dispute(Response, frozen=True):
    pass


class NewFacility(Command, frozen=True, kw_only=True):
    """A Facility, picked as a `suggestion` or typed. A known one needs no resource, and a known resource no kind."""

    suggestion: str = ""
    facility: str = ""
    resource: str = ""
    kind: str = ""


class Introduce(NewFacility, frozen=True):
    name: str


class Produce(NewFacility, frozen=True):
    card: str


class BuildWalls(Command, frozen=True):
    card: str
    material: str = ""
    weight: float | None = None


class Fortify(BuildWalls, frozen=True):
    pass


class Refound(Command, frozen=True):
    card: str


class Promote(Command, frozen=True):
    name: str


class Recruit(Command, frozen=True):
    """More of a unit that the faction has had, or plain minifigs."""

    unit: str
    number: int = 1


class Design(Command, frozen=True):
    """New units. Given only a name that the faction has used, it recruits more of those."""

    name: str
    number: int = 1
    value: float | None = None
    size: int | None = None
    needs: tuple[str, ...] = ()


class Upgrade(Command, frozen=True):
    """Refit, retrain or downgrade units. What is left out stays as it is."""

    unit: str
    number: int = 1
    name: str | None = None
    value: float | None = None
    size: int | None = None
    needs: tuple[str, ...] = ()


class Repair(Command, frozen=True):
    unit: str
    number: int = 1
    inches: float | None = None


class Disband(Command, frozen=True):
    unit: str
    number: int = 1


class Give(Command, frozen=True):
    unit: str
    to: str
    number: int = 1


class Release(Command, frozen=True):
    """Send a faction's captive Campaign Leader home."""

    faction: str


class TakeBack(Command, frozen=True):
    """Take back a purchase and those after it. None means the last."""

    purchase: str | None = None


class Done(Command, frozen=True):
    pass


class ShowCard(Query, frozen=True):
    """One card or one faction's. None means the viewer's."""

    name: str | None = None


class ShowArmy(Query, frozen=True):
    faction: str | None = None


class ShowResources(Query, frozen=True):
    faction: str | None = None


class ShowSheet(Query, frozen=True):
    pass


class SetOffensive(Correction, frozen=True):
    faction: str


class SetAlert(Correction, frozen=True):
    level: int


class GrantCard(Correction, frozen=True):
    faction: str
    name: str


class GrantFacility(Correction, frozen=True):
    card: str
    facility: str
    resource: str = ""
    kind: str = ""


class AlterCard(Correction, frozen=True):
    card: str
    change: str
    value: str = ""


class GrantUnits(Correction, frozen=True):
    faction: str
    name: str
    number: int = 1
    value: float | None = None
    size: int | None = None
    needs: str = ""


class AlterUnits(Correction, frozen=True):
    faction: str
    unit: str
    change: str
    value: str = ""


class AlterLeader(Correction, frozen=True):
    faction: str
    change: str
    value: str = ""


class SetLoot(Correction, frozen=True):
    faction: str
    resource: str
    items: int
