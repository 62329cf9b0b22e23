"""What a game or a new round earns. A game's dice are kept with it, so it can be worked out again at any time."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from engine.audiences import EVERYONE, Audience
from engine.effects import Effects
from engine.game import FactionId
from engine.reports import Line, Strong
from engine.rulesets.club import figures, tables
from engine.rulesets.club.rulebook import Award
from engine.rulesets.club.state import Battle, ClubGame, Payment, Round, Seat

OUTCOMES = ("win", "draw", "loss")


class Earning(NamedTuple):
    """A payment that is due, what it is for, and any table's result. It is `fresh` if its dice are newly rolled."""

    payment: Payment
    cause: str
    audience: Audience
    text: str = ""
    fresh: bool = False


def earnings(game: ClubGame, effects: Effects, round: Round, battle: Battle, faction: FactionId) -> Iterator[Earning]:
    """Yield all that a faction's part in a game earns, by the rules of its round."""
    seat, rules = battle.seats[faction], round.rulebook
    if battle.void or not seat.earns or seat.outcome == "forfeit":
        return
    awards = {n: a for n, a in enumerate(rules.awards) if a.games in ("all", "extra" if battle.extra else "paired")}
    bye = "bye" if any(award.when == "bye" for award in awards.values()) else "win"
    dice = _Dice(effects, round, battle)
    for number, award in awards.items():
        times = int(award.when == bye) if seat.outcome == "bye" else _times(award, seat)
        if times and award.most_per_round is not None:
            times = min(times, award.most_per_round - _times_paid(round, battle, faction, number))
        if times <= 0:
            continue
        # An outcome's dice go with the outcome, so that a changed winner gets what the first one rolled.
        whose = f"#{sorted(battle.those(seat.outcome or 'bye')).index(faction)}" if award.when in OUTCOMES else faction
        cause = award.name or ("Bye" if seat.outcome == "bye" else award.when.capitalize())
        if award.figure and award.amount:
            seen_by, source = figures.audience(game, faction, award.figure), str(number)
            amount = figures.worth(award.amount, dice.source(f"{source} {whose}", seen_by)) * times
            yield Earning(Payment(source, award.figure.lower(), amount, times=times), cause, seen_by, "", dice.fresh)
        if award.table:
            rows, source = rules.table[award.table], f"{number} table"
            seen_by = tables.audience(game, faction, rows)
            rolled = tables.roll(rows, dice.source(f"{source} {whose}", seen_by))
            payment = Payment(source, rolled.figure, rolled.amount, times=times)
            yield Earning(payment, award.table, seen_by, rolled.text, dice.fresh)
    for name in seat.held if seat.outcome in OUTCOMES else ():
        if holding := rules.holding.get(name):
            seen_by, source = figures.audience(game, faction, holding.figure), f"holding {name}"
            amount = figures.worth(holding.income, dice.source(source, seen_by))
            yield Earning(Payment(source, holding.figure.lower(), amount), name, seen_by, "", dice.fresh)


def pay_round_awards(game: ClubGame, effects: Effects) -> Iterator[Line]:
    """Pay everyone as a round opens, and say what the tables gave."""
    for number, award in enumerate(game.rulebook.awards):
        for faction in game.factions if award.when == "round" else ():
            if award.figure:
                die = figures.dice(effects, f"award {number}", faction, figures.audience(game, faction, award.figure))
                amount = figures.worth(award.amount, die)
                figures.pay(game, effects, faction, award.figure, amount, award.name or "A new round")
            if award.table:
                seen_by = tables.audience(game, faction, game.rulebook.table[award.table])
                die = figures.dice(effects, f"award {number} table", faction, seen_by)
                text = tables.roll_for(game, effects, faction, award.table, die)
                if seen_by == EVERYONE:
                    yield (Strong(game.name(faction)), f" · 🎲 {text}")
                else:
                    effects.whisper(faction, f"🎲 {game.this_round}", text)


def _times(award: Award, seat: Seat) -> int:
    if award.when == "score":
        return seat.score or 0
    return int(award.name in seat.ticks if award.when == "tick" else award.when in (seat.outcome, "played"))


def _times_paid(round: Round, battle: Battle, faction: FactionId, number: int) -> int:
    """Return how often the round's other games have earned a faction an award."""
    seats = (other.seats[faction] for other in round.battles if other.id != battle.id and faction in other.seats)
    sources = (str(number), f"{number} table")
    return sum(max((p.times for p in seat.payments if p.source in sources), default=0) for seat in seats)


class _Dice:
    """A game's dice. They are named by who played, so neither a new report nor an undo gives other ones."""

    def __init__(self, effects: Effects, round: Round, battle: Battle) -> None:
        self.effects, self.round, self.battle = effects, round, battle
        self.fresh = False
        """Whether the last source has rolled a die that the game did not have."""

    def source(self, subject: str, seen_by: Audience) -> figures.Die:
        self.fresh, indices = False, count()

        def die(sides: int) -> int:
            index, battle = next(indices), self.battle
            if (name := f"{subject} {index} d{sides}") not in battle.dice:
                self.fresh = True
                battle.dice[name] = self.effects.roll(
                    self._purpose(), subject, seen_by, index=index, sides=sides, round=battle.round
                )
            return battle.dice[name]

        return die

    def _purpose(self) -> str:
        players = self.battle.seats.keys()
        meetings = [other.id for other in self.round.battles if other.seats.keys() == players]
        earlier = meetings.index(self.battle.id) if self.battle.id in meetings else len(meetings)
        return f"game {earlier + 1} of {' v '.join(map(str, sorted(players)))}"
