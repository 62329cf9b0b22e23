"""What one viewer may read of a record, in the history or an export."""

from msgspec.structs import replace

from bot.campaigns.state.records import Record
from engine.audiences import EVERYONE, Viewer, only
from engine.game import Game
from engine.reports import Line, Report, Strong


def visible_lines(game: Game, record: Record, viewer: Viewer) -> list[Line]:
    """Return all that a viewer may know of one revision."""
    lines: list[Line] = [record.summary] if record.summary else []
    lines += (f"🔒 {game.name(actor)}: {text}" for actor, text in record.receipts if viewer.may_know(only(actor)))
    lines += (f"🔒 {note.text}" for note in record.private_notes if viewer.may_know(note.audience))
    for report in once_each(record):
        if report.title and viewer.may_know(report.audience):
            lines += [(Strong(_title(game, report, viewer)),), *report.text]
            for section in report.sections:
                if section.lines and not section.advice:
                    lines += [f"{section.heading}:", *section.lines]
    # A summary that a report repeats word for word is said once.
    return lines[1:] if record.summary in lines[1:] else lines


def once_each(record: Record) -> list[Report]:
    """Return a record's reports, without the factions' own copies of what was also posted."""
    posted = [report for report in record.reports if report.audience == EVERYONE]
    return [r for r in record.reports if r.audience == EVERYONE or replace(r, audience=EVERYONE) not in posted]


def _title(game: Game, report: Report, viewer: Viewer) -> str:
    if report.audience == EVERYONE:
        return report.title
    return f"🔒 {game.readers(report.audience)}: {report.title}" if viewer.sees_all else f"🔒 {report.title}"
