"""A whole campaign on its way to the worker, still encoded, so that the bot neither swells nor stalls."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.admission import ROOM
from bot.campaigns.state.campaign import Campaign
from bot.store.queries import Stored
from engine.refusal import Refusal

LARGEST_FILE = 10 * 2**20 - 4096
"""What Discord takes."""
LARGEST_HISTORY = ROOM
"""Of a campaign's revisions as stored, or of the part of them that a job reads."""
ASK_THE_HOST = "Its host can copy the database instead."


class EncodedCampaign(NamedTuple):
    """A campaign as it stands, and the files on its shelf."""

    stored: Stored
    shelf: Mapping[str, bytes]

    @classmethod
    def of(cls, campaign: Campaign) -> "EncodedCampaign":
        return cls(Stored(campaign.id, campaign.number, campaign.encode()), dict(campaign.game.files))

    def open(self) -> Campaign:
        campaign = Campaign.decode(self.stored)
        campaign.game.files.update(self.shelf)
        return campaign


def room_for(history: int, what: str) -> int:
    """Return the room that it takes to make a file out of so many bytes of history, or refuse."""
    if history > LARGEST_HISTORY:
        raise too_large(what)
    return history + LARGEST_FILE


def too_large(what: str) -> Refusal:
    return Refusal(f"This campaign is too large for {what}. {ASK_THE_HOST}")
