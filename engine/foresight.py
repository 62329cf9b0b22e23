"""What a move would cost its maker. The rules note each loss in a game that can still be thrown away."""

from collections.abc import Callable

from engine import referee, saves
from engine.contract import Rules
from engine.dice import Dice
from engine.effects import Effects, Loss
from engine.game import Command, FactionId, Game


def play(rules: Rules, effects: Effects, actor: FactionId, command: Command) -> str:
    """Carry out a person's command, and warn them of the losses that it brings them."""
    receipt = referee.play(rules, effects, actor, command)
    for loss in effects.losses_of(actor):
        effects.warn(loss.text, *loss.facts)
    return receipt


def foresee(rules: Rules, game: Game, faction: FactionId, move: Callable[[Effects], object]) -> list[Loss]:
    """Return what a faction would lose by a move that is not yet to be made. Its dice are not the campaign's."""
    trial = Effects(saves.copy(rules, game), Dice("", 0, {}))
    move(trial)
    return trial.losses_of(faction)
