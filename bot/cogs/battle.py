"""/battle: getting a battle fought, in any rule set."""

from discord import Interaction
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.campaigns.commands.battles import AcceptDate, Forfeit, Postpone, ProposeDate, Void
from bot.ui.interactions import completes, submit

WHICH = "Which battle, if there are several"


class Battle(commands.GroupCog, name="battle", description="Arrange a battle, or call it off"):
    @command(description="Propose a date for your battle")
    @describe(when="Such as Sat 2pm, or 15 Jan 19:30 Europe/London", battle=WHICH)
    @autocomplete(battle=completes(ProposeDate, "battle"))
    async def date(self, interaction: Interaction, when: str, battle: str | None = None) -> None:
        await submit(interaction, ProposeDate(when, battle))

    @command(description="Accept the proposed date")
    @describe(battle=WHICH)
    @autocomplete(battle=completes(AcceptDate, "battle"))
    async def accept(self, interaction: Interaction, battle: str | None = None) -> None:
        await submit(interaction, AcceptDate(battle))

    @command(description="Drop the agreed date, and restart the clock")
    @describe(battle=WHICH)
    @autocomplete(battle=completes(Postpone, "battle"))
    async def postpone(self, interaction: Interaction, battle: str | None = None) -> None:
        await submit(interaction, Postpone(battle))

    @command(description="Give the battle up")
    @describe(faction="For the coordinator: who forfeits", battle=WHICH)
    @autocomplete(faction=completes(Forfeit, "faction"), battle=completes(Forfeit, "battle"))
    async def forfeit(self, interaction: Interaction, faction: str | None = None, battle: str | None = None) -> None:
        await submit(interaction, Forfeit(battle, faction=faction))

    @command(description="As the coordinator, call a battle off and refund it")
    @describe(reason="Why. Everyone will see it", battle=WHICH)
    @autocomplete(battle=completes(Void, "battle"))
    async def void(self, interaction: Interaction, reason: str, battle: str | None = None) -> None:
        await submit(interaction, Void(reason, battle))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Battle())
