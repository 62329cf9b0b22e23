"""/campaign: joining a campaign and looking at it."""

from functools import partial

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.people import Leave
from bot.campaigns.replies import Show
from bot.ui.options import choice, flag, number, pick
from bot.ui.slash import SlashGroup

POST = flag("Post the public view for all to see")


def standings(post: bool = False, text: bool = False) -> Show:
    return Show("standings as text" if text else "standings", post=post)


def export(format: str = "json") -> Show:
    return Show("export" if format == "json" else "spreadsheet")


campaign = SlashGroup("campaign", "Join a campaign, and see how it stands")
setup = campaign.setup

campaign.add("join", "Found a faction, or ask to join one", Join, faction=pick("A new name founds a faction"))
campaign.add("leave", "Leave your faction", Leave)
campaign.add("status", "The open step, who is awaited, and who is who", partial(Show, "status"))
campaign.add(
    "standings",
    "Who is ahead, and what has changed this round",
    standings,
    post=POST,
    text=flag("As text, not as a picture"),
)
campaign.add(
    "ledger",
    "Why a figure is what it is, line by line",
    partial(Show, "ledger"),
    faction=pick("Whose, if not yours"),
    figure=pick("Only this figure"),
)
campaign.add(
    "history",
    "All that has happened, as far as you may see it",
    partial(Show, "history"),
    round=number("Only this round", 0),
)
campaign.add("rules", "The rules in brief, and this campaign's settings", partial(Show, "rules"), post=POST)
campaign.add(
    "map", "The board: who holds what", partial(Show, "board"), around=pick("Look closely at one place"), post=POST
)
campaign.add("chart", "Each faction's public figures, round by round", partial(Show, "chart"))
campaign.add("chronicle", "The campaign's story, with its photos and maps, as a web page", partial(Show, "chronicle"))
campaign.add(
    "export",
    "A file of all that you may see",
    export,
    format=choice("JSON, the default, or a workbook of the standings, games and ledger", ["json", "workbook"]),
)
