from collections import defaultdict
from random import Random

import pytest
from sqlalchemy.dialects import sqlite

from bot.campaigns import topics
from bot.campaigns.history import addressed_to
from bot.campaigns.orders.course import Adjust
from bot.campaigns.orders.joining import Join
from bot.campaigns.orders.keeping import FullExport, Restore
from bot.campaigns.orders.undo import Undo
from bot.campaigns.records import decode_record
from bot.campaigns.replies import Show
from bot.store import statements
from engine.rulesets import rule_sets
from tests.support.office import GM, STRANGER, open_office


async def pages(office, user, view, **show):
    """Return the reports on every page of a view, oldest first."""
    reports, page = [], 0
    while True:
        reply = await office.ask(user, Show(view, page, **show))
        reports, page = [*reply.reports, *reports], page + 1
        if not any(button.label == "◀ Older" for button in reply.buttons):
            return reports


async def check_against_the_whole_history(office):
    campaign = await office.campaign()
    records = [decode_record(revision.record) for revision in await office.store.revisions(campaign.id)]
    booked = (await office.export(1))["ledger"]
    for faction in campaign.game.by_name():
        for figure in (None, *(figure.name for figure in campaign.rules.figures)):
            reports = await pages(office, 1, "ledger", faction=faction, figure=figure)
            sections = [section for report in reports for section in report.sections if "🔒" not in section.heading]
            wanted = [entry for entry in booked if entry["faction"] == faction and figure in (None, entry["figure"])]
            assert sum(len(section.lines) for section in sections) == len(wanted)
    for user in (1, 2, GM, STRANGER):
        sent = [(report.title, report.lines) for record in records for report in addressed_to(campaign, user, record)]
        shown = [(report.title, report.lines) for report in await pages(office, user, "notices") if report.footer]
        assert shown == sent
        assert sent or user != 1


@pytest.mark.parametrize("bits", [63, 2])
@pytest.mark.parametrize("key", rule_sets())
async def test_the_ledger_and_the_notices_miss_nothing_even_where_topics_share_a_bit(
    office, monkeypatch, undrawn, key, bits
):
    monkeypatch.setattr(topics, "BITS", bits)
    await office.start(key)
    await office.play_on(Random(2), 60)
    await office.do(GM, Undo("A slip"))
    await office.do(STRANGER, Join("Amber"))
    export = (await office.do(GM, FullExport())).files["campaign-full.json"]
    await check_against_the_whole_history(office)
    office.channel += 1
    await office.do(GM, Restore(export))
    await check_against_the_whole_history(office)


async def test_a_page_is_found_in_the_index_and_reads_nobody_elses_revisions(monkeypatch):
    async with open_office() as office:
        await office.start("nb")
        await office.do(GM, Adjust("Amber", "bennies", 1, "Long ago"))
        for _ in range(40):
            await office.do(GM, Adjust("Basalt", "bennies", 1, "Since"))
        read = []
        decode = topics.decode_entries
        monkeypatch.setattr(topics, "decode_entries", lambda entries: read.append(entries) or decode(entries))
        await office.do(1, Show("ledger", figure="bennies"))
        assert [b"Long ago" in entries for entries in read] == [True]
        driver = office.store.database._driver
        for query in (statements.ENTRIES_ON_TOPIC, statements.RECORDS_ON_TOPIC):
            sql = f"EXPLAIN QUERY PLAN {query.compile(dialect=sqlite.dialect(paramstyle='named'))}"
            assert "ix_revisions_topics" in str(await driver.execute_fetchall(sql, defaultdict(int)))
