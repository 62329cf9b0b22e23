"""Files as people save them."""

import datetime
from dataclasses import replace

import pytest

from engine.sheets import Column, Problem
from tests.sheets.samples import BRICKS, ods, ods_row, problems, read, values, workbook, xlsx

TABLE = [["name", "price"], ["Véhicule léger", 1200], ["Peña", 5]]
PLAIN = "name,price\nVéhicule léger,1200\nPeña,5\n"
FORMS = {
    "plain": PLAIN,
    "a byte-order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "big-endian UTF-16": f"\ufeff{PLAIN}".encode("utf-16-be"),
    "Windows": "name;price\r\nVéhicule léger;1.200,00 €\r\nPeña;5,00 €\r\n".encode("cp1252"),
    "old Mac lines": PLAIN.replace("\n", "\r"),
    "a line for Excel": "sep=;\n" + PLAIN.replace(",", ";"),
    "case, order and spaces": ' PRICE , Name \n 1200 , "Véhicule  léger" \n5,\xa0Peña',
    "aliases and units": "Unit,Cost ($)\nVéhicule léger,$1200\nPeña,5",
    "a title and gaps": '"Our" prices; 2027\nName\n,\n\nname,price\n\nVéhicule léger,1200\n,\nPeña,5\n\n',
    "extra columns": 'id,name,,price,notes\n1,Véhicule léger,x,"1,200","two\nlines"\n2,Peña,,5\n,,,,a remark',
    "a repeated header and a total": "name,price\nVéhicule léger,1200\nname,price\nPeña,5\nTotal:,1205",
    "decomposed accents": PLAIN.replace("é", "e\u0301"),
    "XLSX": xlsx(TABLE),
    "XLSX away from A1": xlsx([["Prices"], [], *([None, *row] for row in TABLE)]),
    "XLSX with numbers as text": xlsx([TABLE[0], ["Véhicule léger", "1 200"], ["Peña", "5"]]),
    "XLSX behind a cover": xlsx(Cover=[["Name"], ["Ann"]], Empty=[], List=TABLE),
    "ODS": ods(TABLE),
    "ODS styled to its edges": ods([*TABLE, ods_row([None], rows=1_048_573, columns=16_384)]),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_table_in_any_form_gives_the_same_rows(form):
    reading = read(FORMS[form])
    assert not reading.problems
    empty = {"category": None, "weight": None, "rare": None, "fits": []}
    assert [row.cells for row in reading.rows] == [{"name": n, "price": price, **empty} for n, price in TABLE[1:]]
    assert all(type(row.cells["price"]) is int for row in reading.rows)


@pytest.mark.parametrize("name", ["T-72Б3", "µUAV", "ÉÈÊË", "戦車", "🟥A🟦B"])
def test_a_short_utf8_file_is_never_taken_for_another_encoding(name):
    assert values(f"name,price\n{name},1", "name") == [name]


def test_the_notes_say_how_a_file_was_read():
    assert read("Prices\nname;cost;wieght\nA;1.200;3\nTotal;1.200\n").notes == [
        "Read 1 row from text with semicolons, under the header in row 2.",
        "Columns: name and price.",
        "Ignored: “wieght”.",
        "Numbers that could be read two ways follow the rest of the file: “1.200” as 1200.",
        "Left out as totals: row 4.",
    ]


def test_each_kind_of_cell_is_read():
    [row] = read('name,price,category,weight,rare,fits\n7,0,BURIED-mine,-2.5,Y,"A, B; C,"').rows
    assert list(row.cells.values()) == ["7", 0, "buried mine", -2.5, True, ["A", "B", "C"]]
    [row] = read(xlsx([[column.name for column in BRICKS.columns], [7, 1.1 * 100, "-", 1.234, False, 12]])).rows
    assert list(row.cells.values()) == ["7", 110, None, 1.234, False, ["12"]]


def test_a_required_list_needs_its_column_but_may_be_empty():
    kind = replace(BRICKS, columns=[Column("name"), Column("fits", "list")])
    assert values("name,fits\nA,", "fits", kind) == [[]]
    assert problems("name\nA", kind) == ["Row 1, column fits: The header has no such column."]


@pytest.mark.parametrize("save", [xlsx, ods, lambda rows: "\n".join(";".join(map(str, row)) for row in rows)])
def test_all_problems_come_at_once_under_the_spreadsheets_row_numbers(save):
    rows = [
        [""],
        ["name", "price", "category", "rare"],
        ["A", 1.5, "tnak", "perhaps"],
        [""],
        ["B", "", "", ""],
        ["C", "", "", ""],
        ["x" * 61, -1, "#REF!", ""],
        ["a", 1, "", ""],
    ]
    assert problems(save(rows)) == [
        "Row 3, column price: “1.5” is not a whole number.",
        "Row 3, column category: “tnak” is not one of the choices. Did you mean tank?",
        "Row 3, column rare: “perhaps” is neither yes nor no.",
        "Rows 5–6, column price: This cannot be empty.",
        "Row 7, column name: This can have 60 characters at most, and that one has 61.",
        "Row 7, column price: This must be from 0 to 1000000, not “-1”.",
        "Row 7, column category: Its formula gives the error #REF!. Mend it, or type the value.",
        "Row 8, column name: a is listed twice.",
    ]


def test_a_faulty_cell_is_not_blamed_again_by_the_rules():
    kind = replace(BRICKS, check=lambda rows: [Problem(2, "price", "Too cheap."), Problem(None, "", "Too few.")])
    assert problems("name,price\nA,1", kind) == ["Too few.", "Row 2, column price: Too cheap."]
    assert problems("name,price\nA,?", kind) == ["Row 2, column price: “?” is not a number."]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (" \n", "That file is empty."),
        ("A,1\nB,2", "must name the columns: name and price."),
        ("name,price\n,\n", "no rows under the header in row 1"),
        ("name,prize\nA,1", "Row 1, column price: The header has no such column. Rename one of “prize”, or add it."),
        ("name,price,Price\nA,1,2", "Row 1, column price: 2 columns could be this one."),
        ("name,price\nA,1,200", "Row 2: It has more cells than the header."),
        ('name,price,notes\nA,1,"open\nB,2,\n', "Row 2: Its quotation marks do not pair up."),
        (f"name,price\n{'x' * 200_000},1", "Row 2: It has a cell that is far too long"),
        (xlsx([["name", "price"], [datetime.date(2027, 3, 1), 1]]), "column name: The spreadsheet has made a date"),
        (xlsx([["name", "price", "fits"], ["A", 1, 1.2]]), "column fits: The spreadsheet has made the number 1.2"),
        (xlsx(Old=TABLE, New=TABLE), "The tabs “Old” and “New” could each be the one. Rename the one you mean"),
        (xlsx(TABLE)[:-40], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an old Office file"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "not a spreadsheet"),
        ("name,price\nA,1".encode("utf-16-le"), "not a spreadsheet"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, why):
    [line] = problems(content)
    assert why in line


def test_a_columns_own_name_outranks_an_alias():
    assert values("cost,name,price\n9,A,1", "price") == [1]


def test_the_tab_named_for_the_kind_is_read_and_hidden_ones_are_not():
    assert values(xlsx(Old=TABLE, Bricks=TABLE[:2]), "price") == [1200]

    def fill(book):
        for price in (1, 2):
            tab = book.add_worksheet()
            tab.write_row(0, 0, TABLE[0])
            tab.write_row(1, 0, ["A", price])
        tab.hide()

    assert values(workbook(fill), "price") == [1]


def test_a_formula_counts_as_its_saved_result():
    def priced(result):
        def fill(book):
            tab = book.add_worksheet()
            tab.write_column(0, 0, ["name", "A"])
            tab.write(0, 1, "price")
            tab.write_formula(1, 1, "=Z1*2", None, result)

        return workbook(fill)

    assert values(priced(40), "price") == [40]
    assert "Row 2, column price: Its formula gives the error #DIV/0!" in problems(priced("#DIV/0!"))[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Peña", "cp1252"), ("Těžký tank", "cp1250"), ("Танк", "cp1251"), ("Größe", "mac_roman"), ("戦車", "shift_jis")],
)
def test_a_file_in_an_old_code_page_is_never_taken_without_a_question(name, encoding):
    reading = read(f"name;price\r\nT-55;1\r\n{name};1\r\n".encode(encoding))
    assert "CSV UTF-8" in (reading.problems[0].text if reading.problems else reading.doubt)


@pytest.mark.parametrize(
    "name",
    ["Peña", "Char à canon", "Jääkäri", "Munição", "Größe", "Þór", "Ø20 4×4", "µUAV", "Å", "Créée", "¿Qué? 3 m³"],
)
def test_western_windows_names_stay_right(name):
    assert values(f"name;price\n{name};1".encode("cp1252"), "name") == [name]
    assert name in read(f"name;price\n{name};1".encode("cp1252")).doubt
    assert not read(f"name;price\n{name};1".encode()).doubt


def test_a_file_cut_off_in_mid_letter_is_refused_with_its_line():
    [problem] = read("price;name\n1;Mörser\n2;Blindé".encode()[:-1]).problems
    assert "Line 3" in problem.text


def test_the_question_about_a_code_page_shows_every_letter_that_could_be_wrong():
    names = ["Tatra á", "Tatra á 2", "Škoda", "Žižka", "Lev í", "Kos é", "Vlčák"]
    doubt = read("".join(["name;price\n", *(f"{name};1\n" for name in names)]).encode("cp1250")).doubt
    assert "Vlèák" in doubt
    assert "Tatra á 2" not in doubt
