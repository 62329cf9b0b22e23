"""When battles are fought: proposing, accepting and postponing a date, and the club night."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.battles import actor_of, find_fixture
from bot.campaigns.commands.clock import require_ahead
from bot.campaigns.replies import CALLER, Caller
from bot.campaigns.state import dates
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import BattleDate
from bot.campaigns.writing.timekeeping import wait_for_dates
from bot.campaigns.writing.update import Update
from bot.times import moments
from engine.audiences import PUBLIC, only
from engine.contract import Fixture
from engine.fields import Field, Text
from engine.game import COORDINATOR
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.reports import Line, Moment, Report
from engine.wording import count

EVENTS_PERMISSION = "Warroom needs the Create Events permission for that, which a server admin can give to its role."


class Dated(CampaignCommand, frozen=True):
    when: str

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        zone = campaign.desk.zones.get(caller.user, campaign.desk.zone)
        hint = (
            f"Sat 2pm, or 15 Jan 19:30. In {zone} unless you say." if zone else "With your zone: Sat 2pm Europe/London"
        )
        yield Text("when", "When shall you fight?", moments.LONGEST_TIME, hint=hint)

    def moment(self, update: Update) -> int:
        at = update.desk.read_moment(self.when, update.caller.user, update.now)
        require_ahead(at, update.now)
        return at


class ProposeDate(Dated, frozen=True):
    battle: str | None = None

    by = "anyone"

    async def apply(self, update: Update) -> str:
        actor = actor_of(update)
        fixture, name = find_fixture(update, self.battle, actor), update.game.name(actor)
        proposal, standing = BattleDate(self.moment(update), [actor]), dates.agreed(update.campaign, fixture)
        if standing and standing.at == proposal.at:
            if not standing.proposal:
                raise Refusal("That is the date that is agreed already.")
            standing.proposal = None
            update.effects.note(f"{name} keeps to the agreed date for {fixture.title}.")
            return "The agreed date stands, and the other proposal is dropped."
        lines: list[Line] = [(f"{name} proposes ", Moment(proposal.at), f" for {fixture.title}.")]
        if standing:
            standing.proposal = proposal
            lines.append(("Until that is accepted, ", Moment(standing.at), " stands."))
        else:
            update.desk.dates[fixture.id] = proposal
        update.effects.note(f"{name} proposed a date for {fixture.title}.")
        for faction in fixture.factions:
            if faction != actor:
                update.effects.tell(Report(only(faction), "📅 A date is proposed", lines))
                update.effects.invite(faction)
        return "Your date has gone to the other side." + " The agreed one stands until it is accepted." * bool(standing)


class AcceptDate(CampaignCommand, frozen=True):
    """`at` is the date that was seen, so that a button cannot accept a later proposal."""

    battle: str | None = None
    at: int | None = None

    by = "member"

    async def apply(self, update: Update) -> str:
        game, faction = update.game, update.faction
        fixture = find_fixture(update, self.battle, faction)
        date = dates.proposed(update.campaign, fixture)
        if date is None and dates.agreed(update.campaign, fixture):
            raise Refusal("The date is agreed already. To change it, propose another with /battle date.")
        if date is None or self.at not in (None, date.at):
            raise Refusal("That date is not on offer. Propose one with /battle date.")
        # Whoever else was awaited may have left the battle since.
        if faction in date.accepted and not dates.is_accepted(game, fixture, date):
            raise Refusal("You have already said yes to that date.")
        require_ahead(date.at, update.now)
        date.accepted = list(dict.fromkeys([*date.accepted, faction]))
        update.effects.note(f"{game.name(faction)} accepted the date for {fixture.title}.")
        if not dates.is_accepted(game, fixture, date):
            return (
                f"You have said yes to the date. It still waits for {game.names(dates.awaited(game, fixture, date))}."
            )
        _agree(update, [fixture], date, "📅 The date is set", (f"{fixture.title}: ", Moment(date.at), "."))
        return "The date is agreed."


class SetClubNight(Dated, frozen=True):
    """Give every battle that is waiting to be fought the same date."""

    before_start = False

    async def apply(self, update: Update) -> str:
        fixtures = [fixture for fixture in update.rules.fixtures(update.game, PUBLIC) if not fixture.reported]
        if not fixtures:
            raise Refusal("No battle is waiting to be fought, so there is nothing to give a date to.")
        at = self.moment(update)
        if moved := {fixture.title: date.at for fixture, date in dates.coming(update.campaign) if date.at != at}:
            lines = ((f"{title}: ", Moment(was)) for title, was in moved.items())
            update.confirm("Replace these agreed dates?", *lines, facts=("club night", moved))
        battles, titles = count(len(fixtures), "battle"), (fixture.title for fixture in fixtures)
        update.effects.note(f"The coordinator set a club night for {battles}.")
        date = BattleDate(at, [COORDINATOR], club_night=True)
        notice = _agree(update, fixtures, date, "📅 Club night", (Moment(at), ", for:"), *titles)
        for faction in dict.fromkeys(faction for fixture in fixtures for faction in fixture.factions):
            own = [fixture.title for fixture in fixtures if faction in fixture.factions]
            update.effects.tell(Report(only(faction), notice.title, [notice.lines[0], *own]))
        return f"The club night is set for {battles}. Players can still agree on another date for their own."


class Postpone(CampaignCommand, frozen=True):
    """Drop a battle's date, and give its step the full time again."""

    battle: str | None = None

    by = "anyone"

    async def apply(self, update: Update) -> str:
        campaign, actor = update.campaign, actor_of(update)
        fixture = find_fixture(update, self.battle, actor)
        # A player can postpone only what was agreed, or one could hold the deadline off for ever.
        date = dates.agreed(campaign, fixture)
        if update.caller.user not in update.desk.coordinators and not date:
            raise Refusal("No date has been agreed. Propose one with /battle date, or ask the coordinator to postpone.")
        update.desk.dates.pop(fixture.id, None)
        update.effects.alerted += fixture.factions
        wait_for_dates(campaign, update.now)
        news = f"{update.game.name(actor)} has postponed {fixture.title}. Propose a new date with /battle date."
        notice = update.proclaim("📅 Postponed", news)
        if date:
            last = replace(date, sequence=campaign.number, agreed_at=update.now)
            notice.appointments = [replace(dates.appointment(campaign, fixture, last), cancelled=True)]
        return "The battle is postponed."


class SetEvents(CampaignCommand, frozen=True):
    """Show agreed dates as the server's scheduled events. Turning it on again has the courier try afresh."""

    on: bool

    async def apply(self, update: Update) -> str:
        update.desk.events_since = update.campaign.number if self.on else 0
        update.effects.note(f"The coordinator turned Discord events {'on' if self.on else 'off'}.")
        if not self.on:
            return "Agreed dates are not shown as this server's events, and any that were are being removed."
        return (
            "Agreed dates will be shown as this server's events, where all its members can see each battle's title. "
            f"{EVENTS_PERMISSION} You will be told if it is missing."
        )


def _agree(update: Update, fixtures: Sequence[Fixture], date: BattleDate, title: str, *lines: Line) -> Report:
    """Make a date stand, and post it with its calendar file."""
    campaign, desk = update.campaign, update.desk
    desk.calendar = desk.calendar or dates.calendar_name(campaign)
    date = replace(date, agreed=True, sequence=campaign.number, agreed_at=update.now)
    desk.dates |= {fixture.id: replace(date) for fixture in fixtures}
    if any(fixture.ready for fixture in fixtures):
        wait_for_dates(campaign, update.now)
    notice = update.proclaim(title, *lines)
    notice.appointments = [dates.appointment(campaign, fixture, date) for fixture in fixtures]
    update.effects.show(
        Report(CALLER, "", ["Open the file to put it in your calendar."], appointments=notice.appointments)
    )
    return notice
