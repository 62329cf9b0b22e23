"""How long the open step has."""

from collections.abc import Iterable

from bot.campaigns.state import dates
from bot.campaigns.state.campaign import Campaign
from bot.times.moments import DAY
from bot.times.pace import A_BATTLE, Calendar, Rolling, Weekly, deadline_of, timing_of
from engine.audiences import PUBLIC
from engine.game import COORDINATOR, FactionId, Position


def restart_clock(campaign: Campaign, now: int, opened: int = 0) -> None:
    """Give the open step its full time, and keep it from closing before an agreed battle has been reported.

    The time counts from when the step was due to have `opened`, if that is still to come.
    """
    desk, game = campaign.desk, campaign.game
    # A paused clock is wound on by the length of the pause when it resumes.
    now = now if desk.paused_at is None else desk.paused_at
    if desk.pace is None or not campaign.running:
        desk.set_deadline(None, now)
        return
    ready = (fixture for fixture in campaign.rules.fixtures(game, PUBLIC) if fixture.ready)
    battle = max([0, *(date.at for fixture in ready if (date := dates.agreed(campaign, fixture)))])
    if is_on_the_calendar(campaign, game.step):
        deadline = deadline_of(desk.pace, game.step, max(now, opened))
        desk.set_deadline(deadline if deadline >= battle + A_BATTLE else battle + DAY, now)
    else:
        desk.set_deadline(deadline_of(desk.pace, game.step, max(now, battle)), now)


def is_on_the_calendar(campaign: Campaign, step: str) -> bool:
    """Tell whether a step has a day of its own, which a delay should not put off by a whole week or month."""
    pace = campaign.desk.pace
    return not (pace is None or isinstance(pace, Weekly) or isinstance(timing_of(pace, step), Rolling))


def start_clock(campaign: Campaign, earlier: Position, now: int) -> None:
    """Start a new step's clock. On a calendar, finishing one step early never brings the next one's day forward."""
    desk, game = campaign.desk, campaign.game
    steps = list(campaign.rules.steps(game)) if isinstance(desk.pace, Calendar) else []
    follows = (
        earlier.round == game.round and earlier.step in steps and game.step in steps[steps.index(earlier.step) + 1 :]
    )
    is_fixed = follows and is_on_the_calendar(campaign, earlier.step)
    restart_clock(campaign, now, (desk.deadline or 0) if is_fixed else 0)


def wait_for_dates(campaign: Campaign, now: int) -> None:
    """Follow a change in the dates of battles. That takes no time that the calendar or the coordinator has given."""
    desk, earlier = campaign.desk, campaign.desk.deadline
    # Setting a deadline by hand counts as giving everybody their time.
    is_by_hand = {COORDINATOR, *campaign.game.factions} <= set(desk.given_time)
    if desk.pace and (earlier or not is_by_hand):
        restart_clock(campaign, now)
        is_fixed = is_by_hand or is_on_the_calendar(campaign, campaign.game.step)
        if earlier and desk.deadline and earlier > desk.deadline and is_fixed:
            desk.set_deadline(earlier, now)


def extend_clock(campaign: Campaign, now: int) -> None:
    """Give time for the answers that a deadline's defaults have called for."""
    if is_on_the_calendar(campaign, campaign.game.step):
        campaign.desk.set_deadline(now + DAY, now)
    else:
        restart_clock(campaign, now)


def give_time(campaign: Campaign, called: Iterable[FactionId], now: int) -> None:
    """Give the full time to those who have only now come to owe an answer, or else the rules' grace."""
    desk, earlier = campaign.desk, campaign.desk.deadline
    grace = campaign.rules.grace or (DAY if is_on_the_calendar(campaign, campaign.game.step) else None)
    if grace and earlier and earlier >= now + grace:
        return
    if newly := [faction for faction in called if faction not in desk.given_time]:
        desk.given_time += newly
        restart_clock(campaign, now)
        if grace and desk.deadline and desk.paused_at is None:
            desk.set_deadline(min(desk.deadline, now + grace), now)
        if earlier and desk.deadline and earlier > desk.deadline:
            desk.set_deadline(earlier, now)
