"""What a host finds with SQL."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import text

from bot.campaigns.commands.lifecycle import Create, Delete, FullExport, Restore
from bot.campaigns.commands.people import Retire
from bot.campaigns.commands.preferences import Rename
from bot.campaigns.commands.progress import Adjust, End
from bot.campaigns.commands.undo import Undo
from bot.campaigns.privacy import Privacy
from bot.campaigns.replies import Show
from bot.store import commits
from bot.store.database import StorageError
from engine.ledger import Figure
from engine.rulesets import rule_sets
from engine.rulesets.nb.commands import Pass
from tests.storage.sql import assert_sql_agrees, query
from tests.support.service_harness import GM, ServiceHarness, is_refusal, open_service, text_of

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.fixture
async def hosted(either_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_service(either_url) as service:
        yield service


async def play_out_the_round(service):
    random = Random(1)
    while (await service.campaign()).game.round == 1:
        await service.play_on(random, 1)


async def restored(service):
    copy = ServiceHarness(service.store, channel=service.channel + 1)
    await copy.do(GM, Restore((await service.do(GM, FullExport())).files["campaign-full.json"]))
    return copy


async def test_the_queries_of_the_hosting_page(hosted):
    playing, standings, adjustments = re.findall(r"```sql\n(.*?);\n```", HOSTING.read_text("utf-8"), re.DOTALL)
    await hosted.start("nb")
    await hosted.do(GM, Adjust("Basalt", "treasury", 5, "A gift"))
    await hosted.do(GM, Retire("Amber"))
    finished = ServiceHarness(hosted.store, channel=2)
    await finished.do(GM, Create("numbers", "Finished"))
    await finished.do(GM, End())

    assert await query(hosted, playing) == [(1, "Test", "nb", 1, (await hosted.campaign()).game.step)]
    treasuries = [(faction, total) for faction, figure, total in await query(hosted, standings) if figure == "treasury"]
    assert treasuries[0] == ("Basalt", 85)
    assert [total for _, total in treasuries[1:]] == [80, 80]
    assert await query(hosted, adjustments) == [("Test", 1, "Basalt", "treasury", 5, "Correction: A gift")]


@pytest.mark.parametrize("key", rule_sets())
async def test_the_sums_are_the_standings_through_play_undo_and_a_restore(service, key):
    await service.start(key)
    for seed in range(3):
        await service.play_on(Random(seed), 25)
        await assert_sql_agrees(service)
    await service.do(GM, Undo("A slip", to=f"{(await service.campaign()).game.round_name} 1"))
    await assert_sql_agrees(service)
    await assert_sql_agrees(await restored(service))


async def test_halves_are_counted_as_people_count_them(hosted):
    await hosted.start("battlefields")
    await hosted.do(GM, Adjust("Amber", "budget", 1.5, "Odd"))
    assert await query(hosted, "SELECT amount FROM ledger WHERE reason = 'Correction: Odd'") == [(1.5,)]
    await assert_sql_agrees(hosted)


async def test_rows_follow_a_renaming_and_an_erasure_and_a_retired_name_can_be_taken(hosted):
    await hosted.start("nb")
    await hosted.do(GM, Retire("Amber"))
    await hosted.do(2, Rename("Amber"))
    await hosted.do(3, Rename("User 3"))
    await hosted.do(GM, Adjust("Amber", "treasury", 2, "Taken from User 3"))
    assert (await assert_sql_agrees(hosted))["Amber", "treasury"] == 82
    ambers = "SELECT retired, sum(amount) FROM ledger WHERE faction = 'Amber' AND figure = 'treasury' GROUP BY retired"
    assert sorted(await query(hosted, ambers)) == [(False, 82), (True, 0)]

    await Privacy(hosted.campaigns.writer).erase(3)
    assert "User 3" not in repr(await query(hosted, "SELECT * FROM ledger"))
    assert (await assert_sql_agrees(hosted))["Faction 3", "treasury"] == 80
    await hosted.do(GM, Delete())
    assert await query(hosted, "SELECT * FROM ledger") == []


async def test_an_erasure_renames_the_rows_of_a_damaged_campaign_too(service):
    await service.start("nb")
    await service.do(3, Rename("User 3"))
    await service.do(GM, Adjust("Amber", "treasury", 2, "Lost"))
    damage = f"UPDATE revisions SET snapshot = record WHERE number = {(await service.campaign()).number}"
    await service.store.database.run(text(damage))
    await Privacy(service.campaigns.writer).erase(3)
    factions = await query(service, "SELECT faction FROM ledger")
    assert ("Faction 3",) in factions
    assert ("User 3",) not in factions


@pytest.mark.parametrize("damage", ["DELETE FROM entries", "UPDATE entries SET amount = 9"])
async def test_the_next_announcement_makes_up_for_damaged_rows(hosted, damage):
    await hosted.start("nb")
    await hosted.store.database.run(text(f"{damage} WHERE holder = 1 AND figure = 'treasury'"))
    assert "+9" not in text_of(await hosted.do(1, Show("ledger")))
    await play_out_the_round(hosted)
    await assert_sql_agrees(hosted)
    lost = "SELECT faction, amount FROM ledger WHERE reason = 'Entries lost to damage'"
    assert await query(hosted, lost) == [("Amber", 80)]


async def test_a_figure_that_the_game_drops_leaves_harmless_rows(service, monkeypatch):
    usual = rule_sets()["nb"]
    gold = Figure("gold", "gold", "gold")
    monkeypatch.setitem(rule_sets(), "nb", replace(usual, figures=lambda game: [*usual.figures(game), gold]))
    await service.start("nb")
    for faction in ("Amber", "Basalt"):
        await service.do(GM, Adjust(faction, "gold", 3, "A vein"))
    monkeypatch.setitem(rule_sets(), "nb", usual)

    assert "A vein" not in text_of(await service.do(1, Show("ledger")))
    assert [line["amount"] for line in (await service.export(1))["ledger"] if line["figure"] == "gold"] == [3, 3]
    await service.do(GM, Undo("A slip"))
    await service.do(GM, Retire("Amber"))
    await assert_sql_agrees(await restored(service))


async def test_a_revision_is_not_stored_without_its_rows(hosted, monkeypatch):
    def fail(*arguments):
        yield from add_entries(*arguments)
        raise StorageError("the disk is full")

    await hosted.start("nb")
    before, add_entries = (await hosted.campaign()).number, commits.add_entries
    monkeypatch.setattr(commits, "add_entries", fail)
    assert is_refusal(await hosted.send(GM, Adjust("Amber", "treasury", 5, "A gift")))
    assert (await hosted.campaign()).number == before
    await assert_sql_agrees(hosted)


async def test_a_sealed_answer_is_one_select_and_one_insert():
    async with open_service() as service:
        await service.start("nb")
        statements = []
        await service.store.database._driver.set_trace_callback(statements.append)
        await service.do(1, Pass())
        assert [statement.split()[0] for statement in statements] == ["SELECT", "INSERT"]
