"""The part of a game's state that every rule set has."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

import msgspec
from msgspec import Struct

from engine.audiences import Audience, Viewer
from engine.colours import COLOURS
from engine.ledger import Account, Books, Figure
from engine.names import find, find_all
from engine.refusal import WrongStep
from engine.reports import Section
from engine.wording import listed, possessive

T = TypeVar("T")
FactionId = int
COORDINATOR: FactionId = 0
"""Who acts when no faction does."""

SETUP = "Set-up"
ANNOUNCEMENT = "Announcement"
OVER = "Over"
FORMER = "A former faction"
LAST_ROUND = 999


class Command(Struct, tag=True, tag_field="command", frozen=True):
    """Something asked for. It names things as they were typed, and the rules find out what was meant."""


class Correction(Command, frozen=True, kw_only=True):
    """The coordinator's mending of the game, which is made public with its reason."""

    reason: str

    def is_secret(self, game: "Game") -> bool:
        """Tell whether it changes only what the public cannot see. An umpire's is then not posted."""
        return False


class OpenCommand(Command, frozen=True, kw_only=True):
    """A command whose form depends on the game. `answers` holds whatever it has no field of its own for."""

    answers: dict[str, Any] = {}


class Plan(Command, frozen=True):
    """An answer that stays secret, and can be changed, after its sealed step has closed."""


class Query(Command, frozen=True):
    """A request to see something that is particular to a rule set. It changes nothing."""


class LedgerQuery(Query, frozen=True):
    """A query about a side's books. In its place, its function is given the side's latest entries, oldest first."""


class Faction(Struct, omit_defaults=True):
    """A faction's name and figures. `before` has them as this round opened, and `trail` as each one did."""

    name: str
    colour: str
    figures: dict[str, int] = {}
    before: dict[str, int] = {}
    trail: dict[str, list[int]] = {}
    side: int | None = None


class Position(NamedTuple):
    """A step of a round."""

    round: int
    step: str


class Side(Struct, omit_defaults=True):
    """A team of factions, which share their secrets and can share figures."""

    name: str
    colour: str
    figures: dict[str, int] = {}


class Ending(Struct):
    """Why the campaign ended, and who won it."""

    why: str
    winners: list[FactionId]


class Forfeit(NamedTuple):
    """A faction's offer to give a battle up, and who has agreed that it was not fought."""

    battle: str
    faction: FactionId
    accepted: list[FactionId]


class Backdrop(Struct, frozen=True):
    """The club's own picture, as a kept file, and its width and height in the map's coordinates if those are known."""

    file: str
    span: tuple[int, int] | None = None


class Game(Struct, kw_only=True, omit_defaults=True, dict=True):
    """A rule set's state extends this. `next_settings` apply from the next round."""

    round_name: ClassVar[str] = "Round"
    """What these rules call a round."""

    settings: Any
    next_settings: dict[str, int | str | bool | None] = {}
    factions: dict[FactionId, Faction] = {}
    retired: dict[FactionId, str] = {}
    sides: dict[int, Side] = {}
    round: int = 0
    step: str = SETUP
    sealed: bool = False
    ending: Ending | None = None
    backdrop: Backdrop | None = None
    shelf: dict[str, str] = {}
    """The file that holds each large thing that seldom changes, such as an imported sheet."""
    events: dict[str, list[str]] = {}
    """The round so far, in public, under the headings of its announcement."""
    forfeits: list[Forfeit] = []
    places: dict[FactionId, int] = {}
    team_places: dict[str, int] = {}
    """The places in the standings as this round opened."""

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The shelf's files. They are stored once, outside the state, and whoever loads the game puts them here."""
        return {}

    def shelved(self, name: str, kind: type[T]) -> T:
        """Return something from the shelf. It is shared between games, so it must not be changed."""
        return cast(T, _decode(self.files[self.shelf[name]], cast(Hashable, kind)))

    def name(self, faction: FactionId) -> str:
        """Return what to call a faction, past or present."""
        if faction in self.factions:
            return self.factions[faction].name
        return "The coordinator" if faction == COORDINATOR else self.retired.get(faction, FORMER)

    def whose(self, faction: FactionId) -> str:
        """Return a faction's name as a possessive."""
        return possessive(self.name(faction))

    def names(self, factions: Iterable[FactionId], conjunction: str = "and") -> str:
        """Return several factions' names as a phrase."""
        return listed(map(self.name, factions), conjunction)

    def banner(self, faction: FactionId) -> str:
        """Return a faction's name behind its colour."""
        dot = f"{COLOURS[self.factions[faction].colour].dot} " if faction in self.factions else ""
        return dot + self.name(faction)

    def by_name(self, factions: Iterable[FactionId] | None = None) -> dict[str, FactionId]:
        """Return some factions, or all, under their names."""
        return {self.name(faction): faction for faction in (self.factions if factions is None else factions)}

    def find(self, text: str) -> FactionId:
        """Return the faction that text names."""
        return find(text, self.by_name(), "faction")

    def find_all(self, texts: Iterable[str]) -> list[FactionId]:
        """Return the factions that a list names."""
        return find_all(texts, self.by_name(), "faction")

    def profiles(self, of_side: bool) -> dict[int, Faction] | dict[int, Side]:
        """Return the sides, or else the factions."""
        return self.sides if of_side else self.factions

    def holder_for(self, faction: FactionId, figure: Figure) -> int | None:
        """Return who holds a figure for a faction: its side, if it has one, or itself."""
        return self.factions[faction].side if figure.of_side else faction

    def holder_name(self, account: Account) -> str:
        """Return what to call an account's holder, past or present."""
        if not account.of_side:
            return self.name(account.holder)
        return self.sides[account.holder].name if account.holder in self.sides else FORMER

    def has(self, holder: int, figure: Figure) -> int:
        """Return one of a faction's figures, or of a side's."""
        return (self.sides if figure.of_side else self.factions)[holder].figures.get(figure.name, 0)

    def balances(self) -> Books:
        """Return what the ledger must add up to, with any figures that the game has dropped."""
        return Counter(
            {
                Account(of_side, holder, figure): amount
                for of_side in (False, True)
                for holder, profile in self.profiles(of_side).items()
                for figure, amount in profile.figures.items()
            }
        )

    def allies(self, faction: FactionId) -> list[FactionId]:
        """Return the factions that share a faction's secrets: its whole side, or itself alone."""
        side = self.factions[faction].side
        return (
            [faction] if side is None else [other for other, profile in self.factions.items() if profile.side == side]
        )

    def readers(self, audience: Audience) -> str:
        """Return the names of those in a private audience."""
        viewers = {faction: self.viewer(faction) for faction in self.factions}
        viewers |= {faction: Viewer(faction) for faction in self.retired} | {COORDINATOR: Viewer(coordinator=True)}
        return self.names(reader for reader, viewer in viewers.items() if viewer.is_addressed(audience))

    def rivals(self, faction: FactionId) -> list[FactionId]:
        """Return every other faction."""
        return [other for other in self.factions if other != faction]

    def record(self, heading: str, event: str) -> None:
        """Keep a public event for the round's announcement."""
        self.events.setdefault(heading, []).append(event)

    def recorded(self, headings: Iterable[str]) -> list[Section]:
        """Return the round's events, under these headings in turn."""
        return [Section(heading, self.events.get(heading, [])) for heading in headings]

    def viewer(self, faction: FactionId | None, coordinator: bool = False) -> Viewer:
        """Return the point of view of a faction's member, or of somebody without one."""
        side = self.factions[faction].side if faction is not None else None
        umpire = coordinator and faction is None and self.has_umpire
        return Viewer(faction, side, coordinator, hindsight=self.step == OVER, umpire=umpire)

    @property
    def has_umpire(self) -> bool:
        """Whether the coordinator holds no seat, and sees everything."""
        return bool(getattr(self.settings, "umpire", False))

    @property
    def this_round(self) -> str:
        """The round, by its name and number."""
        return f"{self.round_name} {self.round}"

    @property
    def length(self) -> int:
        """How long the campaign will have been when this round ends, as its length setting counts."""
        return self.round

    @property
    def is_decided(self) -> bool:
        """Whether nothing that is left of this round can change whether it is the last."""
        return self.step == ANNOUNCEMENT

    @property
    def position(self) -> Position:
        """The round and step."""
        return Position(self.round, self.step)

    @property
    def when(self) -> str:
        """The round and step, as a heading."""
        return self.heading(self.position)

    def heading(self, position: Position) -> str:
        """Return any round and step as a heading."""
        round, step = position
        return step if step in (SETUP, OVER) else f"{self.round_name} {round} · {step}"

    @property
    def closes_on_secrets(self) -> bool:
        """Whether what comes of closing the open step depends on something secret."""
        return self.sealed

    @property
    def is_fogged(self) -> bool:
        """Whether part of the board is now hidden. Then the rounds' pictures are kept for the chronicle, not posted."""
        return False

    @property
    def hides_dice(self) -> bool:
        """Whether dice that are not public must stay secret beyond their round, and so need a seed of their own."""
        return False

    def seals(self, kind: type[Command]) -> bool:
        """Tell whether a kind of command is now a secret answer, which a freeze forbids."""
        return self.sealed or (self.closes_on_secrets and issubclass(kind, Plan))

    def require_step(self, step: str, activity: str) -> None:
        """Refuse an activity outside its step."""
        if self.step != step:
            now = "the campaign has not started" if self.step == SETUP else f"we are in the {self.step} step"
            raise WrongStep(f"{activity} belongs to the {step} step, and {now}.")


@lru_cache(maxsize=64)
def _decode(content: bytes, kind: Any) -> Any:
    return msgspec.json.decode(content, type=kind)
