"""Umpired campaigns on the real cogs. Ann is the umpire."""

from tests.support.cog_harness import Seen, text_of


async def umpired(cogs, template, players=None, **settings):
    """Start a campaign from one of the templates."""
    workbook = await (await cogs.ann.do("template", kind=template)).file()
    await cogs.set_up("club", players=players or cogs.players[1:])
    await cogs.ann.do("gm import", kind="rulebook", file=("rulebook.xlsx", workbook))
    for setting, value in settings.items():
        await cogs.ann.do("gm set", setting=setting, value=value)
    await cogs.ann.do("gm start")


def messages_of(inbox):
    """Return each message that follows an inbox's summary, under the first name in its title."""
    return {text_of(part).split()[1]: Seen(inbox.actor, part) for part in inbox.result.followups[:-1]}


async def books(umpire, *figures):
    """Return some figures of every faction, as the umpire's export has them."""
    export = await (await umpire.do("campaign export")).json()
    return {row["faction"]: tuple(row[figure] for figure in figures) for row in export["standings"]}


async def known_to(member):
    """Return all that somebody has been sent, or can look up."""
    export = await (await member.do("campaign export")).file()
    return "\n".join([*(letter.text for letter in member.inbox()), *member.cogs.posts(), export.decode()])
