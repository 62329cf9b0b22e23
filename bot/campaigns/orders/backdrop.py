"""The club's own picture behind the map."""

from collections.abc import Iterator

from bot import photos
from bot.admission import admission
from bot.campaigns.campaign import Campaign
from bot.campaigns.orders.base import Order
from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.sitting import Sitting
from bot.workers import in_worker
from engine.audiences import PUBLIC
from engine.fields import Field, Photo, Pick
from engine.game import Backdrop
from engine.names import find
from engine.prompts import Answers
from engine.reports import Report

COORDINATES = {
    "fit": "Centre the map on the picture, as large as fits",
    "pixels": "x and y are pixels from the picture's top left",
    "percent": "x and y run from 0 to 100 across and down it",
}


class SetBackdrop(Order, frozen=True):
    picture: bytes
    coordinates: str = "fit"

    @classmethod
    def bar(cls, campaign: Campaign, caller: Caller) -> str:
        has_map = campaign.rules.has_map
        return super().bar(campaign, caller) or ("" if has_map else f"{campaign.rules.title} is played without a map.")

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        limits = f"Up to {photos.LARGEST_UPLOAD // 2**20} MB."
        yield Photo("picture", "The picture behind the map", hint=limits)
        hint = "Matters only if your sheet gives x and y."
        yield Pick("coordinates", "Where do the places go?", COORDINATES, prefill="fit", hint=hint)

    async def apply(self, sitting: Sitting) -> str:
        async with admission().admit(sitting.caller):
            pixels = await in_worker(photos.original_size, self.picture)
        spans = {"fit": None, "pixels": pixels, "percent": (100, 100)}
        span = find(self.coordinates, spans, "way to place the map")
        sitting.game.backdrop = Backdrop(sitting.table.keep("background.jpg", self.picture), span)
        sitting.table.note("The map has a new background.")
        _preview(sitting)
        return "Every map from now on is drawn over your picture. /map plain takes it away."


class RemoveBackdrop(Order, frozen=True):
    @classmethod
    def bar(cls, campaign: Campaign, caller: Caller) -> str:
        missing = "" if campaign.game.backdrop else "The map has no background. /map background gives it one."
        return SetBackdrop.bar(campaign, caller) or missing

    async def apply(self, sitting: Sitting) -> str:
        sitting.game.backdrop = None
        sitting.table.note("The map's background was removed.")
        _preview(sitting)
        return "Every map from now on is drawn without your picture."


def _preview(sitting: Sitting) -> None:
    if picture := sitting.rules.picture(sitting.game, PUBLIC, None):
        sitting.table.show(Report(CALLER, "How it looks", picture=picture))
