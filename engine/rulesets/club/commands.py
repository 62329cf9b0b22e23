"""What can be asked of a club's campaign."""

from engine.game import Command, Correction, Game, Query
from engine.hearing import Response
from engine.inbox import ReplyTo


class MapCorrection(Correction, frozen=True):
    """A correction of something that fog hides."""

    def is_secret(self, game: Game) -> bool:
        return bool(game.settings.fog)


class Result(Command, frozen=True):
    """A player's report. The score has their own points first."""

    opponent: str = ""
    outcome: str = ""
    score: str = ""
    ticks: tuple[str, ...] = ()
    stake: str = ""
    story: str = ""
    photo: bytes | None = None
    battle: int | None = None


class Amend(Result, frozen=True):
    """A report from the form that showed the last one, so that what it leaves empty is meant to be."""


class Agree(Response, frozen=True):
    opponent: str = ""
    ticks: tuple[str, ...] = ()
    battle: int | None = None


class AgreeAndTick(Agree, frozen=True):
    """The same from a form, so that plain Agree stays one tap."""


class Dispute(Response, frozen=True):
    opponent: str = ""
    battle: int | None = None


class Retract(Command, frozen=True):
    """Drop the report of an extra game."""

    battle: int


class AddTicks(Command, frozen=True):
    ticks: tuple[str, ...] = ()
    opponent: str = ""


class Challenge(Command, frozen=True):
    """Ask the coordinator to rule on ticks that the opponent added by their own word."""

    battle: int


class Take(Command, frozen=True):
    """A winner's pick from drawn holdings, or a try in the Spoils."""

    holding: str
    battle: int | None = None


class Pass(Command, frozen=True):
    """Make no more tries."""


class ClearTries(Command, frozen=True):
    pass


class Spend(Command, frozen=True):
    figure: str
    amount: int
    reason: str


class Give(Command, frozen=True):
    to: str
    figure: str = ""
    amount: int | None = None
    holding: str = ""
    reason: str = ""


class GiveHolding(Give, frozen=True):
    """The same from a form of its own."""


class RollTable(Command, frozen=True):
    table: str
    times: int = 1


class JoinTeam(Command, frozen=True):
    team: str


class ShowGames(Query, frozen=True):
    round: int | None = None


class CloseGames(Command, frozen=True):
    """Take no more extra games this round."""


class Pair(Command, frozen=True):
    """One pairing, or a list of them such as `Ann v Bob, Cat v bye`."""

    first: str = ""
    second: str = ""
    pairs: str = ""


class FinishPairing(Command, frozen=True):
    rest: str


class Unplayed(Command, frozen=True):
    game: str
    fate: str


class RuleOnTicks(Command, frozen=True):
    battle: int
    faction: int
    verdict: str


class RollFor(Command, frozen=True):
    table: str
    faction: tuple[str, ...]
    times: int = 1


class Settle(Command, frozen=True):
    """The coordinator's result for a game that has none."""

    battle: int
    result: str | tuple[str, ...]
    score: str = ""
    ticks: tuple[str, ...] = ()
    stake: str = ""


class Enter(Command, frozen=True):
    """The coordinator's entering of a game of any size. Its scores are in the order in which it names the factions."""

    winners: tuple[str, ...] = ()
    losers: tuple[str, ...] = ()
    drew: tuple[str, ...] = ()
    score: str = ""
    ticks: tuple[str, ...] = ()
    stake: str = ""
    round: str = ""


class Change(Correction, frozen=True):
    """Without a score or ticks, a game keeps those that it has. `none` takes them away."""

    game: str
    result: str | tuple[str, ...] = ""
    round: str = ""
    score: str = ""
    ticks: tuple[str, ...] = ()


class SetOwner(MapCorrection, frozen=True):
    holding: str
    owner: str


class SetTeam(Correction, frozen=True):
    faction: str
    team: str


class SendOrders(Command, frozen=True):
    """Sealed prose. `kind` is the file's suffix. Without a file, one that was sent before stays."""

    text: str
    file: bytes | None = None
    kind: str = "jpg"


class Move(Command, frozen=True):
    marker: str
    to: str


class FinishOrders(Command, frozen=True):
    """Give no more orders, so that any marker without one holds."""


class ClearOrders(Command, frozen=True):
    pass


class Retreat(Command, frozen=True):
    """The coordinator's placing of a beaten marker that has no way back."""

    faction: int
    marker: str
    place: str


class PlaceMarker(MapCorrection, frozen=True):
    faction: str
    marker: str
    place: str


class ReplyToOrders(ReplyTo, frozen=True):
    """`orders` is a digest of those that the umpire has read."""

    orders: int
    text: str = ""
    changes: str = ""
    photo: bytes | None = None


class Rule(Command, frozen=True):
    """The umpire's list of changes."""

    changes: str = ""
    reason: str = ""
