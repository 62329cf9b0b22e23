"""/faction: a faction's name, colour, members and absences."""

from typing import Literal

import discord
from discord import Interaction
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.campaigns.commands.people import Dismiss, HandOver
from bot.campaigns.commands.preferences import Recolour, Rename, SetAlerts, SetAway
from bot.ui.interactions import completes, human, may_refuse, submit

ANOTHER = "For the coordinator: whose, if not yours"


class Faction(commands.GroupCog, name="faction", description="Look after your faction"):
    @command(description="Give your faction a new name")
    @describe(name="The new name", faction=ANOTHER)
    @autocomplete(faction=completes(Rename, "faction"))
    async def rename(self, interaction: Interaction, name: str, faction: str | None = None) -> None:
        await submit(interaction, Rename(name, faction=faction))

    @command(description="Pick your faction's colour")
    @describe(colour="Which", faction=ANOTHER)
    @autocomplete(colour=completes(Recolour, "colour"), faction=completes(Recolour, "faction"))
    async def colour(self, interaction: Interaction, colour: str, faction: str | None = None) -> None:
        await submit(interaction, Recolour(colour, faction=faction))

    @command(description="Let your harmless defaults apply at once, so that nobody waits for you")
    @describe(away="False when you are back", faction=ANOTHER)
    @autocomplete(faction=completes(SetAway, "faction"))
    async def away(self, interaction: Interaction, away: bool = True, faction: str | None = None) -> None:
        await submit(interaction, SetAway(away, faction=faction))

    @command(description="Choose how you are told that it is your move")
    @describe(how="By DM, by a ping in the channel, or not at all")
    async def alerts(self, interaction: Interaction, how: Literal["dm", "ping", "none"]) -> None:
        await submit(interaction, SetAlerts(how))

    @command(description="As its leader, hand your faction to somebody else")
    @describe(to="Its new leader", stay="Stay on as a member")
    @may_refuse
    async def handover(self, interaction: Interaction, to: discord.User, stay: bool = False) -> None:
        await submit(interaction, HandOver(human(to), to.display_name, stay))

    @command(description="As its leader, remove a member")
    @describe(user="Who")
    async def remove(self, interaction: Interaction, user: discord.User) -> None:
        await submit(interaction, Dismiss(user.id))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Faction())
