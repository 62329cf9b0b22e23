"""Bringing the books into line with a game: what it no longer earns is taken back, and what is new is paid."""

from collections import Counter
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import FactionId
from engine.rulesets.club import archive, figures
from engine.rulesets.club.awards import Earning, earnings
from engine.rulesets.club.state import Battle, ClubGame, Payment, Record
from engine.wording import clipped


@dataclass
class Statement:
    """How one faction's figures have moved."""

    moved: Counter[str] = field(default_factory=Counter)
    shortfall: Counter[str] = field(default_factory=Counter)
    """What was to be taken back, and was no longer there."""
    earnings: list[Earning] = field(default_factory=list)
    """Those that are new, each with what was really paid."""

    def words(self, game: ClubGame, *, secret: bool = False, foreseen: bool = False) -> list[str]:
        """Return its public part, or its secret one. If `foreseen`, it gives no new die away."""

        def is_shown(name: str) -> bool:
            return (figure := figures.figure_named(game, name)) is not None and figure.private == secret

        moved, words = self.moved.copy(), []
        for earning in self.earnings:
            is_public = earning.audience == EVERYONE
            if foreseen and earning.fresh:
                moved[earning.payment.figure] -= earning.payment.paid
                words += [f"🎲 {earning.cause}, yet to be rolled"] * is_public
            elif earning.text and is_public != secret:
                words.append(f"🎲 {earning.text}")
        changes = [figures.change(game, name, amount) for name, amount in moved.items() if amount and is_shown(name)]
        short = [game.rulebook.kept[name](amount) for name, amount in self.shortfall.items() if is_shown(name)]
        return [*changes, *words, *(f"a shortfall of {amount}, already spent" for amount in short)]


Statements = dict[FactionId, Statement]


def editable(battle: Battle) -> Battle:
    """Return a copy of a finished game, to be changed and then given to `pay` with the original."""
    return msgspec.json.decode(msgspec.json.encode(battle), type=Battle)


def pay(game: ClubGame, effects: Effects, battle: Battle, earlier: Battle | None = None) -> Statements:
    """Pay for a game that has its result, or for the change from an earlier account of it, and keep it."""
    round, statements = archive.round_of(game, battle.round), Statements()
    title = clipped(game.title(battle), 100)
    if earlier:
        _count(game, earlier, -1)
    _count(game, battle, 1)
    for faction, seat in battle.seats.items():
        if faction not in game.factions:
            continue
        due = {_terms(earning.payment): earning for earning in earnings(game, effects, round, battle, faction)}
        kept = {_terms(payment): payment for payment in seat.payments if _terms(payment) in due}
        statement = statements[faction] = Statement()
        for payment in reversed(seat.payments):
            if _terms(payment) not in kept:
                back = figures.pay(game, effects, faction, payment.figure, -payment.paid, f"Taken back: {title}")
                statement.moved[payment.figure] += back
                if payment.paid + back > 0:
                    statement.shortfall[payment.figure] += payment.paid + back
        for terms, earning in due.items():
            if terms not in kept:
                payment = earning.payment
                paid = figures.pay(game, effects, faction, payment.figure, payment.due, f"{earning.cause}: {title}")
                statement.moved[payment.figure] += paid
                kept[terms] = replace(payment, paid=paid)
                statement.earnings.append(earning._replace(payment=kept[terms]))
        seat.payments = list(kept.values())
        if secrets := statement.words(game, secret=True):
            effects.whisper(faction, f"🔒 {title}", " · ".join(secrets))
    archive.keep(game, effects, battle)
    return statements


def _terms(payment: Payment) -> tuple[str, str, int]:
    return payment.source, payment.figure, payment.due


def _count(game: ClubGame, battle: Battle, sign: int) -> None:
    """Add a game to its players' wins and score difference, or take it off."""
    for faction, seat in () if battle.void else battle.seats.items():
        if seat.earns and faction in game.factions:
            record = game.records.setdefault(faction, Record())
            record.wins += sign * (seat.outcome in ("win", "bye"))
            record.draws += sign * (seat.outcome == "draw")
            record.losses += sign * (seat.outcome in ("loss", "forfeit"))
            if seat.score is not None:
                rivals = [other for other in battle.seats.values() if other is not seat]
                # In a game of several, partners share an outcome and are not each other's measure.
                rivals = [other for other in rivals if other.outcome != seat.outcome] or rivals
                record.difference += sign * (seat.score - max(other.score or 0 for other in rivals))
