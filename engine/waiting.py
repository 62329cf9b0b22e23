"""Who can act, and who must."""

from collections.abc import Iterable, Iterator
from itertools import chain

from engine import forfeits
from engine.contract import Rules
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, SETUP, FactionId, Game
from engine.prompts import Prompt


def prompts_of(rules: Rules, game: Game, actor: FactionId, *, for_debts: bool = False) -> Iterable[Prompt]:
    """Return what a faction, or the coordinator, can do now. `for_debts` lets it leave out what is never owed."""
    if game.step == OVER:
        return ()
    own = (rules.debts if for_debts and rules.debts else rules.prompts)(game, actor)
    if not game.forfeits:
        return own
    return chain(forfeits.prompts(rules, game, actor), forfeits.excuse_reports(rules, game, actor, own))


def debts_of(rules: Rules, game: Game, actor: FactionId) -> list[Prompt]:
    """Return the prompts that one actor owes."""
    return [prompt for prompt in prompts_of(rules, game, actor, for_debts=True) if prompt.owed]


def tasks(owed: Iterable[Prompt]) -> list[str]:
    """Return what some owed prompts wait for, naming each kind of task once."""
    return list(dict.fromkeys(prompt.owed for prompt in owed))


def debts(rules: Rules, game: Game) -> dict[FactionId, list[Prompt]]:
    """Return everything that the open step is waiting for."""
    return {actor: owed for actor in (*game.factions, COORDINATOR) if (owed := debts_of(rules, game, actor))}


def debtors(rules: Rules, game: Game) -> list[FactionId]:
    """Return who owes anything, without listing all that they can do."""
    return list(_debtors(rules, game))


def awaited_by_debt(rules: Rules, game: Game) -> dict[str, list[FactionId]]:
    """Return who is awaited, under what they owe."""
    by_debt: dict[str, list[FactionId]] = {}
    for actor, prompts in debts(rules, game).items():
        for owed in tasks(prompts):
            by_debt.setdefault(owed, []).append(actor)
    return by_debt


def can_close(rules: Rules, game: Game) -> bool:
    """Tell whether the open step is one that closes by itself, and nothing is owed."""
    return game.step not in (SETUP, ANNOUNCEMENT, OVER) and next(_debtors(rules, game), None) is None


def _debtors(rules: Rules, game: Game) -> Iterator[FactionId]:
    for actor in (*game.factions, COORDINATOR):
        if any(prompt.owed for prompt in prompts_of(rules, game, actor, for_debts=True)):
            yield actor
