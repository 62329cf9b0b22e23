"""A campaign's story as one self-contained web page."""

import base64
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.admission import admission
from bot.campaigns.exports.answers import sealed_answers
from bot.campaigns.exports.attachments import draw
from bot.campaigns.exports.encoded import ASK_THE_HOST, LARGEST_FILE, EncodedCampaign, room_for, too_large
from bot.campaigns.exports.visible import once_each
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign, Damaged
from bot.campaigns.state.records import Record, decode_record
from bot.pictures import Drawing
from bot.store.queries import Store
from bot.store.sizes import sizes_of
from bot.workers import in_worker
from engine.audiences import EVERYONE, NO_ONE
from engine.colours import COLOURS
from engine.game import OVER, FactionId, Game
from engine.reports import Line, Moment, Picture, Report, Section, Span, Strong, plain

MEDIA_TYPES = {"jpg": "image/jpeg", "png": "image/png", "webp": "image/webp"}
LEFT_OUT = "<p><em>A picture is left out here, to keep this file small enough for Discord.</em></p>"
A_CHRONICLE = "a chronicle"


class Gap(NamedTuple):
    """The place of a picture in the page: a stored photo's name, or a Picture as JSON."""

    source: str | bytes
    alt: str


class Answers(NamedTuple):
    """The place of a step's sealed answers, which a revision holds, and what to put there if it holds none."""

    revision: int
    answered: set[FactionId]
    otherwise: str


Part = str | Gap | Answers


async def chronicle(store: Store, campaign: Campaign, caller: Caller) -> bytes:
    """Return the page. It is the same for everyone: public until the campaign is over, and then whole."""
    async with admission().admit(caller):
        sizes = await sizes_of(store, campaign.id)
        await admission().reserve(caller, room_for(sizes.records, A_CHRONICLE))
        parts = await in_worker(
            _parts, EncodedCampaign.of(campaign), await store.records_after(campaign.id, 0), advice=ASK_THE_HOST
        )
        parts = [await _answers(store, campaign.id, part) if isinstance(part, Answers) else part for part in parts]
        page = [part if isinstance(part, bytes) else LEFT_OUT.encode() for part in parts]
        room = LARGEST_FILE - sum(map(len, page))
        if room < 0:
            raise too_large(A_CHRONICLE)
        gaps = [(place, part) for place, part in enumerate(parts) if isinstance(part, Gap)]
        # Each picture is a job of its own, so that other people's come in between. None is drawn once the page is full.
        for place, gap in _spread(gaps):
            image = await _image(store, campaign.id, gap)
            if (room := room - len(image) + len(page[place])) < 0:
                break
            page[place] = image
        return b"".join(page)


def _spread(gaps: list[tuple[int, Gap]]) -> list[tuple[int, Gap]]:
    """Put the last first, and the rest in such an order that those left out are scattered through the story."""
    return [gap for _, gap in sorted(enumerate(reversed(gaps)), key=lambda item: f"{item[0]:032b}"[::-1])]


async def _answers(store: Store, campaign: int, gap: Answers) -> bytes:
    try:
        earlier = await Campaign.read(store, await store.revision(campaign, gap.revision))
    except Damaged:
        return gap.otherwise.encode()
    if not earlier.game.sealed:
        return gap.otherwise.encode()
    return await in_worker(_sealed, EncodedCampaign.of(earlier), gap.answered)


def _sealed(encoded: EncodedCampaign, answered: set[FactionId]) -> bytes:
    return "".join(map(_section, sealed_answers(encoded.open(), answered))).encode()


async def _image(store: Store, campaign: int, gap: Gap) -> bytes:
    if isinstance(gap.source, bytes):
        drawing = await draw(store, campaign, msgspec.json.decode(gap.source, type=Picture), small=True)
    elif photo := await store.file(campaign, gap.source):
        drawing = Drawing(photo, suffix=gap.source.rpartition(".")[2])
    else:
        return LEFT_OUT.encode()
    source = f"data:{MEDIA_TYPES[drawing.suffix]};base64,{base64.b64encode(drawing.content).decode()}"
    return f'{_lines(drawing.notes)}<img src="{source}" alt="{escape(gap.alt)}">'.encode()


def _parts(encoded: EncodedCampaign, stored: list[tuple[int, bytes]]) -> list[bytes | Gap | Answers]:
    """Return the page's words, with a gap for each picture."""
    campaign = encoded.open()
    game = campaign.game
    records = {number: decode_record(record) for number, record in stored}
    undone = {number for record in records.values() for number in record.undone}
    rounds: dict[int, list[Record]] = {}
    for number, record in records.items():
        if number not in undone and not record.undone:
            rounds.setdefault(record.round, []).append(record)
    told = {number: events for number, events in rounds.items() if game.step == OVER or any(map(_public, events))}
    head, foot = files(__package__).joinpath("chronicle.html").read_text("utf-8").split("$body")
    head = Template(head).substitute(
        name=escape(campaign.desk.name),
        credit=escape(f"{campaign.rules.title}. {campaign.rules.credit}"),
        contents=" ".join(f'<a href="#round-{number}">{_heading(game, number)}</a>' for number in told),
    )
    parts = [head, *_rounds(game, told), _last_board(campaign), foot]
    return [part.encode() if isinstance(part, str) else part for part in parts]


def _public(record: Record, is_over: bool = False) -> list[Report]:
    """Return what was posted, without its advice on what to do next. At the end, add the maps that fog kept back."""
    return [
        replace(report, sections=[section for section in report.sections if not section.advice])
        for report in record.reports
        if report.audience == EVERYONE or (is_over and report.audience == NO_ONE)
    ]


def _rounds(game: Game, rounds: Mapping[int, list[Record]]) -> Iterator[Part]:
    for number, records in rounds.items():
        yield f'<section id="round-{number}"><h2>{_heading(game, number)}</h2>'
        reports = (report for record in records for report in _public(record, game.step == OVER))
        yield from (part for report in reports for part in _article(report))
        yield from _secrets(game, records) if game.step == OVER else ()
        yield "</section>"


def _heading(game: Game, number: int) -> str:
    return f"{game.round_name} {number}" if number else "The beginning"


def _article(report: Report) -> Iterator[Part]:
    colour = COLOURS.get(report.colour or "", COLOURS["white"]).rgb
    title = f"<h3>{escape(report.title)}</h3>" * bool(report.title)
    yield f'<article style="border-color:#{colour:06x}">{title}{_lines(report.lines)}'
    if report.picture:
        yield Gap(msgspec.json.encode(report.picture), report.picture.alt)
        if report.picture.words:
            yield f"<details><summary>As text</summary>{_lines(report.picture.words)}</details>"
    elif report.photo:
        yield Gap(report.photo, "A photo of the battle")
    yield f"{''.join(map(_section, report.sections))}</article>"


def _section(section: Section) -> str:
    return f"<h4>{escape(section.heading)}</h4>{_lines(section.lines)}" if section.lines else ""


def _last_board(campaign: Campaign) -> str:
    """Return what each faction was left with, since some of that was never told to anyone."""
    game = campaign.game
    if game.step != OVER or not game.round:
        return ""
    sections = "".join(map(_section, campaign.rules.board(game, game.viewer(None))))
    return f"<details><summary>How things stood at the end</summary>{sections}</details>"


def _secrets(game: Game, records: Iterable[Record]) -> Iterator[Part]:
    """Yield a round's sealed answers as they finally stood, and its private notices. Other receipts are folded away."""
    answers: list[Part] = []
    notices: list[Line] = []
    receipts: list[tuple[FactionId, str]] = []
    in_step: list[tuple[FactionId, str]] = []
    for record in records:
        notices += _notices(game, record)
        if record.opened and record.unsealed and record.parent and (in_step or record.receipts):
            answers.append(Answers(record.parent, {actor for actor, _ in in_step}, _receipts(game, in_step)))
            # The computer's answers come with the close, so no revision holds them.
            answers.append(_receipts(game, record.receipts))
            in_step = []
        elif record.opened:
            receipts, in_step = [*receipts, *in_step, *record.receipts], []
        else:
            in_step += record.receipts
    if answers or notices:
        yield "<details><summary>Behind the scenes</summary>"
        yield from answers
        yield f"{_section(Section('Told in private', notices))}</details>"
    if receipts := [*receipts, *in_step]:
        yield f"<details><summary>Other receipts</summary>{_receipts(game, receipts)}</details>"


def _receipts(game: Game, receipts: Iterable[tuple[FactionId, str]]) -> str:
    return _lines((Strong(game.name(actor)), f": {receipt}") for actor, receipt in receipts)


def _notices(game: Game, record: Record) -> Iterator[Line]:
    yield from ((Strong(game.readers(note.audience)), f": {note.text}") for note in record.private_notes)
    for report in once_each(record):
        if report.audience not in (EVERYONE, NO_ONE):
            yield (Strong(f"{game.readers(report.audience)}: {report.title}"),)
            yield from (*report.lines, *(line for section in report.sections for line in section.lines))


def _lines(lines: Iterable[Line]) -> str:
    return "".join(f"<p>{''.join(map(_span, [line] if isinstance(line, str) else line))}</p>" for line in lines if line)


def _span(span: Span) -> str:
    if isinstance(span, Moment):
        return f"{datetime.fromtimestamp(span.at, UTC):%d %b %Y, %H:%M} UTC"
    return f"<b>{escape(span.text)}</b>" if isinstance(span, Strong) else escape(plain((span,)))
