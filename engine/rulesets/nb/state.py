"""The state of an NB campaign."""

from typing import Literal

from msgspec import Struct, field

from engine.game import FactionId, Game
from engine.hearing import Claim
from engine.ledger import Figure
from engine.rulesets.nb.settings import Settings

DECLARATION = "Declaration"
OFFENCE = "Offence"
MUSTER = "Muster"
BATTLE = "Battle"
SPOILS = "Spoils"

TERRITORIES = Figure("territories", "territory", "territories", decides=1)
TREASURY = Figure("treasury", 'U"', 'U"')
BENNIES = Figure("bennies", "Benny", "Bennies")
LOOT = Figure("loot", "Loot", "Loot", in_standings=False)
FIGURES = {figure.name: figure for figure in (TERRITORIES, TREASURY, BENNIES, LOOT)}

UnitKind = Literal["Hero", "Specialist", "MOC"]
Purpose = Literal["attack", "invasion", "bid", "joining", "army", "extra loot", "underdog"]
Goods = dict[str, int]
"""Amounts, by the name of their figure."""


class Unit(Struct, omit_defaults=True):
    """A Hero, Specialist or MOC in a Reserve. A MOC captured from ordinary troops has no `cost` of its own."""

    name: str
    kind: UnitKind
    cost: int
    size: int = 0
    damage: int = 0
    dead: bool = False
    captured: bool = False
    builder: FactionId | None = None

    @property
    def price(self) -> int:
        """What it costs to field. For a Captured MOC that is its effective size."""
        return self.size - self.damage if self.captured else self.cost


class Declaration(Struct, omit_defaults=True):
    """A sealed answer: an Invasion of `target`, a `bid`, or with neither a pass."""

    target: FactionId | None = None
    budget: int | None = None
    bid: int = 0


class Army(Struct, omit_defaults=True):
    """What a faction fields. `cost` is that of the ordinary units, and `total` includes the Reserve's."""

    cost: int
    total: int
    largest: int = 1
    reserve: list[str] = []
    extra_loot: int = 0

    @property
    def headcount(self) -> int:
        """How many units it holds, at a minifig to the U"."""
        return self.cost + len(self.reserve)


class Fate(Struct, frozen=True, omit_defaults=True):
    """What became of a Reserve unit."""

    unit: str
    dead: bool = False
    damage: int = 0
    captor: FactionId | None = None


class Tally(Struct, omit_defaults=True):
    """What a participant brought home. `survivors` is None if it never said.

    `carried_off` is as much of its `loot` as outlasts a cataclysm, and is None until it is asked.
    """

    survivors: int | None
    bennies_gained: int = 0
    loot: int = 0
    fates: list[Fate] = []
    prizes: list[Unit] = []
    carried_off: int | None = None


class Ruling(Struct):
    """An opponent's or the coordinator's word on an unusual claim, with the figures that they were shown."""

    figures: list[tuple[str, int]]
    judge: FactionId
    word: Literal["allowed", "contested", "refused"]


class Outcome(Claim):
    """A reported result. A cataclysm has no winners."""

    winners: list[FactionId]


class Payment(Struct, array_like=True):
    """Something paid toward a battle, which comes back if the battle is voided."""

    faction: FactionId
    figure: str
    amount: int
    purpose: Purpose


class Battle(Struct, omit_defaults=True):
    """This round's battle. Its principals must field armies: attacker and defender, or an Escapade's bidders."""

    kind: Literal["Offense", "Invasion", "Escapade"]
    host: FactionId
    principals: list[FactionId]
    attacker: FactionId | None = None
    budget: int | None = None
    invader_set_budget: bool = False
    fortification: int | None = None
    armies: dict[FactionId, Army] = {}
    staying_out: list[FactionId] = []
    last_word: Literal["asked", "given"] | None = None
    """Of a defender without U", on standing alone. Help, an offer of it or an outsider's default takes it back."""
    forfeited: list[FactionId] = []
    payments: list[Payment] = []
    loot: int = 0
    outcome: Outcome | None = None
    reports: int = 0
    tallies: dict[FactionId, Tally] = {}
    rulings: dict[FactionId, Ruling] = {}
    wisg_rolls: int = 0
    recruits: dict[FactionId, int] = {}
    """Ordinary survivors that can still be upgraded."""
    veterans: dict[FactionId, list[str]] = {}
    """Surviving Specialists that have not yet taken this round's step."""

    @property
    def kind_name(self) -> str:
        """Its kind as players read it. Saved games spell one differently."""
        return OFFENCE if self.kind == "Offense" else self.kind

    @property
    def defender(self) -> FactionId | None:
        """The host, except in an Escapade."""
        return None if self.attacker is None else self.host

    @property
    def is_cataclysm(self) -> bool:
        """Whether the report that stands has no winner."""
        return self.outcome is not None and not self.outcome.winners

    def loot_kept(self, tally: Tally) -> int:
        """Return as much of a tally's Loot as the report that stands leaves it."""
        return (tally.carried_off or 0) if self.is_cataclysm else tally.loot


class Offer(Struct):
    """A trade that waits for its partner's consent."""

    number: int
    maker: FactionId
    partner: FactionId
    gives: Goods
    wants: Goods


class NbGame(Game, kw_only=True):
    """An NB campaign."""

    settings: Settings = field(default_factory=Settings)
    reserves: dict[FactionId, list[Unit]] = {}
    agreed: dict[FactionId, list[FactionId]] = {}
    """Before the start, who has agreed to each faction's starting units."""
    endowment: int | None = None
    """The treasury that everyone started with, which a later change of budget does not alter."""
    holders: list[FactionId] = []
    """Who has held the offence, the most recent last."""
    declarations: dict[FactionId, Declaration] = {}
    no_escapade_in: int | None = None
    """The round that follows a successful defence."""
    handed_over: bool = False
    target: FactionId | None = None
    battle: Battle | None = None
    conquered: FactionId | None = None
    """Who fell to an Invasion this round."""
    offers: list[Offer] = []
    offers_made: int = 0
    outdated: list[FactionId] = []
    """Who had an offer that went unanswered, and so may take a later one for it."""

    @property
    def offensive(self) -> FactionId:
        """The Offensive Player."""
        return self.holders[-1]

    @property
    def fight(self) -> Battle:
        """The battle, in a step that has one."""
        assert self.battle is not None
        return self.battle

    def territories(self, faction: FactionId) -> int:
        return self.has(faction, TERRITORIES)

    def size_limit(self, faction: FactionId) -> int:
        return max(1, self.territories(faction))

    def targets(self, faction: FactionId) -> list[FactionId]:
        """Return whom a faction could attack or invade: the rivals with land."""
        return [rival for rival in self.rivals(faction) if self.territories(rival)]

    def units(self, faction: FactionId) -> dict[str, Unit]:
        """Return a Reserve by name, dead Heroes included."""
        return {unit.name: unit for unit in self.reserves[faction]}

    def give_offence(self, faction: FactionId) -> None:
        self.holders = [*(holder for holder in self.holders if holder != faction), faction]
