"""The shop and the battle report, each of which is one act."""

import pytest

from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.state import BATTLE, Capture
from tests.brushwar.positions import War

RED, BLUE, GREEN = 1, 2, 3


def shopping(category="", **numbers):
    names = {"t55": "T-55", "t62": "T-62", "m113": "M113", "technical": "Technical"}
    answers = {f"number_{name}": number for name, number in numbers.items()}
    return c.FillList(tuple(names[name] for name in numbers), category, answers=answers)


def listed(war, name):
    return [(wish.name, wish.quantity) for wish in war.warlord(name).orders.wishes]


def test_the_shop_sends_the_list_and_unticking_takes_a_kind_off():
    war = War()
    war.play("Red", shopping(t55=2, technical=3))
    assert (war.awaited(), war.warlord("Red").orders.quoted) == ({"Blue", "Green"}, 2 * 90 + 3 * 20)
    war.play("Red", shopping(m113=1, technical=4))
    assert listed(war, "Red") == [("Technical", 4), ("M113", 1)]


def test_the_shop_keeps_pasted_lines_that_it_cannot_show():
    war = War()
    war.play("Red", c.Buy("Leopard 2, 2x T-55"))
    war.play("Red", shopping(m113=1))
    assert listed(war, "Red") == [("Leopard 2", 1), ("M113", 1)]


def test_one_category_of_a_long_price_list_leaves_the_others_and_sends_nothing():
    war = War()
    war.play("Red", shopping("tank", t55=2))
    war.play("Red", shopping("pc", m113=1))
    assert (listed(war, "Red"), "Red" in war.awaited()) == ([("T-55", 2), ("M113", 1)], True)


@pytest.mark.parametrize(
    ("numbers", "why"),
    [({"t55": 6}, "only 5x T-55"), ({"t55": 5, "t62": 4}, "only 3x T-62"), ({"t55": -1}, "The number of T-55")],
)
def test_the_shop_refuses_whole_what_it_could_buy_only_in_part(numbers, why):
    war = War()
    assert why in war.refusal("Red", shopping(**numbers))
    assert listed(war, "Red") == []


def test_a_number_starts_within_the_limit_that_the_inventory_leaves():
    war = War()
    war.owns("Red", "5x T-55, 3x M113")
    form = war.fields("Red", c.FillList, units=["T-55", "M113"])
    assert [(form[name].prefill, form[name].high) for name in ("number_t55", "number_m113")] == [(0, 0), (1, 2)]


def test_one_report_has_every_capture_wound_and_absence_and_replaces_the_last():
    war = War().to(BATTLE)
    war.play("GM", c.ReportObjectives("Green", ("City",)))
    answers = {"captured_1": ["Fort", "Mill"], "captured_2": ["Well"], "hq_2": True, "by_2": "Red", "absent_3": True}
    war.play("GM", c.ReportBattle(("Mill",), early=True, answers=answers))
    fight = war.game.battle
    assert fight.captures == {"Fort": Capture(RED), "Mill": Capture(RED, looted=True), "Well": Capture(BLUE)}
    assert (fight.overrun, fight.absent, fight.full_hour) == ({BLUE: RED}, [GREEN], False)
    assert war.awaited() == {"Red", "Blue"}


@pytest.mark.parametrize(
    ("report", "why"),
    [
        (c.ReportBattle(answers={"captured_1": ["Fort"], "captured_2": ["Fort"]}), "both Red and Blue"),
        (c.ReportBattle(("Fort",)), "Who looted Fort?"),
        (c.ReportBattle(answers={"captured_1": ["Fort"], "absent_1": True}), "Red fighting"),
        (c.ReportBattle(answers={"captured_1": ["Redhome"]}), "already holds"),
    ],
)
def test_a_report_that_contradicts_itself_is_refused(report, why):
    assert why in War().to(BATTLE).refusal("GM", report)


def test_only_the_coordinator_reports():
    assert "The coordinator reports" in War().to(BATTLE).refusal("Red", c.ReportBattle())


def test_the_report_offers_nobody_their_own_land_and_asks_who_destroyed_an_hq_only_if_one_fell():
    war = War().to(BATTLE)
    form = war.fields("GM", c.ReportBattle)
    assert {"Redhome", "Bluehome"} & set(form["captured_1"].options) == {"Bluehome"}
    assert "by_2" not in form
    assert list(war.fields("GM", c.ReportBattle, hq_2=True)["by_2"].options) == ["Red", "Green"]
