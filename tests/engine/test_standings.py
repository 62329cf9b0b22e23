from engine.audiences import PUBLIC
from engine.reports import as_text, plain
from engine.standings import standings
from tests.frontline.positions import Front
from tests.nb.positions import declaring


def headings(game):
    return [plain(line) for line in standings(game.rules, game.game, PUBLIC).lines[::2]]


def two_against_one():
    return Front({"Ann": ("R", "infantry"), "Bob": ("Z", "infantry"), "Cat": ("R", "infantry")})


def test_team_mates_share_a_row_until_their_figures_differ():
    front = two_against_one()
    assert headings(front) == ["1 · 🔴 Ann and 🔴 Cat · Red", "1 · 🔵 Bob · Blue"]
    front.adjust("Cat", "victories", 1)
    assert headings(front) == ["1 · 🔴 Ann · Red", "1 · 🔵 Bob · Blue", "1 · 🔴 Cat · Red"]


def test_rivals_who_stand_alike_keep_their_own_rows():
    assert len(headings(declaring())) == 4


def test_the_opening_post_lists_the_factions_once():
    for game in (two_against_one(), declaring()):
        [opening] = [report for report in game.reports if "The campaign begins" in report.title]
        assert as_text(opening).count("Cat") == 1
