"""Whether a campaign that came from a file hangs together."""

import re
from collections import Counter

from bot.campaigns.state.campaign import Campaign
from engine.audiences import PUBLIC
from engine.charts import chart
from engine.game import COORDINATOR, FactionId
from engine.standings import standings
from engine.waiting import prompts_of

LAST_MOMENT = 2**33


def audit(campaign: Campaign, books: Counter[tuple[FactionId, str]], files: dict[str, bytes]) -> None:
    """Raise an error if a campaign contradicts itself or the sums of its ledger, or cannot be shown."""
    game, desk = campaign.game, campaign.desk
    game.files.update({name: files[name] for name in game.shelf.values()})
    _try_out(campaign)
    moments = [desk.deadline, desk.remind_at, desk.paused_at, *(date.at for date in desk.dates.values())]
    moments += [desk.pace.deadline(0, announcing) for announcing in (True, False)] if desk.pace else []
    if (
        any(
            game.has(f, figure) != books[f, figure.name]
            for f in game.factions
            for figure in campaign.rules.figures(campaign.game)
        )
        or not set(desk.seats.values()) <= set(game.factions)
        or not all(0 < user < 2**63 for user in campaign.listing.users | campaign.listing.known)
        or not all(re.fullmatch(r"[\w-]+\.\w+", name) for name in files)
        or not re.fullmatch(r"(\d{1,9}:\d{1,9} )*", desk.turns)
        or not 0 < desk.tip <= campaign.number
        or not all(0 <= number < 2**31 for number in (desk.opening, desk.serial, game.round, *game.factions))
        or not all(0 <= (moment or 0) < LAST_MOMENT for moment in moments)
    ):
        raise ValueError("The campaign contradicts itself")


def _try_out(campaign: Campaign) -> None:
    """Draw up all that a restored campaign is about to show, so that what cannot be shown is never stored."""
    rules, game = campaign.rules, campaign.game
    if campaign.running:
        rules.fixtures(game, PUBLIC)
    chart(rules, game)
    for faction in (None, *game.factions):
        viewer = game.viewer(faction)
        list(rules.board(game, viewer))
        list(rules.status(game, viewer))
        if game.round:
            standings(rules, game, viewer)
    for actor in (COORDINATOR, *game.factions):
        list(prompts_of(rules, game, actor))
