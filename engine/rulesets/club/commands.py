"""What can be asked of a club's campaign."""

from engine.game import Command


class CloseGames(Command, frozen=True):
    """Take no more extra games this round."""
