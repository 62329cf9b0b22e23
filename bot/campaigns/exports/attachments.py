"""Gives a reply the files that its reports call for: photos, pictures, spreadsheets and calendars."""

import asyncio

import msgspec
from msgspec.structs import replace

from bot import pictures, sheets
from bot.admission import admission
from bot.campaigns.exports.calendar_file import calendar_file
from bot.campaigns.replies import Caller, Reply
from bot.incidents import log_incident
from bot.pictures import Drawing
from bot.store.database import StorageError
from bot.store.queries import Store
from bot.workers import in_worker
from engine.refusal import Refusal
from engine.reports import Picture, Report


async def attach(store: Store, campaign: int, reply: Reply, caller: Caller | None = None) -> Reply:
    """Fetch, draw and write a reply's files, for a caller or for the courier. A drawing becomes its report's photo."""
    for report in reply.reports:
        for name in filter(None, (report.photo, report.file)):
            if content := await store.file(campaign, name):
                reply.files[name] = content
    if appointments := [appointment for report in reply.reports for appointment in report.appointments]:
        reply.files["battles.ics"] = await asyncio.to_thread(calendar_file, appointments)
    if not (wanting := [report for report in reply.reports if report.picture or report.sheets]):
        return reply
    try:
        async with admission().admit(caller):
            files = dict(reply.files)
            reply.reports = [await _attach(store, campaign, report, files) for report in reply.reports]
            reply.files = files
    except Exception as error:
        # A picture that has words can be done without.
        if isinstance(error, StorageError) or not all(r.picture and r.picture.words and not r.sheets for r in wanting):
            raise
        if not isinstance(error, Refusal):
            log_incident(error)
    return reply


async def draw(store: Store, campaign: int, picture: Picture, small: bool = False) -> Drawing:
    background = await store.file(campaign, picture.background) if picture.background else None
    shelved = await store.file(campaign, picture.shelved[1]) if picture.shelved else None
    return await in_worker(_draw, picture, background, shelved, small)


def _draw(picture: Picture, background: bytes | None, shelved: bytes | None, small: bool) -> Drawing:
    if picture.shelved and isinstance(picture.data, dict):
        field = picture.shelved[0]
        picture = replace(picture, data=picture.data | {field: msgspec.json.decode(shelved or b"")[field]})
    return pictures.draw(picture, background, small)


async def _attach(store: Store, campaign: int, report: Report, files: dict[str, bytes]) -> Report:
    if picture := report.picture:
        drawing = await draw(store, campaign, picture)
        name = f"{picture.kind}-{len(files) + 1}.{drawing.suffix}"
        files[name] = drawing.content
        report = replace(report, photo=name, lines=[*report.lines, *drawing.notes])
    if report.sheets:
        stem = report.sheets[0].name.lower()
        name = f"{stem}-{len(files) + 1}.xlsx" if f"{stem}.xlsx" in files else f"{stem}.xlsx"
        files[name] = await sheets.write(report.sheets)
    return report
