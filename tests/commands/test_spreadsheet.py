"""/campaign export as a workbook."""

import io
import zipfile

import pytest
from python_calamine import load_workbook

from engine.rulesets import rule_sets


async def workbook_of(member):
    return await (await member.do("campaign export", format="workbook")).file()


async def tabs_of(member):
    book = load_workbook(io.BytesIO(await workbook_of(member)))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


@pytest.mark.parametrize("key", rule_sets())
async def test_the_workbook_agrees_with_the_json_for_each_reader(cogs, key):
    await cogs.set_up(key, players=cogs.everyone[1:] if key == "umpired" else None)
    assert len((await tabs_of(cogs.eve))["standings"]) == 5
    await cogs.ann.do("gm start")
    for member in (cogs.bob, cogs.eve):
        tabs, export = await tabs_of(member), await (await member.do("campaign export")).json()
        assert list(tabs) == ["standings", *["games"] * (export["ruleset"] == "club"), "ledger"]
        header, *rows = tabs["ledger"]
        assert rows == [[entry[column] for column in header] for entry in export["ledger"]]
        header, *rows = tabs["standings"]
        cells = [zip(header, row, strict=True) for row in rows]
        known = [{name: cell for name, cell in row if cell != "" and name not in ("place", "side")} for row in cells]
        assert known == export["standings"]


async def test_text_is_never_a_formula_and_halves_are_numbers(cogs):
    await cogs.set_up("battlefields")
    await cogs.bob.do("faction rename", name="=1+1")
    await cogs.cat.do("faction rename", name="007")
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm adjust", faction="=1+1, 007", figure="budget", amount=0.5, reason="Odd")
    rows = (await tabs_of(cogs.eve))["ledger"][-2:]
    assert [row[:4] for row in rows] == [[1, "=1+1", "budget", 0.5], [1, "007", "budget", 0.5]]
    with zipfile.ZipFile(io.BytesIO(await workbook_of(cogs.eve))) as file:
        assert not any(b"<f>" in file.read(name) for name in file.namelist())


async def test_a_clubs_games_of_every_round_are_listed(cogs):
    await cogs.set_up("club", teams="Order, Chaos")
    await cogs.ann.do("gm start")
    await cogs.bob.do("club result", opponent="Cat", outcome="win", score="12-7")
    await cogs.cat.do("club agree")
    await cogs.ann.do("gm resolve")
    await cogs.ann.do("gm announce")
    await cogs.dee.do("club result", opponent="Bob", outcome="draw")
    await cogs.bob.do("club agree")
    await cogs.cat.do("club result", opponent="Ann", outcome="win")
    tabs = await tabs_of(cogs.eve)
    assert tabs["games"] == [
        ["round", "game", "faction", "opponents", "outcome", "score", "ticks"],
        [1, 1, "Bob", "Cat", "win", 12, ""],
        [1, 1, "Cat", "Bob", "loss", 7, ""],
        [2, 2, "Dee", "Bob", "draw", "", ""],
        [2, 2, "Bob", "Dee", "draw", "", ""],
    ]
    assert tabs["standings"] == [
        ["place", "faction", "team", "points"],
        [1, "Bob", "Chaos", 3],
        [2, "Dee", "Chaos", 1],
        [3, "Ann", "Order", 0],
        [4, "Cat", "Order", 0],
    ]
