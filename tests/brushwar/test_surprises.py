"""What is promised happens, and nothing is lost unasked."""

import pytest

from engine import referee
from engine.game import ANNOUNCEMENT, OVER
from engine.refusal import Refusal
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.sheets import OBJECTIVES, PRICES
from engine.rulesets.brushwar.state import BATTLE, SKILLS
from tests.brushwar.positions import HOMES, NAMES, War, rows_of
from tests.support.engine_harness import EngineHarness

OLD_PRICES = [("T-55", 90, "tank")]


@pytest.mark.parametrize("order", [c.Buy("T-55\n2x T-64"), c.Buy(rows=(("T-55", 1), ("T-64", 2)))])
def test_a_unit_that_a_later_import_adds_is_bought_by_a_list_already_sent(order):
    war = War(prices=OLD_PRICES)
    war.play("Red", order)
    war.load(PRICES, [*OLD_PRICES, ("T-64", 100, "tank")])
    assert "now comes out differently" in war.told("Red")
    assert (war.to(BATTLE).warlord("Red").inventory, war.points("Red")) == ({"T-55": 1, "T-64": 2}, 750 - 290)


def test_only_a_line_that_cannot_be_read_asks_and_only_until_it_is_accepted():
    war = War()
    assert not war.warning("Red", c.Buy("9 T-55, Leopard 2"))
    assert "Did you mean T-55" in war.warning("Red", c.Buy("2x T-56"))
    assert "1 line of it cannot be read" in war.play("Red", c.Buy("2x T-56"))
    assert not war.warning("Red", c.Buy("2x T-56, M113"))


def leave(war, name):
    war.do(lambda effects: RULES.withdraw(effects.game, war.ids[name], effects))


def test_a_departed_commanders_list_gift_hq_offer_and_transfer_are_dropped():
    war = War()
    war.serves("Green", "Red")
    for order in (c.Buy("T-55"), c.Give("Blue", 70), c.PlaceHq("Redhome"), c.Transfer("Green", 5, automatic=True)):
        war.play("Red", order)
    war.play("Red", c.Propose("Blue", "No drones"))
    leave(war, "Red")
    assert "Red" in war.awaited()
    red = war.to(BATTLE).warlord("Red")
    assert (red.inventory, red.transfers, war.points("Red"), war.game.agreements) == ({}, {}, 750, [])


def test_a_departed_commanders_fate_claim_and_skills_are_dropped():
    war = War().to(ANNOUNCEMENT)
    war.admit("Gold")
    war.holds("Gold", "Well")
    war.fight({"Red": "Bluehome, Well"}, overruns={"Red": "Green"})
    for name, answer in (("Blue", c.Fate("refuse")), ("Green", c.Claim("Executioner")), ("Green", c.Learn("supply"))):
        war.play(name, answer)
        leave(war, name)
        war.resolve()
    assert (war.warlord("Blue").fallen, war.game.titles, war.warlord("Green").learnt) == (False, {}, [])


def test_the_reports_form_starts_from_a_factions_captures_and_replaces_them():
    war = War().to(BATTLE)
    war.play("GM", c.ReportObjectives("Red", ("Fort", "Mill"), ("Farm",)))
    war.play("GM", c.ReportHq("Blue", "Red"))
    fields = war.fields("GM", c.ReportObjectives, faction="Red") | war.fields("GM", c.ReportHq, warlord="Blue")
    assert [fields[name].prefill for name in ("taken", "looted", "by")] == [["Fort", "Mill"], ["Farm"], "Red"]
    assert war.play("GM", c.ReportObjectives("Red", ("Mill",), whole=True)) == "Red takes Mill (70)."
    assert "does not have Red's HQ destroyed" in war.refusal("GM", c.StrikeHq("Red"))
    war.play("GM", c.StrikeHq("Blue"))
    assert war.to(SKILLS).figure("skill_points") == {"Red": 2, "Blue": 1, "Green": 1}


def test_the_report_asks_only_if_it_applies_at_once():
    war = War().to(BATTLE)
    assert not war.warning("GM", c.FileReport())
    for name in NAMES:
        war.play(name, c.Losses())
    assert "applies at once" in war.warning("GM", c.FileReport())


def set_up(rows):
    war = EngineHarness(RULES, NAMES)
    war.do(lambda effects: OBJECTIVES.load(effects.game, rows_of(OBJECTIVES, rows), effects))
    war.dice.script = [1, 1]
    return war


def start_warning(war):
    return war.do(lambda effects: (referee.start(RULES, effects), effects.warning)[1])


@pytest.mark.parametrize("region", ["Neutral", "neutral", "None", "Common", "-"])
def test_a_neutral_region_is_dealt_to_nobody(region):
    war = set_up([("City", 700, region), ("Mine", 100, region), *HOMES])
    assert not start_warning(war)
    assert set(war.figure("objective_value").values()) == {50}


def test_the_start_asks_before_dealing_a_region_far_richer_than_another():
    assert "Desert starts with objectives worth 800" in start_warning(set_up([("City", 800, "Desert"), *HOMES[:2]]))


def test_last_battle_counts_battles_and_not_rounds():
    war = War(battle=1)
    war.void()
    war.next_round().set("last_battle", 1)
    assert (war.game.round, "This is the last round" in war.told()) == (2, True)
    assert war.fight().to(OVER).game.fought == 1
    with pytest.raises(Refusal, match="set last_battle to 3"):
        War(battle=3).set("last_battle", 2)


def test_the_mark_can_be_raised_in_time_to_play_on():
    war = War().fight({"Red": "City"}).to(ANNOUNCEMENT)
    war.set("victory_points", 800)
    assert war.next_round().game.ending is None


def test_new_starting_points_reach_a_warlord_who_joins_before_the_next_round():
    war = War().to(ANNOUNCEMENT)
    war.set("starting_points", 900)
    war.admit("Gold")
    assert war.points("Gold") == 900
