"""/todo, /roll and /help."""

import secrets

from discord import Interaction
from discord.app_commands import command, describe
from discord.ext import commands

from bot.campaigns.replies import Reply, Show, said
from bot.ui.interactions import may_refuse, respond, submit
from engine.notation import roll_expression, split_label


class General(commands.Cog):
    @command(description="What you can do now")
    async def todo(self, interaction: Interaction) -> None:
        await submit(interaction, Show("choices"))

    @command(description="Roll dice for all to see")
    @describe(dice="Such as 2d6+1, 4d6kh3, d66 or d6*2. Words after it say what it is for")
    @may_refuse
    async def roll(self, interaction: Interaction, dice: str = "d6") -> None:
        dice, label = split_label(dice)
        total, working = roll_expression(dice, lambda sides: secrets.randbelow(sides) + 1)
        title = f"🎲 {total} · {label}" if label else f"🎲 {total}"
        await respond(interaction, Reply([said(f"{dice} → {working}", title=title)], public=True))

    @command(description="How Warroom works")
    async def help(self, interaction: Interaction) -> None:
        await submit(interaction, Show("help"))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(General())
