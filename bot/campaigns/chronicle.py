"""A campaign's story as one self-contained web page."""

import base64
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from html import escape
from importlib.resources import files
from string import Template

from msgspec.structs import replace

from bot.campaigns.archive import LARGEST_FILE
from bot.campaigns.attachments import attach
from bot.campaigns.campaign import Campaign
from bot.campaigns.records import Record, decode_record
from bot.campaigns.replies import Reply
from bot.store.queries import Store
from bot.workers import in_worker
from engine.audiences import EVERYONE
from engine.colours import COLOURS
from engine.game import OVER, Game
from engine.reports import Line, Moment, Report, Section, Span, Strong, plain

MEDIA_TYPES = {"jpg": "image/jpeg", "png": "image/png", "webp": "image/webp"}
LEFT_OUT = "<p><em>A picture is left out here, to keep this file small enough for Discord.</em></p>"


async def chronicle(store: Store, campaign: Campaign) -> bytes:
    """Return the page. It is the same for everyone: public until the campaign is over, and then whole."""
    records = {number: decode_record(record) for number, record in await store.records_after(campaign.id, 0)}
    undone = {number for record in records.values() for number in record.undone}
    rounds: dict[int, list[Record]] = {}
    for number, record in records.items():
        if number not in undone and not record.undone:
            rounds.setdefault(record.round, []).append(record)
    told = {
        number: await attach(store, campaign.id, Reply([report for record in events for report in _public(record)]))
        for number, events in rounds.items()
        if campaign.game.step == OVER or any(map(_public, events))
    }
    return await in_worker(_page, campaign, rounds, told)


def _public(record: Record) -> list[Report]:
    """Return what was posted, without its spreadsheets or its advice on what to do next."""
    return [
        replace(report, sheets=(), sections=[section for section in report.sections if section.heading != "Next"])
        for report in record.reports
        if report.audience == EVERYONE
    ]


def _page(campaign: Campaign, rounds: Mapping[int, list[Record]], told: Mapping[int, Reply]) -> bytes:
    game, last_board = campaign.game, _last_board(campaign)
    pictures = sorted((content for reply in told.values() for content in reply.files.values()), key=len)
    while True:
        body = ""
        for number, reply in told.items():
            shown = {name: content for name, content in reply.files.items() if content in pictures}
            articles = "".join(_article(report, shown) for report in reply.reports)
            secrets = _secrets(game, rounds[number]) if game.step == OVER else ""
            body += f'<section id="round-{number}"><h2>{_heading(game, number)}</h2>{articles}{secrets}</section>'
        page = Template(files(__package__).joinpath("chronicle.html").read_text("utf-8")).substitute(
            name=escape(campaign.desk.name),
            credit=escape(f"{campaign.rules.title}. {campaign.rules.credit}"),
            contents=" ".join(f'<a href="#round-{number}">{_heading(campaign.game, number)}</a>' for number in told),
            body=body + last_board,
        )
        excess = len(page.encode()) - LARGEST_FILE
        if excess <= 0 or not pictures:
            return page.encode()
        while excess > 0 and pictures:
            excess -= len(pictures.pop())


def _heading(game: Game, number: int) -> str:
    return f"{game.round_name} {number}" if number else "The beginning"


def _article(report: Report, images: Mapping[str, bytes]) -> str:
    html = f"<h3>{escape(report.title)}</h3>" * bool(report.title) + _lines(report.lines)
    if report.photo and (image := images.get(report.photo)):
        source = f"data:{MEDIA_TYPES[report.photo.rpartition('.')[2]]};base64,{base64.b64encode(image).decode()}"
        html += (
            f'<img src="{source}" alt="{escape(report.picture.alt if report.picture else "A photo of the battle")}">'
        )
    elif report.photo:
        html += LEFT_OUT
    colour = COLOURS.get(report.colour or "", COLOURS["white"]).rgb
    return f'<article style="border-color:#{colour:06x}">{html}{"".join(map(_section, report.sections))}</article>'


def _section(section: Section) -> str:
    return f"<h4>{escape(section.heading)}</h4>{_lines(section.lines)}" if section.lines else ""


def _last_board(campaign: Campaign) -> str:
    """Return what each faction was left with, since some of that was never told to anyone."""
    game = campaign.game
    if game.step != OVER or not game.round:
        return ""
    sections = "".join(map(_section, campaign.rules.board(game, game.viewer(None))))
    return f"<details><summary>How things stood at the end</summary>{sections}</details>"


def _secrets(game: Game, records: Iterable[Record]) -> str:
    lines = _lines(line for record in records for line in _secret_lines(game, record))
    return f"<details><summary>Behind the scenes</summary>{lines}</details>" if lines else ""


def _secret_lines(game: Game, record: Record) -> Iterator[Line]:
    for actor, receipt in record.receipts:
        yield (Strong(game.name(actor)), f": {receipt}")
    for report in record.reports:
        if report.audience != EVERYONE:
            yield (Strong(f"{game.readers(report.audience)}: {report.title}"),)
            yield from (*report.lines, *(line for section in report.sections for line in section.lines))


def _lines(lines: Iterable[Line]) -> str:
    return "".join(f"<p>{''.join(map(_span, [line] if isinstance(line, str) else line))}</p>" for line in lines if line)


def _span(span: Span) -> str:
    if isinstance(span, Moment):
        return f"{datetime.fromtimestamp(span.at, UTC):%d %b %Y, %H:%M} UTC"
    return f"<b>{escape(span.text)}</b>" if isinstance(span, Strong) else escape(plain((span,)))
