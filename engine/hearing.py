"""How a battle's result comes to stand: one party reports, another confirms or disputes, the coordinator can settle."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Struct

from engine.audiences import EVERYONE
from engine.contract import Acts
from engine.effects import Effects
from engine.forfeits import BATTLE
from engine.game import COORDINATOR, Command, FactionId, Game
from engine.prompts import Default, Form, Prompt
from engine.refusal import NotAllowed, Refusal
from engine.reports import Report

HOW_TO_DISPUTE = "If that is wrong, close this form and tap Dispute under My choices."
"""For a form whose sending agrees to a report."""


class Claim(Struct, kw_only=True, omit_defaults=True):
    """A reported result, which a rule set extends with what happened. The coordinator's is final."""

    reporter: FactionId
    number: int = 0
    amended: bool = False
    confirmers: list[FactionId] = []
    disputers: list[FactionId] = []
    sides: dict[FactionId, int] = {}
    """The side for which each of those spoke, in a battle of sides. Their word outlasts their leaving it."""
    posted: str = ""
    """The verdict that the channel was last told, of this report or of one that it replaced."""

    @property
    def settled(self) -> bool:
        return self.reporter == COORDINATOR

    @property
    def confirmed(self) -> bool:
        return self.settled or bool(self.confirmers)

    @property
    def backers(self) -> set[int]:
        """The sides that have made or confirmed it."""
        return {self.side_of(faction) for faction in (self.reporter, *self.confirmers)}

    def side_of(self, speaker: FactionId) -> int:
        """Return the side for which a faction spoke. Without sides, each is its own."""
        return self.sides.get(speaker, speaker)


class Response(Command, frozen=True):
    """What a rule set's Agree and Dispute extend. `result` numbers the report seen, and None means whichever stands."""

    result: int | None = None


class Peril(NamedTuple):
    """A grave loss, or a rival's unusual gain, that needs its victim's word, and a sentence that says what it is."""

    victim: FactionId
    text: str
    facts: tuple[object, ...] = ()
    """Its kind, and the ids and figures that the sentence rests on."""


class Which(NamedTuple):
    """What tells a battle from others that are open. Its commands then have a `battle` field."""

    id: int | str
    """The subject of its prompts. As text, it is its Fixture's id."""
    title: str
    """What everybody may call it, such as "the battle of Ford"."""
    name: str
    """What is typed for it, and ends its labels. Only the actor sees this, so it may be a secret."""


C = TypeVar("C", bound=Claim)


class Contest(Protocol[C]):
    """A battle that keeps its standing report, and counts them so that no number is used again."""

    outcome: C | None
    reports: int


@dataclass(frozen=True)
class Hearing(Generic[C]):
    """One battle's reports, in its rule set's terms."""

    game: Game
    battle: Contest[C]
    parties: Sequence[FactionId]
    describe: Callable[[C], Iterable[str]]
    """A report in public sentences, its gist first."""
    alike: Callable[[C, C], bool]
    """Whether a second report tells the same as the first."""
    perils: Callable[[C], Iterable[Peril]] = lambda claim: ()
    remedy: str = "Agree on a result, or let the coordinator settle it."
    sides: Mapping[FactionId, int] = field(default_factory=dict)
    """Every party's side, if they fight in sides. Any member speaks for a side, and none confirms its own report."""
    unanimous: bool = False
    """Whether a report needs the word of every side, and not just of a second."""
    which: Which | None = None
    verdict: Callable[[C], str] | None = None
    """Who won, to be posted once a report is agreed. Rules that then post an account of their own leave it out."""

    def prompts(
        self,
        actor: FactionId,
        form: Form,
        report: type[Command],
        agree: type[Response],
        dispute: type[Response],
        *,
        agreeing: Form | None = None,
        only_battle: bool = False,
    ) -> Iterator[Prompt]:
        """Offer the rule set's three commands to the coordinator, or to a party.

        `agreeing` asks whatever an agreement adds, all of it optional. An actor's `only_battle` is not named in labels.
        """
        claim, which, result = self.battle.outcome, self.which, self._result
        subject, names = ({BATTLE: which.id}, {BATTLE: which.name}) if which else ({}, {})
        suffix = f": {which.name}" if which and not only_battle else ""
        offer = partial(Prompt, subject=subject, names=names)
        if actor == COORDINATOR:
            owed = f"settle the dispute{f' over {which.title}' if which else ''}" if claim and claim.disputers else ""
            yield offer(f"Settle the result{suffix}", report, form, owed=owed, aside=not owed, revises=bool(claim))
        elif claim is None:
            yield offer(f"Report result{suffix}", report, form, owed=f"report {result}")
        elif not claim.settled:
            side, seen = self._side(actor), {**subject, "result": claim.number}
            has_spoken = side in map(claim.side_of, (claim.reporter, *claim.disputers))
            needed = self._is_needed(claim, side) and (self.unanimous or not claim.disputers)
            if side != claim.side_of(claim.reporter) and (has_spoken or needed):
                owed = f"confirm {result}" if needed and not claim.disputers else ""
                text = f"the report{f' of {which.title}' if which else ''} stands"
                stands = Default(msgspec.convert(seen, agree), text, consents=True)
                default = stands if self.stands_in_silence() else None
                yield offer(f"Agree{suffix}", agree, agreeing, subject=seen, owed=owed, default=default)
            if not has_spoken:
                yield offer(f"Dispute{suffix}", dispute, subject=seen, aside=True)
            revises = side in claim.backers
            yield offer(f"Change the result{suffix}", report, form, aside=True, rare=not has_spoken, revises=revises)

    def acts(self, agree: type[Response], dispute: type[Response]) -> Acts:
        """Return the answers to a first report, for a status that shows it.

        A later one has none, since a button on somebody's screen may be older than the report that now stands.
        """
        claim = self.battle.outcome
        is_open = claim and claim.number == 1 and not (claim.disputers or self.is_decided())
        return {"Agree": agree, "Dispute": dispute} if is_open else {}

    def is_decided(self) -> bool:
        """Tell whether the report has all the words that it needs, or is the coordinator's."""
        claim = self.battle.outcome
        if claim is None or claim.settled:
            return claim is not None
        return not claim.disputers and not any(self._is_needed(claim, self._side(party)) for party in self.parties)

    def stands_in_silence(self) -> bool:
        """Tell whether the report can stand by default. A changed one cannot, nor a grave one, until confirmed."""
        claim = self.battle.outcome
        if claim is None or claim.disputers or (claim.amended and (self.unanimous or not claim.confirmed)):
            return False
        return not self.unaccepted(claim)

    def unaccepted(self, claim: C) -> list[Peril]:
        """Return the perils of a report that still need their victim's word."""
        perils = () if claim.settled else self.perils(claim)
        return [peril for peril in perils if self._side(peril.victim) not in claim.backers]

    def report(self, claim: C, effects: Effects) -> str:
        """Take a report. Another side's second one confirms the first, or is disputed by whoever made that."""
        earlier, actor, side = self.battle.outcome, claim.reporter, self._side(claim.reporter)
        self.require_party(actor, "Reporting a result")
        is_own = earlier is not None and earlier.side_of(earlier.reporter) == side
        if earlier and is_own and self.alike(earlier, claim):
            return f"Your report stands as it was: {self._headline(earlier)}"
        if earlier and not claim.settled:
            self._require_open(earlier)
            if not is_own and self.alike(earlier, claim):
                return self.agree(actor, earlier.number, effects)
            # A dispute outlives the report, so that a deadline never chooses between two accounts.
            claim.amended, claim.sides = True, dict(earlier.sides)
            claim.disputers = [other for other in earlier.disputers if earlier.side_of(other) != side]
            if not is_own:
                self._object(claim, earlier.reporter, effects)
                text = f"{self.game.name(actor)} reports instead: {self._account(claim)}"
                self._tell_reporters(earlier, text, effects)
        self.battle.reports += 1
        self.battle.outcome, claim.number = claim, self.battle.reports
        claim.posted = earlier.posted if earlier else ""
        self._note_side(claim, actor)
        lines = list(self.describe(claim))
        effects.call(*(party for party in self.parties if party != actor))
        if claim.settled:
            effects.tell(Report(EVERYONE, "⚖️ The coordinator settles the result", lines))
            return f"Settled: {' '.join(lines)}"
        effects.note(f"{self.game.name(actor)} reports: {' '.join(lines)}")
        if claim.disputers:
            deciders = self.game.names(claim.disputers)
            return f"You report: {lines[0]} It is disputed, so {deciders} or the coordinator has to accept it."
        others = [party for party in self.parties if self._side(party) != side]
        if self.unanimous and len(set(map(self._side, others))) > 1:
            return f"You report: {lines[0]} Every other side has to confirm it."
        return f"You report: {lines[0]} {self.game.names(others, 'or')} has to confirm it."

    def agree(self, faction: FactionId, seen: int | None, effects: Effects) -> str:
        """Confirm the report. One that may not be what the faction thinks it is, is shown first."""
        claim, side = self._answered(faction, seen, "Confirming a result"), self._side(faction)
        perils = [peril for peril in self.unaccepted(claim) if self._side(peril.victim) == side]
        if perils or (seen is None and claim.number > 1 and faction not in claim.confirmers):
            battle = self.which and self.which.id
            text = f"This confirms the report as it now stands: {self._account(claim)}"
            effects.warn(text, "agree", battle, claim.number)
            for peril in perils:
                effects.warn(peril.text, *peril.facts)
        self._note_side(claim, faction)
        claim.confirmers = list(dict.fromkeys([*claim.confirmers, faction]))
        claim.disputers = [other for other in claim.disputers if claim.side_of(other) != side]
        effects.note(f"{self.game.name(faction)} confirms {self._result}.")
        self._post_verdict(claim, effects)
        return f"You confirm: {self._headline(claim)}"

    def dispute(self, faction: FactionId, seen: int | None, effects: Effects) -> str:
        """Hold the battle until the faction's side agrees or the coordinator settles it."""
        claim, name = self._answered(faction, seen, "Disputing a result"), self.game.name(faction)
        self._require_open(claim)
        self._note_side(claim, faction)
        self._object(claim, faction, effects)
        self._tell_reporters(claim, f"{name} disputes your report. {self.remedy}", effects)
        effects.note(f"{name} disputes {self._result}.")
        return f"You dispute {self._result}. {self.remedy}"

    def require_party(self, actor: FactionId, activity: str) -> None:
        """Refuse all but the parties and the coordinator."""
        if actor != COORDINATOR and actor not in self.parties:
            raise NotAllowed(f"{activity} is for those who fought: {self.game.names(self.parties)}.")

    @property
    def _result(self) -> str:
        return f"the result of {self.which.title}" if self.which else "the result"

    def _side(self, faction: FactionId) -> int:
        return self.sides.get(faction, faction)

    def _note_side(self, claim: C, speaker: FactionId) -> None:
        if speaker in self.sides:
            claim.sides[speaker] = self.sides[speaker]

    def _is_needed(self, claim: C, side: int) -> bool:
        """Tell whether a report lacks a side's word. A victim's is needed even when the winner's ally has confirmed."""
        if self.unanimous:
            return side not in claim.backers
        imperilled = any(self._side(peril.victim) == side for peril in self.unaccepted(claim))
        return imperilled or not claim.confirmed

    def _post_verdict(self, claim: C, effects: Effects) -> None:
        """Tell the channel who won, once that stands, and again only if it changes."""
        if self.verdict and not claim.settled and self.is_decided() and (text := self.verdict(claim)) != claim.posted:
            how = "The result has been changed, and is agreed." if claim.posted else "The result is agreed."
            effects.tell(Report(EVERYONE, f"🏁 {text}", [how], colour="green"))
            claim.posted = text

    def _tell_reporters(self, claim: C, text: str, effects: Effects) -> None:
        team = (party for party in self.parties if self._side(party) == claim.side_of(claim.reporter))
        for faction in dict.fromkeys([claim.reporter, *team]):
            effects.whisper(faction, f"{self._result[0].upper()}{self._result[1:]} is disputed", text)

    def _answered(self, faction: FactionId, seen: int | None, activity: str) -> C:
        self.require_party(faction, activity)
        claim = self.battle.outcome
        if claim is None:
            raise Refusal("Nobody has reported a result yet. You can report it yourself.")
        if faction == claim.reporter:
            raise NotAllowed("That is your own report, which somebody else has to confirm. To change it, report again.")
        if self._side(faction) == claim.side_of(claim.reporter):
            raise NotAllowed(
                "That is your own side's report, which another has to confirm. To change it, report again."
            )
        if seen not in (None, claim.number):
            problem = "The report has changed: it has been amended since you read it."
            raise Refusal(f"{problem} It is now: {self._account(claim)}")
        return claim

    def _require_open(self, claim: C) -> None:
        if claim.settled:
            raise Refusal(f"The coordinator has settled it: {self._headline(claim)}")

    def _object(self, claim: C, faction: FactionId, effects: Effects) -> None:
        if faction not in claim.disputers:
            claim.disputers.append(faction)
            effects.call(COORDINATOR)

    def _headline(self, claim: C) -> str:
        return next(iter(self.describe(claim)))

    def _account(self, claim: C) -> str:
        return " ".join(self.describe(claim))
