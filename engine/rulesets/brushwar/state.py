"""The state of a Brush War campaign."""

from msgspec import Struct, field

from engine.game import ANNOUNCEMENT, FactionId, Game
from engine.ledger import Figure
from engine.names import same
from engine.refusal import Refusal
from engine.rulesets.brushwar.objectives import GENERATED, Theatre
from engine.rulesets.brushwar.prices import SAMPLE, PriceList
from engine.rulesets.brushwar.settings import Settings

PURCHASES = "Purchases"
BATTLE = "Battle"
FATES = "Fates"
TITLES = "Titles"
SKILLS = "Skills"


class Rank(Figure, frozen=True):
    """A figure that is said as `warlord rank 2`, since a bare rank reads as a place in the standings."""

    def __call__(self, amount: int) -> str:
        return f"{self.one} {amount}"

    def brief(self, amount: int) -> str:
        return f"{amount}★" if amount else ""


POINTS = Figure("points", "Point", "Points", private=True)
OBJECTIVE_VALUE = Figure("objective_value", "objective value", "objective value", counts="objectives held", decides=1)
RANK = Rank("rank", "warlord rank", "warlord ranks", counts="skill levels")
SKILL_POINTS = Figure("skill_points", "Skill Point", "Skill Points", private=True, in_standings=False)

Units = dict[str, int]
"""How many of each unit, by its name."""


class Wish(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A line of a list. One that could not be read keeps what was typed as its name, and has a `problem`."""

    name: str
    quantity: int
    problem: str = ""


class Orders(Struct, omit_defaults=True):
    """A sealed answer to the Purchases. `quoted` and `brief` are its cost and gist, as its owner was last told them."""

    wishes: list[Wish] = []
    sent: bool = False
    quoted: int = 0
    brief: str = "nothing"
    gifts: dict[FactionId, int] = {}
    hq: str | None = None
    removals: Units = {}
    clearing: str = ""

    @property
    def spent(self) -> int:
        return self.quoted + sum(self.gifts.values())

    def wanted(self, name: str) -> int:
        """Return how many of a unit are on the list."""
        return sum(wish.quantity for wish in self.wishes if wish.name == name)


class Warlord(Struct, omit_defaults=True):
    """A faction's leader, and all that it owns besides land and figures."""

    inventory: Units = {}
    learnt: list[str] = []
    """A skill's name for each of its levels, the most recently gained last."""
    overlord: FactionId | None = None
    fallen: bool = False
    reprieved: bool = False
    """Only in campaigns from the first release: landless, and beaten unless the next battle brings land."""
    hq: str | None = None
    had_brem: bool = False
    transfers: dict[FactionId, int] = {}
    """What each vassal is paid after every battle, in the order set."""
    orders: Orders = field(default_factory=Orders)

    def level(self, skill: str) -> int:
        return self.learnt.count(skill)

    def stock(self, name: str, change: int) -> int:
        """Add units or take them away, down to none. Return the change that was made."""
        name = name if name in self.inventory else same(name, self.inventory) or name
        before = self.inventory.get(name, 0)
        self.inventory[name] = after = max(0, before + change)
        if not after:
            del self.inventory[name]
        return after - before


class Capture(Struct, omit_defaults=True):
    """An objective taken or looted. Its `bloc` and `former` owner are filled in when the report is applied."""

    by: FactionId
    looted: bool = False
    bloc: FactionId | None = None
    former: FactionId | None = None


class Tally(Struct, omit_defaults=True):
    """A commander's losses. Which units they were is secret, and the totals are public."""

    units: Units
    vehicles: int
    personnel: int
    kills: int


class Gift(Struct, array_like=True):
    giver: FactionId
    recipient: FactionId
    points: int


class Purchase(Struct, array_like=True):
    """Units bought for a battle, which go back if it is voided."""

    faction: FactionId
    name: str
    quantity: int
    price: int


class Battle(Struct, omit_defaults=True):
    """This round's battle, from what was bought for it to the skills that it brought."""

    number: int = 1
    purchases: list[Purchase] = []
    """Kept only for as long as the battle can be voided."""
    gifts: list[Gift] = []
    briefed: bool = False
    absent: list[FactionId] = []
    forfeited: list[FactionId] = []
    withdrawn: list[FactionId] = []
    """Vassals who left before the result applied, and whose HQs may have been destroyed first."""
    captures: dict[str, Capture] = {}
    overrun: dict[FactionId, FactionId | None] = {}
    """Each warlord whose HQ was destroyed, and by whom."""
    full_hour: bool = False
    filed: bool = False
    tallies: dict[FactionId, Tally | None] = {}
    """None stands for a commander whose losses the coordinator waived."""
    vouched: list[FactionId] | None = None
    """Whose figures the coordinator has confirmed, once they have said."""
    fates: dict[FactionId, FactionId | None] = {}
    """The overlord whom each of the defeated chose, or None for a refusal."""
    judged: dict[FactionId, bool] = {}
    """Whether the coordinator eliminates each absent vassal."""
    claims: dict[FactionId, list[str]] = {}
    awarded: dict[str, FactionId] = {}
    training: list[FactionId] = []
    """Who gained a Skill Point or a wound."""
    wounds: dict[FactionId, int] = {}
    """How many levels a wound still has to take."""
    picks: dict[FactionId, list[str]] = {}
    income: dict[FactionId, list[str]] = {}
    """Each faction's statement of income, line by line, which it is sent with the results."""
    decisive: bool = False
    """Only in campaigns from the first release: it was the last, and titles, skills and income were passed over."""


class Agreement(Struct):
    """Terms between two free warlords, known to them alone and binding on neither."""

    number: int
    maker: FactionId
    partner: FactionId
    terms: str
    accepted: bool = False


class BrushWarGame(Game, kw_only=True):
    """A Brush War campaign."""

    settings: Settings = field(default_factory=Settings)
    warlords: dict[FactionId, Warlord] = {}
    owners: dict[str, FactionId] = {}
    """Who holds each objective that is not neutral."""
    regions: dict[FactionId, str] = {}
    """Where each faction starts, until the first battle has been fought."""
    titles: dict[str, FactionId] = {}
    fought: int = 0
    battle: Battle = field(default_factory=Battle)
    agreements: list[Agreement] = []

    @property
    def prices(self) -> PriceList:
        return self.shelved("prices", PriceList) if "prices" in self.shelf else SAMPLE

    @property
    def theatre(self) -> Theatre:
        return self.shelved("objectives", Theatre) if "objectives" in self.shelf else GENERATED

    @property
    def is_decided(self) -> bool:
        return self.step in (TITLES, SKILLS, ANNOUNCEMENT)

    @property
    def length(self) -> int:
        """Battles are counted, and a round whose battle was voided has none."""
        return self.fought if self.step == ANNOUNCEMENT else self.battle.number

    def living(self) -> list[FactionId]:
        """Return the factions that are still in the war, vassals included."""
        return [faction for faction, warlord in self.warlords.items() if not warlord.fallen]

    def free(self) -> list[FactionId]:
        """Return the warlords who lead a bloc, if only of one."""
        return [faction for faction, warlord in self.warlords.items() if not (warlord.fallen or warlord.overlord)]

    def bloc(self, faction: FactionId) -> FactionId:
        """Return a vassal's overlord, or a free warlord itself."""
        return self.warlords[faction].overlord or faction

    def vassals(self, faction: FactionId) -> list[FactionId]:
        return [vassal for vassal, warlord in self.warlords.items() if warlord.overlord == faction]

    def land(self, faction: FactionId) -> list[str]:
        return [objective for objective, owner in self.owners.items() if owner == faction]

    def titles_of(self, faction: FactionId) -> list[str]:
        return [title for title, holder in self.titles.items() if holder == faction]

    def purse(self, faction: FactionId) -> int:
        """Return the Points that a faction can spend on units, which leaves out what it is giving away."""
        return self.has(faction, POINTS) - sum(self.warlords[faction].orders.gifts.values())

    def acting(self, faction: FactionId, step: str, activity: str) -> Warlord:
        """Return the warlord who acts, or refuse an activity outside its step or after elimination."""
        self.require_step(step, activity)
        if self.warlords[faction].fallen:
            raise Refusal("Your warlord is out of the war. To fight for another, /campaign leave and then join them.")
        return self.warlords[faction]
