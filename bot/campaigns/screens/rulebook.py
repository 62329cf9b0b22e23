"""The coordinator's view of a club's rulebook, with the buttons that change it."""

from msgspec.structs import replace

from bot.campaigns.commands import progress
from bot.campaigns.commands.amending import amendments
from bot.campaigns.replies import CALLER, Caller, Reply, Show
from bot.campaigns.screens import choices, panels
from bot.campaigns.state.campaign import Campaign
from bot.sheets.templates import filled_in
from engine.game import SETUP
from engine.refusal import NotAllowed, Refusal
from engine.reports import Report


def rulebook(campaign: Campaign, caller: Caller, show: Show) -> Reply:
    """Return the rulebook in outline. The view `workbook` has the whole of it attached."""
    book, game = campaign.rules.rulebook, campaign.game
    if book is None:
        raise Refusal(campaign.rules.foreign_command)
    if caller.user not in campaign.desk.coordinators:
        raise NotAllowed("Only this campaign's coordinator can open the rulebook. /campaign rules explains it.")
    report = Report(CALLER, "Rulebook", sections=book.outline(game), colour="blue")
    if show.view == "workbook":
        report.sheets = filled_in(book, book.export(game))
        report.footer = f"The workbook holds all of it. /gm import kind:{book.name} takes it back, here or next season."
    buttons = [
        replace(choices.button(campaign, None, prompt), style="aside" if prompt.aside else "main")
        for prompt in amendments(campaign, caller)
        if not choices.why_not(campaign, caller, prompt)
    ]
    buttons = panels.paged(campaign, buttons, Show("rulebook", show.page))
    buttons += choices.buttons(campaign, caller, None, [progress.ChangeSetting.prompt(campaign, caller, "Settings")])
    if show.view != "workbook":
        buttons.append(panels.look(campaign, "Workbook", "workbook"))
    if game.step == SETUP:
        buttons.append(choices.button(campaign, None, progress.Start.prompt(campaign, caller, "Start", lasting=False)))
    return Reply([report], buttons)
