"""A club's campaign as it stands. A game between players is a Battle here, since Game is the state."""

from typing import Literal

from msgspec import Struct, field

from engine.audiences import EVERYONE, NO_ONE, Audience, Viewer
from engine.game import OVER, FactionId, Game
from engine.hearing import Claim
from engine.rulesets.club.rulebook import Award, FigureRule, Rulebook
from engine.rulesets.club.settings import Settings

ORDERS, GAMES, SPOILS = "Orders", "Games", "Spoils"
RULEBOOK = "rulebook"
NEXT_RULEBOOK = "next rulebook"
"""The shelf's names for the rulebook in force, and for one that takes its place as the next round opens."""
PLAIN = Rulebook((FigureRule("Points", rank=1),), (Award("win", "Points", "2"), Award("draw", "Points", "1")))
"""The rulebook of a campaign that has been given none."""

Outcome = Literal["win", "draw", "loss", "bye", "forfeit"]
"""A win by forfeit is a bye, and whoever gave it has the forfeit."""


class Payment(Struct, frozen=True, array_like=True, gc=False):
    """What one award or holding gave. `paid` falls short of `due` where the figure met a bound."""

    source: str
    figure: str
    due: int
    paid: int = 0
    times: int = 1


class Seat(Struct, omit_defaults=True):
    """One faction's part in a game."""

    outcome: Outcome | None = None
    score: int | None = None
    ticks: list[str] = []
    unseen: list[str] = []
    """Those of its ticks that were not in the report that its opponent agreed to."""
    challenged: bool = False
    """Whether its opponent has asked the coordinator to rule on those."""
    struck: bool = False
    """Whether the coordinator has taken a tick away, after which it adds no more."""
    earns: bool = True
    """False for an extra game beyond the round's allowance."""
    held: list[str] = []
    """The holdings that pay for this game."""
    payments: list[Payment] = []


class Account(Claim, kw_only=True):
    """A player's report of a game of two."""

    winner: FactionId | None = None
    scores: dict[FactionId, int] = {}
    ticks: dict[FactionId, list[str]] = {}
    stake: str = ""
    story: str = ""
    photo: str = ""
    """The photo's file. A finished game drops its account, so these two last only until the battle report."""
    doubtful: bool = False
    """Whether it may be no game at all, so that it lapses unless the opponent agrees."""


class Battle(Struct, omit_defaults=True):
    """A game, from its pairing or first report. A bye has one seat."""

    id: int
    round: int
    seats: dict[FactionId, Seat]
    extra: bool = False
    stakes: str = "none"
    """How holdings were fought over in its round."""
    drawn: list[str] = []
    place: str = ""
    """Where markers met to make it. Under fog, that is a secret."""
    label: str = ""
    """What tells it from the same players' other meetings, for all to read."""
    carried: bool = False
    void: bool = False
    dice: dict[str, int] = {}
    """Every die rolled for it, so that a change rolls none again."""
    outcome: Account | None = None
    reports: int = 0

    def opponent(self, faction: FactionId) -> FactionId:
        return next(other for other in self.seats if other != faction)

    def those(self, outcome: Outcome) -> list[FactionId]:
        return [faction for faction, seat in self.seats.items() if seat.outcome == outcome]

    @property
    def was_fought(self) -> bool:
        return not self.void and all(seat.outcome in ("win", "draw", "loss") for seat in self.seats.values())


class Round(Struct):
    """A round's finished games, with the parts of the rules that paid for them."""

    rulebook: Rulebook
    extra_games: int
    is_free: bool
    """Whether it had no pairings, so that every game is extra."""
    battles: list[Battle]


class Record(Struct, array_like=True, gc=False):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    difference: int = 0


class Prize(Struct):
    """Drawn holdings from which a game's winner has yet to pick."""

    battle: int
    winner: FactionId
    loser: FactionId | None
    holdings: list[str]


class Win(Struct):
    """A win that is worth a try in the Spoils."""

    battle: int
    winner: FactionId
    losers: list[FactionId]
    rank: tuple[int, ...] = ()
    """How its winner stood as the Spoils opened."""


class Marker(Struct, omit_defaults=True):
    """An army or a fleet. Its name is its own among its owner's. With no place, it waits to be put on the map."""

    name: str
    owner: FactionId
    place: str = ""
    move: int = 1
    to: str = ""
    """Its sealed order, which is its own place if it is to hold."""
    route: list[str] = []
    """The way that it has come this round, both ends included."""
    beaten: bool = False
    """Whether it has to leave its place, and waits for the coordinator to say where to."""
    unlisted: bool = False
    """Whether the umpire made it, so that it needs no row in the rulebook."""


class Orders(Struct, frozen=True, omit_defaults=True):
    """A faction's sealed prose, and the kept file that goes with it."""

    text: str
    file: str = ""


class ClubGame(Game, kw_only=True):
    settings: Settings = field(default_factory=Settings)
    records: dict[FactionId, Record] = {}
    teams: dict[FactionId, str] = {}
    owners: dict[str, FactionId] = {}
    serial: int = 0
    """The last id given to a game."""
    pending: list[Battle] = []
    """The games that have no result yet, those carried over included."""
    played: list[Battle] = []
    """This round's finished games, in order of agreement. Earlier rounds' are on the shelf."""
    late: dict[int, int] = {}
    """The ids and rounds of the games of earlier rounds that were finished in this one."""
    pairing: str = ""
    stakes: str = "none"
    extra_games: int = 0
    """These three are the settings as they hold in this round, which its row of the rulebook may override."""
    arranging: bool = False
    """Whether players may still report games of their own arranging."""
    unpaired: list[FactionId] = []
    """Whom the coordinator has yet to pair by hand."""
    prizes: list[Prize] = []
    wins: list[Win] = []
    """The wins that wait for the Spoils."""
    spoils: list[Win] = []
    tries: dict[FactionId, list[str]] = {}
    """The wins of the open Spoils, and its sealed answers. An empty one is a try that is not made."""
    rolls: dict[str, int] = {}
    """How often each faction has rolled on each table this round, by which its dice are named."""
    markers: list[Marker] = []
    orders: dict[FactionId, Orders] = {}
    """This round's prose, which is kept until the next round opens."""
    replied: dict[FactionId, int] = {}
    """A digest of the orders to which the umpire last replied."""
    ordering: list[FactionId] = []
    """Whose orders the Orders step is waiting for."""

    @property
    def written(self) -> Rulebook:
        """The rulebook in force, as its workbook has it."""
        return self.shelved(RULEBOOK, Rulebook) if RULEBOOK in self.shelf else PLAIN

    @property
    def rulebook(self) -> Rulebook:
        """The rulebook in force, as it is played."""
        return self.written.fogged if self.settings.fog else self.written

    @property
    def is_fogged(self) -> bool:
        return self.settings.fog and self.step != OVER

    @property
    def hides_dice(self) -> bool:
        return (
            self.settings.fog or self.settings.umpire or any(rule.seen_by == "owner" for rule in self.written.figures)
        )

    @property
    def map_audience(self) -> Audience:
        """Who may know all that happens on the map."""
        return NO_ONE if self.is_fogged else EVERYONE

    def side_of(self, faction: FactionId) -> str | FactionId:
        """Return what is the same for factions whose markers do not fight: team-mates."""
        return self.teams.get(faction, faction)

    def owners_seen_by(self, viewer: Viewer) -> dict[str, FactionId]:
        """Return who holds what, as far as a viewer may know. Whatever is shown reads owners through this."""
        sight = self.sight(viewer)
        return (
            self.owners if sight is None else {name: self.owners[name] for name in sorted(sight & self.owners.keys())}
        )

    def markers_seen_by(self, viewer: Viewer) -> list[Marker]:
        """Return the markers on the map that a viewer may know of."""
        sight = self.sight(viewer)
        return [marker for marker in self.markers if marker.place and (sight is None or marker.place in sight)]

    def sight(self, viewer: Viewer) -> set[str] | None:
        """Return the places whose owners and markers a viewer sees, or None if no fog hides anything from them."""
        if not self.is_fogged or viewer.may_know(NO_ONE):
            return None
        if viewer.faction is None:
            return set()
        own = {*self.holdings_of(viewer.faction), *(m.place for m in self.markers_of(viewer.faction) if m.place)}
        graph = self.rulebook.graph
        return own.union(*(graph.neighbours[place] for place in own)) if graph else own

    def markers_of(self, faction: FactionId) -> list[Marker]:
        return [marker for marker in self.markers if marker.owner == faction]

    def holdings_of(self, faction: FactionId) -> list[str]:
        return [holding for holding, owner in self.owners.items() if owner == faction]

    def new_battle(self, factions: list[FactionId], *, extra: bool = False) -> Battle:
        self.serial += 1
        return Battle(self.serial, self.round, {faction: Seat() for faction in factions}, extra, self.stakes)

    def pending_of(self, faction: FactionId) -> list[Battle]:
        return [battle for battle in self.pending if faction in battle.seats]

    def played_by(self, faction: FactionId) -> list[Battle]:
        """Return the games that a faction has fought this round."""
        return [battle for battle in self.played if faction in battle.seats and battle.was_fought]

    def title(self, battle: Battle) -> str:
        """Return what a game is called."""
        names = (
            " v ".join(map(self.name, battle.seats)) if len(battle.seats) > 1 else f"{self.whose(*battle.seats)} bye"
        )
        names = f"{names} {battle.label}".rstrip()
        return names if battle.round == self.round else f"{names} (round {battle.round})"
