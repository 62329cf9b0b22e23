"""/todo, /roll and /help."""

import secrets

from discord import Interaction
from discord.app_commands import command, describe
from discord.ext import commands

from bot.campaigns.replies import CALLER, Reply, Show, said
from bot.ui.interactions import may_refuse, respond, submit
from engine.notation import roll_expression
from engine.reports import Report, Section, row
from engine.rulesets import rule_sets

PLAYING = (
    row("/todo", "what you can do now, as buttons. It works in a DM too"),
    row("/campaign join", "found a faction, or ask to join one"),
    row("/campaign standings, ledger, history", "how things stand, and why"),
    row("/campaign rules", "the rules in brief"),
    row("/battle", "agree on a date"),
    row("/faction", "name, colour, alerts and absences"),
    row("/roll", "dice, such as 2d6+1"),
)
COORDINATING = (
    row("/gm create", "set a campaign up in this channel"),
    row("/gm pace", "deadlines and reminders"),
    row("/gm resolve", "move on without the silent"),
    row("/gm announce", "post a round's results"),
    row("/gm adjust, correct, undo", "mend mistakes"),
)


class General(commands.Cog):
    @command(description="What you can do now")
    async def todo(self, interaction: Interaction) -> None:
        await submit(interaction, Show("choices"))

    @command(description="Roll dice for all to see")
    @describe(dice="Such as 2d6+1, 4d6kh3, d3 or d6*2")
    @may_refuse
    async def roll(self, interaction: Interaction, dice: str = "d6") -> None:
        total, working = roll_expression(dice, lambda sides: secrets.randbelow(sides) + 1)
        await respond(interaction, Reply([said(f"{dice.strip()} → {working}", title=f"🎲 {total}")], public=True))

    @command(description="How Warroom works")
    async def help(self, interaction: Interaction) -> None:
        intro = "You fight the battles; I keep the secrets, dice, books and clock. When in doubt, tap My choices."
        systems = [row(f"/{key}", rules.title) for key, rules in rule_sets().items()]
        sections = [Section("Playing", PLAYING), Section("Coordinating", COORDINATING), Section("Rule sets", systems)]
        await respond(interaction, Reply([Report(CALLER, "Warroom", [intro], sections, "blue")]))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(General())
