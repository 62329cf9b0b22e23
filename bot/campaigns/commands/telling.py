"""The coordinator's messages. They change nothing in the game, so an undo leaves them alone."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.campaigns.commands.base import CampaignCommand, whom_of
from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from engine.audiences import EVERYONE, only
from engine.fields import Field, Photo, Text
from engine.game import OVER
from engine.names import clean_prose
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.reports import Report
from engine.whom import pick_whom
from engine.wording import paragraphs

LONGEST_MESSAGE = 4000


class Tell(CampaignCommand, frozen=True):
    """No copy is kept for the coordinators, since another of them, now or later, may be playing."""

    faction: str | tuple[str, ...]
    text: str
    photo: bytes | None = None

    after_end = True

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield pick_whom(campaign.rules, campaign.game, "faction", "To whom?")
        yield Text("text", "Your message", LONGEST_MESSAGE, hint="It cannot be taken back.")
        yield Photo("photo", "A photo", required=False)

    async def apply(self, update: Update) -> str:
        game, effects, whom = update.game, update.effects, whom_of(update, self.faction)
        lines = paragraphs(clean_prose(self.text, "A message", LONGEST_MESSAGE))
        if not lines:
            raise Refusal("The message is empty.")
        photo = effects.keep("photo.jpg", self.photo) if self.photo else None
        message = Report(only(*whom.factions), "✉️ From the coordinator", lines, colour="blue", photo=photo)
        effects.tell(message)
        if whom.everyone:
            effects.tell(replace(message, audience=EVERYONE))
            return "Your message is on its way to the channel, and to every faction."
        effects.show(replace(message, audience=CALLER))
        if game.step == OVER:
            update.confirm(
                "Send it?", "The campaign is over, so anybody can read this in its history.", facts=("tell",)
            )
        receipt = [f"Your message is on its way to {game.names(whom.factions)}."]
        if game.step != OVER:
            receipt.append("Nobody else is shown it until the campaign ends.")
        if empty := [faction for faction in whom.factions if not update.desk.members(faction)]:
            receipt.append(f"It waits for whoever next plays {game.names(empty)}.")
        return " ".join(receipt)
