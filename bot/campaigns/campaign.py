"""A campaign as one revision left it, and who is asking about it."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from msgspec import Raw, Struct

from bot.campaigns.compression import compress, decompress
from bot.campaigns.desk import Desk, UserId
from bot.campaigns.replies import Caller
from bot.store.queries import Listing, Store, Stored
from engine import saves
from engine.audiences import Viewer
from engine.contract import Rules
from engine.game import OVER, SETUP, Game
from engine.refusal import Refusal
from engine.rulesets import rule_sets

FORMAT = 1
"""The version of the desk, the record and the export. Games have their own, in each rule set."""
LARGEST_SNAPSHOT = 32 * 2**20


class Snapshot(Struct):
    """A stored state, before it is compressed."""

    format: int
    desk: Raw
    shape: int
    game: Raw


_decode_snapshot = msgspec.json.Decoder(Snapshot).decode
_decode_desk = msgspec.json.Decoder(Desk).decode


@dataclass(slots=True)
class Campaign:
    """Freshly decoded for each interaction, and thrown away after it."""

    id: int
    number: int
    desk: Desk
    rules: Rules
    game: Game

    @classmethod
    def decode(cls, stored: Stored) -> "Campaign":
        snapshot = _unpack(stored.snapshot)
        desk = _decode_desk(snapshot.desk) if snapshot.format <= FORMAT else None
        if desk is None or desk.ruleset not in rule_sets():
            raise Refusal("This campaign was saved by a newer Warroom. Its host needs to upgrade the bot.")
        rules = rule_sets()[desk.ruleset]
        return cls(stored.campaign, stored.number, desk, rules, saves.load(rules, snapshot.game, snapshot.shape))

    @classmethod
    async def read(cls, store: Store, stored: Stored) -> "Campaign":
        """Decode a revision, and fetch the files on its game's shelf."""
        campaign = cls.decode(stored)
        for name in campaign.game.shelf.values():
            campaign.game.files[name] = await store.file(campaign.id, name) or b""
        return campaign

    def encode(self) -> bytes:
        desk, game = Raw(msgspec.json.encode(self.desk)), Raw(saves.save(self.game))
        return _pack(Snapshot(FORMAT, desk, saves.shape(self.rules), game))

    @property
    def listing(self) -> Listing:
        desk = self.desk
        users = frozenset((*desk.seats, *desk.coordinators))
        return Listing(desk.guild, desk.channel, desk.wake_at, users, frozenset(desk.names))

    @property
    def running(self) -> bool:
        return self.game.step not in (SETUP, OVER)

    def viewer(self, user: UserId) -> Viewer:
        return self.game.viewer(self.desk.seats.get(user), user in self.desk.coordinators)

    def is_open_to(self, caller: Caller) -> bool:
        """Tell whether a caller can reach this campaign: its own people from anywhere, others from its channel."""
        desk = self.desk
        return caller.channel == desk.channel or caller.user in desk.seats or caller.user in desk.coordinators


def with_desk_changed(packed: bytes, change: Callable[[Desk], None]) -> bytes:
    """Return a stored snapshot with another desk, and its game byte for byte as it was."""
    snapshot = _unpack(packed)
    desk = _decode_desk(snapshot.desk)
    change(desk)
    snapshot.desk = Raw(msgspec.json.encode(desk))
    return _pack(snapshot)


def _pack(snapshot: Snapshot) -> bytes:
    return compress(msgspec.json.encode(snapshot))


def _unpack(packed: bytes) -> Snapshot:
    return _decode_snapshot(decompress(packed))
