"""Every button, menu and form, routed by its id, so that all of them outlive a restart."""

from functools import partial
from typing import Any, cast

import discord
from discord.ext import commands

from bot.app import Warroom
from bot.campaigns.replies import Link, MyMove, Tap, Values, decode_link
from bot.campaigns.screens.forms import MENU
from bot.courier.redraws import Redraws
from bot.ui import components
from bot.ui.interactions import accept, answer, apologise, caller_of, campaigns_of
from bot.ui.uploads import download_photo, download_sheet
from engine.refusal import Refusal
from engine.wording import inert


class Taps(commands.Cog):
    def __init__(self, redraws: Redraws) -> None:
        self._redraws = redraws

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        if not await accept(interaction):
            return
        data = cast(dict[str, Any], interaction.data)
        try:
            link = decode_link(data["custom_id"])
            if link is None:
                raise Refusal("That button no longer works. /todo shows your choices.")
            values = await _values(interaction, link, data)
            work = campaigns_of(interaction).follow(caller_of(interaction), link, values)
            if _may_change_the_status(interaction, link):
                with self._redraws.expected(link.campaign):
                    await answer(interaction, work, partial(self._redraws.answer, interaction, link.campaign))
            else:
                await answer(interaction, work)
        except Exception as error:
            await apologise(interaction, error)


def _may_change_the_status(interaction: discord.Interaction, link: Link) -> bool:
    """Tell whether a tap is an answer, given on a public message of the channel."""
    message = interaction.message
    return bool(interaction.guild_id and message and not message.flags.ephemeral and isinstance(link, Tap | MyMove))


async def _values(interaction: discord.Interaction, link: Link, data: dict[str, Any]) -> Values | None:
    if interaction.type is discord.InteractionType.component:
        if interaction.message and (option := components.option_behind(interaction.message, data["custom_id"])):
            return {MENU: [option]}
        return {MENU: data["values"]} if "values" in data else None
    values: Values = {}
    for control in components.submitted(data["components"]):
        value = control.get("values", control.get("value"))
        if control["type"] == discord.ComponentType.text_input.value and value:
            value = inert(value)
        if control["type"] == discord.ComponentType.radio_group.value and value:
            value = [value]
        if control["type"] == discord.ComponentType.file_upload.value and value:
            upload = data["resolved"]["attachments"][str(value[0])]
            fetch = download_sheet if control["custom_id"].startswith(components.AS_SENT) else download_photo
            value = await fetch(interaction, link, upload["url"], upload["size"])
        values[control["custom_id"].removeprefix(components.AS_SENT)] = value
    return values


async def setup(bot: Warroom) -> None:
    await bot.add_cog(Taps(bot.courier.redraws))
