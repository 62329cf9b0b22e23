"""A campaign as one revision left it, and who is asking about it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import msgspec
from msgspec import Raw, Struct
from zstandard import ZstdError

from bot.campaigns.replies import Caller
from bot.campaigns.state.compression import compress, decompress
from bot.campaigns.state.desk import Desk, UserId
from bot.store.queries import Listing, Store, Stored
from engine import saves
from engine.audiences import Viewer
from engine.contract import Rules
from engine.game import ANNOUNCEMENT, OVER, SETUP, FactionId, Game
from engine.refusal import Refusal
from engine.rulesets import rule_sets

FORMAT = 2
"""The version of the desk, the record and the export. Games have their own, in each rule set."""
DAMAGED = (
    "This campaign's saved state is damaged, so it is stopped. Its coordinator can go back to the last sound revision "
    "with /gm undo, or clear it away with /gm delete. If no coordinator is left, a server admin can."
)


class Damaged(Refusal):
    """A revision cannot be read."""

    def __init__(self) -> None:
        super().__init__(DAMAGED)


class Heading(Struct):
    """The first line of a snapshot. The game follows it, and the two are compressed together."""

    format: int
    shape: int
    desk: Raw


_decode_heading = msgspec.json.Decoder(Heading).decode
_decode_desk = msgspec.json.Decoder(Desk).decode


@dataclass(slots=True)
class Campaign:
    """Freshly decoded for each interaction, and thrown away after it."""

    id: int
    number: int
    desk: Desk
    rules: Rules
    game: Game
    lost: int = 0
    """If it is damaged, how many revisions have followed the one whose desk and game these are."""

    @classmethod
    def decode(cls, stored: Stored) -> "Campaign":
        try:
            return cls.parse(stored.campaign, stored.number, decompress(stored.snapshot))
        except (ZstdError, msgspec.DecodeError, UnicodeError) as error:
            raise Damaged from error

    @classmethod
    def parse(cls, campaign: int, number: int, snapshot: bytes) -> "Campaign":
        """Decode a snapshot that is not compressed."""
        heading, game = _split(snapshot)
        desk = _decode_desk(heading.desk) if heading.format <= FORMAT else None
        if desk is None or desk.ruleset not in rule_sets():
            raise Refusal("This campaign was saved by a newer Warroom. Its host needs to upgrade the bot.")
        rules = rule_sets()[desk.ruleset]
        return cls(campaign, number, desk, rules, saves.load(rules, game, heading.shape))

    @classmethod
    async def read(cls, store: Store, stored: Stored) -> "Campaign":
        """Decode a revision, and fetch the files on its game's shelf."""
        try:
            campaign = cls.decode(stored)
        except Damaged:
            store.report_damage(stored.campaign, f"the snapshot of revision {stored.number}")
            raise
        for name in campaign.game.shelf.values():
            if (content := await store.file(campaign.id, name)) is None:
                store.report_damage(campaign.id, f"the file {name}")
                raise Damaged
            campaign.game.files[name] = content
        return campaign

    def encode(self) -> bytes:
        return _pack(FORMAT, saves.shape(self.rules), self.desk, saves.save(self.game))

    @property
    def listing(self) -> Listing:
        desk, game = self.desk, self.game
        holders = [(False, faction, profile.name, False) for faction, profile in game.factions.items()]
        holders += [(False, faction, name, True) for faction, name in game.retired.items()]
        holders += [(True, side, profile.name, False) for side, profile in game.sides.items()]
        users = frozenset((*desk.seats, *desk.coordinators))
        about = desk.name, desk.ruleset, game.round, game.step
        channels = frozenset(desk.side_channels.values())
        return Listing(desk.guild, desk.channel, desk.wake_at, *about, holders, users, frozenset(desk.names), channels)

    @property
    def running(self) -> bool:
        return self.game.step not in (SETUP, OVER)

    @property
    def coming_round(self) -> int:
        """The round that is being played or, between two, the next."""
        return self.game.round + (self.game.step in (SETUP, ANNOUNCEMENT))

    @property
    def away(self) -> list[FactionId]:
        """The factions that have said that they are away, for good or for that round."""
        desk = self.desk
        return desk.away + [faction for faction, rounds in desk.away_rounds.items() if self.coming_round in rounds]

    def viewer(self, user: UserId) -> Viewer:
        return self.game.viewer(self.desk.seats.get(user), user in self.desk.coordinators)

    def is_umpire(self, user: UserId) -> bool:
        return self.game.has_umpire and user in self.desk.coordinators

    @property
    def run_by_umpire(self) -> list[FactionId]:
        """The factions that have no player, if there is an umpire to run them."""
        if not (self.game.has_umpire and self.desk.coordinators):
            return []
        played = {*self.desk.seats.values(), *self.desk.computers}
        return [faction for faction in self.game.factions if faction not in played]

    def proxies_of(self, user: UserId) -> list[FactionId]:
        """Return the factions that a coordinator may answer for."""
        factions = [*self.desk.proxies.get(user, ()), *(self.run_by_umpire if self.is_umpire(user) else ())]
        return [faction for faction in dict.fromkeys(factions) if faction in self.game.factions]

    def is_frozen(self, faction: FactionId, frozen: Collection[UserId] | None = None) -> bool:
        """Tell whether somebody who has had a way to see sealed answers is on a faction's side, or lately was."""
        users = self.desk.frozen if frozen is None else frozen
        return any(own in self.game.allies(faction) for user in users for own in self.desk.factions_of(user))

    def is_open_to(self, caller: Caller) -> bool:
        """Tell whether a caller can reach this campaign: its own people from anywhere, others from its channel."""
        desk = self.desk
        is_near = not {desk.channel, *desk.side_channels.values()}.isdisjoint((caller.channel, caller.parent))
        return is_near or caller.user in desk.seats or caller.user in desk.coordinators


def edited(packed: bytes, edit_desk: Callable[[Desk], None], edit_game: Callable[[bytes], bytes]) -> bytes:
    """Return a stored snapshot with another desk and game, in the shape that it had."""
    heading, game = _split(decompress(packed))
    desk = _decode_desk(heading.desk)
    edit_desk(desk)
    return _pack(heading.format, heading.shape, desk, edit_game(game))


def _pack(format: int, shape: int, desk: Desk, game: bytes) -> bytes:
    heading = Heading(format, shape, Raw(msgspec.json.encode(desk)))
    return compress(b"\n".join((msgspec.json.encode(heading), game)))


def _split(snapshot: bytes) -> tuple[Heading, bytes]:
    heading, _, game = snapshot.partition(b"\n")
    return _decode_heading(heading), game
