"""The club's own picture behind the map."""

from collections.abc import Iterator

from bot import photos
from bot.admission import admission
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from bot.workers import in_worker
from engine.audiences import PUBLIC
from engine.fields import Field, Photo, Pick
from engine.game import Backdrop
from engine.names import find
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.reports import Report

COORDINATES = {
    "fit": "Centre the map on the picture, as large as fits",
    "pixels": "x and y are pixels from the picture's top left",
    "percent": "x and y run from 0 to 100 across and down it",
}


class SetBackdrop(CampaignCommand, frozen=True):
    picture: bytes
    coordinates: str = "fit"

    @classmethod
    def why_not(cls, campaign: Campaign, caller: Caller) -> Refusal | None:
        has_map = campaign.rules.has_map(campaign.game)
        return super().why_not(campaign, caller) or (
            None if has_map else Refusal(f"{campaign.rules.title} is played without a map.")
        )

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        limits = f"Up to {photos.LARGEST_UPLOAD // 2**20} MB."
        yield Photo("picture", "The picture behind the map", hint=limits)
        hint = "Matters only if your sheet gives x and y."
        yield Pick("coordinates", "Where do the places go?", COORDINATES, prefill="fit", hint=hint)

    async def apply(self, update: Update) -> str:
        async with admission().admit(update.caller):
            pixels = await in_worker(photos.original_size, self.picture)
        spans = {"fit": None, "pixels": pixels, "percent": (100, 100)}
        span = find(self.coordinates, spans, "way to place the map")
        update.game.backdrop = Backdrop(update.effects.keep("background.jpg", self.picture), span)
        update.effects.note("The map has a new background.")
        _preview(update)
        return "Every map from now on is drawn over your picture. /map plain takes it away."


class RemoveBackdrop(CampaignCommand, frozen=True):
    @classmethod
    def why_not(cls, campaign: Campaign, caller: Caller) -> Refusal | None:
        missing = Refusal("The map has no background. /map background gives it one.")
        return SetBackdrop.why_not(campaign, caller) or (None if campaign.game.backdrop else missing)

    async def apply(self, update: Update) -> str:
        update.game.backdrop = None
        update.effects.note("The map's background was removed.")
        _preview(update)
        return "Every map from now on is drawn without your picture."


def _preview(update: Update) -> None:
    if picture := update.rules.picture(update.game, PUBLIC, None):
        update.effects.show(Report(CALLER, "How it looks", picture=picture))
