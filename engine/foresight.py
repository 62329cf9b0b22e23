"""What a move would cost its maker. The rules note each loss in a game that can still be thrown away."""

from collections.abc import Callable

from engine import referee, saves
from engine.contract import Rules
from engine.dice import Dice
from engine.game import Command, FactionId, Game
from engine.table import Table


def play(rules: Rules, table: Table, actor: FactionId, command: Command) -> str:
    """Carry out a person's command, and warn them of the losses that it brings them."""
    receipt = referee.play(rules, table, actor, command)
    for loss in table.losses_of(actor):
        table.warn(loss)
    return receipt


def foresee(rules: Rules, game: Game, faction: FactionId, move: Callable[[Table], object]) -> list[str]:
    """Return what a faction would lose by a move that is not yet to be made. Its dice are not the campaign's."""
    trial = Table(saves.copy(rules, game), Dice("", 0, {}))
    move(trial)
    return trial.losses_of(faction)
