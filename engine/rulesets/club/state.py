"""A club's campaign as it stands. A game between players is a Battle here, since Game is the state."""

from typing import Literal

from msgspec import Struct, field

from engine.audiences import Viewer
from engine.game import FactionId, Game
from engine.hearing import Claim
from engine.rulesets.club.rulebook import Award, FigureRule, Rulebook
from engine.rulesets.club.settings import Settings

PAIRING, GAMES, SPOILS = "Pairing", "Games", "Spoils"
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
    earns: bool = True
    """False for an extra game beyond the round's allowance."""
    held: list[str] = []
    """The holdings that pay for this game."""
    payments: list[Payment] = []


class Account(Claim, kw_only=True):
    """A player's report of a game of two."""

    winner: FactionId | None = None
    scores: dict[FactionId, int] = {}
    ticks: list[str] = []
    stake: str = ""
    story: str = ""
    photo: str = ""
    """The kept files that hold the story and the photo, until the battle report is posted."""
    doubtful: bool = False
    """Whether it may be no game at all, so that it lapses unless the opponent agrees."""


class Battle(Struct, omit_defaults=True):
    """A game, from its pairing or first report. A bye has one seat."""

    id: int
    round: int
    seats: dict[FactionId, Seat]
    extra: bool = False
    stakes: list[str] = []
    carried: bool = False
    void: bool = False
    dice: dict[str, int] = {}
    """Every die rolled for it, so that a change rolls none again."""
    outcome: Account | None = None
    reports: int = 0

    def opponent(self, faction: FactionId) -> FactionId:
        return next(other for other in self.seats if other != faction)


class Round(Struct):
    """A round's finished games, with the parts of the rules that paid for them."""

    rulebook: Rulebook
    extra_games: int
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
    loser: FactionId
    holdings: list[str]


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
    pairing: str = ""
    stakes: str = ""
    extra_games: int = 0
    """These three are the settings as they hold in this round, which its row of the rulebook may override."""
    arranging: bool = False
    """Whether players may still report games of their own arranging."""
    prizes: list[Prize] = []
    wins: dict[FactionId, list[FactionId]] = {}
    """Whom each faction has beaten, for each try that it has in the coming Spoils."""
    tries: dict[FactionId, list[str]] = {}
    """The sealed answers of the Spoils."""

    @property
    def rulebook(self) -> Rulebook:
        return self.shelved(RULEBOOK, Rulebook) if RULEBOOK in self.shelf else PLAIN

    def owners_seen_by(self, viewer: Viewer) -> dict[str, FactionId]:
        """Return who holds what, as far as a viewer may know. Whatever is shown reads owners through this."""
        return self.owners

    def holdings_of(self, faction: FactionId) -> list[str]:
        return [holding for holding, owner in self.owners.items() if owner == faction]

    def new_battle(self, factions: list[FactionId], *, extra: bool = False) -> Battle:
        self.serial += 1
        return Battle(self.serial, self.round, {faction: Seat() for faction in factions}, extra)
