"""An umpire sees everything, so whoever is one, or has been since the start, holds no seat."""

from bot.campaigns.state.desk import Desk, UserId
from bot.store.erasures import mark_of
from engine.game import OVER, SETUP, Game
from engine.refusal import NotAllowed


def require_may_play(desk: Desk, game: Game, user: UserId) -> None:
    """Refuse a seat to an umpire, past or present."""
    if refusal := why_no_seat(desk, game, user):
        raise refusal


def why_no_seat(desk: Desk, game: Game, user: UserId) -> NotAllowed | None:
    if user in _umpires(desk, game):
        return NotAllowed("An umpire sees everything, and so holds no seat. /gm people found makes a faction to run.")
    if user in desk.umpires or (desk.erased_umpires and mark_of(user) in desk.erased_umpires):
        return NotAllowed("A former umpire has seen this campaign's secrets, and so cannot play in it.")
    return None


def keep_umpires_unseated(desk: Desk, game: Game) -> None:
    """Refuse any change that would leave an umpire with a seat, and drop their ways to one."""
    umpires = [*desk.umpires, *_umpires(desk, game)]
    if not umpires or game.step == OVER:
        return
    for user in umpires:
        if user in desk.seats:
            who, faction = desk.names.get(user) or "The coordinator", game.name(desk.seats[user])
            raise NotAllowed(
                f"An umpire holds no seat, and {who} plays {faction}. "
                "They must leave it first, with /campaign leave, or somebody else must coordinate."
            )
        for ways in (desk.dormant, desk.applications):
            ways.pop(user, None)
    # After an undo to before the start, the history still holds the secrets, and the deal would be the same.
    if game.step != SETUP or desk.round_changes:
        desk.umpires = list(dict.fromkeys(umpires))


def _umpires(desk: Desk, game: Game) -> list[UserId]:
    """Return the present umpires. Somebody who practises against the computer takes both parts."""
    return desk.coordinators if game.has_umpire and not desk.computers else []
