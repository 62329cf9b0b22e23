"""A side's own channel, for its talk. Commands typed there reach the campaign, which posts nothing in it."""

import re
from collections.abc import Iterator

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from engine.fields import Field, Pick, Text
from engine.game import OVER
from engine.names import find
from engine.prompts import Answers
from engine.refusal import Refusal, Unreadable

LONGEST_LINK = 120
CHANNEL = re.compile(
    r"<#(?P<mention>\d{1,19})>|(?P<id>\d{15,19})"
    r"|https://(?:\w+\.)?discord(?:app)?\.com/channels/(?P<guild>\d{1,19})/(?P<link>\d{1,19})(?:/\d*)?",
    re.ASCII,
)


class SetSideChannel(CampaignCommand, frozen=True):
    side: str
    place: str | None = None

    by = "admin"
    about = ("side",)

    @property
    def needs_form(self) -> bool:
        return self.place is None

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        named = campaign.desk.side_channels
        yield Pick(
            "side", "Whose channel?", {name: "Has one" * (key in named) for name, key in _sides(campaign).items()}
        )
        hint = "Paste its link, from Copy Link on the channel or thread. Or type none."
        yield Text("place", "Its channel or thread", LONGEST_LINK, hint=hint)

    async def apply(self, update: Update) -> str:
        desk, sides = update.desk, _sides(update.campaign)
        if not sides:
            raise Refusal("There are no sides or factions yet.")
        name, text = find(self.side, {name: name for name in sides}, "side"), (self.place or "").strip()
        others = {key: at for key, at in desk.side_channels.items() if key != sides[name] and key in sides.values()}
        if text.lower() in ("none", "off"):
            desk.side_channels, account = others, f"{name} has no channel of its own now."
            update.effects.note(account)
            return account
        channel = _read_channel(text, desk.guild)
        if rival := next((other for other, key in sides.items() if others.get(key) == channel), None):
            raise Refusal(f"That channel is {rival}'s. Each side needs its own.")
        await _require_free(update, channel)
        desk.side_channels = others | {sides[name]: channel}
        update.effects.note(f"{name} now has a channel of its own.")
        return (
            f"That channel is now {name}'s own. Commands typed there reach this campaign, and are answered in private. "
            "I post nothing in it, since server admins can read it. Who can see it is up to its permissions."
        )


def _sides(campaign: Campaign) -> dict[str, str]:
    """Return the key of each side or team or, if there are none, of each faction. A faction's outlasts its name."""
    game = campaign.game
    teams = [*(side.name for side in game.sides.values()), *campaign.rules.teams(game)]
    factions = {name: f"faction {faction}" for name, faction in game.by_name().items()}
    # One that was named before the sides were formed can still be changed.
    factions = {name: key for name, key in factions.items() if not teams or key in campaign.desk.side_channels}
    return factions | {name: f"side {name}" for name in teams}


def _read_channel(text: str, guild: int) -> int:
    match = CHANNEL.fullmatch(text)
    if not match or not 0 < (channel := int(match["mention"] or match["id"] or match["link"])) < 2**63:
        raise Unreadable(
            "Give a channel or thread: type # and pick it, or paste its link. To take one away, type none."
        )
    if match["guild"] and int(match["guild"]) != guild:
        raise Refusal("That channel is in another server.")
    return channel


async def _require_free(update: Update, channel: int) -> None:
    store, guild = update.store, update.desk.guild
    if channel == update.desk.channel:
        raise Refusal("That is the campaign's own channel, which everyone reads. A thread in it would do.")
    if (stored := await store.newest_in(channel)) and (await store.place(stored.campaign))[0] == guild:
        raise Refusal("That channel has a campaign of its own, which takes the commands typed there. Use another.")
    for other in await store.campaigns_with_side_in(guild, channel):
        if other != update.campaign.id and (stored := await store.newest(other)):
            claimant = Campaign.decode(stored)
            if claimant.game.step != OVER:
                raise Refusal(
                    f"That channel belongs to a side in {claimant.desk.name}. Use another, or ask that campaign's "
                    "coordinator or a server admin to free it."
                )
