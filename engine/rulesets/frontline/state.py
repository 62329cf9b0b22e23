"""The state of a Frontline campaign."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct, field

from engine.colours import COLOURS
from engine.forfeits import AcceptForfeit
from engine.game import COORDINATOR, Command, FactionId, Game
from engine.hearing import Claim
from engine.ledger import Figure
from engine.rulesets.frontline.commands import Result
from engine.rulesets.frontline.settings import Settings
from engine.rulesets.frontline.theatre import Theatre
from engine.wording import listed

PLANNING = "Planning"
ACTION = "Action"

STRONGPOINTS = Figure("strongpoints", "strongpoint", "strongpoints", counts="owners on the map", decides=1)
TERRITORIES = Figure("territories", "territory", "territories", counts="owners on the map", decides=2)
VICTORIES = Figure("victories", "victory", "victories")

SideId = int
ArmyId = int
NOBODY: SideId = 0
"""The owner of a neutral territory, and the winner of a draw."""

Damage = Literal["", "stunned", "immobilized"]


class Unit(Struct, array_like=True, gc=False):
    """A line of a roster. `spent` counts the rounds of its limited `ammunition` that are gone."""

    name: str
    points: int
    slot: str
    moves: str = "foot"
    heavy_weapons: int = 0
    ammunition: int = 0
    spent: int = 0
    damage: Damage = ""


class Order(Struct, omit_defaults=True):
    """An army's sealed order. A move's `path` leaves out where it starts."""

    kind: Literal["hold", "move", "dig in", "reinforce", "clear", "expand"]
    path: list[str] = []
    units: list[Unit] = []


class Draft(Struct, omit_defaults=True):
    """An army that is not yet on the map: a roster of its own, or the `ready` one of a class."""

    name: str
    units: list[Unit] = []
    pooled: str = ""
    ready: str = ""
    place: str = ""


class Army(Struct, omit_defaults=True):
    """An army on the map."""

    number: ArmyId
    name: str
    commander: FactionId
    side: SideId
    place: str
    units: list[Unit]
    pooled: str = ""
    """The class of an army that is given as points per slot. Each of its units is then a whole slot."""
    lost: list[Unit] = []
    cut_off: int = 0
    order: Order | None = None
    route: list[str] = []
    """Where it has been this week, from where it began."""
    came_from: str = ""

    @property
    def points(self) -> int:
        total = 0
        for unit in self.units:
            total += unit.points
        return total


class Works(Struct, omit_defaults=True):
    """What has been dug in a territory: lengths of obstacle in inches, and bunkers."""

    obstacles: list[int] = []
    bunkers: int = 0


class Tally(Struct, omit_defaults=True):
    """What a battle cost an army: points lost, damage and rounds fired, each by the unit's name."""

    points: dict[str, int] = {}
    damage: dict[str, Damage] = {}
    fired: dict[str, int] = {}


class Outcome(Claim):
    """A report of who won."""

    winner: SideId


class Battle(Struct, omit_defaults=True):
    """The battle for one territory. Without a defender it is a meeting engagement."""

    number: int
    place: str
    defender: SideId = NOBODY
    armies: list[ArmyId] = []
    sides: list[SideId] = []
    """Those with an army that has not forfeited."""
    forfeited: list[ArmyId] = []
    picks: dict[SideId, str] = {}
    """Sealed bonuses, which move to `bonuses` when every side has chosen."""
    bonuses: dict[SideId, str] = {}
    bombardment: str = ""
    deployed: list[ArmyId] = []
    outcome: Outcome | None = None
    reports: int = 0
    unfought: Literal["", "forfeit", "void"] = ""
    deferring: list[FactionId] = []
    waited: bool = False
    """Whether it is left over from an earlier week."""
    tallies: dict[ArmyId, Tally] = {}
    retreats: dict[ArmyId, str] = {}

    @property
    def title(self) -> str:
        return f"the battle of {self.place}"

    @property
    def disputed(self) -> bool:
        return bool(self.outcome and self.outcome.disputers)

    @property
    def winner(self) -> SideId | None:
        """The winner as things stand: by the verdict, or by a report that nobody has disputed."""
        return self.outcome.winner if self.outcome and not self.disputed else None

    @property
    def verdict(self) -> SideId | None:
        """The winner, once every side agrees or the coordinator has settled it."""
        return self.winner if self.outcome and (self.outcome.settled or self.backers >= set(self.sides)) else None

    @property
    def backers(self) -> set[SideId]:
        """The sides that have made or confirmed its report."""
        return self.outcome.backers if self.outcome else set()

    def end_unfought(self, how: Literal["forfeit", "void"], winner: SideId) -> None:
        self.outcome, self.unfought = Outcome(winner, reporter=COORDINATOR), how


class FrontlineGame(Game, kw_only=True):
    """A Frontline campaign."""

    round_name: ClassVar[str] = "Week"

    settings: Settings = field(default_factory=Settings)
    wishes: dict[FactionId, str] = {}
    """The side that each commander without one would like. A wish opens none of that side's secrets."""
    drafts: dict[FactionId, list[Draft]] = {}
    owners: dict[str, SideId] = {}
    works: dict[str, Works] = {}
    landing_zones: dict[str, int] = {}
    """The points that each can bring in a week."""
    armies: dict[ArmyId, Army] = {}
    armies_raised: int = 0
    levies: dict[FactionId, Draft | None] = {}
    """The sealed answers of commanders without an army. None is a choice to wait."""
    weather: int = 0
    battles: dict[str, Battle] = {}
    battles_begun: int = 0

    @property
    def theatre(self) -> Theatre:
        return self.shelved("map", Theatre)

    @property
    def closes_on_secrets(self) -> bool:
        return self.sealed or any(battle.picks for battle in self.battles.values())

    def seals(self, kind: type[Command]) -> bool:
        """The answer to a forfeit is public, even in Planning, so a frozen side can still give it."""
        return super().seals(kind) and kind not in (Result, AcceptForfeit)

    def owner(self, place: str) -> SideId:
        return self.owners.get(place, NOBODY)

    def side_of(self, faction: FactionId) -> SideId:
        return (self.factions[faction].side if faction in self.factions else None) or NOBODY

    def commanders(self, side: SideId) -> list[FactionId]:
        return [faction for faction, profile in self.factions.items() if profile.side == side]

    def armies_of(self, faction: FactionId) -> list[Army]:
        return [army for army in self.armies.values() if army.commander == faction]

    def armies_on(self, side: SideId | None) -> list[Army]:
        return [army for army in self.armies.values() if army.side == side]

    def bases(self, side: SideId) -> list[str]:
        """Return the bases that a side holds."""
        return [base for base in self.theatre.bases if self.owner(base) == side]

    def fighting(self, battle: Battle) -> list[Army]:
        """Return a battle's armies, less those that have forfeited."""
        return [self.armies[number] for number in battle.armies if number not in battle.forfeited]

    def is_wiped_out(self, army: Army) -> bool:
        """Tell whether the losses entered for an army in a battle leave nothing of it. That is public."""
        battle = self.battles[army.place]
        tally = None if battle.unfought else battle.tallies.get(army.number)
        return tally is not None and sum(tally.points.values()) >= army.points

    def combatants(self, battle: Battle) -> list[FactionId]:
        return list(dict.fromkeys(army.commander for army in self.fighting(battle)))

    def title(self, army: Army) -> str:
        """Return an army's name and, unless that says whose it is, its commander's."""
        commander = self.name(army.commander)
        return army.name if army.name.startswith(commander) else f"{army.name} ({commander})"

    def side_name(self, side: SideId) -> str:
        return self.sides[side].name if side else "nobody"

    def side_names(self, sides: Iterable[SideId]) -> str:
        return listed(map(self.side_name, sides))

    def flag(self, side: SideId) -> str:
        """Return a side's name behind its colour."""
        return f"{COLOURS[self.sides[side].colour].dot} {self.sides[side].name}"
