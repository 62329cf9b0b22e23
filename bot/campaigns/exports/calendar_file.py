"""Agreed dates as an iCalendar file."""

from collections.abc import Iterable
from datetime import UTC, datetime

from bot.times.pace import A_BATTLE
from engine.reports import Appointment


def calendar_file(appointments: Iterable[Appointment]) -> bytes:
    """Return a file that updates, and does not repeat, what an earlier one put in a calendar."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Warroom//Battles//EN")
    calendar.add("version", "2.0")
    for appointment in appointments:
        event = Event()
        event.add("uid", appointment.uid)
        event.add("sequence", appointment.sequence)
        event.add("dtstamp", datetime.fromtimestamp(appointment.issued, UTC))
        event.add("dtstart", datetime.fromtimestamp(appointment.at, UTC))
        event.add("dtend", datetime.fromtimestamp(appointment.at + A_BATTLE, UTC))
        event.add("summary", appointment.title)
        event.add("description", appointment.campaign)
        event.add("status", "CANCELLED" if appointment.cancelled else "CONFIRMED")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
