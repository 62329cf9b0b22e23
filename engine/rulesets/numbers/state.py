"""The state of a Numbers' Game campaign."""

from typing import Literal

from msgspec import Struct, field

from engine.game import FactionId, Game
from engine.hearing import Claim
from engine.ledger import Figure
from engine.maps.graph import Graph
from engine.rulesets.numbers.atlas import Atlas, Stats
from engine.rulesets.numbers.settings import Settings

ALLOCATION = "Allocation"
CONTROL = "Control"
ORDERS = "Orders"
ACTIVATION = "Activation"
REACTION = "Reaction"
BATTLE = "Battle"
AFTERMATH = "Aftermath"
QUEUE_STEPS = (ORDERS, ACTIVATION, REACTION, BATTLE, AFTERMATH)
"""The steps in which queues are kept, from the Orders until the round is played out."""

THE_WAR = "The war"
"""The heading of the round's events."""

POOL = Figure("pool", "point in the pool", "points in the pool")
LOCATIONS = Figure("locations", "location", "locations", counts="owners on the map")
ECO = Figure("eco", "ECO", "ECO", counts="locations' stats", decides=1)
TROOPS = Figure("troops", "point on the map", "points on the map", in_standings=False, counts="points at each location")

MOVE = "Move Points"
EXTORT = "Extort"
CHILL_OUT = "Chill Out"
MOBILISE = "Mobilise"
SUPPRESS_RIOT = "Suppress Riot"
FIGHT_CALAMITY = "Fight Calamity"
BUILD = "Build"
INVESTIGATE = "Investigate"
NO_ORDER = "No order"

CIRCUMSTANCES = {"stationary": "stationary", "grievous": "Grievous Wounds", "overpowered": "P&S 4 or more over ARM"}
"""The penalties on a Warcaster's roll that only those at the table can know, and what each is called."""

Throw = tuple[int, int] | None
"""2d6 thrown at the table, or None for the bot to roll."""


class Location(Struct, omit_defaults=True):
    """What changes at a location."""

    owner: FactionId | None = None
    points: int = 0
    added: int = 0
    """Points added from the pool in the open step."""
    acted: bool = False
    effect: str = ""
    """The order whose changes to stats last until the next activation."""
    riot: bool = False
    calamity: str = ""
    shaken: bool = False
    """Whether a change of hands, here or next door, calls for a check in Maintenance."""
    dice: Throw = None
    """Its owner's throw for that check, or for one against overcrowding."""
    built: int = 0
    features: tuple[str, ...] = ()


class Card(Struct, frozen=True, array_like=True):
    """A Warcaster's stats."""

    spd: int = 6
    mat: int = 6
    defence: int = 15
    arm: int = 15
    hp: int = 16
    cmd: int = 8
    warjack_points: int = 6


class Character(Struct, omit_defaults=True):
    """A particular model. Only a Warcaster has a card."""

    card: Card | None = None
    at: str | None = None
    barred_until: int = 0
    """The last round in which it cannot be deployed."""
    wounded_in: tuple[int, ...] = ()
    fielded: bool = False
    """Whether it has been on the map as a Control closed, which fixes its name and stats."""
    waits_in: int = 0
    """The round that a Warcaster sits out, for having been added or changed while another was lost."""


class Order(Struct, omit_defaults=True):
    """An order for one location."""

    location: str
    kind: str
    to: str = ""
    points: int = 0
    characters: tuple[str, ...] = ()
    feature: str = ""
    dice: Throw = None


class Nation(Struct, omit_defaults=True):
    """What a faction has besides its figures. `queue`, `failed`, `by_turns` and `discovered` are secret."""

    capital: str | None = None
    characters: dict[str, Character] = {}
    newcomer: bool = False
    """Whether it has yet to spread its starting pool."""
    done: bool = False
    queue: list[Order] = []
    failed: list[str] = []
    """This round's orders that could not be played, each with the reason."""
    by_turns: bool = False
    """Whether the bot stops to ask when the queue is empty."""
    discovered: dict[str, int] = {}
    """How many of each location's secrets it has seen."""

    def order_for(self, place: str) -> Order | None:
        return next((order for order in self.queue if order.location == place), None)


class Outcome(Claim):
    """A reported result. `fallen` characters were destroyed, and `removed` ones were removed from play.

    The last three lists hold the fallen Warcasters to whom each penalty applies.
    """

    destroyed: int
    survivors: int
    fallen: list[tuple[FactionId, str]] = []
    removed: list[tuple[FactionId, str]] = []
    dice: Throw = None
    stationary: list[tuple[FactionId, str]] = []
    grievous: list[tuple[FactionId, str]] = []
    overpowered: list[tuple[FactionId, str]] = []

    def circumstances(self, owner: FactionId, name: str) -> list[str]:
        return [each for each in CIRCUMSTANCES if (owner, name) in getattr(self, each)]


class Attack(Struct, omit_defaults=True):
    """A Move Points into an enemy location. Its points count as being at `origin` until it is resolved."""

    number: int
    attacker: FactionId
    defender: FactionId
    origin: str
    target: str
    points: int
    characters: tuple[str, ...] = ()
    began_war: bool = False
    reaction: Literal["Confront", "Withdraw"] | None = None
    refuge: str | None = None
    reports: int = 0
    outcome: Outcome | None = None

    @property
    def route(self) -> str:
        """What names its dice, whichever attacks came before it."""
        return f"{self.origin} to {self.target}"


class Fall(Struct, omit_defaults=True):
    """A destroyed Warcaster, who has yet to roll or, as a `hostage`, to be ransomed."""

    owner: FactionId
    name: str
    enemy: FactionId
    route: str
    hostage: bool = False
    settled: bool = False
    circumstances: list[str] = []
    """Those that the battle's result gave."""


class NumbersGame(Game, kw_only=True):
    """A Numbers' Game campaign."""

    settings: Settings = field(default_factory=Settings)
    nations: dict[FactionId, Nation] = {}
    locations: dict[str, Location] = {}
    at_war: bool = False
    war_step: int = 0
    turns: list[FactionId] = []
    """The order of this round's Activation, from whoever is next."""
    asked: FactionId | None = None
    """The nation for whose order the Activation has stopped."""
    attacks: int = 0
    attack: Attack | None = None
    falls: list[Fall] = []
    unposted: list[str] = []
    """Orders played since the channel last heard of any."""

    @property
    def atlas(self) -> Atlas:
        return self.shelved("map", Atlas)

    @property
    def graph(self) -> Graph:
        return self.atlas.graph

    @property
    def closes_on_secrets(self) -> bool:
        return self.step in QUEUE_STEPS

    @property
    def fall(self) -> Fall | None:
        """The Warcaster for whom the Aftermath waits. Any others follow, each in an Aftermath of his own."""
        return self.falls[0] if self.falls and not self.falls[0].settled else None

    def stats(self, place: str) -> Stats:
        return self.atlas.stats[place]

    def find_location(self, text: str) -> str:
        return self.graph.find(text, "location")

    def stands(self, faction: FactionId) -> bool:
        """Tell whether a nation is still in the war."""
        return faction in self.factions and self.has(faction, LOCATIONS) > 0

    def standing(self) -> list[FactionId]:
        return [faction for faction in self.factions if self.has(faction, LOCATIONS)]

    def holdings(self, faction: FactionId) -> list[str]:
        return [place for place, location in self.locations.items() if location.owner == faction]

    def is_capital(self, place: str) -> bool:
        owner = self.locations[place].owner
        return owner is not None and self.nations[owner].capital == place

    def yet_to_act(self, faction: FactionId) -> list[str]:
        return [place for place, location in self.locations.items() if location.owner == faction and not location.acted]

    def characters_at(self, place: str) -> dict[str, Character]:
        owner = self.locations[place].owner
        characters = {} if owner is None else self.nations[owner].characters
        return {name: character for name, character in characters.items() if character.at == place}
