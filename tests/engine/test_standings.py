import io
from itertools import islice

import pytest
from PIL import Image

from bot import pictures
from engine.audiences import EVERYONE, PUBLIC
from engine.reports import as_text, plain
from engine.rulesets import rule_sets
from engine.selfplay import SelfPlay
from engine.standings import AS_TEXT, drawn, in_words, mark_places, standings
from tests.frontline.positions import Front
from tests.nb.positions import declaring
from tests.support.engine_harness import EngineHarness


def table(game, viewer=PUBLIC):
    return standings(game.rules, game.game, viewer)


def lines(game):
    return list(map(plain, in_words(table(game)).lines))


def started(key, factions, **settings):
    game = EngineHarness(rule_sets()[key], [f"Faction {number}" for number in range(1, factions + 1)], **settings)
    game.dice.script = [1, 2, 3, 4, 5, 6] * 100
    return game.start()


def two_against_one():
    return Front({"Ann": ("R", "infantry"), "Bob": ("Z", "infantry"), "Cat": ("R", "infantry")})


def test_a_side_takes_one_place_with_its_commanders_beneath_it():
    front = two_against_one()
    front.game.factions[front.ids["Bob"]].figures["territories"] -= 1
    rows = [(row.place, row.name) for row in table(front).rows]
    assert rows == [(1, "Red"), (0, "Ann"), (0, "Cat"), (2, "Blue"), (0, "Bob")]


def test_rivals_who_stand_alike_share_a_place_and_keep_their_own_rows():
    assert [row.place for row in table(declaring()).rows] == [1, 1, 1, 1]


def test_movement_is_counted_from_the_last_round_in_which_anybody_led():
    league = started("league", 3)
    league.give("Faction 1", points=3)
    league.give("Faction 2", points=2)
    assert [row.climbed for row in table(league).rows] == [0, 0, 0]
    league.do(lambda effects: mark_places(league.rules, effects.game))
    league.give("Faction 3", points=5)
    assert [(row.name[-1], row.climbed) for row in table(league).rows] == [("3", 2), ("1", -1), ("2", -1)]
    assert lines(league)[0].startswith("1 · 🟢 Faction 3 · 5 Points (+5) · up 2")


def test_teams_stand_above_their_factions_by_the_sum_of_their_figures():
    league = started("league", 4, teams="North, South")
    for number, points in enumerate((5, 4, 0, 3), 1):
        league.give(f"Faction {number}", points=points)
    assert lines(league)[:2] == ["1 · 🚩 South · 7 Points (+7)", "2 · 🚩 North · 5 Points (+5)"]


@pytest.mark.parametrize(
    ("key", "first"),
    [("nb", "Territories"), ("numbers", "ECO"), ("brushwar", "Objective value"), ("territories", "Holdings")],
)
def test_the_deciding_figure_comes_first(key, first):
    game = started(key, 3)
    assert table(game).columns[0] == table(game, game.game.viewer(1)).columns[0] == first


def test_a_secret_figure_shows_only_in_its_owners_row_of_its_owners_table():
    war = started("brushwar", 3)
    assert "Points" not in table(war).columns
    own = table(war, war.game.viewer(2))
    assert [row.name for row in own.rows if row.cells[own.columns.index("Points")]] == ["Faction 2"]
    assert not any("rank" in line or "star" in line for line in lines(war))


@pytest.mark.parametrize("factions", [2, 11, 26, 27, 64])
def test_the_picture_suits_a_phone_and_its_text_has_everybody(factions):
    report = drawn(table(started("league", factions)), EVERYONE)
    image = Image.open(io.BytesIO(pictures.draw(report.picture, None).content))
    assert image.height <= 1.3 * image.width
    assert len(report.picture.alt) <= 1024
    assert f"Faction {factions}," in report.picture.alt or report.picture.alt.endswith(AS_TEXT)
    assert len(report.text) == factions


def test_the_opening_post_lists_the_factions_once():
    for game in (two_against_one(), declaring()):
        [opening] = [report for report in game.reports if "The campaign begins" in report.title]
        assert as_text(opening).count("Cat") == 1


@pytest.mark.parametrize("key", ["battlefields", "brushwar", "frontline"])
def test_a_decided_battle_has_a_post_of_its_own(key):
    def titles(seed):
        for effects in islice(SelfPlay(rule_sets()[key], seed, 2).moves(), 300):
            yield from (report.title for report in effects.reports if report.audience == EVERYONE)

    assert any(title.startswith("🏁") for seed in range(10) for title in titles(seed))
