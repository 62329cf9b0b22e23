"""The buttons and views for a club's calendar: dates, absences, and reporting for the absent."""

from collections.abc import Iterator, Sequence

from bot.campaigns.commands.channels import SetSideChannel
from bot.campaigns.commands.dates import AcceptDate, ProposeDate, SetClubNight, SetEvents
from bot.campaigns.commands.preferences import SetAway
from bot.campaigns.replies import Caller, said
from bot.campaigns.state import dates
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing import standing_in
from engine.audiences import PUBLIC
from engine.contract import Fixture
from engine.game import FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, Moment, Report


def date_prompts(campaign: Campaign, caller: Caller, fixtures: Sequence[Fixture]) -> Iterator[Prompt]:
    """Yield the ways to a date for each of a member's battles."""
    game, faction = campaign.game, campaign.desk.seats.get(caller.user)
    for fixture in fixtures:
        which, offer = f": {fixture.title}" if len(fixtures) > 1 else "", dates.proposed(campaign, fixture)
        if offer and (faction in dates.awaited(game, fixture, offer) or dates.is_accepted(game, fixture, offer)):
            yield AcceptDate.prompt(campaign, caller, f"Accept the date{which}", battle=fixture.id, at=offer.at)
        label = "Propose another date" if offer or dates.agreed(campaign, fixture) else "Propose a date"
        yield ProposeDate.prompt(campaign, caller, label + which, battle=fixture.id)


def absence_prompts(campaign: Campaign, caller: Caller, faction: FactionId) -> Iterator[Prompt]:
    desk, now = campaign.desk, campaign.coming_round
    rounds, name = desk.away_rounds.get(faction, ()), campaign.game.round_name.lower()
    if faction in campaign.away or now + 1 in rounds:
        yield SetAway.prompt(campaign, caller, "I am back", away=False)
    if faction not in desk.away:
        yield SetAway.prompt(campaign, caller, "I am away", away=True)
        for which, round in (("this", now), ("next", now + 1)):
            if round not in rounds:
                yield SetAway.prompt(
                    campaign, caller, f"Away for {name} {round}", lasting=False, away=True, round=which
                )


def for_coordinators(campaign: Campaign, caller: Caller) -> Iterator[Prompt]:
    is_on = bool(campaign.desk.events_since)
    yield SetClubNight.prompt(campaign, caller, "Club night")
    yield SetEvents.prompt(campaign, caller, f"Turn Discord events {'off' if is_on else 'on'}", on=not is_on)
    yield SetSideChannel.prompt(campaign, caller, "A side's channel")


def date_lines(campaign: Campaign) -> Iterator[Line]:
    """Yield each battle's agreed date, and any that is proposed."""
    names = campaign.game.names
    for fixture in campaign.rules.fixtures(campaign.game, PUBLIC) if campaign.desk.dates else ():
        if date := dates.agreed(campaign, fixture):
            standing = "the club night" if date.club_night else f"agreed by {names(date.accepted)}"
            yield (f"📅 {fixture.title}: ", Moment(date.at), f", {standing}")
        if offer := dates.proposed(campaign, fixture):
            instead = " instead" * bool(date)
            yield (f"📅 {fixture.title}: ", Moment(offer.at), f", proposed{instead} by {names(offer.accepted)}")


def calendar(campaign: Campaign, caller: Caller) -> Report:
    """Return the file of the caller's agreed dates or, if they have none, of everybody's."""
    faction, battles = campaign.desk.seats.get(caller.user), list(dates.coming(campaign))
    if not battles:
        raise Refusal("No battle has an agreed date. Propose one with /battle date.")
    battles = [(fixture, date) for fixture, date in battles if faction in fixture.factions] or battles
    report = said(*((f"{fixture.title}: ", Moment(date.at)) for fixture, date in battles), title="📅 For your calendar")
    report.appointments = [dates.appointment(campaign, *battle) for battle in battles]
    return report


def may_stand_in(campaign: Campaign, caller: Caller) -> bool:
    """Tell whether to offer reporting for somebody. A coordinator's every faction would be slow to go through."""
    if caller.user in campaign.desk.coordinators:
        return not campaign.desk.computers and any(f.ready for f in campaign.rules.fixtures(campaign.game, PUBLIC))
    return any(absentees(campaign, caller))


def absentees(campaign: Campaign, caller: Caller) -> Iterator[FactionId]:
    """Yield the factions for which the caller has something to report."""
    desk, game = campaign.desk, campaign.game
    if campaign.running and not (desk.computers or game.sealed):
        is_coordinator, own = caller.user in desk.coordinators, desk.seats.get(caller.user)
        played = set(desk.seats.values()).difference(campaign.away, game.allies(own) if own else ())
        factions = (faction for faction in campaign.game.factions if is_coordinator or faction not in played)
        yield from (faction for faction in factions if standing_in.prompts(campaign, caller.user, faction))
