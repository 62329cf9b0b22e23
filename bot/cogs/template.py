"""/template: a spreadsheet to start from, for coordinators and players alike."""

from discord import Interaction
from discord.app_commands import Choice, autocomplete, command, describe
from discord.ext import commands

from bot import sheets
from bot.admission import admission
from bot.campaigns.replies import Reply, said
from bot.sheets.templates import explained, template
from bot.ui.embeds import fit
from bot.ui.interactions import caller_of, may_refuse, respond, take_time
from engine.names import find, suggest
from engine.reports import row
from engine.rulesets import rule_sets


async def complete_kind(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = {f"{kind.name} · {rules.title}": kind.name for rules in rule_sets().values() for kind in rules.sheets}
    return [Choice(name=fit(label, 100), value=names[label]) for label in suggest(typed, names, 25)]


class Template(commands.Cog):
    @command(description="A spreadsheet to fill in: a price list, a map, a roster")
    @describe(kind="Which kind of sheet")
    @autocomplete(kind=complete_kind)
    @may_refuse
    async def template(self, interaction: Interaction, kind: str) -> None:
        sheet = find(kind, sheets.kinds(), "kind of sheet")
        await take_time(interaction)
        columns = [row(column.name, explained(column)) for column in sheet.columns]
        sending = "send it with /gm import" if sheet.load else "attach it to the command that asks for it"
        next_step = f"Replace the examples with up to {sheet.most_rows} rows of your own, then {sending}."
        report = said(sheet.about, *columns, next_step, title=f"📋 The {sheet.name} sheet", colour="blue")
        async with admission().admit(caller_of(interaction)):
            workbook = await sheets.write(template(sheet))
        await respond(interaction, Reply([report], files={f"{sheet.name}.xlsx": workbook}))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Template())
