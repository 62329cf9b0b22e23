"""Gives a reply the files that its reports call for: photos, pictures and spreadsheets."""

import re

import msgspec
from msgspec.structs import asdict, replace

from bot import pictures, sheets
from bot.campaigns.replies import Reply
from bot.store.queries import Store
from bot.workers import in_worker
from engine.reports import Picture, Report


async def attach(store: Store, campaign: int, reply: Reply) -> Reply:
    """Fetch, draw and write a reply's files, off the event loop. A drawn picture becomes its report's photo."""
    if any(report.photo or report.picture or report.sheets for report in reply.reports):
        reply.reports = [await _attach(store, campaign, report, reply.files) for report in reply.reports]
    return reply


def to_store(report: Report) -> Report:
    """Return a report whose picture leaves out what is on the shelf."""
    if not (report.picture and report.picture.shelved):
        return report
    data = asdict(report.picture.data)
    del data[report.picture.shelved[0]]
    return replace(report, picture=replace(report.picture, data=data))


async def _made_whole(store: Store, campaign: int, picture: Picture) -> Picture:
    if not (picture.shelved and isinstance(picture.data, dict)):
        return picture
    field, file = picture.shelved
    shelved = msgspec.json.decode(await store.file(campaign, file) or b"")
    return replace(picture, data=picture.data | {field: shelved[field]})


async def _attach(store: Store, campaign: int, report: Report, files: dict[str, bytes]) -> Report:
    if report.photo and (photo := await store.file(campaign, report.photo)):
        files[report.photo] = photo
    if picture := report.picture:
        background = await store.file(campaign, picture.background) if picture.background else None
        drawing = await in_worker(pictures.draw, await _made_whole(store, campaign, picture), background)
        name = f"{picture.kind}-{len(files) + 1}.{drawing.suffix}"
        files[name] = drawing.content
        report = replace(report, photo=name, lines=[*report.lines, *drawing.notes])
    if report.sheets:
        stem = "-".join(re.findall(r"[a-z0-9]+", report.title.lower())[:8]) or "sheet"
        name = f"{stem}-{len(files) + 1}.xlsx" if f"{stem}.xlsx" in files else f"{stem}.xlsx"
        files[name] = await sheets.write(report.sheets)
    return report
