"""What a rule set gives the engine."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from engine.audiences import Viewer
from engine.effects import Effects
from engine.game import Command, Ending, FactionId, Game, Query
from engine.inbox import Item
from engine.ledger import Figure
from engine.prompts import Leaning, Prompt
from engine.reports import Line, Picture, Report, Section
from engine.settings import Setting
from engine.sheets import Kind, SheetKind, Workbook

G = TypeVar("G", bound=Game)
Acts = Mapping[str, type[Command]]


class Fixture(NamedTuple):
    """A battle that has no result yet. Its id is not used again. It is `ready` once only the fighting is left.

    A date needs the consent of each side among its factions. Once `reported`, it needs none.
    While it is `reportable`, a player could say how it went, so a forfeit waits for the other side's answer.
    """

    id: str
    title: str
    factions: Sequence[FactionId]
    ready: bool
    reported: bool = False
    reportable: bool = False


class Played(NamedTuple):
    """One faction's part in a finished battle. The parts of one battle share its number."""

    round: int
    battle: int
    faction: FactionId
    opponents: Sequence[FactionId]
    outcome: str
    score: int | None = None
    ticks: Sequence[str] = ()


class Ready(NamedTuple):
    """A rule set with its rulebook filled in, which is offered like any other. Its campaigns are the rule set's own."""

    title: str
    credit: str
    prepare: Callable[[Any, Effects], None]


def _nothing(*_: object) -> tuple[()]:
    return ()


def _do_nothing(*_: object) -> None:
    pass


@dataclass(frozen=True, kw_only=True)
class RuleSet(Generic[G]):
    """A record of types and plain functions. Each function changes a freshly decoded state, or raises a Refusal.

    Only the first group of fields is required. docs/adding-a-rule-set.md builds a whole game from them.
    """

    key: str
    title: str
    state: type[G]
    figures: Callable[[G], Sequence[Figure]]
    settings: Callable[[G], Sequence[Setting]]
    open_round: Callable[[G, Effects], Sequence[Line]]
    """Open a round's first step, and say who is up."""
    prompts: Callable[[G, FactionId], Iterable[Prompt]]
    """What a faction, or the coordinator, can do now."""
    plays: Mapping[type[Command], Callable[[G, FactionId, Any, Effects], str]]
    """The function for each command. It returns a private receipt or, for a Correction, the public account."""
    close: Callable[[G, Effects], None]
    """Close the open step, in which nothing is owed, and open the next. A round's last step is the Announcement."""
    rank: Callable[[G, FactionId], tuple[int, ...]]
    """Public facts by which the standings are sorted, highest first."""
    ending: Callable[[G], Ending | None]
    """Whether the round now being announced was the last."""

    # Large fields.
    debts: Callable[[G, FactionId], Iterable[Prompt]] | None = None
    """Those of the prompts that may be owed, where building them all for every faction would be slow."""
    grace: int | None = None
    """The seconds that are enough for an answer called for in mid-step. Without it, the step's clock starts again."""

    # Rules that are data.
    prepare: Callable[[G, Effects], None] = _do_nothing
    """Give a new game what it needs before anybody joins."""
    ready: Mapping[str, Ready] = field(default_factory=dict)
    """Other beginnings, by the keys under which they are offered."""
    rulebook: Workbook | None = None

    # Factions coming and going.
    most_factions: Callable[[G], int] = lambda game: 24
    reserved_names: Sequence[str] = ()
    admit: Callable[[G, FactionId, Effects], None] = _do_nothing
    """Equip a new faction, at set-up or between rounds."""
    start: Callable[[G, Effects], Sequence[Line]] = _nothing
    """Hand out what the factions start with, and say what it was."""
    start_lists_factions: bool = False
    """Whether those lines name every faction, so that the opening post need not."""
    withdraw: Callable[[G, FactionId, Effects], None] = _do_nothing
    """Drop the secret answers and open offers of a faction whose last member has gone, so that its defaults apply."""
    retire: Callable[[G, FactionId, Effects], None] = _do_nothing
    """Let go of a faction that is about to be removed."""

    # Battles.
    fixtures: Callable[[G, Viewer], Sequence[Fixture]] = _nothing
    """The battles that have no result yet. Only their titles may depend on the viewer."""
    played: Callable[[G, Viewer], Iterable[Played]] | None = None
    """Every finished battle, oldest first, if the game keeps them. The exported workbook lists them."""
    forfeit: Callable[[G, Fixture, FactionId, Effects], None] = _do_nothing
    """Take a faction out of a battle that was not fought. See engine.forfeits for when this is called."""
    void: Callable[[G, Fixture, Effects], None] = _do_nothing
    """Call a battle off, and refund what was paid for it."""
    verdicts: Collection[type[Command]] = ()
    """The commands by which the coordinator says how a battle went. Given after it, they change the last battle."""
    reports: Collection[type[Command]] = ()
    """What can be said for an absent faction, besides verdicts, Agree and Dispute. Their forms must hold no secret."""
    secret_reports: Collection[type[Command]] = ()
    """The same, for commands whose forms hold a side's secrets. Only its own members can give these for another."""

    # The coordinator's tools.
    corrections: Callable[[G], Iterable[Prompt]] = _nothing
    """What the coordinator can mend besides figures."""
    mend: Callable[[G, Effects], None] = _do_nothing
    """Void whatever a correction has made illegal, and tell its owner. Never refuses because of a secret."""
    inbox: Callable[[G], Sequence[Item]] = _nothing
    """The round's orders, for an umpire."""
    sheets: Sequence[SheetKind] = ()
    length_setting: str = "rounds"
    """The setting that ends the campaign after so many rounds."""
    usual_pace: str = ""
    """The calendar that the rules suggest, as typed for /gm pace but without a zone."""

    # What people see.
    credit: str = ""
    summary: Callable[[G], Sequence[Section]] = _nothing
    """The rules in brief."""
    steps: Callable[[G], Mapping[str, str]] = lambda game: {}
    """The steps that this game has, in order, each with a line of guidance for /help and for practice."""
    terms: Callable[[G], Mapping[str, str]] = lambda game: {}
    """The words of this game that a newcomer would not know, each with a plain explanation, for /help term."""
    acts: Mapping[str, Acts | Callable[[G], Acts]] = field(default_factory=dict)
    """For a step that is a choice between acts, the status message's buttons: each label, and the command that it finds
    among the tapper's prompts. A prompt without a form is carried out only if it has that very label.
    An act of the coordinator's has its prompt's label, and stands beside their task while only they are awaited.
    Where they change within a step, give a function, which reads no secret."""
    status: Callable[[G, Viewer], Sequence[Line]] = _nothing
    board: Callable[[G, Viewer], Sequence[Section]] = _nothing
    results: Callable[[G, Viewer], Sequence[Section]] = lambda game, viewer: game.recorded(game.events)
    """The round, who won what first. The public account is announced, and a faction is sent any section it adds."""
    remark: Callable[[G, FactionId], str] = lambda game, faction: ""
    """A public word or two beside a faction in the standings."""
    teams: Callable[[G], Mapping[str, Sequence[FactionId]]] = lambda game: {}
    """Groups that the coordinator can name, with rows in the standings. Unlike sides, they share no secrets."""
    winners: Callable[[G], list[FactionId]] | None = None
    """Who would win now, if not simply the leaders of the standings."""
    ranks_by_secrets: Callable[[G], bool] = lambda game: False
    """Whether that depends on a secret, and so is not to be told before the end."""
    queries: Mapping[type[Query], Callable[[G, Viewer, Any], Sequence[Report]]] = field(default_factory=dict)
    picture: Callable[[G, Viewer, str | None], Picture | None] = lambda game, viewer, around: None
    """The board as a picture, whole or around a named place. The announcement shows the public one."""
    places: Callable[[G], Sequence[str]] = _nothing
    has_map: Callable[[G], bool] = lambda game: False
    """Whether the picture is a map, which can have a background."""
    rolls_dice: bool = True
    """If not, posts leave out the small print about seeds."""

    # Practice and self-play.
    leanings: Callable[[G, FactionId, Sequence[FactionId]], Iterable[Leaning]] = _nothing
    """What the computer tries first in practice, to bring its foes to battle. It reads no secret of theirs."""
    practice_settings: Mapping[str, str] = field(default_factory=dict)
    """Settings that bring a short campaign against the computer to its first battle sooner."""
    trial_settings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Settings that self-play always draws from these values, such as one that makes sure of an end."""

    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()
    """Each changes a saved state, as plain data, from one shape to the next."""

    @property
    def foreign_command(self) -> str:
        """What to say to a command that this rule set does not take."""
        return f"That command belongs to another rule set. This campaign plays {self.title}: use /{self.key}."

    @property
    def kinds(self) -> list[Kind]:
        """Every kind of sheet that it reads."""
        return [*self.sheets, *([self.rulebook, *self.rulebook.parts()] if self.rulebook else [])]

    @property
    def templates(self) -> Sequence[Kind]:
        """Its whole rulebooks to start from."""
        return self.rulebook.templates() if self.rulebook else ()

    def open_acts(self, game: G) -> Acts:
        """Return the open step's acts, if it names any."""
        acts = self.acts.get(game.step, {})
        return acts(game) if callable(acts) else acts

    def takes(self, command: type[Command]) -> bool:
        """Tell whether a kind of command belongs to this rule set."""
        return command in self.plays or command in self.queries


Rules = RuleSet[Any]
