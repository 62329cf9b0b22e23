"""The state of a Battlefields campaign. Values and Weights are whole or halves, which floats hold exactly."""

from typing import Literal

from msgspec import Struct, field

from engine.game import FactionId, Game
from engine.hearing import Claim
from engine.ledger import Figure
from engine.rulesets.battlefields.settings import Settings
from engine.wording import numeral

FIRST_DEVELOPMENT = "First Development"
OFFENSIVE = "Offensive"
DEPLOYMENT = "Deployment"
BATTLE = "Battle"
DEVELOPMENT = "Development"

BATTLEFIELDS = Figure("battlefields", "Battlefield", "Battlefields", counts="cards", decides=1)
BUDGET = Figure("budget", 'U"', 'U"', halves=True)
GLORY = Figure("glory", "Glory", "Glory")
SACRIFICE = Figure("sacrifice", "Sacrifice", "Sacrifice")
FIGURES = {figure.name: figure for figure in (BATTLEFIELDS, BUDGET, GLORY, SACRIFICE)}

MINIFIGS = "Minifigs"
JUNK = "Junk"
HERO = "Hero"
GREAT_LEADER = "Great Leader"

Kind = Literal["material", "unit", "training"]


class Facility(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One point of Production. Its `name` is its type, such as Sawmill."""

    name: str
    resource: str
    kind: Kind
    disrupted: bool = False


COMMAND_CENTER = Facility("Command Center", MINIFIGS, "unit")


class Walls(Struct, frozen=True, array_like=True, gc=False):
    material: str
    weight: float

    def __str__(self) -> str:
        return f"Weight {numeral(self.weight)} {self.material}".strip()


NO_WALLS = Walls("", 0)


class Card(Struct, frozen=True, array_like=True, gc=False):
    """A Battlefield. `patch` is what fills a breach in its walls, and NO_WALLS while the breach is open."""

    name: str
    facilities: tuple[Facility, ...] = ()
    fortification: int = 0
    walls: Walls = NO_WALLS
    patch: Walls | None = None
    headquarters: bool = False

    @property
    def production(self) -> int:
        return len(self.facilities)

    @property
    def hazard_dice(self) -> int:
        return int(self.fortification - self.walls.weight)

    @property
    def recruits(self) -> bool:
        """Whether it has the point of Production that recruits minifigs."""
        return any(facility.resource == MINIFIGS for facility in self.facilities)


class Recipe(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """The resources that a unit needs."""

    units: tuple[str, ...] = ()
    training: str = ""
    material: str = ""
    weight: float = 0


class Unit(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A number of like units. With none left, it is a design that can be recruited again, or a fallen Hero."""

    name: str
    number: int
    value: float
    size: int
    recipe: Recipe
    damage: float = 0

    @property
    def label(self) -> str:
        return f"{self.name} ({numeral(self.damage)} damage)" if self.damage else self.name

    @property
    def worth(self) -> float:
        return self.value - self.damage

    @property
    def unique(self) -> bool:
        return self.recipe.training in (HERO, GREAT_LEADER)


class Loot(Struct, frozen=True, array_like=True, gc=False):
    resource: str
    kind: Kind
    items: int

    def __str__(self) -> str:
        return f"{self.resource} × {self.items}"


class Court(Struct, frozen=True, omit_defaults=True):
    """A Campaign Leader, and the number of other `commanders` in the command structure."""

    leader: str
    rank: str = "Commander"
    captor: FactionId | None = None
    dead: bool = False
    commanders: int = 0
    great_leader_in_army: bool = False

    @property
    def free(self) -> bool:
        return self.captor is None and not self.dead


class Gift(Struct, frozen=True):
    """Units on their way to another faction or, with none, the freedom of its Campaign Leader."""

    to: FactionId
    unit: Unit | None = None


class Purchase(Struct, omit_defaults=True):
    """Something done in this Development, and all that it replaced. None stands for what was not there before."""

    deed: str
    booked: dict[str, int] = {}
    cards: dict[str, Card | None] = {}
    army: dict[str, Unit | None] = {}
    loot: dict[str, Loot | None] = {}
    court: Court | None = None
    gave: bool = False


class Realm(Struct, omit_defaults=True):
    """All that a faction has besides its figures. Cards go by name, units by label, and loot by its resource's key."""

    court: Court
    cards: dict[str, Card] = {}
    army: dict[str, Unit] = {}
    loot: dict[str, Loot] = {}
    gifts: list[Gift] = []
    purchases: list[Purchase] = []

    @property
    def headquarters(self) -> Card | None:
        return next((card for card in self.cards.values() if card.headquarters), None)

    @property
    def units(self) -> dict[str, Unit]:
        """The Army, less the designs of which none is left."""
        return {label: unit for label, unit in self.army.items() if unit.number}

    @property
    def strength(self) -> float:
        """What the Army is worth, in Unit Inches."""
        return sum(unit.worth * unit.number for unit in self.army.values())

    def put(self, card: Card) -> Card:
        self.cards[card.name] = card
        return card


class Force(Struct, omit_defaults=True):
    """The number of each unit that a side fields, which of them are in the garrison, and the bricks paid."""

    units: dict[str, int] = {}
    garrison: list[str] = []
    paid: int = 0


class Casualty(Struct, frozen=True, array_like=True):
    """Some units that were lost or, with `damage`, came home worth that much less."""

    unit: str
    number: int
    damage: float = 0


class Change(Struct, frozen=True, array_like=True):
    """Something that happened to the Battlefield. `place` counts along its Facilities, or is a faction."""

    what: str
    place: int = 0
    number: int = 0


class Tally(Struct, omit_defaults=True):
    """One side's casualties, and the bricks that it earned."""

    casualties: list[Casualty] = []
    glory: int = 0
    sacrifice: int = 0


class Outcome(Claim):
    """A battle report. One without `tallies` is a forfeit."""

    winner: FactionId | None
    tallies: dict[FactionId, Tally] = {}
    changes: list[Change] = []

    @property
    def struck(self) -> dict[FactionId, list[Casualty]]:
        return {side: tally.casualties for side, tally in self.tallies.items()}


class Battle(Struct, omit_defaults=True):
    """This round's battle, at a card or, with `quest_loot`, at a Quest Battlefield."""

    attacker: FactionId
    defender: FactionId
    place: str
    hero: str | None = None
    """Who leads it, if it is an Escapade."""
    quest_loot: float | None = None
    called_up: dict[FactionId, tuple[str, int]] = {}
    """The Hero that a side paid for, and the price."""
    forces: dict[FactionId, Force] = {}
    outcome: Outcome | None = None
    reports: int = 0

    @property
    def decided(self) -> bool:
        return self.outcome is not None and self.outcome.confirmed

    @property
    def sides(self) -> tuple[FactionId, FactionId]:
        return self.attacker, self.defender

    def enemy(self, faction: FactionId) -> FactionId:
        return self.defender if faction == self.attacker else self.attacker

    def bricks(self, faction: FactionId) -> Figure:
        """Return what a side pays to bring units."""
        return GLORY if faction == self.attacker else SACRIFICE


class BattlefieldsGame(Game, kw_only=True):
    """A Battlefields campaign."""

    settings: Settings = field(default_factory=Settings)
    realms: dict[FactionId, Realm] = {}
    offensive: FactionId = 0
    next_offensive: FactionId | None = None
    """Whom the coordinator has given the next round's Offensive, out of turn."""
    chosen: bool = False
    """Whether this round's Offensive has been used."""
    alert_shift: int = 0
    """What the rounds so far, and the coordinator, have added to the Alert level."""
    newcomers: list[FactionId] = []
    """Who has yet to finish a First Development."""
    developing: list[FactionId] = []
    battle: Battle | None = None

    @property
    def alert(self) -> int:
        return max(1, self.settings.alert + self.alert_shift)

    def site(self, battle: Battle) -> Card:
        """Return the card that is fought over. A Quest Battlefield's is blank."""
        return self.realms[battle.defender].cards[battle.place] if battle.quest_loot is None else Card(battle.place)

    def landed(self) -> list[FactionId]:
        """Return the factions that have Battlefields."""
        return [faction for faction, realm in self.realms.items() if realm.cards]

    def owners(self) -> dict[str, FactionId]:
        """Return who holds each card."""
        return {name: faction for faction, realm in self.realms.items() for name in realm.cards}
