"""/campaign: joining a campaign and looking at it."""

from discord import Interaction
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.people import Leave
from bot.campaigns.replies import Show
from bot.ui.interactions import completes, submit

POST = "Post the public view for all to see"


class CampaignCog(commands.GroupCog, name="campaign", description="Join a campaign, and see how it stands"):
    @command(description="Found a faction, or ask to join one")
    @describe(faction="A new name founds a faction")
    @autocomplete(faction=completes(Join, "faction"))
    async def join(self, interaction: Interaction, faction: str) -> None:
        await submit(interaction, Join(faction))

    @command(description="Leave your faction")
    async def leave(self, interaction: Interaction) -> None:
        await submit(interaction, Leave())

    @command(description="The open step, who is awaited, and who is who")
    async def status(self, interaction: Interaction) -> None:
        await submit(interaction, Show("status"))

    @command(description="Who is ahead, and what has changed this round")
    @describe(post=POST)
    async def standings(self, interaction: Interaction, post: bool = False) -> None:
        await submit(interaction, Show("standings", post=post))

    @command(description="Why a figure is what it is, line by line")
    @describe(faction="Whose, if not yours", figure="Only this figure")
    @autocomplete(faction=completes(Show, "faction"), figure=completes(Show, "figure"))
    async def ledger(self, interaction: Interaction, faction: str | None = None, figure: str | None = None) -> None:
        await submit(interaction, Show("ledger", faction=faction, figure=figure))

    @command(description="All that has happened, as far as you may see it")
    @describe(round="Only this round")
    async def history(self, interaction: Interaction, round: int | None = None) -> None:
        await submit(interaction, Show("history", round=round))

    @command(description="The rules in brief, and this campaign's settings")
    @describe(post=POST)
    async def rules(self, interaction: Interaction, post: bool = False) -> None:
        await submit(interaction, Show("rules", post=post))

    @command(description="The board: who holds what")
    @describe(around="Look closely at one place", post=POST)
    @autocomplete(around=completes(Show, "around"))
    async def map(self, interaction: Interaction, around: str | None = None, post: bool = False) -> None:
        await submit(interaction, Show("board", post=post, around=around))

    @command(description="Each faction's public figures, round by round")
    async def chart(self, interaction: Interaction) -> None:
        await submit(interaction, Show("chart"))

    @command(description="The campaign's story, with its photos and maps, as a web page")
    async def chronicle(self, interaction: Interaction) -> None:
        await submit(interaction, Show("chronicle"))

    @command(description="A JSON file of all that you may see")
    async def export(self, interaction: Interaction) -> None:
        await submit(interaction, Show("export"))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(CampaignCog())
