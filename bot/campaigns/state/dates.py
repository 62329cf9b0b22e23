"""Which dates stand, and what a calendar is told of them."""

from collections.abc import Iterator

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import BattleDate
from engine.audiences import PUBLIC
from engine.contract import Fixture
from engine.game import FactionId, Game
from engine.reports import Appointment


def awaited(game: Game, fixture: Fixture, date: BattleDate) -> list[FactionId]:
    """Return those whose side has yet to accept a date. Any member who fights speaks for a side."""
    return [faction for faction in fixture.factions if not set(game.allies(faction)) & set(date.accepted)]


def is_accepted(game: Game, fixture: Fixture, date: BattleDate) -> bool:
    """Tell whether a date has every side's word. One word alone is never enough, since the deadline waits for it."""
    return len(date.accepted) > 1 and not awaited(game, fixture, date)


def agreed(campaign: Campaign, fixture: Fixture) -> BattleDate | None:
    """Return a battle's agreed date. It lapses if no two sides that agreed are still to meet, as after an undo."""
    game, date = campaign.game, campaign.desk.dates.get(fixture.id)
    if not (date and date.agreed):
        return None
    missing = awaited(game, fixture, date)
    sides = {min(game.allies(faction)) for faction in fixture.factions if faction not in missing}
    return date if date.club_night or not missing or len(sides) > 1 else None


def proposed(campaign: Campaign, fixture: Fixture) -> BattleDate | None:
    """Return the date that is on offer for a battle, whether or not another is agreed."""
    date = campaign.desk.dates.get(fixture.id)
    return date.proposal if date and date.agreed else date


def coming(campaign: Campaign) -> Iterator[tuple[Fixture, BattleDate]]:
    """Yield the battles that have an agreed date and no report, under their public titles."""
    if campaign.desk.dates and campaign.running:
        for fixture in campaign.rules.fixtures(campaign.game, PUBLIC):
            if not fixture.reported and (date := agreed(campaign, fixture)):
                yield fixture, date


def appointment(campaign: Campaign, fixture: Fixture, date: BattleDate) -> Appointment:
    desk = campaign.desk
    uid = f"{fixture.id.replace(' ', '-')}.{desk.calendar or calendar_name(campaign)}@warroom"
    return Appointment(uid, date.sequence, date.agreed_at or date.at, fixture.title, desk.name, date.at)


def calendar_name(campaign: Campaign) -> str:
    """Return what tells this campaign from all others, of any host."""
    return f"{campaign.id}.{campaign.desk.channel}"
