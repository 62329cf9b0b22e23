"""Sheets through the real cogs."""

from dataclasses import replace

import pytest

from bot.campaigns.exports.attachments import attach
from bot.campaigns.replies import CALLER, Reply
from bot.sheets.limits import LARGEST_FILE
from engine.audiences import only
from engine.reports import Report, Sheet
from engine.rulesets import rule_sets
from tests.sheets.samples import BASKET, ods, values, xlsx

pytestmark = pytest.mark.usefixtures("bricks")
ROWS = [["name", "price"], ["Brick", 1200], ["Plate", 5]]


def sheet(text):
    return ("bricks.csv", text.encode())


async def shelved(cogs):
    campaigns = cogs.env.bot.campaigns
    game = (await campaigns.writer.load((await campaigns.store.newest_in(cogs.channel.id)).campaign)).game
    return game.shelved("bricks", list[str]) if game.shelf else None


@pytest.mark.parametrize(
    "content", [b"Cost;Unit\n1.200;Brick\n5;Plate\n", xlsx(ROWS), ods(ROWS)], ids=["csv", "xlsx", "ods"]
)
async def test_an_import_shows_what_was_understood_in_private(cogs, content):
    await cogs.set_up()
    seen = await cogs.ann.do("gm import", kind="bricks", file=("any name", content))
    assert seen.message.ephemeral
    for expected in ("The bricks cost 1205 in all.", "Read 2 rows", "Row 2 · name: Brick · price: 1200"):
        assert expected in seen
    assert await shelved(cogs) == ["Brick", "Plate"]
    history = await cogs.bob.do("campaign history")
    assert "imported the bricks sheet, with 2 rows" in history
    assert "Plate" not in history


async def test_an_import_in_play_is_announced_and_can_be_undone(war):
    await war.ann.do("gm import", kind="bricks", file=sheet("name,price\nOld,1"))
    await war.ann.do("gm import", kind="bricks", file=sheet("name,price\nNew,1"))
    assert "imported the bricks sheet, with 1 row." in war.posts()[-1]
    await war.ann.do("gm undo", reason="The wrong file")
    await war.restart()
    assert await shelved(war) == ["Old"]


async def test_every_problem_is_listed_and_nothing_is_imported(cogs):
    await cogs.set_up()
    text = await cogs.ann.refusal(
        "gm import", kind="bricks", file=sheet("name,price\nA,1\n@everyone,**lots**\na,2\nB,")
    )
    assert text.splitlines()[:4] == [
        "⛔ That bricks sheet has 3 problems, so none of it was used.",
        "• Row 3, column price: “**lots**” is not a number.",
        "• Row 4, column name: a is listed twice.",
        "• Row 5, column price: This cannot be empty.",
    ]
    assert await shelved(cogs) is None


async def test_a_sheet_with_thousands_of_problems_still_gets_an_answer(cogs):
    await cogs.set_up()
    rows = "".join(f"Brick {number},{'*' * 30}{number}\n" for number in range(2000))
    assert "…and 1940 more." in await cogs.ann.refusal("gm import", kind="bricks", file=sheet(f"name,price\n{rows}"))


@pytest.mark.parametrize(
    ("who", "kind", "content", "why"),
    [
        ("bob", "bricks", b"name,price\nA,1", "Only this campaign's coordinator"),
        ("ann", "brocks", b"name,price\nA,1", "Did you mean bricks?"),
        ("ann", "basket", b"name,price\nA,1", "Each player sends their own"),
        ("ann", "bricks", b"name,price\nForbidden,1", "That brick is forbidden."),
        ("ann", "bricks", b" " * (LARGEST_FILE + 2**20), "has 6.0 MB, and the limit is 5"),
    ],
    ids=["a player", "an unknown kind", "a player's kind", "by the rules", "too large"],
)
async def test_an_import_is_refused(cogs, who, kind, content, why):
    await cogs.set_up()
    assert why in await getattr(cogs, who).refusal("gm import", kind=kind, file=("a.csv", content))


async def test_a_warning_from_the_rules_waits_for_confirm(cogs):
    await cogs.set_up()
    seen = await cogs.ann.ask("gm import", kind="bricks", file=sheet("name,price\nRisky,1"))
    assert "That brick is risky." in seen
    assert await shelved(cogs) is None
    await seen.tap("Confirm")
    assert await shelved(cogs) == ["Risky"]


async def test_only_the_campaigns_own_kinds_are_offered_for_import(cogs):
    await cogs.set_up()
    assert await cogs.ann.complete("gm import", "kind") == ["bricks"]
    assert await cogs.bob.complete("gm import", "kind") == []


async def test_anyone_can_download_a_template_that_reads_back(cogs):
    assert await cogs.eve.complete("template", "kind", "bask") == ["basket"]
    seen = await cogs.eve.do("template", kind="basket")
    assert "price · a whole number from 0 to 1000000" in seen
    assert seen.message.attachments[0].filename == "basket.xlsx"
    assert values(await seen.file(), "name", BASKET) == ["=1+1", "Plate"]
    assert "no kind of sheet called" in await cogs.eve.refusal("template", kind="chess")


async def test_a_players_upload_is_read_or_refused_with_every_problem(cogs):
    await cogs.set_up("brushwar")
    await cogs.ann.do("gm start")
    text = await cogs.bob.refusal("brushwar buy", file=sheet("name;quantity\nT-55;two\n;1"))
    assert "Row 2, column quantity: “two” is not a number.\n• Row 3, column name: This cannot be empty." in text
    assert "Technical" in await cogs.bob.do("brushwar buy", file=("list.ods", ods([["Name"], ["technical"]])))


async def test_a_player_is_told_of_a_column_that_was_ignored(cogs):
    await cogs.set_up("brushwar")
    await cogs.ann.do("gm start")
    assert "Ignored: “wanted”." in await cogs.bob.do("brushwar buy", file=sheet("name,wanted\nTechnical,3"))


async def test_a_notice_brings_its_workbook_to_its_audience_alone(war, monkeypatch):
    def brief(game, rows, effects):
        effects.tell(Report(only(game.find("Bob")), "Briefing", sheets=[Sheet("Force", ROWS)]))
        return []

    monkeypatch.setitem(rule_sets(), "nb", replace(rule_sets()["nb"], sheets=[replace(BASKET, load=brief)]))
    await war.ann.do("gm import", kind="basket", file=sheet("name,price\nA,1"))
    [briefing] = [seen for seen in war.bob.inbox() if seen.message.attachments]
    assert values(await briefing.file(), "price") == [1200, 5]
    assert not any(message.attachments for message in (*war.messages(), *(seen.message for seen in war.cat.inbox())))


async def test_each_reports_sheets_become_a_workbook_of_its_own(service):
    reports = [Report(CALLER, "📋 Briefing: round 2", sheets=[Sheet("Force", [ROWS[0], row])]) for row in ROWS[1:]]
    files = (await attach(service.store, 1, Reply(reports))).files
    assert {name: values(content, "name") for name, content in files.items()} == {
        "force.xlsx": ["Brick"],
        "force-2.xlsx": ["Plate"],
    }


async def test_names_in_an_old_code_page_are_shown_before_anything_is_imported(cogs):
    await cogs.set_up("brushwar")
    before = await cogs.revisions()
    file = ("prices.csv", "name;price;category\r\nMörser;60;mortar\r\n".encode("cp1252"))
    question = await cogs.ann.ask("gm import", kind="prices", file=file)
    assert "which I take for Western: “Mörser”" in question
    assert await cogs.revisions() == before
    assert "The prices sheet is in" in await question.tap("Confirm")
