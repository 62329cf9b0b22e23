"""/map: the picture behind a campaign's map."""

import discord
from discord import Interaction
from discord.app_commands import Choice, choices, command, describe
from discord.ext import commands

from bot.campaigns.commands.backdrop import COORDINATES, RemoveBackdrop, SetBackdrop
from bot.ui.interactions import may_refuse, submit
from bot.ui.uploads import download_photo


class Map(commands.GroupCog, name="map", description="Change the map's background. /campaign map shows the map"):
    @command(description="As coordinator, draw the map over the club's own picture")
    @describe(picture="A JPEG, PNG, WebP, AVIF or GIF", coordinates="Where the places go, if your sheet gives x and y")
    @choices(coordinates=[Choice(name=f"{name}: {about}", value=name) for name, about in COORDINATES.items()])
    @may_refuse
    async def background(self, interaction: Interaction, picture: discord.Attachment, coordinates: str = "fit") -> None:
        photo = await download_photo(interaction, SetBackdrop, picture.url, picture.size)
        await submit(interaction, SetBackdrop(photo, coordinates))

    @command(description="As coordinator, take the club's picture away again")
    async def plain(self, interaction: Interaction) -> None:
        await submit(interaction, RemoveBackdrop())


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Map())
