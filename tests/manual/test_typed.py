"""What the manual says can be typed or imported, read out of its pages and given to the bot."""

import csv
import io

import pytest

from bot.sheets import kinds, reader
from bot.sheets.numbers import readings
from bot.times.moments import read_moment
from bot.times.schedules import read_pace
from engine.lists import Reader
from engine.refusal import Refusal
from tests.club.umpiring import books, umpired
from tests.support.manual import PAGES, code_in, plain

NOON = 1_798_891_200
"""Saturday 2 January 2027, in UTC."""
HOUR = 3600


def csv_of(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode()


def test_every_pace_is_read():
    rows = PAGES["coordinating"].table("/gm pace")
    for text in (text for example, _ in rows for text in code_in(example)):
        pace, _ = read_pace(text, "UTC", ["Orders", "Games", "Battle", "Announcement"], NOON)
        assert (pace is None) == (text == "off")


def test_every_time_is_read_and_the_doubtful_one_is_refused():
    page = PAGES["coordinating"]
    hours = [(read_moment(text, NOON, "UTC")[0] - NOON) / HOUR for text in page.passage("Write a time as")[:-1]]
    assert hours == [8, 8, 7.5, 10.5]
    with pytest.raises(Refusal):
        read_moment(page.passage("Write a time as")[-1], NOON, "UTC")


async def test_every_deadline_and_roll_is_taken(cogs):
    await cogs.set_up()
    await cogs.ann.do("gm pace", schedule="Fri 20:00 Europe/London")
    await cogs.ann.do("gm start")
    _, *deadlines = PAGES["coordinating"].passage("moves this step's deadline")
    _, *rolls = PAGES["playing"].passage("is for the table, and is not recorded")
    assert deadlines
    assert rolls
    for text in deadlines:
        await cogs.ann.do("gm deadline", when=text)
    for text in (text for text in rolls if not text.startswith("/")):
        await (cogs.bob.refusal if "plus" in text else cogs.bob.do)("roll", dice=text)


def test_every_list_means_what_is_said_of_it():
    units = Reader(["Spearman", "Archer", "T-72", "2S1", "Medic 2", "Infantry, militia", "BMP-1", "BMP-2"], "here")
    for examples, meaning in PAGES["playing"].table("You write"):
        assert code_in(examples)
        for text in code_in(examples):
            items = [(item.name, item.quantity) for item in units.items(text) if not item.problem]
            meanings = {
                ("Three Spearmen", "The same"): [("Spearman", 3)],
                ("Those units",): [(text, None)],
                ("Two items",): [("Spearman", 3), ("Archer", 2)],
                ("A heading", "Nothing yet"): [],
            }
            assert [items] == [meant for starts, meant in meanings.items() if plain(meaning).startswith(starts)], text


def test_every_way_to_write_a_number_gives_the_same_one():
    assert {n for text in PAGES["sheets"].passage("are the same number") for n in readings(text).values()} == {1234.5}


def sheets():
    """Yield each table whose headings are all columns of one kind of sheet, the required ones among them."""
    for page in PAGES.values():
        for table in page.tables:
            rows = [[plain(cell) for cell in row] for row in table]
            for kind in kinds().values():
                sheet, *others = getattr(kind, "tabs", [kind])
                required = {column.name for column in sheet.columns if column.required}
                if not others and required <= set(rows[0]) <= {column.name for column in sheet.columns}:
                    yield pytest.param(kind, rows, id=f"{page}-{kind.name}")


@pytest.mark.parametrize(("kind", "rows"), list(sheets()))
def test_a_printed_sheet_is_read_whole(kind, rows):
    reading = reader.read(csv_of(rows), kind)
    assert (reading.problems, len(reading.rows or reading.tabs[kind.name])) == ([], len(rows) - 1)


def test_the_printed_sheets_are_found():
    assert {"awards", "holdings", "tables"} <= {sheet.values[0].name for sheet in sheets()}


async def test_the_umpires_list_of_changes_is_carried_out(cogs):
    await cogs.ann.do("gm create", ruleset="umpired", name="The Border War")
    for name in ("Iron Legion", "Pirate Fleet", "Dino Riders", "Space Wizards"):
        await cogs.ann.do("gm people found", faction=name)
    await cogs.ann.do("gm start")
    await cogs.ann.do("club rule", changes="Pirate Fleet: takes Gull Point")
    [changes] = [block for block in PAGES["umpire"].blocks("") if block.startswith("Iron Legion:")]
    await cogs.ann.do("club rule", changes=changes)
    assert await books(cogs.ann, "supplies", "glory") == {
        "Iron Legion": (4, 0),
        "Pirate Fleet": (6, 0),
        "Dino Riders": (6, 1),
        "Space Wizards": (6, 1),
    }
    for example, _ in PAGES["umpire"].table("Change"):
        for text in code_in(example):
            await cogs.ann.do("club rule", changes=f"Dino Riders: {text}")


async def test_the_umpires_reply_in_the_galaxy_is_carried_out(cogs):
    await umpired(cogs, "galaxy")
    [changes] = [block for block in PAGES["umpire"].blocks("") if block.startswith("Home Fleet")]
    await cogs.ann.do("club rule", changes=f"Bob: {changes}")
    assert (await books(cogs.ann, "credits"))["Bob"] == (7,)
