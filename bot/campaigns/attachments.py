"""Gives a reply the files that its reports call for: photos, pictures and spreadsheets."""

import re

from msgspec.structs import replace

from bot import pictures, sheets
from bot.campaigns.replies import Reply
from bot.store.queries import Store
from bot.workers import in_worker
from engine.reports import Report


async def attach(store: Store, campaign: int, reply: Reply) -> Reply:
    """Fetch, draw and write a reply's files, off the event loop. A drawn picture becomes its report's photo."""
    if any(report.photo or report.picture or report.sheets for report in reply.reports):
        reply.reports = [await _attach(store, campaign, report, reply.files) for report in reply.reports]
    return reply


async def _attach(store: Store, campaign: int, report: Report, files: dict[str, bytes]) -> Report:
    if report.photo and (photo := await store.file(campaign, report.photo)):
        files[report.photo] = photo
    if picture := report.picture:
        background = await store.file(campaign, picture.background) if picture.background else None
        drawing = await in_worker(pictures.draw, picture, background)
        name = f"{picture.kind}-{len(files) + 1}.{drawing.suffix}"
        files[name] = drawing.content
        report = replace(report, photo=name, lines=[*report.lines, *drawing.notes])
    if report.sheets:
        stem = "-".join(re.findall(r"[a-z0-9]+", report.title.lower())[:8]) or "sheet"
        name = f"{stem}-{len(files) + 1}.xlsx" if f"{stem}.xlsx" in files else f"{stem}.xlsx"
        files[name] = await sheets.write(report.sheets)
    return report
