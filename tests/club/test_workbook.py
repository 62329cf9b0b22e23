"""Reading a rulebook from a file: what is taken, and what is refused."""

from datetime import date
from random import Random

import pytest

from bot.sheets import kinds, reader, writer
from bot.sheets.findings import problem_lines
from bot.sheets.templates import filled_in
from engine.notation import outcomes
from engine.refusal import Refusal
from engine.reports import Sheet
from engine.rulesets.club.book import WORKBOOK
from engine.rulesets.club.book.ready import EXAMPLES, LEAGUE, READY
from engine.rulesets.club.book.tabs import rulebook_of, tabs_of
from tests.club.random_rulebooks import random_rulebook
from tests.sheets.samples import xlsx

STANDING = tabs_of(LEAGUE.rulebook)
TABLE = "table,dice,roll,text\n"


def workbook(**tabs):
    return writer.write([Sheet(name, [line.split(",") for line in text.splitlines()]) for name, text in tabs.items()])


def read(kind, content):
    return reader.read(content.encode() if isinstance(content, str) else content, kinds()[kind], STANDING)


def taken(kind, content):
    reading = read(kind, content)
    assert not reading.problems
    return rulebook_of(STANDING | reading.tabs)


@pytest.mark.parametrize(
    ("kind", "text", "problem"),
    [
        ("awards", "when,figure,amount\nwin,Pionts,3", "row 2, column figure: There is no figure called “Pionts”. Did"),
        ("awards", "when,table\nloss,Injuries", "row 2, column table: There is no table called “Injuries”."),
        ("awards", "when,figure,amount\nwin,Points,2d", "row 2, column amount: I cannot read “2d” as dice."),
        ("awards", "when,figure,amount\nwin,Points,2d6 3", "row 2, column amount: I cannot read “2d6 3” as dice."),
        ("awards", "when,figure,amount\nwin,Points,=1+1", "row 2, column amount: I cannot read “=1+1” as an amount."),
        ("awards", "when,figure,amount\nwin,Points,1.5", "row 2, column amount: “1.5” is not a whole number."),
        ("awards", "when,figure,amount\nwin,Points,d1000*d1000*2-d1000*d1000*2", "can come to 1000000 at most"),
        ("awards", "when,figure,amount\nwin,Points,", "row 2, column amount: Say how much Points"),
        ("awards", "when,figure,amount\nwin,,3", "row 2, column figure: Say which figure gets the 3."),
        ("awards", "when,figure,amount\nwin,,", "This award gives nothing."),
        ("awards", "when,figure,amount\nwin,holdings,1", "holdings is counted from the holdings"),
        ("awards", "when,figure,amount\nvictory,Points,1", "column when: “victory” is not one of the choices."),
        ("awards", "when,figure,amount\ntick,Points,1", "column name: A tick needs a name"),
        ("awards", "when,figure,amount,games\nround,Points,1,extra", "A round's award comes with no game"),
        ("awards", "when,figure,amount,name\ntick,Points,1,Art\ntick,Points,2,art", "row 3, column name: The name"),
        ("awards", "when,figure,amount,name" + "".join(f"\ntick,Points,1,T{n}" for n in range(26)), "25 ticks"),
        ("figures", "name\nPoints\npoints", "row 3, column name: The name “points” is used twice: it is also in row 2"),
        ("figures", "name,rank\nPoints,1\nGlory,1", "row 3, column rank: The rank “1” is used twice"),
        ("figures", "name,start,most\nPoints,9,5", "cannot start at 9"),
        ("figures", "name,start\nPoints,\nHoldings,3", "row 3, column name: holdings is counted"),
        ("figures", "name\nPoints\nFaction", "“Faction” has its own meaning."),
        ("figures", "name\nGlory", "awards (as the campaign has it), rows 2–3, column figure: There is no figure"),
        ("figures", "name\nPoints" + "".join(f"\nF{n}" for n in range(20)), "over 20 rows"),
        ("rounds", "round,title\n1,A\n1,B", "row 3, column round: The round “1” is used twice"),
        ("holdings", "name,neighbours\nMill,\nMill,", "row 3, column name: The name “Mill” is used twice"),
        ("holdings", "name,neighbours\nMill,Frod\nFord,", "row 2, column neighbours: No row is named “Frod”."),
        ("tables", TABLE + "T,d6,1-2,a\nT,d6,4+,b", "row 2, column roll: T has a gap: no row covers a roll of 3."),
        ("tables", TABLE + "T,d6,1-4,a\nT,d6,4+,b", "row 3, column roll: T has an overlap: a roll of 4 is also in row"),
        ("tables", TABLE + "T,d66,11-36,a\nT,d66,42-66,b", "no row covers a roll of 41."),
        ("tables", TABLE + "T,2d6,1,a\nT,2d6,2+,b", "row 2, column roll: 2d6 never rolls 1."),
        ("tables", TABLE + "T,d6,1-3,a\nT,2d6,4+,b", "row 3, column dice: T is rolled with d6 in row 2."),
        ("tables", TABLE + "T,six,1+,a", "row 2, column dice: I cannot read “six” as dice."),
        ("tables", TABLE + "T,d6,6-1,a", "row 2, column roll: I cannot read “6-1”."),
        ("settings", "setting,value\nparing,swiss", "column setting: There is no setting called “paring”. Did you"),
        ("settings", "setting,value\nrounds,0", "row 2, column value: rounds must be from 1 to 999"),
        ("settings", "setting,value\nrounds,", "row 2, column value: rounds needs a value."),
        ("settings", "setting,value\nrounds,3\nRounds,4", "row 3, column setting: The setting “Rounds” is used twice"),
        ("rulebook", "name\nPoints", "give that tab's name as the kind"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_told_once_with_its_tab_row_and_cause(kind, text, problem):
    [line] = problem_lines(read(kind, text).problems)
    assert problem in line
    assert kind == "rulebook" or line.startswith(("Tab awards (as", f"Tab {kind}"))


def test_the_problems_of_every_tab_come_at_once():
    content = workbook(
        figures="name,most\nPoints,many\nGlory,\nglory,",
        awards="when,figure,amount\nwin,Fame,2x",
        tables=TABLE + "T,d6,1-5,a",
        settings="setting,value\npairing,knockout",
    )
    assert sorted((p.tab, p.row, p.column) for p in read("rulebook", content).problems) == [
        ("awards", 2, "amount"),
        ("awards", 2, "figure"),
        ("figures", 2, "most"),
        ("figures", 4, "name"),
        ("settings", 2, "value"),
        ("tables", 2, "roll"),
    ]


@pytest.mark.parametrize("emptied", ["when,figure,amount", ""], ids=["a header", "a blank tab"])
def test_an_emptied_tab_empties_its_part_and_an_absent_one_is_kept(emptied):
    reading = read("rulebook", workbook(Award=emptied, figrues="name\nGlory"))
    book = rulebook_of(STANDING | reading.tabs)
    assert (book.figures, book.awards) == (LEAGUE.rulebook.figures, ())
    assert "Tabs that were ignored: “figrues”." in reading.notes


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("−2", "-2"), ("+3", "3"), ("3.0", "3"), ('"1,000"', "1000"), ("D6 x 10", "d6*10"), ("– d3", "-d3")],
)
def test_an_amount_is_read_as_people_write_it(typed, kept):
    [award] = taken("awards", f"When,Figure,Amount\nWin,POINTS,{typed}").awards
    assert (award.figure, award.amount) == ("Points", kept)


@pytest.mark.parametrize("cell", ["2–4", "2 - 4", "04-Feb", "2-Apr", "Feb-04", "2/4/2027", "02.04.2027", "2027-04-02"])
def test_a_range_is_got_back_from_a_date_in_a_csv(cell):
    assert taken("tables", f"{TABLE}T,2d6,{cell},a\nT,2d6,5+,b").tables[0].roll == "2-4"


def test_ranges_are_got_back_from_dates_in_a_workbook():
    rolls = [date(2027, 3, 1), date(2027, 4, 9), 10, date(2016, 11, 1), "17+"]
    content = xlsx(tables=[TABLE.strip().split(","), *(["T", "d20", roll, "a"] for roll in rolls)])
    assert [row.roll for row in taken("rulebook", content).tables] == ["1-3", "4-9", "10", "11-16", "17+"]


@pytest.mark.parametrize(
    ("dice", "results"),
    [
        ("2d6", range(2, 13)),
        ("4d6kh3", range(3, 19)),
        ("d3*10-d2", [8, 9, 18, 19, 28, 29]),
        ("d66", [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]),
    ],
)
def test_a_table_must_cover_just_what_its_dice_can_roll(dice, results):
    assert list(outcomes(dice)) == list(results)


def test_dice_with_too_many_results_make_no_table():
    with pytest.raises(Refusal, match="too many results"):
        outcomes("d1000*d1000")


@pytest.mark.parametrize(
    "book", [*(random_rulebook(Random(seed)) for seed in range(40)), *(b.rulebook for b in (READY | EXAMPLES).values())]
)
def test_a_rulebook_written_and_read_again_is_the_same(book):
    assert taken("rulebook", writer.write(filled_in(WORKBOOK, tabs_of(book, {})))) == book
