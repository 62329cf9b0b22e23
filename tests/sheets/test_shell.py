import pytest

from bot.cli import main

pytestmark = pytest.mark.usefixtures("bricks")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_template_passes_the_check_which_shows_each_row(capsys):
    assert main(["template", "bricks"]) == 0
    assert main(["check", "bricks", "bricks.xlsx"]) == 0
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "  name: =1+1 · price: 1200 · category: tank · weight: 1.234 · rare: yes · fits: Plate, Tile",
        "  name: Plate · price: 5",
        "This bricks sheet is in order.",
    ]


def test_the_check_lists_every_problem_and_fails(folder, capsys):
    (folder / "a.csv").write_text("name,price\n" + "".join(f"B{number},x{number}\n" for number in range(100)))
    assert main(["check", "bricks", "a.csv"]) == 1
    assert capsys.readouterr().out.count("is not a number") == 100


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["check", "brocks", "mine.xlsx"], "Did you mean bricks?"),
        (["check", "bricks", "absent.csv"], "Cannot read absent.csv"),
        (["check", "bricks", "."], "Cannot read ."),
        (["template", "bricks", "new.csv"], "must end in .xlsx"),
        (["template", "bricks", "mine.xlsx"], "Cannot write mine.xlsx: File exists"),
    ],
)
def test_a_bad_argument_is_refused_and_no_file_is_touched(folder, capsys, arguments, why):
    (folder / "mine.xlsx").write_text("my work")
    assert main(arguments) == 1
    assert why in capsys.readouterr().err
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"mine.xlsx": "my work"}
