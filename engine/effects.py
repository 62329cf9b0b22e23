"""What the rules act through: the books, the dice, and what is said."""

import hashlib
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

import msgspec

from engine.audiences import EVERYONE, Audience, only
from engine.dice import Dice, Roll
from engine.game import OVER, Ending, FactionId, Game
from engine.ledger import Books, Entry, Figure
from engine.reports import Note, Report


class RollOff(NamedTuple):
    """Who rolled highest, and the dice in words."""

    winner: FactionId
    dice: str


class Loss(NamedTuple):
    """Something that a faction loses, in words and in facts."""

    faction: FactionId
    text: str
    facts: tuple[object, ...]


class Effects:
    """Collects all that one change to a game gives rise to."""

    def __init__(self, game: Game, dice: Dice) -> None:
        self.game = game
        """The game, which the rules change in place."""
        self.dice = dice
        """Where the named dice get their results."""
        self.away: Collection[FactionId] = ()
        """The factions that have said that they are away, or that nobody plays."""
        self.entries: list[Entry] = []
        """The new lines of the ledger."""
        self.rolls: list[Roll] = []
        """The dice that were rolled for the first time."""
        self.reports: list[Report] = []
        """What is to be sent, each report to its own audience."""
        self.notes: list[str] = []
        """Facts for the public history."""
        self.private_notes: list[Note] = []
        """Facts for the history that only some may read."""
        self.called: list[FactionId] = []
        """Who has come to owe something in mid-step."""
        self.invited: list[FactionId] = []
        """Who is to be shown their choices, though they owe nothing."""
        self.opened = False
        """Whether a step has opened."""
        self.files: dict[str, bytes] = {}
        """The files to store, by name."""
        self.shown: list[Report] = []
        """Reports that go with the actor's receipt, and nowhere else."""
        self.warning = ""
        """What the actor must read and confirm before the command counts."""
        self.warned: list[bytes] = []
        """The facts of each warning, as they were when it was given."""
        self._losses: list[Loss] = []
        self.advice = ""
        """What the actor might do next. It follows their receipt, and is not kept with it."""
        self.unsealed = False
        """Whether the coordinator is being shown secrets, which freezes their own sealed answer."""
        self.revealed = False
        """To be set when a secret answer is played outside a sealed step. An undo past that is told to everyone."""

    def pay(self, holder: int, figure: Figure, amount: int, reason: str) -> None:
        """Add to a faction's figure, or to a side's. This is the only way that one changes."""
        if amount:
            balance = self.game.has(holder, figure) + amount
            if balance < 0:
                raise ValueError(f"{figure.name} would fall below zero")
            self.game.profiles(figure.of_side)[holder].figures[figure.name] = balance
            self.entries.append(figure.entry(self.game.round, holder, amount, balance, reason))

    def charge(self, holder: int, figure: Figure, amount: int, reason: str) -> None:
        """Take from a figure."""
        self.pay(holder, figure, -amount, reason)

    def restore(self, earlier: Game, figures: Sequence[Figure], reason: str) -> None:
        """Put an earlier game back. The ledger is never rewritten: it gains the entries that lead there."""
        self.entries += balancing(self.game.balances(), earlier, figures, reason)
        self.game = earlier
        self.opened = True

    def tell(self, report: Report) -> None:
        """Send a report to its audience."""
        self.reports.append(report)

    def whisper(self, faction: FactionId, title: str, text: str) -> None:
        """Send a line to one faction."""
        self.tell(Report(only(faction), title, [text]))

    def show(self, report: Report) -> None:
        """Add a report to the actor's receipt. It is neither kept nor sent."""
        self.shown.append(report)

    def warn(self, text: str, *facts: object) -> None:
        """Have the actor read this and confirm before the command counts.

        `facts` are the kind of warning, then the ids and figures that it rests on, all known to the actor. If they
        change before the Confirm, it is asked for again. A warning that names none holds while its words do.
        """
        self.warned.append(msgspec.json.encode(facts or text))
        self.warning = f"{self.warning} {text}".strip()

    def note_loss(self, faction: FactionId, text: str, *facts: object) -> None:
        """Say that a faction loses something here. If its own move leads here, it reads this first and confirms.

        `facts` are as in `warn`. After a roll nothing is noted, or the question would give the roll away.
        """
        if not self.rolls and (loss := Loss(faction, text, facts)) not in self._losses:
            self._losses.append(loss)

    def losses_of(self, faction: FactionId) -> list[Loss]:
        """Return the losses that have been noted for a faction."""
        return [loss for loss in self._losses if loss.faction == faction]

    def unseal(self, report: Report) -> None:
        """Announce that the coordinator is being shown secrets, which freezes their own sealed answer."""
        self.tell(report)
        self.unsealed = True

    def keep(self, name: str, content: bytes) -> str:
        """Store a file once, outside the state, and return the name that it goes by."""
        file = f"{hashlib.sha256(content).hexdigest()[:16]}-{name}"
        self.files[file] = content
        return file

    def shelve(self, name: str, value: object) -> None:
        """Put something large on the game's shelf."""
        content = msgspec.json.encode(value)
        file = self.game.shelf[name] = self.keep(f"{name.replace(' ', '-')}.json", content)
        self.game.files[file] = content

    def note(self, text: str, audience: Audience = EVERYONE) -> None:
        """Put a fact in the history, without sending it to anybody."""
        if audience == EVERYONE:
            self.notes.append(text)
        else:
            self.private_notes.append(Note(audience, text))

    def call(self, *factions: FactionId) -> None:
        """Alert factions that have come to owe something in mid-step. An opening alerts everyone by itself."""
        self.called += factions

    def invite(self, *factions: FactionId) -> None:
        """Show factions their choices, though they owe nothing. Like a call, it may ping them in public."""
        self.invited += factions

    def open(self, step: str, *, sealed: bool = False) -> None:
        """Open a step. The answers to a sealed one are secret while it is open."""
        self.game.step, self.game.sealed = step, sealed
        self.opened = True

    def end(self, ending: Ending) -> None:
        """End the campaign."""
        self.game.ending = ending
        self.open(OVER)

    def roll(
        self,
        purpose: str,
        subject: object,
        audience: Audience,
        *,
        index: int = 0,
        sides: int = 6,
        thrown: int | None = None,
        round: int | None = None,
    ) -> int:
        """Roll a named die, or enter one `thrown` at the table. The same name always gives the same result.

        A die for a battle of an earlier `round` is named by that round.
        """
        name = _die_name(round or self.game.round, purpose, subject, index, sides)
        is_new = name not in self.dice.rolled
        roll = self.dice_for(audience).roll(name, self.game.round, sides, audience, thrown)
        if is_new:
            self.rolls.append(roll)
        return roll.value

    def dice_for(self, audience: Audience) -> Dice:
        """Return the dice that roll for an audience. All share what has been rolled."""
        return self.dice

    def was_rolled(self, round: int, purpose: str, subject: object) -> bool:
        """Tell whether the first d6 of this name has a result, as it may have from before an undo."""
        return _die_name(round, purpose, subject, 0, 6) in self.dice.rolled

    def was_thrown(self, purpose: str, subject: object) -> bool:
        """Tell whether this round's first d6 of this name was entered from the table, before an undo or since."""
        roll = self.dice.rolled.get(_die_name(self.game.round, purpose, subject, 0, 6))
        return roll is not None and roll.seed is None

    def roll_off(self, purpose: str, factions: Sequence[FactionId], thrown: Sequence[int] = ()) -> RollOff:
        """Roll a public d6 each, and again for ties. `thrown` stands in for the first dice."""
        throws: list[str] = []
        entered = dict(zip(factions, thrown, strict=False))
        indices = count()
        while len(factions) > 1:
            index = next(indices)
            dice = {f: self.roll(purpose, f, EVERYONE, index=index, thrown=entered.pop(f, None)) for f in factions}
            throws.append(", ".join(f"{self.game.name(faction)} {value}" for faction, value in dice.items()))
            factions = [faction for faction, value in dice.items() if value == max(dice.values())]
        return RollOff(factions[0], "; then ".join(throws))


def balancing(books: Books, game: Game, figures: Sequence[Figure], reason: str) -> list[Entry]:
    """Return the entries that bring the sums of a ledger to a game's figures. One that is dropped is kept private."""
    known, balances, entries = {(figure.of_side, figure.name): figure for figure in figures}, game.balances(), []
    for account in {**books, **balances}:
        if amount := balances[account] - books[account]:
            of_side, holder, name = account
            figure = known.get((of_side, name)) or Figure(name, name, name, private=True, of_side=of_side)
            entries.append(figure.entry(game.round, holder, amount, balances[account], reason))
    return entries


def _die_name(round: int, purpose: str, subject: object, index: int, sides: int) -> str:
    return f"{round}/{purpose}/{subject}/{index}/d{sides}"
