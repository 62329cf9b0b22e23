"""How long the open step has."""

from collections.abc import Iterable

from bot.campaigns.state.campaign import Campaign
from engine.audiences import PUBLIC
from engine.game import ANNOUNCEMENT, FactionId


def restart_clock(campaign: Campaign, now: int) -> None:
    """Give the open step its full time, and keep it from closing before an agreed battle has been reported."""
    desk, game = campaign.desk, campaign.game
    # A paused clock is wound on by the length of the pause when it resumes.
    now = now if desk.paused_at is None else desk.paused_at
    if desk.pace is None or not campaign.running:
        desk.set_deadline(None, now)
        return
    ready = {fixture.id for fixture in campaign.rules.fixtures(game, PUBLIC) if fixture.ready}
    start = max([now, *(date.at for fixture, date in desk.dates.items() if date.agreed and fixture in ready)])
    desk.set_deadline(desk.pace.deadline(start, game.step == ANNOUNCEMENT), now)


def give_time(campaign: Campaign, called: Iterable[FactionId], now: int) -> None:
    """Give the full time to those who have only now come to owe an answer, or else the rules' grace."""
    desk, earlier, grace = campaign.desk, campaign.desk.deadline, campaign.rules.grace
    if grace and earlier and earlier >= now + grace:
        return
    if newly := [faction for faction in called if faction not in desk.given_time]:
        desk.given_time += newly
        restart_clock(campaign, now)
        if grace and desk.deadline and desk.paused_at is None:
            desk.set_deadline(min(desk.deadline, now + grace), now)
        if earlier and desk.deadline and earlier > desk.deadline:
            desk.set_deadline(earlier, now)
