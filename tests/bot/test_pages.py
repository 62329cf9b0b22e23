"""The ledger and the notices, which are read a page at a time from their own tables."""

from random import Random

import pytest

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import FullExport, Restore
from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import Show
from bot.campaigns.screens.history import addressed_to
from bot.campaigns.state.records import decode_record
from engine.rulesets import rule_sets
from tests.support.service_harness import GM, STRANGER


async def pages(service, user, view, **show):
    """Return the reports on every page of a view, oldest first."""
    reports, page = [], 0
    while True:
        reply = await service.ask(user, Show(view, page, **show))
        reports, page = [*reply.reports, *reports], page + 1
        if not any(button.label == "◀ Older" for button in reply.buttons):
            return reports


async def check_against_the_whole_history(service):
    campaign = await service.campaign()
    records = [decode_record(revision.record) for revision in await service.store.revisions(campaign.id)]
    booked = (await service.export(1))["ledger"]
    for faction, number in campaign.game.by_name().items():
        side = campaign.game.sides.get(campaign.game.factions[number].side)
        for figure in (figure.name for figure in campaign.rules.figures(campaign.game)):
            reports = await pages(service, 1, "ledger", faction=faction, figure=figure)
            sections = [section for report in reports for section in report.sections]
            holders = faction, side and side.name
            wanted = [entry for entry in booked if entry["faction"] in holders and entry["figure"] == figure]
            assert sum(line != "No entries." for section in sections for line in section.lines) == len(wanted)
    for user in (1, 2, GM, STRANGER):
        sent = [(report.title, report.lines) for record in records for report in addressed_to(campaign, user, record)]
        shown = [(report.title, report.lines) for report in await pages(service, user, "notices") if report.footer]
        assert shown == sent
        assert sent or user != 1


@pytest.mark.parametrize("key", rule_sets())
async def test_the_ledger_and_the_notices_miss_nothing(service, undrawn, key):
    await service.start(key)
    await service.play_on(Random(2), 60)
    await service.do(GM, Undo("A slip"))
    await service.do(STRANGER, Join("Amber"))
    export = (await service.do(GM, FullExport())).files["campaign-full.json"]
    await check_against_the_whole_history(service)
    service.channel += 1
    await service.do(GM, Restore(export))
    await check_against_the_whole_history(service)
