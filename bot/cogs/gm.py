"""/gm: the coordinator's desk."""

from typing import Literal

import discord
from discord import Interaction
from discord.app_commands import Choice, Group, autocomplete, command, describe
from discord.ext import commands

from bot.campaigns.commands import clock, emergencies, joining, lifecycle, people, progress
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.practice import Practice
from bot.campaigns.commands.undo import Undo
from bot.campaigns.exports.encoded import LARGEST_FILE, LARGEST_HISTORY
from bot.campaigns.replies import MOST_OPTIONS, Show
from bot.sheets import limits
from bot.ui.interactions import completes, human, may_refuse, submit
from bot.ui.permissions import require_permissions
from bot.ui.uploads import download, download_photo
from engine.names import suggest
from engine.refusal import Refusal
from engine.rulesets import rule_sets

REASON = "Why. Everyone will see it"


async def complete_rule_set(interaction: Interaction, typed: str) -> list[Choice[str]]:
    keys = {f"{rules.title} ({key})": key for key, rules in rule_sets().items()}
    return [Choice(name=name, value=keys[name]) for name in suggest(typed, keys, MOST_OPTIONS)]


class Gm(commands.GroupCog, name="gm", description="Run a campaign"):
    roster = Group(name="people", description="Players, factions and coordinators")

    @command(description="Start setting up a campaign in this channel, with you as its coordinator")
    @describe(ruleset="Which campaign system", name="What to call the campaign")
    @autocomplete(ruleset=complete_rule_set)
    @may_refuse
    async def create(self, interaction: Interaction, ruleset: str, name: str) -> None:
        await require_permissions(interaction)
        await submit(interaction, lifecycle.Create(ruleset, name))

    @command(description="Learn a rule set here, alone, against the computer")
    @describe(ruleset="Which campaign system")
    @autocomplete(ruleset=complete_rule_set)
    @may_refuse
    async def practice(self, interaction: Interaction, ruleset: str) -> None:
        await require_permissions(interaction)
        await submit(interaction, Practice(ruleset))

    @command(name="set", description="Change a setting. After the start, most apply from the next round")
    @describe(setting="Which setting", value="Its new value")
    @autocomplete(
        setting=completes(progress.ChangeSetting, "setting"), value=completes(progress.ChangeSetting, "value")
    )
    async def set_(self, interaction: Interaction, setting: str, value: str) -> None:
        await submit(interaction, progress.ChangeSetting(setting, value))

    @command(name="import", description="Take in a spreadsheet, such as a price list or a map. /template has examples")
    @describe(kind="Which kind of sheet", file="A CSV, TSV, XLSX or ODS file")
    @autocomplete(kind=completes(Import, "kind"))
    @may_refuse
    async def import_(self, interaction: Interaction, kind: str, file: discord.Attachment) -> None:
        await submit(interaction, Import(kind, await download(interaction, Import, file, limits.LARGEST_FILE)))

    @command(description="Begin the campaign")
    @describe(round="To carry on a campaign begun on paper: the round about to be played")
    async def start(self, interaction: Interaction, round: int | None = None) -> None:
        await submit(interaction, progress.Start(round))

    @command(description="Close the open step, using defaults for those who have not answered")
    async def resolve(self, interaction: Interaction) -> None:
        await submit(interaction, progress.Resolve())

    @command(description="Post the round's results, and open the next round")
    @describe(story="A line of story", photo="A photo of the battle")
    @may_refuse
    async def announce(
        self, interaction: Interaction, story: str = "", photo: discord.Attachment | None = None
    ) -> None:
        picture = await download_photo(interaction, progress.Announce, photo.url, photo.size) if photo else None
        await submit(interaction, progress.Announce(story, picture))

    @command(description="Add to a faction's figure, or take from it")
    @describe(faction="Whose", figure="Which figure", amount="Added. With a minus sign, taken away", reason=REASON)
    @autocomplete(faction=completes(progress.Adjust, "faction"), figure=completes(progress.Adjust, "figure"))
    async def adjust(self, interaction: Interaction, faction: str, figure: str, amount: float, reason: str) -> None:
        await submit(interaction, progress.Adjust(faction, figure, amount, reason))

    @command(description="Correct what is not a figure: units, owners, whose turn it is")
    async def correct(self, interaction: Interaction) -> None:
        await submit(interaction, Show("corrections"))

    @command(description="Take back the last action, or go back to the start of a step or round")
    @describe(reason=REASON, to="The step or round to go back to")
    @autocomplete(to=completes(Undo, "to"))
    async def undo(self, interaction: Interaction, reason: str, to: str | None = None) -> None:
        await submit(interaction, Undo(reason, to))

    @command(description="Set how long each step stays open")
    @describe(schedule="off, 48h, Fri 20:00 Europe/London, or Mon 08:00 to Fri 20:00 Europe/London")
    @autocomplete(schedule=completes(clock.SetPace, "schedule"))
    async def pace(self, interaction: Interaction, schedule: str) -> None:
        await submit(interaction, clock.SetPace(schedule))

    @command(description="Move the open step's deadline, either way")
    @describe(when="+1 day, -2h, in 3 days, Sat 8pm, or off")
    @autocomplete(when=completes(clock.MoveDeadline, "when"))
    async def deadline(self, interaction: Interaction, when: str) -> None:
        await submit(interaction, clock.MoveDeadline(when))

    @command(description="Stop the clock")
    async def pause(self, interaction: Interaction) -> None:
        await submit(interaction, clock.Pause())

    @command(description="Carry on after a pause")
    async def resume(self, interaction: Interaction) -> None:
        await submit(interaction, clock.Unpause())

    @command(description="Remind those who still owe an answer")
    async def remind(self, interaction: Interaction) -> None:
        await submit(interaction, clock.Remind())

    @command(description="Enter an answer for a player. This is announced")
    @describe(faction="For whom", reason=REASON)
    @autocomplete(faction=completes(emergencies.AnswerFor, "faction"))
    async def answer(self, interaction: Interaction, faction: str, reason: str) -> None:
        await submit(interaction, emergencies.AnswerFor(faction, reason))

    @command(description="In an emergency, look at a sealed answer. This is announced")
    @describe(faction="Whose", reason=REASON)
    @autocomplete(faction=completes(emergencies.Peek, "faction"))
    async def look(self, interaction: Interaction, faction: str, reason: str) -> None:
        await submit(interaction, emergencies.Peek(faction, reason))

    @command(description="Take a full copy, secrets included. Before the end, this is announced")
    async def export(self, interaction: Interaction) -> None:
        await submit(interaction, lifecycle.FullExport())

    @command(description="Bring a full export back to life in this channel")
    @describe(file="The file from /gm export")
    @may_refuse
    async def restore(self, interaction: Interaction, file: discord.Attachment) -> None:
        await require_permissions(interaction)
        content = await download(interaction, lifecycle.Restore, file, LARGEST_FILE, room=LARGEST_HISTORY)
        await submit(interaction, lifecycle.Restore(content))

    @command(description="Bring your campaign to this channel")
    @may_refuse
    async def move(self, interaction: Interaction) -> None:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("Use /gm move in the channel that the campaign should move to.")
        await require_permissions(interaction)
        await submit(
            interaction, lifecycle.Move(interaction.channel_id, interaction.guild_id, str(interaction.channel))
        )

    @command(description="End the campaign now, on the standings. A server admin can too")
    async def end(self, interaction: Interaction) -> None:
        await submit(interaction, progress.End())

    @command(description="Delete the campaign for good")
    async def delete(self, interaction: Interaction) -> None:
        await submit(interaction, lifecycle.Delete())

    @roster.command(description="Put somebody in a faction, or found one for them")
    @describe(user="Who", faction="An existing faction, or a new name")
    @autocomplete(faction=completes(joining.Seat, "faction"))
    @may_refuse
    async def seat(self, interaction: Interaction, user: discord.User, faction: str) -> None:
        await submit(interaction, joining.Seat(human(user), user.display_name, faction))

    @roster.command(description="Remove somebody from their faction")
    @describe(user="Who")
    async def remove(self, interaction: Interaction, user: discord.User) -> None:
        await submit(interaction, people.Dismiss(user.id))

    @roster.command(description="Take a faction out of the campaign")
    @describe(faction="Which")
    @autocomplete(faction=completes(people.Retire, "faction"))
    async def retire(self, interaction: Interaction, faction: str) -> None:
        await submit(interaction, people.Retire(faction))

    @roster.command(description="Add, replace or remove a coordinator. A server admin can too")
    @describe(user="Who", change="Add them, let them replace all the others, or remove them")
    @may_refuse
    async def coordinator(
        self, interaction: Interaction, user: discord.User, change: Literal["add", "replace", "remove"] = "add"
    ) -> None:
        await submit(interaction, people.Appoint(human(user), user.display_name, change))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Gm())
