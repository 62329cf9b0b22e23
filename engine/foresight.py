"""What a move would cost its maker, found by playing on from it in a copy of the game."""

from collections.abc import Callable

from engine import referee, saves
from engine.contract import Rules
from engine.dice import Dice
from engine.game import COORDINATOR, Command, FactionId, Game
from engine.table import Table
from engine.waiting import can_close, debtors, debts_of


def play(rules: Rules, table: Table, actor: FactionId, command: Command) -> str:
    """Carry out a person's command, and warn them of the losses that it brings on."""
    game = table.game
    before = None if actor == COORDINATOR or game.closes_on_secrets else saves.save(game)
    receipt = referee.play(rules, table, actor, command)
    losses = table.losses_of(actor)
    if before and not table.rolls and not debts_of(rules, game, actor) and (coming := foresee(rules, game, actor)):
        earlier = saves.load(rules, before, saves.shape(rules))
        earlier.files.update(game.files)
        # What was coming anyway is not this move's doing.
        expected = foresee(rules, earlier, actor)
        losses += [loss for loss in coming if loss not in expected]
    for loss in dict.fromkeys(losses):
        table.warn(loss)
    return receipt


def foresee(
    rules: Rules, game: Game, faction: FactionId, move: Callable[[Table], object] = lambda table: None
) -> list[str]:
    """Return what a faction loses by a move, if the others then leave the step to their defaults.

    The trial stops short of any secret. Its dice are not the campaign's, and nothing after a roll is counted.
    """
    trial = Table(saves.copy(rules, game), Dice("", 0, {}))
    move(trial)
    game = trial.game
    if not game.closes_on_secrets:
        referee.use_defaults(rules, trial, [other for other in debtors(rules, game) if other != faction])
    while not (game.closes_on_secrets or trial.rolls) and can_close(rules, game):
        rules.close(game, trial)
    return trial.losses_of(faction)
