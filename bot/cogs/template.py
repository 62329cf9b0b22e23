"""/template: a spreadsheet to start from, for coordinators and players alike."""

from discord import Interaction
from discord.app_commands import Choice
from discord.ext.commands import Bot

from bot import sheets
from bot.admission import admission
from bot.campaigns.replies import Reply, said
from bot.sheets.templates import explained, template
from bot.ui.embeds import fit
from bot.ui.interactions import caller_of, defer
from bot.ui.options import LONGEST_CHOICE, pick
from bot.ui.slash import slash
from engine.names import find, suggest
from engine.reports import Line, row
from engine.rulesets import rule_sets
from engine.sheets import Kind, Workbook


async def complete_kind(interaction: Interaction, typed: str) -> list[Choice[str]]:
    owners = {key: rules for key, rules in rule_sets().items() if key == rules.key}.values()
    names = {f"{kind.name} · {rules.title}": kind.name for rules in owners for kind in (*rules.kinds, *rules.templates)}
    return [Choice(name=fit(label, LONGEST_CHOICE), value=names[label]) for label in suggest(typed, names, 25)]


def _contents(kind: Kind) -> list[Line]:
    """Say what a kind's tabs or columns are, and what to do with its template."""
    if isinstance(kind, Workbook) and len(kind.tabs) > 1:
        next_step = "Change what you like, then send it with /gm import. Its last tab explains the columns."
        return [*(row(tab.name, tab.about) for tab in kind.tabs), next_step]
    sheet = kind.tabs[0] if isinstance(kind, Workbook) else kind
    sending = "send it with /gm import" if kind.load else "attach it to the command that asks for it"
    next_step = f"Replace the examples with up to {sheet.most_rows} rows of your own, then {sending}."
    return [*(row(column.name, explained(column)) for column in sheet.columns), next_step]


async def send_template(interaction: Interaction, kind: str) -> Reply:
    sheet = find(kind, sheets.kinds(), "kind of sheet")
    await defer(interaction)
    report = said(sheet.about, *_contents(sheet), title=f"📋 The {sheet.name} sheet", colour="blue")
    async with admission().admit(caller_of(interaction)):
        workbook = await sheets.write(template(sheet))
    return Reply([report], files={f"{sheet.name}.xlsx": workbook})


async def setup(bot: Bot) -> None:
    about = "A spreadsheet to fill in: a price list, a map, a roster, a rulebook"
    bot.tree.add_command(slash("template", about, send_template, kind=pick("Which kind of sheet", complete_kind)))
