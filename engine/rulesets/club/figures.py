"""Figures: what they start at, what they gain each round, their bounds, and the order that they put factions in."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar

from engine.audiences import EVERYONE, Audience
from engine.dice import draw
from engine.effects import Effects
from engine.game import OVER, FactionId
from engine.ledger import Figure
from engine.notation import roll_expression
from engine.rulesets.club.rulebook import Amount
from engine.rulesets.club.state import ClubGame, Record

LARGEST = 10**12
"""The bound of a figure that has no `most`."""
Die = Callable[[int], int]
T = TypeVar("T")


def figures(game: ClubGame) -> list[Figure]:
    return list(game.rulebook.kept.values())


def figure_named(game: ClubGame, name: str) -> Figure | None:
    """Return the figure that a row names, unless the rulebook has lost it since."""
    return game.rulebook.kept.get(name.lower())


def audience(game: ClubGame, faction: FactionId, name: str) -> Audience:
    figure = figure_named(game, name)
    return figure.audience(faction) if figure else EVERYONE


def change(game: ClubGame, name: str, amount: int) -> str:
    """Return `+3 Points`."""
    return ("−" if amount < 0 else "+") + game.rulebook.kept[name.lower()](abs(amount))


def dice(effects: Effects, purpose: str, subject: object, seen_by: Audience) -> Die:
    """Return a source of named dice, for one expression."""
    indices = count()
    return lambda sides: effects.roll(purpose, subject, seen_by, index=next(indices), sides=sides)


def shuffled(effects: Effects, purpose: str, items: Iterable[T], seen_by: Audience = EVERYONE) -> list[T]:
    """Return names or factions in an order that one die fixes."""
    items = list(items)
    lot = str(effects.roll(purpose, "order", seen_by, sides=1_000_000)) if len(items) > 1 else ""
    return sorted(items, key=lambda item: draw(lot, str(item), 2**32))


def worth(amount: Amount, die: Die) -> int:
    """Return what an amount comes to. A minus sign in front takes the first term away."""
    text = amount.strip().replace("−", "-")
    if text.lstrip("+-").isdecimal() or not text:
        return int(text or 0)
    return roll_expression(f"0{text}" if text[0] in "+-" else text, die)[0]


def room(game: ClubGame, faction: FactionId, figure: Figure) -> int:
    """Return how much more of a figure a faction can hold."""
    return max(0, (figure.most or LARGEST) - game.has(faction, figure))


def pay(game: ClubGame, effects: Effects, faction: FactionId, name: str, amount: int, reason: str) -> int:
    """Add to a figure, stopping at 0 and at its most, and return what was added."""
    figure = figure_named(game, name)
    if figure is None or figure.counts or faction not in game.factions:
        return 0
    amount = max(-game.has(faction, figure), min(amount, room(game, faction, figure)))
    effects.pay(faction, figure, amount, reason)
    return amount


def pay_amount(game: ClubGame, effects: Effects, faction: FactionId, name: str, amount: Amount, reason: str) -> int:
    """Roll an amount and pay it. The reason names its dice, so it must be given once a round for each figure."""
    die = dice(effects, reason, f"{faction} {name.lower()}", audience(game, faction, name))
    return pay(game, effects, faction, name, worth(amount, die), reason)


def endow(game: ClubGame, effects: Effects, faction: FactionId) -> None:
    for rule in game.rulebook.figures:
        pay_amount(game, effects, faction, rule.name, rule.start, "Start")


def pay_each_round(game: ClubGame, effects: Effects, faction: FactionId) -> None:
    for rule in game.rulebook.figures:
        pay_amount(game, effects, faction, rule.name, rule.each_round, "Each round")


def rank(game: ClubGame, faction: FactionId) -> tuple[int, ...]:
    """The ranking figures, then wins, then score difference. A secret figure counts only once the campaign is over."""
    return _rank(game, faction, secrets=game.step == OVER)


def by_standing(effects: Effects, purpose: str, ranks: dict[FactionId, tuple[int, ...]]) -> list[FactionId]:
    """Return factions in the order of their ranks, with ties broken by dice."""
    has_ties = len(set(ranks.values())) < len(ranks)
    return sorted(shuffled(effects, purpose, ranks) if has_ties else ranks, key=ranks.__getitem__, reverse=True)


def places(game: ClubGame) -> dict[FactionId, int]:
    """Return each faction's place, leaders first. Ties share one."""
    ranks = {faction: rank(game, faction) for faction in game.factions}
    order, first = sorted(ranks, key=ranks.__getitem__, reverse=True), dict[tuple[int, ...], int]()
    return {faction: first.setdefault(ranks[faction], place) for place, faction in enumerate(order, 1)}


def final_rank(game: ClubGame, faction: FactionId) -> tuple[int, ...]:
    return _rank(game, faction, secrets=True)


def _rank(game: ClubGame, faction: FactionId, *, secrets: bool) -> tuple[int, ...]:
    record, has = game.records.get(faction) or Record(), game.factions[faction].figures
    ranked = [has.get(figure.name, 0) for figure in game.rulebook.ranking if secrets or not figure.private]
    return (*ranked, record.wins, record.difference)
