"""How a battle's result comes to stand: one party reports, another confirms or disputes, the coordinator can settle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import COORDINATOR, Command, FactionId, Game
from engine.prompts import Default, Form, Prompt
from engine.refusal import Refusal
from engine.reports import Report


class Claim(Struct, kw_only=True, omit_defaults=True):
    """A reported result, which a rule set extends with what happened. The coordinator's is final."""

    reporter: FactionId
    number: int = 0
    amended: bool = False
    confirmers: list[FactionId] = []
    disputers: list[FactionId] = []

    @property
    def settled(self) -> bool:
        return self.reporter == COORDINATOR

    @property
    def confirmed(self) -> bool:
        return self.settled or bool(self.confirmers)


class Response(Command, frozen=True):
    """What a rule set's Agree and Dispute extend. `result` numbers the report seen, and None means whichever stands."""

    result: int | None = None


class Peril(NamedTuple):
    """A grave loss, or a rival's unusual gain, that needs its victim's word, and a sentence that says what it is."""

    victim: FactionId
    text: str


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
    """A report in sentences, its gist first."""
    alike: Callable[[C, C], bool]
    """Whether a second report tells the same as the first."""
    perils: Callable[[C], Iterable[Peril]]
    remedy: str = "Agree on a result, or let the coordinator settle it."

    def prompts(
        self, actor: FactionId, form: Form, report: type[Command], agree: type[Response], dispute: type[Response]
    ) -> Iterator[Prompt]:
        """Offer the rule set's three commands to the coordinator, or to a party."""
        claim = self.battle.outcome
        if actor == COORDINATOR:
            owed = "settle the dispute" if claim and claim.disputers else ""
            yield Prompt("Settle the result", report, form, owed=owed, aside=not owed, revises=claim is not None)
        elif claim is None:
            yield Prompt("Report result", report, form, owed="report the result")
        elif not claim.settled:
            seen = {"result": claim.number}
            # A victim is awaited even when another has confirmed, since that may be the winner's ally.
            imperilled = any(peril.victim == actor for peril in self.unaccepted(claim))
            awaited = not claim.disputers and (imperilled or not claim.confirmed)
            if actor != claim.reporter and (awaited or actor in claim.disputers):
                stands = Default(agree(claim.number), "the report stands", consents=True)
                default = stands if self.stands_in_silence() else None
                yield Prompt("Agree", agree, None, seen, "confirm the result" if awaited else "", default)
            has_spoken = actor in (claim.reporter, *claim.disputers)
            if not has_spoken:
                yield Prompt("Dispute", dispute, subject=seen, aside=True)
            yield Prompt(
                "Change the result",
                report,
                form,
                aside=True,
                rare=not has_spoken,
                revises=actor in (claim.reporter, *claim.confirmers),
            )

    def stands_in_silence(self) -> bool:
        """Tell whether the report can stand by default. A changed one needs a second word, a grave one its victim's."""
        claim = self.battle.outcome
        if claim is None or claim.disputers or (claim.amended and not claim.confirmed):
            return False
        return not self.unaccepted(claim)

    def unaccepted(self, claim: C) -> list[Peril]:
        """Return the perils of a report that still need their victim's word."""
        accepters = (claim.reporter, *claim.confirmers)
        return [] if claim.settled else [peril for peril in self.perils(claim) if peril.victim not in accepters]

    def report(self, claim: C, effects: Effects) -> str:
        """Take a report. Another party's second one confirms the first, or is disputed by whoever made that."""
        earlier, actor = self.battle.outcome, claim.reporter
        self.require_party(actor, "Reporting a result")
        if earlier and earlier.reporter == actor and self.alike(earlier, claim):
            return f"Your report stands as it was: {self._headline(earlier)}"
        if earlier and not claim.settled:
            self._require_open(earlier)
            if earlier.reporter != actor and self.alike(earlier, claim):
                return self.agree(actor, earlier.number, effects)
            # A dispute outlives the report, so that a deadline never chooses between two accounts.
            claim.amended, claim.disputers = True, [other for other in earlier.disputers if other != actor]
            if earlier.reporter != actor:
                self._object(claim, earlier.reporter, effects)
                text = f"{self.game.name(actor)} reports instead: {self._account(claim)}"
                effects.whisper(earlier.reporter, "The result is disputed", text)
        self.battle.reports += 1
        self.battle.outcome, claim.number = claim, self.battle.reports
        others, lines = [party for party in self.parties if party != actor], list(self.describe(claim))
        effects.call(*others)
        if claim.settled:
            effects.tell(Report(EVERYONE, "⚖️ The coordinator settles the result", lines))
            return f"Settled: {' '.join(lines)}"
        effects.note(f"{self.game.name(actor)} reports: {' '.join(lines)}")
        if claim.disputers:
            deciders = self.game.names(claim.disputers)
            return f"You report: {lines[0]} It is disputed, so {deciders} or the coordinator has to accept it."
        return f"You report: {lines[0]} {self.game.names(others, 'or')} has to confirm it."

    def agree(self, faction: FactionId, seen: int | None, effects: Effects) -> str:
        """Confirm the report. One that may not be what the faction thinks it is, is shown first."""
        claim = self._answered(faction, seen, "Confirming a result")
        perils = [peril.text for peril in self.unaccepted(claim) if peril.victim == faction]
        if perils or (seen is None and claim.number > 1 and faction not in claim.confirmers):
            effects.warn(" ".join([f"This confirms the report as it now stands: {self._account(claim)}", *perils]))
        claim.confirmers = list(dict.fromkeys([*claim.confirmers, faction]))
        claim.disputers = [other for other in claim.disputers if other != faction]
        effects.note(f"{self.game.name(faction)} confirms the result.")
        return f"You confirm: {self._headline(claim)}"

    def dispute(self, faction: FactionId, seen: int | None, effects: Effects) -> str:
        """Hold the battle until the faction agrees or the coordinator settles it."""
        claim, name = self._answered(faction, seen, "Disputing a result"), self.game.name(faction)
        self._require_open(claim)
        self._object(claim, faction, effects)
        effects.whisper(claim.reporter, "The result is disputed", f"{name} disputes your report. {self.remedy}")
        effects.note(f"{name} disputes the result.")
        return f"You dispute the result. {self.remedy}"

    def require_party(self, actor: FactionId, activity: str) -> None:
        """Refuse all but the parties and the coordinator."""
        if actor != COORDINATOR and actor not in self.parties:
            raise Refusal(f"{activity} is for those who fought: {self.game.names(self.parties)}.")

    def _answered(self, faction: FactionId, seen: int | None, activity: str) -> C:
        self.require_party(faction, activity)
        claim = self.battle.outcome
        if claim is None:
            raise Refusal("Nobody has reported a result yet. You can report it yourself.")
        if faction == claim.reporter:
            raise Refusal("That is your own report, which somebody else has to confirm. To change it, report again.")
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
