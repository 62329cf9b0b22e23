"""`/demo`, and the choice of what to try."""

import asyncio
from typing import NamedTuple

import discord
from discord import app_commands, ui
from discord.ext import commands

from engine.rulesets import rule_sets
from engine.wording import count

TRY = "demo:"
WELCOME = """## What would you like to try?
Each campaign is already in play, and Ann coordinates it. **Viewing as**, at the top, makes you another player. \
`/demo skip` moves time on, and `/demo choose` brings you back here."""


class Skip(NamedTuple):
    seconds: int


class Begin(NamedTuple):
    key: str | None
    """A rule set, or None for an empty channel."""


Request = Skip | Begin


class Controls(commands.GroupCog, name="demo", description="Only in the demo"):
    """Only SimCord's driver may move its clock or act as a player, so requests are passed out through a queue."""

    def __init__(self) -> None:
        self.requests: asyncio.Queue[Request] = asyncio.Queue()

    @app_commands.command(description="Move time on, to see reminders and deadlines")
    @app_commands.describe(hours="How far")
    async def skip(self, interaction: discord.Interaction, hours: app_commands.Range[int, 1, 1000]) -> None:
        await interaction.response.send_message(f"⏩ {count(hours, 'hour')} later…", ephemeral=True)
        self.requests.put_nowait(Skip(hours * 3600))

    @app_commands.command(description="Try another campaign, in place of this one")
    async def choose(self, interaction: discord.Interaction) -> None:
        await interaction.response.send_message(view=_choice())

    def take_own_taps(self, bot: commands.AutoShardedBot) -> None:
        """Stand before the bot's listener, which would refuse the demo's buttons as none of its own."""
        [listener] = bot.extra_events["on_interaction"]

        async def on_interaction(interaction: discord.Interaction) -> None:
            tapped = interaction.custom_id or ""
            if not tapped.startswith(TRY):
                await listener(interaction)
                return
            await interaction.response.edit_message(view=ui.LayoutView().add_item(ui.TextDisplay("One moment…")))
            self.requests.put_nowait(Begin(tapped.removeprefix(TRY) or None))

        bot.remove_listener(listener, "on_interaction")
        bot.add_listener(on_interaction)


def _choice() -> ui.LayoutView:
    ready = {key: book.title for rules in rule_sets().values() for key, book in rules.ready.items()}
    others = {key: rules for key, rules in rule_sets().items() if key not in ready}
    published = {key: rules.title for key, rules in others.items() if not rules.ready}
    bare = {key: rules.title for key, rules in others.items() if rules.ready} | {"": "An empty channel"}
    view = ui.LayoutView(timeout=None).add_item(ui.TextDisplay(WELCOME))
    for heading, titles in (
        ("**A ready rulebook**, for any wargame. You can change it by taps.", ready),
        ("**A published system**, for BrikWars, Steel Beasts, Warhammer 40,000 or Warmachine.", published),
        ("**From scratch**, to import a rulebook or to type `/gm create`.", bare),
    ):
        view.add_item(ui.Separator()).add_item(ui.TextDisplay(heading))
        style = discord.ButtonStyle.primary if titles is ready else discord.ButtonStyle.secondary
        for row in discord.utils.as_chunks(titles, 5):
            view.add_item(
                ui.ActionRow(*(ui.Button(label=titles[key], style=style, custom_id=TRY + key) for key in row))
            )
    return view
